"""What a change costs in play: creation's prices (SRA-GEN-3), and more past a special maximum (SRA-ATT-5)."""

from collections.abc import Iterator

from rules.all_systems.goods import late_findings
from rules.engine.base.terms import Term, Total
from rules.engine.base.text import Label, msg, plural, rated
from rules.engine.building.advancement import Quote
from rules.engine.character.build import Build, Skill
from rules.engine.character.changes import put
from rules.engine.character.sheet import Sheet
from rules.engine.content.entries import Entry
from rules.engine.content.possessions import Possession
from rules.engine.dice.rolls import Die, Outcome, PreparedTest, Result, Tag
from rules.engine.dice.sources import Dice
from rules.sr5_sra.building.advancement import attribute_costs, possession_costs, skill_costs
from rules.sra.building.pricing import karma_of
from rules.sra.content.definitions import SKILL_CATEGORIES, SPECIAL
from rules.sra.sheet.attributes import SPECIAL_BOUNDS, THIRD, specials_of, usual_ceiling
from rules.sra.sheet.gear_rules import SRA

RULE = "SRA-GEN-3"
SIXES_FOR_A_CHANGE = 3
_RITES = {"AUG": msg("Gene therapy"), "CHC": msg("Personal investment"), "MAG": msg("Initiation")}


def quote(sheet: Sheet, after: Build) -> Quote:
    karma = Total().plus((*_attribute_terms(sheet, after), *_skill_terms(sheet, after)))
    nuyen = Total()
    for karma_due, nuyen_due in possession_costs(sheet, after, karma_of, "SRA-GEN-4"):
        karma, nuyen = karma.plus([karma_due]), nuyen.plus([nuyen_due])
    dice = sum(after.attributes[key] for key in _raised_past_the_ceiling(sheet, after))
    note = msg("You roll %(dice)s dice: three or more 6s leave a lasting change, to agree with the GM.", dice=dice)
    return Quote(karma, nuyen, dice, (note,) if dice else (), tuple(late_findings(SRA, sheet, after)))


def _ceiling(sheet: Sheet, key: str) -> int:
    usual = (
        SPECIAL_BOUNDS[1]
        if key == specials_of(sheet.build, sheet.rules).third
        else usual_ceiling(sheet.build, sheet.rules)
    )
    return usual + sheet.bonuses.total(f"maximum:{key}")


def _raised_past_the_ceiling(sheet: Sheet, after: Build) -> list[str]:
    raised = (key for key in SPECIAL if after.attributes.get(key, 0) > sheet.attributes[key].natural)
    return [key for key in raised if after.attributes[key] > _ceiling(sheet, key)]


def _attribute_terms(sheet: Sheet, after: Build) -> Iterator[Term]:
    rules = sheet.rules
    yield from attribute_costs(sheet, after, RULE)
    for key in _raised_past_the_ceiling(sheet, after):
        grade = after.attributes[key] - _ceiling(sheet, key)
        cost = rules.number("grade-cost") + rules.number("grade-step-cost") * grade
        label = msg("%(name)s, grade %(grade)s", name=_RITES[key], grade=grade)
        yield Term(label, cost, "SRA-ATT-5", rules.changed("grade-cost", "grade-step-cost"))


def _skill_terms(sheet: Sheet, after: Build) -> Iterator[Term]:
    rules = sheet.rules
    for key, skill in after.skills.items():
        before = sheet.build.skills.get(key) or Skill(base=skill.base)
        if before is not skill:
            definition = rules.skills[skill.base]
            setting = "skill-cost" if SKILL_CATEGORIES[definition.category].active else "knowledge-cost"
            yield from skill_costs(sheet, before, skill, setting, RULE)


def advance(sheet: Sheet, after: Build, source: Dice) -> tuple[Build, Result | None]:
    if len(specials_of(after, sheet.rules).chosen) == len(SPECIAL):
        # Remembered, or raising the third past another would swap their ceilings.
        after = put(after, "choices", THIRD, specials_of(sheet.build, sheet.rules).third)
    for key in _raised_past_the_ceiling(sheet, after):
        score = after.attributes[key]
        result = _roll_for_a_lasting_change(rated(sheet.attributes[key].name, score), score, source)
        if result.outcome.passed:
            entry = Entry(id="quality.lasting-change", kind="quality", name=msg("Lasting change").key)
            notes = f"{key} {score}: {result.outcome.hits} × 6"
            after = put(after, "possessions", f"change-{key}-{score}", Possession(entry=entry, notes=notes))
        return after, result
    return after, None


def _roll_for_a_lasting_change(raised: Label, score: int, source: Dice) -> Result:
    dice = tuple(Die(face, hit=face == 6) for face in source.roll(score))
    sixes = sum(die.hit for die in dice)
    changed = sixes >= SIXES_FOR_A_CHANGE
    test = PreparedTest(
        system="sra",
        key="",
        name=msg("Reaching %(what)s", what=raised),
        formula=msg("6s count"),
        pool=Total.of(Term(raised, score, "SRA-ATT-5")),
        dice=score,
        notation=plural("%(count)s die", "%(count)s dice", score),
        parameters={},
    )
    tag = Tag(msg("Lasting change"), "edge") if changed else Tag(msg("No change"))
    notes = (msg("Agree on it with the GM, and note it under Qualities. More 6s make it greater."),) if changed else ()
    return Result(test, Outcome(dice, sixes, changed, None, SIXES_FOR_A_CHANGE, (tag,), notes))
