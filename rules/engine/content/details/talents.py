"""What a quality gives when it is picked as a runner's talent."""

from typing import Annotated, Literal

from pydantic import Field

from rules.engine.base import limits
from rules.engine.base.schema import Schema, whole, words

MOST_FREE_SKILLS = 3
_Rating = Annotated[int, whole(0, limits.RATING)]


class TalentRow(Schema):
    rating: _Rating
    """Of Magic or Resonance."""
    skills: Annotated[int, whole(0, MOST_FREE_SKILLS)] = 0
    skill_rating: _Rating = 0
    spells: _Rating = 0


class TalentOffer(Schema):
    attribute: Literal["MAG", "RES"] = "MAG"
    rows: dict[Literal["A", "B", "C", "D", "E"], TalentRow] = {}
    """By priority letter."""
    skills: Annotated[tuple[Annotated[str, words(limits.NAME)], ...], Field(max_length=limits.NAMES)] = ()
    """The keys of the skills or groups that can be its free ones; any active skill if empty."""
