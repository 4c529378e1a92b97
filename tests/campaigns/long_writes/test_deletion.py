import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from campaigns.long_writes import pacing
from campaigns.long_writes.clearing import clear_leftovers
from campaigns.models import Campaign
from campaigns.operations import deletion, journal, membership, team
from campaigns.payouts import Payout
from characters.models import Card, Character, Event, Leftover, OpenTest, Roll, ShareLink, Table
from characters.operations.base import Actor
from characters.operations.play import cards
from characters.operations.runners import lifecycle, profile
from rules.sr3.sheet.icons import HOST_ID, HOST_NAME
from srasite.accounts.deletion import delete_account
from srasite.accounts.models import User
from tests.campaigns.fighting import Fight
from tests.cast import fresh, url
from tests.characters.storage.test_concurrency import at_once
from tests.srasite.test_own_data import all_rows

PAGES = ("table", "fight", "log", "recent", "members", "contacts", "journal")


@pytest.fixture
def fight(db):
    return Fight()


def settled():
    """As it is once the receipts have run out."""
    Leftover.objects.update(held_until=timezone.now() - timedelta(seconds=1))
    clear_leftovers()
    connection.check_constraints()
    return str(all_rows())


def everything_read(person, table):
    return " ".join([*(person.read(f"campaigns:{name}", table) for name in PAGES), person.export(table)])


def test_a_solo_runner_leaves_nothing_and_takes_nothing_else(solo):
    other = solo.runner("face")
    assert solo.get("sheet", other).status_code == 200
    before = settled()
    runner = solo.runner("face")
    solo.do("roll", runner, test="skill:dodge")
    solo.do("share", runner)
    dialog = solo.get("campaigns:delete_character_form", runner).content.decode()
    assert url("transfers:export", runner) in dialog
    assert url("export_content", runner.table) in dialog
    assert solo.do("campaigns:delete_character", runner)["HX-Redirect"] == url("list")
    assert settled() == before


def test_a_runner_has_vanished_before_anything_is_cleared(cast):
    cast.owner.do("share", cast.runner)
    link = ShareLink.objects.get().get_absolute_url()
    deletion.delete_character(cast.owner.actor, cast.runner.pk)
    assert {person.get("sheet", cast.runner).status_code for person in (cast.owner, cast.gm)} == {404}
    assert Client().get(link).status_code == 404
    assert "Vesper" not in cast.owner.read("list") + cast.gm.read("campaigns:table", cast.table)


def test_a_campaign_has_vanished_before_anything_is_cleared(fight):
    fight.gm.do("share", fight.add(reveal="open"))
    link = ShareLink.objects.get().get_absolute_url()
    deletion.delete_campaign(fight.gm.actor, fight.table.pk)
    for person in (fight.gm, fight.owner):
        assert person.get("campaigns:feed", fight.table).status_code == 404
        assert "Rain City" not in person.read("campaigns:list") + person.read("list")
    assert Client().get(link).status_code == 404
    assert fight.outsider.post("campaigns:accept", fight.invitation.token).status_code == 404


def test_a_deleted_runner_leaves_its_lines_in_the_log_and_nothing_of_its_past_homes(cast):
    runner = cast.owner.runner("face", name="Silk")
    profile.set_story(cast.owner.actor, runner.pk, "Before the campaign")
    lifecycle.move_to_campaign(cast.owner.actor, runner.pk, cast.table.pk)
    profile.set_story(cast.owner.actor, runner.pk, "During the campaign")
    cast.owner.do("roll", runner, test="skill:dodge")
    cast.owner.do("campaigns:delete_character", runner)
    assert not re.search("(Before|During) the campaign", settled())
    assert [seat.table for seat in cast.owner.user.memberships.all()] == [cast.table]
    log = cast.fellow.read("campaigns:log", cast.table)
    assert "Silk · Deleted" in log
    assert "Silk · Dodge" in log
    for event in cast.table.events.filter(character=runner):
        cast.gm.refused("undo", cast.table, event=event.pk)


