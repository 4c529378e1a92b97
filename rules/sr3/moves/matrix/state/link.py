"""A decker's connection, kept in its play state. It holds nothing that the icon would not know."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from rules.core.build import Build
from rules.core.cards import CardState
from rules.core.errors import RuleError
from rules.core.fields import Value
from rules.core.hosts import HOST, POST, SERVES, VIRTUAL
from rules.core.house_rules import HouseRules
from rules.core.run import Run
from rules.core.sheet import Sheet
from rules.core.text import Label, msg, titled
from rules.core.turns import FIGHT, MODE, counted, forgetting, noted
from rules.sr3.condition import SIZE
from rules.sr3.deck import ICON, ON_LINE, Deck, deck_of
from rules.sr3.icons import HOST_ID, is_connected
from rules.sr3.matrix.host import DOWN, Host
from rules.sr3.matrix.sheaf import Step

HOST_NAME, LINK, INSIDE, GRID_AHEAD, IS_QUICK, IN_PRIVATE = (
    ON_LINE + name for name in ("name", "link", "inside", "grid_ahead", "quick", "private")
)
HELD, FLEEING, PURSUED = (ON_LINE + name for name in ("held", "fleeing", "pursued"))
CLOAK_SPENT = FIGHT + "cloak"
LEFT = "left"
"""The key of the change by which a card takes a decker out, whichever of its branches comes to that."""
_ITS_HOST = "host"
LINKS = {
    "cable": msg("Cable"),
    "radio": msg("Radio link"),
    "cellular": msg("Cellular link"),
    "adapter": msg("Jackpoint adapter"),
}


def host_id_of(build: Build) -> int:
    """For IC too."""
    return counted(build, HOST_ID) or counted(build, SERVES)


def hosts_in(builds: Mapping[int, Build]) -> list[int]:
    return [who for who, build in builds.items() if build.state.get(VIRTUAL) == HOST]


def joined_host(run: Run) -> int:
    """The id of the host that the card is about."""

    def find() -> int:
        if (who := host_id_of(run.sheet().build)) not in hosts_in(run.builds):
            raise RuleError(msg("That host is gone. Disconnect, and pick another."))
        return who

    with run.shared():
        return run.keep(_ITS_HOST, int, find)


def is_about(card: CardState, host_id: int) -> bool:
    return card.kept.get(_ITS_HOST) == host_id


def host_state(who: int, builds: Mapping[int, Build]) -> dict[str, Value]:
    """IC whose boxes were filled by hand is down too, though no card has told its host."""
    guards = (build for build in builds.values() if counted(build, SERVES) == who)
    crashed = (build for build in guards if build.damage.get("physical", 0) >= SIZE)
    return {**builds[who].state, **{f"{DOWN}{build.state[POST]}": True for build in crashed}}


def host_now(builds: Mapping[int, Build], who: int, rules: HouseRules) -> Host:
    return Host(replace(builds[who], state=host_state(who, builds)), rules)


def host_by_then(run: Run, who: int, key: str) -> Host:
    """When the card first came this far. Other cards may have moved the tally while it waited."""

    def now() -> dict[str, Value]:
        return host_state(who, {**run.builds, who: run.sheet(who).build})

    state = run.keep(key, dict[str, bool | int | str], now)
    return Host(Build(run.system.key, "", "", state=state), run.rules)


def host_as_it_was(run: Run, who: int) -> Host:
    """When the card began, so that a later step of the run does not change this one."""
    with run.shared():
        return host_by_then(run, who, "host-state")


def is_still_in(run: Run, key: str, who: int, host_id: int) -> bool:
    """When the card first came this far. Another card may have taken the decker out while it waited."""
    return run.keep(f"{key}-in", bool, lambda: host_id_of(run.sheet(who).build) == host_id or LEFT in run.card.standing)


def is_exposed(build: Build) -> bool:
    return is_connected(build) and (INSIDE in build.state or PURSUED in build.state)


def icon_boxes(build: Build) -> int:
    """A correction to an earlier card can take the count past the track."""
    return min(SIZE, counted(build, ICON))


def has_crashed(build: Build) -> bool:
    """Only black IC keeps such an icon connected."""
    return icon_boxes(build) == SIZE


def hit_by(build: Build) -> list[int]:
    """The black IC that has hit a decker, running or not."""
    return [int(who) for who in str(build.state.get(HELD, "")).split()]


def held_by(build: Build, ic: int) -> Build:
    return noted(build, HELD, " ".join(map(str, sorted({*hit_by(build), ic}))))


def holders(build: Build, builds: Mapping[int, Build], rules: HouseRules) -> dict[int, Step]:
    """Those of them that still run, the strongest first. So a hold ends with its IC, however that stops."""
    if not hit_by(build) or (host_id := host_id_of(build)) not in hosts_in(builds):
        return {}
    running = {step.key: step for step in host_now(builds, host_id, rules).running}
    posts = {who: str(builds[who].state.get(POST)) for who in hit_by(build) if who in builds}
    found = ((who, running[post]) for who, post in posts.items() if post in running)
    return dict(sorted(found, key=lambda pair: -pair[1].rating))


def deck_in_use(sheet: Sheet) -> Deck:
    if not (deck := deck_of(sheet.build)):
        raise RuleError(msg("That takes a cyberdeck that is switched on."))
    return deck


def cut_off(build: Build) -> Build:
    return noted(forgetting(build, ON_LINE, CLOAK_SPENT), MODE, None) if is_connected(build) else build


def rulings(rules: HouseRules, *keys: str) -> Iterator[Label]:
    """Reminders of those that are on."""
    for setting in (rules.settings[key] for key in keys if rules.on(key)):
        yield titled(msg("Table ruling"), setting.on)


def standing(build: Build) -> Label:
    state, name = build.state, str(build.state[HOST_NAME])
    if has_crashed(build):
        return msg("Crashed in %(name)s", name=name)
    if FLEEING in state:
        return msg("Fleeing %(name)s", name=name)
    if PURSUED in state:
        return msg("On the private grid, where IC follows")
    if IS_QUICK in state:
        return msg("Connected to %(name)s", name=name)
    return msg("In %(name)s", name=name) if INSIDE in state else msg("Outside %(name)s", name=name)
