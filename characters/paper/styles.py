"""Type and ink. It is all grey, for any printer. The PDF standard fonts have no Cyrillic, so we embed our own."""

from html import escape
from pathlib import Path

from reportlab.lib.colors import HexColor
from reportlab.lib.enums import TA_CENTER, TA_RIGHT
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import registerFont, registerFontFamily
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import Paragraph

from rules.core.text import Label

REGULAR, BOLD = "DejaVuSansCondensed", "DejaVuSansCondensed-Bold"
INK, DIM, RULE, SHADE = (HexColor(grey) for grey in ("#111111", "#505050", "#bbbbbb", "#e6e6e6"))

for _font in (REGULAR, BOLD):
    registerFont(TTFont(_font, str(Path(__file__).parent / "fonts" / f"{_font}.ttf")))
registerFontFamily(REGULAR, normal=REGULAR, bold=BOLD)

BODY = ParagraphStyle("body", fontName=REGULAR, fontSize=8.5, leading=10.5, textColor=INK)
PROSE = ParagraphStyle("prose", BODY, leftIndent=3, spaceAfter=4)
SMALL = ParagraphStyle("small", BODY, fontSize=7, leading=8.8, textColor=DIM)
HEADING = ParagraphStyle("heading", BODY, fontName=BOLD)
TITLE = ParagraphStyle("title", HEADING, fontSize=20, leading=24)
POOL = ParagraphStyle("pool", HEADING, alignment=TA_RIGHT)
TILE_NAME = ParagraphStyle("tile name", SMALL, alignment=TA_CENTER)
TILE_VALUE = ParagraphStyle("tile value", HEADING, fontSize=11, leading=13.5, alignment=TA_CENTER)


def plain(label: Label) -> str:
    """A paragraph reads markup, and a user's text must stay text."""
    return escape(str(label), quote=False)


def text(label: Label, style: ParagraphStyle = BODY) -> Paragraph:
    return Paragraph(plain(label), style)


def with_detail(name: Label, detail: Label) -> Paragraph:
    small = f'<font size="{SMALL.fontSize}" color="{DIM.hexval()}">{plain(detail)}</font>'
    return Paragraph(f"{plain(name)}&nbsp; {small}" if name and detail else plain(name) or small, BODY)
