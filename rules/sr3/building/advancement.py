"""What a change costs in play (SR3-ADV, HR-32, HR-43)."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine.base.errors import RuleError
from rules.engine.base.parsing import fold
from rules.engine.base.terms import Term, Total
from rules.engine.base.text import Label, msg, rated
from rules.engine.building.advancement import Quote
from rules.engine.building.findings import Finding, Severity
from rules.engine.character.build import Build, Skill
from rules.engine.character.changes import put
from rules.engine.character.sheet import Sheet, SkillLine
from rules.engine.dice.rolls import Result
from rules.engine.dice.sources import Dice
from rules.sr3.building.pricing import magic_cost, nuyen_of
from rules.sr3.content.definitions import BOUGHT, SKILL_CATEGORIES
from rules.sr3.content.entries import MNEMONIC, in_use
from rules.sr3.sheet.dice_pools import EARNED
from rules.sr3.sheet.skills import is_specialization, specializations_of, unmerged, with_rated_specializations
from rules.sr3.sheet.talents import chosen

WAY, BENEFIT, INITIATED, GROUP = "initiation_way", "initiation_benefit", "initiations", "magical_group"
NO_DISCOUNT, KNOWLEDGE_ONLY = "no-group-initiation-discount", "mnemonic-knowledge-only"
# Factors are in halves: as printed, and with no discount for a group.
WAYS: dict[str, tuple[Label, int, int]] = {
    "alone": (msg("Alone"), 6, 6),
    "ordeal": (msg("Alone, with an ordeal"), 5, 5),
    "group": (msg("In a group"), 4, 6),
    "group-ordeal": (msg("In a group, with an ordeal"), 3, 5),
}
BENEFITS = {
    "metamagic": msg("Magic +1 and a metamagic"),
    "signature": msg("Magic +1 and a new signature"),
    "geas": msg("Shedding a geas"),
}
_JOINING = 3
_ACTIVE, _KNOWLEDGE, _SPECIALIZATION = 3, 2, 1


def quote(sheet: Sheet, after: Build) -> Quote:
    karma = Total().plus((*_attributes(sheet, after), *_skills(sheet, after), *_initiation(sheet, after)))
    nuyen, findings, before = Total(), [], sheet.build.possessions
    for key in {**before, **after.possessions} if after.possessions is not before else ():
        old, new = before.get(key), after.possessions.get(key)
        if old is new or not (item := new or old):
            continue
        costs = [(magic_cost(each), nuyen_of(sheet, each)) if each else (0, 0) for each in (old, new)]
        karma = karma.plus([Term(item.label, max(0, costs[1][0] - costs[0][0]), "SR3-ADV-3")])
        nuyen = nuyen.plus([Term(item.label, max(0, costs[1][1] - costs[0][1]))])
        is_closer = item.entry.kind == "contact" and new and new.rating > (old.rating if old else 1)
        if is_closer or (item.entry.kind == "quality" and (old and old.karma) != (new and new.karma)):
            message, remedy = msg("%(name)s has no price in play", name=item.label), msg("It needs the GM's consent")
            subject = f"possession:{key}"
            findings.append(
                Finding(
                    rule="SR3-GEN-2",
                    code="unpriced",
                    step="qualities",
                    subject=subject,
                    severity=Severity.CONSENT,
                    message=message,
                    remedy=remedy,
                )
            )
    return Quote(karma, nuyen, findings=tuple(findings))


def _attributes(sheet: Sheet, after: Build) -> Iterator[Term]:
    for line in (sheet.attributes[key] for key in BOUGHT):
        for rating in range(line.natural + 1, after.attributes.get(line.key, 0) + 1):
            yield Term(rated(line.name, rating), rating * (3 if rating > line.maximum else 2), "SR3-ADV-1")


def _step(rank: int, attribute: int, halves: int) -> int:
    return max(1, rank * (halves + (rank > attribute) + (rank > 2 * attribute)) // 2)


def _skills(sheet: Sheet, after: Build) -> Iterator[Term]:
    for key, skill in after.skills.items():
        if sheet.build.skills.get(key) is skill:
            continue
        line, definition = sheet.skills.get(key), sheet.rules.skills[skill.base]
        before, attribute = (
            line.skill if line else Skill(base=skill.base),
            sheet.attributes[definition.attribute].natural,
        )
        halves = _ACTIVE if SKILL_CATEGORIES[definition.category].active else _KNOWLEDGE
        halves = _SPECIALIZATION if line and is_specialization(line) else halves
        name = definition.label_for(skill.detail)
        steps = [
            (rated(name, n), 1 if n == 1 else _step(n, attribute, halves))
            for n in range(before.rating + 1, skill.rating + 1)
        ]
        added = [each for each in skill.specializations if each not in before.specializations]
        if line and added:
            _check_specializations(sheet, line, skill.rating, added)
        steps += [
            (rated(each, skill.rating + 1), _step(skill.rating + 1, attribute, _SPECIALIZATION)) for each in added
        ]
        for label, cost in steps:
            yield Term(label, cost, "SR3-ADV-2")
            for implant in in_use(sheet, MNEMONIC)[: cost > 1]:
                is_barred = sheet.rules.on(KNOWLEDGE_ONLY) and (
                    definition.category != "knowledge" or skill.base == "language"
                )
                cause = msg("only for knowledge skills") if is_barred else ""
                yield Term(implant.label, -1, "HR-43", KNOWLEDGE_ONLY * is_barred, cause)


def _check_specializations(sheet: Sheet, line: SkillLine, rank: int, names: list[str]) -> None:
    if is_specialization(line) or not rank:
        raise RuleError(msg("A specialization needs a skill with a rank."), "name")
    held = set(map(fold, specializations_of(sheet, line)))
    if twice := next((name for name in names if fold(name) in held), ""):
        raise RuleError(msg("This runner already has “%(name)s”.", name=twice), "name")


def _initiation(sheet: Sheet, after: Build) -> Iterator[Term]:
    is_ruled = sheet.rules.on(NO_DISCOUNT)
    way, printed, ruled = WAYS[str(after.choices.get(WAY, "alone"))]
    for grade in range(chosen(sheet.build, "grade") + 1, chosen(after, "grade") + 1):
        label = msg("Grade %(grade)s: %(way)s", grade=grade, way=way)
        yield Term(
            label,
            (5 + grade) * (ruled if is_ruled else printed) // 2,
            "SR3-ADV-4",
            NO_DISCOUNT * (is_ruled and ruled != printed),
        )
    if chosen(after, GROUP) > chosen(sheet.build, GROUP):
        yield Term(
            msg("Joining a group"), _JOINING, "HR-32", NO_DISCOUNT * is_ruled, msg("it is free") if is_ruled else ""
        )


def initiated(build: Build) -> Build:
    """The build with a new grade of initiation completed, and its benefit applied."""
    grade = chosen(build, "grade")
    if not (new := grade - chosen(build, INITIATED)):
        return build
    gained = max(0, chosen(build, "magic_gained") + new * (build.choices.get(BENEFIT) != "geas"))
    kept = {key: value for key, value in build.choices.items() if key not in (WAY, BENEFIT)}
    return replace(build, choices=kept | {INITIATED: grade, "magic_gained": gained})


def advance(sheet: Sheet, after: Build, source: Dice) -> tuple[Build, Result | None]:
    return with_rated_specializations(initiated(unmerged(after)), sheet.rules, from_creation=False), None


def earned(build: Build, karma: int) -> Build:
    return put(build, "choices", EARNED, chosen(build, EARNED) + karma)
