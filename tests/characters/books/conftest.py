import pytest

from tests.cast import Cast


@pytest.fixture
def cast(db):
    return Cast("sr5", "street-samurai")
