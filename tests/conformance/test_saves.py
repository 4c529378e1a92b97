"""Chummer's sample saves, against what each must import as."""

import json
from decimal import Decimal

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.models import Character
from rules.files.chummer import read_chummer
from rules.files.summary import summary_of
from tests.conformance.chummer_data import chummer_folder
from tests.rules.chummer.saves import check_playable, sheet_of

pytestmark = pytest.mark.conformance
SAMPLES = 16


@pytest.mark.parametrize("number", range(SAMPLES))
def test_a_sample_matches_chummer_and_can_be_played(number):
    name, expected = list(json.loads((chummer_folder() / "expected.json").read_bytes()).items())[number]
    loaded = read_chummer((chummer_folder() / "saves" / name).read_bytes())
    build, result = loaded.build, summary_of(loaded.system, sheet_of(loaded))
    totals, counts = expected["attributes_totalvalue"], expected["counts"]

    assert result["name"] == expected["alias"]
    assert loaded.rules.metatypes[build.metatype].name.startswith(expected["metatype"])
    assert {key: line["value"] for key, line in result["attributes"].items()} == {"MAG": 0, "RES": 0} | totals
    assert round(Decimal(result["essence"]), 2) == Decimal(expected["total_essence"])
    assert (result["karma"], Decimal(result["nuyen"])) == (expected["karma"], round(Decimal(expected["nuyen"]), 2))
    assert result["skills"] == {name.replace(" )", ")"): rank for name, rank in expected["active_skills"].items()}
    assert len([*build.owned("contact")]) == counts["contacts"]
    assert len([*build.owned("spell"), *build.owned("ritual"), *build.owned("preparation")]) == counts["spells"]
    assert len([item for item in build.owned("implant") if not item.host]) == counts["ware_top_level"]
    check_playable(loaded)


@pytest.mark.slow
@pytest.mark.parametrize("number", range(SAMPLES))
def test_a_sample_is_uploaded_rolled_printed_and_converted(solo, number):
    save = sorted((chummer_folder() / "saves").glob("*.chum5*"))[number]
    solo.do("transfers:save", file=SimpleUploadedFile(save.name, save.read_bytes()))
    imported = Character.objects.get()
    solo.do("roll", imported, test="attribute:BOD")
    assert solo.get("pdf", imported).content.startswith(b"%PDF")
    solo.do("transfers:save_conversion", imported)
    assert "Build" in solo.read("step", Character.objects.get(table__system_key="sra"), "attributes")
