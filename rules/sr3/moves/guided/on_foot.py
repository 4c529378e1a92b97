"""The guided tests of those on foot (HR-03, 04, 27 and 33). `GUIDES` lists those of signals among them."""

from collections.abc import Iterator

from rules.core.fields import Field, number_field, switch_field
from rules.core.guided import Apply, Guide, Reckon, Roll, Say, Scene
from rules.core.harm import is_dead
from rules.core.moves import PLAIN, PLAIN_RESISTANCE, Check
from rules.core.run import Run
from rules.core.targeting import area_fields, target_field
from rules.core.temporary import leave_effect
from rules.core.terms import Term, Total
from rules.core.text import msg, plural
from rules.core.turns import noted
from rules.sr3.moves import phases
from rules.sr3.moves.checks import Modifier, base
from rules.sr3.moves.phases import TAKES_THE_PHASE
from rules.sr3.moves.signal_guides import DECRYPT, SIGNAL_GUIDES
from rules.sr3.skills import rank_of

ATHLETIC, AS_POOL = "athletics-dodge", "tactics-combat-pool"
BY_SUCCESSES, OPPOSED = "booby-trap-concealability", "opposed-confusion"
_LINK = Modifier(
    "link", msg("Orders are given"), "HR-04",
    {"face": (msg("Face to face"), 0), "radio": (msg("By radio"), 2), "gestures": (msg("By gestures"), 4)},
)  # fmt: skip


def _gain_dodge_dice(s: Scene) -> None:
    label = plural("has %(count)s more die to dodge with", "has %(count)s more dice to dodge with", s["hits"])
    s.run.change("dice", s.run.actor, lambda sheet: noted(sheet.build, phases.DODGE_DICE, s["hits"]), label, s["hits"])


def _tactics_inputs(run: Run) -> Iterator[Field]:
    yield _LINK.field(seldom=False)
    if run.rules.on(AS_POOL):
        yield switch_field("as-pool", msg("As Combat Pool dice, by house rule"))
    yield from area_fields(run)


def _tactics(s: Scene) -> Check:
    rank = rank_of(s.sheet.skills["small-unit-tactics"])
    barred = msg("The skill leads %(rank)s teammates at most.", rank=rank) if len(s.targets) > rank else ""
    return Check(
        msg("Small unit tactics"),
        "skill:small-unit-tactics",
        bar=base(4, "HR-04"),
        adjustments=(_LINK.term(s.values),),
        barred=barred,
    )


def _reactions(s: Scene) -> dict[str, int]:
    """Those who are down hear no orders."""
    sheets = {who: s.run.sheet(who) for who in s.targets}
    return {f"reaction-{who}": each.attributes["REA"].value for who, each in sheets.items() if not each.condition}


def _lead(s: Scene) -> None:
    for who in (who for who in s.targets if s[f"reaction-{who}"]):
        effects = {"pool:combat" if s["as-pool"] else "initiative": min(s["bonus"], s[f"reaction-{who}"])}
        leave_effect(s.run, f"led-{who}", who, msg("Small unit tactics"), effects, turns=1, waits=True)


def _concealability(s: Scene) -> Total:
    if s.on(BY_SUCCESSES):
        return Total(base(s["hits"], "HR-27", msg("Successes"), BY_SUCCESSES)).at_least(2, msg("It is never below 2"))
    return Total(base(s["concealability"], "HR-27", msg("As the GM says")))


def _confusing(s: Scene) -> Check:
    if any(is_dead(s.run.sheet(who)) for who in s.targets):
        return Check(msg("Confuse"), barred=msg("Already dead."))
    if not s.on(OPPOSED):
        return Check(msg("Confuse"))
    dice, bar = base(s["essence"], "HR-33", msg("Essence"), OPPOSED), base(s["wits"], "HR-33", msg("Intelligence"))
    return Check(msg("Confusion"), PLAIN, dice=dice, bar=bar)


def _confusion(s: Scene) -> Total:
    if not s.on(OPPOSED):
        return Total(base(s["essence"], "HR-33", msg("Essence")))
    net = Total(base(s["hits"], "HR-33", msg("Successes"), OPPOSED)).plus([Term(msg("Resisted"), -s["resist"])])
    return net.at_least(0, msg("It stops at 0"))


GUIDES = (
    Guide(
        "tumble",
        msg("Athletic dodging"),
        msg("Each success is a die to dodge with, until the next phase"),
        inputs=lambda _: (),
        first=lambda _: Check(
            msg("Athletics"),
            "skill:athletics",
            concerns=("dodging", "tumbling"),
            bar=base(4, "HR-03", house_rule=ATHLETIC),
        ),
        parts=(TAKES_THE_PHASE, Apply(_gain_dodge_dice, when=lambda s: s["hits"])),
        is_offered=lambda sheet: sheet.rules.on(ATHLETIC),
    ),
    Guide(
        "tactics",
        msg("Small unit tactics"),
        msg("Speeds up teammates in the next turn"),
        inputs=_tactics_inputs,
        facts=_reactions,
        first=_tactics,
        parts=(
            TAKES_THE_PHASE,
            Reckon(
                "bonus",
                msg("Bonus, up to each one's Reaction"),
                lambda s: Total(base(s["hits"] // 2, "HR-04", msg("One for each 2 successes"), AS_POOL * s["as-pool"])),
            ),
            Apply(_lead, when=lambda s: s["bonus"] > 0),
        ),
        is_offered=lambda sheet: rank_of(sheet.skills["small-unit-tactics"]),
    ),
    *SIGNAL_GUIDES,
    Guide(
        "trap",
        msg("Set a booby trap"),
        msg("With Demolitions"),
        inputs=lambda run: [
            number_field("base", msg("Target number"), 4, 2, 30),
            *[number_field("concealability", msg("Concealability, as the GM says"), 4, 2, 30)]
            * (not run.rules.on(BY_SUCCESSES)),
        ],
        first=lambda s: Check(
            msg("Set a booby trap"),
            "skill:demolitions",
            concerns=("improvised explosives", "booby traps"),
            bar=base(s["base"], "HR-27"),
        ),
        parts=(
            Reckon("hidden", msg("Target number to spot it"), _concealability, when=lambda s: s["hits"]),
            Say(msg("There is no trap."), when=lambda s: not s["hits"]),
        ),
    ),
    Guide(
        "confusion",
        msg("Confusion"),
        msg("The critter power"),
        inputs=lambda run: [
            target_field(run, msg("No target")),
            number_field(
                "essence", msg("The critter's Essence"), max(1, run.sheet().figures["essence"].total.value), 1, 30
            ),
        ],
        facts=lambda s: {"wits": s.run.sheet(s.targets[0]).attributes["INT"].value if s.targets else 4},
        first=_confusing,
        parts=(
            TAKES_THE_PHASE,
            Roll(
                "resist",
                lambda s: Check(
                    msg("Resist Confusion"),
                    PLAIN_RESISTANCE,
                    {"attribute": "INT"},
                    bar=base(s["essence"], "HR-33", msg("Essence"), OPPOSED),
                ),
                when=lambda s: s.on(OPPOSED),
                by_target=True,
                is_passive=True,
            ),
            Reckon("penalty", msg("Added to target numbers"), _confusion),
            Apply(
                lambda s: leave_effect(s.run, "confused", s.targets[0], msg("Confused"), {"tn_all": s["penalty"]}),
                when=lambda s: s.targets and s["penalty"] > 0,
            ),
            Say(
                msg("To decide anything, the victim rolls Willpower against that number."), lambda s: not s.on(OPPOSED)
            ),
        ),
        gm_only=True,
    ),
    DECRYPT,
)
