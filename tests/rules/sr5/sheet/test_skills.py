import pytest

from rules.engine.base.errors import RuleError
from rules.engine.character.build import Skill
from rules.engine.character.changes import put
from tests.rules.helpers import (
    SR5,
    bonus,
    broken,
    budget,
    prepared,
    priorities,
    rolled,
    skill,
    spent,
    sr5_sheet,
    stock,
    summary,
)

ACTIVE = {
    "AGI": "Archery, Automatics, Blades, Clubs, Escape Artist, Exotic Melee Weapon*, Exotic Ranged Weapon*, Gunnery, "
    "Gymnastics, Heavy Weapons, Locksmith*, Longarms, Palming*, Pistols, Sneaking, Throwing Weapons, Unarmed Combat",
    "BOD": "Diving, Free-Fall",
    "REA": "Pilot Aerospace*, Pilot Aircraft*, Pilot Exotic Vehicle*, Pilot Ground Craft, Pilot Walker*, "
    "Pilot Watercraft",
    "STR": "Running, Swimming",
    "WIL": "Astral Combat*, Survival",
    "LOG": "Aeronautics Mechanic*, Arcana*, Armorer, Automotive Mechanic*, Biotechnology*, Chemistry*, Computer, "
    "Cybercombat, Cybertechnology*, Demolitions, Electronic Warfare*, First Aid, Forgery, Hacking, Hardware*, "
    "Industrial Mechanic*, Medicine*, Nautical Mechanic*, Software*",
    "INT": "Artisan*, Assensing*, Disguise, Navigation, Perception, Tracking",
    "CHA": "Animal Handling, Con, Etiquette, Impersonation, Instruction, Intimidation, Leadership, Negotiation, "
    "Performance",
    "MAG": "Alchemy*, Artificing*, Banishing*, Binding*, Counterspelling*, Disenchanting*, Ritual Spellcasting*, "
    "Spellcasting*, Summoning*",
    "RES": "Compiling*, Decompiling*, Registering*",
}
GROUPS = {
    "Acting": "Con, Impersonation, Performance",
    "Athletics": "Gymnastics, Running, Swimming",
    "Biotech": "Biotechnology, Cybertechnology, First Aid, Medicine",
    "Close Combat": "Blades, Clubs, Unarmed Combat",
    "Conjuring": "Banishing, Binding, Summoning",
    "Cracking": "Cybercombat, Electronic Warfare, Hacking",
    "Electronics": "Computer, Hardware, Software",
    "Enchanting": "Alchemy, Artificing, Disenchanting",
    "Engineering": "Aeronautics Mechanic, Automotive Mechanic, Industrial Mechanic, Nautical Mechanic",
    "Firearms": "Automatics, Longarms, Pistols",
    "Influence": "Etiquette, Leadership, Negotiation",
    "Outdoors": "Navigation, Survival, Tracking",
    "Sorcery": "Counterspelling, Ritual Spellcasting, Spellcasting",
    "Stealth": "Disguise, Palming, Sneaking",
    "Tasking": "Compiling, Decompiling, Registering",
}


def language(name, rating=0, **keys):
    return skill(name, rating, kind="language", **keys)


@pytest.mark.rule("SR5-SKILL-1", "SR5-SKILL-2")
def test_the_75_active_skills_and_15_groups():
    content = SR5.content
    active = [
        d for d in content.library.skills.values() if content.skill_categories[d.category].active and not d.is_group
    ]
    expected = [(attribute, name) for attribute, names in ACTIVE.items() for name in names.split(", ")]
    assert sorted((d.attribute, d.name + "*" * d.trained_only) for d in active) == sorted(expected)
    assert len(active) == 75
    assert {d.name for d in content.library.skills.values() if d.is_group} == set(GROUPS)


@pytest.mark.rule("SR5-SKILL-1")
def test_exotic_skills_are_bought_one_by_one():
    built = sr5_sheet({"AGI": 3}, {"Exotic Ranged Weapon (Laser)": 4, "Exotic Ranged Weapon (Net gun)": 1})
    assert [prepared(built, f"skill:{key}").dice for key in built.build.skills] == [7, 4]
    assert budget(built, "skills").spent.value == 5


