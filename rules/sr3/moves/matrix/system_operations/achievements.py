"""What each operation does once its system test is passed (MAT-6)."""

from rules.core.build import Build
from rules.core.changes import put
from rules.core.entries import Entry
from rules.core.fields import Values
from rules.core.possessions import Possession
from rules.core.run import Run
from rules.core.sheet import Sheet
from rules.core.text import msg, plural
from rules.core.turns import noted, raised
from rules.sr3.matrix import damage, link, tally
from rules.sr3.matrix.host import WIPED, Host
from rules.sr3.matrix.operations import ANY_FILE, DECRYPTED, FILE, OPENED, OPERATIONS, SEARCH, TAKEN, file_label

ONE_SEARCH = "no-interrogation"


def achieve(run: Run, host_id: int, host: Host, rolled_with: Values, key: str, hits: int) -> None:
    """`rolled_with` is the decker's state when it rolled. Other cards may have changed that while this one waited."""
    state = run.keep("state", dict[str, bool | int | str], lambda: dict(run.sheet().build.state))
    is_in = link.is_still_in(run, "done", run.actor, host_id)
    if key == "download":
        _download(run, host, str(rolled_with[FILE]), state if is_in else rolled_with, is_in=is_in)
    elif not is_in:
        run.note(damage.GONE)
    elif not OPERATIONS[key].searches or _has_found(run, state, key, hits):
        _complete(run, host_id, host, state, key)


def _has_found(run: Run, state: Values, key: str, hits: int) -> bool:
    needed, gathered = OPERATIONS[key].searches, hits + int(state.get(SEARCH + key, 0))
    is_done = gathered >= needed or run.rules.on(ONE_SEARCH)

    def searched(sheet: Sheet) -> Build:
        return noted(sheet.build, SEARCH + key, None) if is_done else raised(sheet.build, SEARCH + key, hits)

    run.change("search", run.actor, searched, amount=gathered)
    if not is_done:
        run.note(msg("The search has %(gathered)s of %(needed)s successes.", gathered=gathered, needed=needed))
    elif gathered < needed:
        run.note(msg("By house rule, one test is enough for a search."))
    return is_done


def _complete(run: Run, host_id: int, host: Host, state: Values, key: str) -> None:
    if key in ("grid", "logon", "open", "decrypt"):
        changes: dict[str, dict[str, bool | None]] = {
            "grid": {link.GRID_AHEAD: None},
            "logon": {link.INSIDE: True, link.PURSUED: None},
            "open": {OPENED: True},
            "decrypt": {DECRYPTED: True},
        }
        run.remember("done", run.actor, changes[key])
    elif key == "locate-file":
        _find_file(run, host, state)
    elif key == "logoff":
        damage.leave(run, run.actor, host_id)
    elif key == "locate-ic":
        for step in host.running:
            tally.notice(run, host_id, step)
        run.note(plural("%(count)s IC is running.", "%(count)s IC are running.", len(host.running)))
    else:
        run.note(msg("The GM says what comes of it."))


def _find_file(run: Run, host: Host, state: Values) -> None:
    left = [name for name in host.files if TAKEN + name not in state and WIPED + name not in host.build.state]
    name = left[0] if left else "" if host.files else ANY_FILE
    run.note(msg("Found: %(name)s", name=file_label(name)) if name else msg("There are no more files."), "good")
    run.remember("found", run.actor, {FILE: name or None, OPENED: None})


def _download(run: Run, host: Host, name: str, state: Values, *, is_in: bool) -> None:
    """It was made before the decker left, so the copy stands."""
    if TAKEN + name in state and FILE not in state:
        run.note(msg("It has been downloaded already."))
    elif WIPED + name in host.build.state:
        run.note(msg("The file has been wiped."), "harm")
        run.remember("lost", run.actor, {FILE: None})
    elif any(step.sort == "scramble" for step in host.running) and DECRYPTED not in state:
        run.note(msg("It is scrambled: decrypt it first."), "harm")
    else:
        item = Possession(entry=Entry(id="", kind="gear", name=name[:80]))
        label = msg("has a copy of %(name)s", name=file_label(name))
        run.change(
            "copy", run.actor, lambda s: put(s.build, "possessions", f"{run.card.token}-file", item), label, tone="good"
        )
        if is_in:
            run.remember("taken", run.actor, {TAKEN + name: True, FILE: None, OPENED: None})
