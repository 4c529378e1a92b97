"""Which additions to armour count, and which are held to Strength."""

import pytest

from tests.rules.helpers import figure, own, prepared, sr5_sheet, stock

pytestmark = pytest.mark.rule("SR5-CBT-12")
GEL_PACKS = own("armour-mod", "Gel packs", fits=["armour"], effects=[{"target": "armour", "value": 2}])


def piece(value, *parts):
    effect = {"target": "armour", "value": value, "group": "worn"}
    return own("armour", f"Piece {value}", capacity=value, effects=[effect]) | {"parts": list(parts)}


def accessory(value):
    return own("armour", f"Accessory {value}", effects=[{"target": "armour_accessory", "value": value}])


@pytest.mark.parametrize(
    ("worn", "armour"),
    [
        ([piece(13, GEL_PACKS), piece(8), accessory(3), accessory(1)], 18),
        ([piece(12), piece(9, GEL_PACKS)], 12),
        ([piece(12, GEL_PACKS), piece(13)], 14),
    ],
)
def test_the_best_piece_counts_with_its_modifications_and_accessories_up_to_strength(worn, armour):
    assert figure(sr5_sheet({"STR": 3}, (), worn), "armour") == armour


def test_a_protection_counts_once_however_many_pieces_have_it():
    worn = [piece(value, stock("armour-mod", "Nonconductivity", rating=value - 6)) for value in (12, 9)]
    soak = prepared(sr5_sheet({"BOD": 3}, (), worn), "test:resist-damage", when_against_electricity=True)
    assert soak.dice == 3 + 12 + 6
