"""A decker's connection, kept in its play state. Its player can read that, so it holds none of the host's secrets."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from rules.engine.base.errors import RuleError
from rules.engine.base.fields import Value
from rules.engine.base.text import Label, msg, titled
from rules.engine.character.build import Build
from rules.engine.character.kinds import CharacterKind
from rules.engine.character.sheet import Sheet
from rules.engine.character.state import CountKey, FlagKey, NumbersKey, StateKeys, Until, with_state
from rules.engine.content.ruleset import Ruleset
from rules.engine.play.cards import CardState
from rules.engine.play.hosts import POST, SERVES
from rules.engine.play.turns import MODE
from rules.engine.procedures.replay import CardReplay
from rules.sr3.moves.matrix.state.host import DOWN, Host
from rules.sr3.moves.matrix.state.sheaf import TriggerStep
from rules.sr3.sheet.condition import SIZE
from rules.sr3.sheet.deck import ICON, Deck, deck_of
from rules.sr3.sheet.icons import HOST_ID, HOST_NAME, is_connected

GRID_AHEAD = FlagKey("matrix.grid_ahead", Until.DISCONNECTED)
"""The decker must log on to the grid before the host."""
INSIDE = FlagKey("matrix.inside", Until.DISCONNECTED)
IS_QUICK = FlagKey("matrix.quick", Until.DISCONNECTED)
IN_PRIVATE = FlagKey("matrix.private", Until.DISCONNECTED)
"""The host is on a private grid, where its IC can pursue."""
PURSUED = FlagKey("matrix.pursued", Until.DISCONNECTED)
HELD = NumbersKey("matrix.held", Until.DISCONNECTED, local=True)
"""The ids of the black IC that has hit the decker, running or not."""
FLEEING = CountKey("matrix.fleeing", Until.DISCONNECTED)
"""How many new turns must start before the decker has got away."""
CLOAK_SPENT = CountKey("fight.cloak", Until.FIGHT_ENDS)
LEFT = "left"
"""The key of the change that disconnects a decker. All of a card's branches share it, so it applies only once."""
_ITS_HOST = "host"
LINKS = {
    "cable": msg("Cable"),
    "radio": msg("Radio link"),
    "cellular": msg("Cellular link"),
    "adapter": msg("Jackpoint adapter"),
}


def host_id_of(build: Build) -> int:
    """The id of the host that a decker is connected to, or that IC serves. 0 if there is none."""
    return HOST_ID.of(build) or SERVES.of(build)


def hosts_in(builds: Mapping[int, Build]) -> list[int]:
    return [who for who, build in builds.items() if build.kind is CharacterKind.HOST]


def joined_host(replay: CardReplay) -> int:
    """The id of the host that the card is about."""

    def find() -> int:
        if (who := host_id_of(replay.sheet().build)) not in hosts_in(replay.builds):
            raise RuleError(msg("That host is gone. Disconnect, and pick another."))
        return who

    with replay.shared():
        return replay.keep(_ITS_HOST, int, find)


def is_about(card: CardState, host_id: int) -> bool:
    return card.kept.get(_ITS_HOST) == host_id


def host_state(who: int, builds: Mapping[int, Build]) -> dict[str, Value]:
    """The host's play state. IC whose boxes were filled by hand is added as crashed, since no card recorded that."""
    guards = (build for build in builds.values() if SERVES.of(build) == who)
    crashed = (build for build in guards if build.damage.get("physical", 0) >= SIZE)
    return dict(with_state(builds[who], *(DOWN[POST.of(build)].to(True) for build in crashed)).state)


def host_now(builds: Mapping[int, Build], who: int, rules: Ruleset) -> Host:
    return Host(replace(builds[who], state=host_state(who, builds)), rules)


def host_by_then(replay: CardReplay, who: int, key: str) -> Host:
    """The host as it was when the card first reached this point. Other cards may have moved the tally before then."""

    def now() -> dict[str, Value]:
        return host_state(who, {**replay.builds, who: replay.sheet(who).build})

    state = replay.keep(key, dict[str, bool | int | str], now)
    return Host(Build(replay.system.key, "", "", state=state), replay.rules)


def host_as_it_was(replay: CardReplay, who: int) -> Host:
    """The host as it was when the card began, so that later cards do not change how this one replays."""
    with replay.shared():
        return host_by_then(replay, who, "host-state")


def is_still_in(replay: CardReplay, key: str, who: int, host_id: int) -> bool:
    """Whether the decker was still in the host when the card first reached this point."""
    return replay.keep(
        f"{key}-in", bool, lambda: host_id_of(replay.sheet(who).build) == host_id or LEFT in replay.card.standing
    )


def is_exposed(build: Build) -> bool:
    return is_connected(build) and (INSIDE.is_set(build) or PURSUED.is_set(build))


def icon_boxes(build: Build) -> int:
    """The icon's filled boxes. They are capped, since correcting an old card can store more than the track holds."""
    return min(SIZE, ICON.of(build))


def has_crashed(build: Build) -> bool:
    """Whether the icon's track is full. Only black IC keeps a crashed icon connected."""
    return icon_boxes(build) == SIZE


def held_by(build: Build, ic: int) -> Build:
    return HELD.set(build, sorted({*HELD.of(build), ic}))


def holders(build: Build, builds: Mapping[int, Build], rules: Ruleset) -> dict[int, TriggerStep]:
    """The black IC that has hit the decker and still runs, the strongest first. A hold ends when its IC stops."""
    if not HELD.of(build) or (host_id := host_id_of(build)) not in hosts_in(builds):
        return {}
    running = {step.key: step for step in host_now(builds, host_id, rules).running}
    posts = {who: POST.of(builds[who]) for who in HELD.of(build) if who in builds}
    found = ((who, running[post]) for who, post in posts.items() if post in running)
    return dict(sorted(found, key=lambda pair: -pair[1].rating))


def deck_in_use(sheet: Sheet) -> Deck:
    if not (deck := deck_of(sheet.build)):
        raise RuleError(msg("That takes a cyberdeck that is switched on."))
    return deck


def cut_off(build: Build, keys: StateKeys) -> Build:
    if not is_connected(build):
        return build
    return with_state(keys.expired(build, Until.DISCONNECTED), CLOAK_SPENT.to_nothing, MODE.to_nothing)


def rulings(rules: Ruleset, *keys: str) -> Iterator[Label]:
    """A reminder of each of those house rules that is on."""
    for setting in (rules.house_rules.settings[key] for key in keys if rules.on(key)):
        yield titled(msg("Table ruling"), setting.on)


def standing(build: Build) -> Label:
    name = HOST_NAME.of(build)
    if has_crashed(build):
        return msg("Crashed in %(name)s", name=name)
    if FLEEING.is_set(build):
        return msg("Fleeing %(name)s", name=name)
    if PURSUED.is_set(build):
        return msg("On the private grid, where IC follows")
    if IS_QUICK.is_set(build):
        return msg("Connected to %(name)s", name=name)
    return msg("In %(name)s", name=name) if INSIDE.is_set(build) else msg("Outside %(name)s", name=name)
