from decimal import Decimal

import pytest

from rules.engine.character.changes import put
from rules.engine.dice.sources import TypedDice
from tests.rules.helpers import (
    SR5,
    broken,
    budget,
    own,
    pricing,
    priorities,
    rebuilt,
    spent,
    sr5_sheet,
    stock,
    summary,
    talent,
)

CASTER = {"A": (6, 2, 5, 10), "B": (4, 2, 4, 7), "C": (3, 0, 0, 5)}
ASPECTS = {"sorcerer": "Sorcery", "conjurer": "Conjuring", "enchanter": "Enchanting"}
FIRST_PRINTING = {"first-printing-technomancers": True}
MAGICAL, TASKING = ("Alchemy", "Binding", "Spellcasting"), ("Compiling", "Decompiling", "Registering")


@pytest.mark.rule("SR5-GEN-2")
@pytest.mark.parametrize("letter", "ABCDE")
@pytest.mark.parametrize(
    ("name", "house_rules", "picks", "grants"),
    [
        ("magician", {}, MAGICAL, CASTER),
        ("mystic-adept", {}, MAGICAL, CASTER),
        ("adept", {}, ("Blades", "Con", "Running"), {"B": (6, 1, 4, 0), "C": (4, 1, 2, 0), "D": (2, 0, 0, 0)}),
        (
            "technomancer",
            {},
            ("Compiling", "Hacking", "Software"),
            {"A": (6, 3, 5, 7), "B": (4, 3, 4, 4), "C": (3, 3, 2, 3)},
        ),
        ("technomancer", FIRST_PRINTING, TASKING, {"A": (6, 2, 5, 5), "B": (4, 2, 4, 2), "C": (3, 0, 0, 1)}),
    ],
)
def test_what_each_priority_grants(name, house_rules, picks, grants, letter):
    free = {f"free_skill_{number}": pick for number, pick in enumerate(picks, start=1)}
    built = sr5_sheet(choices=talent(name, letter, **free), house_rules=house_rules)
    rating, skills, skill_rating, spells = grants.get(letter, (0, 0, 0, 0))
    assert built.attributes["RES" if name == "technomancer" else "MAG"].value == rating
    assert summary(built)["skills"] == dict.fromkeys(picks[:skills], skill_rating)
    assert getattr(pricing(built).budgets.get("spells"), "size", 0) == spells
    assert (spent(built), budget(built, "skills").spent.value, budget(built, "special").spent.value) == (0, 0, 0)
    assert broken(built) == ([] if rating else ["SR5-GEN-2"])


@pytest.mark.rule("SR5-GEN-2")
@pytest.mark.parametrize(("letter", "magic", "group"), [("A", 0, 0), ("B", 5, 4), ("C", 3, 2), ("D", 2, 0)])
@pytest.mark.parametrize("name", ASPECTS)
def test_an_aspected_magician_gets_a_group(name, letter, magic, group):
    built = sr5_sheet(choices=talent(name, letter))
    assert (built.attributes["MAG"].value, budget(built, "groups").spent.value) == (magic, 0)
    assert summary(built)["groups"] == ({ASPECTS[name]: group} if group else {})


@pytest.mark.rule("SR5-GEN-2", "SR5-SKILL-1")
@pytest.mark.parametrize(
    ("name", "open_to_it"),
    [
        ("mundane", ""),
        ("magician", "Spellcasting Summoning Alchemy spell spirit preparation"),
        ("mystic-adept", "Spellcasting Summoning Alchemy spell spirit preparation power"),
        ("adept", "power"),
        ("sorcerer", "Spellcasting spell"),
        ("conjurer", "Summoning spirit"),
        ("enchanter", "Alchemy preparation"),
        ("technomancer", "Compiling complex-form sprite"),
    ],
)
def test_what_each_talent_may_learn(name, open_to_it):
    choices = talent(name, "B")
    tried = {
        s: sr5_sheet(skills={s: 5}, choices=choices) for s in ("Spellcasting", "Summoning", "Alchemy", "Compiling")
    }
    kinds = ("spell", "spirit", "preparation", "power", "complex-form", "sprite")
    tried |= {kind: sr5_sheet(possessions=[own(kind)], choices=choices) for kind in kinds}
    expected = {key: [] if key in open_to_it.split() else ["SR5-GEN-2"] for key in tried}
    assert {key: broken(built) for key, built in tried.items()} == expected


@pytest.mark.rule("SR5-GEN-2")
@pytest.mark.parametrize(
    ("name", "pick", "house_rules"),
    [
        ("magician", "Pistols", {}),
        ("adept", "Spellcasting", {}),
        ("technomancer", "Con", {}),
        ("technomancer", "Hacking", FIRST_PRINTING),
    ],
)
def test_a_free_skill_comes_only_from_the_talents_list(name, pick, house_rules):
    built = sr5_sheet(choices=talent(name, "B", free_skill_1=pick), house_rules=house_rules)
    assert summary(built)["skills"] == {}


@pytest.mark.rule("SR5-GEN-2")
@pytest.mark.parametrize("picks", [{}, {"free_skill_1": "Spellcasting", "free_skill_2": "Summoning"}])
def test_points_raise_a_free_skill_and_spells_past_the_free_ones_cost_karma(picks):
    built = sr5_sheet(
        {}, {"Spellcasting": 6, "Summoning": 5}, [own("spell")] * 11, choices=talent("magician", "A", **picks)
    )
    assert (budget(built, "skills").spent.value, spent(built), broken(built)) == (1, 5, [])


