"""What an entry gives for free can be used in play."""

import pytest

from tests.moves.people import mage, person
from tests.rules.helpers import own

JOLT = {"kind": "spell", "name": "Jolt", "stats": {"type": "Mana", "harm": "P", "drain": "F-3", "duration": "Instant"}}


@pytest.fixture(params=["sr5", "sra"])
def table(request):
    return request.getfixturevalue(request.param)


def gifted(table):
    claws = {
        "kind": "weapon",
        "name": "Claws",
        "damage": "7P",
        "skill": "melee" if table.system.key == "sra" else "blades",
    }
    return mage(
        table, own("quality", "Gift", includes=[JOLT, {"kind": "quality", "name": "Clawed", "includes": [claws]}])
    )


def move(fighter, group, name):
    return next(each for each in fighter.groups[group].moves if str(each.name) == name)


def test_a_given_spell_is_cast(table):
    caster, target = gifted(table), person(table)
    card = caster.start(move(caster, "magic", "Jolt").key, 2, force=4, target=target).answer("resist", 0, target)
    assert target.boxes[0] == card.number("net") > 0


def test_a_weapon_given_by_a_gift_attacks(table):
    fighter = gifted(table)
    card = fighter.start(move(fighter, "attacks", "Claws").key, 1, target=person(table))
    assert str(card.row.state.title) == "Claws"
