"""How much of a thing a runner may have, and what replaces what."""

import pytest

from tests.rules.helpers import SR5, figure, findings, implant, own, sheet, sr5_sheet, stock, system_of


def messages(*possessions, system="sr5", **keys):
    built = sheet({"AUG": 6, "CHC": 2} if system == "sra" else {}, (), possessions, system=system, stage="play", **keys)
    return [str(finding.message) for finding in findings(built)]


def quality(name, rating=0, **keys):
    return stock("quality", name, rating=rating, **keys)


@pytest.mark.rule("SR5-CBT-12")
@pytest.mark.parametrize(
    ("possessions", "armour"),
    [
        ([], 1),
        ([implant("Orthoskin", 3)], 3),
        ([implant("Dermal plating", 1)], 1),
        ([implant("Bone lacing (plastic)"), stock("armour", "Armor vest")], 11),
    ],
)
def test_only_a_skin_implant_replaces_a_trolls_armour(possessions, armour):
    assert figure(sr5_sheet(possessions=possessions, metatype="troll"), "armour") == armour


@pytest.mark.rule("SR5-WARE-2", "SRA-DRV-3")
@pytest.mark.parametrize("system", ["sr5", "sra"])
@pytest.mark.parametrize(
    ("names", "cause"),
    [
        (["Obvious full leg", "Synthetic lower leg", "Obvious foot"], "a body has two legs"),
        (["Obvious hand", "Obvious hand", "Synthetic full arm"], "a body has two arms"),
        (["Obvious skull", "Synthetic skull"], "a body has one skull"),
        (["Obvious torso", "Obvious torso"], "a body has one torso"),
        (["Datajack", "Datajack", "Suprathyroid gland", "Suprathyroid gland"], "only one can be taken"),
        (["Hand razors"] * 3, "2 at most can be taken"),
    ],
)
def test_one_implant_too_many_is_a_finding(system, names, cause):
    assert messages(*map(implant, names[:-1]), system=system) == []
    assert messages(*map(implant, names), system=system) == [f"{names[-1]}: {cause}"]


@pytest.mark.rule("SR5-GEN-9")
def test_indomitable_has_three_levels_in_all():
    two, mental = quality("Indomitable (Social)", 2), "Indomitable (Mental)"
    assert messages(two, quality(mental, 1)) == []
    assert messages(two, quality(mental, 2)) == [
        "Indomitable (Mental) 2: 3 at most, counting Indomitable (Physical), Indomitable (Social)"
    ]
    full = sr5_sheet(possessions=[two, quality(mental, 1)])
    assert "3 at most" in str(
        system_of(full).creation.why_barred(full, SR5.content.library.entries["quality.indomitable-physical"])
    )


@pytest.mark.rule("SR5-GEN-8", "SRA-TEST-9")
def test_aptitude_is_for_one_skill_in_sr5_and_for_any_number_in_sra():
    both = [quality("Aptitude", subject=name) for name in ("Archery", "Perception")]
    assert messages(*both) == ["Aptitude (Perception): only one can be taken"]
    assert messages(*both, system="sra") == []


@pytest.mark.rule("SR5-GEN-9", "SR5-WARE-1")
def test_bioware_needs_a_body_that_takes_it_and_cultured_ware_is_never_used():
    assert messages(quality("Sensitive System"), implant("Cat's eyes"), implant("Datajack")) == [
        "Cat's eyes: does not go with Sensitive System"
    ]
    assert messages(implant("Sleep regulator", grade="used"), implant("Cat's eyes", grade="used")) == [
        "Sleep regulator (used): it is not made in that grade"
    ]


@pytest.mark.rule("SR5-GEN-9")
@pytest.mark.parametrize(("talent", "allowed"), [("adept", False), ("mystic-adept", True), ("conjurer", True)])
def test_spirit_affinity_is_for_magicians(talent, allowed):
    assert (messages(quality("Spirit Affinity"), choices={"talent": talent}) == []) == allowed


@pytest.mark.rule("SR5-CBT-12")
@pytest.mark.parametrize(("active", "armour"), [(True, 11), (False, 0)])
def test_an_effect_can_wait_for_another_possession(active, armour):
    sash = own("gear", "Sash", effects=[{"target": "armour", "value": 2, "worn_with": "Armor vest"}])
    assert figure(sr5_sheet(possessions=[sash, stock("armour", "Armor vest", active=active)]), "armour") == armour
