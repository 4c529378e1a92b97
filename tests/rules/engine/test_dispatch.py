"""A system's procedures are each declared once."""

import pytest

from rules.engine.play.cards import CardState
from rules.engine.procedures.dispatch import Procedure, Procedures


def nothing(replay):
    pass


def test_two_procedures_cannot_share_a_key():
    with pytest.raises(ValueError, match="'cast'"):
        Procedures([Procedure("cast", nothing), Procedure("rest", nothing), Procedure("cast", nothing, version=2)])


@pytest.mark.parametrize(("move", "version"), [("rest", 1), ("cast:p1", 2), ("dance", 0)])
def test_the_part_of_a_move_before_the_colon_picks_its_procedure(move, version):
    procedures = Procedures([Procedure("rest", nothing), Procedure("cast", nothing, version=2)])
    assert procedures.version_for(CardState(move, actor=1)) == version
