import pytest
from playwright.sync_api import expect

from campaigns.operations import approvals
from tests.browser.visitor import DESKTOP, PHONE
from tests.campaigns.fighting import Fight
from tests.cast import url
from tests.characters.test_share_link import shared

pytestmark = [pytest.mark.browser, pytest.mark.slow]
SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 740}}
in_both_themes = pytest.mark.parametrize(
    ("size", "scheme"), [(DESKTOP, "light"), (SMALL_PHONE, "dark")], ids=["desktop", "phone"]
)


def faults_on(visitor, *pages):
    faults = []
    for page in pages:
        assert visitor.page.goto(url(*page)).ok
        faults += visitor.faults()
    return faults


def tab_to(visitor, control, key="Enter"):
    control = control.first.element_handle()
    for _ in range(150):
        visitor.page.keyboard.press("Tab")
        if control.evaluate("control => control === document.activeElement"):
            return visitor.page.keyboard.press(key)
    pytest.fail("The Tab key never gets there")


@in_both_themes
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
        *((name,) for name in ("list", "new", "campaigns:list", "rules:index", "transfers:import")),
        *((f"accounts:{name}",) for name in ("account", "password", "delete")),
        *((tab, cast.runner) for tab in ("skills", "gear", "story", "history", "advance")),
        *(("step", cast.draft, step) for step in ("metatype", "attributes", "skills", "resources", "review")),
        *((f"campaigns:{tab}", cast.table) for tab in ("table", "approvals", "log", "members", "journal", "contacts")),
        ("house_rules", cast.table),
        ("content", cast.table),
        ("sheet", cast.runner),
    ]
    gm = visit(cast.gm, size, color_scheme=scheme)
    guest = visit(None, size, color_scheme=scheme)
    faults = faults_on(guest, ("accounts:login",), ("shared", shared(cast.owner, cast.runner))) + faults_on(gm, *pages)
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
    gm = visit(cast.gm, SMALL_PHONE)
    faults = faults_on(gm, ("step", cast.draft, "priorities"), ("sheet", cast.runner), ("gear", cast.runner))
    gm.open("content", cast.table)
    for dialog in ("New entry", "New skill", "New metatype"):
        gm.press(dialog)
        gm.sees("Save", "dialog")
        faults += gm.faults()
        gm.press("Close", "dialog")
    assert faults == []


@in_both_themes
@pytest.mark.usefixtures("new_cast")
def test_neither_has_a_fight_with_a_waiting_card(visit, size, scheme):
    fight = Fight()
    thug = fight.block("Thug", AGI=2, skills="Unarmed Combat 1")
    fight.start({fight.runner: "", thug: ""})
    fight.gm.do("roll", thug, move="attack:", target=fight.runner.pk, dice="5 2 2")
    gm, player = (visit(person, size, color_scheme=scheme) for person in (fight.gm, fight.owner))
    faults = faults_on(gm, ("campaigns:fight", fight.table)) + faults_on(player, ("sheet", fight.runner))
    player.sees("Thug", "#prompts")
    assert faults == []


@in_both_themes
def test_neither_has_an_sr3_sheet_or_the_matrix(new_cast, visit, size, scheme):
    cast = new_cast("sr3", "decker")
    gm = visit(cast.gm, size, color_scheme=scheme)
    faults = faults_on(gm, ("sheet", cast.runner), ("campaigns:matrix", cast.table))
    gm.press("Add a host")
    gm.field("Name").fill("Paydata")
    faults += gm.faults()
    gm.press("Save")
    gm.sees("Paydata", "#hosts")
    assert faults + gm.faults() == []


def test_a_runner_is_built_and_rolled_by_keyboard_and_the_result_is_announced(cast, visit):
    player = visit(cast.outsider)
    page = player.open("new")
    tab_to(player, player.field("Street name"), "K")
    page.keyboard.press("Enter")
    tab_to(player, page.get_by_role("link", name="Attributes"))
    tab_to(player, player.button("Raise Agility"))
    expect(player.field("Agility")).to_have_value("2")
    page.keyboard.press("Enter")  # the focus has outlived the update
    expect(player.field("Agility")).to_have_value("3")
    tab_to(player, page.get_by_role("link", name="Sheet"))
    live_region = page.locator("#roll-result[role=status]").element_handle()
    tab_to(player, page.get_by_role("button", name="Roll Agility"))
    player.sees("hit", "#roll-result")
    assert "Agility" in live_region.inner_text()  # a region that was there before, or it would not be read out
