"""Setting up a deck and jacking in (MAT-1, MX-1 to MX-4)."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core.build import Build
from rules.core.changes import put
from rules.core.fields import Value, Values, one_of
from rules.core.moves import Ask, Check
from rules.core.run import Run
from rules.core.sheet import Sheet
from rules.core.text import Label, joined, msg
from rules.core.turns import MODE, forgetting
from rules.sr3.catalogue import in_use
from rules.sr3.deck import ON_LINE, size_of
from rules.sr3.definitions import MATRIX
from rules.sr3.icons import HOST_ID
from rules.sr3.matrix import link
from rules.sr3.matrix.host import PRIVATE, PUBLIC, WIRELESS, Host

_WIRELESS, _ADAPTER = "wireless-access", "jackpoint-adapter"
_GEAR = {
    "radio": (_WIRELESS, "gear.radio-link", (WIRELESS,)),
    "cellular": (_WIRELESS, "gear.cellular-link", (PUBLIC, PRIVATE)),
    "adapter": (_ADAPTER, "gear.jackpoint-adapter", ()),
}
"""For each link but a cable: its house rule, its entry, and the hosts that it reaches if not all."""


def _why_barred(run: Run, values: Values) -> Label:
    if "host" not in values:
        return msg("No host is within reach. The GM adds one on the Matrix page.")
    if values["link"] not in _GEAR:
        return ""
    _, entry, reaches = _GEAR[str(values["link"])]
    if not in_use(run.sheet(), entry):
        return msg("This runner has no %(name)s.", name=link.LINKS[str(values["link"])])
    is_reached = not reaches or Host(run.builds[int(values["host"])], run.rules).text("reach") in reaches
    return "" if is_reached else msg("That link does not reach this host.")


def _ask(run: Run) -> Ask:
    hosts: dict[str, Label] = {
        str(who): run.builds[who].name for who in link.hosts_in(run.builds) if run.parties[who].is_listed
    }
    links = {key: name for key, name in link.LINKS.items() if key not in _GEAR or run.rules.on(_GEAR[key][0])}
    notes = tuple(link.rulings(run.rules, _WIRELESS, "skip-iconography"))
    fields = [one_of("host", msg("Host"), hosts), one_of("link", msg("By"), links)] if hosts else []
    return Ask(
        msg("Jack in"), lambda values: Check(msg("Jack in"), notes=notes, barred=_why_barred(run, values)), fields
    )


def connect(run: Run) -> None:
    answer = run.step("connect", run.actor, lambda: _ask(run))
    who = answer.number("host")
    host, is_own = link.host_as_it_was(run, who), run.parties[run.actor].is_npc
    name = run.keep("name", str, lambda: run.builds[who].name)
    run.title(lambda: msg("Jack in"))
    state: dict[str, Value | None] = {
        MODE: MATRIX,
        HOST_ID: who,
        link.HOST_NAME: name,
        link.LINK: answer.text("link"),
        link.INSIDE: is_own or None,
        link.GRID_AHEAD: (host.needs_grid_logon and not is_own) or None,
        link.IS_QUICK: (host.is_quick and not is_own) or None,
        link.IN_PRIVATE: host.text("reach") == PRIVATE or None,
    }

    def connected(sheet: Sheet) -> Build:
        # A correction to a card of an earlier run can have left damage on an icon that no longer exists.
        build = forgetting(sheet.build, ON_LINE)
        return replace(build, state={**build.state, **{key: value for key, value in state.items() if value}})

    run.change("connected", run.actor, connected)
    run.note(msg("Connected: %(link)s.", link=link.LINKS[answer.text("link")]))
    if host.text("reach") in (PUBLIC, PRIVATE) and not host.needs_grid_logon:
        run.note(msg("By house rule, the grid takes no logon test."))


def _loaded(build: Build, values: Values) -> Iterator[str]:
    return (
        key
        for key, item in build.possessions.items()
        if item.entry.kind == "program" and values.get(f"load-{key}") == "on"
    )


def load(run: Run) -> None:
    def ask() -> Ask:
        build, memory = run.sheet().build, link.deck_in_use(run.sheet()).active_memory

        def check(values: Values) -> Check:
            used = sum(size_of(build.possessions[key]) for key in _loaded(build, values))
            text = msg("%(used)s of %(memory)s Mp of active memory.", used=used, memory=memory)
            return Check(msg("Load these"), notes=(text,), barred=msg("That does not fit.") if used > memory else "")

        programs = ((key, item) for key, item in build.possessions.items() if item.entry.kind == "program")
        words = {True: msg("Loaded"), False: msg("In storage")}
        fields = [
            one_of(
                f"load-{key}",
                msg("%(name)s, %(size)s Mp", name=item.label, size=size_of(item)),
                {("on" if state else "off"): words[state] for state in (item.active, not item.active)},
            )
            for key, item in programs
        ]
        return Ask(msg("Utilities"), check, fields)

    answer = run.step("load", run.actor, ask)
    run.title(lambda: msg("Utilities"))

    def swapped(sheet: Sheet) -> Build:
        build, loaded = sheet.build, set(_loaded(sheet.build, answer.values))
        for key, item in sheet.build.possessions.items():
            if f"load-{key}" in answer.values:
                build = put(build, "possessions", key, item.model_copy(update={"active": key in loaded}))
        return build

    run.change("loaded", run.actor, swapped)
    names = run.keep(
        "names", list[Label], lambda: [item.label for item in link.deck_in_use(run.sheet()).loaded.values()]
    )
    run.note(msg("Loaded: %(names)s", names=joined(names)) if names else msg("Nothing is loaded."))
