"""A build on its way in from a file, and on its way into play."""

from dataclasses import replace

from rules.engine.base.text import Label, msg, nuyen_text
from rules.engine.building.pricing import Pricing
from rules.engine.character.build import Build, Skill
from rules.engine.character.changes import put
from rules.engine.character.sheet import Sheet
from rules.engine.content.ruleset import Ruleset
from rules.engine.dice.sources import Dice
from rules.sr5.building.as_paid import AS_PAID, has_counts, is_as_paid, without_payments
from rules.sr5.building.points import pools_of
from rules.sr5.building.pricing import starting_lifestyle, starting_roll
from rules.sr5.settings.methods import row_of
from rules.sr5.sheet.attributes import LOST_AT_CREATION, magic_lost
from rules.sr5.sheet.calculation import sheet_of
from rules.sr5.sheet.talents import QUALITY, TALENT, TALENTS, free_ratings, grant_at, talent_qualities
from rules.sr5_sra.building.prices import in_play
from rules.sr5_sra.content.possession_kinds import LEARNT


def from_file(build: Build, rules: Ruleset) -> Build:
    if build.choices.get(TALENT, QUALITY) == QUALITY:
        talent = QUALITY if any(talent_qualities(build)) else _likely_talent(build, rules)
        build = put(build, "choices", TALENT, talent or None)
    if has_counts(build):
        build = put(build, "choices", AS_PAID.key, True)
    return _with_groups(build, rules) if build.is_draft and not is_as_paid(build) else build


def _likely_talent(build: Build, rules: Ruleset) -> str:
    if not build.attributes.get("MAG"):
        return "technomancer" if build.attributes.get("RES") else ""
    kinds = {item.entry.kind for item in build.possessions.values()}
    casts = not kinds.isdisjoint(LEARNT)
    if "power" in kinds:
        return "mystic-adept" if casts else "adept"
    if not grant_at(TALENTS["magician"], rules, row_of(build, "magic")).rating:
        return "sorcerer" if casts else "adept"
    return "magician"


def _with_groups(build: Build, rules: Ruleset) -> Build:
    """Spare group points go to skills that were listed one by one, wherever that saves karma."""

    def karma(candidate: Build) -> int:
        pools = pools_of(sheet_of(candidate, rules))
        return pools["skills"].karma + pools["groups"].karma

    while owed := karma(build):
        sheet = sheet_of(build, rules)
        spare = int(pools_of(sheet)["groups"].budget.left)
        groups = [key for key, line in sheet.skills.items() if line.definition.is_group and not line.known]
        candidates = [
            put(build, "skills", key, Skill(base=key, rating=rating))
            for key in groups
            if (rating := min([spare, *(member.skill.rating for member in sheet.members_of(key))]))
        ]
        best = min(candidates, key=karma, default=build)
        if karma(best) >= owed:
            break
        build = best
    return build


def entering_play(sheet: Sheet, pricing: Pricing, source: Dice) -> tuple[Build, Label]:
    build = without_payments(in_play(sheet.build, pricing))
    for key in free_ratings(sheet.build, sheet.rules):
        build = put(build, "skills", key, sheet.skills[key].skill) if key in sheet.skills else build
    build = put(build, "choices", LOST_AT_CREATION, magic_lost(sheet.figures["essence"].total, sheet.bonuses))
    if not (lifestyle := starting_lifestyle(sheet)):
        return build, ""
    dice, factor = starting_roll(lifestyle)
    faces = source.roll(dice)
    rolled = msg(
        "%(lifestyle)s lifestyle: (%(faces)s) × %(factor)s = %(amount)s",
        lifestyle=lifestyle.label,
        faces=" + ".join(map(str, faces)),
        factor=factor,
        amount=nuyen_text(sum(faces) * factor),
    )
    return replace(build, nuyen=build.nuyen + sum(faces) * factor), rolled
