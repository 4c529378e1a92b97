import pytest

from tests.moves.harness import Table, loaded_dice


@pytest.fixture
def sr5(db, monkeypatch):
    return Table("sr5", loaded_dice(monkeypatch), hit=5, miss=2)


@pytest.fixture
def sra(db, monkeypatch):
    return Table("sra", loaded_dice(monkeypatch), hit=2, miss=5)


@pytest.fixture
def sr3(db, monkeypatch):
    return Table("sr3", loaded_dice(monkeypatch), hit=5, miss=2)
