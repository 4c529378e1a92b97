"""Bollard has Edge 3, and rolls 8 dice for Perception with a Mental limit of 4."""

import html
import json
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.models import OpenTest, Roll
from characters.storage.versions import version_of
from tests.cast import fresh, last_roll
from tests.characters.helpers import add, last_event, reloaded

GLITCH = "1 1 1 1 1 5 2 2"


def roll(cast, dice, runner=None, **options):
    cast.owner.do("roll", runner or cast.runner, test="skill:perception", dice=dice, **options)


def the_test():
    return OpenTest.objects.latest("pk")


def outcome():
    return last_roll().result.outcome


def edge(cast):
    """The points left, and the rating."""
    sheet = fresh(cast.runner).sheet
    return sheet.points["EDG"].left, sheet.attributes["EDG"].value


@pytest.mark.rule("SR5-TEST-3")
def test_a_gms_request_sets_the_threshold_and_the_modifier(sr5):
    sr5.gm.do("campaigns:ask", sr5.table, test="skill:perception", runner=sr5.runner.pk, threshold=3, modifier=-2)
    roll(sr5, "5 6 2 2 3 3", open_test=the_test().pk, threshold=1)
    assert (outcome().hits, outcome().needed, outcome().passed, the_test().state) == (2, 3, False, "done")


@pytest.mark.rule("SR5-TEST-6", "SR5-EDGE-2")
def test_an_opposed_tie_goes_to_the_defender_until_edge_lifts_the_limit(sr5):
    def winners():
        return [each.result.outcome.passed for each in Roll.objects.order_by("pk")]

    roll(sr5, "5 5 5 5 5 2 2 2", start="opposed")
    ours = last_roll().pk
    sr5.gm.do("roll_free", sr5.table, pool=4, dice="5 5 6 6", open_test=the_test().pk)
    assert winners() == [False, True]
    sr5.owner.do("follow_up", sr5.table, roll=ours, key="push", dice="2 2 2")
    assert winners() == [True, False]


@pytest.mark.rule("SR5-TEST-8")
def test_help_adds_dice_up_to_the_skill_and_raises_the_limit(sr5):
    roll(sr5, "", start="team")
    for dice in ("5 5 5", "6 6 2"):
        sr5.gm.do("roll_free", sr5.table, pool=3, dice=dice, open_test=the_test().pk)
    roll(sr5, "5" * 12, open_test=the_test().pk)
    assert (last_roll().result.test.dice, outcome().hits, the_test().state) == (8 + 4, 4 + 2, "done")


@pytest.mark.rule("SR5-TEST-7")
def test_an_extended_test_loses_a_die_each_roll_and_the_gm_can_set_it_back(sr5):
    roll(sr5, "5 5 5 2 2 2 2 2", start="extended", target=6, interval="day")
    roll(sr5, "1 1 1 1 5 2 2", open_test=the_test().pk)
    setback = {"roll": last_roll().pk, "key": "setback", "dice": "2"}
    sr5.owner.refused("follow_up", sr5.table, **setback, status=403)
    sr5.gm.do("follow_up", sr5.table, **setback)
    assert "2 of 6 hits" in sr5.owner.read("sheet", sr5.runner)
    roll(sr5, "5 5 5 5 2 2", open_test=the_test().pk)
    assert the_test().state == "done"


@pytest.mark.rule("SR5-EDGE-1", "SR5-EDGE-2", "SR5-EDGE-3", "SR5-EDGE-5", "SR5-EDGE-8")
@pytest.mark.parametrize(
    ("before", "dice", "after", "more", "hits", "mishap", "left"),
    [
        ("push", "6 5 5 5 5 2 2 2 2 2 2 6 5", "", "", 7, None, (2, 3)),
        ("smackdown", "", "", "", 2 + 4, None, (2, 2)),
        ("none", "6 5 5 5 5 2 2 2", "push", "6 2 2 5", 7, None, (2, 3)),
        ("none", GLITCH, "second-chance", "6 6 6 6 6 2 2", 4, "glitch", (2, 3)),
        ("none", GLITCH, "close-call", "", 1, None, (2, 3)),
        ("none", "1 1 1 1 1 2 2 2", "close-call", "", 0, "glitch", (2, 3)),
        ("none", GLITCH, "smackdown", "", 2 + 4, None, (2, 2)),
    ],
)
def test_one_use_of_edge_on_a_roll_which_voiding_refunds(sr5, before, dice, after, more, hits, mishap, left):
    roll(sr5, dice, spend=before, threshold=2)
    rolled = last_roll().pk
    if after:
        sr5.owner.do("follow_up", sr5.table, roll=rolled, key=after, dice=more)
    assert (outcome().hits, outcome().mishap, edge(sr5)) == (hits, mishap, left)
    assert "no longer possible" in sr5.owner.refused("follow_up", sr5.table, roll=rolled, key="push")[""]
    sr5.gm.do("void", sr5.table, roll=rolled)
    assert edge(sr5) == (3, 3)


