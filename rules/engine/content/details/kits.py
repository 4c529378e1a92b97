"""What a kit adds: things from the catalogue, or a ready set of ratings. A kit itself is never owned."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import Annotated, Self

from pydantic import Field, model_validator
from pydantic_core import PydanticCustomError

from rules.engine.base import limits
from rules.engine.base.schema import Schema, decimal, whole, words
from rules.engine.base.text import msg
from rules.engine.content.details.tenancy import Tenancy

KIT = "kit"
"""The kind of an entry that has a `kit`."""
MOST_THINGS = 200
_Name = Annotated[str, words(limits.NAME)]
_Rating = Annotated[int, whole(0, limits.RATING)]


class KitLine(Schema):
    id: _Name
    """Of an entry."""
    name: _Name = ""
    """What it is called if the catalogue no longer has it."""
    rating: _Rating = 0
    quantity: Annotated[int, whole(0, limits.QUANTITY)] = 0
    """Left out, it is as many as the price buys."""
    subject: Annotated[str, words(4 * limits.NAME)] = ""
    grade: _Name = ""
    price: Annotated[Decimal, decimal(0, limits.NUYEN, 2)] | None = None
    """Where the buyer names it."""
    tenancy: Tenancy = Tenancy()
    socket: _Name = ""
    """As a possession's."""
    parts: tuple["KitLine", ...] = ()


class Kit(Schema):
    things: tuple[KitLine, ...] = ()
    attributes: Annotated[dict[_Name, _Rating], Field(max_length=limits.NAMES)] = {}
    """A draft's attributes become these, within its bounds."""
    skills: Annotated[dict[_Name, _Rating], Field(max_length=limits.NAMES)] = {}
    """A draft's skills rise to these."""

    @property
    def has_ratings(self) -> bool:
        return bool(self.attributes or self.skills)

    @model_validator(mode="after")
    def _check_size(self) -> Self:
        if sum(1 for _ in all_lines(self.things)) > MOST_THINGS:
            message = msg("A kit can hold %(most)s things at most.", most=MOST_THINGS)
            raise PydanticCustomError("typed", "too many things", {"message": message})
        return self


def all_lines(lines: Iterable[KitLine]) -> Iterator[KitLine]:
    for line in lines:
        yield line
        yield from all_lines(line.parts)
