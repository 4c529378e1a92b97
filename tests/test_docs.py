"""The manual points only at things that exist."""

import re
from pathlib import Path

import pytest
from django.utils.text import slugify

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
SOURCE_PATH = r"`((?:rules|characters|campaigns|transfers|srasite|templates|static|tests|scripts)/[\w/.]*)`"

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def anchors_in(page):
    return {slugify(heading) for heading in re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)}


@each_page
def test_every_file_that_it_names_exists(page):
    named = re.findall(SOURCE_PATH, page.read_text(encoding="utf-8"))
    assert [path for path in named if not (ROOT / path).exists()] == []


@each_page
def test_every_link_leads_to_a_page_and_a_heading(page):
    for path, anchor in re.findall(r"\]\(([\w/.-]*)(?:#([\w-]+))?\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors_in(target)
