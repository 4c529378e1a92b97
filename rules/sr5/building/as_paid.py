"""A draft that says which of its ranks karma paid for, as one from Chummer does (SR5-GEN-6).

Beside the switch, choices named `as_paid.SUBJECT` hold counts:

- `attribute:AGI`, `skill:pistols` or `specialization:pistols`: the highest steps, which points do not pay for.
- `free:` before one of those: the lowest steps, which cost nothing.
- `free:spells`, `free:contacts`, `free:grades`: free spells or forms, contact points, and karma off initiations.
- `extra:attributes` and the other `POOLS`: points that were spent beyond the budget.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rules.engine.base.text import Label, format_signed, joined, msg, qualified, rated
from rules.engine.building.creation import Choice
from rules.engine.building.findings import Finding, Severity
from rules.engine.building.pricing import Pricing
from rules.engine.character.build import Build
from rules.engine.character.changes import put
from rules.engine.character.sheet import Sheet

MOST = 1000
AS_PAID = Choice(
    key="as_paid",
    step="priorities",
    label=msg("Keep Chummer's payments"),
    help=msg(
        "Ranks that karma bought there stay so, and so does what was free. Untick it to have points pay wherever they "
        "save the most karma."
    ),
    type="switch",
    default=False,
    counts_up_to=MOST,
)
FREE, EXTRA, GRADES = "free", "extra", "grades"
POOLS = ("attributes", "special", "skills", "groups", "knowledge")
_GIFTS = {"spells": msg("Free spells or forms"), "contacts": msg("Contact points"), GRADES: msg("Karma for grades")}
_PREFIX = f"{AS_PAID.key}."


def is_as_paid(build: Build) -> bool:
    return bool(build.choices.get(AS_PAID.key))


def choice_for(subject: str) -> str:
    return _PREFIX + subject


def ranks_by_karma(build: Build, subject: str) -> int:
    return max(0, int(build.choices.get(choice_for(subject), 0)))


def given_free(build: Build, subject: str) -> int:
    return int(build.choices.get(choice_for(f"{FREE}:{subject}"), 0))


def extra_points(build: Build, pool: str) -> int:
    return max(0, int(build.choices.get(choice_for(f"{EXTRA}:{pool}"), 0)))


def _subjects(build: Build) -> list[str]:
    return [key.removeprefix(_PREFIX) for key in build.choices if key.startswith(_PREFIX)]


def has_counts(build: Build) -> bool:
    return bool(_subjects(build))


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
    for subject in _subjects(build):
        if (lost := _bought(before, subject) - _bought(after, subject)) > 0:
            build = put(build, "choices", choice_for(subject), max(0, ranks_by_karma(build, subject) - lost) or None)
    return build


def _gifts(sheet: Sheet) -> Iterator[tuple[Label, int]]:
    for subject in (each.removeprefix(f"{FREE}:") for each in _subjects(sheet.build) if each.startswith(f"{FREE}:")):
        family, _, key = subject.partition(":")
        line = (sheet.attributes if family == "attribute" else sheet.skills).get(key)
        count = given_free(sheet.build, subject)
        count = min(count, _bought(sheet, subject)) if line else count
        if count > 0 and (line or subject in _GIFTS):
            name = line.name if line else _GIFTS[subject]
            yield qualified(name, msg("Specialization") if family == "specialization" else ""), count


def payment_findings(sheet: Sheet, pricing: Pricing) -> Iterator[Finding]:
    finding = partial(Finding, rule="SR5-GEN-6")
    if gifts := list(_gifts(sheet)):
        names = joined(rated(name, format_signed(count)) for name, count in gifts)
        yield finding(
            code="given",
            step=AS_PAID.step,
            subject=f"choice:{AS_PAID.key}",
            severity=Severity.CONSENT,
            message=msg("Chummer gave more than the rules here do: %(names)s", names=names),
            remedy=msg("It needs the GM's consent"),
            size=sum(count for _, count in gifts),
        )
    for key in POOLS:
        if (budget := pricing.budgets.get(key)) and budget.left < 0:
            yield finding(
                code="overspent",
                step=budget.steps[0],
                subject=f"budget:{key}",
                message=msg("%(name)s: %(count)s too many are spent", name=budget.name, count=-budget.left),
                remedy=msg("Lower a rating, or stop keeping Chummer's payments, under Priorities"),
                size=-budget.left,
            )
