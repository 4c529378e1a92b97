"""Boxes that a card fills or clears."""

from rules.core.run import Run
from rules.core.sheet import Sheet
from rules.core.sustaining import let_go
from rules.core.text import Label, msg, plural

BEYOND_HELP = msg("The dead are beyond help.")


def is_dead(sheet: Sheet) -> bool:
    physical = sheet.tracks["physical"]
    return physical.overflow > physical.overflow_size


def cannot_act(sheet: Sheet) -> tuple[Label, ...]:
    """A warning, not a bar: there are last actions, and the table may know better."""
    warning = msg("%(condition)s: this runner cannot normally act.", condition=sheet.condition)
    return (warning,) if sheet.condition else ()


def inflict(run: Run, who: int, track: str, boxes: int, key: str = "harm") -> bool:
    """Whether it now stands on the sheet."""
    if boxes <= 0:
        run.note(msg("No damage."), "good")
        return False
    label = plural("takes %(count)s physical box", "takes %(count)s physical boxes", boxes)
    if track == "stun":
        label = plural("takes %(count)s stun box", "takes %(count)s stun boxes", boxes)
    amount = -boxes if track == "stun" else boxes
    if not run.change(key, who, lambda sheet: run.system.damaged(sheet, track, boxes), label, amount, tone="harm"):
        return False
    if condition := run.keep(f"{key}-left-{amount}", Label, lambda: run.sheet(who).condition):
        run.note(condition, "harm")
        let_go(run, who, f"{key}-lets-go")
    return True


def heal(run: Run, who: int, track: str, boxes: int, why_not: Label = "") -> None:
    if boxes <= 0:
        run.note(msg("Nothing is healed: %(reason)s.", reason=why_not) if why_not else msg("Nothing is healed."))
        return
    label = plural("heals %(count)s physical box", "heals %(count)s physical boxes", boxes)
    if track == "stun":
        label = plural("heals %(count)s stun box", "heals %(count)s stun boxes", boxes)
    run.change("healed", who, lambda sheet: run.system.damaged(sheet, track, -boxes), label, boxes, tone="good")
