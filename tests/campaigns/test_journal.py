from importlib import import_module

import pytest
from django.apps import apps

from campaigns.markdown import to_html
from campaigns.models import JournalEntry, SharedContact
from campaigns.operations.secrecy import entry_named_in
from characters.models import Event
from characters.storage.versions import version_of
from rules.engine.base import limits


@pytest.mark.parametrize(
    "text",
    [
        "<script>x</script>",
        "<img src=x onerror=x>",
        "[a](javascript:x)",
        "![a](https://example.org/a.png)",
        "|a|\n|-:|\n|b|",
    ],
)
def test_markdown_runs_and_loads_nothing(text):
    assert not any(danger in to_html(text) for danger in ("<script", "<img", 'href="javascript', "style="))


def test_markdown_is_rendered_below_the_pages_own_headings():
    assert to_html("# Clues\n**Ares**") == "<h3>Clues</h3>\n<p><strong>Ares</strong></p>\n"


def test_a_gm_only_entry_reaches_no_player(cast):
    cast.gm.do("campaigns:save_entry", cast.table, title="Traitor", body="The driver", gm_only="on")
    cast.owner.do("campaigns:save_entry", cast.table, title="Recap", body="We *ran*")
    secret = JournalEntry.objects.get(gm_only=True)
    assert "The driver" in cast.gm.read("campaigns:journal", cast.table)
    seen = [cast.fellow.read(f"campaigns:{page}", cast.table) for page in ("journal", "log", "recent")]
    assert "We ran" in seen[0]
    assert "Traitor" not in " ".join([*seen, cast.fellow.export(cast.table)])
    assert cast.fellow.get("campaigns:entry_form", cast.table, entry=secret.pk).status_code == 404
    assert cast.fellow.post("campaigns:save_entry", cast.table, entry=secret.pk, title="x").status_code == 404


def test_a_stale_edit_is_refused_and_a_removal_can_be_undone(cast):
    cast.owner.do("campaigns:save_entry", cast.table, title="Recap", body="One")
    entry = JournalEntry.objects.get()
    form = {"entry": entry.pk, "title": "Recap", "version": version_of(entry.content)}
    cast.gm.do("campaigns:save_entry", cast.table, body="Two", **form)
    cast.owner.refused("campaigns:save_entry", cast.table, body="Three", status=409, **form)
    form["version"] = version_of(JournalEntry.objects.get().content)
    cast.owner.do("campaigns:save_entry", cast.table, body="Two", removed="on", **form)
    assert "Nothing is written" in cast.gm.read("campaigns:journal", cast.table)
    cast.owner.do("undo", cast.table, event=Event.objects.latest("pk").pk)
    assert "Two" in cast.gm.read("campaigns:journal", cast.table)


def test_a_shared_contact_shows_on_the_sheets_that_know_them(cast):
    latch, moth = cast.approved(cast.fellow, "decker"), cast.approved(cast.fellow, "mage")
    ties = {f"loyalty-{cast.runner.pk}": 4, f"loyalty-{latch.pk}": 1}
    cast.gm.do("campaigns:save_contact", cast.table, name="Lune", connection=5, gm_notes="a dragon", **ties)
    contact = SharedContact.objects.get()
    form = {"contact": contact.pk, "version": version_of(contact.content), "gm_notes": "a dragon", **ties}
    cast.gm.do("campaigns:save_contact", cast.table, name="Lune", connection=6, **form)
    assert "Lune Connection 6 · Loyalty 4 to Vesper" in cast.owner.read("campaigns:runner_contacts", cast.runner)
    assert "Lune Connection 6 · Loyalty 1 to Latch" in cast.fellow.read("campaigns:runner_contacts", latch)
    assert "Lune" not in cast.fellow.read("campaigns:runner_contacts", moth)
    assert "dragon" in cast.gm.read("campaigns:contacts", cast.table)
    assert "dragon" not in cast.owner.read("campaigns:contacts", cast.table) + cast.owner.read(
        "campaigns:runner_contacts", cast.runner
    )


