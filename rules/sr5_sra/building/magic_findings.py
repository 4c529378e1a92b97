"""What is wrong with a runner's spirits and critter powers."""

from collections.abc import Iterator
from functools import partial

from rules.all_systems.gear_rules import GearRules
from rules.engine.base.text import msg, plural, titled
from rules.engine.building.findings import Finding, Severity
from rules.engine.character.sheet import Sheet
from rules.sr5_sra.building.prices import SERVANTS
from rules.sr5_sra.sheet.magic.access import CRITTER_POWER, is_opened, is_optional
from rules.sr5_sra.sheet.magic.targets import OPTIONAL_POWER
from rules.sr5_sra.sheet.magic.traditions import is_foreign


def magic_findings(gear_rules: GearRules, sheet: Sheet) -> Iterator[Finding]:
    for key, item in sheet.build.possessions.items():
        if item.entry.kind in SERVANTS and is_foreign(sheet, item.entry):
            yield Finding(
                rule=gear_rules.cites["tradition"],
                code="foreign",
                step="magic",
                subject=f"possession:{key}",
                severity=Severity.NOTE,
                message=titled(item.label, msg("not of this tradition")),
                remedy=msg("Keep it if the GM agrees"),
            )
    yield from _optional_powers(gear_rules, sheet)


def _optional_powers(gear_rules: GearRules, sheet: Sheet) -> Iterator[Finding]:
    """Each possession that offers some gives one."""
    if not (most := len({bonus.owner for bonus in sheet.bonuses.on([OPTIONAL_POWER])})):
        return
    owned = sheet.build.owned(CRITTER_POWER)
    taken = sum(max(1, i.rating) for i in owned if is_optional(sheet, i) and not is_opened(sheet, i.entry))
    finding = partial(
        Finding, rule=gear_rules.cites["optional-powers"], step="qualities", subject=f"kind:{CRITTER_POWER}"
    )
    if taken > most:
        message = plural("%(count)s optional power can be taken", "%(count)s optional powers can be taken", most)
        yield finding(code="optional", message=message, remedy=msg("Remove one"), size=taken - most)
    elif taken < most and sheet.build.is_draft:
        message, remedy = msg("An optional power is not picked yet"), msg("Add it as a critter power")
        yield finding(code="unpicked", severity=Severity.NOTE, message=message, remedy=remedy)
