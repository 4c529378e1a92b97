"""Books come to a table or to the server, and go again."""

import json
from io import BytesIO, StringIO
from weakref import WeakValueDictionary
from zipfile import ZipFile

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from characters.models import Event, ShelvedBook, StoredBook, book_packs
from characters.models.library_cache import forget_libraries
from characters.operations.table.book_plans import ticking
from characters.operations.table.rule_changes import change_rules
from characters.storage.books import reading
from rules.engine.base import limits
from rules.engine.base.errors import RuleError
from srasite.accounts.deletion import delete_account
from tests.cast import Cast, fresh, text_of
from tests.characters.books.shelf import COAT, chummer_files, host, load, made_up_book, now, tick, uploads


def price_at(table):
    entry = now(table).library.entries.get(COAT)
    return entry and entry.nuyen[0]


def depth():
    return len(connection.atomic_blocks)


def undo_last(gm, table, kind="books"):
    return gm.post("undo", table, event=Event.objects.filter(kind=kind, undone_by=None).latest("pk").pk)


def books(*arguments):
    out = StringIO()
    call_command("books", *map(str, arguments), "--json", stdout=out)
    return json.loads(out.getvalue())


def test_an_upload_is_reported_ticks_nothing_and_acts_once(cast):
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, content in chummer_files().items():
            archive.writestr(f"Chummer/data/{name}", content)
    for _ in range(2):
        cast.gm.do("upload_books", cast.table, file=uploads({"c.zip": packed.getvalue()}), action_key="the-same-tap")
    assert [str(event.summary) for event in Event.objects.filter(kind="books")] == ["Books: Loads Core Book, Test Book"]
    assert now(cast.table).library.unticked == {"TB": "Test Book"}
    page = cast.gm.read("books", cast.table)
    for words in ("2 books are loaded", "For French names", "Test Book TB · 1 option · 1 skipped", "Bad Coat"):
        assert words in page
    assert "Remove this book" in cast.gm.read("book_report", cast.table, code="TB")
    assert "Remove this book" not in cast.owner.read("book_report", cast.table, code="TB")


def test_a_partial_upload_names_what_is_missing_and_changes_nothing(cast):
    load(cast.gm, cast.table)
    files = {name: content for name, content in chummer_files().items() if name != "weapons.xml"}
    assert "missing: weapons.xml" in cast.gm.refused("upload_books", cast.table, file=uploads(files))["file"]
    assert (StoredBook.objects.count(), price_at(cast.table)) == (1, 700)


def test_a_reading_that_takes_too_long_is_stopped(cast, monkeypatch):
    monkeypatch.setattr(reading, "_MOST_SECONDS", 0)
    assert "took more than" in cast.gm.refused("upload_books", cast.table, file=uploads())["file"]


@pytest.mark.parametrize("limit", ["BOOKS", "BOOK_ENTRIES", "BOOK_BYTES", "ACCOUNT_BOOK_BYTES"])
def test_books_past_a_quota_are_not_stored(cast, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 0)
    with pytest.raises(RuleError, match="Remove some"):
        load(cast.gm, cast.table)
    assert not StoredBook.objects.exists()


def test_a_table_s_book_takes_the_place_of_the_server_s_there_alone(cast):
    other = cast.outsider.runner(system="sr5").table
    host()
    load(cast.gm, cast.table, made_up_book(nuyen=900))
    assert (price_at(cast.table), price_at(other)) == (900, 700)
    host(made_up_book(nuyen=800))
    assert (price_at(cast.table), price_at(other)) == (900, 800)
    cast.gm.do("remove_books", cast.table, code="TB")
    assert price_at(cast.table) == price_at(cast.outsider.runner(system="sra").table) == 800


def test_the_same_books_are_stored_and_parsed_once(cast):
    solo = cast.gm.runner(system="sr5").table
    load(cast.gm, cast.table)
    assert "Rain City" in cast.gm.read("books", solo)
    assert "Rain City" not in cast.outsider.read("books", strange := cast.outsider.runner(system="sr5").table)
    assert cast.outsider.post("take_books", strange, source=cast.table.pk).status_code == 404
    cast.gm.do("take_books", solo, source=cast.table.pk)
    tick(cast.gm, solo, "TB")
    assert StoredBook.objects.count() == 1
    assert now(solo).library.entries is now(cast.table).library.entries
    assert load(cast.gm, solo) is None


def test_two_releases_share_the_entries_that_are_alike(cast):
    solo = cast.gm.runner(system="sr5").table
    load(cast.gm, cast.table)
    load(cast.gm, solo, made_up_book(has_gnome=False))
    assert now(solo).library.entries[COAT] is now(cast.table).library.entries[COAT]


