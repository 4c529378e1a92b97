"""The PDF and the share link against the sheet's own pages."""

import html
import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from characters.models import Character
from rules.systems import SYSTEMS
from tests.cast import fresh, text_of, url
from tests.characters.paper.test_paper import words_in
from tests.characters.paper.test_share_link import shared
from tests.rules.files.chummer.saves import improvement, save

ARCHETYPES = [
    pytest.param(key, name, marks=[] if name == "adept" else pytest.mark.slow)
    for key, system in SYSTEMS.items()
    for name in system.content.archetypes
]
_BUTTON = re.compile(r'"test": "(\w+):([^"]*)"[^>]*aria-label="Roll ([^"]*): ([^":]*)"')


def imported(person, name, content):
    person.do("transfers:save", file=SimpleUploadedFile(name, content))
    return Character.objects.latest("pk")


def papers(person, character):
    token = shared(person, character)
    return [
        words_in(person.get("pdf", character)),
        text_of(Client().get(url("shared", token))),
        words_in(Client().get(url("shared_pdf", token))),
    ]


def check_papers_agree_with_the_sheet(person, character):
    """For a runner with no wounds, which papers leave out."""
    sheet = fresh(character).sheet
    pages = "".join(html.unescape(person.get(tab, character).content.decode()) for tab in ("sheet", "skills", "gear"))
    buttons = {(family, key): (name, pool) for family, key, name, pool in _BUTTON.findall(pages)}
    assert {family for family, _ in buttons} >= {"attribute", "skill", "test"}
    wanted = []
    for line in sheet.attributes.values():
        if line.value:
            natural = "" if line.derived or line.value == line.natural else f"{line.natural} ("
            pool = "" if line.special else buttons["attribute", line.key][1]
            wanted.append((line.name, f"{natural}{line.value}{')' * bool(natural)} {pool}"))
    for key in (*sheet.headline_figures, *sheet.other_figures):
        figure = sheet.figures[key]
        wanted.append((figure.name, figure.text or figure.total.value))
    rows = [
        button
        for (family, key), button in buttons.items()
        if family in ("possession", "test") or (family == "skill" and sheet.skills[key].skill.rating)
    ]
    for words in papers(person, character):
        packed = _packed(words)
        assert [(str(name), str(value)) for name, value in wanted if _packed(f"{name}{value}") not in packed] == []
        # A row's pool is the first one after its name.
        firsts = {
            name: re.findall(rf"{re.escape(_packed(name))}(?=(.*?\dd(?:\[\d+\]|[≤≥]\d+\+?\d?|open)?))", packed)
            for name, _ in rows
        }
        assert [(name, pool) for name, pool in rows if not any(_packed(pool) in row for row in firsts[name])] == []


def _packed(words):
    """A PDF breaks lines where it likes, and has its headings in capitals."""
    return "".join(words.casefold().split())


@pytest.mark.parametrize(("system", "archetype"), ARCHETYPES)
def test_an_archetype_has_the_same_figures_on_paper(solo, system, archetype):
    check_papers_agree_with_the_sheet(solo, solo.runner(archetype, system=system))


def test_what_chummer_adds_is_counted_and_named(solo):
    blessing = improvement("Attribute", "x", "BOD", aug=1, improvementsource="Custom", customname="Blessing")
    character = imported(solo, "zoe.chum5", save({"AGI": 5, "BOD": 4}, improvements=[blessing]).encode())
    for words in papers(solo, character):
        assert "agility3(5)" in _packed(words)
        assert "body3(4)" in _packed(words)
        assert re.search("(?i)Lasting effects.*as in Chummer.*Blessing", words)
    check_papers_agree_with_the_sheet(solo, character)


def test_an_effect_added_in_play_stays_off_paper(sr5):
    before = papers(sr5.owner, sr5.runner)
    sr5.gm.do(
        "save_possession", sr5.runner, kind="effect", name="Curse", effect_target="attribute:LOG", effect_value=-1
    )
    assert "Curse" in sr5.owner.read("sheet", sr5.runner)
    assert papers(sr5.owner, sr5.runner) == before
