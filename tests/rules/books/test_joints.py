"""Implants that share a limb: modular connectors with what lies across their joint, and a gun with its accessories."""

from dataclasses import replace
from decimal import Decimal
from functools import cache

import pytest

from rules.engine.catalogue.corrections import corrected
from rules.engine.character.nesting import placed, refigured
from rules.sr5_sra.sheet.ware import limb_total, limbs_of
from tests.rules.books.made_up import rules_with
from tests.rules.books.owning import faults, owner, record
from tests.rules.books.test_ware import ARM, quality, ware
from tests.rules.helpers import SR5, implant, stock

pytestmark = pytest.mark.rule("SR5-WARE-2")
each_system = pytest.mark.parametrize("system", ["sr5", "sra"])

ALL_OF_AN_ARM, NO_ARM = "wrist,elbow,shoulder", "needs an arm with no modular connector"
PARTS = "<category>Cyberlimb</category><category>Bodyware</category>"
CYBERWARE = (
    ware("Obvious Full Arm", "Cyberlimb", source="SR5", allowsubsystems=PARTS),
    ware("Heavy Pistol", "Cyber Implant Weapon", source="SR5", capacity="[6]",
         allowsubsystems="<category>Cyber Implant Weapon Accessory</category>"),
    ware("Drum", "Cyber Implant Weapon Accessory", ess=0.2, capacity="[4]", addtoparentcapacity="", addtoparentess=""),
    ware("Cuff", "Cyberlimb", capacity="[2]", modularmount="wrist", blocksmounts=ALL_OF_AN_ARM),
    ware("Hinge", "Cyberlimb", capacity="[2]", modularmount="elbow", blocksmounts=ALL_OF_AN_ARM),
    ware("Stirrup", "Cyberlimb", capacity="[2]", modularmount="ankle", blocksmounts="ankle,knee,hip"),
    ware("Mitt", "Cyberlimb", mountsto="wrist", capacity=4, allowsubsystems=PARTS),
    ware("Hook", capacity="[1]", limit="{arm}", blocksmounts=ALL_OF_AN_ARM),
    ware("Thimble", capacity="[1]", limit="{arm} * 5", blocksmounts=ALL_OF_AN_ARM),
    ware("Strut", capacity="[1]", blocksmounts="elbow, knee"),
    ware("Spike", capacity="[4]", blocksmounts="ankle"),
    ware("Kit", "Cybersuite", subsystems="<cyberware><name>Hook</name></cyberware>"),
    ware("Strider", "Cyberlimb", capacity=12, inheritattributes="", limbslot="leg", limbslotcount="all",
         subsystems="<cyberware><name>Stilt</name></cyberware>" * 2),
    ware("Stilt", "Cyberlimb", capacity=6, hide="", limbslot="leg", allowsubsystems=PARTS),
    ware("Flipper", "Cyberlimb", limbslot="arm"),
)  # fmt: skip
FILES = {
    "cyberware": f"<cyberwares>{''.join(CYBERWARE)}</cyberwares>",
    "bioware": f"<biowares>{record('bioware', 'Splice', category='Transgenics', ess=0.5, isgeneware='')}</biowares>",
    "qualities": "<qualities>"
    + quality("Four arms", "<addlimb><limbslot>arm</limbslot><val>2</val></addlimb>")
    + quality("Welcoming", "<biowareessmultiplier>50</biowareessmultiplier>")
    + "</qualities>",
}
CUFF, HOOK, FOUR_ARMS = implant("Cuff"), implant("Hook"), stock("quality", "Four arms")


@cache
def rules(system):
    return rules_with(system, **FILES)


def having(*things, system="sr5"):
    return owner(rules(system), *things, system=system)


def arm(*parts):
    return implant("Obvious full arm", 0, *parts)


def gun(*names):
    return implant("Heavy cyber pistol", 0, *map(implant, names))


def lost(built):
    return sum(item.essence for item in built.build.possessions.values())