@pytest.mark.rule("SR5-GEN-2")
@pytest.mark.parametrize("choices", [talent("adept", "B", free_skill_1="Blades"), talent("conjurer", "B")])
def test_what_the_talent_gave_is_kept_in_play(choices):
    draft = sr5_sheet(choices=choices)
    playing = rebuilt(draft, SR5.creation.entering_play(draft, pricing(draft), TypedDice(""))[0])
    assert set(summary(playing)["skills"].values()) == {4}
    assert (summary(playing)["skills"], broken(playing)) == (summary(draft)["skills"], [])


@pytest.mark.rule("SR5-GEN-2")
def test_a_mundane_above_priority_e_is_only_told():
    built = sr5_sheet(choices=priorities(magic="D"))
    assert (broken(built), "SR5-GEN-2" in broken(built, "note")) == ([], True)
    assert "SR5-GEN-2" not in broken(sr5_sheet(), "note")


@pytest.mark.rule("SR5-GEN-2")
@pytest.mark.parametrize(
    ("attributes", "kinds", "name"),
    [
        ({"MAG": 4}, ["spell"], "magician"),
        ({"MAG": 6}, ["power"], "adept"),
        ({"MAG": 4}, ["power", "spell"], "mystic-adept"),
        ({"RES": 4}, [], "technomancer"),
    ],
)
def test_a_file_need_not_name_the_talent(attributes, kinds, name):
    built = sr5_sheet(attributes, possessions=[own(kind) for kind in kinds], choices=priorities(magic="B"))
    assert (built.build.choices["talent"], broken(built)) == (name, [])


@pytest.mark.rule("SR5-GEN-14")
@pytest.mark.parametrize(
    ("name", "kind", "cap", "house_rules"),
    [
        ("magician", "spell", 6, {}),
        ("magician", "ritual", 6, {}),
        ("magician", "preparation", 6, {}),
        ("magician", "spirit", 2, {}),
        ("technomancer", "sprite", 2, {}),
        ("technomancer", "complex-form", 6, {}),
        ("technomancer", "complex-form", 4, FIRST_PRINTING),
    ],
)
def test_creation_caps(name, kind, cap, house_rules):
    for over in (0, 1):
        things = [own(kind)] * (cap + over)
        built = sr5_sheet({"CHA": 2, "LOG": 4}, possessions=things, choices=talent(name, "C"), house_rules=house_rules)
        assert broken(built) == ["SR5-GEN-14"] * over


@pytest.mark.rule("SR5-GEN-14")
def test_each_sort_has_its_own_cap_and_each_service_costs_karma():
    things = [*[own("spell")] * 6, own("ritual"), stock("spirit", "Spirit of Air", rating=3, quantity=4)]
    built = sr5_sheet(possessions=things, choices=talent("magician", "C"))
    assert (spent(built), broken(built)) == (2 * 5 + 4, [])


@pytest.mark.rule("SR5-GEN-14")
@pytest.mark.parametrize(("force", "bonded", "errors"), [(3, True, 0), (4, True, 1), (4, False, 0)])
def test_bonded_foci_total_twice_magic(force, bonded, errors):
    things = [own("focus", rating=3), own("focus", rating=force) | {"bonded": bonded}]
    assert broken(sr5_sheet(possessions=things, choices=talent("magician", "C"))) == ["SR5-GEN-14"] * errors


@pytest.mark.rule("SR5-GEN-15")
@pytest.mark.parametrize(
    ("name", "bought", "used", "karma", "errors"),
    [
        ("adept", 0, "4", 0, 0),
        ("adept", 0, "4.25", 0, 1),
        ("mystic-adept", 0, "0.25", 0, 1),
        ("mystic-adept", 3, "3", 15, 0),
        ("mystic-adept", 2, "2.25", 10, 1),
        ("mystic-adept", 4, "1", 20, 1),
    ],
)
def test_power_points(name, bought, used, karma, errors):
    built = sr5_sheet(possessions=[own("power", power_points=used)], choices=talent(name, "C", power_points=bought))
    assert (spent(built), broken(built)) == (karma, ["SR5-GEN-15"] * errors)


@pytest.mark.rule("SR5-GEN-15")
def test_power_points_are_bought_only_at_creation():
    built = sr5_sheet(choices=talent("mystic-adept", "A", power_points=2), stage="play")
    quote = SR5.advancement.quote(built, put(built.build, "choices", "power_points", 3))
    assert [finding.rule for finding in quote.findings] == ["SR5-GEN-15"]
    assert SR5.advancement.quote(built, put(built.build, "attributes", "BOD", 2)).findings == ()


@pytest.mark.rule("SR5-GEN-15")
def test_powers_cost_quarters():
    costs = {cost for entry in SR5.content.library.entries.values() for cost in entry.power_points}
    assert {cost % Decimal("0.25") for cost in costs} == {0}


@pytest.mark.rule("SR5-HR-8")
@pytest.mark.parametrize(
    ("name", "skills", "things", "is_hybrid"),
    [
        ("sorcerer", {"Summoning": 2}, [], True),
        ("adept", {}, [own("spell")], True),
        ("adept", {"Compiling": 2}, [], False),
        ("adept", {}, [own("complex-form")], False),
        ("mundane", {}, [own("spell")], False),
        ("technomancer", {}, [own("spell")], False),
    ],
)
def test_hybrids_of_magic_are_for_the_gm_to_allow(name, skills, things, is_hybrid):
    built = sr5_sheet({}, skills, things, choices=talent(name, "B"), house_rules={"hybrid-talents": True})
    assert (broken(built), broken(built, "consent")) == (([], ["SR5-HR-8"]) if is_hybrid else (["SR5-GEN-2"], []))
