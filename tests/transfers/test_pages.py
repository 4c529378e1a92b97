"""Runners and campaigns, out and in through the routes."""

from base64 import b64encode
from io import BytesIO

import jsonschema
import pytest
from django.test import Client
from PIL import Image

from campaigns.models import JournalEntry, SharedContact
from campaigns.operations import membership
from characters.building.review import review_of
from characters.models import Character, Table
from characters.storage.portraits import Allowance
from rules.systems import SYSTEMS
from tests.cast import Cast, Person, fresh, text_of, url
from tests.transfers.files import campaign, runner, upload

pytestmark = pytest.mark.django_db


def picture():
    output = BytesIO()
    Image.effect_noise((60, 90), 50).save(output, "PNG")
    return upload(output.getvalue(), "face.png")


def newest():
    return Character.objects.latest("pk")


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_played_runner_exports_the_same_after_an_import(system):
    cast = Cast(system, "street-samurai")
    cast.owner.do("upload_portrait", cast.runner, portrait=picture())
    cast.owner.do("damage", cast.runner, key="stun", boxes=3)
    cast.gm.do("campaigns:pay", cast.table, runner=[cast.runner.pk], karma=25, nuyen="1200.50", reason="Dock job")
    file = cast.owner.get("transfers:export", cast.runner).content
    assert "Save the runner" in text_of(cast.outsider.do("transfers:preview", file=upload(file)))
    assert newest() == cast.runner
    cast.outsider.do("transfers:save", file=upload(file, "wrong.chum5"))
    assert fresh(newest()).build == fresh(cast.runner).build
    assert cast.outsider.get("transfers:export", newest()).content == file
    assert "Dock job" in cast.outsider.read("history", newest())


def test_a_player_s_export_holds_none_of_the_gm_s_secrets():
    cast = Cast("sr5", "decker")
    Character.objects.filter(pk=cast.runner.pk).update(state={"gm.overwatch": 17})
    assert "state" not in cast.owner.get("transfers:export", cast.runner).json()
    assert cast.gm.get("transfers:export", cast.runner).json()["state"] == {"gm.overwatch": 17}


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"version": 99}, "Upgrade Safehouse"), ({"portrait": "AAAA"}, "not a whole JPEG"), ({"portrait": "?"}, "base64")],
)
def test_one_bad_file_among_several_stores_nothing(change, cause):
    person, good = Person("olive"), dict(SYSTEMS["sra"].content.archetypes["face"])
    assert cause in text_of(person.do("transfers:preview", file=[upload(good), upload(good | change)]))
    refusal = person.refused("transfers:save", file=[upload(good), upload(good | change, "bad.json")])["file"]
    assert refusal.startswith("bad.json")
    assert not Table.objects.exists()
    person.do("transfers:save", file=[upload(good), upload(good)])
    assert Character.objects.count() == 2


def test_the_portraits_and_the_ledgers_of_one_import_are_limited_together(solo, monkeypatch):
    for module in ("views", "campaign_import"):
        monkeypatch.setattr(f"transfers.{module}.Allowance", lambda: Allowance(pixels=60 * 90))
    monkeypatch.setattr("transfers.views._MOST_LEDGER_LINES", 1)
    pictured, paid = runner(portrait=b64encode(picture().read()).decode()), runner(ledger=[{"karma": 1}])
    both = campaign(characters=[{"sheet": pictured}] * 2)
    assert "megapixels in all" in solo.refused("transfers:import_campaign", file=upload(both))["file"]
    assert "megapixels in all" in solo.refused("transfers:save", file=[upload(pictured), upload(pictured)])["file"]
    assert "too long together" in solo.refused("transfers:save", file=[upload(paid), upload(paid)])["file"]
    solo.do("transfers:save", file=[upload(pictured), upload(paid)])


