"""The options that a roll offers, on the sheet and on the command line."""

from dataclasses import replace

from rules.core import limits
from rules.core.fields import Field, Option
from rules.core.sheet import Sheet
from rules.core.text import msg, plural, rated
from rules.sra.actions import Action, action_of
from rules.sra.skills import TOP_RATING

PUSH = "push"
NONE = "none"

THRESHOLD = Field(key="threshold", label=msg("Threshold"), type="number", default=1, minimum=1, maximum=limits.DICE)
MODIFIER = Field(
    key="modifier", label=msg("Modifier"), type="number", default=0, minimum=-limits.DICE, maximum=limits.DICE
)
SET_ASIDE = Field(key="set-aside", label=msg("Risk: dice set aside"), type="number", default=0, maximum=limits.DICE)

FREE_ROLL_FIELDS = (
    Field(
        key="pool",
        label=msg("Pool"),
        type="number",
        default=6,
        minimum=-limits.DICE,
        maximum=limits.DICE,
        required=True,
    ),
    Field(key="skill", label=msg("Skill rating"), type="number", default=3, maximum=limits.RATING, required=True),
    THRESHOLD,
    SET_ASIDE,
    Field(key=PUSH, label=msg("Push the Limit: Edge score"), type="number", default=0, maximum=limits.RATING),
)


def roll_fields(sheet: Sheet, test: str) -> list[Field]:
    action = action_of(sheet, test)
    fields = [MODIFIER, THRESHOLD]
    if action.skill is None:
        label = msg("Hit number")
        fields.append(
            Field(key="hit-number", label=label, type="number", default=action.rating, minimum=1, maximum=TOP_RATING)
        )
    elif specializations := action.skill.specializations:
        options = (Option(NONE, msg("None")), *(Option(name, label) for name, label in specializations))
        label = msg("Specialization")
        fields.append(
            Field(
                key="specialization", label=label, type="choice", default=action.specialization or NONE, options=options
            )
        )
    attributes = (Option(key, rated(line.name, line.value)) for key, line in sheet.attributes.items())
    fields.append(
        Field(
            key="attribute",
            label=msg("Attribute"),
            type="choice",
            default="",
            options=(Option("", msg("As usual")), *attributes),
        )
    )
    if action.rating:
        risks = (
            Option(str(n), plural("%(count)s die aside", "%(count)s dice aside", n)) for n in range(1, TOP_RATING + 1)
        )
        options = (Option("0", msg("No risk")), *risks)
        fields.append(replace(SET_ASIDE, label=msg("Take a risk"), type="choice", default="0", options=options))
    if "CHC" in sheet.points:
        options = (Option(NONE, msg("Nothing")), Option(PUSH, msg("Push the Limit · 1 Edge")))
        fields.append(Field(key="spend", label=msg("Spend"), type="choice", default=NONE, options=options))
    return fields + _situations(sheet, action)


def _situations(sheet: Sheet, action: Action) -> list[Field]:
    targets = (*action.targets, *(f"attribute:{key}" for key in sheet.attributes))
    situations = {bonus.condition: bonus.situation for bonus in sheet.bonuses.on(targets) if bonus.condition}
    return [Field(key=key, label=label, type="switch", default=False) for key, label in situations.items()]
