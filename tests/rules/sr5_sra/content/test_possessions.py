from decimal import Decimal

import pytest

from rules.engine.base.errors import RuleError
from tests.rules.helpers import (
    figure,
    findings,
    implant,
    limit,
    prepared,
    sheet,
    skill,
    sr5_sheet,
    stock,
    system_of,
    terms,
)

PISTOLS = {"sra": "Handguns", "sr5": "Pistols"}
NESTING = {"sra": "SRA-DRV-3", "sr5": "SR5-WARE-2"}
PREDATOR, COLT = stock("weapon", "Ares Predator V"), stock("weapon", "Colt America L36")
GOGGLES = stock("gear", "Goggles", rating=2, parts=[stock("gear", "Smartlink")])
LASER, SMARTGUN = stock("accessory", "Laser sight"), stock("accessory", "Smartgun system, external")


@pytest.fixture(params=["sra", "sr5"])
def system(request):
    return request.param


def runner(system, *things, skills=(), **keys):
    attributes = {"AGI": 4, "REA": 3} | ({"CHC": 1, "AUG": 6} if system == "sra" else {})
    return sheet(attributes, skills, things, system=system, **{"stage": "play"} | keys)


@pytest.mark.rule("SR5-WARE-3", "SRA-DRV-3")
@pytest.mark.parametrize(("active", "gain"), [(True, 2), (False, 0)])
def test_wired_reflexes_change_reaction_and_initiative_while_switched_on(system, active, gain):
    plain, wired = runner(system), runner(system, implant("Wired reflexes", 2, active=active))
    assert wired.attributes["REA"].value == 3 + gain
    assert [figure(wired, key) - figure(plain, key) for key in ("initiative", "initiative_dice")] == [gain, gain]


@pytest.mark.rule("SR5-TEST-1", "SRA-DRV-3")
@pytest.mark.parametrize(
    ("things", "gain"),
    [
        ([PREDATOR], 0),
        ([PREDATOR, GOGGLES], 1),
        ([PREDATOR, implant("Smartlink")], 2),
        ([PREDATOR, GOGGLES, implant("Smartlink")], 2),
        ([PREDATOR, GOGGLES | {"active": False}], 0),
        ([COLT, implant("Smartlink"), PREDATOR], 0),
        ([COLT | {"parts": [SMARTGUN]}, implant("Smartlink")], 2),
    ],
)
def test_a_smartlink_changes_the_pool_of_a_smartgun(system, things, gain):
    plain, built = (runner(system, *each, skills={PISTOLS[system]: 3}) for each in ([COLT], things))
    assert prepared(built, "possession:p1").pool.value - prepared(plain, "possession:p1").pool.value == gain


@pytest.mark.rule("SR5-TEST-1", "SR5-TEST-2", "SR5-SKILL-3")
def test_a_guns_pool_is_the_sum_of_its_terms():
    things = [PREDATOR, implant("Smartlink"), implant("Muscle toner", 1)]
    test = prepared(sr5_sheet({"AGI": 6}, [skill("Pistols", 6, "Semi-automatics")], things), "possession:p1")
    assert ([value for _, value in terms(test.pool)], str(test.notation)) == ([6, 1, 6, 2, 2], "17d [7]")


@pytest.mark.rule("SR5-DER-4", "SRA-GEN-4")
@pytest.mark.parametrize(("rating", "boxes", "wounds"), [(1, 3, 0), (1, 4, 1), (2, 4, 0), (2, 7, 1), (2, 8, 2)])
def test_high_pain_tolerance_moves_the_wound_steps(system, rating, boxes, wounds):
    built = runner(
        system, stock("quality", "High Pain Tolerance", rating=rating), damage={"physical": boxes, "stun": boxes}
    )
    assert figure(built, "wound_modifier") == -2 * wounds


def test_a_conditional_effect_is_a_switch_on_the_rolls_that_it_changes(system):
    built = runner(system, COLT | {"parts": [LASER]}, COLT, skills={PISTOLS[system]: 3})
    fields = {
        key: {f.key: f.type for f in system_of(built).rolling.roll_fields(built, f"possession:{key}")}
        for key in ("p1", "p2")
    }
    assert fields["p1"] == fields["p2"] | {"when-wireless": "switch"} != fields["p2"]
    off, on = (prepared(built, "possession:p1", when_wireless=state).pool.value for state in (False, True))
    assert (off, on) == (prepared(built, "possession:p2").pool.value, off + 1)


@pytest.mark.rule("SR5-TEST-2")
def test_a_switch_can_raise_a_limit():
    built = runner("sr5", implant("Vision enhancement", 2))
    assert [limit(prepared(built, "skill:perception", when_sight=state)) for state in (False, True)] == [2, 4]


def test_a_drug_does_nothing_while_it_is_only_carried(system):
    assert runner(system, stock("drug", "Cram")).attributes["REA"].value == 3


@pytest.mark.rule("SR5-WARE-2", "SRA-DRV-3")
@pytest.mark.parametrize(
    ("thing", "codes"),
    [
        (implant("Cybereyes basic system", 1, implant("Smartlink"), implant("Vision enhancement", 1)), []),
        (implant("Cybereyes basic system", 1, implant("Smartlink"), implant("Vision enhancement", 2)), ["capacity"]),
        (implant("Cyberears", 1, implant("Smartlink")), ["fit"]),
        (implant("Enhanced agility", 1), ["fit"]),
        (COLT | {"parts": [LASER, stock("accessory", "Silencer/suppressor")]}, []),
        (COLT | {"parts": [LASER, SMARTGUN]}, ["mounts"]),
        (LASER, []),
    ],
)
def test_parts_fit_within_capacity_and_mounts(system, thing, codes):
    assert [(f.rule, f.code) for f in findings(runner(system, thing))] == [(NESTING[system], code) for code in codes]


@pytest.mark.rule("SR5-WARE-1", "SRA-DRV-3")
def test_a_part_takes_its_hosts_grade_and_no_essence(system):
    built = runner(system, implant("Cybereyes basic system", 1, implant("Smartlink"), grade="alpha"))
    assert [(item.essence, item.nuyen) for item in built.build.possessions.values()] == [
        (Decimal("0.16"), 4800),
        (0, 4800),
    ]


@pytest.mark.rule("SR5-WARE-1")
def test_only_implants_come_in_grades(system):
    with pytest.raises(RuleError, match="Colt America L36 comes in no grades"):
        runner(system, COLT | {"grade": "alpha"})


@pytest.mark.rule("SR5-GEN-9", "SRA-GEN-4")
@pytest.mark.parametrize(
    ("names", "codes"),
    [
        (["Catlike", "Catlike"], {"repeat"}),
        (["Catlike", "Lucky"], set()),
        (["Lucky", "Exceptional Attribute (Agility)"], {"exclusion"}),
    ],
)
def test_qualities_that_do_not_go_together(system, names, codes):
    assert {f.code for f in findings(runner(system, *(stock("quality", name) for name in names)))} == codes
