"""Builder changes to the metatype, attributes, choices and skills. They are saved even if they break a rule."""

from characters.access import Right
from characters.building.skill_edits import new_skill, skill_line, specialized, with_skill
from characters.models import Event, EventKind
from characters.operations.adjustment import Adjustment
from characters.operations.base import Operation, character_operation, write
from characters.operations.building.waivers import awaiting_consent, grant
from characters.storage.store import Runner
from rules.engine.base import limits
from rules.engine.base.errors import RuleError
from rules.engine.base.fields import Value, is_blank
from rules.engine.base.parsing import read_name
from rules.engine.base.text import Label, changed, msg, titled
from rules.engine.character.build import Build
from rules.engine.character.changes import put
from rules.engine.character.metatypes import metatype_key, metatype_of
from rules.engine.character.ratings import held_at


def save_build(operation: Operation, runner: Runner, build: Build, summary: Label) -> Event | None:
    build = runner.system.creation.follow_change(runner.build, build, runner.sheet.rules)
    if build.is_draft or build == runner.build:
        return operation.save(runner, build, EventKind.BUILD, summary)
    # Only a GM builds in play, and what they enter has their consent.
    consents = awaiting_consent(Runner(runner.character, build), since=runner)
    return operation.commit(runner, build, EventKind.BUILD, summary, data=grant(operation, runner, consents))


@character_operation(Right.BUILD)
def set_metatype(operation: Operation, runner: Runner, key: str) -> Event | None:
    metatype = read_name(key, runner.sheet.rules.metatypes, msg("metatype"))
    key = metatype_key(runner.build.kind, metatype)
    if not runner.build.is_draft and key != runner.build.metatype:
        # Written down first, so that undoing this gives them back whatever has become of the minimums.
        own = metatype_of(runner.build, runner.sheet.rules).bounds
        held = held_at(runner.build, {key: low for key, (low, _) in own.items()})
        write(runner, held)
        runner = Runner(runner.character, held)
    build = put(runner.build, "profile", "metatype", key)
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
def set_choice(operation: Operation, runner: Runner, key: str, answer: Value | None) -> Event | None:
    """A blank answer clears the choice."""
    choice = read_name(key, runner.system.creation.all_choices, msg("choice"))
    # As this build is asked it, with the options and the name that it then has.
    choice = next((asked for asked in runner.system.creation.choices(runner.sheet) if asked.key == choice.key), choice)
    value = "" if is_blank(answer) else choice.read(answer)
    build = put(runner.build, "choices", choice.key, value or None)
    summary = titled(choice.label, choice.describe(value) or "–")
    return save_build(operation, runner, build, summary)


@character_operation(Right.BUILD)
def set_skill(operation: Operation, runner: Runner, key: str, adjustment: Adjustment) -> Event | None:
    line = skill_line(runner, key)
    rating = adjustment.applied_to(line.skill.rating, limits.RATING)
    if rating < line.floor == line.skill.rating:
        raise RuleError(msg("It has %(rating)s from %(source)s.", rating=line.floor, source=line.floor_source), "value")
    rating = max(rating, line.floor)
    build = with_skill(runner.build, line.skill.model_copy(update={"rating": rating}))
    return save_build(operation, runner, build, changed(line.name, line.skill.rating, rating))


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
