"""The embedded fonts, each loaded when a PDF first needs it. The PDF standard fonts have only Western letters."""

from functools import cache
from pathlib import Path
from threading import Lock
from typing import Any

from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

REGULAR, BOLD, CJK = "DejaVuSansCondensed.ttf", "DejaVuSansCondensed-Bold.ttf", "wqy-microhei.ttc"


class Typeface(TTFont):
    """All PDFs share it. Embedding moves its place in the font's file and shaping adds to its tables, so those lock."""

    def __init__(self, name: str) -> None:
        super().__init__(name, str(Path(__file__).parent / "fonts" / name))
        self.lock = Lock()

    def addObjects(self, doc: Any) -> None:
        with self.lock:
            super().addObjects(doc)


_LOADING = {name: Lock() for name in (REGULAR, BOLD, CJK)}


def typeface(name: str) -> Typeface:
    with _LOADING[name]:
        return _loaded(name)


@cache
def _loaded(name: str) -> Typeface:
    registerFont(font := Typeface(name))
    return font
