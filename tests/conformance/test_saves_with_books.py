"""Chummer's sample saves with every book: imported, matched up afterwards, and updated."""

import json
from collections import Counter
from dataclasses import replace
from decimal import Decimal
from functools import cache

import pytest

from rules.engine.base.text import in_english
from rules.engine.content.grants import BUILT_IN
from rules.files.character.summary import summary_of
from rules.files.chummer import read_chummer
from rules.files.conversion import convert
from rules.files.updating.merging import merged
from rules.files.updating.rematch import has_matches, is_custom, rematched
from rules.sr5_sra.building.prices import nuyen_by_key
from tests.conformance.books import book_rules
from tests.conformance.chummer_data import chummer_folder
from tests.conformance.test_saves import SAMPLES
from tests.rules.files.chummer.saves import RAW, check_playable, not_computed, notes, sheet_of

pytestmark = pytest.mark.conformance
each_sample = pytest.mark.parametrize("number", range(SAMPLES))


def expected(number):
    return list(json.loads((chummer_folder() / "expected.json").read_bytes()).items())[number]


@cache
def imported(number, *, books):
    content = (chummer_folder() / "saves" / expected(number)[0]).read_bytes()
    return read_chummer(content, lambda _: book_rules().library) if books else read_chummer(content)


def matched_up(loaded):
    rules = replace(loaded.rules, library=book_rules(loaded.system.key).library.with_own(loaded.rules.library.own))
    build = rematched(loaded.system, loaded.system.sheet(loaded.build, rules), loaded.story)
    return replace(loaded, rules=rules, build=build)


def check_totals(loaded, number):
    result, wanted = summary_of(loaded.system, sheet_of(loaded)), expected(number)[1]
    totals = {key: line["value"] for key, line in result["attributes"].items()}
    assert totals == {"MAG": 0, "RES": 0} | wanted["attributes_totalvalue"]
    assert round(Decimal(result["essence"]), 2) == Decimal(wanted["total_essence"])
    assert (result["karma"], Decimal(result["nuyen"])) == (wanted["karma"], round(Decimal(wanted["nuyen"]), 2))
    check_playable(loaded)
    return result


@each_sample
def test_a_sample_has_chummer_s_totals_and_nothing_twice(number):
    loaded = imported(number, books=True)
    check_totals(loaded, number)
    assert not loaded.rules.metatypes[loaded.build.metatype].custom
    assert not RAW.search(" ".join([*not_computed(loaded), notes(loaded)]))
    learnt = ("quality", "power", "critter-power", "metamagic")
    owned = {(item.entry.id or item.entry.replaces, item.subject) for item in loaded.build.possessions.values()}
    given = (
        item for key, item in sheet_of(loaded).possessions.items() if BUILT_IN in key and item.entry.kind in learnt
    )
    assert owned.isdisjoint((item.entry.id, item.subject) for item in given)


def test_few_things_stay_custom_and_less_is_left_over():
    core, books = (Counter(), Counter())
    for number in range(SAMPLES):
        for count, loaded in ((core, imported(number, books=False)), (books, imported(number, books=True))):
            count.update({key: len(getattr(loaded.report, key)) for key in ("custom", "not_computed", "remainders")})
            count["things"] += sum(item.entry.kind != "contact" for item in loaded.build.possessions.values())
    print(f"\n{dict(core)} with the core book, {dict(books)} with all")
    assert books["custom"] <= 0.03 * books["things"]
    assert books["not_computed"] < core["not_computed"]
    assert books["remainders"] < core["remainders"]


@each_sample
def test_matching_up_afterwards_gives_what_an_import_with_books_does(number):
    old, fresh = imported(number, books=False), imported(number, books=True)
    new = matched_up(old)
    results = [check_totals(each, number) for each in (new, fresh)]
    for key in ("metatype", "derived", "pools", "weapons"):
        assert results[0][key] == results[1][key]
    assert not has_matches(sheet_of(new))
    assert sum(map(is_custom, new.build.possessions.values())) == sum(map(is_custom, fresh.build.possessions.values()))
    powers = [each.system.creation.pricing(sheet_of(each)).budgets.get("powers") for each in (new, fresh)]
    assert len({budget and budget.left for budget in powers}) == 1

    def rents(loaded):
        prices = nuyen_by_key(sheet_of(loaded), loaded.build.possessions)
        return sum(prices[key] for key, item in loaded.build.possessions.items() if item.entry.kind == "lifestyle")

    assert rents(new) == rents(old)


@each_sample
def test_a_converted_sample_is_matched_up_too(number):
    old = convert(imported(number, books=False)).loaded
    new = matched_up(old)
    assert sum(map(is_custom, new.build.possessions.values())) < sum(map(is_custom, old.build.possessions.values()))
    before, after = (summary_of(each.system, sheet_of(each)) for each in (old, new))
    assert (before["karma"], before["nuyen"]) == (after["karma"], after["nuyen"])


@each_sample
def test_an_update_from_the_same_save_changes_nothing_and_keeps_keys_when_books_come(number):
    old, fresh = imported(number, books=False).build, imported(number, books=True).build
    assert merged(fresh, fresh, set(), 1) == fresh
    new = merged(old, fresh, set(), 1).possessions
    assert Counter(in_english(item.label) for item in new.values()) == Counter(
        in_english(item.label) for item in fresh.possessions.values()
    )
    assert len(new.keys() & old.possessions.keys()) >= 0.9 * len(new)