@each_system
@pytest.mark.parametrize(
    ("things", "wrong"),
    [
        ([arm(CUFF, HOOK)], ["Hook: is in the way of Cuff"]),
        ([arm(CUFF, implant("Cyberarm slide"), implant("Strut"))], []),
        ([arm(implant("Hinge"), implant("Strut"))], ["Strut: is in the way of Hinge"]),
        ([arm(CUFF, implant("Hinge"))], ["Hinge: is in the way of Cuff"]),
        ([arm(implant("Cuff", 0, implant("Mitt", 0, HOOK))), arm(HOOK)], []),
        ([CUFF, HOOK, *[implant("Thimble")] * 5], []),
        ([CUFF, *[implant("Thimble")] * 6], [f"Thimble: {NO_ARM}"]),
        ([CUFF, HOOK, HOOK], [f"Hook: {NO_ARM}"]),
        ([CUFF, arm(CUFF), HOOK], [f"Hook: {NO_ARM}"]),
        ([CUFF, CUFF, implant("Kit")], [f"Hook: {NO_ARM}"]),
        ([CUFF, CUFF, implant("Strut"), implant("Mitt", 0, HOOK)], []),
        ([CUFF, CUFF, HOOK, HOOK, FOUR_ARMS], []),
        ([implant("Stirrup"), implant("Stirrup"), HOOK, HOOK], []),
        ([ARM, CUFF, implant("Flipper")], ["Flipper: a body has two arms"]),
    ],
)
def test_what_a_connector_leaves_no_room_for(things, wrong, system):
    assert [fault for fault in faults(having(*things, system=system)) if "availability" not in fault] == wrong


def strider(first, second):
    """With those parts in each of its two legs."""
    parts = [part | {"socket": socket} for socket, parts in (("~p1", first), ("~p2", second)) for part in parts]
    return implant("Strider", 0, *parts)


def test_each_limb_of_a_set_has_its_own_attributes_capacity_and_joints():
    spike, stirrup = implant("Spike"), implant("Stirrup")
    built = having(strider([implant("Enhanced agility", 2), spike], [stirrup]))
    assert ([limb_total(built, key, "AGI").value for key in limbs_of(built)], faults(built)) == ([5, 3], [])
    assert faults(having(strider([spike, stirrup], []))) == ["Spike: is in the way of Stirrup"]
    assert "holds 6 capacity, and its parts use 8" in faults(having(strider([spike, spike], [])))[0]
    assert faults(having(strider([], []), implant("Obvious full leg"))) == ["Stilt: a body has two legs"]


def test_our_own_implants_lie_across_joints_and_go_on_every_arm():
    razors = implant("Hand razors")
    assert faults(having(CUFF, razors, razors)) == [f"Hand razors: {NO_ARM}"]
    assert faults(having(*[razors] * 4, FOUR_ARMS)) == []


@each_system
def test_a_gun_s_accessories_use_the_capacity_of_its_limb(system):
    fitting = having(arm(gun("Laser sight", "External clip port", "Drum")), system=system)
    assert (fitting.build.possessions["p1-1"].takes, lost(fitting), faults(fitting)) == (12, 1, [])
    full = having(arm(gun("Drum", "Silencer/suppressor"), implant("Cyber holster")), system=system)
    assert faults(full) == ["Obvious full arm: holds 15 capacity, and its parts use 17"]


def test_they_cost_essence_once_the_gun_is_in_the_flesh():
    build = having(arm(gun("External clip port", "Drum"))).build
    moved = placed(build, "p1-1", build.possessions["p1-1"].model_copy(update={"host": ""}))
    assert sum(item.essence for item in moved.possessions.values()) == Decimal("1.8")
    assert faults(having(gun("External clip port", "Drum"))) == []


def test_taking_an_accessory_off_frees_its_capacity():
    owned = having(arm(gun("Drum"))).build.possessions
    assert refigured({key: owned[key] for key in ("p1", "p1-1")})["p1-1"].takes == 6


def test_a_clip_port_that_was_bought_before_it_used_capacity_keeps_its_toll():
    built = having(arm(gun("External clip port")))
    port = built.build.possessions["p1-1-1"]
    old = port.model_copy(update={"entry": port.entry.model_copy(update={"stats": {}, "revision": 1})})
    owned = refigured({**built.build.possessions, "p1-1-1": corrected(SR5, old)})
    assert lost(replace(built, build=replace(built.build, possessions=owned))) == Decimal("1.1")


def test_geneware_escapes_a_discount_on_bioware():
    assert having(implant("Splice"), stock("quality", "Welcoming")).figures["essence"].total.amount == Decimal("5.5")
