"""The options that a roll offers, on the sheet and on the command line."""

from dataclasses import replace

from rules.core import limits
from rules.core.fields import Field, Option
from rules.core.joint import Joint, Mode
from rules.core.rolls import SPEND, Spend
from rules.core.sheet import Sheet
from rules.core.text import Label, msg, plural, rated
from rules.sra.actions import Action, action_of
from rules.sra.pools import redline_dice
from rules.sra.skills import TOP_RATING
from rules.sra.spends import PUSH, REDLINE, priced, spends_before

NONE = "none"


def _number(key: str, label: Label, default: int, minimum: int, maximum: int) -> Field:
    return Field(key=key, label=label, type="number", default=default, minimum=minimum, maximum=maximum)


def _choice(key: str, label: Label, default: str, *options: Option) -> Field:
    return Field(key=key, label=label, type="choice", default=default, options=options)


THRESHOLD = _number("threshold", msg("Threshold"), 1, 1, limits.DICE)
MODIFIER = _number("modifier", msg("Modifier"), 0, -limits.DICE, limits.DICE)
RETRIES = replace(_number("retries", msg("Retries, at −2 each"), 0, 0, limits.DICE), seldom=True)
_RISKS = (Option(str(n), plural("%(count)s die aside", "%(count)s dice aside", n)) for n in range(1, TOP_RATING + 1))
_RISK = _choice("set-aside", msg("Take a risk"), "0", Option("0", msg("No risk")), *_RISKS)

FREE_ROLL_FIELDS = (
    replace(_number("pool", msg("Pool"), 6, -limits.DICE, limits.DICE), required=True),
    replace(_number("skill", msg("Skill rating"), 3, 0, limits.RATING), required=True),
    THRESHOLD,
    replace(_number(_RISK.key, msg("Risk: dice set aside"), 0, 0, limits.DICE), seldom=True),
    replace(_number(PUSH.key, msg("Push the Limit: Edge score"), 0, 0, limits.RATING), seldom=True),
)

JOINT_FIELDS = {
    Mode.REQUEST: (THRESHOLD, MODIFIER),
    Mode.OPPOSED: (),
    Mode.TEAM: (),
    Mode.EXTENDED: (
        _number("target", msg("Hits needed"), 10, 1, 1000),
        Field(key="interval", label=msg("Time for each roll"), type="text", default="", help=msg("Such as “1 hour”.")),
    ),
}


def roll_fields(sheet: Sheet | None, test: str, joint: Joint | None = None) -> list[Field]:
    fields = _sheet_fields(sheet, action_of(sheet, test)) if sheet else list(FREE_ROLL_FIELDS)
    sets_its_threshold = not joint or (joint.mode is Mode.TEAM and joint.leads)
    return [field for field in fields if field is not THRESHOLD or sets_its_threshold]


def _sheet_fields(sheet: Sheet, action: Action) -> list[Field]:
    fields = [MODIFIER, THRESHOLD]
    if action.skill is None:
        fields.append(_number("hit-number", msg("Hit number"), action.rating, 1, TOP_RATING))
    elif held := [Option(name, label) for name, label in action.skill.specializations]:
        label = msg("Specialization")
        fields.append(_choice("specialization", label, action.specialization or NONE, Option(NONE, msg("None")), *held))
    attributes = (Option(key, rated(line.name, line.value)) for key, line in sheet.attributes.items())
    fields += [_choice("attribute", msg("Attribute"), "", Option("", msg("As usual")), *attributes), _risk(action)]
    if spends := spends_before(sheet, action).values():
        offered = (Option(spend.key, priced(spend), barred=_spend_warning(sheet, action, spend)) for spend in spends)
        fields.append(_choice(SPEND, msg("Spend"), NONE, Option(NONE, msg("Nothing")), *offered))
    return [*fields, *_situations(sheet, action), RETRIES]


def _situations(sheet: Sheet, action: Action) -> list[Field]:
    targets = (*action.targets, *(f"attribute:{key}" for key in sheet.attributes))
    situations = {bonus.condition: bonus.situation for bonus in sheet.bonuses.on(targets) if bonus.condition}
    return [Field(key=key, label=label, type="switch", default=False) for key, label in situations.items()]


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
