"""What is wrong with an SRA character."""

from collections.abc import Iterator
from functools import partial

from rules.all_systems.findings import bounds_findings, by_severity, grade_findings, power_findings, retired_findings
from rules.engine.base.text import joined, msg, nuyen_text, plural, rated, titled
from rules.engine.building.findings import Finding, Severity
from rules.engine.building.pricing import Pricing
from rules.engine.character.limbs import implanted
from rules.engine.character.sheet import AttributeLine, Sheet, SkillLine
from rules.sr5_sra.building.draft_findings import conversion_findings, creation_findings
from rules.sr5_sra.building.findings import possession_findings
from rules.sr5_sra.building.prices import starting_gift
from rules.sr5_sra.sheet.perks import CONVERSION
from rules.sra.building.pricing import bought_power_points
from rules.sra.content.definitions import TOP_RATING
from rules.sra.sheet.attributes import specials_of
from rules.sra.sheet.gear_rules import SRA
from rules.sra.sheet.paths import path_of
from rules.sra.sheet.skills import CONSENT_RATING, specialization_cap


def findings_of(sheet: Sheet, pricing: Pricing) -> list[Finding]:
    findings = [
        *(finding for line in sheet.attributes.values() for finding in _bounds(sheet, line)),
        *_specials(sheet),
        *(finding for line in sheet.skills.values() if line.known for finding in _skill(sheet, line)),
        *_implants(sheet),
        *_magic(sheet, pricing),
        *possession_findings(SRA, sheet),
        *retired_findings(SRA, sheet),
        *(_creation(sheet, pricing) if sheet.build.is_draft else ()),
    ]
    return by_severity(findings)


def _creation(sheet: Sheet, pricing: Pricing) -> Iterator[Finding]:
    rate, cap = sheet.rules.number("nuyen-per-karma"), sheet.rules.number("karma-to-nuyen-cap")
    cap, gift = max(0, cap + sheet.bonuses.total(CONVERSION)), starting_gift(sheet)
    remedy = msg("Keep purchases and cash within %(amount)s", amount=nuyen_text(cap * rate + gift))
    yield from creation_findings(SRA, sheet, pricing)
    yield from conversion_findings(SRA, int((pricing.budgets["nuyen"].size - gift) // rate), cap, remedy)


def _bounds(sheet: Sheet, line: AttributeLine) -> Iterator[Finding]:
    # In play a special attribute has no maximum (SRA-ATT-5).
    return bounds_findings(
        sheet,
        line,
        "SRA-ATT-2" if line.special else "SRA-ATT-1",
        has_minimum=bool(line.natural) or not line.special,
        has_maximum=sheet.build.is_draft or not line.special,
    )


def _specials(sheet: Sheet) -> Iterator[Finding]:
    chosen = specials_of(sheet.build, sheet.rules).chosen
    finding = partial(Finding, rule="SRA-ATT-2", step="attributes", subject="attributes:special")
    if len(chosen) < 2:
        yield finding(
            code="too-few",
            message=msg("A runner has two special attributes"),
            remedy=plural(
                "Choose %(count)s more of Augmentation, Edge and Magic",
                "Choose %(count)s of Augmentation, Edge and Magic",
                2 - len(chosen),
            ),
            size=2 - len(chosen),
        )
    if len(chosen) > 2 and not sheet.rules.on("three-special-attributes"):
        yield finding(
            code="too-many",
            message=msg("A runner has two special attributes, not three"),
            remedy=msg(
                "Lower one of these to 0: %(names)s", names=joined(sheet.attributes[key].name for key in chosen)
            ),
        )


def _skill(sheet: Sheet, line: SkillLine) -> Iterator[Finding]:
    skill = line.skill
    rating = 0 if skill.native else skill.rating
    finding = partial(Finding, step="skills", subject=f"skill:{line.key}")
    what = rated(line.name, skill.rating)
    cap = sheet.rules.number("aptitude-creation-cap" if sheet.build.is_draft else "aptitude-cap")
    if rating > TOP_RATING and sheet.bonuses.total(f"aptitude:{line.key}") <= 0:
        yield finding(
            rule="SRA-TEST-9",
            code="aptitude",
            message=msg("%(what)s needs the Aptitude quality", what=what),
            remedy=msg("Add Aptitude for this skill under Qualities, or lower it to 5"),
            size=rating,
        )
    if rating > cap:
        yield finding(
            rule="SRA-TEST-9",
            code="cap",
            message=msg("%(what)s is above %(cap)s, the most that Aptitude allows here", what=what, cap=cap),
            remedy=msg("Lower it to %(bound)s with Aptitude, or to 5 without", bound=cap),
            size=rating,
        )
    if rating >= CONSENT_RATING:
        yield finding(
            rule="SRA-SKL-1",
            code="consent",
            severity=Severity.CONSENT,
            message=msg("%(what)s needs the GM's consent", what=what),
            remedy=msg("It is given when the runner is approved"),
            size=rating,
        )
    held, allowed = len(skill.specializations), specialization_cap(skill)
    if held > allowed:
        yield finding(
            rule="SRA-SKL-2",
            code="specializations",
            message=plural(
                "%(what)s holds %(count)s specialization, not %(held)s",
                "%(what)s holds %(count)s specializations, not %(held)s",
                allowed,
                what=what,
                held=held,
            ),
            remedy=msg("Remove %(extra)s, or raise the skill to %(rating)s", extra=held - allowed, rating=2 * held - 1),
            size=held - allowed,
        )
    if line.barred and rating:
        yield finding(
            rule="SRA-PATH-2",
            code="skill",
            message=titled(line.name, line.barred),
            remedy=msg("Lower it to 0, or take Magic and a path that opens it"),
        )


def _implants(sheet: Sheet) -> Iterator[Finding]:
    augmentation = sheet.attributes["AUG"].natural
    free = sheet.figures["capacity"].total.amount
    finding = partial(Finding, rule="SRA-DRV-3", code="capacity", step="resources", subject="kind:implant")
    if not augmentation and any(implanted(sheet.build.possessions)):
        yield finding(
            message=msg("No implant is possible at Augmentation 0"),
            remedy=msg("Remove the implants, or choose Augmentation as a special attribute"),
            size=-free,
        )
    elif free < 0:
        yield finding(
            message=msg(
                "Implants use %(used)s capacity, and Augmentation gives %(size)s",
                used=augmentation - free,
                size=augmentation,
            ),
            remedy=msg("Remove an implant, or raise Augmentation"),
            size=-free,
        )


def _magic(sheet: Sheet, pricing: Pricing) -> Iterator[Finding]:
    build, magic = sheet.build, sheet.attributes["MAG"].natural
    if magic and not path_of(build):
        yield Finding(
            rule="SRA-PATH-1",
            code="path",
            step="attributes",
            subject="choice:path",
            message=msg("Magic needs a path"),
            remedy=msg("Choose one, or lower Magic to 0"),
        )
    yield from power_findings(SRA, pricing, bought_power_points(sheet), magic)
    yield from grade_findings(SRA, sheet, SRA.grade(sheet))
