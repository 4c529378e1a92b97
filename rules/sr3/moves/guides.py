"""The guided tests of those on foot, and of signals (HR-03 to 06, 27, 33 and 52)."""

from collections.abc import Iterator

from rules.core.fields import Field, number_field, switch_field
from rules.core.guided import Apply, Guide, Reckon, Roll, Say, Scene
from rules.core.moves import PLAIN, PLAIN_RESISTANCE, Check
from rules.core.run import Run
from rules.core.targeting import area_fields, target_field
from rules.core.temporary import leave_effect
from rules.core.terms import Term, Total
from rules.core.text import msg, plural
from rules.core.turns import COMPLEX, noted
from rules.sr3.catalogue import DECRYPTION, REMOTE_DECK, in_use
from rules.sr3.moves import phases
from rules.sr3.moves.checks import Modifier, base
from rules.sr3.skills import rank_of

ATHLETIC, AS_POOL, REMOTE, WARFARE = (
    "athletics-dodge",
    "tactics-combat-pool",
    "advanced-remote-control",
    "advanced-electronic-warfare",
)
BY_SUCCESSES, OPPOSED, EASIER = "booby-trap-concealability", "opposed-confusion", "easier-decryption"
TAKES_THE_PHASE = Apply(lambda s: phases.act(s.run, COMPLEX))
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


def _lead(s: Scene) -> None:
    for who in s.targets:
        effects = {"pool:combat" if s["as-pool"] else "initiative": min(s["bonus"], s[f"reaction-{who}"])}
        leave_effect(s.run, f"led-{who}", who, msg("Small unit tactics"), effects, turns=1, waits=True)


def _order(s: Scene) -> Check:
    most = in_use(s.sheet, REMOTE_DECK)[0].rating
    barred = msg("The deck stores orders of complexity %(most)s at most.", most=most) if s["complexity"] > most else ""
    return Check(
        msg("Store a drone order"),
        "skill:computer",
        {"pool": ""},
        bar=base(s["complexity"], "HR-05", msg("Complexity"), REMOTE),
        barred=barred,
    )


def _signal_inputs(run: Run) -> Iterator[Field]:
    yield number_field("base", msg("Target number"), 4, 2, 30)
    if run.rules.on(WARFARE):
        yield number_field("channels", msg("Channels at once"), 1, 1, 3)
        yield switch_field("plain-radio", msg("With a plain radio, against a drone or Matrix link"))
    if run.rules.on(REMOTE):
        yield switch_field("shared", msg("Finding a channel that carries two"))


def _signal(s: Scene) -> Check:
    terms = (
        Term(msg("More channels"), 3 * max(0, s["channels"] - 1), "HR-06", WARFARE),
        Term(msg("A plain radio"), 2 * s["plain-radio"], "HR-06", WARFARE),
        Term(msg("A channel that carries two"), -s["shared"], "HR-05", REMOTE),
    )
    note = msg("It hits one infiltrated channel of a deck in range.")
    if s.on(WARFARE):
        note = msg("By house rule, a drone in range can be hit though its deck is not.")
    return Check(
        msg("Signal attack"), "skill:electronics", bar=base(s["base"], "HR-06"), adjustments=terms, notes=(note,)
    )


def _concealability(s: Scene) -> Total:
    if s.on(BY_SUCCESSES):
        return Total(base(s["hits"], "HR-27", msg("Successes"), BY_SUCCESSES)).at_least(2, msg("It is never below 2"))
    return Total(base(s["concealability"], "HR-27", msg("As the GM says")))


def _confusing(s: Scene) -> Check:
    if not s.on(OPPOSED):
        return Check(msg("Confuse"))
    dice, bar = base(s["essence"], "HR-33", msg("Essence"), OPPOSED), base(s["wits"], "HR-33", msg("Intelligence"))
    return Check(msg("Confusion"), PLAIN, dice=dice, bar=bar)


def _confusion(s: Scene) -> Total:
    if not s.on(OPPOSED):
        return Total(base(s["essence"], "HR-33", msg("Essence")))
    net = Total(base(s["hits"], "HR-33", msg("Successes"), OPPOSED)).plus([Term(msg("Resisted"), -s["resist"])])
    return net.at_least(0, msg("It stops at 0"))


def _decrypting(s: Scene) -> Check:
    module = in_use(s.sheet, DECRYPTION)[0]
    harder = Term(
        msg("Decryption"),
        4,
        "HR-52",
        s.run.rules.changed(EASIER),
        msg("the rating alone counts") if s.on(EASIER) else "",
    )
    return Check(
        msg("Decrypt a broadcast"),
        PLAIN_RESISTANCE,
        dice=base(module.rating, "HR-52", module.label),
        bar=(*base(s["encryption"], "HR-52", msg("Encryption")), harder),
        threshold=s["needed"],
    )


