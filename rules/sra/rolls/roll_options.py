"""The options that a roll offers, on the sheet and on the command line."""

from collections.abc import Iterator
from dataclasses import replace

from rules.common import situations
from rules.core import limits
from rules.core.fields import Field, Option, choice_field, number_field
from rules.core.joint import Joint, Mode
from rules.core.rolls import Spend
from rules.core.sheet import Sheet
from rules.core.text import Label, msg, plural
from rules.fifth import testing
from rules.fifth.testing import MODIFIER, THRESHOLD
from rules.fifth.ware import limb_fields
from rules.sra.actions import Action, action_of
from rules.sra.pools import LIMB_ATTRIBUTES, redline_dice
from rules.sra.skills import TOP_RATING
from rules.sra.spends import REDLINE, priced, spends_before

_RISKS = (Option(str(n), plural("%(count)s die aside", "%(count)s dice aside", n)) for n in range(1, TOP_RATING + 1))
_RISK = choice_field("set-aside", msg("Take a risk"), "0", (Option("0", msg("No risk")), *_RISKS))

FREE_ROLL_FIELDS = (
    situations.POOL,
    number_field("skill", msg("Skill rating"), 3, 0, limits.RATING, required=True),
    THRESHOLD,
    number_field(_RISK.key, msg("Risk: dice set aside"), 0, 0, limits.DICE, seldom=True),
    testing.FREE_PUSH,
)
JOINT_FIELDS = {
    Mode.REQUEST: (THRESHOLD, MODIFIER),
    Mode.OPPOSED: (),
    Mode.TEAM: (),
    Mode.EXTENDED: (
        situations.TARGET,
        Field(key="interval", label=msg("Time for each roll"), type="text", default="", help=msg("Such as “1 hour”.")),
    ),
}


def roll_fields(sheet: Sheet | None, test: str, joint: Joint | None = None) -> list[Field]:
    if not sheet:
        return testing.for_joint(FREE_ROLL_FIELDS, joint)
    action = action_of(sheet, test)
    if joint and "attribute" in joint.settings:
        action = replace(action, attribute=str(joint.settings["attribute"]))
    return testing.for_joint(_sheet_fields(sheet, action), joint)


def _sheet_fields(sheet: Sheet, action: Action) -> Iterator[Field]:
    yield from (MODIFIER, THRESHOLD)
    if action.skill is None:
        yield number_field("hit-number", msg("Hit number"), action.rating, 1, TOP_RATING)
    yield from testing.specialization_fields(action.skill, action.specialization)
    if action.attribute:
        yield testing.attribute_field(sheet, "attribute", msg("Attribute"))
    yield _risk(action)
    if action.attribute in LIMB_ATTRIBUTES and not action.resistance:
        yield from limb_fields(sheet, action.limbs)
    yield from testing.spend_fields(
        Option(spend.key, priced(spend), barred=_spend_warning(sheet, action, spend))
        for spend in spends_before(sheet, action).values()
    )
    targets = (*action.dice_targets, *(f"attribute:{key}" for key in sheet.attributes))
    yield from situations.situation_fields(sheet, targets)
    yield testing.RETRIES


def _risk(action: Action) -> Field:
    """More than the rating stays on offer, since Surpass can raise it."""
    options = (replace(o, barred=msg("above the rating")) if int(o.value) > action.rating else o for o in _RISK.options)
    return replace(_RISK, options=tuple(options))


def _spend_warning(sheet: Sheet, action: Action, spend: Spend) -> Label:
    if not sheet.can_pay(spend):
        return msg("too few points")
    if spend.pool == REDLINE.pool and not redline_dice(sheet, action, (), spend):
        return msg("adds nothing as usual")
    return ""
