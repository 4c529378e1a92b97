"""What the real books' metatypes and qualities are born with."""

import pytest

from rules.engine.character.build import Skill
from rules.engine.character.changes import put
from tests.conformance.books import book_rules
from tests.conformance.test_book_qualities import BOTH, barred, runner
from tests.rules.books.owning import faults
from tests.rules.helpers import spent, stock, system_of

pytestmark = pytest.mark.conformance


def attacks(sheet):
    return {item.entry.name for item in sheet.possessions.values() if item.entry.skill}


@BOTH
def test_a_sasquatch_and_a_ghoul_have_their_attacks(system):
    assert attacks(runner(metatype="sasquatch", system=system)) == {"Claws (Sasquatch)"}
    assert attacks(runner("Infected: Ghoul (Human)", system=system)) == {"Infected Claws", "Infected Bite"}


def test_each_dracoform_has_its_attack():
    drakes = [entry for entry in book_rules().library.offered("quality") if entry.name.startswith("Dracoform (")]
    assert [len(attacks(runner(entry.name))) for entry in drakes] == [1] * 4


@BOTH
def test_a_pixie_buys_off_uneducated(system):
    born = runner(metatype="pixie", system=system)
    rid = runner(stock("quality", "Inborn flaw bought off", subject="Uneducated"), metatype="pixie", system=system)
    assert (spent(rid) - spent(born), faults(rid)) == (8, [])
    assert born.bonuses.total("no_default:technical") > rid.bonuses.total("no_default:technical") == 0


def test_it_is_offered_to_all_who_are_born_with_it_and_to_no_other():
    for key, metatype in book_rules().metatypes.items():
        is_born = any(part.removed_by and part.name == "Uneducated" for part in metatype.includes)
        assert bool(barred(runner(metatype=key), "Inborn flaw bought off")) != is_born, key


def test_a_wildcard_chimera_pays_for_the_power_picked():
    chimera = stock("quality", "Wildcard Chimera", subject="Infected Optional Power: Fear")
    assert spent(runner("Infected: Ghoul (Human)", chimera)) == 29 + 9


def test_a_jack_of_all_trades_pays_at_least_1_for_knowledge():
    sheet = runner("Jack of All Trades Master of None", stage="play")
    for rating, karma in ((1, 1), (3, 1 + 1 + 2)):
        skill = Skill(base="street", detail="Gangs", rating=rating)
        after = put(sheet.build, "skills", skill.key, skill)
        assert system_of(sheet).advancement.quote(sheet, after).karma.value == karma


def test_a_dead_sin_comes_with_its_licences():
    given = [item.rating for item in runner("Dead SIN").possessions.values() if item.entry.kind != "quality"]
    assert given == [3] * 5


@BOTH
@pytest.mark.parametrize(("bought", "left"), [(1, 1), (2, 1), (4, 3)])
def test_a_ghoul_s_charisma_stops_at_1(system, bought, left):
    assert runner("Infected: Ghoul (Human)", system=system, attributes={"CHA": bought}).attributes["CHA"].value == left
