"""Values by rating, wireless and the words for the table, in the forms of a possession."""

from characters.storage.versions import version_of
from rules.engine.content.entries import Effect, Entry
from rules.files.books.book import Book
from tests.cast import fresh
from tests.characters.books.shelf import host, tick

BOOSTER = {"kind": "implant", "name": "Booster", "rating": 2, "effect_target": ["initiative"]}


def only_item(character):
    ((key, item),) = fresh(character).build.possessions.items()
    return key, item


def test_an_effect_takes_a_value_for_each_rating(solo):
    draft = solo.runner()
    before = fresh(draft).sheet.figures["initiative"].total.value
    solo.do("save_possession", draft, **BOOSTER, effect_value=["+1 / 5 / 6"])
    assert fresh(draft).sheet.figures["initiative"].total.value == before + 5
    assert 'value="+1/+5/+6"' in solo.get("possession_form", draft, key=only_item(draft)[0]).content.decode()
    assert list(solo.refused("save_possession", draft, **BOOSTER, effect_value=["1/lots"])) == ["effect_value:0"]


def test_words_for_the_table_are_typed_a_line_each_and_shown_whole(solo):
    draft, long = solo.runner(), "a reroll, " * 20 + "100% of the time"
    solo.do("save_possession", draft, kind="gear", name="Charm", by_hand=f"luck at cards\r\n\r\n{long}")
    assert only_item(draft)[1].entry.by_hand == ("luck at cards", long)
    assert f"the table applies: luck at cards; {long}" in solo.read("gear", draft)


def test_wireless_is_switched_where_it_changes_something(solo):
    draft = solo.runner()
    solo.do("save_possession", draft, **BOOSTER, effect_value=["3"], effect_condition=["Wireless"])
    key, item = only_item(draft)
    before = fresh(draft).sheet.figures["initiative"].total.value
    typed = BOOSTER | {"effect_value": ["3"], "effect_condition": ["Wireless"]}
    solo.do("save_possession", draft, key=key, version=version_of(item), **typed, wireless="on")
    assert fresh(draft).sheet.figures["initiative"].total.value == before + 3


def test_several_attributes_are_picked_in_the_form(solo):
    draft, effects = solo.runner(system="sr5"), (Effect(target="attribute:*", value=1),)
    virus = Entry(
        id="quality.virus", kind="quality", name="Virus", subject="attributes", subjects=("BOD|STR",) * 2, book="TB"
    )
    host(Book(code="TB", name="Test Book", entries=(virus.model_copy(update={"effects": effects}),)))
    tick(solo, draft.table, "TB")
    assert list(solo.refused("save_possession", draft, entry=virus.id, pick_1="STR", pick_2="WIL")) == ["pick_2"]
    solo.do("save_possession", draft, entry=virus.id, pick_1="STR", pick_2="STR")
    assert fresh(draft).sheet.attributes["STR"].value == 3
    form = solo.get("possession_form", draft, key=only_item(draft)[0]).content.decode()
    assert form.count('value="STR" selected') == 2
