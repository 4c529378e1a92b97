"""The PDF's text: every script in its order, and long texts at a cost that follows their length."""

import cProfile
import pstats
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO
from threading import Event
from unicodedata import name, normalize

import pytest
from pypdf import PdfReader

from characters.operations.runners import profile
from characters.paper import pdf, styles
from characters.paper.contents import PaperRow, PaperSection, paper_of
from characters.paper.lines import lines_of
from characters.paper.scripts import runs_of
from characters.paper.typefaces import REGULAR, typeface
from tests.cast import fresh, text_of
from tests.characters.paper.test_paper import give, thing, words_in, words_on


class Pen:
    """Stands for a canvas and its text object, and keeps what is drawn."""

    def __init__(self):
        self.places, self.glyphs = [], ""

    def setTextOrigin(self, x, y):
        self.places.append(x)

    def textLine(self, glyphs):
        self.glyphs += glyphs

    def __getattr__(self, _):
        return lambda *_: self


def drawn(text, room=500):
    lines = lines_of(room, (text, styles.PROSE))
    pens = [Pen() for _ in lines]
    for line, pen in zip(lines, pens, strict=True):
        line.draw(pen, 0, 0)
    return pens


def from_the_left(text, room=500):
    return [normalize("NFKC", pen.glyphs) for pen in drawn(text, room)]


@pytest.fixture
def paper(solo):
    character = solo.runner("face")
    return paper_of(fresh(character), solo.viewer(character.table))


ALEF, BET, GIMEL = "\u05d0", "\u05d1", "\u05d2"


@pytest.mark.parametrize(
    ("typed", "seen"),
    [
        ("AB C", "C BA"),
        ("AB 250 C.", ".C 250 BA"),
        ("A (BC) [[A]]", "[[A]] (CB) A"),
        ("A (ares) B", "B (ares) A"),
        ("A ares (inc) B", "B ares (inc) A"),
        ("she said AB C (twice)", "she said C BA (twice)"),
        ("x \u2067AB!\u2069 y", "x !BA y"),
    ],
)
def test_each_direction_keeps_its_order_and_its_brackets(typed, seen):
    hebrew = str.maketrans("ABC", ALEF + BET + GIMEL)
    assert from_the_left(typed.translate(hebrew)) == [seen.translate(hebrew)]


def test_a_right_to_left_paragraph_starts_at_the_top_right():
    text = f"{ALEF * 4} {BET * 4} ares {GIMEL * 4}"
    assert from_the_left(text, 50) == [f"{BET * 4} {ALEF * 4}", f"{GIMEL * 4} ares"]
    assert (drawn(ALEF)[0].places[0] > 490, drawn("a")[0].places[0]) == (True, 0)


def test_arabic_letters_join():
    forms = [name(glyph).removeprefix("ARABIC LETTER ") for glyph in drawn("بيت")[0].glyphs]
    assert forms == ["TEH FINAL FORM", "YEH MEDIAL FORM", "BEH INITIAL FORM"]
    assert "LIGATURE LAM WITH ALEF" in name(drawn("لا")[0].glyphs)


def test_vowel_marks_take_no_room():
    bare, marked = (sum(run.advance for run in runs_of(word, REGULAR)) for word in ("محمد", "مُحَمَّدٌ"))
    assert marked == pytest.approx(bare)


def test_cjk_wraps_without_spaces_and_strands_no_punctuation():
    assert [pen.glyphs for pen in drawn("雨が降る。影は「走る」", 36)] == ["雨が降", "る。影は", "「走る」"]


def test_every_script_has_its_glyphs():
    runs = list(runs_of("影の中 简体 繁體 시애틀，שלום مرحبا پژوهش Щука", REGULAR))
    assert all(typeface(run.font).face.charToGlyph.get(ord(glyph)) for run in runs for glyph in run.glyphs)
    assert next(runs_of("시애틀", REGULAR)).advance == pytest.approx(3)


