"""What a GM decides about a build: waivers, consent, and entering play."""

from decimal import Decimal
from secrets import SystemRandom

from characters.access import Right
from characters.building.review import review_of
from characters.models import Approval, Event, EventKind
from characters.operations.base import Operation, character_operation
from characters.operations.building.waivers import awaiting_consent, grant, store_waiver
from characters.storage.store import Runner
from characters.storage.versions import OutdatedError
from rules.engine.base.errors import RuleError
from rules.engine.base.text import dotted, msg, plural, qualified, stored_label
from rules.engine.character.build import Build
from rules.engine.character.changes import difference
from rules.engine.dice.sources import TypedDice, dice_for


def grant_consents(operation: Operation, runner: Runner) -> None:
    grant(operation, runner, awaiting_consent(runner))


@character_operation(Right.RULE)
def waive(operation: Operation, runner: Runner, key: str, size_seen: Decimal | None = None) -> Event:
    review = review_of(runner)
    finding = next((found for found in review.errors + review.consents if found.key == key), None)
    if not finding:
        raise RuleError(msg("That finding has been settled since this page was shown."))
    if size_seen is not None and finding.size > size_seen:
        message = msg("Not waived: that finding has changed. It is now: %(finding)s.", finding=finding.message)
        raise OutdatedError(message, "size", f"{finding.size:f}")
    store_waiver(operation, runner, finding)
    summary = msg("Waived: %(finding)s", finding=finding.message)
    return operation.record(EventKind.WAIVER, summary, runner.character, data={"finding": key})


@character_operation(Right.RULE)
def withdraw_waiver(operation: Operation, runner: Runner, key: str) -> Event | None:
    for finding, waiver in review_of(runner).waived:
        if finding.key == key:
            waiver.delete()
            summary = msg("No longer waived: %(finding)s", finding=finding.message)
            return operation.record(EventKind.WAIVER, summary, runner.character)
    return None


def admit(operation: Operation, runner: Runner, typed_dice: str = "") -> Event:
    """Approves the runner for this table. A draft's creation record is frozen, and its ledger opened."""
    if errors := review_of(runner).errors:
        raise RuleError(
            plural(
                "%(count)s finding must first be fixed or waived: %(first)s.",
                "%(count)s findings must first be fixed or waived, starting with: %(first)s.",
                len(errors),
                first=errors[0].message,
            )
        )
    grant_consents(operation, runner)
    character, build, pricing = runner.character, runner.build, runner.pricing
    character.approval, character.review_comment = Approval.APPROVED, ""
    character.save(update_fields=["approval", "review_comment"])
    if not build.is_draft:
        return operation.record(EventKind.APPROVAL, msg("Approved for this table"), character)
    character.creation_record = {
        "build": [[c.section, c.key, c.after] for c in difference(Build(build.system, ""), build)],
        "house_rules": operation.table.house_rules,
        "spent": {
            key: [[stored_label(term.label), str(term.value)] for term in budget.spent.terms]
            for key, budget in pricing.budgets.items()
        },
    }
    character.save(update_fields=["creation_record"])
    dice = dice_for(typed_dice if pricing.opening_roll else "", SystemRandom())
    playing, rolled = runner.system.creation.entering_play(runner.sheet, pricing, dice)
    dice.finish()
    rolled = qualified(rolled, msg("real dice") if rolled and isinstance(dice, TypedDice) else "")
    summary = dotted(msg("Entered play"), rolled) if rolled else msg("Entered play")
    return operation.commit(runner, playing, EventKind.ENTERED_PLAY, summary)


@character_operation(Right.RULE)
def enter_play(operation: Operation, runner: Runner, typed_dice: str = "") -> Event | None:
    """Lets a GM approve their own runner, without submitting it first."""
    if runner.character.controller_id != operation.user.pk:
        raise RuleError(msg("Approve another player's runner from the campaign's Approvals page."))
    return None if runner.character.approval == Approval.APPROVED else admit(operation, runner, typed_dice)
