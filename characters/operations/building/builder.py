"""Builder changes to the metatype, attributes, choices and skills. Whatever the rules say of them, they save."""

from dataclasses import dataclass

from characters.access import Right
from characters.models import Event
from characters.operations.base import Operation, character_operation, write
from characters.operations.waivers import awaiting_consent, grant
from characters.store import Runner
from rules.core import limits
from rules.core.build import Build, Skill
from rules.core.changes import put
from rules.core.errors import RuleError
from rules.core.ratings import held_at
from rules.core.sheet import SkillLine
from rules.core.text import Label, changed, msg, titled
from rules.core.typed import fold, read_name

KIND = "build"


@dataclass(frozen=True, slots=True)
class Adjustment:
    """A typed value replaces the current one. A step applies to whatever it is by now."""

    amount: int
    relative: bool = False

    def applied_to(self, current: int, highest: int) -> int:
        return max(0, min(highest, current + self.amount if self.relative else self.amount))


def save_build(operation: Operation, runner: Runner, build: Build, summary: Label) -> Event | None:
    build = runner.system.settle(runner.build, build, runner.sheet.rules)
    if build.is_draft or build == runner.build:
        return operation.save(runner, build, KIND, summary)
    # Only a GM builds in play, and what they enter has their consent.
    consents = awaiting_consent(Runner(runner.character, build), since=runner)
    return operation.commit(runner, build, KIND, summary, data=grant(operation, runner, consents))


@character_operation(Right.BUILD)
def set_metatype(operation: Operation, runner: Runner, key: str) -> Event | None:
    metatype = read_name(key, runner.sheet.rules.metatypes, msg("metatype"))
    if not runner.build.is_draft and metatype.key != runner.build.metatype:
        # Written down first, so that undoing this gives them back whatever has become of the minimums.
        own = runner.sheet.rules.metatypes[runner.build.metatype].bounds
        held = held_at(runner.build, {key: low for key, (low, _) in own.items()})
        write(runner, held)
        runner = Runner(runner.character, held)
    build = put(runner.build, "profile", "metatype", metatype.key)
    return save_build(operation, runner, build, changed(msg("Metatype"), runner.sheet.metatype, metatype.label))


@character_operation(Right.BUILD)
def set_attribute(operation: Operation, runner: Runner, key: str, adjustment: Adjustment) -> Event | None:
    line = read_name(key, runner.sheet.attributes, msg("attribute"))
    if line.derived:
        raise RuleError(msg("%(name)s is worked out from the rest.", name=line.name))
    value = adjustment.applied_to(line.natural, limits.RATING)
    if adjustment.relative and line.optional and 0 < value < line.minimum:
        value = line.minimum if adjustment.amount > 0 else 0
    if value == line.natural:
        return None
    build = put(runner.build, "attributes", line.key, value)
    return save_build(operation, runner, build, changed(line.name, line.natural, value))


@character_operation(Right.BUILD)
def set_choice(operation: Operation, runner: Runner, key: str, typed: str) -> Event | None:
    choice = read_name(key, runner.system.content.choices, msg("choice"))
    # As this build is asked it, with the options and the name that it then has.
    choice = next((asked for asked in runner.system.choices(runner.sheet) if asked.key == choice.key), choice)
    value = choice.read(typed) if typed.strip() else ""
    build = put(runner.build, "choices", choice.key, value or None)
    summary = titled(choice.label, choice.describe(value) or "–")
    return save_build(operation, runner, build, summary)


def skill_line(runner: Runner, key: str) -> SkillLine:
    if key not in runner.sheet.skills:
        raise RuleError(msg("This runner has no such skill. Reload the page."))
    return runner.sheet.skills[key]


def with_skill(build: Build, skill: Skill) -> Build:
    untouched = skill == Skill(base=skill.base)
    return put(build, "skills", skill.key, None if untouched else skill)


@character_operation(Right.BUILD)
def set_skill(operation: Operation, runner: Runner, key: str, adjustment: Adjustment) -> Event | None:
    line = skill_line(runner, key)
    rating = adjustment.applied_to(line.skill.rating, limits.RATING)
    if rating < line.floor == line.skill.rating:
        raise RuleError(msg("It has %(rating)s from %(source)s.", rating=line.floor, source=line.floor_source), "value")
    rating = max(rating, line.floor)
    build = with_skill(runner.build, line.skill.model_copy(update={"rating": rating}))
    return save_build(operation, runner, build, changed(line.name, line.skill.rating, rating))


def new_skill(runner: Runner, base: str, detail: str, attribute: str = "", *, native: bool = False) -> Skill:
    """A freely named skill at its first rank."""
    named = {key: definition for key, definition in runner.sheet.rules.skills.items() if definition.named}
    definition = read_name(base, named, msg("skill"))
    if not fold(detail):
        raise RuleError(msg("Give it a name."), "detail")
    native = native and definition.can_be_native
    attribute = attribute if attribute in definition.other_attributes else ""
    skill = Skill(base=definition.key, detail=detail, rating=0 if native else 1, attribute=attribute, native=native)
    if skill.key in runner.build.skills:
        raise RuleError(msg("This runner already has “%(name)s”.", name=detail), "detail")
    if len(runner.build.skills) >= limits.SKILLS:
        raise RuleError(msg("A runner can have %(most)s skills at most.", most=limits.SKILLS), "detail")
    return skill


@character_operation(Right.BUILD)
def add_named_skill(
    operation: Operation, runner: Runner, base: str, detail: str, attribute: str = "", *, native: bool = False
) -> Event | None:
    skill = new_skill(runner, base, detail, attribute, native=native)
    name = runner.sheet.rules.skills[skill.base].label_for(detail)
    return save_build(operation, runner, with_skill(runner.build, skill), msg("Added %(name)s", name=name))


@character_operation(Right.BUILD)
def remove_skill(operation: Operation, runner: Runner, key: str) -> Event | None:
    line = skill_line(runner, key)
    return save_build(
        operation, runner, put(runner.build, "skills", key, None), msg("Removed %(name)s", name=line.name)
    )


def specialized(line: SkillLine, name: str) -> Skill:
    held = line.skill.specializations
    if not fold(name):
        raise RuleError(msg("Name the specialization."), "name")
    if fold(name) in map(fold, held):
        raise RuleError(msg("This runner already has “%(name)s”.", name=name), "name")
    if len(held) >= limits.SPECIALIZATIONS:
        raise RuleError(msg("A skill can list %(most)s specializations at most.", most=limits.SPECIALIZATIONS), "name")
    return line.skill.model_copy(update={"specializations": (*held, line.definition.usual_spelling(name))})


@character_operation(Right.BUILD)
def add_specialization(operation: Operation, runner: Runner, key: str, name: str) -> Event | None:
    line = skill_line(runner, key)
    summary = msg("%(skill)s: added the specialization %(name)s", skill=line.name, name=name)
    return save_build(operation, runner, with_skill(runner.build, specialized(line, name)), summary)


@character_operation(Right.BUILD)
def remove_specialization(operation: Operation, runner: Runner, key: str, name: str) -> Event | None:
    line = skill_line(runner, key)
    kept = tuple(held for held in line.skill.specializations if held != name)
    build = with_skill(runner.build, line.skill.model_copy(update={"specializations": kept}))
    summary = msg("%(skill)s: removed the specialization %(name)s", skill=line.name, name=name)
    return save_build(operation, runner, build, summary)