def test_deleting_a_campaign_sends_every_runner_home_with_its_history(cast):
    own, archived = cast.approved(cast.gm, "face"), cast.draft
    cast.owner.do("archive", archived)
    team.pay(cast.gm.actor, cast.table.pk, Payout("The job", [cast.runner.pk], karma_each=7, nuyen_in_all=100))
    cast.owner.do("roll", cast.runner, test="skill:dodge")
    cast.gm.do("roll", cast.runner, test="skill:athletics", audience="gm")
    journal.save_entry(
        cast.gm.actor, cast.table.pk, 0, journal.EntryChanges(title="Plot", body="The twist", gm_only=True)
    )
    cast.gm.do("campaigns:save_contact", cast.table, name="Lune", gm_notes="A traitor")
    cast.gm.do("campaigns:add_npcs", cast.table, npc="security-guard", name="Wraith")
    builds = [fresh(each).build for each in (cast.runner, own, archived)]
    assert url("transfers:export_campaign", cast.table) in cast.gm.get("campaigns:delete_form", cast.table).text
    cast.gm.do("campaigns:delete", cast.table)
    assert not re.search("The twist|A traitor|Wraith", settled())
    assert not Campaign.objects.exists()
    assert [fresh(each).build for each in (cast.runner, own, archived)] == builds
    assert fresh(archived).character.archived
    history = cast.owner.read("history", cast.runner).partition("History")[2]
    assert all(text in history for text in ("The campaign Rain City was deleted", "The job", "Vesper · Dodge"))
    assert "Athletics" not in history
    assert cast.gm.get("sheet", cast.runner).status_code == 404


@pytest.mark.parametrize("order", [(0, 1, 2), (2, 1, 0), (1, 2, 0)])
def test_blank_rows_go_with_the_last_thing_that_needs_them(fight, order):
    npc = fight.add()
    fight.gm.do("roll", npc, move="attack:", target=fight.runner.pk, dice="")
    fight.owner.do("roll", fight.runner, card=fight.last_card().pk, step=f"{fight.runner.pk}.defence")
    steps = [
        lambda: fight.gm.post("campaigns:delete_character", npc),
        lambda: fight.gm.do("campaigns:delete", fight.table),
        lambda: fight.owner.do("campaigns:delete_character", fight.runner),
    ]
    for position in order:
        steps[position]()
    settled()
    assert [model.objects.count() for model in (Table, Character, Event, Roll, Card)] == [0] * 5


def test_a_second_tap_gets_the_first_answer(fight):
    npc, removed, solo = fight.add(), fight.add(), fight.owner.runner()
    fight.gm.do("archive", removed)
    for person, route, target, data in (
        (fight.owner, "delete_character", solo, {}),
        (fight.gm, "delete_character", npc, {"table": fight.table.pk}),
        (fight.gm, "delete_removed", fight.table, {"npcs": removed.pk}),
        (fight.gm, "delete", fight.table, {}),
    ):
        key = f"{route}-{target.pk}-tap"
        first, second = (person.do(f"campaigns:{route}", target, action_key=key, **data) for _ in range(2))
        assert first.get("HX-Redirect") == second.get("HX-Redirect")
    assert fight.owner.user.characters.get() == fight.runner


def test_simultaneous_taps_and_clearings_delete_once(transactional_db):
    fight = Fight()
    fight.add(count=3)

    def tap(_):
        event = deletion.delete_campaign(Actor(fight.gm.user, "one-tap-key"), fight.table.pk)
        clear_leftovers()
        return event.pk

    assert len(set(at_once(4, tap))) == 1
    assert (Character.objects.get(), fight.owner.user.memberships.count()) == (fight.runner, 1)
    assert not Leftover.objects.filter(held_until=None).exists()


def test_a_hidden_npc_stays_hidden_once_it_is_deleted(fight):
    npc = fight.add(reveal="hidden", name="Wraith")
    fight.start({npc: "", fight.runner: ""})
    fight.gm.do("roll", npc, move="attack:", target=fight.runner.pk)
    card = fight.last_card()
    seen = fight.owner.export(fight.table)
    assert fight.owner.post("campaigns:delete_character", npc).status_code == 404
    fight.gm.do("campaigns:delete_character", npc)
    assert "Wraith" not in everything_read(fight.owner, fight.table)
    assert "Someone unseen" in fight.owner.read("campaigns:log", fight.table)
    assert fight.owner.export(fight.table) == seen
    assert "Wraith · Deleted" in everything_read(fight.gm, fight.table)
    assert not fight.owner.get("sheet", fight.runner).context["prompts"]
    assert fight.gm.get("transfers:export_campaign", fight.table).status_code == 200
    assert fight.gm.post("void", fight.table, roll=card.rolls.get().pk).status_code in (200, 422)
    assert fight.acting == fight.runner.name
    fight.next()
    fight.gm.do("undo", fight.table, event=fight.last_event("fight"))
    fight.gm.do("campaigns:end_fight", fight.table)


