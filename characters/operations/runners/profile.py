"""A runner's name, concept, story and portrait."""

from characters.access import Right
from characters.models import Event, EventKind
from characters.operations.base import Operation, character_operation
from characters.storage.portraits import keep_portrait
from characters.storage.store import Runner
from characters.storage.versions import check_version
from rules.engine.base import limits
from rules.engine.base.errors import RuleError
from rules.engine.base.parsing import read_name, read_text
from rules.engine.base.text import changed, msg
from rules.engine.character.changes import PROFILE, put


@character_operation(Right.PLAY)
def set_line(operation: Operation, runner: Runner, field: str, typed: str, read_at: str | None = None) -> Event | None:
    field, label = read_name(
        field, {"name": ("name", msg("Name")), "concept": ("concept", msg("Concept"))}, msg("field")
    )
    text, current = read_text(typed, limits.NAME), getattr(runner.build, field)
    if field == "name" and not text:
        raise RuleError(msg("A runner needs a name."))
    if text != current:
        check_version(current, read_at)
    return operation.save(
        runner, put(runner.build, PROFILE, field, text), EventKind.PROFILE, changed(label, current or "–", text)
    )


@character_operation(Right.PLAY)
def set_story(operation: Operation, runner: Runner, typed: str, read_at: str | None = None) -> Event | None:
    character = runner.character
    text, before = read_text(typed, limits.NOTE, lines=True), character.story
    if text == before:
        return None
    check_version(before, read_at)
    character.story = text
    character.save(update_fields=["story"])
    data = {"before": before, "after": text}
    return operation.record(EventKind.STORY, msg("Edited the story"), character, data=data)


@character_operation(Right.PLAY)
def set_portrait(operation: Operation, runner: Runner, webp: bytes | None) -> Event:
    character = runner.character
    keep_portrait(character, webp)
    summary = msg("Changed the portrait") if webp else msg("Removed the portrait")
    return operation.record(EventKind.PORTRAIT, summary, character)
