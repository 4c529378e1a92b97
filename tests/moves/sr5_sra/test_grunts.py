"""A grunt's one track holds both kinds of damage, and stun is no deadlier to a grunt than to anyone."""

import pytest

from rules.files.character.loaded import LoadedCharacter
from rules.files.character.reading import read_character
from rules.files.character.writing import write_character
from tests.moves.people import gunner, mage, person, weapon

pytestmark = [pytest.mark.django_db, pytest.mark.rule("SR5-CBT-13", "SR5-DER-3")]
TASER = "Defiance EX Shocker"


def grunt(table, **keys):
    """Ten boxes in SR5, and four of overflow."""
    return person(table, choices={"nature": "grunt"}, **keys)


def standing(fighter):
    damage = fighter.sheet.build.damage
    return *fighter.boxes, damage.get("physical", 0), damage.get("stun", 0), str(fighter.sheet.condition)


@pytest.mark.parametrize("system", ["sr5", "sra"])
def test_two_taser_hits_leave_a_guard_unconscious(request, system):
    table = request.getfixturevalue(system)
    shooter, guard = gunner(table, weapon(TASER)), grunt(table)
    for boxes in (8, 9):
        card = shooter.start(f"attack:{TASER}", 1, target=guard).answer("defence", way="unaware").answer("soak", 0)
        card.correct("boxes", boxes)
    assert standing(guard) == {"sr5": (10, 3, 10, "Unconscious"), "sra": (12, 2, 12, "Unconscious")}[system]
    card.undo("harm")
    assert standing(guard) == (8, 0, 8, "")


@pytest.mark.parametrize(
    ("hits", "expected"),
    [
        ([("stun", 4), ("physical", 5)], (9, 5, 4, "")),
        ([("stun", 5), ("physical", 5)], (10, 5, 5, "Unconscious")),
        ([("stun", 4), ("physical", 11)], (11, 11, 4, "Dying")),
        ([("physical", 15)], (15, 15, 0, "Dead")),
        ([("stun", 40)], (15, 15, 10, "Dead")),
        ([("stun", 17), ("physical", -1)], (9, 3, 6, "")),
        ([("stun", 17), ("physical", -8)], (2, 2, 0, "")),
        ([("stun", 17), ("stun", -10)], (3, 3, 0, "")),
    ],
)
def test_boxes_by_hand(sr5, hits, expected):
    guard = grunt(sr5, automatic=True)
    for track, boxes in hits:
        guard.hurt(track, boxes)
    assert standing(guard) == expected


def test_the_gm_can_deal_stun_by_hand_and_sees_how_much_there_is(sr5):
    guard = grunt(sr5, automatic=True, damage={"physical": 2, "stun": 5})
    assert "Condition Stun Take" in sr5.gm.read("campaigns:npc_menu", guard)
    assert "2 physical, 5 stun" in sr5.gm.read("sheet", guard)


@pytest.mark.rule("SR5-CBT-18")
def test_heal_mends_only_the_physical_boxes_and_rest_the_stun(sr5):
    guard = grunt(sr5, damage={"physical": 2, "stun": 5})
    mage(sr5, "Heal").start("cast:Heal", 4, target=guard)
    assert standing(guard) == (5, 0, 5, "")
    assert "hour" in str(guard.start("rest", 2).row.state.title)
    assert standing(guard) == (3, 0, 3, "")


def test_an_export_keeps_both_kinds_and_stun_that_has_not_yet_made_a_box(sr5):
    guard = grunt(sr5, damage={"physical": 2, "stun": 10})
    guard.hurt("stun", 1)
    file = write_character(LoadedCharacter(sr5.system, guard.sheet.build, guard.sheet.rules, story=""))
    assert read_character(file).build.damage == {"physical": 2, "stun": 10, "stun_excess": 1}
