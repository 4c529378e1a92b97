"""A table's custom content follows a runner to a new table of its own."""

from characters.models import Character
from rules.engine.base import limits
from tests.cast import fresh


def content_of(character):
    table = fresh(character).character.table
    return {entry.name for entry in table.library.own.entries.values()} | {
        skill.name for skill in table.library.own.skills.values()
    }


def furnish(person, table, entry, skill):
    person.do("save_entry", table, kind="gear", name=entry)
    person.do("save_skill", table, name=skill, category="physical", attribute="AGI")


def test_a_copy_has_its_own_copy_of_the_entries(solo):
    runner = solo.runner("face")
    furnish(solo, runner.table, "Charm", "Parkour")
    solo.do("copy", runner)
    solo.do("campaigns:delete_character", runner)
    assert content_of(Character.objects.get()) == {"Charm", "Parkour"}


def test_a_runner_comes_home_to_its_own_content_and_the_campaigns(cast):
    runner = cast.owner.runner("face")
    furnish(cast.owner, runner.table, "Charm", "Parkour")
    furnish(cast.gm, cast.table, "Totem", "Juggling")
    for _ in range(2):
        cast.owner.do("move", runner, table=cast.table.pk)
        assert content_of(runner) == {"Totem", "Juggling"}
        cast.owner.do("withdraw", runner)
        assert content_of(runner) == {"Charm", "Parkour", "Totem", "Juggling"}


def test_its_own_entries_come_first_when_both_do_not_fit(cast, monkeypatch):
    runner = cast.owner.runner("face")
    cast.owner.do("save_entry", runner.table, kind="gear", name="Charm")
    cast.gm.do("save_entry", cast.table, kind="gear", name="Totem")
    cast.owner.do("move", runner, table=cast.table.pk)
    monkeypatch.setattr(limits, "TABLE_ENTRIES", 1)
    cast.owner.do("withdraw", runner)
    assert content_of(runner) == {"Charm"}
