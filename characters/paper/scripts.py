"""Turns a line's characters into glyphs from left to right: the order, the joined forms, and the font for each."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from bidi import get_base_level, get_display
from bidi.mirror import MIRRORED
from reportlab.lib.abag import ABag
from reportlab.pdfbase.ttfonts import shapeFragWord

from characters.paper.typefaces import CJK, typeface

CJK_LETTERS = r"\u2e80-\u9fff\uac00-\ud7af\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef"
_HEBREW = r"\u0590-\u05ff\ufb1d-\ufb4f"
# Without its digits and punctuation, which join nothing. The non-joiner and the joiner are part of its spelling.
_ARABIC = r"\u0610-\u061a\u0620-\u065f\u066e-\u06ef\u06fa-\u06ff\u0750-\u077f\ufb50-\ufdff\ufe70-\ufefc\u200c\u200d"
_HAS_RIGHT_TO_LEFT = re.compile(r"[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
_RUNS = re.compile(
    f"([{CJK_LETTERS}]+)|([{_HEBREW}]{{1,200}}|[{_ARABIC}]{{1,200}})|([^{CJK_LETTERS}{_HEBREW}{_ARABIC}]+)"
)
_UNSEEN = re.compile(r"[\x00-\x1f\x7f-\x9f\xad\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufe00-\ufe0f\ufeff]")
_TAG = "\u034f"
"""An invisible combining mark. Reordering puts it before its character exactly when that reads from the right."""
_TAGGED = {ord(sign): sign + _TAG for sign in MIRRORED} | {ord(_TAG): ""}
_SIGN = f"([{re.escape(''.join(MIRRORED))}])"
_BESIDE_A_TAG = re.compile(f"{_TAG}{_SIGN}|{_SIGN}{_TAG}")


class ScriptRun(NamedTuple):
    """Glyphs that one font draws in a row. Lengths are in ems."""

    font: str
    glyphs: str
    advance: float
    shift: float = 0
    rise: float = 0


def reads_from_the_right(paragraph: str) -> bool:
    return bool(_HAS_RIGHT_TO_LEFT.search(paragraph) and get_base_level(paragraph))


def runs_of(line: str, font: str, *, from_the_right: bool = False) -> Iterator[ScriptRun]:
    """`from_the_right` is the direction of the paragraph that the line is in."""
    if from_the_right or _HAS_RIGHT_TO_LEFT.search(line):
        line = _in_visual_order(line, from_the_right)
    for cjk, joined, plain in _RUNS.findall(_UNSEEN.sub("", line)):
        if joined:
            yield from _shaped(joined[::-1], font)
        else:
            name = CJK if cjk else font
            yield ScriptRun(name, cjk or plain, typeface(name).stringWidth(cjk or plain, 1))


def _in_visual_order(line: str, from_the_right: bool) -> str:
    """The library orders the characters, but leaves it to us to turn brackets round."""
    ordered = str(get_display(line.translate(_TAGGED), base_dir="R" if from_the_right else "L"))
    return _BESIDE_A_TAG.sub(lambda found: found[2] or MIRRORED[found[1]], ordered)


@lru_cache(maxsize=2048)
def _shaped(word: str, font: str) -> tuple[ScriptRun, ...]:
    """HarfBuzz joins the letters and places their vowel marks. A glyph that it moves gets a run of its own."""
    with typeface(font).lock:
        shaped: Any = shapeFragWord([0, (ABag(fontName=font, fontSize=1), word)], features={}, force=True)[1][1]
    runs: list[ScriptRun] = []
    can_follow = False
    for glyph, place in zip(str(shaped), shaped.__shapeData__, strict=True):
        run = ScriptRun(font, glyph, place.x_advance / 1000, place.x_offset / 1000, place.y_offset / 1000)
        is_in_line = not (run.shift or run.rise)
        if can_follow and is_in_line:
            last = runs.pop()
            run = ScriptRun(font, last.glyphs + glyph, last.advance + run.advance)
        runs.append(run)
        can_follow = is_in_line and place.x_advance == place.width
    return tuple(runs)
