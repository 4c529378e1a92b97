"""The builder's steps and decisions, and a build on its way in from a file or into play."""

from collections.abc import Iterator
from dataclasses import replace

from rules.all_systems.building import (
    CONCEPT,
    LATER_STEPS,
    METATYPE,
    PRIORITIES,
    as_made,
    count,
    on_step,
    pick,
    points_text,
    priority_choices,
    shifted,
)
from rules.engine.base import limits
from rules.engine.base.fields import Option
from rules.engine.base.text import Label, joined, msg, nuyen_text, titled
from rules.engine.building.creation import Choice
from rules.engine.building.pricing import Pricing
from rules.engine.building.priorities import choice_key, letter_of, with_swapped_letter, worth
from rules.engine.character.build import PLAY, Build
from rules.engine.character.changes import put
from rules.engine.character.effects import Bonuses
from rules.engine.character.metatypes import metatype_of
from rules.engine.character.sheet import Sheet
from rules.engine.content.ruleset import Ruleset
from rules.engine.dice.sources import Dice
from rules.sr3.building.advancement import BENEFIT, BENEFITS, GROUP, INITIATED, WAY, WAYS, initiated
from rules.sr3.building.pricing import BY_PRIORITY, FUNDS, SPELL_POINT
from rules.sr3.content.definitions import BOUGHT
from rules.sr3.sheet.attributes import modifier
from rules.sr3.sheet.deck import PERSONA, deck_of
from rules.sr3.sheet.dice_pools import EARNED, karma_in_pool
from rules.sr3.sheet.skills import unmerged, with_rated_specializations
from rules.sr3.sheet.talents import MUNDANE, POINTS, PRIORITY, TALENTS, chosen, talent_of, uses_points

_RENAMED = {"metatype": msg("Race"), "qualities": msg("Edges and flaws")}
STEPS = {s.key: replace(s, name=_RENAMED.get(s.key, s.name)) for s in (CONCEPT, PRIORITIES, METATYPE, *LATER_STEPS)}
COLUMNS = {
    "metatype": msg("Race"),
    "magic": msg("Magic"),
    "attributes": msg("Attributes"),
    "skills": msg("Skills"),
    "resources": msg("Resources"),
}
_ALIASES = {"magician": ("full-magician", "mage", "shaman"), "sorcerer": ("aspected", "aspected-magician")}


# fmt: off
CHOICES = {choice.key: choice for choice in (
    *priority_choices(COLUMNS),
    pick("method", "priorities", msg("Method"), Option(PRIORITY, msg("Priority")), Option(POINTS, msg("Point build"))),
    pick("talent", "priorities", msg("Talent"), Option(MUNDANE, msg("Mundane")),
         *(Option(key, talent.name, aliases=_ALIASES.get(key, ())) for key, talent in TALENTS.items())),
    pick("funds", "priorities", msg("Starting nuyen"),
         *(Option(str(nuyen), nuyen_text(nuyen), detail=points_text(points)) for nuyen, points in FUNDS.items())),
    count("spell_points", "magic", msg("More spell points"),
          msg("%(price)s each.", price=nuyen_text(SPELL_POINT)), 50),
    replace(count("grade", "magic", msg("Initiation grade")), advances=True),
    replace(count(GROUP, "magic", msg("Magical group"), msg("1 once the runner has joined one."), 1), advances=True),
    pick(WAY, "magic", msg("How"), *(Option(key, name) for key, (name, _, _) in WAYS.items())),
    pick(BENEFIT, "magic", msg("What it brings"), *(Option(key, name) for key, name in BENEFITS.items())),
    count("magic_lost", "magic", msg("Magic lost")),
    count("magic_gained", "magic", msg("Magic from initiation")),
    count(INITIATED, "", msg("Initiations done")),
    count(EARNED, "attributes", msg("Karma earned in all"), msg("It sets the Karma Pool."), limits.KARMA),
    count("karma_burnt", "attributes", msg("Karma Pool burnt"), most=1000),
    *(count(f"persona.{key}", "resources", titled(msg("Persona"), name)) for key, name in PERSONA.items()),
)}
# fmt: on


def choices_for(sheet: Sheet, step: str = "") -> list[Choice]:
    return on_step(step, _choices(sheet, has_grid=step in ("", PRIORITIES.key)))


