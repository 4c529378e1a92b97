"""Chummer's sample saves, converted to SRA."""

import pytest

from rules.files.chummer import read_chummer
from rules.files.conversion import convert
from tests.conformance.chummer_data import chummer_folder
from tests.rules.files.conversion.checks import check_playable

pytestmark = pytest.mark.conformance

SAMPLES = 16


@pytest.mark.rule("SRA-CNV-1", "SRA-CNV-2")
@pytest.mark.parametrize("number", range(SAMPLES))
def test_a_sample_converts_and_every_roll_and_move_prepares(number):
    loaded = read_chummer(sorted((chummer_folder() / "saves").glob("*.chum5"))[number].read_bytes())
    conversion = convert(loaded)
    check_playable(conversion)
    before, after = loaded.build.possessions, conversion.loaded.build.possessions
    assert after.keys() <= before.keys()
    # Only what was taken for two things that SRA merges may go, and its twin stays.
    kept = {item.entry.name for item in after.values()}
    assert all(item.subject and item.entry.name in kept for key, item in before.items() if key not in after)
