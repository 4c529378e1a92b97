import pytest

from tests.cast import fresh, text_of
from tests.characters.helpers import add, form_of, held


def offered(person, character, **query):
    return {offer.entry.name: offer for offer in person.get("picker", character, **query).context["offered"]}


def test_search_ignores_case_accents_spacing_and_word_order(solo, blank):
    solo.do("save_entry", blank.table, kind="gear", name="Café crème")
    for words in ("wired reflexes", "WIRED", "  Réflexes  wïred "):
        assert "Wired reflexes" in offered(solo, blank, q=words)
    for words in ("cafe creme", "CAFÉ", "cre\u0300me"):
        assert list(offered(solo, blank, q=words)) == ["Café crème"]
    assert "Nothing matches." in solo.read("picker", blank, q="zzz(*")


def test_a_match_in_the_name_comes_before_one_in_the_category(solo, blank):
    in_name = ["blade" in name.casefold() for name in offered(solo, blank, q="blade", kind="weapon")]
    assert in_name == sorted(in_name, reverse=True)
    assert set(in_name) == {True, False}


def test_filters_narrow_the_list_and_give_way_when_they_hide_every_match(solo, blank):
    blades = offered(solo, blank, kind="weapon", category="Blades").values()
    assert {(offer.entry.kind, offer.entry.category) for offer in blades} == {("weapon", "Blades")}
    assert {offer.entry.kind for offer in offered(solo, blank, kind="drug", category="Blades").values()} == {"drug"}
    assert "Nothing of that kind matches, but these do. Katana" in solo.read("picker", blank, kind="drug", q="katana")


def test_a_long_list_comes_in_pages(solo, blank):
    first = solo.get("picker", blank, kind="weapon").context
    longer = solo.get("picker", blank, kind="weapon", shown=first["more"]).context["offered"]
    assert (len(first["offered"]), longer[:20]) == (20, first["offered"])
    assert len(longer) > 20


def test_barred_entries_say_why_and_can_be_hidden(solo, blank):
    add(solo, blank, "quality.ambidextrous")
    for kind, name, reason in (
        ("weapon", "Panther XXL", "Availability 20, and the most is 12"),
        ("quality", "Ambidextrous", "Already taken"),
        ("spell", "Fireball", "Needs Magic"),
    ):
        page = solo.get("picker", blank, kind=kind, q=name)
        assert reason in text_of(page)
        assert 'class="offered dimmed"' in page.content.decode()
        assert name not in offered(solo, blank, kind=kind, q=name, allowed="on")


def test_the_availability_cap_ends_with_creation(sr5):
    assert not offered(sr5.owner, sr5.runner, q="panther")["Panther XXL"].barred


def test_a_drafts_bill_follows_rating_and_grade_and_shows_what_moves(solo, blank):
    assert "from 39,000 ¥" in solo.read("picker", blank, q="wired reflexes")
    bill = text_of(solo.do("possession_bill", blank, entry="implant.wired-reflexes", rating=2, grade="alpha"))
    for part in ("178,800 ¥", "What moves", "Reaction 1 → 3", "Essence 6 → 3.6", "availability 14, and the most is 12"):
        assert part in bill
    assert not held(blank)


def test_in_play_the_price_on_the_bill_is_the_one_paid(sr5):
    sr5.gm.do("ledger", sr5.runner, nuyen=2000, income="on", reason="Job")
    before = fresh(sr5.runner).nuyen
    order = {"entry": "ammunition.regular-ammo", "quantity": 50}
    bill = sr5.owner.do("possession_bill", sr5.runner, **order)
    assert "Buy · 100 ¥" in text_of(bill)
    assert sr5.owner.refused("save_possession", sr5.runner, **order | {"quantity": 60}, **form_of(bill))
    sr5.owner.do("save_possession", sr5.runner, **order, **form_of(bill))
    assert fresh(sr5.runner).nuyen == before - 100
    assert "This costs 43,000 ¥" in text_of(sr5.owner.do("possession_bill", sr5.runner, entry="weapon.panther-xxl"))


@pytest.mark.parametrize(
    ("order", "field"),
    [
        ({"entry": "implant.wired-reflexes", "rating": 4}, "rating"),
        ({"entry": "implant.wired-reflexes", "grade": "omega"}, "grade"),
        ({"entry": "armour.clothing", "paid": 5}, "paid"),
        ({"entry": "quality.aptitude"}, "subject"),
        ({"entry": "weapon.none"}, ""),
    ],
)
def test_an_order_that_the_entry_does_not_allow_is_refused(solo, blank, order, field):
    assert list(solo.refused("save_possession", blank, **order)) == [field]
    assert not held(blank)


def test_a_figure_that_follows_the_rating_is_worked_out(solo, blank):
    assert "3P, Accuracy 6, AP −1" in solo.read("picker", blank, q="bow", category="Bows", kind="weapon")
