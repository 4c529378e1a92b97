"""The options that a roll offers, on the sheet and on the command line."""

from collections.abc import Iterator
from dataclasses import replace

from rules.common import situations
from rules.core import limits
from rules.core.fields import Field, Option, choice_field, number_field, switch_field
from rules.core.joint import Joint, Mode
from rules.core.sheet import Sheet
from rules.core.text import msg
from rules.fifth import testing
from rules.fifth.testing import MODIFIER, NONE, THRESHOLD
from rules.fifth.ware import limb_fields
from rules.sr5 import spends
from rules.sr5.actions import Action, action_of
from rules.sr5.joint import INTERVALS, time_of
from rules.sr5.pools import LIMB_ATTRIBUTES, OTHER_LIMIT, limit_targets
from rules.sr5.preparing import BUY_HITS

_BUY_HITS = switch_field(BUY_HITS, msg("Buy a hit for every 4 dice, if the GM agrees"), seldom=True)
_THRESHOLD = replace(THRESHOLD, help=msg("1 easy, 2 average, 4 hard"))

FREE_ROLL_FIELDS = (
    situations.POOL,
    number_field(OTHER_LIMIT, msg("Limit"), 0, 0, limits.DICE, help=msg("0 for none.")),
    _THRESHOLD,
    testing.FREE_PUSH,
    _BUY_HITS,
)
JOINT_FIELDS = {
    Mode.REQUEST: (_THRESHOLD, MODIFIER),
    Mode.OPPOSED: (),
    Mode.TEAM: (),
    Mode.EXTENDED: (
        replace(situations.TARGET, default=12, help=msg("6 easy, 12 average, 18 hard")),
        choice_field("interval", msg("Time for each roll"), "hour", (Option(k, time_of(k, 1)) for k in INTERVALS)),
        number_field("rolls", msg("Time for how many rolls"), 0, 0, limits.DICE, help=msg("0 for no deadline.")),
    ),
}


def roll_fields(sheet: Sheet | None, test: str, joint: Joint | None = None) -> list[Field]:
    return testing.for_joint(_sheet_fields(sheet, action_of(sheet, test)) if sheet else FREE_ROLL_FIELDS, joint)


def _sheet_fields(sheet: Sheet, action: Action) -> Iterator[Field]:
    yield from (MODIFIER, replace(_THRESHOLD, default=action.threshold))
    yield from testing.specialization_fields(action.skill, action.specialization)
    if not action.spend and spends.EDGE in sheet.points and not (action.skill and action.skill.soft):
        yield from testing.spend_fields(
            Option(key, spends.priced(spend), barred="" if sheet.can_pay(spend) else msg("not now"))
            for key, spend in spends.BEFORE_THE_ROLL.items()
        )
    if action.attributes:
        yield from _attribute_fields(sheet, action)
    if not set(action.attributes).isdisjoint(LIMB_ATTRIBUTES):
        yield from limb_fields(sheet, action.limbs)
    attributes = (f"attribute:{key}" for key in action.attributes)
    targets = (*action.dice_targets, *attributes, *limit_targets(action), f"limit:{action.limit}", "glitch_ones")
    yield from situations.situation_fields(sheet, targets)
    if action.can_be_retried:
        yield testing.RETRIES
    yield _BUY_HITS


def _attribute_fields(sheet: Sheet, action: Action) -> Iterator[Field]:
    has_force = action.attributes[0] in ("MAG", "RES") and bool(action.skill)
    label = msg("Force or Level") if has_force else msg("Another limit")
    yield number_field(OTHER_LIMIT, label, 0, 0, limits.DICE, help=msg("0 for the usual limit."), seldom=not has_force)
    yield testing.attribute_field(sheet, "attribute", msg("Attribute"), seldom=bool(action.skill))
    if not action.skill:
        yield testing.attribute_field(sheet, "second-attribute", msg("Second attribute"), Option(NONE, msg("None")))
