"""The findings that apply to an SR5 character at any time. `draft_findings.py` adds those for a draft."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rules.all_systems import goods
from rules.all_systems.findings import bounds_findings, by_severity, grade_findings, power_findings, retired_findings
from rules.engine.base.text import Label, msg, rated, titled
from rules.engine.building.findings import Finding, Severity
from rules.engine.building.pricing import Pricing
from rules.engine.character.metatypes import metatype_of
from rules.engine.character.sheet import Sheet, SkillLine
from rules.engine.content.entries import Entry
from rules.sr5.building.advancement import grade_name
from rules.sr5.building.draft_findings import creation_findings
from rules.sr5.building.pricing import bought_power_points
from rules.sr5.building.talents import IS_A_TALENT, talent_findings
from rules.sr5.content.definitions import GIFTS
from rules.sr5.sheet.attributes import inborn_gifts
from rules.sr5.sheet.gear_rules import SR5
from rules.sr5.sheet.talents import TALENTS, grade_of, talent_of
from rules.sr5_sra.building.findings import possession_findings

FOCUS_FORCE_FACTOR = 5
MOST_CONNECTION, MOST_LOYALTY = 12, 6
_NO_DECKS = msg("a house rule bars deckers")


def findings_of(sheet: Sheet, pricing: Pricing) -> list[Finding]:
    findings = [
        *_attributes(sheet),
        *(finding for line in sheet.skills.values() if line.known for finding in _skill(sheet, line)),
        *_essence(sheet),
        *talent_findings(sheet),
        *_magic(sheet, pricing),
        *_contacts(sheet),
        *_barred_roles(sheet),
        *possession_findings(SR5, sheet),
        *retired_findings(SR5, sheet),
        *(creation_findings(sheet, pricing) if sheet.build.is_draft else ()),
    ]
    return by_severity(_as_hybrid(sheet, finding) for finding in findings)


def why_barred(sheet: Sheet, entry: Entry) -> Label:
    if entry.talent:
        return (sheet.rules.library.why_unticked(entry.book) if entry.is_stock else "") or IS_A_TALENT
    return _NO_DECKS if _is_barred_deck(sheet, entry) else goods.why_barred(SR5, sheet, entry)


def _is_barred_deck(sheet: Sheet, entry: Entry) -> bool:
    return "array" in entry.stats and sheet.rules.on("no-deckers")


def _as_hybrid(sheet: Sheet, finding: Finding) -> Finding:
    """Under SR5-HR-8, learning what belongs to another magical talent only needs the GM's consent."""
    if finding.code != "talent" or not sheet.rules.on("hybrid-talents") or not sheet.attributes["MAG"].natural:
        return finding
    family, _, key = finding.subject.partition(":")
    ability = sheet.build.possessions[key].entry.kind if family == "possession" else sheet.skills[key].definition.group
    if {ability, key} & TALENTS["technomancer"].opens:
        return finding
    return replace(finding, rule="SR5-HR-8", severity=Severity.CONSENT, remedy=msg("The GM may allow it as a hybrid"))


def _attributes(sheet: Sheet) -> Iterator[Finding]:
    talent = talent_of(sheet.build)
    gifts = [talent.attribute] if talent else inborn_gifts(sheet.build, sheet.bonuses)
    for key, line in sheet.attributes.items():
        # Burning takes Edge below its minimum.
        has_minimum = sheet.build.is_draft or not line.special
        yield from bounds_findings(sheet, line, "SR5-GEN-5", has_minimum=has_minimum, has_maximum=True)
        if key in GIFTS and line.natural and key not in gifts:
            yield Finding(
                rule="SR5-GEN-5",
                code="gift",
                step="attributes",
                subject=f"attribute:{key}",
                message=msg("%(name)s needs a talent that grants it", name=line.name),
                remedy=msg("Lower it to 0, or pick that talent under Priorities"),
            )


def _skill(sheet: Sheet, line: SkillLine) -> Iterator[Finding]:
    skill = line.skill
    finding = partial(Finding, step="skills", subject=f"skill:{line.key}")
    cap = sheet.rules.number("creation-skill-cap" if sheet.build.is_draft else "skill-cap")
    cap += sheet.bonuses.total(f"aptitude:{line.key}")
    is_own = skill.rating > line.floor
    if skill.rating > cap and is_own:
        yield finding(
            rule="SR5-GEN-12" if line.definition.category == "knowledge" and sheet.build.is_draft else "SR5-GEN-8",
            code="cap",
            message=msg("%(what)s is above the cap of %(cap)s", what=rated(line.name, skill.rating), cap=cap),
            remedy=msg("Lower it to %(bound)s", bound=cap),
            size=skill.rating,
        )
    if skill.specializations and (line.definition.is_group or not (skill.rating or skill.native)):
        yield finding(
            rule="SR5-GEN-8",
            code="specialized",
            message=msg("%(name)s cannot hold a specialization", name=line.name),
            remedy=msg("Only a single skill with a rating can"),
        )
    if line.barred and is_own:
        is_quality = bool(sheet.bonuses.on([f"barred:{line.key}", f"barred:{line.definition.group}"]))
        yield finding(
            rule="SR5-GEN-9" if is_quality else "SR5-GEN-2",
            code="barred" if is_quality else "talent",
            message=titled(line.name, line.barred),
            remedy=msg("Lower it to 0"),
        )


