"""Operations are called as an API would call them: with typed requests and JSON values, and no form."""

from random import Random

import pytest
from django.http import QueryDict

from characters.forms.rolls import roll_request, step_request
from characters.models import Audience, OpenTest
from characters.operations.building import builder, selling
from characters.operations.play import cards, condition, rolling
from characters.operations.table.house_rules import set_house_rules
from characters.play.requests import MoveRequest, RollRequest, StepRequest
from characters.storage.versions import OutdatedError
from rules.engine.base.errors import RuleError
from tests.cast import fresh, last_roll

ROUNDS = "p11"


def roll_free(cast, request):
    return rolling.roll_free(cast.gm.actor, cast.table.pk, request, Random(1)).roll


def test_a_roll_takes_numbers_switches_and_nulls(sr5):
    bought = roll_free(sr5, RollRequest(answers={"pool": 8, "buy-hits": True, "threshold": None}))
    thrown = roll_free(sr5, RollRequest(answers={"pool": 3, "buy-hits": False}, dice="5 5 6"))
    assert (bought.result.outcome.hits, thrown.result.outcome.hits) == (2, 3)


def test_a_wrong_answer_is_refused_at_its_field(sr5):
    with pytest.raises(RuleError) as refusal:
        roll_free(sr5, RollRequest(answers={"pool": 2.5}))
    assert refusal.value.field == "pool"


def test_the_audience_is_no_answer(sr5):
    assert roll_free(sr5, RollRequest(answers={"pool": 1}, audience=Audience.GM)).audience == Audience.GM
    assert roll_free(sr5, RollRequest(answers={"pool": 1, "audience": "gm"})).audience == Audience.TABLE


def test_an_open_test_is_joined_by_its_id(sr5):
    rolling.roll_test(sr5.owner.actor, sr5.runner.pk, RollRequest("skill:pistols", {"start": "opposed"}), Random(1))
    opened = OpenTest.objects.get()
    roll_free(sr5, RollRequest(answers={"pool": 4}, open_test=opened.pk))
    assert (last_roll().open_test, opened.rolls.count()) == (opened, 2)


def test_a_pin_keeps_its_answers_and_audience(sr5):
    request = RollRequest("skill:pistols", {"modifier": -2}, Audience.PRIVATE)
    condition.pin_roll(sr5.owner.actor, sr5.runner.pk, request)
    assert {"modifier": -2, "audience": "private"} in [pin.options for pin in fresh(sr5.runner).build.pins.values()]


def test_a_move_and_its_next_step(sr5):
    target = sr5.approved(sr5.fellow, "street-samurai")
    punch = MoveRequest("attack:", {"target": target.pk})
    card = cards.take_step(sr5.owner.actor, sr5.runner.pk, punch, Random(1)).card
    (asked,) = (line for line in card.state.lines if line.waits)
    cards.take_step(sr5.fellow.actor, target.pk, StepRequest(card.pk, asked.key), Random(1))
    assert card.rolls.get(step=asked.key).character == target
    with pytest.raises(RuleError, match="answered already"):
        cards.take_step(sr5.fellow.actor, target.pk, StepRequest(card.pk, asked.key), Random(1))


def test_a_sale_is_refused_unless_it_fetches_what_was_seen(sr5):
    before = fresh(sr5.runner).nuyen
    with pytest.raises(OutdatedError):
        selling.sell(sr5.owner.actor, sr5.runner.pk, ROUNDS, {"count": 30}, proceeds_seen="16")
    selling.sell(sr5.owner.actor, sr5.runner.pk, ROUNDS, {"count": 30}, proceeds_seen="15")
    assert fresh(sr5.runner).nuyen == before + 15


def test_a_choice_takes_a_number_and_is_cleared_by_null(solo):
    mage = solo.runner("magician", system="sr5")
    builder.set_choice(solo.actor, mage.pk, "grade", 2)
    assert fresh(mage).build.choices["grade"] == 2
    builder.set_choice(solo.actor, mage.pk, "grade", None)
    assert "grade" not in fresh(mage).build.choices


def test_house_rules_take_json_values(cast):
    set_house_rules(cast.gm.actor, cast.table.pk, {"fumble-needs-no-hits": True, "elf-cost": 0})
    cast.table.refresh_from_db()
    assert cast.table.house_rules == {"fumble-needs-no-hits": True, "elf-cost": 0}


def test_the_roll_form_is_parted_into_typed_values_and_answers():
    form = QueryDict("test=skill:dodge&audience=gm&open_test=7&dice=1+2&pin=&modifier=-1")
    assert roll_request(form) == RollRequest("skill:dodge", {"modifier": "-1"}, Audience.GM, 7, "1 2")
    assert step_request(form) is None
    assert step_request(QueryDict("move=rest&dice=4")) == MoveRequest("rest", {}, "4")
    assert step_request(QueryDict("card=3&step=soak&spend=push")) == StepRequest(3, "soak", {"spend": "push"})
