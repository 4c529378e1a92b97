"""An unfinished Chummer save comes in as a draft, and is finished in the builder."""

import pytest

from characters.models import Character
from characters.storage.versions import version_of
from tests.cast import Cast, fresh, text_of
from tests.rules.files.chummer.saves import xml
from tests.rules.files.chummer.test_drafts import attributes, unfinished_save
from tests.rules.files.chummer.test_unfinished import PRIME
from tests.transfers.files import upload
from tests.transfers.test_updates import last_update, seen_in

pytestmark = pytest.mark.django_db
MEDKIT = xml("gear", name="Medkit", rating=2, cost="Rating * 100")


def file(by_karma=1):
    return upload(unfinished_save(attributes=attributes(AGI=(2, by_karma)), gears=[MEDKIT]), "zoe.chum5")


@pytest.fixture
def cast():
    return Cast("sr5", "adept")


def imported(person, **answers):
    person.do("transfers:save", file=file(), **answers)
    return Character.objects.latest("pk")


def test_it_is_a_draft_unless_told_otherwise(cast):
    assert "A draft, with 5 karma and 5,800" in text_of(cast.owner.do("transfers:preview", file=file()))
    assert imported(cast.owner).is_draft
    playing = fresh(imported(cast.owner, unfinished="play")).build
    assert (playing.stage, playing.karma, playing.nuyen) == ("play", 5, 5800)
    assert not imported(cast.gm, to=f"npc-{cast.table.pk}").is_draft


def test_it_is_finished_in_the_builder(cast):
    draft = imported(cast.owner)
    assert "payments" in cast.owner.read("step", draft, "priorities")
    cast.owner.do("set_choice", draft, key="as_paid")
    assert fresh(draft).pricing.karma_left == 25
    cast.owner.do("undo_last_edit", draft)
    assert fresh(draft).pricing.karma_left == 5
    cast.owner.do("enter_play", draft)
    assert (fresh(draft).build.karma, fresh(draft).build.nuyen) == (5, 5000)


def test_another_rating_has_the_catalogues_price(cast):
    draft = imported(cast.owner)
    [(key, item)] = fresh(draft).build.possessions.items()
    cast.owner.do("save_possession", draft, key=key, rating=3, quantity=1, version=version_of(item))
    assert fresh(draft).pricing.nuyen_left == 6000 - 750


def edited(person, fields, **answers):
    """The pricing of a draft whose one thing is then changed."""
    person.do("transfers:save", file=upload(unfinished_save(**fields)))
    draft = Character.objects.latest("pk")
    [(key, item)] = fresh(draft).build.possessions.items()
    person.do("save_possession", draft, key=key, version=version_of(item), **{"quantity": 1} | answers)
    return fresh(draft).pricing


@pytest.mark.parametrize(("rating", "price"), [(3, 750), (1, 0)])
def test_what_was_free_is_not_raised_for_free(solo, rating, price):
    fields = {"gears": [xml("gear", name="Medkit", rating=2, cost=0)]}
    assert edited(solo, fields, rating=rating).nuyen_left == 6000 - price


def test_a_custom_thing_takes_the_price_that_is_typed(solo):
    fields = {"gears": [xml("gear", name="Lamp", cost=100, discountedcost=True)]}
    assert edited(solo, fields, name="Lamp", nuyen=100).nuyen_left == 6000 - 90
    assert edited(solo, fields, name="Lamp", nuyen=40).nuyen_left == 6000 - 40


def test_a_draft_is_updated_from_a_newer_unfinished_save(cast):
    draft = imported(cast.owner)
    seen = seen_in(cast.owner.do("transfers:preview_update", draft, file=file(0)))
    cast.owner.do("transfers:update", draft, file=file(0), seen=seen)
    assert (fresh(draft).build.attributes["AGI"], fresh(draft).pricing.karma_left) == (3, 25)


def standing(character):
    runner = fresh(character)
    return runner.pricing.karma_left, runner.pricing.nuyen_left, [finding.key for finding in runner.findings]


@pytest.mark.parametrize(
    ("older", "newer"),
    [
        ({}, {"settings": PRIME, "startingnuyen": 90_000}),
        ({"startingnuyen": 9000}, {}),
        ({"buildmethod": "LifeModule"}, {"buildmethod": "Karma"}),
        ({}, {"metatypebp": 7}),
        ({"metatype": "Pixie", "metatypebp": 7}, {"metatype": "Pixie", "metatypebp": 2}),
    ],
)
def test_a_solo_draft_takes_the_newer_saves_budgets_until_that_is_undone(solo, older, newer):
    for fields in (older, newer):
        solo.do("transfers:save", file=upload(unfinished_save(**fields)))
    draft, anew = Character.objects.order_by("pk")
    before = standing(draft)
    shown = solo.do("transfers:preview_update", draft, file=upload(unfinished_save(**newer)))
    assert "House rules" in text_of(shown)
    for _ in range(2):
        solo.do("transfers:update", draft, file=upload(unfinished_save(**newer)), seen=seen_in(shown), action_key="tap")
    assert standing(draft) == standing(anew) != before
    solo.do("undo", draft.table, event=last_update().pk)
    assert standing(draft) == before


def test_a_draft_for_a_campaign_is_previewed_and_updated_under_its_rules(cast):
    def file(karma):
        return upload(unfinished_save(buildkarma=karma, metatype="Pixie"))

    assert "with 25 karma" in text_of(cast.owner.do("transfers:preview", to=cast.table.pk, file=file(60)))
    cast.owner.do("transfers:save", to=cast.table.pk, file=file(60))
    cast.owner.do("transfers:update", draft := Character.objects.latest("pk"), file=file(90))
    assert (standing(draft)[0], fresh(draft).character.table.house_rules) == (25, {})
