import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from django.apps import apps
from django.db import connection
from django.test import Client

from campaigns.models import Campaign
from campaigns.operations import journal, membership, team
from campaigns.payouts import Payout
from characters.models import Card, Character, Event, Membership, Role, Table
from characters.operations.runners import lifecycle, profile
from rules.files.character.reading import read_character
from srasite.accounts.models import User
from tests.cast import PASSWORD, Person, fresh, text_of, url


def downloaded(person):
    with ZipFile(BytesIO(person.get("accounts:download").content)) as archive:
        return {name: json.loads(archive.read(name)) for name in archive.namelist()}


def delete(person, password=PASSWORD):
    response = person.client.post(url("accounts:delete"), {"password": password})
    connection.check_constraints()
    return response


def all_rows():
    models = [model for model in apps.get_models() if model._meta.app_label in ("accounts", "campaigns", "characters")]
    return [row for model in models for row in model.objects.values()]


@pytest.fixture
def played(cast):
    profile.set_story(cast.owner.actor, cast.runner.pk, "Olive's secret")
    profile.set_portrait(cast.owner.actor, cast.runner.pk, b"picture")
    cast.owner.do("roll", cast.runner, test="skill:dodge")
    cast.owner.do("roll", cast.runner, test="skill:athletics", start="extended", target=50)
    cast.owner.do("damage", cast.runner, key="stun", boxes=2)
    cast.owner.do("undo", cast.table, event=Event.objects.filter(kind="damage").get().pk)
    cast.owner.do("damage", cast.runner, key="stun", boxes=1)
    cast.owner.do("roll", cast.runner, move="rest")
    assert Card.objects.exists()
    team.pay(cast.gm.actor, cast.table.pk, Payout("Job", [cast.runner.pk], karma_each=7, nuyen_in_all=100))
    journal.save_entry(cast.owner.actor, cast.table.pk, 0, journal.EntryChanges(title="Recap", body="We ran."))
    journal.save_entry(
        cast.gm.actor, cast.table.pk, 0, journal.EntryChanges(title="Plot", body="The twist", gm_only=True)
    )
    return cast


def test_the_download_holds_ones_own_things_and_no_secrets(played):
    solo = played.owner.runner("face", name="../Ёж")
    files = downloaded(played.owner)
    assert files["account.json"]["campaigns"] == [{"name": "Rain City", "role": "player"}]
    assert read_character(files[f"runners/{solo.pk}-ёж.json"]).build.name == "../Ёж"
    assert files[f"runners/{played.runner.pk}-vesper.json"]["story"] == "Olive's secret"
    assert [entry["title"] for entry in files["journal.json"]] == ["Recap"]
    assert files["rolls.json"][0]["dice"]
    assert "The twist" not in str(files)
    assert played.owner.user.password not in str(files)
    assert "The twist" in str(downloaded(played.gm)[f"campaigns/{played.table.pk}-rain-city.json"])
    assert set(downloaded(played.fellow)) == {"account.json", "journal.json", "rolls.json"}


def test_a_blind_roll_stays_out_of_the_download(cast):
    cast.owner.do("roll", cast.runner, test="skill:dodge", audience="gm")
    assert downloaded(cast.owner)["rolls.json"] == []


def test_deleting_needs_the_password_and_pauses_guessing(cast):
    assert "That is not your password" in text_of(delete(cast.owner, "guess"))
    for _ in range(4):
        delete(cast.owner, "guess")
    assert delete(cast.owner).status_code == 429
    assert User.objects.filter(username="olive").exists()


def test_a_solo_player_leaves_nothing_and_frees_the_name(solo):
    runner = solo.runner("face")
    solo.do("roll", runner, test="skill:dodge")
    membership.create_campaign(solo.actor, "Empty", runner.table.system)
    other_device = Client()
    other_device.force_login(solo.user)
    assert "Empty has no other member, and is deleted" in solo.read("accounts:delete")
    assert delete(solo).status_code == 302
    assert all_rows() == []
    Person("sol")
    assert other_device.get(url("accounts:whoami")).status_code == 302


def test_a_players_runner_goes_and_the_log_stays(played):
    log = played.gm.export(played.table)
    assert "Your runners are deleted: Vesper" in played.owner.read("accounts:delete")
    delete(played.owner)
    assert played.gm.export(played.table).startswith(log.replace(",olive,", ",,"))
    assert "a deleted account" in played.fellow.read("campaigns:log", played.table)
    assert "Recap" in played.fellow.read("campaigns:journal", played.table)
    assert "Vesper" in played.gm.read("campaigns:recent", played.table)
    assert played.gm.get("sheet", played.runner).status_code == 404
    assert not played.table.characters.exists()
    assert "Olive's secret" not in str(all_rows())
    for event in played.table.events.all():
        assert played.gm.post("undo", played.table, event=event.pk).status_code in (200, 422)


def test_a_campaign_passes_to_its_longest_standing_member(played):
    build = fresh(played.runner).build
    assert "olive becomes the GM of Rain City" in played.gm.read("accounts:delete")
    delete(played.gm)
    assert Membership.objects.get(table=played.table, role=Role.GM).user == played.owner.user
    assert fresh(played.runner).build == build


def test_a_runner_that_left_outlives_its_campaign(played):
    membership.leave(played.owner.actor, played.table.pk)
    membership.leave(played.fellow.actor, played.table.pk)
    build = fresh(played.runner).build
    delete(played.gm)
    assert not Campaign.objects.exists()
    assert "The twist" not in str(all_rows())
    assert fresh(played.runner).build == build
    assert "Job" in played.owner.read("history", played.runner)
    assert downloaded(played.owner)["rolls.json"]


def test_nothing_is_left_once_everyone_has_gone(played):
    lifecycle.move_to_campaign(played.fellow.actor, played.fellow.runner("face").pk, played.table.pk)
    for person in (played.owner, played.gm, played.fellow, played.outsider):
        delete(person)
    assert (Table.objects.count(), Character.objects.count(), all_rows()) == (0, 0, [])
