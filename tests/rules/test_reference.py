import re
from itertools import groupby
from pathlib import Path

import pytest

from characters.templatetags.display import rule_url
from rules.engine.content.definitions import read_toml
from rules.systems import SYSTEMS
from tests.cast import text_of

ROOT = Path(__file__).parents[2]
_FOLDERS = ("rules", "characters", "campaigns", "transfers", "srasite", "templates", "tests", "docs")
_RULE_ID = re.compile(r"(?<![\w-])(?:SR[A35]-[A-Z]+|HR|MAT|MX)-\d+\b")
_LINK = re.compile(r'href="(/rules/\w+/)#([\w-]+)"')


def test_the_reference_is_public_and_says_whose_word_each_rule_is(client):
    page = text_of(client.get("/rules/sra/"))
    assert "From the source At rating 0 only 1s hit." in page
    assert "Our reading The first 1 is thrown away." in page
    assert "Our default You have 650 karma" in page
    assert "Archaos" in page
    assert client.get("/rules/gurps/").status_code == 404


def test_every_rule_that_is_cited_anywhere_is_in_the_reference(client):
    kinds = {".py", ".toml", ".json", ".html", ".md"}
    files = [path for folder in _FOLDERS for path in (ROOT / folder).rglob("*") if path.suffix in kinds]
    cited = {rule: path.name for path in files for rule in _RULE_ID.findall(path.read_text("utf-8"))}
    assert {rule.split("-")[0] for rule in cited} == {"SRA", "SR5", "SR3", "HR", "MAT", "MX"}
    places = {
        f"/rules/{key}/#{anchor}"
        for key in SYSTEMS
        for anchor in re.findall(r'<article[^>]* id="([^"]+)"', client.get(f"/rules/{key}/").content.decode())
    }
    assert {rule: file for rule, file in cited.items() if rule_url(rule) not in places} == {}


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_a_chapter_comes_once_and_each_house_rule_has_its_rule(system):
    reference = system.content.reference
    chapters = [chapter for chapter, _ in groupby(rule.chapter for rule in reference.values())]
    assert len(chapters) == len(set(chapters))
    assert {rule for setting in system.content.settings.values() for rule in setting.rules} <= reference.keys()


def links_in(client, response):
    """The rules that it links to, each of which must be on the page named."""
    links = set(_LINK.findall(response.content.decode()))
    pages = {page: client.get(page).content.decode() for page in {page for page, _ in links}}
    assert all(f'id="{rule}"' in pages[page] for page, rule in links)
    assert 'href=""' not in response.content.decode()
    return {rule for _, rule in links}


@pytest.mark.parametrize("system", SYSTEMS)
def test_terms_and_house_rules_link_to_their_rules(solo, client, system):
    runner = solo.runner("street-samurai", system=system)
    assert links_in(client, solo.get("figure", runner, "physical_boxes"))
    assert links_in(client, solo.get("house_rules", runner.table))


def test_an_sr5_rule_cited_at_an_sra_table_leads_to_sr5_s_page(cast, client):
    options = cast.owner.get("roll_options", cast.runner, move="first-aid")
    assert "SR5-CBT-19" in links_in(client, options)


@pytest.mark.parametrize("system", SYSTEMS)
def test_no_rule_is_hidden_by_another_with_its_id(system):
    written = read_toml(ROOT / "rules" / system / "content" / "reference.toml")["rule"]
    assert [rule["key"] for rule in written] == list(SYSTEMS[system].content.reference)
