"""Whatever is exported can be imported, with nothing left out."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest
from asgiref.sync import async_to_sync
from asgiref.testing import ApplicationCommunicator

from characters.models import Character, Table
from rules.engine.base import limits
from rules.files.campaign import writing
from rules.files.text import sizes
from rules.files.text.json_text import read_json
from rules.systems import SYSTEMS
from srasite.hosting.upload_limit import limit_uploads
from tests.cast import fresh, text_of, url
from tests.transfers.files import campaign, content_of, exported, imported, lines, runner, upload

pytestmark = pytest.mark.django_db
MB = 1 << 20


def own_files(person):
    with ZipFile(BytesIO(content_of(person.get("accounts:download")))) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def with_notes(count, length):
    return runner(
        name="Packrat", possessions=[{"kind": "gear", "name": "Diary", "entry": {}, "notes": "n" * length}] * count
    )


@pytest.mark.slow
def test_a_campaign_with_1020_removed_npcs_comes_back(solo):
    seats = [{"npc": True, "archived": True, "sheet": runner(name=f"Guard {number}")} for number in range(1_020)]
    contact = {"name": "Ma", "loyalties": {"1020": 3}}
    file = campaign(characters=seats, contacts=[contact], log=[{"text": "Fell", "character": 1_020}])
    table = imported(solo, exported(solo, imported(solo, file)))
    assert table.characters.filter(archived=True).count() == 1_020
    last = table.events.get(stored_summary="Fell").character
    assert (last.name, table.campaign.contacts.get().loyalties) == ("Guard 1019", {str(last.pk): 3})


@pytest.mark.slow
def test_a_long_log_and_a_long_ledger_are_not_cut(solo):
    ledger = [{"reason": f"Job {number}", "karma": 1} for number in range(20_001)]
    file = campaign(characters=[{"sheet": runner(karma=20_001, ledger=ledger)}], log=lines(50_001))
    again = json.loads(exported(solo, imported(solo, file)))
    assert [line["text"] for line in again["log"][1:]] == [line["text"].strip() for line in file["log"]]
    assert [line["reason"] for line in again["characters"][0]["sheet"]["ledger"]] == [line["reason"] for line in ledger]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_campaign_may_be_larger_than_any_other_upload(solo, monkeypatch, encoding):
    monkeypatch.setattr(limits, "FILE_BYTES", 25_000)
    seat = {"npc": True, "archived": True, "sheet": dict(SYSTEMS["sra"].content.archetypes["face"])}
    written = exported(solo, imported(solo, campaign(name="Montréal", characters=[seat] * 4)))
    assert len(written) > limits.FILE_BYTES
    assert written in own_files(solo).values()
    # As an editor might save it: the lists come before the header.
    table = imported(
        solo, json.dumps(json.loads(written), indent=1, sort_keys=True, ensure_ascii=False).encode(encoding)
    )
    assert (table.name, table.characters.count()) == ("Montréal", 4)


def test_a_runner_s_file_drops_its_indentation_to_fit(solo, monkeypatch):
    solo.do("transfers:save", file=upload(with_notes(50, 10)))
    original = Character.objects.get()
    monkeypatch.setattr(limits, "FILE_BYTES", len(content_of(solo.get("transfers:export", original))) - 1)
    file = content_of(solo.get("transfers:export", original))
    assert file in own_files(solo).values()
    solo.do("transfers:save", file=upload(file))
    assert fresh(Character.objects.latest("pk")).build == fresh(original).build


def test_an_opening_balance_past_what_can_be_typed_comes_back(solo):
    file = runner(ledger=[{"karma": limits.KARMA, "nuyen": limits.NUYEN}] * 3)
    for _ in range(2):
        solo.do("transfers:save", file=upload(file))
        file = solo.get("transfers:export", Character.objects.latest("pk")).json()
    assert [line["karma"] for line in file["ledger"]] == [-3 * limits.KARMA, *[limits.KARMA] * 3]


@pytest.mark.parametrize(
    ("limit", "cause"),
    [
        ((limits, "FILE_BYTES", 5_000), "Packrat: It holds more than"),
        ((sizes, "LEDGER_LINES", 1), "Packrat: Its ledger has more than 1 lines"),
        ((writing, "CAMPAIGN_BYTES", 5_000), "The file is larger than"),
        ((writing, "CAMPAIGN_LISTS", sizes.CAMPAIGN_LISTS | {"log": 2}), "log: At most 2 entries"),
    ],
)
def test_an_export_that_import_would_refuse_says_why_and_is_still_among_one_s_own_data(solo, monkeypatch, limit, cause):
    sheet = with_notes(2, 3_000) | {"ledger": [{"karma": 0}] * 2}
    table = imported(solo, campaign(characters=[{"sheet": sheet}], log=lines(3)))
    whole = exported(solo, table)
    monkeypatch.setattr(*limit)
    refusal = solo.get("transfers:export_campaign", table)
    assert refusal.status_code == 422
    assert cause in text_of(refusal)
    assert solo.get("transfers:export", table.characters.get()).status_code == (422 if "Packrat" in cause else 200)
    files = own_files(solo)
    assert whole in files.values()
    assert cause in files["too-large-to-import.txt"].decode()


def test_a_file_cannot_seat_more_than_a_table_could(solo, monkeypatch):
    monkeypatch.setattr("rules.files.campaign.reading._MOST_PRESENT", 1)
    file = campaign(characters=[{"sheet": runner(), "archived": archived} for archived in (True, False, False)])
    assert "characters.3: A table holds 1" in solo.refused("transfers:import_campaign", file=upload(file))["file"]
    assert not Table.objects.exists()


async def _accepting(scope, receive, send):
    if (await receive())["type"] == "http.request":
        await send({"type": "http.response.start", "status": 200})


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize(
    ("route", "size", "is_logged_in", "status"),
    [
        ("import_campaign", 200 * MB, True, 200),
        ("import_campaign", 201 * MB, True, 413),
        ("import_campaign", 21 * MB, False, 401),
        ("upload_books", 300 * MB, True, 200),
        ("upload_books", 301 * MB, True, 413),
        ("upload_books", 21 * MB, False, 401),
        ("save", 21 * MB, True, 413),
    ],
)
def test_only_a_campaign_or_books_from_a_user_may_pass_20_mb(solo, route, size, is_logged_in, status):
    cookie = f"sessionid={solo.session_key if is_logged_in else 'made-up-session'}"
    headers = [(b"cookie", cookie.encode()), (b"content-length", str(size).encode())]

    @async_to_sync
    async def answer():
        path = url(route, 1) if route == "upload_books" else url(f"transfers:{route}")
        scope = {"type": "http", "path": path, "headers": headers}
        request = ApplicationCommunicator(limit_uploads(_accepting), scope)
        await request.send_input({"type": "http.request", "body": b""})
        return (await request.receive_output(30))["status"]

    assert answer() == status


def test_a_table_file_is_written_to_fit_or_refused(cast, monkeypatch):
    cast.gm.do("save_entry", cast.table, kind="gear", name="Lucky coin")
    indented = cast.gm.get("export_content", cast.table)
    monkeypatch.setattr(limits, "FILE_BYTES", len(indented.content) - 1)
    fitted = cast.gm.get("export_content", cast.table)
    assert read_json(fitted.content) == indented.json()
    monkeypatch.setattr(limits, "FILE_BYTES", len(fitted.content) - 1)
    assert "could not be imported again" in text_of(cast.gm.get("export_content", cast.table))


def test_an_empty_account_can_take_a_campaign_with_more_runners_than_it_could_make(solo, monkeypatch):
    monkeypatch.setattr(limits, "RUNNERS", 2)
    imported(solo, campaign(characters=[{"sheet": runner(), "archived": True}] * 3))
    assert solo.user.characters.count() == 3
    assert "2 runners at most" in str(solo.refused("transfers:save", file=upload(runner())))