def _choices(sheet: Sheet, *, has_grid: bool) -> Iterator[Choice]:
    build, talent = sheet.build, talent_of(sheet.build)
    made = {key: as_made(choice, build) for key, choice in CHOICES.items()}
    made[GROUP] = replace(made[GROUP], advances=not chosen(build, GROUP))
    for column in COLUMNS if has_grid and build.is_draft and not uses_points(build) else ():
        choice = made[choice_key(column)]
        yield replace(choice, options=tuple(replace(o, detail=_given(sheet, column, o.value)) for o in choice.options))
    if build.is_draft:
        yield made["method"]
    yield replace(made["talent"], options=tuple(_talent_option(build, option) for option in made["talent"].options))
    asked = {
        "funds": build.is_draft and uses_points(build),
        "spell_points": build.is_draft and talent,
        **dict.fromkeys(("grade", GROUP, "magic_lost", "magic_gained"), talent and not build.is_draft),
        **dict.fromkeys((WAY, BENEFIT), chosen(build, "grade") > chosen(build, INITIATED)),
        **dict.fromkeys((EARNED, "karma_burnt"), not build.is_draft),
    }
    yield from (made[key] for key, is_asked in asked.items() if is_asked)
    if deck := deck_of(build):
        yield from (replace(made[f"persona.{key}"], default=rating) for key, rating in deck.persona.items())


def _given(sheet: Sheet, column: str, letter: str) -> Label:
    if column == "metatype":
        races = (race for race in sheet.rules.metatypes.values() if not race.retired)
        return joined(race.label for race in races if race.figures.get("priority", 0) == worth(letter)) or msg(
            "Any race"
        )
    if column == "magic":
        return {"A": msg("Full magician"), "B": msg("Adept or aspected")}.get(letter, msg("Mundane"))
    size = BY_PRIORITY[column][letter]
    return nuyen_text(size) if column == "resources" else points_text(size)


def _talent_option(build: Build, option: Option) -> Option:
    if not build.is_draft or not (talent := TALENTS.get(option.value)):
        return option
    if uses_points(build):
        return replace(option, detail=points_text(talent.points))
    is_low = worth(letter_of(build, "magic")) < worth(talent.letter)
    return replace(option, barred=msg("needs priority %(letter)s", letter=talent.letter) if is_low else "")


def follow_change(before: Build, after: Build, rules: Ruleset) -> Build:
    after = unmerged(with_swapped_letter(before, after, each_once=True))
    if not after.is_draft:
        after = with_rated_specializations(initiated(after), rules, from_creation=False)
    if before.metatype == after.metatype:
        return after
    old, new = metatype_of(before, rules), metatype_of(after, rules)
    shifts = {key: modifier(new, key) - modifier(old, key) if key in BOUGHT else 0 for key in after.attributes}
    return shifted(before, after, shifts, lowest=0)


def from_file(build: Build, rules: Ruleset) -> Build:
    build = unmerged(replace(build, attributes={key: n for key, n in build.attributes.items() if key in BOUGHT}))
    if "talent" not in build.choices and (talent := _likely_talent(build)):
        build = put(build, "choices", "talent", talent)
    if build.is_draft:
        return build
    if INITIATED not in build.choices and (grade := chosen(build, "grade")):
        build = replace(build, choices={"magic_gained": grade, **build.choices, INITIATED: grade})
    # A file gives the karma that is left to spend.
    reserved = int(karma_in_pool(build, rules, Bonuses(build.possessions)).value)
    return with_rated_specializations(replace(build, karma=build.karma + reserved), rules, from_creation=True)


def _likely_talent(build: Build) -> str:
    kinds = {item.entry.kind for item in build.possessions.values()}
    letter = "" if uses_points(build) else letter_of(build, "magic")
    casts = "spell" in kinds or "sorcery" in build.skills
    if "power" in kinds:
        return "adept"
    if letter == "B":
        return "sorcerer" if casts else "conjurer" if "conjuring" in build.skills else "adept"
    return "magician" if letter == "A" or casts else ""


def entering_play(sheet: Sheet, pricing: Pricing, source: Dice) -> tuple[Build, Label]:
    faces = source.roll(3)
    build = replace(
        sheet.build, stage=PLAY, karma=pricing.opening_karma, nuyen=pricing.opening_nuyen + 100 * sum(faces)
    )
    rolled = msg(
        "(%(faces)s) × 100 = %(amount)s", faces=" + ".join(map(str, faces)), amount=nuyen_text(100 * sum(faces))
    )
    return with_rated_specializations(build, sheet.rules, from_creation=True), rolled
