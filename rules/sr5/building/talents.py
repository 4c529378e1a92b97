"""The builder's choice of talent. A book's becomes a quality, so that the runner keeps it if the book goes."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import zip_longest

from rules.all_systems.building import PRIORITIES, pick
from rules.engine.base.fields import Option
from rules.engine.base.parsing import alphabetical
from rules.engine.base.text import msg, rated, titled
from rules.engine.building.creation import Choice
from rules.engine.building.findings import Finding
from rules.engine.catalogue.entry_checks import completed, subjects
from rules.engine.character.build import Build
from rules.engine.character.changes import put
from rules.engine.character.sheet import Sheet
from rules.engine.content.entries import Entry
from rules.engine.content.library import Library
from rules.engine.content.possessions import Possession
from rules.engine.content.ruleset import Ruleset
from rules.sr5.building.as_paid import FREE, choice_for, given_free, is_as_paid
from rules.sr5.content.definitions import GIFTS
from rules.sr5.settings.methods import row_of
from rules.sr5.sheet import talents
from rules.sr5.sheet.calculation import sheet_of
from rules.sr5.sheet.talents import FREE_SKILLS, QUALITY, TALENT, TALENTS, Talent, talent_qualities

IS_A_TALENT = msg("is a talent, which is picked under Priorities")
_MUNDANE = Option("mundane", msg("Mundane"))
_FOR = "talent_for"
TALENT_CHOICES = (
    pick(
        TALENT,
        PRIORITIES.key,
        msg("Talent"),
        _MUNDANE,
        *(Option(talent.key, talent.name, aliases=talent.aliases) for talent in TALENTS.values()),
        Option(QUALITY, msg("From a quality")),
    ),
    # Never stored: its answer becomes the quality's subject.
    Choice(key=_FOR, step=PRIORITIES.key, label=msg("The talent is for"), type="text", default=""),
)
FREE_SKILL_CHOICES = tuple(
    Choice(key=key, step="skills", label=rated(msg("Free skill"), number), type="text", default="", names_a_skill=True)
    for number, key in enumerate(FREE_SKILLS, start=1)
)


def _offered(library: Library) -> list[Entry]:
    return [entry for entry in library.playable(QUALITY) if entry.talent]


def talent_choices(sheet: Sheet, made: Mapping[str, Choice]) -> Iterator[Choice]:
    build = sheet.build
    owned = next((item for _, item in talent_qualities(build)), None)
    entries = {entry.id: entry for entry in sheet.rules.library.derived(_offered)}
    if owned:
        entries.pop(owned.entry.id, None)
        entries[QUALITY] = owned.entry
    others = [
        _option(
            sheet,
            Option(key, entry.label, aliases=(entry.id, entry.name)),
            talents.talent_from(entry.label, entry.talent),
        )
        for key, entry in entries.items()
        if entry.talent
    ]
    usual = (
        _option(sheet, option, TALENTS[option.value]) for option in made[TALENT].options if option.value in TALENTS
    )
    yield replace(made[TALENT], options=(_MUNDANE, *usual, *sorted(others, key=lambda each: alphabetical(each.label))))
    if owned and talents.is_the_talent(build, owned) and (options := subjects(sheet, owned.entry)):
        yield replace(made[_FOR], type="choice", default=owned.subject, options=tuple(options))


def _option(sheet: Sheet, option: Option, talent: Talent) -> Option:
    letter = row_of(sheet.build, "magic")
    if talent.attribute == "RES" and sheet.rules.on("no-technomancers"):
        return replace(option, barred=msg("barred by a house rule"))
    if not (grant := talents.grant_at(talent, sheet.rules, letter)).rating:
        return replace(option, barred=msg("not at priority %(letter)s", letter=letter))
    return replace(option, detail=talents.describe_grant(talent, grant))


def free_skill_choices(sheet: Sheet, made: Mapping[str, Choice]) -> Iterator[Choice]:
    build, rules = sheet.build, sheet.rules
    talent, grant = talents.talent_of(build), talents.grant_of(build, rules)
    if not talent or not grant.skills or talents.settled_skills(talent, grant):
        return
    able = (s for _, s in sorted(rules.skills.items()) if not s.named and not s.retired)
    options = tuple(Option(s.key, s.label) for s in able if talents.may_be_free(build, rules, s))
    for key in FREE_SKILLS[: grant.skills]:
        is_valid = any(option.value == made[key].default for option in options)
        shown = options
        # What an earlier one has is not offered again.
        options = tuple(option for option in options if option.value != made[key].default)
        yield replace(
            made[key],
            type="choice",
            default=made[key].default if is_valid else "",
            options=shown,
            help=msg("The talent gives it at rating %(rating)s.", rating=grant.skill_rating),
        )


def with_talent(before: Build, after: Build, rules: Ruleset) -> Build:
    """Leaves either the choice of a core talent, or a quality and the choice that points to it."""
    picked, subject = str(after.choices.get(TALENT, "")), str(after.choices.get(_FOR, ""))
    after = put(after, "choices", _FOR, None)
    if picked not in (QUALITY, before.choices.get(TALENT, "")):
        for key, _ in list(talent_qualities(after)):
            after = put(after, "possessions", key, None)
        if entry := rules.library.entries.get(picked):
            after = put(put(after, "possessions", TALENT, Possession(entry=entry)), "choices", TALENT, QUALITY)
            subject = next((option.value for option in subjects(sheet_of(after, rules), entry)), "")
    if after.choices.get(TALENT) != QUALITY:
        return after
    key, item = next(talent_qualities(after), ("", None))
    if not item:
        return put(after, "choices", TALENT, None)
    if subject:
        item = completed(sheet_of(after, rules), item.model_copy(update={"subject": subject}))
    return put(after, "possessions", key, item)


def with_found_talent(before: Sheet, build: Build) -> Build:
    """Once a custom quality turns out to be a talent, that gives the ranks which were a save's gift."""
    rules, found = before.rules, talents.with_owned_talent(build)
    if found == build or not is_as_paid(build):
        return found
    grant = talents.grant_of(found, rules)
    given = (key for key in found.skills if given_free(found, f"skill:{key}") >= grant.skill_rating)
    picks = [key for key in given if key in rules.skills and talents.may_be_free(found, rules, rules.skills[key])]
    for key, skill in zip_longest(FREE_SKILLS, picks[: grant.skills]):
        found = put(found, "choices", key, skill)
    after = sheet_of(found, rules)
    gains = {
        **{f"attribute:{key}": after.attributes[key].minimum - before.attributes[key].minimum for key in GIFTS},
        **{f"skill:{key}": after.skills[key].floor - before.skills[key].floor for key in found.skills},
        "spells": grant.spells - talents.grant_of(before.build, rules).spells,
    }
    for subject, gain in gains.items():
        if count := given_free(found, subject):
            found = put(found, "choices", choice_for(f"{FREE}:{subject}"), max(min(0, count), count - gain) or None)
    return found


def talent_findings(sheet: Sheet) -> Iterator[Finding]:
    for key, item in talent_qualities(sheet.build):
        if not talents.is_the_talent(sheet.build, item):
            yield Finding(
                rule="SR5-GEN-2",
                code="unpicked",
                step="qualities",
                subject=f"possession:{key}",
                message=titled(item.label, IS_A_TALENT),
                remedy=msg("Pick it there, or remove it"),
            )
