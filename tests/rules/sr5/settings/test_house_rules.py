from functools import cache

import pytest

from rules.engine.character.build import Build
from rules.engine.system import ruleset_of
from tests.rules.helpers import (
    COLUMNS,
    SR5,
    as_json,
    bonus,
    broken,
    budget,
    findings,
    offers,
    own,
    prepared,
    pricing,
    priorities,
    rolled,
    skill,
    sr5_sheet,
    stock,
    summary,
    talent,
)

SETTINGS = SR5.content.settings
SEEN_ON_A_CARD = ("equal-armour-is-stun", "indirect-counts-all-hits")
LEVELS = ("street", "prime")
THINGS = [
    *[own("spell")] * 13,
    *[own("complex-form")] * 13,
    own("electronics", nuyen=100, availability=20, stats={"device_rating": "9", "array": "4 3 2 1"}),
    own("implant", essence=1),
    own("vehicle-mod", requires=["rule:drone-mods"]),
    own("power"),
    own("contact", connection=5, loyalty=5),
    bonus("attribute:AGI", 6),
]
SKILLS = [skill("Pistols", 14, "Tasers"), skill("Athletics group", 2), skill("English", kind="language", native=True)]
TESTS = ("test:composure", "test:resist-damage", "skill:spellcasting")
PLAYING = sr5_sheet({"INT": 3}, SKILLS, stage="play").build
ADVANCED = sr5_sheet(
    {"BOD": 2},
    [skill("Con", 1, "Seduction"), skill("Firearms group", 1), skill("Gangs", 1, kind="street")],
    [own("quality", karma=5)],
    choices={"grade": 1},
    stage="play",
).build


@cache
def drafts(level, letter):
    choices = {"priorities": dict.fromkeys(COLUMNS, letter), "method": "sum-to-ten", "level": level, "cash_karma": 30}
    picks = [{"talent": name, "power_points": 1} for name in ("mystic-adept", "sorcerer", "technomancer")]
    picks += [
        {"talent": name, "method": "karma", "cash_karma": 300}
        for name in ("adept", "magician", "mystic-adept", "technomancer")
    ]
    return [sr5_sheet({"BOD": 6, "AGI": 6}, SKILLS, THINGS, choices=choices | pick).build for pick in picks]


def in_a_draft(build, rules):
    built = SR5.sheet(SR5.damaged(SR5.sheet(build, rules), "stun", 15), rules)
    priced = pricing(built)
    return [
        [(each.size, each.left) for each in priced.budgets.values()],
        [(finding.severity, finding.message) for finding in SR5.creation.findings(built, priced)],
        [each.total.amount for each in built.figures.values()],
        [track.filled for track in built.tracks.values()],
    ]


def in_play(rules):
    built = SR5.sheet(PLAYING, rules)
    glitch = rolled(built, "attribute:BOD", "1 1 1 6 6 2 2", modifier=1, spend="push", threshold=3)
    return [
        SR5.advancement.quote(built, ADVANCED).karma.value,
        [finding.message for finding in findings(built)],
        [(ready.dice, ready.notes) for ready in (prepared(built, test) for test in TESTS)],
        [glitch.outcome.mishap, list(offers(built, glitch))],
    ]


@cache
def all_that_a_user_sees(level, letter, *changes):
    rules = ruleset_of(SR5).updated(dict(changes))
    blank = pricing(SR5.sheet(Build(system="sr5", metatype="human"), rules))
    seen = [in_a_draft(build, rules) for build in drafts(level, letter)]
    return [*seen, blank.opening_karma, blank.opening_nuyen, in_play(rules)]


@pytest.mark.parametrize("key", [key for key in SETTINGS if key not in SEEN_ON_A_CARD])
def test_every_house_rule_changes_something_that_a_user_sees(key):
    setting = SETTINGS[key]
    if setting.type == "number":
        other = 0 if key in ("native-languages", "attributes-at-maximum") else setting.default + 1
    else:
        other = True if setting.type == "switch" else "prime"
    # A setting for one level or letter is seen by the runners who picked it.
    level = next((level for level in LEVELS if key.startswith(level)), "")
    letter = key[-1].upper() if key[-2] == "-" else "C"
    seen = all_that_a_user_sees(level, letter)
    assert all_that_a_user_sees(level, letter, (key, other)) != seen


