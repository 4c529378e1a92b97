from datetime import timedelta

import pytest
from django.db import OperationalError, connection
from django.http import Http404
from django.utils import timezone

from campaigns.long_writes import clearing, pacing
from campaigns.long_writes.clearing import clear_in_background, clear_leftovers
from campaigns.long_writes.filling import Filling
from campaigns.models import Campaign
from characters.access import own_characters, shared_tables
from characters.models import Character, Event, EventKind, Leftover, Table
from characters.operations.base import Actor, Operation
from rules.engine.base import limits
from rules.engine.base.errors import RuleError
from srasite.accounts.deletion import close_account, delete_account
from tests.cast import Cast, Person
from tests.rules.helpers import command


def begun(filling):
    with filling.step():
        operation = filling.new_table(system_key="sra", name="Half done", is_solo=False)
        Campaign.objects.create(table=operation.table)
    with filling.step():
        character = Character.objects.create(table=operation.table, name="Kit", metatype="human")
        operation.record(EventKind.CREATED, "Created", character)
    filling.give(character)
    return operation.table


def imported(actor, meanwhile=lambda: None):
    with Filling(actor) as filling:
        table = begun(filling)
        meanwhile()
        return filling.finish(lambda: Operation(actor, table, is_gm=True).record(EventKind.CAMPAIGN, "Imported"))


def holdings(person):
    return shared_tables(person.user).count(), own_characters(person.user).count()


def test_an_import_shows_only_when_it_is_whole_and_is_not_cleared_meanwhile(solo):
    def meanwhile():
        clear_leftovers()
        assert holdings(solo) == (0, 0)

    table = imported(solo.actor, meanwhile).table
    assert holdings(solo) == (1, 1)
    assert table.members.get().is_gm
    assert (table.events.count(), table.campaign.invitations.count(), Leftover.objects.count()) == (2, 1, 0)


def test_an_import_that_fails_leaves_nothing(solo):
    with pytest.raises(ZeroDivisionError):
        imported(solo.actor, lambda: 1 / 0)
    assert not Table.objects.exists()


def test_two_imports_from_one_tap_keep_one_copy(solo):
    actor, events = Actor(solo.user, "one-tap-only"), []
    events.append(imported(actor, lambda: events.append(imported(actor))))
    assert events[0] == events[1]
    assert Table.objects.count() == 1


def test_an_import_that_was_taken_for_dead_never_shows(solo):
    def stall():
        Leftover.objects.update(held_until=timezone.now() - timedelta(seconds=1))
        clear_leftovers()

    with pytest.raises(RuleError, match="held up"):
        imported(solo.actor, stall)
    assert not Table.objects.exists()


def test_an_import_checks_the_limits_and_the_account_at_its_end(solo, monkeypatch):
    monkeypatch.setattr(limits, "RUNNERS", 1)
    with pytest.raises(RuleError, match="1 runners at most"):
        imported(solo.actor, solo.runner)
    with pytest.raises(Http404):
        imported(solo.actor, lambda: delete_account(solo.user))
    assert not Table.objects.exists()


def test_start_up_clears_what_a_crash_left(transactional_db, monkeypatch):
    gone = Person("gone")
    gone.runner("face")
    close_account(gone.user)
    begun(Filling(Person("sol").actor))
    seen = []

    def wait(_):
        seen.append(list(Table.objects.values_list("name", flat=True)))
        Leftover.objects.update(held_until=timezone.now() - timedelta(seconds=1))

    monkeypatch.setattr(clearing, "sleep", wait)
    clear_in_background().join()
    assert seen == [["Half done"]]
    assert (Table.objects.count(), Leftover.objects.count()) == (0, 0)


def test_a_clearing_that_fails_at_any_step_is_finished_by_the_next(cast, monkeypatch):
    cast.owner.do("damage", cast.runner, key="stun", boxes=1)
    cast.owner.do("roll", cast.runner, move="rest")
    for person in (cast.owner, cast.fellow, cast.gm):
        close_account(person.user)
    step, left = clearing._step, [0]

    def failing():
        left[0] -= 1
        if left[0] < 0:
            raise OperationalError
        return step()

    monkeypatch.setattr(clearing, "_step", failing)
    for allowed in range(30):
        left[0] = allowed
        clear_leftovers()
        connection.check_constraints()
    assert (Table.objects.count(), Event.objects.count(), Leftover.objects.count()) == (0, 0, 0)


def test_long_writes_rest_for_longer_than_a_waiting_writer_sleeps(monkeypatch):
    now, rests = [0.0], []
    monkeypatch.setattr(pacing, "monotonic", lambda: now[0])

    def sleep(seconds):
        rests.extend([(now[0], seconds)] if seconds else [])
        now[0] += seconds

    monkeypatch.setattr(pacing, "sleep", sleep)
    pace = pacing.Pace()
    for _ in range(7):
        with pace.working():
            now[0] += 0.07
    assert [round(when, 2) for when, _ in rests] == [0.21, 0.53]
    assert all(seconds > 0.1 for _, seconds in rests)


def test_a_backup_made_before_the_clearing_restores_and_is_cleared(transactional_db, tmp_path):
    cast = Cast()
    cast.owner.do("roll", cast.runner, test="skill:dodge")
    close_account(cast.owner.user)
    command("backup", str(tmp_path / "backup.zip"))
    command("restore", str(tmp_path / "backup.zip"), "--overwrite")
    clear_leftovers()
    assert (Character.objects.get().name, Leftover.objects.count()) == ("", 0)
    assert "Vesper · Dodge" in cast.gm.read("campaigns:log", cast.table)
