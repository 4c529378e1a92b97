from collections import defaultdict

import pytest

from characters.models import Card
from characters.operations.play import cards
from tests.moves import recording
from tests.moves.harness import Table


@pytest.fixture
def sr5(db, loaded_dice):
    return Table("sr5", loaded_dice, hit=5, miss=2)


@pytest.fixture
def sra(db, loaded_dice):
    return Table("sra", loaded_dice, hit=2, miss=5)


@pytest.fixture
def sr3(db, loaded_dice):
    return Table("sr3", loaded_dice, hit=5, miss=2)


@pytest.fixture(scope="session")
def _recorded():
    fixtures = []
    yield fixtures
    recording.keep_the_longest(fixtures)


@pytest.fixture(autouse=True)
def _record_cards(request, monkeypatch):
    snapshots, unrecorded = defaultdict(list), cards.take_step

    def take_step(*arguments):
        event = unrecorded(*arguments)
        snapshots[event.card_id].append(recording.snapshot(Card.objects.get(pk=event.card_id)))
        return event

    if request.config.getoption("record_cards"):
        monkeypatch.setattr(cards, "take_step", take_step)
        recorded = request.getfixturevalue("_recorded")
    yield
    for first, *later in snapshots.values():
        recorded.append(recording.fixture_from(first, later[-1] if later else first))
