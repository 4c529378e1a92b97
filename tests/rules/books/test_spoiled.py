"""One bad record is skipped by name, whatever is wrong with it, and the rest work."""

from random import Random
from xml.etree.ElementTree import fromstring, tostring

import pytest
from django.utils import translation

from rules.engine.base.errors import RuleError
from rules.engine.base.text import FRENCH_NAMES
from rules.files.books.loading import read_books
from rules.files.books.report import report_json
from rules.files.books.source.folder import open_uploads
from rules.files.books.source.records import Records
from tests.rules.books import magical, test_arms, test_gear, test_kits, test_lifestyles, test_metatypes, test_qualities
from tests.rules.books.made_up import books_of, data_files
from tests.rules.books.owning import record
from tests.rules.books.spoiling import Trial, records_in, spoil
from tests.rules.books.test_ware import FILES as WARE

SHELVES = {
    "arms": test_arms.LISTS,
    "gear": test_gear.BOOKS,
    "kits": {"packs": test_kits.PACK, "gear": test_kits.GEAR},
    "lifestyles": {"lifestyles": test_lifestyles.LIFESTYLES},
    "magic": magical.FILES,
    "metatypes": test_metatypes.FILES,
    "qualities": test_qualities.FILES,
    "ware": WARE,
}
FRENCH = """<chummer file="armor.xml">
<armors><armor><id>1</id><name>Suit</name><translate>Costume</translate></armor></armors>
<categories><category translate="Tenues">Armor</category></categories></chummer>"""
ROUNDS = 8


def stored(loaded):
    shelves = ((*book.entries, *book.metatypes, *book.critters, *book.grades) for book in loaded.books)
    return [thing for shelf in shelves for thing in shelf]


def skipped(loaded):
    return {each.name: str(each.reason) for each in loaded.report.skipped}


def gears(*records):
    return books_of(gear=f"<gears>{''.join(records)}</gears>")


def holding(name, *parts):
    return record("gear", name, gears="".join(f"<usegear>{part}</usegear>" for part in parts))


