"""The builder's steps and decisions, and what follows from a change."""

from collections.abc import Iterator
from dataclasses import replace

from rules.all_systems.building import (
    CONCEPT,
    LATER_STEPS,
    METATYPE,
    POWER_POINTS,
    PRIORITIES,
    as_made,
    count,
    on_step,
    pick,
    priority_choices,
    shifted,
)
from rules.engine.base.fields import Option
from rules.engine.base.text import Label, dotted, joined, msg, nuyen_text, plural
from rules.engine.building.creation import Choice
from rules.engine.building.priorities import choice_key, letter_of, with_swapped_letter, worth
from rules.engine.character.build import Build, Skill
from rules.engine.character.changes import put
from rules.engine.character.sheet import Sheet
from rules.engine.content.ruleset import Ruleset
from rules.sr5.building.advancement import grade_name
from rules.sr5.building.as_paid import AS_PAID, is_as_paid, with_payments_followed, without_payments
from rules.sr5.building.talents import (
    FREE_SKILL_CHOICES,
    TALENT_CHOICES,
    free_skill_choices,
    talent_choices,
    with_talent,
)
from rules.sr5.building.traditions import TRADITION_CHOICE, tradition_choice, with_tradition
from rules.sr5.content.definitions import GIFTS
from rules.sr5.settings import methods
from rules.sr5.settings.house_rules import LEVEL_OPTIONS
from rules.sr5.settings.methods import COLUMNS, METHODS, allowance, method_of
from rules.sr5.sheet import talents
from rules.sr5.sheet.attributes import LOST_AT_CREATION, bounds_of, inborn_gifts
from rules.sr5.sheet.calculation import sheet_of
from rules.sr5.sheet.talents import TALENTS

STEPS = {step.key: step for step in (CONCEPT, PRIORITIES, METATYPE, *LATER_STEPS)}


# fmt: off
CHOICES = {choice.key: choice for choice in (
    *priority_choices(COLUMNS),
    pick("method", "priorities", msg("Method"),
         *(Option(each.key, each.name, aliases=each.aliases) for each in METHODS.values())),
    *TALENT_CHOICES,
    pick("level", "priorities", msg("Power level"), *LEVEL_OPTIONS, default=""),
    *FREE_SKILL_CHOICES,
    TRADITION_CHOICE,
    AS_PAID,
    POWER_POINTS,
    replace(count("grade", "magic", msg("Initiation grade"), msg("Each raises the maximum by 1.")), advances=True),
    count("cash_karma", "resources", msg("Karma turned into nuyen"), most=1000),
    count(LOST_AT_CREATION, "", msg("Magic lost at creation")),
)}
# fmt: on


def choices_for(sheet: Sheet, step: str = "") -> list[Choice]:
    return on_step(step, _choices(sheet, step))


def _choices(sheet: Sheet, step: str) -> Iterator[Choice]:
    build, rules = sheet.build, sheet.rules
    made = {key: as_made(choice, build) for key, choice in CHOICES.items()}
    talent, method = talents.talent_of(build), method_of(build)
    for column in method.columns if step in ("", PRIORITIES.key) and build.is_draft else ():
        choice = made[choice_key(column)]
        yield replace(choice, options=tuple(_priority_option(sheet, column, option) for option in choice.options))
    if build.is_draft:
        options = tuple(_method_option(rules, option) for option in made["method"].options)
        yield replace(made["method"], options=options, help=_method_help(sheet))
    yield from talent_choices(sheet, made)
    if build.is_draft:
        yield replace(made["level"], default=methods.level_of(build, rules))
        yield from [made[AS_PAID.key]] if is_as_paid(build) else ()
        yield from free_skill_choices(sheet, made)
        cap = methods.level_number(build, rules, method.conversion)
        rate = nuyen_text(rules.number("nuyen-per-karma"))
        yield replace(made["cash_karma"], help=msg("%(rate)s each, for %(cap)s karma at most.", rate=rate, cap=cap))
    if step in ("", "magic"):
        yield from tradition_choice(sheet, made["tradition"], in_full=bool(step))
    if talent and talent.key == "mystic-adept":
        yield made["power_points"]
    if (talent or inborn_gifts(build, sheet.bonuses)) and (talents.grade_of(build) or not build.is_draft):
        yield replace(made["grade"], label=grade_name(build))


