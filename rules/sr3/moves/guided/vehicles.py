"""The guided tests of a driver (SR3-DRV, HR-02, HR-39, HR-40)."""

from collections.abc import Iterator

from rules.common.phases import is_in_a_fight
from rules.core.fields import Field, number_field, one_of
from rules.core.guided import Apply, Guide, Reckon, Roll, Say, Scene
from rules.core.moves import Check
from rules.core.run import Run
from rules.core.targeting import target_field
from rules.core.terms import Term, Total
from rules.core.text import Label, msg
from rules.core.turns import FIGHT
from rules.sr3.actions import PERCEPTION
from rules.sr3.condition import CODES, DEADLY, LEVELS
from rules.sr3.moves import driving, wounds
from rules.sr3.moves.checks import base
from rules.sr3.moves.driving import ASSUMED_SPEED, PACE, PEDESTRIANS, QUICK, vehicle_check
from rules.sr3.moves.phases import TAKES_THE_PHASE

POSITION = FIGHT + "position:"
"""Before a driver's id: the turns that a position won against it has left."""
_MANOEUVRES = {
    "flee": msg("Flee"),
    "pursue": msg("Pursue"),
    "position": msg("Position"),
    "ram": msg("Ram"),
    "escape": msg("Escape"),
}
_WON = {
    "flee": msg("That opponent cannot attack or ram."),
    "pursue": msg("The other's Flee is cancelled."),
    "position": msg("Tests against that vehicle have −2 until the next turn ends."),
    "escape": msg("Gone for good."),
}


