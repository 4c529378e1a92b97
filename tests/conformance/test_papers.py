"""Chummer's sample saves, on paper and behind a link."""

from dataclasses import replace

import pytest

from characters.operations.base import write
from tests.cast import fresh
from tests.characters.paper.test_paper_figures import check_papers_agree_with_the_sheet, imported
from tests.conformance.chummer_data import chummer_folder
from tests.conformance.test_saves import SAMPLES

pytestmark = [pytest.mark.conformance, pytest.mark.slow]


@pytest.mark.parametrize("number", range(SAMPLES))
def test_a_sample_has_the_same_figures_on_paper(solo, number):
    save = sorted((chummer_folder() / "saves").glob("*.chum5*"))[number]
    runner = fresh(imported(solo, save.name, save.read_bytes()))
    write(runner, replace(runner.build, damage={}))
    check_papers_agree_with_the_sheet(solo, runner.character)
