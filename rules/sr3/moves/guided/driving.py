"""The target numbers of vehicle tests (SR3-DRV, HR-02, 05 and 37 to 40)."""

from collections.abc import Iterator

from rules.engine.base.fields import Field, Value, number_field, one_of, switch_field
from rules.engine.base.terms import Term
from rules.engine.base.text import Label, msg
from rules.engine.character.sheet import Sheet
from rules.engine.character.state import NumberKey, Until
from rules.engine.content.possessions import Possession
from rules.engine.play.moves import RollSpec
from rules.engine.play.turns import MODE
from rules.engine.procedures.guided import GuidedInputs
from rules.engine.procedures.replay import CardReplay
from rules.sr3.content.definitions import RIGGING
from rules.sr3.content.entries import DATAJACK, in_use
from rules.sr3.moves.guided.signals import REMOTE
from rules.sr3.moves.roll_specs import Modifier, base

QUICK, BY_DIFFICULTY, TERRAIN = "quick-vehicle-combat", "driving-by-difficulty", "terrain-in-vehicle-combat"
ASSUMED_SPEED, PEDESTRIANS = "assumed-vehicle-speed", "ram-pedestrians"
PACE = NumberKey("fight.pace", Until.FIGHT_ENDS)
"""The percent of its Speed rating that the runner last drove at (HR-39)."""
_TERRAINS = {
    "normal": msg("Normal terrain"),
    "open": msg("Open terrain"),
    "restricted": msg("Restricted terrain"),
    "tight": msg("Tight terrain"),
}
_USUAL_TERRAIN, _RAM_TERRAIN, _CRASH_TERRAIN = (0, -1, 1, 3), (0, -1, 1, 2), (0, -1, 2, 4)
# fmt: off
_CIRCUMSTANCES = (
    Modifier("stress", msg("Stress"), "SR3-DRV-2", {
        "none": (msg("None"), 0), "calm": (msg("Calm"), -1), "some": (msg("Some stress"), 1),
        "high": (msg("High stress"), 2), "extreme": (msg("Extreme stress"), 3)}),
    Modifier("size", msg("Size"), "SR3-DRV-2", {
        "usual": (msg("Usual"), 0), "large": (msg("A large vehicle"), 2), "huge": (msg("A very large vehicle"), 3)}),
    Modifier("weather", msg("Weather"), "SR3-DRV-2", {
        "fair": (msg("Fair"), 0), "bad": (msg("Bad weather"), 2), "terrible": (msg("Terrible weather"), 4)}),
)
_DENTS = Modifier("dents", msg("The vehicle's damage"), "SR3-DRV-3", {
    "none": (msg("None"), 0), "L": (msg("Light damage"), 1), "M": (msg("Moderate damage"), 2),
    "S": (msg("Serious damage"), 3)})
# fmt: on
_OFF_ROAD = switch_field("off-road", msg("Off the road"), seldom=True)
_TERRAIN = one_of("terrain", msg("Terrain"), _TERRAINS)


def _stat(vehicle: Possession, key: str) -> int:
    return int(vehicle.entry.stats.get(key, 0))


def _facts_of(sheet: Sheet, vehicle: Possession, *, off_road: bool) -> dict[str, Value]:
    skill = vehicle.entry.stats.get("skill_key", "")
    rig = sheet.bonuses.total("rig")
    return {
        "skill": skill if skill in sheet.skills else "car",
        "model": vehicle.entry.name,
        "handling": int(vehicle.entry.stats.get("handling", "4").split("/")[-1 if off_road else 0]),
        **{key: _stat(vehicle, key) for key in ("acceleration", "body")},
        "rating": _stat(vehicle, "speed"),
        "rig": rig * (MODE.of(sheet.build) == RIGGING),
        "jack": bool(in_use(sheet, DATAJACK)) and not rig,
        "reaction": sheet.attributes["REA"].value,
        "pace": PACE.of(sheet.build) or 100,
    }


