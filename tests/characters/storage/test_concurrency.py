"""SQLite hides a forgotten lock, so these matter most on PostgreSQL."""

import threading
from concurrent.futures import ThreadPoolExecutor
from secrets import SystemRandom

import pytest
from django.db import connection

from characters.models import Roll
from characters.operations.base import Actor
from characters.operations.play import condition, rolling
from characters.operations.runners import lifecycle
from characters.play.requests import RollRequest
from rules.engine.base.errors import RuleError
from rules.systems import DEFAULT_SYSTEM
from tests.cast import fresh

pytestmark = pytest.mark.django_db(transaction=True)


def at_once(count, work):
    barrier = threading.Barrier(count, timeout=30)

    def run(number):
        barrier.wait()
        try:
            return work(number)
        except RuleError:
            return None
        finally:
            connection.close()

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(run, range(count)))


def test_simultaneous_steps_all_count_and_events_have_no_gap(cast):
    at_once(10, lambda _: condition.take_damage(cast.owner.actor, cast.runner.pk, "physical", 1))
    numbers = list(cast.table.events.order_by("number").values_list("number", flat=True))
    assert (fresh(cast.runner).build.damage, numbers) == ({"physical": 10}, list(range(1, len(numbers) + 1)))


def test_edge_is_never_overspent(cast):
    pushed = RollRequest("skill:dodge", {"spend": "push"})
    at_once(10, lambda _: rolling.roll_test(cast.owner.actor, cast.runner.pk, pushed, SystemRandom()))
    assert (Roll.objects.count(), fresh(cast.runner).build.spent) == (3, {"CHC": 3})


def test_a_double_tap_creates_one_runner(solo):
    events = at_once(5, lambda _: lifecycle.create_runner(Actor(solo.user, "one-tap-key"), DEFAULT_SYSTEM))
    assert (len({event.pk for event in events}), solo.user.characters.count()) == (1, 1)


def test_damage_during_moves_is_neither_lost_nor_deadlocked(cast):
    def work(number):
        if number % 2:
            return condition.take_damage(cast.owner.actor, cast.runner.pk, "physical", 1)
        lifecycle.withdraw_runner(cast.owner.actor, cast.runner.pk)
        return lifecycle.move_to_campaign(cast.owner.actor, cast.runner.pk, cast.table.pk)

    at_once(10, work)
    assert fresh(cast.runner).build.damage == {"physical": 5}
