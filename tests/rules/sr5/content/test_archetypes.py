import pytest

from tests.rules.helpers import SR5, sheet_of, summary


def test_there_are_six():
    assert len(SR5.content.archetypes) == 6


@pytest.mark.parametrize("key", SR5.content.archetypes)
def test_an_archetype_has_no_findings(key):
    assert summary(sheet_of(SR5.content.archetypes[key]))["findings"] == []
