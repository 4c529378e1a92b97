from dataclasses import replace

import pytest

from rules.engine.base.errors import RuleError
from rules.engine.catalogue.definition_checks import checked_metatype, checked_skill
from rules.engine.catalogue.entry_checks import subjects
from rules.engine.character.build import Pin
from rules.engine.content.definitions import Customs, Metatype, SkillDefinition
from rules.engine.content.library import Pack
from rules.engine.content.possessions import Possession
from rules.engine.system import ruleset_of
from rules.files.character.reading import read_character
from rules.files.conversion import convert, converts_to
from rules.systems import SYSTEMS
from tests.rules.files.conversion.checks import check_playable
from tests.rules.helpers import HEADER, SR5, SRA, bonus, figure, implant, own, prepared, skill, stock, talent

READY = {
    **SR5.content.archetypes,
    **{f"npc {key}": file for key, file in SR5.fighting.npcs(ruleset_of(SR5), 8).items()},
}
WIRED_MAGE = {
    "attributes": {"EDG": 3, "MAG": 6},
    "possessions": [implant("Wired reflexes", 1)],
    "choices": talent("magician", "A"),
}


def runner(table=None, **keys):
    return read_character(HEADER | {"system": "sr5", "stage": "play"} | keys, table)


def sheet_after(conversion):
    return SRA.sheet(conversion.loaded.build, conversion.loaded.rules)


def converted(**keys):
    return sheet_after(convert(runner(**keys)))


def rows(conversion, section):
    found = next(each for each in conversion.sections if str(each.name).startswith(section))
    return {str(row.name): (str(row.before), str(row.after)) for row in found.rows}


def notes(conversion):
    return " ".join(map(str, conversion.notes))


def specials(conversion):
    return {key: line.natural for key, line in sheet_after(conversion).attributes.items() if line.special}


def test_only_sr5_converts():
    assert {key: converts_to(system) for key, system in SYSTEMS.items()} == {"sr5": SRA, "sra": None, "sr3": None}
    with pytest.raises(RuleError):
        convert(read_character(HEADER))


@pytest.mark.parametrize("name", READY)
def test_every_archetype_and_ready_npc_converts_and_plays(name):
    loaded = read_character(READY[name])
    conversion = convert(loaded)
    check_playable(conversion)
    build = conversion.loaded.build
    assert (build.stage, build.possessions.keys()) == (loaded.build.stage, loaded.build.possessions.keys())
    assert loaded == read_character(READY[name])


@pytest.mark.rule("SRA-DRV-3")
def test_the_whole_catalogue_converts():
    loaded = runner(attributes={"MAG": 6}, choices=talent("mystic-adept", "A"))
    sheet, owned = SR5.sheet(loaded.build, loaded.rules), {}
    for key, entry in SR5.content.library.entries.items():
        subject = subjects(sheet, entry)[0].value if entry.subject not in ("", "text") else ""
        owned[key] = Possession(entry=entry, rating=entry.lowest_rating, subject=subject)
    conversion = convert(replace(loaded, build=replace(loaded.build, possessions=owned)))
    for key, item in conversion.loaded.build.possessions.items():
        assert item.subject or item.entry == SRA.content.library.entries[key]
        assert Possession.model_validate(item.stored()) == item


@pytest.mark.rule("SRA-CNV-1")
@pytest.mark.parametrize(
    ("metatype", "attributes", "build", "mental"),
    [
        ("human", {"BOD": 3, "STR": 4, "LOG": 2, "WIL": 6}, 4, 4),
        ("human", {"BOD": 9, "STR": 9, "LOG": 1, "WIL": 2}, 6, 2),
        ("ork", {}, 4, 1),
        ("dwarf", {"BOD": 1, "STR": 1, "LOG": 1, "WIL": 1}, 3, 2),
    ],
)
def test_merged_attributes_are_means_rounded_up_within_bounds(metatype, attributes, build, mental):
    lines = converted(metatype=metatype, attributes=attributes).attributes
    assert (lines["CAR"].natural, lines["MEN"].natural) == (build, mental)


@pytest.mark.rule("SRA-CNV-1")
def test_a_spirit_is_not_held_to_human_bounds():
    spirit = sheet_after(convert(read_character(READY["npc spirit-of-earth"])))
    assert (spirit.attributes["CAR"].natural, spirit.attributes["MAG"].natural) == (12, 8)


@pytest.mark.rule("SRA-CNV-2")
def test_a_merged_skill_is_half_the_best_that_it_covers():
    ratings = {"Pistols": 3, "Automatics": 5, "Gymnastics": 4, "Running": 1, "Blades": 12, "Stealth group": 2}
    build = converted(skills=[skill(name, rating) for name, rating in ratings.items()]).build
    assert {key: each.rating for key, each in build.skills.items()} == {
        **{"handguns": 3, "long-guns": 3, "athletics": 2, "dodge": 2, "melee": 5},
        **{"disguise": 1, "infiltration": 1, "sleight-of-hand": 1},
    }


