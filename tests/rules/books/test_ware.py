"""Implants, their grades, and effects on Essence and limbs."""

from dataclasses import replace
from decimal import Decimal
from functools import cache

import pytest

from rules.engine.base.errors import RuleError
from rules.engine.building.exchanges import reasons_to_ask
from rules.sr5_sra.sheet.ware import limb_total, limbs_of, with_limbs
from tests.rules.books.made_up import rules_with
from tests.rules.books.owning import faults, owner, record
from tests.rules.helpers import implant, prepared, rebuilt, stock, talent

ARM_PARTS = "<category>Cyberlimb Enhancement</category><category>Cyberlimb Accessory</category>"


def ware(name, category="Bodyware", **tags):
    return record("cyberware", name, category=category, **{"limit": False} | tags)


def quality(name, bonus):
    return record("quality", name, karma=1, bonus=bonus)


CYBERWARE = (
    ware("Obvious Full Arm", "Cyberlimb", source="SR5", allowsubsystems=ARM_PARTS),
    ware("Obvious Full Leg", "Cyberlimb", source="SR5", allowsubsystems=ARM_PARTS),
    ware("Cyberarm Slide", "Cyberlimb Accessory", source="SR5", capacity="[3]"),
    ware("Gizmo", ess=1, cost=1000, avail="4R"),
    ware("Mites", "Soft Nanoware", ess=0.5, forcegrade="None"),
    ware("Antique Arm", "Cyberlimb", ess=1, capacity=6, allowsubsystems=ARM_PARTS),
    ware("Tuning, Customized Agility", "Cyberlimb Enhancement", minrating="{AGIMinimum}+1", rating="{AGIMaximum}",
         requireparent=""),
    ware("Winch", "Cyberlimb Enhancement", ess=0.3, capacity="[4]",
         required='<parentdetails><OR><NONE/><name operation="contains">Arm</name></OR></parentdetails>'),
    ware("Spring", "Cyberlimb Enhancement", ess=0.25, capacity="[1]", addtoparentess=""),
    ware("Socket", "Cyberlimb", ess=1, modularmount="shoulder"),
    ware("Spare Arm", "Cyberlimb", mountsto="shoulder", allowsubsystems=ARM_PARTS, bonus="<armor>2</armor>"),
    ware("Bundle", "Cybersuite", ess=2, subsystems="<cyberware><name>Wires</name><rating>2</rating></cyberware>"
         + "<cyberware><name>Antique Arm</name></cyberware>"),
    ware("Wires", rating=3, ess="Rating", bonus="<initiative>Rating * 2</initiative>"),
    ware("Lore chip", rating=4, bonus='<hardwires knowledgeskill="True">Rating</hardwires>'),
)  # fmt: skip
GRADES = (
    record("grade", "Gammaware", ess=0.4, cost=5, avail="+12"),
    record("grade", "Greyware", ess=0.75, cost=1, source="OB",
           bonus="<specificattribute><name>MAG</name><val>-1</val></specificattribute>"),
    record("grade", "Alphaware (Adapsin)", ess=0.7, cost=1.2, avail="+2"),
)  # fmt: skip
BIOWARE = (
    record("bioware", "Gland", category="Basic", ess=0.8),
    record("bioware", "Primer", category="Transgenics", forcegrade="None", bonus="<adapsin/>"),
    record("bioware", "Echo", category="Transgenics", bonus="<reflexrecorderoptimization/>"),
)
QUALITIES = (
    quality("Tolerant", "<cyberwareessmultiplier>90</cyberwareessmultiplier>"),
    quality("Designed", "<prototypetranshuman>0.5</prototypetranshuman>"),
    quality("Glassy", "<essencepenaltyt100>-150</essencepenaltyt100><essencepenaltymagonlyt100>150"
            "</essencepenaltymagonlyt100>"),
    quality("Hardened soul", "<specialattburnmultiplier>20</specialattburnmultiplier>"),
    quality("Snob", "<disablecyberwaregrade>Standard</disablecyberwaregrade><disablebioware/>"),
    quality("Overdriven", "<cyberseeker>STR</cyberseeker><cyberseeker>BOX</cyberseeker>"),
    quality("Four arms", "<addlimb><limbslot>arm</limbslot><val>2</val></addlimb>"),
)  # fmt: skip
FILES = {
    "cyberware": f"<grades>{''.join(GRADES)}</grades><cyberwares>{''.join(CYBERWARE)}</cyberwares>",
    "bioware": f"<biowares>{''.join(BIOWARE)}</biowares>",
    "qualities": f"<qualities>{''.join(QUALITIES)}</qualities>",
}
ARM = implant("Obvious full arm")


@cache
def rules(system="sr5"):
    return rules_with(system, **FILES)


def having(*things, system="sr5", **keys):
    rows = [stock("quality", each) if isinstance(each, str) else each for each in things]
    return owner(rules(system), *rows, system=system, **keys)