def test_an_imported_runner_s_findings_are_shown_to_the_gm_and_block_nothing():
    cast = Cast("sr5", "face")
    file = {"format": "safehouse-character", "version": 1, "system": "sr5", "metatype": "human", "stage": "play"}
    cast.owner.do("transfers:save", file=upload(file | {"name": "Giant", "attributes": {"BOD": 9}}))
    giant = newest()
    cast.owner.do("move", giant, table=cast.table.pk)
    cast.owner.do("campaigns:submit", giant)
    (finding, _), *_ = review_of(fresh(giant)).waived
    assert str(finding.message) in cast.gm.read("campaigns:approvals", cast.table)
    cast.gm.do("campaigns:approve", giant, revision=fresh(giant).character.revision)
    assert fresh(giant).character.approval == "approved"


def without_arrival(file):
    """All but the lines that the import itself adds to the log, and who holds the runners."""
    return file | {"log": None, "characters": [seat | {"player": None} for seat in file["characters"]]}


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_campaign_moves_to_another_gm_who_hands_the_runners_over(system):
    cast = Cast(system, "street-samurai")
    table, draft = cast.table, cast.draft
    cast.gm.do("campaigns:add_npcs", table, npc="security-guard", count=2, reveal="hidden")
    cast.gm.do("campaigns:save_entry", table, title="The mole", body="It is the fixer.", gm_only="on")
    cast.owner.do("roll", cast.runner, test="test:perception" if system == "sr3" else "skill:perception")
    SharedContact.objects.create(campaign_id=table.pk, name="Ma", connection=3, loyalties={str(draft.pk): 4})
    if system == "sr3":
        cast.gm.do("campaigns:add_host", table, name="Archive", sheaf="4 Probe-4")
        assert cast.gm.get("transfers:export", newest()).json()["characters"][-1]["sheet"]["name"] == "Archive"
    file = cast.gm.get("transfers:export_campaign", table).json()
    jsonschema.validate(file, Client().get(url("transfers:schema", "campaign")).json())

    cast.outsider.do("transfers:import_campaign", file=upload(file))
    moved = Table.objects.latest("pk")
    again = cast.outsider.get("transfers:export_campaign", moved).json()
    assert without_arrival(again) == without_arrival(file)
    assert [line for line in again["log"] if line in file["log"]][-len(file["log"]) :] == file["log"]
    assert JournalEntry.objects.get(campaign=moved.pk).gm_only

    held = moved.characters.get(name=cast.runner.name)
    assert cast.outsider.refused("transfers:hand_over", held, user=cast.fellow.user.pk)
    membership.join(cast.fellow.actor, moved.campaign.invitations.get().token)
    assert "Hand over" in cast.outsider.read("campaigns:members", moved)
    cast.outsider.do("transfers:hand_over", held, user=cast.fellow.user.pk)
    cast.fellow.do("damage", held, key="stun", boxes=1)
    log = cast.fellow.read("campaigns:log", moved)
    assert "Perception" in log
    assert "Security guard" not in log
    assert "The mole" not in log


def test_a_character_file_is_not_a_campaign():
    refusal = Person("gina").refused(
        "transfers:import_campaign", file=upload(dict(SYSTEMS["sra"].content.archetypes["face"]))
    )
    assert "not a Safehouse campaign" in refusal["file"]
    assert not Table.objects.exists()


def test_an_sr5_runner_and_an_npc_convert_to_copies_in_sra():
    cast = Cast("sr5", "street-samurai")
    before = fresh(cast.runner).build
    cast.gm.do("campaigns:add_npcs", cast.table, npc="security-guard")
    for person, original in ((cast.gm, newest()), (cast.owner, cast.runner)):
        assert "Agility" in person.read("transfers:conversion", original)
        person.do("transfers:save_conversion", original)
        assert (newest().table.system_key, newest().owner) == ("sra", person.user)
        assert original.name in person.read("sheet", newest())
    assert fresh(cast.runner).build == before
    assert cast.owner.refused("transfers:save_conversion", newest())