@pytest.mark.rule("SRA-CNV-2", "SRA-SKL-2")
def test_specializations_follow_their_skill_as_far_as_there_is_room():
    skills = [skill("Automatics", 4, "assault rifles"), skill("Blades", 4, "swords"), skill("Clubs", 2, "staves")]
    conversion = convert(runner(skills=skills))
    assert rows(conversion, "Skills") == {
        "Handguns": ("Automatics 4 (assault rifles)", "2"),
        "Long Guns": ("Automatics 4 (assault rifles)", "2 (assault rifles)"),
        "Melee": ("Blades 4 (swords), Clubs 2 (staves)", "2 (swords) · no room for: staves"),
    }


@pytest.mark.rule("SRA-CNV-2")
def test_freely_named_skills_keep_their_names_and_bonuses():
    skills = [
        skill("Gangs", 3, kind="street"),
        skill("Sperethiel", kind="language", native=True),
        skill("Pilot Exotic Vehicle (Jet pack)", 4),
    ]
    sheet = converted(attributes={"INT": 4}, skills=skills, possessions=[bonus("skill:street:gangs", 2)])
    assert str(prepared(sheet, "skill:knowledge:gangs").notation) == "6d ≤2"
    assert sheet.skills["language:sperethiel"].skill.native
    assert sheet.skills["ground-craft"].skill.rating == 2


@pytest.mark.rule("SRA-CNV-2")
def test_augmentation_is_the_essence_spent_rounded_up():
    conversion = convert(runner(attributes={"EDG": 3}, possessions=[own("implant", essence="2.1")]))
    assert (specials(conversion), conversion.question) == ({"AUG": 3, "CHC": 3, "MAG": 0}, None)


@pytest.mark.rule("SRA-CNV-2")
def test_resonance_becomes_magic():
    sheet = converted(attributes={"RES": 5})
    assert (sheet.attributes["MAG"].value, sheet.build.choices["path"]) == (5, "full-technomancer")


@pytest.mark.rule("SRA-CNV-2")
@pytest.mark.parametrize(
    ("keys", "answer", "scores", "said"),
    [
        (WIRED_MAGE, "", (2, 0, 4), "Edge 3 is dropped"),
        (WIRED_MAGE, "AUG", (0, 3, 4), "Augmentation 2 is dropped"),
        (WIRED_MAGE, "MAG", (2, 3, 0), "Magic 4 is dropped"),
        ({}, "nonsense", (1, 2, 0), "Augmentation 1 is added"),
        ({}, "MAG", (0, 2, 1), "Magic 1 is added"),
    ],
)
def test_the_user_picks_a_special_to_drop_or_to_add(keys, answer, scores, said):
    conversion = convert(runner(**keys), answer)
    assert tuple(specials(conversion).values()) == scores
    assert said in notes(conversion)
    assert conversion.question.default in [option.value for option in conversion.question.options]
    check_playable(conversion)


@pytest.mark.rule("SRA-CNV-2")
def test_custom_metatypes_and_skills_come_along():
    stock_rules = ruleset_of(SR5)
    bounds = SR5.content.library.metatypes["elf"].bounds | {"BOD": (6, 11), "STR": (5, 10)}
    effects = [{"target": "attribute:STR", "value": 1}, {"target": "limit:physical", "value": 1}]
    giant = checked_metatype(SR5, stock_rules, Metatype(key="", name="Giant", bounds=bounds, effects=effects))
    skills = [
        checked_skill(SR5, stock_rules, SkillDefinition(key="", name=name, category="vehicle", attribute="LOG"))
        for name in ("Pilot Mech", "Dodge", "Unused")
    ]
    table = ruleset_of(SR5).adding(Pack.of(Customs(skills=skills, metatypes=[giant])))
    known = [skill("Pilot Mech", 5), skill("Dodge", 2)]
    conversion = convert(runner(table, metatype="Giant", skills=known, possessions=[bonus("skill:pilot-mech", 2)]))
    check_playable(conversion)
    sheet = sheet_after(conversion)
    assert (sheet.rules.metatypes["giant"].bounds["CAR"], sheet.attributes["CAR"].value) == ((6, 11), 7)
    assert [key for key, each in sheet.rules.skills.items() if each.custom] == ["pilot-mech"]
    assert (str(prepared(sheet, "skill:pilot-mech").notation), sheet.skills["dodge"].skill.rating) == ("3d ≤3", 1)


@pytest.mark.rule("SRA-DRV-3")
def test_build_takes_the_larger_of_the_body_and_strength_bonuses():
    powers = [stock("power", "Improved Physical Attribute", rating=n, subject=s) for n, s in ((2, "BOD"), (1, "STR"))]
    sheet = converted(attributes={"BOD": 3, "STR": 3, "MAG": 6}, possessions=powers)
    assert sheet.attributes["CAR"].value == 5


