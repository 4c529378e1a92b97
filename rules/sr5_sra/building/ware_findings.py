"""Implants that a runner's own effects rule out."""

from collections.abc import Iterator

from rules.all_systems.gear_rules import GearRules
from rules.engine.base.text import Label, msg, titled
from rules.engine.building.findings import Finding
from rules.engine.character.sheet import Sheet
from rules.engine.content.grades import UNGRADED, sort_of
from rules.engine.content.possessions import Possession
from rules.sr5_sra.sheet.ware import NO_GRADE


def ware_findings(gear_rules: GearRules, sheet: Sheet) -> Iterator[Finding]:
    for key, item in sheet.build.possessions.items():
        if item.entry.kind == "implant" and not item.host and (fault := _fault(sheet, item)):
            yield Finding(
                rule=gear_rules.cites["grade"],
                code="ware",
                step="resources",
                subject=f"possession:{key}",
                message=titled(item.label, fault[0]),
                remedy=fault[1],
            )


def _fault(sheet: Sheet, item: Possession) -> tuple[Label, Label] | None:
    sort, grade, on = sort_of(item.entry), item.grade, sheet.bonuses.on
    if bars := on([f"no_{sort}"]):
        return msg("does not go with %(other)s", other=bars[0].label), msg("Remove one of them")
    if item.entry.fixed_grade != UNGRADED and (
        bars := on([f"{NO_GRADE}:{sort}:{grade.base if grade else 'standard'}"])
    ):
        return msg("%(other)s rules out that grade", other=bars[0].label), msg("Take another grade")
    if not grade and "standard" in item.entry.barred_grades:
        return msg("it is not made in that grade"), msg("Take another grade")
    if grade and grade.needs and not on([grade.needs]):
        return msg("that grade needs a treatment which this runner lacks"), msg("Take another grade")
    return None
