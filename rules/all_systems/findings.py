"""The findings that every system raises at any time. Those about possessions are in `goods.py`."""

from collections.abc import Iterable, Iterator
from functools import partial

from rules.all_systems.gear_rules import GearRules
from rules.engine.base.text import msg, rated, titled
from rules.engine.building.findings import Finding, Severity
from rules.engine.building.pricing import Pricing
from rules.engine.character.metatypes import metatype_of
from rules.engine.character.sheet import AttributeLine, Sheet


def by_severity(findings: Iterable[Finding]) -> list[Finding]:
    order = list(Severity)
    return sorted(findings, key=lambda finding: order.index(finding.severity))


def bounds_findings(
    sheet: Sheet, line: AttributeLine, rule: str, *, has_minimum: bool, has_maximum: bool
) -> Iterator[Finding]:
    finding = partial(Finding, rule=rule, step="attributes", subject=f"attribute:{line.key}")
    top = line.maximum + line.lost
    if has_maximum and line.natural > top:
        what = rated(line.name, line.natural)
        yield finding(
            code="maximum",
            message=msg(
                "%(what)s is above the %(metatype)s maximum of %(bound)s", what=what, metatype=sheet.metatype, bound=top
            ),
            remedy=msg("Lower it to %(bound)s", bound=top),
            size=line.natural - top,
        )
    if has_minimum and line.natural < line.minimum:
        yield finding(
            code="minimum",
            message=msg(
                "%(what)s is below the %(metatype)s minimum of %(bound)s",
                what=rated(line.name, line.natural),
                metatype=sheet.metatype,
                bound=line.minimum,
            ),
            remedy=msg("Raise it to %(bound)s, which is free", bound=line.minimum)
            if sheet.build.is_draft
            else msg("The GM can raise it to %(bound)s, or waive this", bound=line.minimum),
            size=line.minimum - line.natural,
        )


def retired_findings(gear_rules: GearRules, sheet: Sheet) -> Iterator[Finding]:
    """Flags what the table does not offer, which a runner can bring from another or keep after a change of rules."""
    metatype = metatype_of(sheet.build, sheet.rules)
    if sheet.build.is_draft and sheet.rules.library.unticked:
        yield from _unticked_findings(gear_rules, sheet)
    is_flagged = metatype.retired and (sheet.build.is_draft or not metatype.book)
    used = [("metatype", f"metatype:{metatype.key}", metatype.label)] if is_flagged else []
    lines = (sheet.skills[key] for key in sheet.build.skills)
    used += [("skills", f"skill:{line.key}", line.name) for line in lines if line.definition.retired]
    for step, subject, name in used:
        yield Finding(
            rule=gear_rules.cites[step],
            code="retired",
            step=step,
            subject=subject,
            severity=Severity.CONSENT,
            message=msg("%(name)s is not offered at this table", name=name),
            remedy=msg("It needs the GM's consent"),
        )


def _unticked_findings(gear_rules: GearRules, sheet: Sheet) -> Iterator[Finding]:
    library, metatype = sheet.rules.library, metatype_of(sheet.build, sheet.rules)
    used = [("metatype", f"metatype:{metatype.key}", metatype.label, metatype.book)]
    used += [
        (gear_rules.kinds[item.entry.kind].step or "review", f"possession:{key}", item.label, item.entry.book)
        for key, item in sheet.build.possessions.items()
        if library.is_unticked(item.entry) and not item.entry.hidden
    ]
    used += [
        ("resources", f"possession:{key}", item.label, item.grade.book)
        for key, item in sheet.build.possessions.items()
        if item.grade and item.grade.book and not (item.host or library.is_unticked(item.entry))
    ]
    for step, subject, name, book in used:
        if cause := library.why_unticked(book):
            yield Finding(
                rule=gear_rules.cites["availability"],
                code="book",
                step=step,
                subject=subject,
                message=titled(name, cause),
                remedy=msg("Take something else, or ask the GM to tick that book"),
            )


def power_findings(gear_rules: GearRules, pricing: Pricing, bought: int, magic: int) -> Iterator[Finding]:
    finding = partial(Finding, rule=gear_rules.cites["powers"], step="magic")
    if bought > magic:
        yield finding(
            code="power-points",
            subject="choice:power_points",
            message=msg("%(bought)s power points are more than Magic %(magic)s allows", bought=bought, magic=magic),
            remedy=msg("Buy fewer, or raise Magic"),
            size=bought - magic,
        )
    if (powers := pricing.budgets.get("powers")) and powers.left < 0:
        yield finding(
            code="powers",
            subject="kind:power",
            message=msg("Powers cost %(used)s power points, of %(size)s", used=powers.spent.amount, size=powers.size),
            remedy=msg("Remove a power, or get more points"),
            size=-powers.left,
        )


def grade_findings(gear_rules: GearRules, sheet: Sheet, grades: int) -> Iterator[Finding]:
    """Flags having more metamagics and echoes than grades. Each grade also teaches one art."""
    if (arts := sum(1 for _ in sheet.build.owned("art"))) > grades:
        yield Finding(
            rule=gear_rules.cites["grades"],
            code="arts",
            step="magic",
            subject="kind:art",
            message=msg("Arts number %(held)s, at grade %(grade)s", held=arts, grade=grades),
            remedy=msg("Each needs a grade, which is bought in play"),
            size=arts - grades,
        )
    learnt = [item for item in sheet.build.possessions.values() if item.entry.kind in ("metamagic", "echo")]
    if len(learnt) > grades:
        yield Finding(
            rule=gear_rules.cites["grades"],
            code="metamagics",
            step="magic",
            subject=f"kind:{learnt[0].entry.kind}",
            message=msg("Metamagics and echoes number %(held)s, at grade %(grade)s", held=len(learnt), grade=grades),
            remedy=msg("Each needs a grade, which is bought in play"),
            size=len(learnt) - grades,
        )
