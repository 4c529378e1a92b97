"""Harm to an icon, to its deck and to the body behind it (MAT-8 to MAT-10)."""

from collections.abc import Iterable

from rules.core.cards import Line
from rules.core.moves import PLAIN_RESISTANCE, Ask, Check
from rules.core.run import Run
from rules.core.terms import Term, Total
from rules.core.text import Label, msg, plural
from rules.core.turns import raised
from rules.sr3.condition import SIZE
from rules.sr3.deck import BURNT, ICON
from rules.sr3.matrix import link, rolls, tally
from rules.sr3.matrix.host import Host
from rules.sr3.moves import wounds
from rules.sr3.moves.checks import base, halved

GONE = msg("The decker has left the host by now.")
_DUMP = "dump"


def fill_icon(run: Run, who: int, host_id: int, boxes: int) -> bool:
    """Whether that crashes it."""
    if not link.is_still_in(run, "icon", who, host_id):
        run.note(GONE)
        return False
    before = run.keep("icon", int, lambda: link.icon_boxes(run.sheet(who).build))
    if not (filled := min(boxes, SIZE - before)):
        run.note(msg("No damage."), "good")
        return False
    label = plural("takes %(count)s box on the icon", "takes %(count)s boxes on the icon", filled)
    if not run.change("icon-harm", who, lambda sheet: raised(sheet.build, ICON, filled), label, boxes, tone="harm"):
        return False
    if before + boxes >= SIZE:
        run.note(msg("The icon crashes."), "harm")
    return before + boxes >= SIZE


def withstand(run: Run, who: int, host_id: int, key: str, name: Label, attribute: str, bar: Iterable[Term]) -> int:
    """Body or Willpower, which never take Hacking Pool dice (MAT-2)."""
    check = Check(name, PLAIN_RESISTANCE, {"attribute": attribute, **rolls.blind(run, host_id)}, bar=tuple(bar))
    return run.step(key, who, lambda: Ask(name, lambda _: check, reacts=True)).hits


def hurt_body(run: Run, who: int, host_id: int, name: Label, attribute: str, bar: Iterable[Term], level: Total) -> int:
    """The boxes that it fills. Willpower resists Stun, and Body the rest."""
    resisted = withstand(run, who, host_id, "resist", name, attribute, bar)
    return wounds.wound(run, who, wounds.staged(level, -resisted, msg("Resisted")), is_stun=attribute == "WIL")


def puts_down(run: Run, who: int, boxes: int) -> bool:
    """Whether the boxes that the card has just filled leave the decker unconscious, or worse."""
    return bool(boxes) and run.keep(f"out-{boxes}", bool, lambda: bool(run.sheet(who).condition))


def burn(run: Run, who: int, host_id: int, dice: Term, harder: int = 0) -> int:
    """Its successes."""

    def toughness() -> tuple[Term, ...]:
        deck = link.deck_in_use(run.sheet(who))
        return (
            Total(base(deck.mpcp, "MAT-9", msg("MPCP")))
            .plus([Term(msg("Hardening"), deck.hardening), Term(dice.label, harder)])
            .terms
        )

    bar = run.keep("toughness", tuple[Term, ...], toughness)
    hits = rolls.host_rolls(run, host_id, "burn", msg("Burn the deck"), dice, bar)
    if lost := min(halved(hits), int(bar[0].value)):
        label = msg("loses %(lost)s MPCP for good", lost=lost)
        run.change(
            "burnt",
            who,
            lambda sheet: raised(sheet.build, BURNT + link.deck_in_use(sheet).key, lost),
            label,
            lost,
            tone="harm",
        )
    return hits


def leave(run: Run, who: int, host_id: int) -> bool:
    """False if another card has taken the decker out."""
    if not link.is_still_in(run, "leaving", who, host_id):
        run.note(GONE)
        return False
    with run.shared():
        if run.change(link.LEFT, who, lambda sheet: link.cut_off(sheet.build), msg("is out of the Matrix")):
            tally.say_when_it_clears(run, host_id, link.host_by_then(run, host_id, "host-left"))
    return True


def dump(run: Run, who: int, host_id: int, host: Host) -> None:
    if leave(run, who, host_id):
        shock(run, who, host_id, host)


def shock(run: Run, who: int, host_id: int, host: Host) -> None:
    with run.branch(_DUMP):
        bar = base(host.value, "MAT-10", msg("Security Value"))
        hurt_body(run, who, host_id, msg("Resist dump shock"), "WIL", bar, Total.of(wounds.level_term(host.colour + 1)))


def is_dump_shock(line: Line) -> bool:
    return _DUMP in line.key.split(".")