@pytest.mark.parametrize("shelf", SHELVES)
def test_whatever_field_is_spoiled_the_rest_load_and_work(shelf):
    files, chance = data_files(**SHELVES[shelf], **{"fr-fr_data": FRENCH}), Random(shelf)
    sound = read_books(open_uploads(files))
    before = stored(sound)
    for _ in range(ROUNDS):
        roots = {name: fromstring(text) for name, text in files.items()}
        records = [each for name, root in roots.items() if name != "books.xml" for each in records_in(root)]
        victims = chance.sample(records, len(records) // 6 + 1)
        touched = {field.text for each in victims for field in each.iter("name")}
        for victim in victims:
            spoil(victim, chance)
        loaded = read_books(open_uploads({name: tostring(root) for name, root in roots.items()}))
        report = report_json(loaded.report)
        assert report["loaded"] + len(report["skipped"]) == report["records"]
        assert all(name and reason for name, reason in skipped(loaded).items())
        # A metatype goes with its rows of the priority table, and a variant with its parent.
        others = {thing.name for thing in before if hasattr(thing, "kind")} - touched
        assert not others & skipped(loaded).keys()
        for system in ("sr5", "sra"):
            Trial(loaded, system).all_but(before)


@pytest.mark.parametrize(
    ("bad", "name", "reason"),
    [
        (record("gear", "", id="77"), "gear.xml, gears: 77", "Give it a name."),
        (record("gear", "Bad", source=""), "Bad", "Give it a “source”: the code of a book in books.xml."),
        (record("gear", "Bad", source="XX"), "Bad", "Its source, “XX”, is not a code in books.xml."),
        (record("gear", "Bad", cost="%(x)s"), "Bad", "“%(x)s” is not a formula that can be worked out."),
    ],
)
def test_a_bad_record_is_named_and_makes_no_book(bad, name, reason):
    loaded = gears(bad, record("gear", "Good"))
    assert skipped(loaded) == {name: reason}
    assert [thing.name for thing in stored(loaded)] == ["Good"]
    assert {book.code for book in loaded.books} == {"SR5", "TB"}


def test_a_figure_that_could_not_be_stored_skips_its_record():
    strong = "<attribute><name>STR</name><value>90</value></attribute>"
    doubled = f"<effect>{strong}</effect><effect>{strong * 2}</effect>"
    kick = record("drugcomponent", "Kick", category="Block", effects=doubled)
    assert "out of range" in skipped(books_of(drugcomponents=f"<drugcomponents>{kick}</drugcomponents>"))["Kick"]


def test_no_record_takes_the_place_of_another():
    loaded = books_of(
        cyberware=f"<cyberwares>{record('cyberware', 'Fin', id=1)}{record('cyberware', 'Tail', id=1) * 2}</cyberwares>",
        bioware=f"<biowares>{record('bioware', 'Gill', id=1)}{record('bioware', 'Datajack')}</biowares>",
    )
    ids = {thing.id for thing in stored(loaded)}
    assert len(ids) == 4
    assert "implant.datajack" not in ids
    assert skipped(loaded) == {"Tail": "It is listed more than once."}


def test_a_bad_critter_or_hidden_record_is_named_but_is_no_option():
    loaded = books_of(
        armor=f"<armors>{record('armor', 'Coat', mods='<name>Lining</name>')}</armors>"
        f"<mods>{record('mod', 'Lining', hide='', cost='lots')}</mods>",
        critters=f"<metatypes>{record('metatype', 'Blot', bodmin='lots')}</metatypes>",
    )
    report = report_json(loaded.report)
    assert (report["records"], report["loaded"], report["skipped"]) == (1, 1, [])
    assert [each["name"] for each in report["others_skipped"]] == ["Lining", "Blot"]
    assert list(map(str, stored(loaded)[0].by_hand)) == ["comes with Lining, for free"]


def test_records_that_include_each_other_come_to_an_end():
    loaded = gears(holding("Loop", "Loop"), holding("Hen", "Egg"), holding("Egg", "Hen", ""))
    assert {thing.name: list(map(str, thing.by_hand)) for thing in stored(loaded)} == {
        "Loop": ["comes with Loop, for free"],
        "Hen": [],
        "Egg": ["comes with Hen, for free"],
    }


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize(
    ("length", "copies", "reason"),
    [(120, 1, "This is nested too deeply."), (8, 20, "It comes with more than 200 things.")],
)
def test_gifts_neither_nest_nor_multiply_without_end(step, length, copies, reason):
    def link(number):
        gifts = f"<addquality>Link {number + 1}</addquality>" * copies
        return record("quality", f"Link {number}", karma=1, bonus=f"<addqualities>{gifts}</addqualities>")

    chain = "".join(map(link, range(length)[::step]))
    loaded = books_of(qualities=f"<qualities>{chain}{record('quality', 'Good', karma=1)}</qualities>")
    assert set(skipped(loaded).values()) == {reason}
    assert "Good" not in skipped(loaded)
    Trial(loaded, "sr5").all_but(())


def test_a_list_that_is_too_long_is_refused_with_its_file():
    with pytest.raises(RuleError, match=r"gear\.xml: “gears” lists more than 10,?000 things"):
        gears("<gear/>" * 10_001)


def test_a_book_with_no_name_goes_by_its_code():
    listed = "<books><book><code>SR5</code></book><book><name>Lost</name></book></books>"
    assert [(book.code, book.name) for book in books_of(books=listed).books] == [("SR5", "SR5")]


@pytest.mark.parametrize("french", ["100%s", "%(x)s"])
def test_a_french_name_stays_text(french):
    files = {"armor": f"<armors>{record('armor', 'Suit')}</armors>", "fr-fr_data": FRENCH.replace("Costume", french)}
    core, book = books_of(**files).books
    names = FRENCH_NAMES.set(core.french)
    with translation.override("fr"):
        label = str(book.entries[0].label)
    FRENCH_NAMES.reset(names)
    assert label == french


def test_no_section_is_gone_through_once_for_each_record(monkeypatch):
    def scans(count):
        asked.clear()
        needs = "<oneof><quality>Lost {}</quality><cyberwarecontains>Fin</cyberwarecontains></oneof>"
        host = '<geardetails><name operation="contains">Box</name></geardetails>'
        lists = {
            ("qualities", "qualities"): lambda n: record("quality", f"Knack {n}", required=needs.format(n)),
            ("gear", "gears"): lambda n: record("gear", f"Box {n}", required=host),
        }
        books_of(**{file: f"<{tag}>{''.join(map(row, range(count)))}</{tag}>" for (file, tag), row in lists.items()})
        return len(asked)

    asked, listed = [], Records.of
    monkeypatch.setattr(Records, "of", lambda records, section: asked.append(section) or listed(records, section))
    assert scans(2) == scans(20)