@pytest.mark.rule("SRA-DRV-3")
def test_a_remainder_from_chummer_still_counts_but_a_limbs_share_does_not():
    arm = own("implant", "Arm", stats={"limb": "arm"}, effects=[{"target": "total:AGI", "value": 2}])
    owned = [arm, bonus("total:AGI", 1), bonus("total:EDG", 1)]
    lines = converted(attributes={"AGI": 3, "EDG": 3}, possessions=owned).attributes
    assert (lines["AGI"].value, lines["CHC"].value) == (4, 4)


@pytest.mark.rule("SRA-DRV-3")
def test_every_sr5_effect_is_converted_or_named_as_lost():
    targets = [option.value for _, options in SR5.target_groups(ruleset_of(SR5), None) for option in options]
    conversion = convert(runner(possessions=[bonus(target, 1, target) for target in targets]))
    check_playable(conversion)
    report = rows(conversion, "Possessions")
    lost = [item.entry.name for item in conversion.loaded.build.possessions.values() if not item.entry.effects]
    in_the_score = {"total:EDG", "total:MAG", "total:RES"}
    assert {report[name][1] for name in lost if name not in in_the_score} == {"No counterpart"}
    assert not [name for name in lost if name.startswith(("skill:", "group:", "aptitude:", "attribute:", "linked:"))]


@pytest.mark.rule("SRA-CNV-2")
def test_the_report_shows_before_and_after():
    keys = {"attributes": {"BOD": 5, "STR": 6, "AGI": 4}, "skills": [skill("Pistols", 6)], "metatype": "troll"}
    conversion = convert(runner(**keys, possessions=[stock("weapon", "Ares Predator V")], damage={"stun": 2}))
    assert rows(conversion, "Attributes")["Build"] == ("Body 5, Strength 6", "6")
    assert rows(conversion, "Derived")["Physical boxes"] == ("11", "14")
    assert rows(conversion, "Derived")["Physical limit"] == ("6", "No counterpart")
    assert rows(conversion, "Main pools")["Handguns"] == ("Pistols · 10d [6]", "4d ≤3")
    assert "no counterpart: Accuracy" in rows(conversion, "Possessions")["Ares Predator V"][1]
    assert rows(conversion, "Possessions")["Troll"][1] == "No counterpart"
    assert (conversion.loaded.build.damage, figure(sheet_after(conversion), "wound_modifier")) == ({"stun": 2}, 0)


def test_balances_and_pins_are_kept_and_the_rest_is_named():
    loaded = runner(karma=9, nuyen=120, spent={"EDG": 1}, house_rules={"wound-step": 4}, story="Born in Redmond.")
    pins = {test: Pin(test=test) for test in ("skill:blades", "skill:clubs", "test:defence", "test:surprise")}
    conversion = convert(replace(loaded, build=replace(loaded.build, pins=pins, state={"turn.passes": 1})))
    build = conversion.loaded.build
    assert (build.karma, build.nuyen, build.spent, conversion.loaded.story) == (9, 120, {"CHC": 1}, loaded.story)
    assert [pin.test for pin in build.pins.values()] == ["skill:melee", "skill:dodge"]
    assert all(words in notes(conversion) for words in ("house rules", "unpinned", "starts afresh"))


@pytest.mark.rule("SRA-CNV-2")
@pytest.mark.parametrize(
    ("kind", "name", "subjects", "ratings", "kept"),
    [
        ("spell", "spell.increase-attribute", ("BOD", "STR", "AGI"), (0, 0, 0), [("CAR", 0), ("AGI", 0)]),
        ("preparation", "preparation.decrease-attribute", ("LOG", "WIL"), (0, 0), [("MEN", 0)]),
        ("power", "power.improved-ability", ("blades", "clubs"), (1, 2), [("melee", 2)]),
        ("power", "power.attribute-boost", ("BOD", "STR"), (3, 1), [("CAR", 3)]),
        ("quality", "quality.loss-of-confidence", ("con", "performance"), (0, 0), [("acting", 0)]),
    ],
)
def test_what_becomes_the_same_is_kept_once_at_its_best(kind, name, subjects, ratings, kept):
    name = SR5.content.library.entries[name].name
    owned = [stock(kind, name, subject=each, rating=rating) for each, rating in zip(subjects, ratings, strict=True)]
    conversion = convert(runner(possessions=owned, attributes={"MAG": 6}, choices=talent("mystic-adept", "A")))
    assert [(item.subject, item.rating) for item in conversion.loaded.build.possessions.values()] == kept
    assert "twice" in notes(conversion)
    assert [after for _, after in rows(conversion, "Possessions").values()].count("Merged with its twin") == 1
    check_playable(conversion)


def test_two_implants_for_one_merged_skill_both_stay():
    owned = [implant("Reflex recorder", subject=name) for name in ("blades", "clubs")]
    assert [item.subject for item in converted(possessions=owned).build.possessions.values()] == ["melee", "melee"]


def test_a_grunt_s_stun_stays_stun():
    grunt = converted(choices={"nature": "grunt"}, damage={"physical": 2, "stun": 3})
    assert grunt.build.damage == {"physical": 2, "stun": 3}
