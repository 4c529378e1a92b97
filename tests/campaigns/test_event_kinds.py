"""What each kind of event declares, as the log and undo show it."""

import csv
import json
from importlib import import_module
from pathlib import Path
from types import SimpleNamespace
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.db import connection

from campaigns.feed.messages import Ticket, deliveries
from characters.models import Character, Event, EventKind
from characters.models.event_kinds import LogGroup, kinds_where
from rules.sr3.sheet.icons import HOST_ID, HOST_NAME
from tests.campaigns.fighting import Fight
from tests.cast import fresh

MIGRATION = import_module("characters.migrations.0008_event_kinds")
SCHEMA_EDITOR = SimpleNamespace(connection=connection)
RELEASED = """
    advance approval archive build campaign card card_effect card_roll card_ruling card_upkeep contact content created
    damage effect entered_play fight granted hidden_roll house_rules imported imported_change imported_ledger initiative
    invitation journal ledger member move npc open_test payout pin points portrait profile progress proposal refresh
    roll roll_change roll_sync rules_felt sale share spell_ends_elsewhere spells_end spend story switch undo waiver
"""


def shown(cast, group):
    return [str(event.summary) for event in cast.gm.get("campaigns:log", cast.table, show=group).context["log"].events]


def last(kind):
    return Event.objects.filter(kind=kind).latest("pk").pk


@pytest.fixture
def shared(cast):
    """Each thing that the first releases stored as "share"."""
    cast.owner.do("share", cast.runner)
    cast.owner.do("revoke_share", cast.runner)
    cast.owner.do("points", cast.runner, key="CHC", value=0)
    cast.gm.do("campaigns:refresh_points", cast.table)
    cast.gm.do("campaigns:pay", cast.table, runner=[cast.runner.pk], karma=2, reason="Points refreshed")
    cast.gm.do("undo", cast.table, event=last(EventKind.PAYOUT))
    return cast


def test_karma_and_nuyen_lists_neither_share_links_nor_refreshed_points(shared):
    assert shown(shared, "ledger") == ["Points refreshed: 2 karma", "Points refreshed: 2 karma in all, to Vesper"]
    assert shown(shared, "table")[:2] == ["Revoked the share link", "Made a share link"]
    assert shown(shared, "condition")[:2] == ["Points refreshed", "Refreshed everyone's points"]
    assert shown(shared, "undone")[0] == "Undid: Points refreshed: 2 karma"


def test_the_migration_gives_old_rows_the_kinds_that_new_ones_get(shared):
    kinds = Event.objects.order_by("pk").values_list("kind", flat=True)
    as_written = list(kinds.all())
    MIGRATION.join_kinds(apps, SCHEMA_EDITOR)
    assert kinds.filter(kind="share").count() == 5
    Event.objects.update(undoes=None, part_of=None)  # As when the campaign has been deleted.
    MIGRATION.split_kinds(apps, SCHEMA_EDITOR)
    assert list(kinds.all()) == as_written


def test_a_refresh_from_before_the_migration_is_undone(shared):
    MIGRATION.join_kinds(apps, SCHEMA_EDITOR)
    MIGRATION.split_kinds(apps, SCHEMA_EDITOR)
    shared.gm.do("undo", shared.table, event=last(EventKind.REFRESH))
    assert fresh(shared.runner).sheet.points["CHC"].left == 0


def test_a_refusal_names_the_expense_and_not_a_payout_that_was_taken_back(cast):
    def pay(karma):
        cast.gm.do("campaigns:pay", cast.table, runner=[cast.runner.pk], karma=karma)
        return last(EventKind.PAYOUT)

    first = pay(5)
    cast.owner.do("ledger", cast.runner, karma=fresh(cast.runner).karma, reason="Favour")
    cast.gm.do("undo", cast.table, event=pay(1))
    assert "Favour" in cast.gm.refused("undo", cast.table, event=first)[""]


def test_only_redraws_and_imported_lines_are_in_no_filter():
    ungrouped = set(kinds_where(lambda traits: not traits.group))
    assert ungrouped == {EventKind.SYNC, EventKind.IMPORTED, EventKind.IMPORTED_CHANGE}
    assert {kind.traits.group for kind in EventKind} >= set(LogGroup)


def test_every_released_kind_is_declared():
    with ZipFile(Path(__file__).parents[1] / "srasite" / "backup-version-1.zip") as backup:
        column = json.loads(backup.read("manifest.json"))["models"]["characters.event"]["columns"].index("kind")
        stored = {json.loads(line)[column] for line in backup.read("characters.event.jsonl").splitlines()}
    assert "card" in stored
    assert stored | set(RELEASED.split()) <= set(EventKind)


def test_an_unknown_kind_is_a_plain_line_that_cannot_be_undone(cast):
    cast.owner.do("damage", cast.runner, key="stun", boxes=1)
    event = Event.objects.latest("pk")
    Event.objects.filter(pk=event.pk).update(kind="unheard_of")
    assert "Took 1 box" in cast.owner.read("campaigns:log", cast.table)
    assert "Took 1 box" in cast.owner.read("history", cast.runner)
    assert list(csv.DictReader(cast.gm.export(cast.table).splitlines()))[-1]["kind"] == "unheard_of"
    ticket = Ticket(cast.table.pk, cast.gm.user.pk, cast.gm.session_key, cast.gm.user.password, "en")
    (message,) = deliveries(cast.table.pk, [(ticket, event.number - 1)])[0].messages
    assert "Took 1 box" in message
    assert "/undo/" not in message
    assert "cannot be undone" in cast.gm.refused("undo", cast.table, event=event.pk)[""]


def test_the_migration_takes_a_journals_line_out_of_the_ledger(cast):
    cast.owner.do("damage", cast.runner, key="stun", boxes=1)
    line = Event.objects.filter(pk=Event.objects.latest("pk").pk)
    line.update(kind="share", character=None, data={}, stored_summary={"key": "A journal entry is no longer shared"})
    MIGRATION.split_kinds(apps, SCHEMA_EDITOR)
    assert (line.get().traits.group, line.get().traits.undo) == (LogGroup.TABLE, None)
    MIGRATION.join_kinds(apps, SCHEMA_EDITOR)
    assert line.get().kind == "share"
    assert cast.table.events.earliest("pk").kind == "campaign"


def test_the_migration_tells_a_hosts_events_from_an_npcs(db):
    fight = Fight("sr3", "decker")
    fight.add()
    fight.gm.do("campaigns:add_host", fight.table, name="Vault", sheaf="9 Probe-4", hand="gm", reveal="named")
    host = Character.objects.get(name="Vault")
    Character.objects.filter(pk=fight.runner.pk).update(state={HOST_ID.name: host.pk, HOST_NAME.name: "Vault"})
    fight.gm.do("campaigns:set_tally", host, runner=fight.runner.pk, value=2)
    fight.gm.do("campaigns:end_run", host)
    MIGRATION.join_kinds(apps, SCHEMA_EDITOR)
    MIGRATION.split_kinds(apps, SCHEMA_EDITOR)
    kinds = Event.objects.filter(kind__in=("npc", "host")).order_by("pk").values_list("kind", flat=True)
    assert list(kinds) == ["npc", "host", "host", "host", "host"]