def _essence(sheet: Sheet) -> Iterator[Finding]:
    finding = partial(Finding, rule="SR5-GEN-16", step="resources", subject="kind:implant")
    if (essence := sheet.figures["essence"].total.amount) <= 0:
        yield finding(
            code="essence",
            message=msg("Essence is %(value)s, and must stay above 0", value=essence),
            remedy=msg("Remove an implant, or take a better grade"),
            size=1 - essence,
        )
    for line in (sheet.attributes[key] for key in GIFTS):
        if line.natural and not line.value:
            yield finding(
                code="burnt-out",
                severity=Severity.NOTE,
                message=msg("Essence loss has taken all of this runner's %(name)s", name=line.name),
                remedy=msg("Nothing that needs it works"),
            )


def _magic(sheet: Sheet, pricing: Pricing) -> Iterator[Finding]:
    build, magic = sheet.build, sheet.attributes["MAG"].value
    gift = max(sheet.attributes[key].value for key in GIFTS)
    yield from power_findings(SR5, pricing, bought_power_points(sheet), magic)
    yield from grade_findings(SR5, sheet, grade_of(build))
    if grade_of(build) > (0 if build.is_draft else gift):
        yield Finding(
            rule="SR5-ADV-1",
            code="grade",
            step="magic",
            subject="choice:grade",
            message=msg("%(what)s is too high", what=rated(grade_name(build), grade_of(build))),
            remedy=msg("Grades are bought in play, up to Magic or Resonance"),
            size=grade_of(build),
        )
    for key, item in sheet.bonuses.as_lent(build.possessions).items():
        if item.entry.kind == "power" and item.rating > magic > 0:
            yield Finding(
                rule="SR5-GEN-15",
                code="level",
                step="magic",
                subject=f"possession:{key}",
                message=msg("%(name)s is above Magic %(magic)s", name=item.label, magic=magic),
                remedy=msg("Take a lower level"),
                size=item.rating,
            )
    foci = [item.rating for item in build.owned("focus") if item.bonded]
    if magic and (excess := max(len(foci) - magic, sum(foci) - FOCUS_FORCE_FACTOR * magic)) > 0:
        yield Finding(
            rule="SR5-MAG-7",
            code="foci",
            step="magic",
            subject="kind:focus",
            message=msg(
                "Magic %(magic)s bonds as many foci, of %(force)s Force in all",
                magic=magic,
                force=FOCUS_FORCE_FACTOR * magic,
            ),
            remedy=msg("Leave one unbonded"),
            size=excess,
        )


def _contacts(sheet: Sheet) -> Iterator[Finding]:
    for key, item in sheet.build.possessions.items():
        if (excess := max(item.entry.connection - MOST_CONNECTION, item.entry.loyalty - MOST_LOYALTY)) > 0:
            scales = msg(
                "Connection stops at %(connection)s, and Loyalty at %(loyalty)s",
                connection=MOST_CONNECTION,
                loyalty=MOST_LOYALTY,
            )
            yield Finding(
                rule="SR5-GEN-13",
                code="scale",
                step="contacts",
                subject=f"possession:{key}",
                message=titled(item.label, scales),
                remedy=msg("Lower Connection or Loyalty"),
                size=excess,
            )


def _barred_roles(sheet: Sheet) -> Iterator[Finding]:
    finding = partial(Finding, rule="SR5-HR-3", code="role")
    if sheet.rules.on("no-technomancers") and sheet.attributes["RES"].natural:
        message = msg("A house rule bars technomancers")
        yield finding(step="priorities", subject="choice:talent", message=message, remedy=msg("Pick another talent"))
    elif sheet.attributes["RES"].natural and metatype_of(sheet.build, sheet.rules).category:
        message, remedy = msg("Only a metahuman can be a technomancer"), msg("Pick another talent")
        yield finding(rule="SR5-GEN-5", step="priorities", subject="choice:talent", message=message, remedy=remedy)
    for key, item in sheet.build.possessions.items() if sheet.rules.on("no-deckers") else ():
        if _is_barred_deck(sheet, item.entry):
            message = titled(item.label, _NO_DECKS)
            yield finding(step="resources", subject=f"possession:{key}", message=message, remedy=msg("Remove it"))