def test_what_a_deleted_npc_did_can_still_be_taken_back(fight):
    npc = fight.add()
    fight.gm.do("roll", npc, move="attack:", target=fight.runner.pk, modifier=40)
    while awaited := fight.last_card().state.awaited:
        fight.owner.do("roll", fight.runner, card=fight.last_card().pk, step=awaited[0].key, modifier=-20)
    assert any(fresh(fight.runner).build.damage.values())
    fight.gm.do("campaigns:delete_character", npc)
    card = fight.last_card()
    wound = next(line for line in card.state.lines if line.kind == "effect" and line.who == fight.runner.pk)
    fight.gm.do("undo_on_card", fight.table, card=card.pk, key=wound.key)
    assert not any(fresh(fight.runner).build.damage.values())


def test_a_card_stops_waiting_for_a_deleted_target(fight):
    fight.gm.do("roll", fight.add(), move="attack:", target=fight.runner.pk)
    assert fight.last_card().is_waiting
    fight.owner.do("campaigns:delete_character", fight.runner)
    assert not fight.last_card().is_waiting
    assert "Waiting for" not in everything_read(fight.gm, fight.table)


def test_tests_and_requests_stop_waiting_for_a_deleted_runner(cast):
    other = cast.approved(cast.fellow, "face")
    cast.owner.do("roll", cast.runner, test="skill:athletics", start="extended", target=50)
    for asked in ([cast.runner.pk], [cast.runner.pk, other.pk], [other.pk, cast.runner.pk]):
        cast.gm.do("campaigns:ask", cast.table, test="skill:dodge", runner=asked)
    cast.fellow.do("roll", other, test="skill:dodge", open_test=OpenTest.objects.latest("pk").pk)
    cast.owner.do("campaigns:delete_character", cast.runner)
    tests = OpenTest.objects.order_by("pk")
    assert [test.state for test in tests] == ["ended", "ended", "open", "done"]
    cast.fellow.do("roll", other, test="skill:dodge", open_test=tests[2].pk)
    assert tests.all()[2].state == "done"


def test_a_deleted_casters_spells_end(fight, loaded_dice):
    mage = fight.approved(fight.fellow, "magician")
    fight.gm.do("save_possession", mage, entry="spell.armor", gift="on")
    key = [key for key, item in fresh(mage).build.possessions.items() if item.entry.id == "spell.armor"][-1]
    before = fresh(fight.runner).build
    loaded_dice += [5] * 40
    fight.fellow.do("roll", mage, move=f"cast:{key}", target=fight.runner.pk, force=3)
    assert fresh(fight.runner).build != before
    fight.fellow.do("campaigns:delete_character", mage)
    assert fresh(fight.runner).build == before


def test_a_shared_contact_outlives_a_runner_who_knew_them(cast):
    cast.gm.do("campaigns:save_contact", cast.table, name="Lune", **{f"loyalty-{cast.runner.pk}": 3})
    cast.owner.do("campaigns:delete_character", cast.runner)
    page = cast.fellow.read("campaigns:contacts", cast.table)
    assert "Lune" in page
    assert "Loyalty" not in page
    assert cast.gm.get("transfers:export_campaign", cast.table).status_code == 200
    cast.gm.do("undo", cast.table, event=cast.table.events.get(kind="contact").pk)


def test_removed_npcs_are_deleted_as_they_were_listed(fight):
    fight.add(count=4)
    first, second, restored, late = fight.npcs
    for npc in (first, second, restored):
        fight.gm.do("archive", npc)
    ids = re.search('name="npcs" value="(.*?)"', fight.gm.get("campaigns:delete_removed_form", fight.table).text)[1]
    fight.gm.do("restore", restored)
    fight.gm.do("archive", late)
    fight.owner.do("archive", fight.runner)
    elsewhere = membership.create_campaign(fight.gm.actor, "Berlin", fight.system).table
    fight.gm.do("campaigns:delete_removed", elsewhere, npcs=late.pk)
    fight.gm.do("campaigns:delete_removed", fight.table, npcs=f"{ids} {fight.runner.pk}")
    assert set(fight.table.characters.all()) == {fight.runner, restored, late}
    assert "Deleted 2 removed NPCs" in fight.gm.read("campaigns:log", fight.table)
    assert "removed NPC" not in fight.owner.read("campaigns:log", fight.table)


