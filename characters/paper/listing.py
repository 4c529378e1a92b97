"""The lists that run down the columns. Each row is measured once, however many columns its list reaches."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable

from characters.paper import styles
from characters.paper.boxes import Boxes
from characters.paper.contents import MOST_BOXES, PaperRow
from characters.paper.lines import TypesetLine, lines_of
from rules.engine.base.text import Label

_SIDE, _ABOVE, _BELOW, _POOL, _INDENT, _AFTER_A_PARAGRAPH = 3, 1.5, 2, 58, 9, 4
_KEPT_TOGETHER = 12
"""Lines. A longer row may go on in the next column."""


class _Rounds:
    def __init__(self, count: int, room: float) -> None:
        self._boxes = Boxes(count, 6.5)
        self.height = self._boxes.wrap(room, 0)[1] + _BELOW

    def draw(self, canvas: Canvas, x: float, top: float) -> None:
        self._boxes.drawOn(canvas, x, top - self.height)


@dataclass(slots=True)
class Block:
    """What is never split between columns."""

    parts: Sequence[TypesetLine | _Rounds]
    indent: float = 0
    pool: Sequence[TypesetLine] = ()
    above: float = 0
    below: float = 0
    is_ruled: bool = False

    @property
    def height(self) -> float:
        return self.above + max(sum(part.height for part in side) for side in (self.parts, self.pool)) + self.below

    def draw(self, canvas: Canvas, width: float, top: float) -> None:
        for x, side in ((self.indent, self.parts), (width - _POOL, self.pool)):
            y = top - self.above
            for part in side:
                part.draw(canvas, x + _SIDE, y)
                y -= part.height
        if self.is_ruled:
            canvas.setLineWidth(0.25)
            canvas.setStrokeColor(styles.RULE)
            canvas.line(0, top - self.height, width, top - self.height)


def row_blocks(row: PaperRow, width: float) -> list[Block]:
    """A row with no pool takes the whole width."""
    indent = _INDENT * min(row.depth, 8)
    whole = width - indent - 2 * _SIDE
    room = whole - _POOL if row.value else whole
    parts: list[TypesetLine | _Rounds] = [*lines_of(room, (row.name, styles.BODY), (row.detail, styles.SMALL))]
    if 1 < row.rounds <= MOST_BOXES:
        parts.append(_Rounds(row.rounds, room))
    parts += (line for note in row.notes.splitlines() for line in lines_of(room, (note, styles.NOTE)))
    pool = lines_of(_POOL - 2 * _SIDE, (row.value, styles.POOL))
    blocks = [Block(parts[:_KEPT_TOGETHER], indent, pool, _ABOVE)]
    blocks += (Block([part], indent) for part in parts[_KEPT_TOGETHER:])
    blocks[-1].below, blocks[-1].is_ruled = _BELOW, True
    return blocks


def prose_blocks(prose: str, width: float) -> Iterator[Block]:
    for paragraph in prose.splitlines():
        for place, line in enumerate(lines_of(width - 2 * _SIDE, (paragraph, styles.PROSE))):
            yield Block([line], above=0 if place else _AFTER_A_PARAGRAPH)


class Listing(Flowable):
    """Its heading is repeated in each column that it reaches."""

    spaceAfter = 7

    def __init__(self, heading: Label, blocks: Sequence[Block], shown: range | None = None) -> None:
        super().__init__()
        self._heading, self._blocks, self._shown = heading, blocks, shown or range(len(blocks))

    def wrap(self, aW: float, aH: float) -> tuple[float, float]:
        """Stops counting once it is too tall."""
        self._head = Block(lines_of(aW - 2 * _SIDE, (self._heading, styles.HEADING)), above=_ABOVE, below=_BELOW)
        self.width, self.height, self._fitting = aW, self._head.height, 0
        for place in self._shown:
            self.height += self._blocks[place].height
            if self.height > aH:
                break
            self._fitting += 1
        return self.width, self.height

    def split(self, aW: float, aH: float) -> list[Flowable]:
        self.wrap(aW, aH)
        halves = (self._shown[: self._fitting], self._shown[self._fitting :]) if self._fitting else ()
        return [Listing(self._heading, self._blocks, half) for half in halves if half]

    def draw(self) -> None:
        top = self.height
        self.canv.setFillColor(styles.SHADE)
        self.canv.rect(0, top - self._head.height, self.width, self._head.height, stroke=0, fill=1)
        for block in (self._head, *(self._blocks[place] for place in self._shown)):
            block.draw(self.canv, self.width, top)
            top -= block.height
