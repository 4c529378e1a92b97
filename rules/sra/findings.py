"""What holds for an SRA character at any time. `creation.py` adds what holds only for a draft."""

from collections.abc import Iterator
from functools import partial

from rules.core.findings import Finding, Severity
from rules.core.pricing import Pricing
from rules.core.sheet import AttributeLine, Sheet, SkillLine
from rules.core.text import joined, msg, plural, rated, titled
from rules.sra.attributes import specials_of
from rules.sra.creation import creation_findings
from rules.sra.paths import MAGIC_KINDS, path_of, why_closed
from rules.sra.pricing import bought_power_points
from rules.sra.skills import CONSENT_RATING, TOP_RATING, specialization_cap


def findings_of(sheet: Sheet, pricing: Pricing) -> list[Finding]:
    findings = [
        *(finding for line in sheet.attributes.values() for finding in _bounds(sheet, line)),
        *_specials(sheet),
        *(finding for line in sheet.skills.values() if line.known for finding in _skill(sheet, line)),
        *_implants(sheet),
        *_magic(sheet, pricing),
        *(creation_findings(sheet, pricing) if sheet.build.is_draft else ()),
    ]
    return sorted(findings, key=lambda finding: list(Severity).index(finding.severity))


def _bounds(sheet: Sheet, line: AttributeLine) -> Iterator[Finding]:
    rule = "SRA-ATT-2" if line.special else "SRA-ATT-1"
    finding = partial(Finding, rule=rule, step="attributes", subject=f"attribute:{line.key}")
    who = {"what": rated(line.name, line.natural), "metatype": sheet.metatype}
    # In play a special attribute has no maximum (SRA-ATT-5).
    if line.natural > line.maximum and (sheet.build.is_draft or not line.special):
        yield finding(
            code="maximum",
            message=msg("%(what)s is above the %(metatype)s maximum of %(bound)s", bound=line.maximum, **who),
            remedy=msg("Lower it to %(bound)s", bound=line.maximum),
            size=line.natural - line.maximum,
        )
    if line.natural < line.minimum and (line.natural or not line.special):
        yield finding(
            code="minimum",
            message=msg("%(what)s is below the %(metatype)s minimum of %(bound)s", bound=line.minimum, **who),
            remedy=msg("Raise it to %(bound)s, which is free", bound=line.minimum),
            size=line.minimum - line.natural,
        )


def _specials(sheet: Sheet) -> Iterator[Finding]:
    chosen = specials_of(sheet.build).chosen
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
    if not augmentation and any(sheet.build.owned("implant")):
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
    for key, item in build.possessions.items():
        if item.entry.kind in MAGIC_KINDS and (cause := why_closed(build, item.entry.kind)):
            yield Finding(
                rule="SRA-PATH-2",
                code="possession",
                step="resources",
                subject=f"possession:{key}",
                message=titled(item.label, cause),
                remedy=msg("Remove it, or take Magic and a path that opens it"),
            )
    finding = partial(Finding, rule="SRA-GEN-4", step="resources")
    if (bought := bought_power_points(sheet)) > magic:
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
