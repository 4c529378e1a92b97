"""Lays a `Paper` out: what play needs at a glance across the first page, then the lists in two columns.

Import this only when a PDF is asked for. ReportLab and the fonts take memory that most servers never need.
"""

from collections.abc import Iterator, Sequence
from io import BytesIO
from math import ceil
from textwrap import shorten, wrap
from threading import Lock
from typing import Any

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import (
    BaseDocTemplate,
    CondPageBreak,
    Flowable,
    Frame,
    FrameBreak,
    Image,
    PageTemplate,
    Spacer,
    Table,
)

from characters.paper import styles
from characters.paper.boxes import Boxes, Ruled
from characters.paper.contents import MOST_BOXES, Paper, Row, Tile
from characters.paper.styles import text, with_detail
from rules.core.text import Label, msg, rated

_SIZES = {"a4": A4, "letter": LETTER}
_MARGIN, _GUTTER, _SPACE, _PORTRAIT, _POOL, _INDENT = 36, 16, 7, 62, 58, 9
_MOST_TILES, _LEAST_ROOM, _LONGEST_PARAGRAPH = 10, 50, 5_000
_LONGEST_ROW = 600
"""In characters. A row is never split, so a longer text goes on in further rows."""
_ONE_AT_A_TIME = Lock()
"""ReportLab's fonts keep state while they are embedded."""


def pdf_of(paper: Paper, size: str, portrait: bytes | None = None) -> bytes:
    page_width, page_height = _SIZES[size]
    width, height = page_width - 2 * _MARGIN, page_height - 2 * _MARGIN
    column = (width - _GUTTER) / 2

    def frame(x: float, y: float, across: float, down: float) -> Frame:
        return Frame(_MARGIN + x, _MARGIN + y, across, down, 0, 0, 0, 0)

    def columns(down: float) -> list[Frame]:
        return [frame(x, 0, column, down) for x in (0, column + _GUTTER)]

    def footer(canvas: Canvas, _document: BaseDocTemplate) -> None:
        canvas.setFont(styles.REGULAR, 7)
        canvas.setFillColor(styles.DIM)
        canvas.drawString(_MARGIN, _MARGIN - 14, shorten(paper.name, 60, placeholder="…"))
        canvas.drawRightString(_MARGIN + width, _MARGIN - 14, str(msg("Page %(page)s", page=canvas.getPageNumber())))

    output = BytesIO()
    with _ONE_AT_A_TIME:
        top = _table([[part] for part in _top(paper, portrait, width)], [width], _padding("BOTTOM", _SPACE))
        rest = height - top.wrap(width, 10 * height)[1] - 1
        first = [frame(0, rest, width, height - rest), *columns(rest)]
        pages = [
            PageTemplate("first", first, onPage=footer, autoNextPageTemplate="later"),
            PageTemplate("later", columns(height), onPage=footer),
        ]
        document = BaseDocTemplate(
            output, pagesize=_SIZES[size], pageTemplates=pages, title=paper.name, author="", creator="Safehouse"
        )
        document.initialFontName = styles.REGULAR
        document.build([top, FrameBreak(), *_lists(paper, column)])
    return output.getvalue()


def _padding(side: str, points: float) -> tuple[Any, ...]:
    return f"{side}PADDING", (0, 0), (-1, -1), points


def _table(rows: Sequence[list[Any]], widths: Sequence[float], *style: tuple[Any, ...], **options: Any) -> Table:
    bare = [_padding(side, 0) for side in ("LEFT", "RIGHT", "TOP", "BOTTOM")]
    whole: list[Any] = [("VALIGN", (0, 0), (-1, -1), "TOP"), ("FONT", (0, 0), (-1, -1), styles.REGULAR, 8)]
    return Table(rows, list(widths), style=[*bare, *whole, *style], hAlign="LEFT", **options)


def _top(paper: Paper, portrait: bytes | None, width: float) -> Iterator[Flowable]:
    title = [text(paper.name, styles.TITLE), text(paper.subtitle), Spacer(0, 3), text(paper.hint, styles.SMALL)]
    picture = Image(BytesIO(portrait), _PORTRAIT, _PORTRAIT) if portrait else ""
    left, right = _PORTRAIT + 10 if portrait else 0, 75 * len(paper.balances)
    balances = _tiles(paper.balances, right) if paper.balances else ""
    yield _table([[picture, title, "", balances]], [left, width - left - right - _SPACE, _SPACE, right])
    yield _tiles(paper.attributes, width)
    yield _tiles(paper.figures, width)
    wide = width * 0.62
    monitors, points = _table([*_monitors(paper)], [68, wide - 68 - _SPACE], _padding("BOTTOM", 3)), [*_points(paper)]
    pools = _table(points, [74, width - wide - 74], _padding("BOTTOM", 3)) if points else ""
    yield _table([[monitors, pools]], [wide, width - wide])