def test_what_a_user_sees_is_otherwise_steady():
    assert all_that_a_user_sees("", "C", ("no-deckers", False)) == all_that_a_user_sees("", "C")


def test_every_house_rule_is_explained_and_in_the_reference():
    for setting in SETTINGS.values():
        assert (setting.off and setting.on) if setting.type == "switch" else setting.help
        assert set(setting.rules) <= set(SR5.content.reference)


def test_the_command_lists_the_primers_toggles_as_off():
    rows = [row for row in as_json("house_rules", "sr5") if row["rule"].startswith("SR5-HR")]
    assert {(row["type"], row["default"]) for row in rows} == {("switch", False)}
    assert {row["key"]: row["rule"][-1] for row in rows} == {
        "groups-from-skill-points": "1",
        "required-negative-karma": "2",
        "no-deckers": "3",
        "no-technomancers": "3",
        "composure-uses-intuition": "4",
        "critical-glitch-on-failure": "5",
        "equal-armour-is-stun": "6",
        "indirect-counts-all-hits": "7",
        "hybrid-talents": "8",
    }


def test_the_primer_preset():
    [preset] = SR5.content.presets
    rules = ruleset_of(SR5).updated(preset.values)
    assert preset.key == "primer"
    assert {SETTINGS[key].rules[0] for key in rules.house_rules.changes} == {
        f"SR5-HR-{number}" for number in (1, 2, 3, 5, 6, 7)
    }
    assert broken(sr5_sheet(possessions=[stock("electronics", "Erika MCD-1")], house_rules=preset.values)) == [
        "SR5-HR-3",
        "SR5-HR-2",
    ]


@pytest.mark.rule("SR5-HR-1")
@pytest.mark.parametrize(("on", "ranks", "points"), [(False, 5, 36), (True, 5, 31), (True, 2, 34), (True, 6, 31)])
def test_example_24_groups_come_out_of_skill_points(on, ranks, points):
    built = sr5_sheet(
        skills={"Firearms group": ranks}, choices=priorities(skills="B"), house_rules={"groups-from-skill-points": on}
    )
    assert budget(built, "skills").left == points


@pytest.mark.rule("SR5-HR-2")
@pytest.mark.parametrize(("on", "karma", "errors"), [(False, 0, 0), (True, -9, 1), (True, -10, 0), (True, 10, 1)])
def test_required_negative_qualities(on, karma, errors):
    built = sr5_sheet(possessions=[own("quality", karma=karma)], house_rules={"required-negative-karma": on})
    assert broken(built) == ["SR5-HR-2"] * errors


@pytest.mark.rule("SR5-HR-3")
@pytest.mark.parametrize("key", ["no-deckers", "no-technomancers"])
def test_each_barred_role_has_its_own_switch(key):
    keys = {"house_rules": {key: True}}
    runners = {
        "no-deckers": sr5_sheet(possessions=[stock("electronics", "Erika MCD-1")], **keys),
        "no-technomancers": sr5_sheet(choices=talent("technomancer", "A"), **keys),
        "commlink": sr5_sheet(possessions=[stock("electronics", "Meta Link")], **keys),
    }
    assert {name: broken(built) for name, built in runners.items() if broken(built)} == {key: ["SR5-HR-3"]}


@pytest.mark.rule("SR5-HR-4")
@pytest.mark.parametrize(("on", "composure"), [(False, 5), (True, 8)])
def test_composure_with_intuition(on, composure):
    built = sr5_sheet({"CHA": 3, "WIL": 2, "INT": 5}, house_rules={"composure-uses-intuition": on})
    assert summary(built)["derived"]["composure"] == prepared(built, "test:composure").dice == composure
