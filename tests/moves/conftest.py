import pytest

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
