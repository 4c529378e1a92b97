import pytest

from tests.cast import Cast


@pytest.fixture
def sr5(db):
    """A campaign in which the owner plays Bollard, the street samurai."""
    return Cast("sr5", "street-samurai")


@pytest.fixture
def blank(solo):
    return solo.runner(system="sr5")
