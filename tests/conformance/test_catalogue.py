"""The SR5 catalogue against Chummer's data. Run with `-s` or `-rP` to see the coverage."""

from dataclasses import replace

import pytest

from tests.conformance.departures import FIGURES, NOT_OPTIONS
from tests.conformance.readers.comparison import differences
from tests.conformance.readers.shelves import SHELVES, pairs

pytestmark = pytest.mark.conformance

LEAST_COVERAGE = 0.95


def _differences(shelf):
    matched = (pair for pair in pairs(shelf) if pair.entry)
    return [((pair.entry.id, figure), words) for pair in matched for figure, words in differences(pair).items()]


@pytest.mark.parametrize("shelf", SHELVES)
def test_the_core_books_options_are_covered(shelf):
    listed = pairs(shelf)
    options = [pair for pair in listed if (shelf, pair.name) not in NOT_OPTIONS]
    assert options
    absent = [pair.name for pair in options if not pair.is_covered]
    covered = len(options) - len(absent)
    coverage = covered / len(options)
    print(
        f"\n{shelf:<24}{covered:>4}/{len(options):<4}{coverage:>7.1%}  {len(listed) - len(options)} set aside", end=" "
    )
    assert coverage >= LEAST_COVERAGE, absent


@pytest.mark.parametrize("shelf", SHELVES)
def test_the_figures_agree_at_every_rating(shelf):
    unexplained = [f"{', '.join(key)}: {words}" for key, words in _differences(shelf) if key not in FIGURES]
    assert not unexplained, "\n".join(unexplained)


def test_every_departure_still_applies():
    assert set(FIGURES) <= {key for shelf in SHELVES for key, _ in _differences(shelf)}
    assert set(NOT_OPTIONS) <= {(shelf, pair.name) for shelf in SHELVES for pair in pairs(shelf) if not pair.is_covered}


@pytest.mark.parametrize(
    ("shelf", "name", "field", "figure"),
    [
        ("qualities", "Gremlins", "karma", "karma"),
        ("weapons", "Bow (Rating 10)", "nuyen", "price"),
        ("armour", "Armor Jacket", "capacity", "capacity"),
        ("cyberware", "Wired Reflexes", "essence", "essence"),
        ("bioware", "Muscle Toner", "availability", "availability"),
        ("adept powers", "Improved Reflexes", "power_points", "power points"),
    ],
)
def test_a_wrong_figure_at_the_highest_rating_is_found(shelf, name, field, figure):
    pair = next(pair for pair in pairs(shelf) if pair.name == name)
    *lower, highest = getattr(pair.entry, field)
    altered = pair.entry.model_copy(update={field: (*lower, highest + 1)})
    assert list(differences(replace(pair, entry=altered))) == [figure]
