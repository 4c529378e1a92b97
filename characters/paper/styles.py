"""Type and ink. It is all grey, for any printer."""

from dataclasses import dataclass, replace

from reportlab.lib.colors import Color, HexColor

from characters.paper.typefaces import BOLD, REGULAR

INK, DIM, RULE, SHADE = (HexColor(grey) for grey in ("#111111", "#505050", "#bbbbbb", "#e6e6e6"))
LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0


@dataclass(frozen=True, slots=True)
class TextStyle:
    font: str
    size: float
    leading: float
    ink: Color
    align: float | None = LEFT
    """The share of a line's spare room that goes before it. With None, it starts on the side that it is read from."""


BODY = TextStyle(REGULAR, 8.5, 10.5, INK)
PROSE = replace(BODY, align=None)
SMALL = TextStyle(REGULAR, 7, 8.8, DIM)
NOTE = replace(SMALL, align=None)
PAGE_NUMBER = replace(SMALL, align=RIGHT)
HEADING = replace(BODY, font=BOLD)
TITLE = replace(HEADING, size=20, leading=24)
POOL = replace(HEADING, align=RIGHT)
TILE_NAME = replace(SMALL, align=CENTRE)
TILE_VALUE = replace(HEADING, size=11, leading=13.5, align=CENTRE)
