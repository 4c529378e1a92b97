"""What is wrong with a runner's goods and what they do, in both systems."""

from collections.abc import Iterator

from rules.all_systems.gear_rules import GearRules
from rules.all_systems.goods import goods_findings
from rules.engine.base.parsing import fold
from rules.engine.base.text import msg, titled
from rules.engine.building.findings import Finding, Severity
from rules.engine.catalogue.entry_checks import subjects
from rules.engine.character.sheet import Sheet
from rules.engine.content.links.lending import LENT_QUARTERS
from rules.sr5_sra.building.arms_findings import special_findings, vehicle_findings
from rules.sr5_sra.building.joints import joint_findings
from rules.sr5_sra.building.lifestyles import lifestyle_findings
from rules.sr5_sra.building.magic_findings import magic_findings
from rules.sr5_sra.building.martial_arts import martial_art_findings
from rules.sr5_sra.building.qualities import suspended_findings
from rules.sr5_sra.building.ware_findings import ware_findings
from rules.sr5_sra.sheet.learning import learning_findings
from rules.sr5_sra.sheet.softs import soft_findings
from rules.sr5_sra.sheet.ware import limb_findings


def possession_findings(gear_rules: GearRules, sheet: Sheet) -> Iterator[Finding]:
    for check in (
        goods_findings,
        limb_findings,
        joint_findings,
        ware_findings,
        lifestyle_findings,
        soft_findings,
        learning_findings,
        martial_art_findings,
        suspended_findings,
        vehicle_findings,
        special_findings,
        _idle_foci,
        magic_findings,
    ):
        yield from check(gear_rules, sheet)


def _idle_foci(gear_rules: GearRules, sheet: Sheet) -> Iterator[Finding]:
    lending = {key for loan in sheet.bonuses.loans.values() for key in loan.foci}
    for key in (bonus.owner for bonus in sheet.bonuses.on([LENT_QUARTERS]) if bonus.owner not in (*lending, "")):
        item = sheet.build.possessions[key]
        cause, remedy = msg("adds no level to its power"), msg("Each point of Force is worth 0.25 power points")
        if fold(item.subject) not in {fold(option.value) for option in subjects(sheet, item.entry)}:
            cause, remedy = msg("holds no power"), msg("Edit it, and pick one")
        yield Finding(
            rule=gear_rules.cites["foci"],
            code="idle",
            step="magic",
            subject=f"possession:{key}",
            severity=Severity.NOTE,
            message=titled(item.label, cause),
            remedy=remedy,
        )