def drivers(replay: CardReplay) -> list[int]:
    return [who for who, build in replay.builds.items() if any(build.owned("vehicle"))]


def facts(known: GuidedInputs) -> dict[str, Value]:
    """The figures that a vehicle test needs. Those of another driver's first vehicle have keys that start `their-`."""
    found = _facts_of(known.sheet, known.replay.possession, off_road=bool(known["off-road"]))
    found["pace"] = known["pace"] or 100
    found["speed"] = int(found["rating"]) * known["pace"] // 100 if known["pace"] else known["speed"]
    for sheet in map(known.replay.sheet, known.targets):
        for vehicle in list(sheet.build.owned("vehicle"))[:1]:
            found |= {f"their-{k}": v for k, v in _facts_of(sheet, vehicle, off_road=bool(known["off-road"])).items()}
    return found


def vehicle_spec(
    known: GuidedInputs, name: Label, terms: Iterator[Term], side: str = "", dice: tuple[Term, ...] = ()
) -> RollSpec:
    bar = base(known[side + "handling"], "SR3-DRV-1", msg("Handling"))
    test, model = "skill:" + known.text(side + "skill"), known.text(side + "model")
    return RollSpec(name, test, concerns=(model,), dice=dice, bar=bar, adjustments=tuple(terms))


def _terrain(known: GuidedInputs, scale: tuple[int, ...], rule: str, house_rule: str = "") -> Term:
    return Term(_TERRAINS[known.text("terrain")], scale[list(_TERRAINS).index(known.text("terrain"))], rule, house_rule)


def _rigged(known: GuidedInputs, times: int, rule: str, side: str = "") -> Term:
    return Term(msg("Rigged"), -times * known[side + "rig"], rule)


