"""What a change costs in play (SR5-ADV-1, SR5-SKILL-4)."""

from collections.abc import Iterator

from rules.all_systems.goods import late_findings
from rules.engine.base.terms import Term, Total
from rules.engine.base.text import Label, msg, rated
from rules.engine.building.advancement import Quote
from rules.engine.building.findings import Finding, Severity
from rules.engine.character.build import Build, Skill
from rules.engine.character.sheet import Sheet
from rules.engine.content.possessions import Possession
from rules.engine.content.ruleset import Ruleset
from rules.engine.dice.rolls import Result
from rules.engine.dice.sources import Dice
from rules.sr5.content.definitions import SKILL_CATEGORIES
from rules.sr5.sheet.gear_rules import SR5
from rules.sr5.sheet.talents import grade_of, is_the_talent, talent_of
from rules.sr5_sra.building.advancement import attribute_costs, possession_costs, skill_costs
from rules.sr5_sra.building.prices import possession_karma

RULE = "SR5-ADV-1"


def karma_at_creation(sheet: Sheet, item: Possession) -> int:
    """The priority pays for a quality that is the talent, or the karma method does."""
    return 0 if is_the_talent(sheet.build, item) else possession_karma(SR5, sheet, item)


def karma_in_play(sheet: Sheet, item: Possession) -> int:
    """A possession's price in karma, in play. Contacts are free."""
    factors = {"quality": 1 if item.entry.same_in_play else sheet.rules.number("quality-factor"), "contact": 0}
    return factors.get(item.entry.kind, 1) * karma_at_creation(sheet, item)


def grade_name(build: Build) -> Label:
    talent = talent_of(build)
    return msg("Submersion grade") if talent and talent.attribute == "RES" else msg("Initiation grade")


def quote(sheet: Sheet, after: Build) -> Quote:
    karma = Total().plus(
        (*attribute_costs(sheet, after, RULE), *_skill_terms(sheet, after), *_grade_terms(sheet, after))
    )
    nuyen = Total()
    for karma_due, nuyen_due in possession_costs(sheet, after, karma_in_play, RULE):
        karma, nuyen = karma.plus([karma_due]), nuyen.plus([nuyen_due])
    note = msg("It raises the maximum by 1, and lets you add one metamagic or echo.")
    notes = (note,) if grade_of(after) > grade_of(sheet.build) else ()
    findings = (
        *late_findings(SR5, sheet, after),
        *_broken_groups(sheet, after),
        *_late_power_points(sheet, after),
        *_closer_contacts(sheet, after),
    )
    return Quote(karma, nuyen, notes=notes, findings=findings)


def _changed_skills(sheet: Sheet, after: Build) -> Iterator[tuple[Skill, Skill]]:
    for key, skill in after.skills.items():
        if sheet.build.skills.get(key) is not skill:
            yield sheet.skills[key].skill if key in sheet.skills else Skill(base=skill.base), skill


def _skill_terms(sheet: Sheet, after: Build) -> Iterator[Term]:
    rules = sheet.rules
    for before, skill in _changed_skills(sheet, after):
        definition = rules.skills[skill.base]
        setting = "skill-cost" if SKILL_CATEGORIES[definition.category].active else "knowledge-cost"
        setting = "group-cost" if definition.is_group else setting
        yield from skill_costs(sheet, before, skill, setting, RULE)


def grade_price(rules: Ruleset, grade: int) -> int:
    return rules.number("grade-cost") + rules.number("grade-step-cost") * grade


def _grade_terms(sheet: Sheet, after: Build) -> Iterator[Term]:
    rules = sheet.rules
    for grade in range(grade_of(sheet.build) + 1, grade_of(after) + 1):
        cost = grade_price(rules, grade)
        yield Term(rated(grade_name(after), grade), cost, RULE, rules.changed("grade-cost", "grade-step-cost"))


def _broken_groups(sheet: Sheet, after: Build) -> Iterator[Finding]:
    for before, skill in _changed_skills(sheet, after):
        if sheet.rules.skills[skill.base].is_group and skill.rating > before.rating:
            members, name = [line.skill for line in sheet.members_of(skill.key)], sheet.skills[skill.key].name
            if any(member.specializations for member in members):
                message = msg("A specialization has broken %(name)s for good", name=name)
            elif len({member.rating for member in members}) > 1:
                message = msg("%(name)s can be raised only while its skills are equal", name=name)
            else:
                continue
            remedy = msg("Raise its skills one by one")
            subject = f"skill:{skill.key}"
            yield Finding(
                rule="SR5-SKILL-4", code="broken", step="skills", subject=subject, message=message, remedy=remedy
            )


def _closer_contacts(sheet: Sheet, after: Build) -> Iterator[Finding]:
    """Asks for the GM's consent when a contact's ratings rise, since that costs nothing."""
    for key, item in after.possessions.items():
        old, new = sheet.build.possessions.get(key, item).entry, item.entry
        if new.connection > old.connection or new.loyalty > old.loyalty:
            yield Finding(
                rule="SR5-GEN-13",
                code="closer",
                step="contacts",
                subject=f"possession:{key}",
                severity=Severity.CONSENT,
                message=msg(
                    "%(name)s rises to Connection %(connection)s, Loyalty %(loyalty)s",
                    name=item.label,
                    connection=new.connection,
                    loyalty=new.loyalty,
                ),
                remedy=msg("It needs the GM's consent"),
            )


def _late_power_points(sheet: Sheet, after: Build) -> Iterator[Finding]:
    if int(after.choices.get("power_points", 0)) > int(sheet.build.choices.get("power_points", 0)):
        yield Finding(
            rule="SR5-GEN-15",
            code="late",
            step="magic",
            subject="choice:power_points",
            message=msg("Power points are bought only at creation"),
            remedy=msg("Initiate, and take the Power Point metamagic"),
        )


def advance(sheet: Sheet, after: Build, source: Dice) -> tuple[Build, Result | None]:
    return after, None
