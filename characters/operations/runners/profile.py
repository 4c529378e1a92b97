"""A runner's name, concept, story and portrait."""

from characters.access import Right
from characters.models import Audience, Event, Portrait
from characters.operations.base import Operation, character_operation
from characters.portraits import version_of
from characters.store import Runner
from characters.versions import check_version
from rules.core import limits
from rules.core.changes import PROFILE, put
from rules.core.errors import RuleError
from rules.core.text import changed, msg
from rules.core.typed import read_name, read_text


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
        runner, put(runner.build, PROFILE, field, text), "profile", changed(label, current or "–", text)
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
    return operation.record("story", msg("Edited the story"), character, audience=Audience.PRIVATE, data=data)


@character_operation(Right.PLAY)
def set_portrait(operation: Operation, runner: Runner, webp: bytes | None) -> Event:
    character = runner.character
    if webp:
        Portrait.objects.update_or_create(character=character, defaults={"webp": webp})
    else:
        Portrait.objects.filter(character=character).delete()
    character.portrait_version = version_of(webp)
    character.save(update_fields=["portrait_version"])
    summary = msg("Changed the portrait") if webp else msg("Removed the portrait")
    return operation.record("portrait", summary, character, audience=Audience.PRIVATE)
