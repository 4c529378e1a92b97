"""A draft that says which of its ranks karma paid for, as one from Chummer does (SR5-GEN-6).

Beside the switch, the choice `as_paid.SUBJECT` counts the highest ranks of `attribute:AGI` or `skill:pistols`, or the
specializations of `specialization:pistols`, that points do not pay for.
"""

from dataclasses import replace

from rules.engine.base.text import msg
from rules.engine.building.creation import Choice
from rules.engine.character.build import Build
from rules.engine.character.changes import put
from rules.engine.character.sheet import Sheet

AS_PAID = Choice(
    key="as_paid",
    step="priorities",
    label=msg("Keep the ranks that were bought with karma"),
    help=msg("Untick it to have points pay wherever they save the most karma."),
    type="switch",
    default=False,
    counts_by_subject=True,
)
_PREFIX = f"{AS_PAID.key}."


def is_as_paid(build: Build) -> bool:
    return bool(build.choices.get(AS_PAID.key))


def choice_for(subject: str) -> str:
    return _PREFIX + subject


def ranks_by_karma(build: Build, subject: str) -> int:
    return int(build.choices.get(choice_for(subject), 0))


def has_counts(build: Build) -> bool:
    return any(key.startswith(_PREFIX) for key in build.choices)


def without_payments(build: Build) -> Build:
    if not has_counts(build) and not is_as_paid(build):
        return build
    return replace(build, choices={k: v for k, v in build.choices.items() if k.partition(".")[0] != AS_PAID.key})


def _bought(sheet: Sheet, subject: str) -> int:
    family, _, key = subject.partition(":")
    if family == "attribute" and (attribute := sheet.attributes.get(key)):
        return attribute.natural - attribute.minimum
    if not (line := sheet.skills.get(key)):
        return 0
    return len(line.skill.specializations) if family == "specialization" else line.skill.rating - line.floor


def with_payments_followed(before: Sheet, after: Sheet) -> Build:
    """Lowering a rating gives back the ranks that karma paid for first."""
    build = after.build
    for subject in [key.removeprefix(_PREFIX) for key in build.choices if key.startswith(_PREFIX)]:
        if (lost := _bought(before, subject) - _bought(after, subject)) > 0:
            build = put(build, "choices", choice_for(subject), max(0, ranks_by_karma(build, subject) - lost) or None)
    return build