def test_books_that_were_dropped_from_memory_are_read_again(cast, monkeypatch):
    monkeypatch.setattr(book_packs, "_MOST_ENTRIES", 0)
    load(cast.gm, cast.table)
    before = now(cast.table).library
    load(cast.gm, cast.gm.runner(system="sr5").table, made_up_book(nuyen=31))
    assert now(cast.table).library is not before
    assert price_at(cast.table) == 700


@pytest.mark.parametrize("is_roll", [True, False])
def test_a_write_parses_the_books_outside_its_lock_and_acts_once(cast, monkeypatch, is_roll):
    load(cast.gm, cast.table)
    monkeypatch.setattr(book_packs, "_packs", WeakValueDictionary())
    forget_libraries()
    depths, parse, events = [], book_packs._parsed_pack, Event.objects.count()
    monkeypatch.setattr(book_packs, "_parsed_pack", lambda *given: depths.append(depth()) or parse(*given))
    if is_roll:
        cast.owner.do("roll", cast.runner, test="attribute:AGI")
    else:
        change_rules(cast.gm.actor, cast.table.pk, lambda table: ticking(table, ["TB"]))
    assert (depths, Event.objects.count()) == ([depth()], events + 1)


def test_a_sheet_takes_no_more_queries_with_books(cast, django_assert_num_queries, django_assert_max_num_queries):
    cast.owner.get("sheet", cast.runner)
    with django_assert_max_num_queries(100) as without:
        cast.owner.get("sheet", cast.runner)
    count = len(without)
    host()
    load(cast.gm, cast.table, made_up_book("OB"))
    cast.owner.get("sheet", cast.runner)
    with django_assert_num_queries(count):
        cast.owner.get("sheet", cast.runner)


def test_loading_reloading_and_removing_are_undone_in_turn(cast):
    load(cast.gm, cast.table)
    reloaded = load(cast.gm, cast.table, made_up_book(nuyen=900))
    cast.gm.do("remove_books", cast.table)
    assert "because of a later change" in text_of(cast.gm.post("undo", cast.table, event=reloaded.pk))
    assert undo_last(cast.owner, cast.table).status_code == 403
    prices = [price_at(cast.table)]
    for _ in range(3):
        undo_last(cast.gm, cast.table)
        prices.append(price_at(cast.table))
    assert prices == [None, 900, 700, None]


def test_only_the_latest_former_books_are_kept(cast, monkeypatch):
    monkeypatch.setattr(limits, "BOOK_BYTES", StoredBook.of(made_up_book()).size)
    for nuyen in (700, 800, 900):
        load(cast.gm, cast.table, made_up_book(nuyen=nuyen))
    assert StoredBook.objects.count() == 2
    assert undo_last(cast.gm, cast.table).status_code == 200
    assert "no longer kept" in text_of(undo_last(cast.gm, cast.table))


def test_a_deleted_account_leaves_only_the_books_that_others_have(cast):
    load(cast.gm, cast.table)
    for book in (made_up_book(), made_up_book(nuyen=5)):
        load(cast.outsider, cast.outsider.runner(system="sr5").table, book)
    delete_account(cast.outsider.user)
    assert (StoredBook.objects.count(), ShelvedBook.objects.get().table) == (1, cast.table)


def test_an_sr3_table_has_no_books(db):
    host()
    cast = Cast("sr3", "street-samurai")
    assert now(cast.table).library is cast.table.system.content.library
    assert cast.gm.get("books", cast.table).status_code == 404
    assert "Books" not in cast.gm.read("house_rules", cast.table)


def test_the_host_adds_lists_and_removes_books(cast, tmp_path):
    for name, content in chummer_files().items():
        (tmp_path / name).write_bytes(content)
    assert books("check", tmp_path)["loaded"] == 1
    assert books("list") == []
    assert [each["name"] for each in books("add", tmp_path)["skipped"]] == ["Bad Coat"]
    assert [(each["code"], each["loaded"]) for each in books("list")] == [("SR5", 0), ("TB", 1)]
    assert "Loaded by the server's host" in cast.gm.read("book_report", cast.table, code="TB")
    assert fresh(cast.runner).sheet.rules.library.named("Fog Coat")
    assert books("remove", "tb")["name"] == "Test Book"
    assert not fresh(cast.runner).sheet.rules.library.named("Fog Coat")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["remove", "XX"], "no book with the code “XX”"), (["add"], "needs a Chummer5a"), (["add", "/no/such"], "Cannot")],
)
def test_the_command_names_the_cause(db, arguments, cause):
    with pytest.raises(CommandError, match=cause):
        books(*arguments)
