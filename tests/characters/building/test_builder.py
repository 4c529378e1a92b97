import pytest

from characters.building.review import review_of
from tests.cast import fresh, text_of, url


@pytest.fixture
def draft(solo):
    return solo.runner()


def naturals(character, *keys):
    return [fresh(character).sheet.attributes[key].natural for key in keys]


def test_an_illegal_value_saves_and_the_answer_is_the_page_with_its_finding(solo, draft):
    solo.do("set_metatype", draft, key="elf")
    response = solo.do("set_attribute", draft, key="CHA", value=" 9 ", page=url("step", draft, "attributes"))
    assert naturals(draft, "CHA") == [9]
    assert "Charisma 9 is above the Elf maximum of 8" in text_of(response)
    assert "415 left of 650" in text_of(response)
    assert b"<html" not in response.content


def test_a_typo_is_refused_beside_its_field(solo, draft):
    assert solo.refused("set_attribute", draft, key="CHA", value="x") == {"value": "“x” is not a number."}


def test_changing_metatype_and_back_loses_nothing(solo, draft):
    for key, value in {"CAR": 4, "CHC": 3, "AUG": 2}.items():
        solo.do("set_attribute", draft, key=key, value=value)
    solo.do("set_metatype", draft, key="troll")
    assert naturals(draft, "CAR", "AGI", "CHC", "AUG") == [8, 1, 2, 2]
    solo.do("set_metatype", draft, key="human")
    assert naturals(draft, "CAR", "AGI", "CHC", "AUG") == [4, 1, 3, 2]


@pytest.mark.rule("SRA-ATT-2")
def test_a_humans_first_special_is_favoured_until_they_choose_another(solo, draft):
    for key in ("AUG", "CHC"):
        solo.do("set_attribute", draft, key=key, step=1)
    assert naturals(draft, "AUG", "CHC") == [2, 1]
    solo.do("set_choice", draft, key="favoured_special", favoured_special="CHC")
    assert (naturals(draft, "AUG", "CHC"), fresh(draft).karma) == ([1, 2], 650)
    solo.do("set_attribute", draft, key="CHC", step=-1)
    assert naturals(draft, "AUG", "CHC") == [2, 0]


def test_named_skills_and_specializations(solo, draft):
    solo.do("add_skill", draft, key="knowledge", detail="Cafés", attribute="INT")
    assert "already has" in solo.refused("add_skill", draft, key="knowledge", detail=" CAFES")["detail"]
    solo.do("set_skill", draft, key="handguns", value=1)
    solo.do("add_specialization", draft, key="handguns", name="REVOLVERS")
    solo.do("add_specialization", draft, key="handguns", name="duelling")
    page = solo.read("step", draft, "review")
    assert "Handguns 1 holds 1 specialization, not 2" in page
    assert "Cafés 1" in page
    solo.do("remove_specialization", draft, key="handguns", name="duelling")
    solo.do("remove_skill", draft, key="knowledge:cafes")
    assert {key: s.specializations for key, s in fresh(draft).build.skills.items()} == {"handguns": ("revolvers",)}


def test_errors_block_play_until_a_solo_player_overrules_them(solo):
    character = solo.runner("decker")
    solo.do("set_attribute", character, key="REA", value=6)
    assert "must first be fixed or waived" in solo.refused("enter_play", character)[""]
    for finding in review_of(fresh(character)).errors:
        solo.do("waive", character, key=finding.key, size=finding.size)
    solo.do("enter_play", character)
    runner = fresh(character)
    assert (runner.build.stage, runner.karma, runner.nuyen, review_of(runner).errors) == ("play", 0, 1900, [])
    assert ["attributes", "REA", 6] in runner.character.creation_record["build"]


def test_a_waiver_does_not_cover_a_worse_fault_and_can_be_taken_back(solo):
    character = solo.runner("decker")

    def open_rules():
        return [finding.rule for finding in review_of(fresh(character)).errors]

    solo.do("set_attribute", character, key="REA", value=6)
    finding = review_of(fresh(character)).errors[0]
    solo.do("waive", character, key=finding.key, size=finding.size)
    assert "SRA-ATT-1" not in open_rules()
    solo.do("set_attribute", character, key="REA", value=7)
    assert "SRA-ATT-1" in open_rules()
    assert "has changed" in solo.refused("waive", character, key=finding.key, size=finding.size)[""]
    solo.do("set_attribute", character, key="REA", value=6)
    solo.do("withdraw_waiver", character, key=finding.key)
    assert "SRA-ATT-1" in open_rules()


def test_every_finding_links_to_a_field_that_exists(solo):
    character = solo.runner("mage")
    for key, value in {"AUG": 9, "CAR": 6, "AGI": 7}.items():
        solo.do("set_attribute", character, key=key, value=value)
    solo.do("add_skill", character, key="language", detail="Français d'ici", native="on")
    solo.do("set_skill", character, key="knowledge:magical theory", value=7)
    solo.do("set_choice", character, key="path", path="")
    solo.do("save_possession", character, kind="implant", name="Tank", nuyen=900_000, essence=20, availability=30)
    solo.do("save_possession", character, kind="quality", name="Perfect", karma=99)
    page = solo.get("step", character, "review").content.decode()
    links = {part.split('"')[0] for part in page.split('class="grow" href="')[1:]}
    assert len(links) >= 10
    for link in links:
        address, anchor = link.split("#")
        assert f'id="{anchor}"' in solo.client.get(address).content.decode(), link


def test_a_skills_own_name_is_shown_as_text(solo, draft):
    solo.do("save_skill", draft.table, name='<i>"100%s"', category="physical", attribute="AGI")
    page = solo.get("step", draft, "skills").content.decode()
    assert '<i>"100' not in page
    assert 'aria-label="Raise &lt;i&gt;&#34;100%s&#34;"' in page
