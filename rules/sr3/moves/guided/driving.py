"""The target numbers of vehicle tests (SR3-DRV, HR-02, 05 and 37 to 40)."""

from collections.abc import Iterator

from rules.core.fields import Field, Value, number_field, one_of, switch_field
from rules.core.guided import Scene
from rules.core.moves import Check
from rules.core.possessions import Possession
from rules.core.run import Run
from rules.core.sheet import Sheet
from rules.core.terms import Term
from rules.core.text import Label, msg
from rules.core.turns import FIGHT, MODE, counted
from rules.sr3.catalogue import DATAJACK, in_use
from rules.sr3.definitions import RIGGING
from rules.sr3.moves.checks import Modifier, base
from rules.sr3.moves.signal_guides import REMOTE

QUICK, BY_DIFFICULTY, TERRAIN = "quick-vehicle-combat", "driving-by-difficulty", "terrain-in-vehicle-combat"
ASSUMED_SPEED, PEDESTRIANS = "assumed-vehicle-speed", "ram-pedestrians"
PACE = FIGHT + "pace"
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
        "rig": rig * (sheet.build.state.get(MODE) == RIGGING),
        "jack": bool(in_use(sheet, DATAJACK)) and not rig,
        "reaction": sheet.attributes["REA"].value,
        "pace": counted(sheet.build, PACE) or 100,
    }


def drivers(run: Run) -> list[int]:
    return [who for who, build in run.builds.items() if any(build.owned("vehicle"))]


def facts(s: Scene) -> dict[str, Value]:
    """Those of another driver start with `their-`, and are for its first vehicle."""
    found = _facts_of(s.sheet, s.run.possession, off_road=bool(s["off-road"]))
    found["pace"] = s["pace"] or 100
    found["speed"] = int(found["rating"]) * s["pace"] // 100 if s["pace"] else s["speed"]
    for sheet in map(s.run.sheet, s.targets):
        for vehicle in list(sheet.build.owned("vehicle"))[:1]:
            found |= {f"their-{k}": v for k, v in _facts_of(sheet, vehicle, off_road=bool(s["off-road"])).items()}
    return found


def vehicle_check(s: Scene, name: Label, terms: Iterator[Term], side: str = "", dice: tuple[Term, ...] = ()) -> Check:
    bar = base(s[side + "handling"], "SR3-DRV-1", msg("Handling"))
    test, model = "skill:" + s.text(side + "skill"), s.text(side + "model")
    return Check(name, test, concerns=(model,), dice=dice, bar=bar, adjustments=tuple(terms))


def _terrain(s: Scene, scale: tuple[int, ...], rule: str, house_rule: str = "") -> Term:
    return Term(_TERRAINS[s.text("terrain")], scale[list(_TERRAINS).index(s.text("terrain"))], rule, house_rule)


def _rigged(s: Scene, times: int, rule: str, side: str = "") -> Term:
    return Term(msg("Rigged"), -times * s[side + "rig"], rule)


