"""The preview of a change of rules, as a GM meets it."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import DESKTOP, PHONE
from tests.characters.helpers import reloaded
from tests.characters.table.test_table_file import FILE

pytestmark = [pytest.mark.browser, pytest.mark.slow, pytest.mark.one_database]


@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desktop", "phone"])
def test_each_change_is_previewed_before_it_is_saved(new_cast, visit, size):
    cast = new_cast("sr5", "street-samurai")
    cast.gm.do("campaigns:add_npcs", cast.table, npc="ganger", count=6, reveal="hidden")
    gm = visit(cast.gm, size)
    gm.open("content", cast.table)
    gm.choose("Skill to change", "automatics")
    gm.press("Change or withdraw")
    gm.choose("Attribute", "CHA", "dialog")
    gm.sees("(Agility) →", "#definition-preview")
    cast.owner.do("damage", cast.runner, key="physical", boxes=3)
    gm.press("Save", "dialog")
    gm.sees("the preview was out of date", "dialog")
    gm.sees("12d [9] (Agility) →", "#definition-preview")
    assert gm.faults() == []
    assert reloaded(cast.table).definitions == {}
    gm.press("Save", "dialog")
    gm.press("Edit Automatics")
    gm.press("Back to the usual one")
    gm.sees("(Charisma) →", "#agreement")
    assert gm.faults() == []
    gm.press("Go ahead")
    gm.sees("This table uses the usual skills")

    file = {"name": "rules.json", "mimeType": "application/json", "buffer": json.dumps(FILE).encode()}
    gm.field("A file to import").set_input_files(file)
    gm.sees("Adds Parkour", "#import-preview")
    with gm.page.expect_navigation():
        gm.press("Import")
    gm.sees("Gnome", "#own-metatypes")

    gm.open("house_rules", cast.table)
    gm.page.locator("#rule-wound-step").fill("2")
    gm.sees("Bollard", "#rules-preview")
    gm.page.locator("#rule-wound-step").fill("1")
    gm.page.locator("#house-rules").evaluate("form => form.requestSubmit()")
    gm.sees("the preview was out of date")
    gm.sees("3 → 1", "#rules-preview")
    expect(gm.page.locator("#rule-wound-step")).to_have_value("1")
    gm.press("Save the house rules")
    gm.sees("2 house rules in force")
    gm.open("history", cast.runner)
    gm.sees("3 → 1 · Wounds")
