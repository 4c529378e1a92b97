"""The unfinished samples, priced as drafts by our own rules, against the karma and nuyen that Chummer stored."""

import re
from decimal import Decimal

import pytest

from rules.files.character.loaded import core_library
from rules.files.character.reading import read_character
from rules.files.character.summary import summary_of
from rules.files.character.writing import write_character
from rules.files.chummer import read_chummer
from rules.files.chummer.save.container import open_save
from tests.conformance.books import book_rules
from tests.conformance.chummer_data import chummer_folder
from tests.conformance.test_saves_with_books import matched_up
from tests.rules.files.chummer.saves import sheet_of
from tests.rules.helpers import as_json, findings, pricing

pytestmark = pytest.mark.conformance

AGREED = ("Davis Jones", "Miko", "SCSi", "Soma", "Spirit_Warden")
# Their tables refunded no more than 25 karma for negative qualities. Here the excess is a finding.
OVER_THE_CAP = ("Barrett", "Harmony", "Ushi Resub")
# The Chummer of 2018 summed a lifestyle's percentages, and applied them after its flat costs.
LIFESTYLES = {"Apex Predator": "4.5", "BLUE": "-1000", "Gentle Earthquake": "225", "Mittens Chargen": "160"}
LIFESTYLES |= {"Yeti-#ffffff2": "16"}
SAMPLES = [*AGREED, *OVER_THE_CAP, *LIFESTYLES]
LIBRARIES = {"core": core_library, "books": lambda _: book_rules().library}


def content_of(name):
    return (chummer_folder() / "saves" / f"{name}.chum5").read_bytes()


def left(loaded):
    priced = pricing(sheet_of(loaded))
    return priced.karma_left, priced.nuyen_left


@pytest.mark.parametrize("library", LIBRARIES)
@pytest.mark.parametrize("name", SAMPLES)
def test_a_draft_has_what_chummer_had_left(name, library):
    save, loaded = open_save(content_of(name)), read_chummer(content_of(name), LIBRARIES[library], as_draft=True)
    karma, nuyen = left(loaded)
    excess = max(0, -pricing(sheet_of(loaded)).budgets["negative"].left)
    assert (karma - excess, bool(excess)) == (save.whole("karma"), name in OVER_THE_CAP)
    assert nuyen - Decimal(LIFESTYLES.get(name, 0)) == round(save.number("nuyen"), 2)
    assert left(read_character(write_character(loaded), library_for=LIBRARIES[library])) == (karma, nuyen)


@pytest.mark.parametrize("name", SAMPLES)
def test_a_draft_that_is_matched_up_has_the_balances_and_findings_of_one_read_with_books(name):
    old, fresh = (read_chummer(content_of(name), library, as_draft=True) for library in LIBRARIES.values())
    new = matched_up(old)
    assert left(new) == left(old)
    found = [summary_of(each.system, sheet_of(each))["findings"] for each in (new, fresh)]
    assert sorted(map(str, found[0])) == sorted(map(str, found[1]))


@pytest.mark.parametrize("name", ["Miko", "SCSi"])
def test_the_stored_balances_play_no_part(name):
    stale = re.sub(rb"<(karma|nuyen)>[^<]*", rb"<\1>0", content_of(name), count=1).replace(b"buildkarma>", b"unused>")
    stale = re.sub(rb"<nuyen>[^<]*", b"<nuyen>9", stale)
    playing, stored = read_chummer(stale).build, open_save(content_of(name))
    assert (playing.karma, playing.nuyen) == (stored.whole("karma"), stored.number("nuyen"))


def test_the_command_reads_a_save_of_todays_chummer_as_a_draft():
    sheet = as_json("sheet", chummer_folder().parent / "cases" / "unfinished.chum5", "--as-draft")
    assert (sheet["stage"], Decimal(sheet["nuyen"]), sheet["karma"]) == ("draft", 1000, 35 - 9 * 15)


@pytest.mark.parametrize("library", LIBRARIES)
def test_a_draft_with_magic_from_a_quality_is_not_called_mundane(library):
    loaded = read_chummer(content_of("Mittens Chargen"), LIBRARIES[library], as_draft=True)
    sheet = sheet_of(loaded)
    assert sheet.attributes["MAG"].natural > 0
    assert not [each for each in summary_of(loaded.system, sheet)["findings"] if "a mundane" in each["message"]]


def test_an_explorers_magic_and_free_skills_need_no_consent():
    loaded = read_chummer(content_of("Mittens Chargen"), LIBRARIES["books"], as_draft=True)
    sheet = sheet_of(loaded)
    assert (str(sheet.role), sheet.attributes["MAG"].minimum) == ("Explorer", 5)
    assert {key: sheet.skills[key].floor for key in ("assensing", "astral-combat")} == {
        "assensing": 6,
        "astral-combat": 6,
    }
    assert [str(each.message) for each in findings(sheet, "consent")] == []


def test_each_of_two_spare_clips_brings_its_rounds():
    owned = read_chummer(content_of("Mittens Chargen"), LIBRARIES["books"], as_draft=True).build.possessions.values()
    assert [(item.quantity, item.nuyen) for item in owned if item.entry.name == "APDS"] == [(64, 768)]
