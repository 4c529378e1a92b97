from dataclasses import replace
from decimal import Decimal

import pytest

from characters.operations.base import write
from characters.storage.versions import version_of
from rules.engine.base import limits
from rules.engine.character.changes import put
from rules.engine.content.entries import Entry
from rules.engine.content.library import Library
from rules.engine.content.possessions import Possession
from tests.cast import fresh
from tests.rules.helpers import SRA

TONER = {"kind": "implant", "name": "Toner", "nuyen": "4 250 ¥", "essence": "0,4", "rating": 2}
PLUS_TWO = {"effect_target": ["attribute:AGI", ""], "effect_value": ["+2", ""]}


@pytest.fixture
def draft(solo):
    return solo.runner()


def only_item(character):
    ((key, item),) = fresh(character).build.possessions.items()
    return key, item


def test_an_implant_entered_by_hand_costs_and_acts(solo, draft):
    solo.do("save_possession", draft, **TONER, **PLUS_TWO)
    runner = fresh(draft)
    assert (runner.sheet.attributes["AGI"].value, runner.karma, runner.nuyen) == (3, 647, 1750)
    key, item = only_item(draft)
    assert item.essence == Decimal("0.4")
    assert "4,250 ¥ · +2 Agility · Augmentation 0.4" in solo.read("gear", draft)
    solo.do("switch_possession", draft, key=key, active="off")
    assert fresh(draft).sheet.attributes["AGI"].value == 1
    solo.do("remove_possession", draft, key=key)
    assert fresh(draft).karma == 650


def test_each_bad_field_gets_its_own_message(solo, draft):
    errors = solo.refused("save_possession", draft, **TONER | {"nuyen": "lots", "essence": "-1"})
    assert errors == {"nuyen": "“lots” is not a number.", "essence": "-1 is out of range: use 0 to 100."}
    assert solo.refused("save_possession", draft, **TONER | {"name": " "}) == {"name": "Give it a name."}
    assert list(solo.refused("save_possession", draft, **TONER, **PLUS_TWO | {"effect_value": [2, 3]})) == [
        "effect_value:1"
    ]


def test_editing_shows_the_unit_price_and_refuses_a_stale_form(solo, draft):
    solo.do("save_possession", draft, kind="gear", name="Flare", nuyen="1000", quantity=3)
    key, item = only_item(draft)
    assert 'name="nuyen" value="1000"' in solo.get("possession_form", draft, key=key).content.decode()
    solo.do("save_possession", draft, key=key, version=version_of(item), name="Flare", nuyen=1000, quantity=2)
    solo.refused("save_possession", draft, key=key, version=version_of(item), name="Old", status=409)
    assert only_item(draft)[1].nuyen == 2000


def test_a_possession_outlives_its_catalogue_entry(solo, draft, monkeypatch):
    solo.do("save_possession", draft, entry="implant.muscle-toner", rating=2, nuyen=1)
    emptied = Library((replace(SRA.content.library.core, entries={}),))
    monkeypatch.setattr(SRA, "content", replace(SRA.content, library=emptied))
    assert not fresh(draft).sheet.rules.library.entries
    assert "Muscle toner 2 64,000 ¥ · +2 Agility" in solo.read("gear", draft)


def test_the_number_of_possessions_is_limited(solo, draft, monkeypatch):
    monkeypatch.setattr(limits, "POSSESSIONS", 1)
    solo.do("save_possession", draft, **TONER)
    assert "1 things at most" in solo.refused("save_possession", draft, **TONER)[""]


def test_dropping_a_sustained_thing_that_is_linked_to_nothing_removes_only_itself(cast):
    runner = fresh(cast.runner)
    spell = Possession(entry=Entry(kind="effect", name="Glow"), sustained=True)
    write(runner, put(runner.build, "possessions", "glow", spell))
    cast.owner.do("remove_possession", cast.runner, key="glow")
    assert fresh(cast.runner).build.possessions == runner.build.possessions


def test_the_notes_of_a_runner_are_limited_in_all(solo, draft, monkeypatch):
    monkeypatch.setattr(limits, "ALL_NOTES", 15)
    solo.do("save_possession", draft, kind="gear", name="Diary", notes="x" * 10)
    assert "in all" in solo.refused("save_possession", draft, kind="gear", name="Diary", notes="x" * 10)[""]
    solo.do("save_possession", draft, kind="gear", name="Pen")