@pytest.mark.parametrize(("hosts", "npcs", "named"), [(1, 0, "1 removed host"), (2, 1, "3 removed NPCs and hosts")])
def test_a_deleted_host_is_called_a_host(db, hosts, npcs, named):
    fight = Fight("sr3", "decker")
    for _ in range(hosts):
        fight.gm.do("campaigns:add_host", fight.table, name="Vault")
        fight.gm.do("campaigns:end_run", fight.npcs.last(), remove="on")
    for _ in range(npcs):
        fight.gm.do("archive", fight.add())
    assert f"Delete {named}?" in fight.gm.read("campaigns:delete_removed_form", fight.table)
    fight.gm.do("campaigns:delete_removed", fight.table, npcs=" ".join(str(each.pk) for each in fight.npcs))
    assert f"Deleted {named}" in fight.gm.read("campaigns:log", fight.table)


def test_a_host_takes_its_ic_and_lets_its_intruders_go(db):
    fight = Fight("sr3", "decker")
    written = {"name": "Vault", "sheaf": "1 Probe-4", "hand": "gm", "reveal": "named"}
    fight.gm.do("campaigns:add_host", fight.table, **written)
    host = fight.npcs.get()
    Character.objects.filter(pk=fight.runner.pk).update(state={HOST_ID.name: host.pk, HOST_NAME.name: "Vault"})
    fight.gm.do("campaigns:set_tally", host, runner=fight.runner.pk, value=2)
    assert "with its host" in fight.gm.refused("campaigns:delete_character", fight.npcs.last())[""]
    fight.gm.do("campaigns:delete_character", host)
    assert not fight.npcs.exists()
    assert HOST_ID.name not in fresh(fight.runner).build.state
    assert "No hosts yet" in fight.gm.read("campaigns:matrix", fight.table)


@pytest.mark.parametrize("who", ["gm", "owner"])
def test_an_account_is_cleared_in_transactions_of_bounded_size(cast, who):
    person = getattr(cast, who)
    if who == "gm":
        for player in (cast.owner, cast.fellow):
            membership.leave(player.actor, cast.table.pk)
    count = 10 * pacing.BATCH
    Event.objects.bulk_create(
        Event(table=cast.table, number=1000 + n, actor=person.user, audience="table", stored_summary="")
        for n in range(count)
    )
    changed = [0]

    def counting(execute, sql, parameters, many, context):
        result = execute(sql, parameters, many, context)
        if sql.startswith("RELEASE") and len(connection.savepoint_ids) <= 1:
            changed.append(0)
        elif sql.startswith(("UPDATE", "DELETE")):
            changed[-1] += context["cursor"].rowcount
        return result

    with connection.execute_wrapper(counting):
        delete_account(person.user)
    assert sum(changed) > count
    assert max(changed) <= 4 * pacing.BATCH
    assert not User.objects.filter(pk=person.user.pk).exists()


def test_every_foreign_key_has_an_index_so_that_no_delete_scans(db):
    unindexed = []
    with connection.cursor() as cursor:
        for table in connection.introspection.django_table_names():
            found = connection.introspection.get_constraints(cursor, table).values()
            leading = {
                c["columns"][0] for c in found if c["columns"] and (c["index"] or c["unique"] or c["primary_key"])
            }
            unindexed += [(table, c["columns"]) for c in found if c["foreign_key"] and c["columns"][0] not in leading]
    assert unindexed == []


def test_finding_the_waiting_cards_reads_no_other_card(cast):
    if connection.vendor != "sqlite":
        pytest.skip("PostgreSQL plans from statistics, which a test's few rows do not give.")
    waiting = cards.waiting_at(cast.table)
    for query in (waiting, waiting.values("pk")):
        assert "waiting_cards" in query.explain()