def speed_field(replay: CardReplay, *, in_combat: bool = True) -> Field:
    rating = _stat(replay.possession, "speed")
    if in_combat and replay.rules.on(ASSUMED_SPEED):
        paces = dict.fromkeys((PACE.of(replay.sheet().build) or 100, 25, 50, 75, 100, 125, 150))
        names: dict[str, Label] = {
            str(n): msg("%(percent)s percent: %(speed)s", percent=n, speed=rating * n // 100) for n in paces
        }
        return one_of("pace", msg("Speed"), names)
    return number_field("speed", msg("Speed, in metres a turn"), rating // 2, 0, max(1, rating * 3 // 2))


def driving_inputs(replay: CardReplay) -> Iterator[Field]:
    if replay.rules.on(BY_DIFFICULTY):
        yield number_field("difficulty", msg("Difficulty, as the GM says"), 4, 2, 20)
    else:
        yield _TERRAIN
        yield from (modifier.field() for modifier in _CIRCUMSTANCES)
        yield switch_field("unfamiliar", msg("An unfamiliar vehicle"), seldom=True)
        yield switch_field("under-fire", msg("Under fire"), seldom=True)
    yield switch_field("combat", msg("In combat"), seldom=True)
    yield number_field("autonav", msg("Autonav, outside combat"), 0, 0, 4, seldom=True)
    yield _OFF_ROAD
    if replay.rules.on(REMOTE):
        yield switch_field("shared", msg("Over a channel that carries two"), seldom=True)


def driving(known: GuidedInputs) -> RollSpec:
    def terms() -> Iterator[Term]:
        if known.on(BY_DIFFICULTY):
            yield Term(msg("Difficulty, as the GM says"), known["difficulty"], "HR-37", BY_DIFFICULTY)
            yield Term(msg("Handling counts from 4"), -4, "HR-37", BY_DIFFICULTY)
        else:
            yield _terrain(known, _USUAL_TERRAIN, "SR3-DRV-2")
            yield from (modifier.term(known.values) for modifier in _CIRCUMSTANCES)
            yield Term(msg("An unfamiliar vehicle"), known["unfamiliar"], "SR3-DRV-2")
            yield Term(msg("Under fire"), 2 * known["under-fire"], "SR3-DRV-2")
        yield Term(msg("Datajack"), -known["jack"], "SR3-DRV-2")
        yield _rigged(known, 2 if known["combat"] and not known.on(BY_DIFFICULTY) else 1, "SR3-DRV-2")
        yield Term(msg("A channel that carries two"), 2 * known["shared"], "HR-05", REMOTE)

    return vehicle_spec(
        known,
        msg("Driving test"),
        terms(),
        dice=base(known["autonav"] * (not known["combat"]), "SR3-DRV-1", msg("Autonav")),
    )


def crash_inputs(replay: CardReplay) -> list[Field]:
    return [speed_field(replay, in_combat=False), _TERRAIN, _DENTS.field(seldom=False), _OFF_ROAD]


def crashing(known: GuidedInputs) -> RollSpec:
    speed = (0, 1, 2, 4)[sum(known["speed"] >= known["reaction"] * times for times in (20, 30, 40))]
    terms = (
        _DENTS.term(known.values),
        _terrain(known, _CRASH_TERRAIN, "SR3-DRV-3"),
        Term(msg("Speed"), speed, "SR3-DRV-3"),
    )
    return vehicle_spec(known, msg("Crash test"), iter(terms))


def combat_inputs(replay: CardReplay, *, has_scores: bool) -> Iterator[Field]:
    if has_scores:
        hint = msg("Below 0 if it trails.")
        yield number_field("lead", msg("Lead in Maneuver Score"), 0, -100, 100, help=hint)
    yield from (speed_field(replay), _TERRAIN, _OFF_ROAD)


def _speed_terms(known: GuidedInputs, side: str = "") -> Iterator[Term]:
    if known.on(ASSUMED_SPEED):
        yield Term(msg("Slower than its rating"), slowness(known[side + "pace"]), "HR-39", ASSUMED_SPEED)
    elif not side:
        yield Term(msg("Above its Speed rating"), int(known["speed"] > known["rating"]), "HR-39")


def slowness(pace: int) -> int:
    return max(0, 100 - pace) // 25


def scored_terms(known: GuidedInputs, *, rams: bool) -> Iterator[Term]:
    """The target number's modifiers under the printed rules, which use Maneuver Scores."""
    size = 0 if not known["lead"] else 2 if abs(known["lead"]) <= 10 else 4
    yield Term(msg("Maneuver Score"), -size if known["lead"] > 0 else size, "HR-02")
    yield _rigged(known, 2, "HR-02")
    yield _terrain(
        known,
        _RAM_TERRAIN if rams and not known.on(TERRAIN) else _USUAL_TERRAIN,
        "HR-38",
        known.replay.rules.changed(TERRAIN),
    )
    yield from _speed_terms(known)


def quick_terrain(known: GuidedInputs) -> Iterator[Term]:
    if known.on(TERRAIN):
        yield _terrain(known, _USUAL_TERRAIN, "HR-38", TERRAIN)


def quick_terms(known: GuidedInputs, side: str = "") -> Iterator[Term]:
    own, other = known[side + "rating"], known["rating" if side else "their-rating"]
    yield Term(msg("Rigged"), -known[side + "rig"], "HR-02", QUICK)
    if known.targets:
        yield Term(
            msg("The faster vehicle") if own > other else msg("The slower vehicle"),
            (other > own) - (own > other),
            "HR-02",
            QUICK,
        )
    yield from quick_terrain(known)
    yield from _speed_terms(known, side)


def running_down(known: GuidedInputs) -> RollSpec:
    def by_house_rule() -> Iterator[Term]:
        yield _terrain(known, _CRASH_TERRAIN, "HR-40", PEDESTRIANS)
        yield Term(msg("Rigged"), -known["rig"], "HR-40", PEDESTRIANS)
        yield from _speed_terms(known)

    return vehicle_spec(
        known, msg("Ram a pedestrian"), by_house_rule() if known.on(PEDESTRIANS) else scored_terms(known, rams=True)
    )
