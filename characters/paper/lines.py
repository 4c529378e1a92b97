"""Breaks text into lines, in one pass.

ReportLab's `Paragraph` cannot mix directions with styles or fonts, and measures all its text again in each column.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache

from reportlab.lib.textsplit import ALL_CANNOT_END, ALL_CANNOT_START
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from characters.paper.scripts import CJK_LETTERS, reads_from_the_right, runs_of
from characters.paper.styles import BODY, LEFT, RIGHT, TextStyle
from characters.paper.typefaces import typeface
from rules.engine.base.text import Label

Span = tuple[Label, TextStyle]
_OPENS, _CLOSES = re.escape(ALL_CANNOT_END), re.escape(ALL_CANNOT_START + "，．！？：；》〉”’…")
# A line may end at a space, or beside any CJK letter that leaves no punctuation stranded.
_WORDS = re.compile(f"( *)([{_OPENS}]{{0,3}}(?:[{CJK_LETTERS}]|[^ {CJK_LETTERS}]{{1,200}})[{_CLOSES}]{{0,3}})")
_BLANKS = re.compile(r"[^\S\xa0\u202f\u3000]+")


@dataclass(slots=True)
class _Piece:
    text: str
    style: TextStyle
    from_the_right: bool


@dataclass(slots=True)
class TypesetLine:
    pieces: list[_Piece]
    room: float
    style: TextStyle
    """That of its paragraph's first span, which sets the height and the alignment."""

    @property
    def height(self) -> float:
        return self.style.leading

    def draw(self, canvas: Canvas, x: float, top: float) -> None:
        runs = [
            (piece.style, run)
            for piece in self.pieces
            for run in runs_of(piece.text, piece.style.font, from_the_right=piece.from_the_right)
        ]
        if (align := self.style.align) is None:
            align = RIGHT if self.pieces[0].from_the_right else LEFT
        x += align * (self.room - sum(run.advance * style.size for style, run in runs))
        pen, ink = canvas.beginText(), None
        for style, run in runs:
            if style.ink is not ink:
                pen.setFillColor(ink := style.ink)
            pen.setFont(typeface(run.font).fontName, style.size)
            pen.setTextOrigin(x + run.shift * style.size, top - self.style.size + run.rise * style.size)
            pen.textLine(run.glyphs)
            x += run.advance * style.size
        canvas.drawText(pen)


def lines_of(room: float, *spans: Span) -> list[TypesetLine]:
    """One paragraph. Its spans follow each other from the left, and each is read in its own direction."""
    lines: list[TypesetLine] = []
    left = 0.0
    for label, style in spans:
        text = _BLANKS.sub(" ", unicodedata.normalize("NFC", str(label))).strip()
        from_the_right, piece = reads_from_the_right(text), None
        if lines and text:
            gap = _Piece("  ", lines[-1].style, from_the_right=False)
            lines[-1].pieces.append(gap)
            left -= _width(gap.text, gap.style.font) * gap.style.size
        for space, word in _words(text, style, room):
            width = _width(space + word, style.font) * style.size
            if not lines or width > left:
                lines.append(TypesetLine([], room, spans[0][1]))
                left, piece, space, width = room, None, "", _width(word, style.font) * style.size
            if piece is None:
                lines[-1].pieces.append(piece := _Piece("", style, from_the_right))
            piece.text += space + word
            left -= width
    return lines


def _words(text: str, style: TextStyle, room: float) -> Iterator[tuple[str, str]]:
    """Each with the space before it. One that is wider than a line comes letter by letter."""
    for space, word in _WORDS.findall(text):
        if _width(word, style.font) * style.size <= room:
            yield space, word
        else:
            yield space, word[0]
            yield from (("", letter) for letter in word[1:])


@lru_cache(maxsize=4096)
def _width(word: str, font: str) -> float:
    return sum(run.advance for run in runs_of(word, font))


class TextBlock(Flowable):
    """A short text, for a table's cell."""

    def __init__(self, label: Label, style: TextStyle = BODY) -> None:
        super().__init__()
        self._span = label, style

    def wrap(self, aW: float, aH: float) -> tuple[float, float]:
        self._lines = lines_of(aW, self._span)
        self.width, self.height = aW, sum(line.height for line in self._lines)
        return self.width, self.height

    def draw(self) -> None:
        for above, line in enumerate(self._lines):
            line.draw(self.canv, 0, self.height - above * line.height)
