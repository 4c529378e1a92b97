import pytest

from campaigns.operations import approvals
from tests.browser.visitor import DESKTOP, PHONE

pytestmark = pytest.mark.browser


@pytest.mark.parametrize(("size", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")], ids=["desktop", "phone"])
def test_no_page_has_an_axe_violation_or_scrolls_sideways(cast, visit, size, scheme):
    cast.owner.do("set_attribute", cast.draft, key="CHA", value=9)
    cast.owner.do("save_possession", cast.draft, kind="gear", name="Tank", availability="20F")
    cast.owner.do("damage", cast.runner, key="physical", boxes=4)
    cast.owner.do("roll", cast.runner, test="skill:dodge", dice="1 1 6 6 6", threshold=3)
    cast.owner.do("roll", cast.runner, test="skill:athletics", start="extended", target=50)
    cast.gm.do("campaigns:ask", cast.table, test="skill:dodge", runner=cast.runner.pk)
    cast.gm.do("campaigns:save_entry", cast.table, title="Recap", body="# Clues\n\n|a|\n|-:|\n|b|", gm_only="on")
    approvals.submit(cast.owner.actor, cast.draft.pk)
    pages = [
        *((name,) for name in ("list", "new", "campaigns:list", "rules:index", "accounts:password")),
        *((tab, cast.runner) for tab in ("skills", "gear", "story", "history", "advance")),
        *(("step", cast.draft, step) for step in ("metatype", "attributes", "skills", "resources", "review")),
        *((f"campaigns:{tab}", cast.table) for tab in ("table", "approvals", "log", "members", "journal", "contacts")),
        ("house_rules", cast.table),
        ("content", cast.table),
        ("sheet", cast.runner),
    ]
    gm = visit(cast.gm, size, color_scheme=scheme)
    faults = []
    for page in pages:
        gm.open(*page)
        faults += gm.faults()
    gm.press("Options for Handguns")
    gm.sees("Threshold", "#roll-options")
    faults += gm.faults()
    gm.open("campaigns:table", cast.table)
    for dialog in ("Pay the team", "Ask for a roll"):
        gm.press(dialog)
        gm.sees(dialog, "dialog")
        faults += gm.faults()
        gm.press("Close", "dialog")
    gm.open("gear", cast.runner)
    gm.press("Add a weapon")
    gm.sees("Ares Alpha", "dialog")
    faults += gm.faults()
    gm.press("Enter your own")
    gm.sees("Effects", "dialog")
    assert faults + gm.faults() == []


def test_neither_has_an_sr5_page_or_a_form_for_custom_content(new_cast, visit):
    cast = new_cast("sr5", "street-samurai")
    gm = visit(cast.gm, PHONE)
    faults = []
    for page in (("step", cast.draft, "priorities"), ("sheet", cast.runner), ("gear", cast.runner)):
        gm.open(*page)
        faults += gm.faults()
    gm.open("content", cast.table)
    for dialog in ("New entry", "New skill", "New metatype"):
        gm.press(dialog)
        gm.sees("Save", "dialog")
        faults += gm.faults()
        gm.press("Close", "dialog")
    assert faults == []