def test_cjk_reaches_the_page_wherever_it_is_typed(solo):
    character = solo.runner("face", name="影武者")
    give(character, thing("武士刀", notes="ひみつ"))
    profile.set_story(solo.actor, character.pk, normalize("NFD", "시애틀"))
    words = words_in(solo.get("pdf", character))
    assert [text in words for text in ("影武者", "武士刀", "ひみつ", "시애틀")] == [True] * 4


def test_the_cjk_font_loads_only_for_cjk():
    code = """
from reportlab.pdfbase.pdfmetrics import getRegisteredFontNames as loaded
from characters.paper.scripts import runs_of
from characters.paper.typefaces import CJK, REGULAR
for text in ("Zo\\xe9 \\u05d0 \\U0001f600", "\\u5f71"):
    list(runs_of(text, REGULAR))
    print(CJK in loaded())
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).split() == ["False", "True"]


def with_rows(paper, *rows):
    return replace(paper, sections=[PaperSection("Gear", rows)])


LONG = {
    "lines of a note": lambda paper, n: with_rows(paper, PaperRow("Diary", notes="A line\n" * n)),
    "one word": lambda paper, n: with_rows(paper, PaperRow("Diary", notes="z" * 20 * n)),
    "a detail": lambda paper, n: with_rows(paper, PaperRow("Diary", "and so on " * 2 * n)),
    "rows": lambda paper, n: with_rows(paper, *[PaperRow("Thing", "25 ¥", "3d")] * n),
    "one paragraph": lambda paper, n: replace(paper, story="مطر (rain) 雨 " * n),
}


@pytest.mark.parametrize("case", LONG)
def test_more_text_adds_work_in_proportion(paper, case):
    def calls(size):
        with cProfile.Profile() as counted:
            pdf.pdf_of(LONG[case](paper, size), "a4")
        return pstats.Stats(counted).total_calls

    calls(1)
    small, medium, large = calls(200), calls(600), calls(1_800)
    assert large - medium < 3.5 * (medium - small)


def test_a_long_note_loses_no_line_and_repeats_its_heading(paper):
    content = pdf.pdf_of(with_rows(paper, PaperRow("Diary", notes="\n".join(f"Day{n}" for n in range(500)))), "a4")
    pages = [words_on(page).split() for page in PdfReader(BytesIO(content)).pages]
    assert [word for page in pages for word in page if word.startswith("Day")] == [f"Day{n}" for n in range(500)]
    assert pages[1].count("Gear") == 2


@pytest.mark.parametrize("notes", [["z" * 100_000] * 11, ["a\n" * 50_000] * 3], ids=["characters", "lines"])
def test_more_than_a_pdf_holds_is_refused(solo, notes):
    character = solo.runner("face")
    give(character, *(thing("Diary", note) for note in notes))
    response = solo.get("pdf", character)
    assert (response.status_code, "Shorten the longest notes" in text_of(response)) == (422, True)


def test_a_pdf_that_is_under_way_holds_up_no_other_and_shares_no_glyphs_with_it(paper, monkeypatch):
    has_paused, may_go_on, draw = Event(), Event(), pdf.Ruled.draw

    def pause_once(ruled):
        if not has_paused.is_set():
            has_paused.set()
            assert may_go_on.wait(60)
        draw(ruled)

    monkeypatch.setattr(pdf.Ruled, "draw", pause_once)
    with ThreadPoolExecutor(1) as other:
        slow = other.submit(pdf.pdf_of, replace(paper, story="Щука 影"), "a4")
        assert has_paused.wait(60)
        quick = pdf.pdf_of(replace(paper, story="Łucja 雨"), "a4")
        may_go_on.set()
    for content, story in ((slow.result(), "Щука 影"), (quick, "Łucja 雨")):
        assert story in words_on(*PdfReader(BytesIO(content)).pages)