@pytest.mark.rule("SR5-SKILL-1")
@pytest.mark.parametrize(
    ("test", "cause"), [("medicine", "untrained"), ("spellcasting", "Magic 0"), ("compiling", "Resonance 0")]
)
def test_what_cannot_be_rolled(test, cause):
    built = sr5_sheet({"LOG": 5}, {"Spellcasting": 3, "Compiling": 3})
    with pytest.raises(RuleError, match=cause):
        rolled(built, f"skill:{test}", "5 5 5")


@pytest.mark.rule("SR5-SKILL-2")
@pytest.mark.parametrize(("group", "members"), GROUPS.items())
def test_a_group_gives_its_rating_to_its_members(group, members):
    assert summary(sr5_sheet(skills={f"{group} group": 2}))["skills"] == dict.fromkeys(members.split(", "), 2)


@pytest.mark.rule("SR5-SKILL-3", "SR5-TEST-1")
def test_defaulting_and_specializations():
    built = sr5_sheet({"AGI": 4}, [skill("Pistols", 3, "Revolvers")])
    [(revolvers, _)] = built.skills["pistols"].specializations
    assert prepared(built, "skill:archery").dice == 3
    assert prepared(built, "skill:pistols").dice == 7
    assert prepared(built, "skill:pistols", specialization=revolvers, modifier=-1).dice == 8


@pytest.mark.rule("SR5-SKILL-4")
@pytest.mark.parametrize(
    ("skills", "karma", "errors"),
    [
        ([skill("Firearms group", 2)], 15, 0),
        ([skill("Firearms group", 1), *(skill(name, 2) for name in ("Pistols", "Longarms", "Automatics"))], 15, 0),
        ([skill("Firearms group", 2), skill("Pistols", 3)], 15, 1),
        ([skill("Firearms group", 2), skill("Pistols", 2, "Tasers")], 15, 1),
    ],
)
def test_a_group_is_raised_only_while_it_is_whole(skills, karma, errors):
    built = sr5_sheet(skills=skills, stage="play")
    quote = SR5.advancement.quote(
        built, put(built.build, "skills", "group-firearms", Skill(base="group-firearms", rating=3))
    )
    assert (quote.karma.value, [finding.rule for finding in quote.findings]) == (karma, ["SR5-SKILL-4"] * errors)


@pytest.mark.rule("SR5-SKILL-5")
@pytest.mark.parametrize(
    ("kind", "dice"), [("academic", 7), ("professional", 7), ("street", 4), ("interest", 4), ("language", 4)]
)
def test_knowledge_uses_logic_or_intuition(kind, dice):
    built = sr5_sheet({"LOG": 5, "INT": 2}, [skill("Sperethiel", 2, kind=kind)])
    assert prepared(built, f"skill:{kind}:sperethiel").dice == dice


@pytest.mark.rule("SR5-GEN-8")
@pytest.mark.parametrize(
    ("skills", "points", "group_points", "karma"),
    [
        ([skill("Pistols", 4, "Tasers")], 5, 0, 0),
        ([skill("Firearms group", 2)], 0, 2, 0),
        ([skill("Firearms group", 3)], 0, 2, 15),
        ([skill("Firearms group", 2), skill("Pistols", 3)], 0, 2, 6),
        ([skill("Firearms group", 2), skill("Pistols", 2, "Tasers")], 0, 2, 7),
        ([skill(name, 6) for name in ("Con", "Blades", "Archery", "Running", "Diving")], 28, 0, 12 + 10),
    ],
)
def test_points_pay_first_and_karma_pays_the_rest(skills, points, group_points, karma):
    built = sr5_sheet(skills=skills)
    paid = budget(built, "skills").spent.value, budget(built, "groups").spent.value, spent(built)
    assert (paid, broken(built)) == ((points, group_points, karma), [])