@pytest.mark.rule("SR5-EDGE-1", "SR5-EDGE-4", "SR5-EDGE-6", "SR5-EDGE-7")
def test_edge_runs_out_and_comes_back_with_rest(sr5):
    for key in ("seize", "blitz"):
        sr5.owner.do("spend", sr5.runner, key=key)
    sr5.owner.do("roll", sr5.runner, test="test:dead-mans-trigger")
    assert (outcome().needed, edge(sr5)) == (3, (0, 3))
    assert sr5.owner.refused("spend", sr5.runner, key="blitz")
    assert "spend" in sr5.owner.refused("roll", sr5.runner, test="skill:perception", spend="push")
    sr5.owner.do("spend", sr5.runner, key="rest")
    assert edge(sr5) == (1, 3)


@pytest.mark.rule("SR5-EDGE-8", "SR5-ADV-1")
def test_burnt_edge_is_bought_back_with_karma(sr5):
    sr5.gm.do("ledger", sr5.runner, karma=15, income="on", reason="Job")
    karma = fresh(sr5.runner).karma
    sr5.owner.do("spend", sr5.runner, key="not-dead-yet")
    assert edge(sr5) == (2, 2)
    sr5.owner.do("buy", sr5.runner, what="attribute", key="EDG", rating=3)
    assert (edge(sr5)[1], fresh(sr5.runner).karma) == (3, karma - 15)


@pytest.mark.rule("SR5-HR-5")
def test_the_primer_preset_changes_the_tables_rolls(sr5):
    roll(sr5, GLITCH, threshold=2)
    assert outcome().mishap == "glitch"
    (preset,) = re.findall(r'data-preset="([^"]*)"', sr5.gm.get("house_rules", sr5.table).content.decode())
    ticked = dict.fromkeys(json.loads(html.unescape(preset)), "on")
    sr5.gm.do("save_house_rules", sr5.table, version=version_of({}), **ticked)
    rules = reloaded(sr5.table).rules
    assert {rules.house_rules.settings[key].rules[0] for key in rules.house_rules.changes} == {
        f"SR5-HR-{n}" for n in (1, 2, 3, 5, 6, 7)
    }
    roll(sr5, GLITCH, threshold=2)
    assert outcome().mishap == "critical_glitch"


@pytest.mark.rule("SR5-ADV-1")
def test_initiation_opens_a_metamagic_and_another_point_of_magic(sr5):
    mage = sr5.approved(sr5.owner, "magician")
    sr5.gm.do("ledger", mage, karma=13 + 35, income="on", reason="Job")
    karma = fresh(mage).karma
    assert "Ask the GM" in sr5.owner.read("purchase_form", mage, what="attribute", key="MAG", rating=7)
    assert "Buy · 13 karma" in sr5.owner.read("purchase_form", mage, what="choice", key="grade", rating=1)
    sr5.owner.do("buy", mage, what="choice", key="grade", rating=1)
    initiation = last_event(sr5.table)
    add(sr5.owner, mage, "metamagic.centering")
    sr5.owner.do("buy", mage, what="attribute", key="MAG", rating=7)
    assert (fresh(mage).sheet.attributes["MAG"].value, fresh(mage).karma) == (7, karma - 48)
    assert sr5.owner.refused("undo", sr5.table, event=initiation)
    assert sr5.owner.refused("buy", sr5.runner, what="choice", key="grade", rating=1)


@pytest.mark.parametrize("column", ["attributes", "magic", "skills"])
def test_changing_a_priority_keeps_the_choices_and_checks_them_again(solo, column):
    draft, key = solo.runner("magician", system="sr5"), f"priorities.{column}"

    def chosen():
        build, sheet = fresh(draft).build, fresh(draft).sheet
        return build.choices, build.skills, build.possessions, [line.value for line in sheet.attributes.values()]

    def errors():
        runner = fresh(draft)
        return [f for f in runner.system.creation.findings(runner.sheet, runner.pricing) if f.severity == "error"]

    before = choices, skills, possessions, _ = chosen()
    solo.do("set_choice", draft, key=key, **{key: "E"})
    assert chosen()[1:3] == (skills, possessions)
    assert errors()
    solo.do("set_choice", draft, key=key, **{key: choices[key]})
    assert (chosen(), errors()) == (before, [])


def test_queries_do_not_grow_with_possessions(sr5):
    def queries(page, subject):
        sr5.owner.read(page, subject)
        with CaptureQueriesContext(connection) as captured:
            sr5.owner.read(page, subject)
        return len(captured)

    pages = (("sheet", sr5.runner), ("gear", sr5.runner), ("campaigns:table", sr5.table))
    add(sr5.gm, sr5.runner, "drug.jazz", gift="on")
    few = [queries(*page) for page in pages]
    for number in range(2):
        sr5.gm.do("save_entry", sr5.table, kind="gear", name=f"Charm {number}")
        add(sr5.gm, sr5.runner, sr5.table.entries.latest("pk").key, gift="on")
        gun = add(sr5.gm, sr5.runner, "weapon.ares-predator-v", gift="on")
        add(sr5.gm, sr5.runner, "accessory.silencer-suppressor", host=gun, gift="on")
    assert [queries(*page) for page in pages] == few
