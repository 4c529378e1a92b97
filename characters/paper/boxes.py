"""What is there for a pencil: boxes to tick and lines to write on."""

from collections.abc import Mapping
from math import ceil

from reportlab.platypus import Flowable

from characters.paper.contents import MOST_BOXES
from characters.paper.styles import DIM, RULE, SHADE
from characters.paper.typefaces import REGULAR, typeface

_GAP, _CAPTION, _WRITING = 2, 6, 18


class Boxes(Flowable):
    """One that is already marked gets a single light stroke, which a pencil can cross."""

    def __init__(self, count: int, side: float, marked: int = 0, captions: Mapping[int, str] | None = None) -> None:
        super().__init__()
        self._count, self._side, self._marked = min(count, MOST_BOXES), side, marked
        self._captions = captions or {}
        self._line = side + _GAP + (_CAPTION + 1 if captions else 0)

    def wrap(self, aW: float, aH: float) -> tuple[float, float]:
        self._across = max(1, int((aW + _GAP) // (self._side + _GAP)))
        self.width, self.height = aW, ceil(self._count / self._across) * self._line
        return self.width, self.height

    def draw(self) -> None:
        canvas, side = self.canv, self._side
        canvas.setLineWidth(0.5)
        canvas.setFont(typeface(REGULAR).fontName, _CAPTION)
        for box in range(1, self._count + 1):
            line, place = divmod(box - 1, self._across)
            x, y = place * (side + _GAP), self.height - line * self._line - side
            caption = self._captions.get(box, "")
            canvas.setStrokeColor(DIM)
            canvas.setFillColor(SHADE)
            canvas.rect(x, y, side, side, fill=bool(caption))
            if box <= self._marked:
                canvas.line(x, y, x + side, y + side)
            if caption:
                canvas.setFillColor(DIM)
                # The last one runs off to the right, clear of its neighbour's.
                inset = side / 3 if box == self._count else (side - canvas.stringWidth(caption)) / 2
                canvas.drawString(x + inset, y - _CAPTION - 0.5, caption)


class Ruled(Flowable):
    """Fills what is left of the last column, so it never costs a page."""

    _ZEROSIZE = True

    def wrap(self, aW: float, aH: float) -> tuple[float, float]:
        self.width, self.height = aW, max(0, aH)
        return self.width, self.height

    def draw(self) -> None:
        self.canv.setLineWidth(0.25)
        self.canv.setStrokeColor(RULE)
        for y in range(0, int(self.height) - _WRITING, _WRITING):
            self.canv.line(0, y, self.width, y)
