"""The guided tests of drone orders, jamming and decryption (HR-05, 06 and 52)."""

from collections.abc import Iterator

from rules.core.fields import Field, number_field, switch_field
from rules.core.guided import Guide, Reckon, Say, Scene
from rules.core.moves import PLAIN_RESISTANCE, Check
from rules.core.run import Run
from rules.core.terms import Term, Total
from rules.core.text import msg
from rules.sr3.catalogue import DECRYPTION, REMOTE_DECK, in_use
from rules.sr3.moves.checks import base
from rules.sr3.moves.phases import TAKES_THE_PHASE
from rules.sr3.skills import rank_of

REMOTE, WARFARE, EASIER = "advanced-remote-control", "advanced-electronic-warfare", "easier-decryption"


def _order(s: Scene) -> Check:
    most = in_use(s.sheet, REMOTE_DECK)[0].rating
    barred = msg("The deck stores orders of complexity %(most)s at most.", most=most) if s["complexity"] > most else ""
    return Check(
        msg("Store a drone order"),
        "skill:computer",
        {"pool": ""},
        concerns=("programming",),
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
        msg("Signal attack"),
        "skill:electronics",
        concerns=("electronic warfare",),
        bar=base(s["base"], "HR-06"),
        adjustments=terms,
        notes=(note,),
    )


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


SIGNAL_GUIDES = (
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
)
DECRYPT = Guide(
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
)
