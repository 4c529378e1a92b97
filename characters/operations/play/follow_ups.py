"""What happens to a roll after it is made. It is never undone: it is amended or voided, in plain sight."""

from dataclasses import replace
from random import Random
from secrets import SystemRandom

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from characters.access import Viewer, require_gm, visible_roll
from characters.models import Audience, Event, Part, TestState
from characters.operations.base import Operation, table_operation
from characters.operations.play import cards, open_tests
from characters.operations.play.roll_costs import note_cost, with_costs
from characters.operations.play.roll_log import rewrite, runner_of
from characters.storage.store import Runner
from rules.engine.base.errors import RuleError
from rules.engine.base.text import msg, titled
from rules.engine.character.changes import put
from rules.engine.dice.sources import TypedDice, dice_for
from rules.engine.procedures.temporary import unexplained


@table_operation(gm=False)
def follow_up(operation: Operation, roll_id: int, key: str, typed_dice: str, source: Random) -> Event:
    roll = visible_roll(operation.user, operation.table, roll_id)
    if not Viewer(operation.user.pk, operation.table.pk, operation.is_gm).plays(roll):
        raise PermissionDenied(_("That is another player's roll."))
    if not roll.can_be_followed_up:
        raise RuleError(msg("It is too late to change that roll."))
    if roll.part == Part.HELP and roll.open_test and roll.open_test.state != TestState.OPEN:
        raise RuleError(msg("The leader has already rolled."))
    if roll.card:
        cards.check_open(operation, roll.card)
        if roll.card.closed:
            raise RuleError(msg("The GM has dropped the rest of that card."))
    system, runner = operation.table.system, runner_of(roll)
    offer = next(
        (o for o in system.rolling.offers(runner.sheet if runner else None, roll.result) if o.key == key), None
    )
    if not offer:
        raise RuleError(msg("That is no longer possible: the points are gone, or this roll has had its spend."))
    if offer.gm_only:
        require_gm(operation.is_gm)
    dice = dice_for(typed_dice if offer.dice else "", source)
    amendment = system.rolling.follow_up(roll.result, offer, dice)
    dice.finish()
    after = runner
    if runner:
        build = runner.sheet.after_paying(offer.spend) if offer.spend else runner.build
        if effect := amendment.effect:
            is_public = roll.audience == Audience.TABLE
            build = put(build, "possessions", f"roll-{roll.pk}", effect if is_public else unexplained(effect))
        after = Runner(runner.character, build)
        note_cost(operation, roll, runner, build)
    result = replace(amendment.result, typed=roll.result.typed or isinstance(dice, TypedDice))
    summary = titled(result.test.name, offer.label)
    if (before := roll.result.outcome.hits) != result.outcome.hits:
        summary = msg(
            "%(what)s, from %(before)s to %(after)s hits", what=summary, before=before, after=result.outcome.hits
        )
    event = rewrite(operation, roll, result, summary, runner, after)
    open_tests.update_open_test(operation, roll)
    return cards.replay_card(operation, roll.card, source) if roll.card else event


@table_operation(gm=True)
def void(operation: Operation, roll_id: int) -> Event:
    """Refunds the roll's cost and removes any penalty that it left. Voiding a card's first roll voids the card."""
    roll = visible_roll(operation.user, operation.table, roll_id)
    if roll.voided:
        raise RuleError(msg("That roll is already void."))
    if roll.card:
        cards.check_open(operation, roll.card)
    roll.voided = True
    runner = runner_of(roll)
    after = with_costs(operation, roll, runner, paid=False) if runner else None
    event = rewrite(operation, roll, roll.result, msg("Voided %(name)s", name=roll.result.test.name), runner, after)
    open_tests.update_open_test(operation, roll)
    return cards.replay_card(operation, roll.card, SystemRandom()) if roll.card else event