def _method_option(rules: Ruleset, option: Option) -> Option:
    switch = METHODS[option.value].barred_by
    return replace(option, barred=msg("barred by a house rule")) if switch and rules.on(switch) else option


def _method_help(sheet: Sheet) -> Label:
    method = method_of(sheet.build)
    if method.each_once or not method.columns:
        return method.help
    total = sum(worth(letter_of(sheet.build, column)) for column in COLUMNS)
    due = sheet.rules.number("priority-sum")
    return dotted(method.help, msg("Your letters add up to %(total)s of %(due)s.", total=total, due=due))


def _priority_option(sheet: Sheet, column: str, option: Option) -> Option:
    build, rules, letter = sheet.build, sheet.rules, option.value
    detail: Label
    match column:
        case "metatype":
            usual = (m for m in rules.metatypes.values() if not (m.retired or m.book))
            offers = ((m, methods.metatype_offer(m, rules, letter)) for m in usual)
            detail = joined(_unbroken(metatype.label, offer.special_points) for metatype, offer in offers if offer)
        case "attributes":
            detail = plural("%(count)s point", "%(count)s points", allowance(rules, "attribute-points", letter).size)
        case "skills":
            skills, groups = (allowance(rules, key, letter).size for key in ("skill-points", "group-points"))
            detail = msg("%(skills)s points, %(groups)s for groups", skills=skills, groups=groups)
        case "resources":
            detail = nuyen_text(allowance(rules, methods.level_setting(build, rules, "nuyen"), letter).size)
        case _:
            detail = _magic_detail(letter)
    return replace(option, detail=detail)


def _unbroken(name: Label, rating: int) -> Label:
    return msg("%(name)s %(rating)s", name=name, rating=rating)  # A no-break space.


def _magic_detail(letter: str) -> Label:
    names = {
        "magician": msg("Magician"),
        "adept": msg("Adept"),
        "sorcerer": msg("Aspected"),
        "technomancer": msg("Techno."),
    }
    grants = ((name, TALENTS[key].grants.get(letter)) for key, name in names.items())
    return joined(_unbroken(name, grant.rating) for name, grant in grants if grant) or msg("Mundane")


def follow_change(before: Build, after: Build, rules: Ruleset) -> Build:
    after = with_talent(before, after, rules)
    after = _without_borrowed_ratings(before, with_swapped_letter(before, after, method_of(after).each_once), rules)
    after = with_tradition(before, after, rules.library)
    old, new = bounds_of(before, rules), bounds_of(after, rules)
    after = shifted(before, after, {key: new[key][0] - old[key][0] for key in new}, lowest=0)
    for key in GIFTS:
        if after.attributes.get(key) == new[key][0]:
            after = put(after, "attributes", key, None)
    if is_as_paid(after):
        return with_payments_followed(sheet_of(before, rules), sheet_of(after, rules))
    return without_payments(after)


def _without_borrowed_ratings(before: Build, after: Build, rules: Ruleset) -> Build:
    """A rating that only its group or the talent gives is not stored, or it would stay when they go."""
    free = talents.free_ratings(after, rules)
    for key, skill in after.skills.items():
        if skill is not before.skills.get(key):
            group = rules.skills[skill.base].group
            from_group = max(after.skills[group].rating if group in after.skills else 0, free.get(group, 0))
            if 0 < skill.rating <= max(from_group, free.get(key, 0)):
                own = skill.model_copy(update={"rating": 0})
                after = put(after, "skills", key, None if own == Skill(base=skill.base) else own)
    return after