def speed_field(run: Run, *, in_combat: bool = True) -> Field:
    rating = _stat(run.possession, "speed")
    if in_combat and run.rules.on(ASSUMED_SPEED):
        paces = dict.fromkeys((counted(run.sheet().build, PACE) or 100, 25, 50, 75, 100, 125, 150))
        names: dict[str, Label] = {
            str(n): msg("%(percent)s percent: %(speed)s", percent=n, speed=rating * n // 100) for n in paces
        }
        return one_of("pace", msg("Speed"), names)
    return number_field("speed", msg("Speed, in metres a turn"), rating // 2, 0, max(1, rating * 3 // 2))


def driving_inputs(run: Run) -> Iterator[Field]:
    if run.rules.on(BY_DIFFICULTY):
        yield number_field("difficulty", msg("Difficulty, as the GM says"), 4, 2, 20)
    else:
        yield _TERRAIN
        yield from (modifier.field() for modifier in _CIRCUMSTANCES)
        yield switch_field("unfamiliar", msg("An unfamiliar vehicle"), seldom=True)
        yield switch_field("under-fire", msg("Under fire"), seldom=True)
    yield switch_field("combat", msg("In combat"), seldom=True)
    yield number_field("autonav", msg("Autonav, outside combat"), 0, 0, 4, seldom=True)
    yield _OFF_ROAD
    if run.rules.on(REMOTE):
        yield switch_field("shared", msg("Over a channel that carries two"), seldom=True)


def driving(s: Scene) -> Check:
    def terms() -> Iterator[Term]:
        if s.on(BY_DIFFICULTY):
            yield Term(msg("Difficulty, as the GM says"), s["difficulty"], "HR-37", BY_DIFFICULTY)
            yield Term(msg("Handling counts from 4"), -4, "HR-37", BY_DIFFICULTY)
        else:
            yield _terrain(s, _USUAL_TERRAIN, "SR3-DRV-2")
            yield from (modifier.term(s.values) for modifier in _CIRCUMSTANCES)
            yield Term(msg("An unfamiliar vehicle"), s["unfamiliar"], "SR3-DRV-2")
            yield Term(msg("Under fire"), 2 * s["under-fire"], "SR3-DRV-2")
        yield Term(msg("Datajack"), -s["jack"], "SR3-DRV-2")
        yield _rigged(s, 2 if s["combat"] and not s.on(BY_DIFFICULTY) else 1, "SR3-DRV-2")
        yield Term(msg("A channel that carries two"), 2 * s["shared"], "HR-05", REMOTE)

    return vehicle_check(
        s, msg("Driving test"), terms(), dice=base(s["autonav"] * (not s["combat"]), "SR3-DRV-1", msg("Autonav"))
    )


def crash_inputs(run: Run) -> list[Field]:
    return [speed_field(run, in_combat=False), _TERRAIN, _DENTS.field(seldom=False), _OFF_ROAD]


def crashing(s: Scene) -> Check:
    speed = (0, 1, 2, 4)[sum(s["speed"] >= s["reaction"] * times for times in (20, 30, 40))]
    terms = (_DENTS.term(s.values), _terrain(s, _CRASH_TERRAIN, "SR3-DRV-3"), Term(msg("Speed"), speed, "SR3-DRV-3"))
    return vehicle_check(s, msg("Crash test"), iter(terms))


def combat_inputs(run: Run, *, has_scores: bool) -> Iterator[Field]:
    if has_scores:
        hint = msg("Below 0 if it trails.")
        yield number_field("lead", msg("Lead in Maneuver Score"), 0, -100, 100, help=hint)
    yield from (speed_field(run), _TERRAIN, _OFF_ROAD)


def _speed_terms(s: Scene, side: str = "") -> Iterator[Term]:
    if s.on(ASSUMED_SPEED):
        yield Term(msg("Slower than its rating"), slowness(s[side + "pace"]), "HR-39", ASSUMED_SPEED)
    elif not side:
        yield Term(msg("Above its Speed rating"), int(s["speed"] > s["rating"]), "HR-39")


def slowness(pace: int) -> int:
    return max(0, 100 - pace) // 25


def scored_terms(s: Scene, *, rams: bool) -> Iterator[Term]:
    """As printed, with Maneuver Scores."""
    size = 0 if not s["lead"] else 2 if abs(s["lead"]) <= 10 else 4
    yield Term(msg("Maneuver Score"), -size if s["lead"] > 0 else size, "HR-02")
    yield _rigged(s, 2, "HR-02")
    yield _terrain(
        s, _RAM_TERRAIN if rams and not s.on(TERRAIN) else _USUAL_TERRAIN, "HR-38", s.run.rules.changed(TERRAIN)
    )
    yield from _speed_terms(s)


def quick_terrain(s: Scene) -> Iterator[Term]:
    if s.on(TERRAIN):
        yield _terrain(s, _USUAL_TERRAIN, "HR-38", TERRAIN)


def quick_terms(s: Scene, side: str = "") -> Iterator[Term]:
    own, other = s[side + "rating"], s["rating" if side else "their-rating"]
    yield Term(msg("Rigged"), -s[side + "rig"], "HR-02", QUICK)
    if s.targets:
        yield Term(
            msg("The faster vehicle") if own > other else msg("The slower vehicle"),
            (other > own) - (own > other),
            "HR-02",
            QUICK,
        )
    yield from quick_terrain(s)
    yield from _speed_terms(s, side)


def running_down(s: Scene) -> Check:
    def by_house_rule() -> Iterator[Term]:
        yield _terrain(s, _CRASH_TERRAIN, "HR-40", PEDESTRIANS)
        yield Term(msg("Rigged"), -s["rig"], "HR-40", PEDESTRIANS)
        yield from _speed_terms(s)

    return vehicle_check(
        s, msg("Ram a pedestrian"), by_house_rule() if s.on(PEDESTRIANS) else scored_terms(s, rams=True)
    )