def change(cast, entry, **typed):
    entry.refresh_from_db()
    form = {"entry": entry.pk, "title": entry.title, "version": version_of(entry.content)}
    cast.gm.do("campaigns:save_entry", cast.table, **form | typed)


def test_an_entry_that_is_shared_again_does_not_bring_back_its_secret_titles(cast):
    cast.gm.do("campaigns:save_entry", cast.table, title="Rumours")
    entry = JournalEntry.objects.get()
    change(cast, entry, title="The driver did it", gm_only="on")
    assert "Journal:" not in cast.owner.read("campaigns:log", cast.table)
    change(cast, entry, title="What we know")
    log = cast.owner.read("campaigns:log", cast.table)
    assert "Changed “What we know”" in log
    assert "driver" not in log


def test_removing_an_entry_saves_nothing_else_from_its_form(cast):
    cast.gm.do("campaigns:save_entry", cast.table, title="Traitor", body="The driver", gm_only="on")
    entry = JournalEntry.objects.get()
    change(cast, entry, title="", removed="on")
    entry.refresh_from_db()
    assert entry.content == {"title": "Traitor", "body": "The driver", "gm_only": True, "removed": True}


def test_players_are_not_told_of_a_change_to_the_gms_notes(cast):
    cast.gm.do("campaigns:save_contact", cast.table, name="Lune")
    contact = SharedContact.objects.get()
    form = {"contact": contact.pk, "version": version_of(contact.content), "name": "Lune"}
    cast.gm.do("campaigns:save_contact", cast.table, gm_notes="a dragon", **form)
    assert "Changed “Lune”" in cast.gm.read("campaigns:log", cast.table)
    assert "Changed" not in cast.owner.read("campaigns:log", cast.table)


@pytest.mark.parametrize(
    ("line", "title"),
    [
        ("Journal: Added “The “real” plan”", "The “real” plan"),
        ("Undid: Journal: Removed “Plan”", "Plan"),
        ("Journal\u00a0: A ajouté «\u00a0Le plan\u00a0»", "Le plan"),
        ("Contacts: Added “Journal”", None),
    ],
)
def test_an_imported_line_names_its_entry(line, title):
    assert entry_named_in(line) == title


@pytest.mark.parametrize(
    ("route", "limit", "field"),
    [("save_entry", "JOURNAL_ENTRIES", "title"), ("save_contact", "SHARED_CONTACTS", "name")],
)
def test_past_the_limit_nothing_is_added_and_the_rest_can_be_changed(cast, monkeypatch, route, limit, field):
    monkeypatch.setattr(limits, limit, 1)
    cast.gm.do(f"campaigns:{route}", cast.table, **{field: "One"})
    assert "at most" in cast.gm.refused(f"campaigns:{route}", cast.table, **{field: "Two"})[""]
    cast.gm.do("undo", cast.table, event=Event.objects.latest("pk").pk)
    cast.gm.do(f"campaigns:{route}", cast.table, **{field: "Two"})


def test_the_migration_withdraws_the_lines_that_version_1_left_to_the_players(cast):
    for title, gm_only in (("Recap", ""), ("Withdrawn", "on"), ("Never shown", "on")):
        cast.gm.do("campaigns:save_entry", cast.table, title=title, gm_only=gm_only)
    never_shown = JournalEntry.objects.latest("pk")
    change(cast, never_shown, removed="on")
    JournalEntry.objects.filter(pk=never_shown.pk).update(gm_only=False)
    cast.table.events.filter(kind="journal").exclude(data__id=never_shown.pk, data__after__removed=False).update(
        audience="table"
    )
    line = {"kind": "imported", "audience": "table", "stored_summary": "Journal: Changed “Withdrawn”"}
    cast.table.events.create(number=1_000, **line)
    assert cast.owner.read("campaigns:log", cast.table).count("Journal:") == 4
    import_module("campaigns.migrations.0004_journal_secrecy").withdraw_lines(apps, None)
    log = cast.owner.read("campaigns:log", cast.table)
    assert (log.count("Journal:"), "Added “Recap”" in log) == (1, True)