@pytest.mark.rule("SR5-GEN-8")
@pytest.mark.parametrize(
    ("groups", "letter", "karma"),
    [({"Firearms": 1}, "E", 5), ({"Firearms": 1, "Acting": 2}, "C", 5), ({"Firearms": 2, "Stealth": 2}, "C", 15)],
)
def test_skill_points_raise_a_skill_whose_group_karma_bought(groups, letter, karma):
    skills = {"Pistols": 6} | {f"{name} group": rating for name, rating in groups.items()}
    built = sr5_sheet(skills=skills, choices=priorities(skills=letter))
    assert (budget(built, "skills").spent.value, spent(built)) == (6 - groups["Firearms"], karma)


@pytest.mark.rule("SR5-GEN-8")
def test_the_budget_says_why_skill_points_pay_nothing():
    built = sr5_sheet(skills={"Pistols": 6, "Firearms group": 1}, choices=priorities(skills="C"))
    assert (budget(built, "skills").spent.value, spent(built)) == (0, 40)
    assert str(budget(built, "skills").note).startswith("Karma pays for Pistols: skill points cannot add")


@pytest.mark.rule("SR5-GEN-8")
def test_spare_group_points_pay_for_skills_that_a_file_lists_one_by_one():
    names = ("Pistols", "Longarms", "Automatics", "Con", "Blades", "Archery", "Running", "Diving")
    built = sr5_sheet(skills=dict.fromkeys(names, 5), choices=priorities(skills="B"))
    assert (summary(built)["groups"], spent(built)) == ({"Firearms": 5}, 0)


@pytest.mark.rule("SR5-GEN-8")
@pytest.mark.parametrize(
    ("stage", "apt_at", "cap"),
    [("draft", "Con", 6), ("draft", "Pistols", 7), ("play", "Con", 12), ("play", "Pistols", 13)],
)
def test_rating_caps(stage, apt_at, cap):
    aptitude = [stock("quality", "Aptitude", subject=apt_at)]
    for over in (0, 1):
        assert broken(sr5_sheet({}, {"Pistols": cap + over}, aptitude, stage=stage)) == ["SR5-GEN-8"] * over
    assert spent(sr5_sheet(possessions=aptitude)) == 14


@pytest.mark.rule("SR5-GEN-8")
@pytest.mark.parametrize(
    ("written", "stage", "errors"),
    [
        (skill("Pistols", 2, "Tasers", "Revolvers"), "draft", 1),
        (skill("Pistols", 2, "Tasers", "Revolvers"), "play", 0),
        (skill("Pistols", 0, "Tasers"), "draft", 1),
        (skill("Firearms group", 2, "Tasers"), "draft", 1),
    ],
)
def test_where_a_specialization_may_go(written, stage, errors):
    assert broken(sr5_sheet(skills=[written], stage=stage)) == ["SR5-GEN-8"] * errors


@pytest.mark.rule("SR5-GEN-12")
def test_knowledge_points_come_from_unaugmented_attributes():
    known = [language("English", native=True), language("Or'zet", 6), skill("Gangs", 3, "Halloweeners", kind="street")]
    built = sr5_sheet({"INT": 3, "LOG": 2}, known, [bonus("attribute:LOG", 2)])
    assert (budget(built, "knowledge").size, budget(built, "knowledge").left) == (10, 0)
    assert (spent(built), budget(built, "skills").spent.value, broken(built)) == (0, 0, [])
    assert summary(built)["knowledge"] == {"English": "native", "Or'zet": 6, "Gangs": 3}


@pytest.mark.rule("SR5-GEN-12")
@pytest.mark.parametrize(
    ("second", "things", "errors"),
    [
        (language("Sperethiel", 7), [], 1),
        (language("Sperethiel", native=True), [], 1),
        (language("Sperethiel", native=True), [stock("quality", "Bilingual")], 0),
    ],
)
def test_languages(second, things, errors):
    built = sr5_sheet({"INT": 4}, [language("English", native=True), second], things)
    assert broken(built) == ["SR5-GEN-12"] * errors
