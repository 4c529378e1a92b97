"""A player submits a runner; the GM approves it or returns it."""

from characters.access import Right
from characters.models import Approval, Audience, Character, Event
from characters.operations.base import Operation, character_operation
from characters.operations.rulings import admit
from characters.store import Runner
from rules.core.errors import RuleError
from rules.core.text import msg

KIND = "approval"


def _set_approval(character: Character, approval: Approval, comment: str = "") -> None:
    character.approval, character.review_comment = approval, comment
    character.save(update_fields=["approval", "review_comment"])


def _needs_submission(character: Character) -> None:
    if character.approval != Approval.SUBMITTED:
        raise RuleError(msg("%(name)s is not waiting for approval. Reload the page.", name=character.name))


@character_operation(Right.PLAY)
def submit(operation: Operation, runner: Runner) -> Event | None:
    """A runner with errors can be submitted, since the GM may waive them."""
    if operation.table.is_solo:
        raise RuleError(msg("This runner is in no campaign."))
    if runner.character.approval in (Approval.SUBMITTED, Approval.APPROVED):
        return None
    _set_approval(runner.character, Approval.SUBMITTED)
    return operation.record(KIND, msg("Submitted to the GM"), runner.character)


@character_operation(Right.RULE)
def approve(operation: Operation, runner: Runner, revision_read: int | None = None) -> Event:
    _needs_submission(runner.character)
    if revision_read is not None and revision_read != runner.character.revision:
        raise RuleError(
            msg("%(name)s has changed since this page was shown. Reload it and look again.", name=runner.build.name)
        )
    return admit(operation, runner)


@character_operation(Right.RULE)
def send_back(operation: Operation, runner: Runner, comment: str) -> Event:
    _needs_submission(runner.character)
    if not comment:
        raise RuleError(msg("Tell the player what to change."), "comment")
    _set_approval(runner.character, Approval.RETURNED, comment)
    summary = msg("Returned to the player: %(comment)s", comment=comment)
    return operation.record(KIND, summary, runner.character, audience=Audience.PRIVATE)
