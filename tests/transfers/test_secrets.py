"""An imported line is seen by nobody who could not see the original."""

import pytest

from campaigns.operations import journal, membership
from characters.models import Event
from tests.cast import Cast, Person
from tests.transfers.files import VERSION_1, campaign, exported, imported, join

pytestmark = pytest.mark.django_db
PRIVATE_ROLL, OPEN_ROLL = "Perception", "Dodge"


def seen_by(person):
    return [str(event.summary) for event in Event.objects.visible_to(person.user).filter(kind__startswith="imported")]


def sees(person, words):
    return any(words in line for line in seen_by(person))


def handed_over(gm, table, player):
    runner = table.characters.exclude(owner=None).get()
    join(player, table)
    gm.do("transfers:hand_over", runner, user=player.user.pk)
    return runner


def moved(player, runner, gm):
    table = membership.create_campaign(gm.actor, "Next", runner.table.system).table
    join(player, table)
    player.do("move", runner, table=table.pk)
    return table


def played():
    cast = Cast("sra", "face")
    cast.owner.do("roll", cast.runner, test="skill:perception", audience="private")
    cast.owner.do("roll", cast.runner, test="skill:dodge")
    return exported(cast.gm, cast.table)


@pytest.mark.parametrize("trips", [1, 2])
@pytest.mark.parametrize("version", [1, 2])
def test_a_private_roll_stays_with_the_gm_who_imported_it(version, trips):
    file = VERSION_1.read_bytes() if version == 1 else played()
    gm, player, next_gm = map(Person, ("greta", "paula", "nora"))
    for _ in range(trips):
        table = imported(gm, file)
        file = exported(gm, table)
    runner = handed_over(gm, table, player)
    assert PRIVATE_ROLL in gm.read("campaigns:log", table)
    assert OPEN_ROLL in player.read("campaigns:log", table)
    assert PRIVATE_ROLL not in player.read("campaigns:log", table) + player.read("history", runner) + player.export(
        table
    )

    moved(player, runner, next_gm)
    assert not any(sees(person, PRIVATE_ROLL) for person in (player, next_gm))
    assert not sees(next_gm, OPEN_ROLL)
    # What is known to be no roll still travels with the runner.
    assert [sees(person, "Created") for person in (player, next_gm)] == [version == 2] * 2


def test_a_campaign_that_the_first_release_imported_keeps_its_rolls_too():
    cast = Cast()
    number = cast.table.events.count() + 1
    line = {"kind": "imported", "audience": "private", "stored_summary": "Perception: 2 hits"}
    Event.objects.create(table=cast.table, number=number, character=cast.runner, **line)
    assert [sees(person, PRIVATE_ROLL) for person in (cast.gm, cast.owner, cast.fellow)] == [True, False, False]


def test_the_title_of_an_entry_that_became_the_gm_s_stays_out_of_the_players_log(cast):
    journal = [{"title": "The mole", "gm_only": True}, {"title": "Recap"}]
    log = [{"text": f"Journal: Added “{entry['title']}”", "audience": "table"} for entry in journal]
    join(cast.owner, imported(cast.gm, campaign(version=1, journal=journal, log=log)))
    assert seen_by(cast.owner) == ["Journal: Added “Recap”"]
    assert sees(cast.gm, "The mole")


def test_imported_lines_follow_an_entry_that_becomes_the_gm_s(cast):
    cast.gm.do("campaigns:save_entry", cast.table, title="The mole")
    table = imported(cast.gm, exported(cast.gm, cast.table))
    join(cast.fellow, table)
    assert sees(cast.fellow, "The mole")
    journal.save_entry(cast.gm.actor, table.pk, table.campaign.journal.get().pk, journal.EntryChanges(gm_only=True))
    assert not sees(cast.fellow, "The mole")
