"""What is wrong with a runner's goods and what they do, in both systems."""

from collections.abc import Iterator

from rules.common.edition import Edition
from rules.common.goods import goods_findings
from rules.core.catalogue import subjects
from rules.core.findings import Finding, Severity
from rules.core.lending import LENT_QUARTERS
from rules.core.sheet import Sheet
from rules.core.text import msg, titled
from rules.core.typed import fold
from rules.fifth.learning import learning_findings
from rules.fifth.softs import soft_findings
from rules.fifth.ware import limb_findings


def possession_findings(edition: Edition, sheet: Sheet) -> Iterator[Finding]:
    for check in (goods_findings, limb_findings, soft_findings, learning_findings, _idle_foci):
        yield from check(edition, sheet)


def _idle_foci(edition: Edition, sheet: Sheet) -> Iterator[Finding]:
    lending = {key for loan in sheet.bonuses.loans.values() for key in loan.foci}
    for key in (bonus.owner for bonus in sheet.bonuses.on([LENT_QUARTERS]) if bonus.owner not in (*lending, "")):
        item = sheet.build.possessions[key]
        cause, remedy = msg("adds no level to its power"), msg("Each point of Force is worth 0.25 power points")
        if fold(item.subject) not in {fold(option.value) for option in subjects(sheet, item.entry)}:
            cause, remedy = msg("holds no power"), msg("Edit it, and pick one")
        yield Finding(
            rule=edition.cites["foci"],
            code="idle",
            step="magic",
            subject=f"possession:{key}",
            severity=Severity.NOTE,
            message=titled(item.label, cause),
            remedy=remedy,
        )