def _impact(s: Scene, *, higher: int = 0) -> wounds.Blow:
    level = 1 + sum(s["speed"] > end for end in (20, 60, 200))
    power = Term(msg("A tenth of speed %(speed)s", speed=s["speed"]), -(-s["speed"] // 10), "SR3-DRV-3")
    levels = Total.of(wounds.level_term(level)).plus([Term(msg("On foot"), higher, "HR-40")])
    return wounds.Blow(Total.of(power), levels.at_most(DEADLY, msg("It stops at Deadly")))


def _hit_on_foot(s: Scene) -> None:
    if not s.targets:
        wounds.show_blow(s.run, _impact(s, higher=1))
        return
    with s.run.against(who := s.targets[0]):
        if s.on(PEDESTRIANS) and wounds.dodge(s.run, who, base(4, "HR-40", house_rule=PEDESTRIANS)) > s["hits"]:
            s.run.note(msg("A miss."), "good")
        else:
            wounds.resisted(s.run, who, _impact(s, higher=1))


def _keep_pace(s: Scene) -> None:
    if is_in_a_fight(s.run):
        s.run.remember("pace", s.run.actor, {PACE: s["pace"] if s["pace"] != 100 else None})


def _quick_inputs(run: Run) -> Iterator[Field]:
    yield one_of("manoeuvre", msg("Manoeuvre"), _MANOEUVRES)
    yield target_field(run, msg("No other driver"), driving.drivers(run))
    yield from driving.combat_inputs(run, has_scores=False)
    yield number_field("opponents", msg("More opponents, when fleeing"), 0, 0, 10, seldom=True)


def _quick_facts(s: Scene) -> dict[str, bool | int | str]:
    found = driving.facts(s)
    for who in s.targets:
        found["placed"] = f"{POSITION}{who}" in s.sheet.build.state
        found["their-placed"] = f"{POSITION}{s.run.actor}" in s.run.sheet(who).build.state
    return found


def _quick(s: Scene, side: str = "") -> Check:
    def terms() -> Iterator[Term]:
        yield from driving.quick_terms(s, side)
        yield Term(msg("A won position"), -2 * s[side + "placed"], "HR-02", QUICK)
        if not side:
            yield Term(msg("More opponents"), 2 * s["opponents"] * (s.text("manoeuvre") == "flee"), "HR-02", QUICK)
            yield Term(msg("After a full turn fled"), -2 * (s.text("manoeuvre") == "escape"), "HR-02", QUICK)

    return vehicle_check(s, msg("Oppose the manoeuvre") if side else _MANOEUVRES[s.text("manoeuvre")], terms(), side)


def _won(s: Scene, manoeuvre: str) -> bool:
    return s["net"] > 0 and s.text("manoeuvre") == manoeuvre


def _say_won(manoeuvre: str, text: Label) -> Say:
    return Say(text, lambda s: _won(s, manoeuvre), "good")


def _rammed(s: Scene) -> None:
    level = wounds.staged(Total.of(wounds.level_term(2)), s["net"], msg("Net successes"), "HR-02", QUICK)
    code = CODES[s.run.pick("level", msg("Level on the target"), LEVELS, level.value, level)]
    s.run.number("dealt", msg("The target vehicle resists"), Total(base(s["body"], "HR-02", msg("Body"))), unit=code)
    s.run.number("taken", msg("The rammer resists"), Total(base(s["their-body"], "HR-02", msg("Body"))), unit="L")


def _keep_control(s: Scene, side: str = "") -> Check:
    terms = (Term(msg("The rammer"), -2 * (not side), "HR-02", QUICK), *driving.quick_terrain(s))
    return vehicle_check(s, msg("Keep control"), iter(terms), side)


_AT_SPEED = (
    TAKES_THE_PHASE,
    Apply(_keep_pace, when=lambda s: s.on(ASSUMED_SPEED)),
    Say(msg("By house rule, this speed needs a crash test as each turn starts."), lambda s: s["pace"] > 100, "harm"),
)
DRIVE = Guide(
    "drive",
    msg("Driving test"),
    msg("Drive"),
    driving.driving_inputs,
    driving.driving,
    facts=driving.facts,
    parts=(
        TAKES_THE_PHASE,
        Say(msg("It is done."), lambda s: s["hits"], "good"),
        Say(msg("It fails."), lambda s: not s["hits"]),
    ),
)
VEHICLE_GUIDES = (
    Guide(
        "manoeuvre",
        msg("Vehicle combat"),
        msg("Manoeuvre"),
        facts=driving.facts,
        inputs=lambda run: [
            one_of("action", msg("Action"), {"speed": msg("Change speed"), "ram": msg("Ram a vehicle")}),
            *driving.combat_inputs(run, has_scores=True),
        ],
        first=lambda s: vehicle_check(
            s, msg("Vehicle combat"), driving.scored_terms(s, rams=s.text("action") == "ram")
        ),
        parts=(
            *_AT_SPEED,
            Reckon(
                "change",
                msg("Speed changes by up to"),
                lambda s: Total(base(s["acceleration"] * s["hits"], "HR-39", msg("Acceleration × successes"))),
                when=lambda s: s.text("action") == "speed",
                unit=" m",
            ),
            Say(
                msg("It hits. Each vehicle that is damaged makes a crash test."),
                lambda s: s["hits"] and s.text("action") == "ram",
            ),
        ),
        is_offered=lambda sheet: not sheet.rules.on(QUICK),
    ),
    Guide(
        "chase",
        msg("Quick vehicle combat"),
        msg("Manoeuvre"),
        _quick_inputs,
        _quick,
        facts=_quick_facts,
        parts=(
            *_AT_SPEED,
            Roll("oppose", lambda s: _quick(s, "their-"), by_target=True),
            Reckon(
                "net",
                msg("Net successes"),
                lambda s: Total(base(s["hits"], "HR-02", msg("Successes"), QUICK)).plus(
                    [Term(msg("The other driver"), -s["oppose"])]
                ),
            ),
            Say(msg("It fails."), lambda s: s["net"] <= 0),
            *(_say_won(manoeuvre, text) for manoeuvre, text in _WON.items()),
            Apply(
                lambda s: s.run.remember("placed", s.run.actor, {f"{POSITION}{s.targets[0]}": 2}),
                when=lambda s: s.targets and _won(s, "position"),
            ),
            Apply(_rammed, when=lambda s: _won(s, "ram")),
            Roll("control", _keep_control, when=lambda s: _won(s, "ram")),
            Roll("their-control", lambda s: _keep_control(s, "their-"), when=lambda s: _won(s, "ram"), by_target=True),
            Say(
                msg("The rammer stops, and resists (Barrier rating)M."),
                lambda s: _won(s, "ram") and not s["control"],
                "harm",
            ),
            Say(
                msg("The target stops, and resists (Barrier rating)M."),
                lambda s: _won(s, "ram") and s.targets and not s["their-control"],
                "harm",
            ),
        ),
        is_offered=lambda sheet: sheet.rules.on(QUICK),
    ),
    Guide(
        "run-down",
        msg("Ram a pedestrian"),
        msg("Run down"),
        first=driving.running_down,
        facts=driving.facts,
        inputs=lambda run: [
            target_field(run, msg("No target")),
            *driving.combat_inputs(run, has_scores=not run.rules.on(PEDESTRIANS)),
        ],
        parts=(
            *_AT_SPEED,
            Say(msg("A miss."), lambda s: not s["hits"], "good"),
            Roll(
                "notice",
                lambda _: Check(msg("See it coming"), PERCEPTION, bar=base(4, "HR-40", house_rule=PEDESTRIANS)),
                when=lambda s: s["hits"] and s.on(PEDESTRIANS),
                by_target=True,
            ),
            Say(msg("The victim has one more phase before the impact."), lambda s: s["notice"], "good"),
            Apply(_hit_on_foot, when=lambda s: s["hits"]),
        ),
    ),
    Guide(
        "crash",
        msg("Crash test"),
        msg("Crash test"),
        driving.crash_inputs,
        driving.crashing,
        facts=driving.facts,
        parts=(
            Say(msg("The vehicle stays under control."), lambda s: s["hits"], "good"),
            Say(msg("It crashes, and resists this impact."), lambda s: not s["hits"], "harm"),
            Apply(lambda s: wounds.show_blow(s.run, _impact(s)), when=lambda s: not s["hits"]),
        ),
    ),
)
