"""Lays a `Paper` out: what play needs at a glance across the first page, then the lists in two columns.

Import this only when a PDF is asked for. ReportLab and the fonts take memory that most servers never need.
"""

from collections.abc import Iterator, Sequence
from io import BytesIO
from math import ceil
from typing import Any

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import BaseDocTemplate, Flowable, Frame, FrameBreak, Image, PageTemplate, Spacer, Table

from characters.paper import styles
from characters.paper.boxes import Boxes, Ruled
from characters.paper.contents import Paper, Tile
from characters.paper.lines import TextBlock, lines_of
from characters.paper.listing import Listing, prose_blocks, row_blocks
from characters.paper.typefaces import REGULAR, typeface
from rules.engine.base.errors import RuleError
from rules.engine.base.text import msg, rated

MOST_CHARACTERS, MOST_LINES = 1_000_000, 100_000
_SIZES = {"a4": A4, "letter": LETTER}
_MARGIN, _GUTTER, _SPACE, _PORTRAIT = 36, 16, 7, 62
_MOST_TILES = 10


def pdf_of(paper: Paper, size: str, portrait: bytes | None = None) -> bytes:
    _check_length(paper)
    page_width, page_height = _SIZES[size]
    width, height = page_width - 2 * _MARGIN, page_height - 2 * _MARGIN
    column = (width - _GUTTER) / 2

    def frame(x: float, y: float, across: float, down: float) -> Frame:
        return Frame(_MARGIN + x, _MARGIN + y, across, down, 0, 0, 0, 0)

    def columns(down: float) -> list[Frame]:
        return [frame(x, 0, column, down) for x in (0, column + _GUTTER)]

    def footer(canvas: Canvas, _document: BaseDocTemplate) -> None:
        number = msg("Page %(page)s", page=canvas.getPageNumber())
        for line in (
            *lines_of(width - 50, (paper.name, styles.SMALL))[:1],
            *lines_of(width, (number, styles.PAGE_NUMBER)),
        ):
            line.draw(canvas, _MARGIN, _MARGIN - _SPACE)

    output = BytesIO()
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
    document.initialFontName = typeface(REGULAR).fontName
    document.build([top, FrameBreak(), *_lists(paper, column)])
    return output.getvalue()


def _check_length(paper: Paper) -> None:
    texts = [
        paper.story,
        *(text for each in paper.sections for row in each.rows for text in (row.notes, str(row.detail))),
    ]
    if sum(map(len, texts)) > MOST_CHARACTERS or sum(len(text.splitlines()) for text in texts) > MOST_LINES:
        raise RuleError(
            msg(
                "A PDF holds %(characters)s characters and %(lines)s lines at most. Shorten the longest notes.",
                characters=MOST_CHARACTERS,
                lines=MOST_LINES,
            )
        )


def _padding(side: str, points: float) -> tuple[Any, ...]:
    return f"{side}PADDING", (0, 0), (-1, -1), points


def _table(rows: Sequence[list[Any]], widths: Sequence[float], *style: tuple[Any, ...]) -> Table:
    bare = [_padding(side, 0) for side in ("LEFT", "RIGHT", "TOP", "BOTTOM")]
    whole: list[Any] = [("VALIGN", (0, 0), (-1, -1), "TOP"), ("FONT", (0, 0), (-1, -1), typeface(REGULAR).fontName, 8)]
    return Table(rows, list(widths), style=[*bare, *whole, *style], hAlign="LEFT")


def _top(paper: Paper, portrait: bytes | None, width: float) -> Iterator[Flowable]:
    title = [
        TextBlock(paper.name, styles.TITLE),
        TextBlock(paper.subtitle),
        Spacer(0, 3),
        TextBlock(paper.hint, styles.SMALL),
    ]
    picture = Image(BytesIO(portrait), _PORTRAIT, _PORTRAIT) if portrait else ""
    left, right = _PORTRAIT + 10 if portrait else 0, 75 * len(paper.balances)
    balances = _tiles(paper.balances, right) if paper.balances else ""
    yield _table([[picture, title, "", balances]], [left, width - left - right - _SPACE, _SPACE, right])
    yield from (_tiles(tiles, width) for tiles in (paper.attributes, paper.figures) if tiles)
    wide = width * 0.62
    monitors, points = _table([*_monitors(paper)], [68, wide - 68 - _SPACE], _padding("BOTTOM", 3)), [*_points(paper)]
    pools = _table(points, [74, width - wide - 74], _padding("BOTTOM", 3)) if points else ""
    yield _table([[monitors, pools]], [wide, width - wide])


def _tiles(tiles: Sequence[Tile], width: float) -> Table:
    across = ceil(len(tiles) / ceil(len(tiles) / _MOST_TILES))
    cells: list[Any] = [
        [
            TextBlock(tile.name, styles.TILE_NAME),
            TextBlock(tile.value, styles.TILE_VALUE),
            TextBlock(tile.note, styles.TILE_NAME),
        ]
        for tile in tiles
    ]
    cells += [""] * (-len(cells) % across)
    rows = [cells[start : start + across] for start in range(0, len(cells), across)]
    grid = ("GRID", (0, 0), (-1, -1), 0.5, styles.RULE)
    return _table(rows, [width / across] * across, grid, _padding("TOP", 3), _padding("BOTTOM", 3))


def _monitors(paper: Paper) -> Iterator[list[Flowable]]:
    for monitor in paper.monitors:
        track, captions = monitor.track, {box: str(label) for box, label in monitor.penalties.items()}
        yield [TextBlock(rated(track.name, track.size), styles.HEADING), Boxes(track.size, 15, track.filled, captions)]
        if track.overflow_size:
            yield [
                TextBlock(rated(msg("Overflow"), track.overflow_size)),
                Boxes(track.overflow_size, 10, track.overflow),
            ]


def _points(paper: Paper) -> Iterator[list[Flowable]]:
    for points in paper.points:
        yield [
            TextBlock(rated(points.name, points.size), styles.HEADING),
            Boxes(points.size, 10, points.size - points.left),
        ]


def _lists(paper: Paper, width: float) -> Iterator[Flowable]:
    for section in paper.sections:
        yield Listing(section.heading, [block for row in section.rows for block in row_blocks(row, width)])
    if story := list(prose_blocks(paper.story, width)):
        yield Listing(msg("Story and notes"), story)
    yield Ruled()