GUIDES = (
    Guide(
        "tumble",
        msg("Athletic dodging"),
        msg("Each success is a die to dodge with, until the next phase"),
        inputs=lambda _: (),
        first=lambda _: Check(msg("Athletics"), "skill:athletics", bar=base(4, "HR-03", house_rule=ATHLETIC)),
        parts=(TAKES_THE_PHASE, Apply(_gain_dodge_dice, when=lambda s: s["hits"])),
        is_offered=lambda sheet: sheet.rules.on(ATHLETIC),
    ),
    Guide(
        "tactics",
        msg("Small unit tactics"),
        msg("Speeds up teammates in the next turn"),
        inputs=_tactics_inputs,
        facts=lambda s: {f"reaction-{who}": s.run.sheet(who).attributes["REA"].value for who in s.targets},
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
    Guide(
        "order",
        msg("Store a drone order"),
        msg("A Free action sets it off later"),
        inputs=lambda _: [number_field("complexity", msg("Complexity, as the GM says"), 4, 2, 20)],
        first=_order,
        parts=(
            Reckon(
                "size",
                msg("Memory"),
                lambda s: Total(
                    base(100 * s["complexity"] ** 2 // s["hits"], "HR-05", msg("Complexity² × 100 ÷ successes"), REMOTE)
                ),
                when=lambda s: s["hits"],
                unit=" Mp",
            ),
            Reckon(
                "minutes",
                msg("Time to write"),
                lambda s: Total(
                    base(60 * s["complexity"] // s["hits"], "HR-05", msg("Complexity ÷ successes, in hours"), REMOTE)
                ),
                when=lambda s: s["hits"],
                unit=" min",
            ),
            Say(msg("The order is not stored."), when=lambda s: not s["hits"]),
        ),
        is_offered=lambda sheet: sheet.rules.on(REMOTE) and in_use(sheet, REMOTE_DECK),
    ),
    Guide(
        "signal",
        msg("Signal attack"),
        msg("Against a remote-control channel"),
        inputs=_signal_inputs,
        first=_signal,
        parts=(TAKES_THE_PHASE, Say(msg("It gets through. The GM says what it does."), lambda s: s["hits"], "good")),
        is_offered=lambda sheet: rank_of(sheet.skills["electronics"]),
    ),
    Guide(
        "barrage",
        msg("Barrage jamming"),
        msg("Needs no infiltration, and no roll"),
        inputs=lambda _: [
            number_field("flux", msg("Flux"), 6, 1, 30),
            number_field("range", msg("Usual range, in metres"), 9000, 0, 100_000),
            number_field("signature", msg("Signature"), 6, 2, 30),
        ],
        first=lambda _: Check(msg("Jam")),
        parts=(
            TAKES_THE_PHASE,
            Reckon(
                "boxes",
                msg("Boxes on each enemy signal monitor"),
                lambda s: Total(base(s["flux"] // 3, "HR-06", msg("A third of the Flux"), WARFARE)),
            ),
            Reckon(
                "reach",
                msg("Range"),
                lambda s: Total(base(s["range"] // 20, "HR-06", msg("A twentieth"), WARFARE)),
                unit=" m",
            ),
            Reckon(
                "seen",
                msg("Signature meanwhile"),
                lambda s: (
                    Total(base(s["signature"], "HR-06"))
                    .plus([Term(msg("Half the Flux"), -(s["flux"] // 2), "HR-06", WARFARE)])
                    .at_least(2, msg("It is never below 2"))
                ),
            ),
        ),
        is_offered=lambda sheet: sheet.rules.on(WARFARE) and rank_of(sheet.skills["electronics"]),
    ),
    Guide(
        "trap",
        msg("Set a booby trap"),
        msg("With Demolitions"),
        inputs=lambda run: [
            number_field("base", msg("Target number"), 4, 2, 30),
            *[number_field("concealability", msg("Concealability, as the GM says"), 4, 2, 30)]
            * (not run.rules.on(BY_SUCCESSES)),
        ],
        first=lambda s: Check(msg("Set a booby trap"), "skill:demolitions", bar=base(s["base"], "HR-27")),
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
    Guide(
        "decrypt",
        msg("Decrypt a broadcast"),
        msg("Successes must beat half the Encryption"),
        inputs=lambda _: [number_field("encryption", msg("Encryption"), 4, 1, 20)],
        facts=lambda s: {"needed": -(-s["encryption"] // 2) + 1},
        first=_decrypting,
        parts=(
            Say(msg("It is decrypted."), lambda s: s["hits"] >= s["needed"], "good"),
            Say(msg("The encryption holds."), lambda s: s["hits"] < s["needed"]),
        ),
        is_offered=lambda sheet: in_use(sheet, DECRYPTION),
    ),
)
