"""Updating a runner from a newer save, or from the books. A player's update of a runner in play waits for the GM."""

from base64 import b64decode, b64encode
from collections.abc import Collection
from dataclasses import astuple
from typing import Any

from characters.access import Right
from characters.building.purchases import new_findings
from characters.building.updates import OF_A_DRAFT, PORTRAIT, STORY, Comparison, Update, lacking, rematch_of
from characters.models import Character, Event, EventKind, Proposal
from characters.operations.base import Operation, character_operation
from characters.operations.building.advancement import take_proposal
from characters.operations.building.waivers import grant
from characters.operations.table import content, rule_changes
from characters.operations.table.book_plans import tick_for_soloist
from characters.storage.portraits import keep_portrait
from characters.storage.store import Runner
from characters.storage.versions import OutdatedError
from rules.engine.base.errors import RuleError
from rules.engine.base.text import Label, msg, stored_label
from rules.engine.content.library import Pack
from rules.files.character.loaded import LoadedCharacter
from rules.files.chummer.house_rules import house_rules_for


def needs_consent(character: Character, *, is_gm: bool) -> bool:
    return not (is_gm or character.is_draft)


@character_operation(Right.PLAY)
def update_from_save(
    operation: Operation,
    runner: Runner,
    loaded: LoadedCharacter,
    file_name: str,
    taken: Collection[str] | None = None,
    seen: str | None = None,
) -> Event | None:
    """`loaded` was read against the library of the runner's table, and its portrait is ready to keep."""
    update = Comparison.of(runner, loaded).update(taken)
    return _apply_or_ask(operation, runner, update, msg("Update from %(file)s", file=file_name), seen)


@character_operation(Right.PLAY)
def match_with_books(operation: Operation, runner: Runner, seen: str | None = None) -> Event | None:
    return _apply_or_ask(operation, runner, rematch_of(runner), msg("Matching with the books"), seen)


def _apply_or_ask(operation: Operation, runner: Runner, update: Update, name: Label, seen: str | None) -> Event | None:
    character = runner.character
    if update.is_empty:
        return None
    if seen not in (None, update.version):
        raise OutdatedError(msg("Nothing was done: the differences have changed. Look again."), "seen", update.version)
    character.proposals.updates().delete()
    if not needs_consent(character, is_gm=operation.is_gm):
        return carry_out(operation, runner, update, name)
    Proposal.objects.create(character=character, purchase=update.stored(), stored_name=stored_label(name))
    return operation.record(EventKind.PROPOSAL, msg("Asks the GM for %(name)s", name=name), character)


@character_operation(Right.RULE)
def consent(operation: Operation, runner: Runner, proposal_id: int) -> Event:
    proposal = take_proposal(runner.character.proposals.updates(), proposal_id)
    update = Update.model_validate(proposal.purchase)
    if not update.is_for(runner):
        raise RuleError(msg("The runner has changed since the player asked. Decline it, and they can ask again."))
    return carry_out(operation, runner, update, proposal.name)


def carry_out(operation: Operation, runner: Runner, update: Update, summary: Label) -> Event:
    """A GM who updates a runner in play allows what it newly breaks, as with a purchase."""
    character, table, after = runner.character, operation.table, update.applied_to(runner)
    data: dict[str, Any] = {OF_A_DRAFT: True} if character.is_draft else {}
    if operation.is_gm and not character.is_draft:
        data |= grant(operation, runner, new_findings(runner, after))
    # They stay after an undo, as any that a runner's history names.
    if brought := lacking(table.rules, Pack.of(update.customs)):
        content.store(table, content.changes_to(table, content.sections_of(brought)))
    tick_for_soloist(operation, after.build, house_rules_for(after.build, runner.build))
    if update.budgets or update.repriced:
        data |= _set_budgets(operation, update, summary)
    if update.story:
        data[STORY], character.story = [character.story, update.story], update.story
        character.save(update_fields=["story"])
    if update.portrait:
        before = b64encode(character.portrait.webp if character.portrait_version else b"").decode()
        keep_portrait(character, b64decode(update.portrait))
        data[PORTRAIT] = [before, character.portrait_version]
    return operation.commit(runner, after.build, EventKind.UPDATE, summary, data=data)


def _set_budgets(operation: Operation, update: Update, summary: Label) -> dict[str, Any]:
    """Returns what the update's event needs to take them back, in the shape that a change of rules stores."""
    table = operation.table
    before, after = table.house_rules, dict(table.rules.updated(update.budgets).house_rules.changes)
    changes = content.changes_to(table, content.sections_of(update.repricing))
    rule_changes.carry_out(operation, rule_changes.RuleChange(after, summary, changes))
    return {"before": before, "after": after, "content": list(map(astuple, changes))}
