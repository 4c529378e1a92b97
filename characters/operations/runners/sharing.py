"""A runner's read-only link. Its token stays out of the log."""

from characters.access import Right
from characters.models import Event, EventKind, ShareLink
from characters.operations.base import Operation, character_operation
from characters.storage.store import Runner
from rules.engine.base.errors import RuleError
from rules.engine.base.text import msg


@character_operation(Right.KEEP)
def share(operation: Operation, runner: Runner) -> Event | None:
    character = runner.character
    if character.is_concealed:
        raise RuleError(msg("Players cannot see this NPC's sheet. Show it to them before you share it."))
    _, is_new = ShareLink.objects.get_or_create(character=character)
    return operation.record(EventKind.SHARE_LINK, msg("Made a share link"), character) if is_new else None


@character_operation(Right.KEEP, even_archived=True)
def revoke(operation: Operation, runner: Runner) -> Event | None:
    if not ShareLink.objects.filter(character=runner.character).delete()[0]:
        return None
    return operation.record(EventKind.SHARE_LINK, msg("Revoked the share link"), runner.character)
