from random import Random, SystemRandom

import pytest
from django.core.cache import cache
from django.db.models.signals import pre_save
from django.utils import translation
from hypothesis import settings as hypothesis_settings

from characters.models import Character
from tests.cast import Cast, Person
from tests.server import Server

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--record-cards", action="store_true", help="See tests/moves/recording.py.")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Playwright's event loop breaks asyncio for the tests that follow it."""
    items.sort(key=lambda item: "chromium" in item.fixturenames)


@pytest.fixture(autouse=True)
def _forget_rates_and_language():
    cache.clear()
    translation.deactivate()


@pytest.fixture(autouse=True)
def loaded_dice(monkeypatch):
    """The server throws the faces that are put in this list, then seeded ones. No test passes by luck."""
    script, dice, lots = [], Random(5), Random(5)
    monkeypatch.setattr(SystemRandom, "randint", lambda _, *ends: script.pop(0) if script else dice.randint(*ends))
    for draw in ("randrange", "choice", "choices", "sample"):
        monkeypatch.setattr(SystemRandom, draw, getattr(lots, draw))
    return script


@pytest.fixture(autouse=True)
def state_faults():
    """Fails any test that saves a character with an undeclared key of play state, or a value of the wrong type."""
    faults = set()

    def check(instance, **_):
        if state := instance.__dict__.get("state"):
            keys = instance.table.system.fighting.state_keys
            faults.update(keys.ill_typed(state), (name for name in state if not keys.find(name)))

    pre_save.connect(check, sender=Character)
    yield faults
    pre_save.disconnect(check, sender=Character)
    assert not faults


@pytest.fixture
def cast(db):
    return Cast()


@pytest.fixture
def solo(db):
    return Person("sol")


@pytest.fixture
def server(transactional_db):
    server = Server()
    server.start()
    yield server
    server.stop()
