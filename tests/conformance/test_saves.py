"""Chummer's sample saves, against what each must import as."""

import json
from collections import defaultdict
from decimal import Decimal
from xml.etree import ElementTree

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.models import Character
from rules.files.character.summary import summary_of
from rules.files.chummer import read_chummer
from rules.files.chummer.effects.conditions import in_words
from rules.files.chummer.save.container import open_save
from rules.files.chummer.save.node import Node
from rules.sr5_sra.building.prices import possession_nuyen
from tests.conformance.chummer_data import chummer_folder
from tests.conformance.unneeded import REPEATED, UNNEEDED
from tests.rules.files.chummer.saves import RAW, check_playable, named, not_computed, notes, read, sheet_of, xml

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
    words = [
        *not_computed(loaded),
        notes(loaded),
        *(e.condition for i in build.possessions.values() for e in i.entry.effects),
    ]
    assert not RAW.search(" ".join(words))
    check_playable(loaded)


def sample(name):
    return (chummer_folder() / "saves" / f"{name}.chum5").read_bytes()


def test_figures_that_the_samples_store_in_a_roundabout_way():
    apex, barrett, blue = (read_chummer(sample(name)) for name in ("Apex Predator", "Barrett", "BLUE"))
    assert named(apex, "Bow")[1].rating == 6
    assert sheet_of(barrett).figures["armour"].total.value == 18
    rents = [possession_nuyen(sheet_of(blue), named(blue, name)[1]) for name in ("Middle", "Bolt Hole")]
    assert rents == [Decimal("8666.67"), 1000]


# What today's rules leave beyond what the sample stores. Chummer has since changed how it prices a lifestyle's
# extras, and three samples were built under a house rule that caps the karma from negative qualities.
# fmt: off
UNFINISHED = {
    "Apex Predator": (0, "4.5"), "BLUE": (0, "-1000"), "Barrett": (53, "0"), "Davis Jones": (0, "0"),
    "Gentle Earthquake": (0, "225"), "Harmony": (5, "0"), "Miko": (0, "0"), "Mittens Chargen": (0, "160"),
    "SCSi": (0, "0"), "Soma": (0, "0"), "Spirit_Warden": (0, "0"), "Ushi Resub": (2, "0"), "Yeti-#ffffff2": (0, "16"),
}
# fmt: on


@pytest.mark.parametrize("name", UNFINISHED)
def test_what_is_left_is_worked_out_as_chummer_stored_it(name):
    root, (karma, nuyen) = ElementTree.fromstring(sample(name)), UNFINISHED[name]
    stored = int(root.findtext("karma")), round(Decimal(root.findtext("nuyen")), 2)
    for tag in ("buildkarma", "karma", "nuyen"):
        root.remove(root.find(tag))
    build = read_chummer(ElementTree.tostring(root)).build
    assert (build.karma, build.nuyen) == (stored[0] + karma, max(0, stored[1] + Decimal(nuyen)))


@pytest.mark.slow
def test_every_tag_with_a_value_in_the_samples_is_read_or_known_to_be_unneeded(monkeypatch):
    filled, asked, text = defaultdict(set), defaultdict(set), Node.text
    monkeypatch.setattr(Node, "text", lambda node, *tags: asked[node.tag].update(tags) or text(node, *tags))
    for path in (chummer_folder() / "saves").glob("*.chum5"):
        # Without its budget, an unfinished save is priced as a newer one is.
        read_chummer(path.read_bytes().replace(b"buildkarma>", b"maxkarma>"))
        for element in open_save(path.read_bytes()).element.iter():
            filled[element.tag] |= {c.tag for c in element if (c.text or "").strip() not in ("", "0", "0.0", "False")}
    unread = {(tag, child) for tag in filled if asked[tag] for child in filled[tag] - asked[tag] - UNNEEDED}
    unread = {(tag, child) for tag, child in unread if tag not in REPEATED}
    assert not unread, " ".join(sorted(f"{tag}/{child}" for tag, child in unread))


def test_every_condition_in_the_books_has_words():
    roots = (ElementTree.parse(path) for path in (chummer_folder() / "data").glob("*.xml"))
    conditions = {element.text or "" for root in roots for element in root.iter("condition")}
    assert len(conditions) > 100
    assert not [each for each in conditions if (words := in_words(each)) is None or RAW.search(words)]


def test_every_range_in_the_books_is_kept_or_named():
    lost = set()
    for name in (row.findtext("name") for row in ElementTree.parse(chummer_folder() / "data/ranges.xml").iter("range")):
        loaded = read(weapons=[xml("weapon", name="Thumper", range=name)])
        assert ("range" in named(loaded, "Thumper")[1].entry.stats) != bool(not_computed(loaded))
        lost |= {name} if not_computed(loaded) else set()
    assert lost == {"Net", "Flamethrowers", "Spray Pen"}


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