@pytest.mark.rule("SR5-WARE-1")
@pytest.mark.parametrize(
    ("things", "lost"),
    [
        ([implant("Gizmo", grade="gamma")], "0.4"),
        ([implant("Gizmo", grade="alpha"), "Tolerant"], "0.7"),
        ([implant("Gizmo", grade="alpha"), "Tolerant", "Sensitive System"], "1.4"),
        ([implant("Mites"), "Tolerant", "Sensitive System"], "0.5"),
        ([implant("Gizmo", grade="alpha+adapsin"), implant("Primer")], "0.7"),
        ([implant("Gland"), implant("Gizmo"), "Designed"], "1.3"),
        ([implant("Winch")], "0.3"),
        ([implant("Obvious full arm", 0, implant("Winch"), implant("Spring"), grade="alpha")], "1"),
        ([implant("Bundle")], "2"),
        (["Glassy"], "1.5"),
    ],
)
def test_what_implants_take(things, lost):
    assert having(*things).figures["essence"].total.amount == 6 - Decimal(lost)
    built = having(*things, system="sra")
    assert built.attributes["AUG"].natural - built.figures["capacity"].total.amount == Decimal(lost)


@pytest.mark.parametrize(
    ("things", "lost"),
    [(["Glassy"], 0), (["Glassy", implant("Gizmo")], 1), (["Hardened soul", implant("Wires", 3)], 1),
     ([implant("Gizmo", grade="grey")], 2)],
)  # fmt: skip
def test_magic_lost(things, lost):
    assert having(*things, choices=talent("magician", "A")).attributes["MAG"].value == 6 - lost


@pytest.mark.parametrize(
    ("things", "causes"),
    [
        ([implant("Antique Arm", 0, implant("Cyberarm slide"), implant("Enhanced agility", 1))], []),
        ([implant("Antique Arm", 0, implant("Cyberarm slide"), implant("Winch"))],
         ["holds 6 capacity, and its parts use 7"]),
        ([implant("Obvious full leg", 0, implant("Winch"))], ["does not fit in Obvious full leg"]),
        ([implant("Gizmo"), implant("Gizmo", grade="alpha"), implant("Mites"), "Snob"], ["Snob rules out that grade"]),
        ([implant("Gland"), "Snob"], ["does not go with Snob"]),
        ([implant("Gizmo", grade="alpha+adapsin")], ["that grade needs a treatment which this runner lacks"]),
        ([ARM, implant("Socket", 0, implant("Spare Arm")), implant("Spare Arm")], []),
        ([ARM, ARM, implant("Bundle")], ["a body has two arms"]),
        ([ARM, ARM, implant("Bundle"), "Four arms"], []),
        ([implant("Commlink", 0, stock("electronics", "Meta Link"))], []),
    ],
)  # fmt: skip
def test_what_is_wrong(things, causes):
    assert [fault.partition(": ")[2] for fault in faults(having(*things))] == causes


def test_ware_without_a_grade_takes_none():
    with pytest.raises(RuleError, match="comes in no grades"):
        having(implant("Mites", grade="alpha"))


def test_a_grade_of_an_unticked_book_is_barred():
    built = having(implant("Gizmo", grade="grey"))
    unticked = replace(built.rules, library=replace(built.rules.library, unticked={"OB": "Other Book"}))
    built = replace(built, rules=unticked)
    assert faults(built) == ["Gizmo (greyware): it is from Other Book, which this table has not ticked"]
    assert reasons_to_ask(rebuilt(built, replace(built.build, possessions={})), built.build)


@pytest.mark.rule("SR5-WARE-2")
def test_a_modular_limb_works_only_in_its_connector():
    loose, plugged = having(implant("Spare Arm")), having(implant("Socket", 0, implant("Spare Arm")))
    assert [(each.figures["armour"].total.value, list(limbs_of(each))) for each in (loose, plugged)] == [
        (0, []),
        (2, ["p1-1"]),
    ]


def test_a_suite_gives_what_its_implants_do():
    built = having(implant("Bundle"))
    assert (built.bonuses.total("initiative"), len(limbs_of(built))) == (4, 1)


def test_a_limb_is_customized_and_averaged_over_all_the_arms():
    built = having(implant("Obvious full arm", 0, implant("Tuning, Customized Agility", 6)), "Four arms")
    assert limb_total(built, "p1", "AGI").value == 6
    assert with_limbs(built, "AGI", built.attributes["AGI"].total, "arms").value == 3


@pytest.mark.parametrize(("arms", "gain"), [(1, 0), (2, 1)])
def test_an_effect_for_each_pair_of_limbs(arms, gain):
    built = having(*[ARM] * arms, "Overdriven")
    assert (built.attributes["STR"].value, limb_total(built, "p1", "STR").value) == (1 + gain, 3 + gain)
    assert built.bonuses.total("physical_boxes") == arms - 3 * gain


@pytest.mark.parametrize("system", ["sr5", "sra"])
def test_with_its_enhancement_a_limb_gains_four_at_most(system):
    strong, leg = implant("Obvious full arm", 0, implant("Enhanced Strength", 3)), implant("Obvious full leg")
    built = having(strong, ARM, leg, leg, "Overdriven", system=system)
    assert [limb_total(built, key, "STR").value for key in limbs_of(built)] == [7, 5, 5, 5]


def test_hardwired_knowledge_needs_no_skilljack():
    built = having(implant("Lore chip", 3, subject="Heraldry"))
    assert [line.rating for line in built.skills.values() if line.skill.detail == "Heraldry"] == [3]


def test_an_optimized_recorder_spares_defaulting_in_its_group():
    things = [implant("Reflex recorder", subject="pistols")]
    plain, optimized = (having(*things, *more, attributes={"AGI": 4}) for more in ([], [implant("Echo")]))
    assert [prepared(each, "skill:longarms").pool.value for each in (plain, optimized)] == [3, 4]
    assert prepared(optimized, "skill:blades").pool.value == 3