def _tiles(tiles: Sequence[Tile], width: float) -> Table:
    across = ceil(len(tiles) / ceil(len(tiles) / _MOST_TILES))
    cells: list[Any] = [
        [text(tile.name, styles.TILE_NAME), text(tile.value, styles.TILE_VALUE), text(tile.note, styles.TILE_NAME)]
        for tile in tiles
    ]
    cells += [""] * (-len(cells) % across)
    rows = [cells[start : start + across] for start in range(0, len(cells), across)]
    grid = ("GRID", (0, 0), (-1, -1), 0.5, styles.RULE)
    return _table(rows, [width / across] * across, grid, _padding("TOP", 3), _padding("BOTTOM", 3))


def _monitors(paper: Paper) -> Iterator[list[Flowable]]:
    for monitor in paper.monitors:
        track, captions = monitor.track, {box: str(label) for box, label in monitor.penalties.items()}
        yield [text(rated(track.name, track.size), styles.HEADING), Boxes(track.size, 15, track.filled, captions)]
        if track.overflow_size:
            yield [text(rated(msg("Overflow"), track.overflow_size)), Boxes(track.overflow_size, 10, track.overflow)]


def _points(paper: Paper) -> Iterator[list[Flowable]]:
    for points in paper.points:
        yield [text(rated(points.name, points.size), styles.HEADING), Boxes(points.size, 10, points.size - points.left)]


def _lists(paper: Paper, width: float) -> Iterator[Flowable]:
    for section in paper.sections:
        lines: list[list[Any]] = []
        style: list[tuple[Any, ...]] = []
        for row in section.rows:
            start = len(lines) + 1
            lines += _lines(row)
            style.append(("LEFTPADDING", (0, start), (0, len(lines)), 3 + _INDENT * row.depth))
            style.append(("LINEBELOW", (0, len(lines)), (-1, len(lines)), 0.25, styles.RULE))
        yield _list(section.heading, lines, width, *style)
    if paper.story:
        heading = _list(msg("Story and notes"), [], width)
        heading.spaceAfter = 3
        yield from (CondPageBreak(_LEAST_ROOM), heading)
        yield from (text(piece, styles.PROSE) for piece in _pieces(paper.story, _LONGEST_PARAGRAPH))
    yield Ruled()


def _pieces(prose: Label, longest: int = _LONGEST_ROW) -> list[str]:
    return [piece for line in str(prose).splitlines() for piece in wrap(line, longest, break_on_hyphens=False)]


def _lines(row: Row) -> Iterator[list[Any]]:
    detail, *more = _pieces(row.detail) or [""]
    more += _pieces(row.notes)
    cell: list[Flowable] = [with_detail(row.name, detail), *(text(piece, styles.SMALL) for piece in more[:1])]
    if 1 < row.rounds <= MOST_BOXES:
        cell += [Spacer(0, 2), Boxes(row.rounds, 6.5)]
    yield [cell, text(row.value, styles.POOL) if row.value else ""]
    for piece in more[1:]:
        yield [text(piece, styles.SMALL), ""]


def _list(heading: Label, lines: list[list[Any]], width: float, *style: tuple[Any, ...]) -> Table:
    """Its heading is repeated in each column that it reaches. A line with no pool takes the whole width."""
    rows = [[text(heading, styles.HEADING), ""], *lines]
    padding = [_padding("LEFT", 3), _padding("RIGHT", 3), _padding("TOP", 1.5), _padding("BOTTOM", 2)]
    wide = [("RIGHTPADDING", (0, at), (0, at), 3 - _POOL) for at, (_, pool) in enumerate(rows) if not pool]
    shaded = ("BACKGROUND", (0, 0), (-1, 0), styles.SHADE)
    return _table(rows, [width - _POOL, _POOL], *padding, shaded, *wide, *style, repeatRows=1, spaceAfter=_SPACE)
