"""An undo is refused while a later purchase or sale would have gone otherwise, and takes the GM's consent with it."""

import pytest

from characters.models import Event, PossessionRow, Proposal, Waiver
from characters.operations.building.waivers import GRANTED
from characters.storage.versions import version_of
from tests.cast import fresh
from tests.characters.helpers import add, held
from tests.exactness.buying import add_buyer, holdings
from tests.rules.helpers import stock


def latest():
    return Event.objects.exclude(kind="roll_sync").latest("pk")


def buy(buyer, what, key, *ratings, **more):
    """As the GM, one step after another. Gives the last."""
    for rating in ratings or [0]:
        buyer.table.gm.do("buy", buyer, what=what, key=key, rating=rating, **more)
    return latest()


def take(buyer, entry, **more):
    add(buyer.table.gm, buyer, entry, **more)
    return latest()


def undo(buyer, *events):
    for event in events:
        buyer.table.gm.do("undo", buyer.table.row, event=event.pk)


def assert_rests_on(buyer, later, earlier):
    before = holdings(buyer)
    assert str(later) in buyer.table.gm.refused("undo", buyer.table.row, event=earlier.pk)[""]
    assert holdings(buyer) == before
    undo(buyer, later, earlier)


@pytest.mark.rule("SR5-ADV-1", "SR5-SKILL-4")
@pytest.mark.parametrize("step", [("skill", "running", 4), ("specialization", "running")])
def test_a_skill_rests_on_its_group(sr5, step):
    buyer = add_buyer(sr5)
    group = buy(buyer, "skill", "group-athletics", 1, 2, 3)
    assert_rests_on(buyer, buy(buyer, *step, name="Urban"), group)
    assert (fresh(buyer).karma, buyer.sheet.skills["running"].skill.rating) == (400 - 5 - 10, 2)


@pytest.mark.rule("SR5-SKILL-4")
def test_a_mended_group_rests_on_its_skills(sr5):
    buyer = add_buyer(sr5)
    first, *_ = (buy(buyer, "skill", key, 1) for key in ("running", "swimming", "gymnastics"))
    assert_rests_on(buyer, buy(buyer, "skill", "group-athletics", 2), first)


@pytest.mark.rule("SR3-ADV-2")
def test_an_sr3_skill_rests_on_its_attribute_only_where_that_made_it_cheaper(sr3):
    buyer = add_buyer(sr3)
    quickness = buy(buyer, "attribute", "QUI", 3)
    buy(buyer, "skill", "pistols", 1, 2)
    assert_rests_on(buyer, buy(buyer, "skill", "pistols", 3), quickness)
    assert fresh(buyer).karma == 400 - 1 - 3


@pytest.mark.rule("SR3-ADV-2")
def test_a_purchase_rests_on_the_gms_free_edit_too(sr3):
    buyer = add_buyer(sr3)
    sr3.gm.do("set_attribute", buyer, key="QUI", value=6)
    edit = latest()
    assert_rests_on(buyer, buy(buyer, "skill", "pistols", 1, 2, 3), edit)


@pytest.mark.rule("SR3-ADV-3")
def test_an_sr3_specialization_rests_on_its_skill(sr3):
    buyer = add_buyer(sr3)
    skill = buy(buyer, "skill", "pistols", 1, 2, 3)
    assert_rests_on(buyer, buy(buyer, "specialization", "pistols", name="Predator"), skill)


@pytest.mark.rule("HR-43")
def test_a_discount_rests_on_the_implant_that_gave_it(sr3):
    buyer = add_buyer(sr3)
    implant = take(buyer, "implant.mnemonic-enhancer", rating=1)
    assert_rests_on(buyer, buy(buyer, "skill", "pistols", 1, 2), implant)


@pytest.mark.rule("SR5-ADV-1")
def test_a_metamagic_rests_on_its_grade(sr5):
    buyer = add_buyer(sr5)
    grade = buy(buyer, "choice", "grade", 1)
    assert_rests_on(buyer, take(buyer, "metamagic.masking"), grade)


@pytest.mark.rule("SR5-MAG-7")
def test_a_focus_rests_on_the_sale_that_made_room_for_it(sr5):
    buyer = add_buyer(sr5)
    for _ in range(2):
        take(buyer, "focus.power-focus", rating=1)
    sr5.player.do("sell", buyer, key=buyer.key("Power focus"))
    sale = latest()
    assert_rests_on(buyer, take(buyer, "focus.power-focus", rating=2), sale)


@pytest.mark.rule("SR5-ADV-2")
def test_a_sale_rests_on_the_contact_who_bought(sra):
    buyer = add_buyer(sra)
    take(buyer, "weapon.katana")
    contact = take(buyer, "", kind="contact", name="Fence", connection=1, loyalty=6)
    sra.player.do("sell", buyer, key=buyer.key("Katana"), to=buyer.key("Fence"))
    assert_rests_on(buyer, latest(), contact)


@pytest.mark.rule("SR3-KP-1")
def test_income_stays_once_it_is_spent_though_the_karma_pool_holds_some(sr3):
    buyer = add_buyer(sr3)
    for _ in range(2):
        sr3.gm.do("ledger", buyer, karma=20, income="on", reason="Job")
    income = latest()
    sr3.player.do("ledger", buyer, karma=400 + 19, reason="Ritual")
    assert_rests_on(buyer, latest(), income)


@pytest.mark.rule("SRA-SKL-1")
@pytest.mark.parametrize("is_noted", [True, False], ids=["noted", "as 0.1.0 stored it"])
def test_consent_goes_with_the_purchase(sra, is_noted):
    buyer = add_buyer(sra)
    buy(buyer, "skill", "dodge", 1, 2, 3)
    for rating in (4, 5):
        before = holdings(buyer)
        bought = buy(buyer, "skill", "dodge", rating)
        if not is_noted:
            del bought.data[GRANTED]
            bought.save()
        undo(buyer, bought)
        assert holdings(buyer) == before
        sra.player.do("buy", buyer, what="skill", key="dodge", rating=rating)
        sra.gm.do("consent", buyer, proposal=Proposal.objects.get().pk)


@pytest.mark.rule("SRA-SKL-1")
def test_consent_goes_with_the_gms_edit(sra):
    buyer = add_buyer(sra)
    sra.gm.do("set_skill", buyer, key="dodge", value=5)
    assert Waiver.objects.count() == 1
    undo(buyer, latest())
    assert not Waiver.objects.exists()


def change(person, buyer, key, route="save_possession", **values):
    """What it costs."""
    before = fresh(buyer)
    person.do(route, buyer, key=key, version=version_of(held(buyer)[key]), **values)
    return before.karma - fresh(buyer).karma, before.nuyen - fresh(buyer).nuyen


@pytest.mark.rule("SR5-ADV-1")
@pytest.mark.parametrize(
    ("entry", "first", "then", "price"),
    [
        ("quality.aptitude", {"subject": "running"}, {"subject": "pistols"}, (28, 0)),
        ("quality.aptitude", {"subject": "running"}, {"subject": "running", "notes": "Born to"}, (0, 0)),
        ("quality.incompetent", {"subject": "group-acting"}, {"subject": "group-biotech"}, (10, 0)),
        ("gear.fake-sin", {"rating": 2, "subject": "Ann"}, {"rating": 2, "subject": "Bea"}, (0, 5_000)),
        ("gear.fake-sin", {"rating": 2, "subject": "ann"}, {"rating": 2, "subject": "Ann"}, (0, 0)),
        ("gear.fake-sin", {"rating": 2}, {"rating": 2, "subject": "Ann"}, (0, 0)),
        ("implant.muscle-toner", {"rating": 1}, {"rating": 1, "grade": "alpha"}, (0, 38_400)),
        ("implant.muscle-toner", {"rating": 1}, {"rating": 2}, (0, 32_000)),
        ("gear.medkit", {"rating": 1, "quantity": 6}, {"rating": 6, "quantity": 1}, (0, 1_250)),
        ("gear.medkit", {"rating": 6, "quantity": 1}, {"rating": 1, "quantity": 6}, (0, 1_250)),
        ("gear.medkit", {"rating": 1, "quantity": 1}, {"rating": 2, "quantity": 2}, (0, 750)),
    ],
)
def test_what_is_given_up_pays_for_nothing(sr5, entry, first, then, price):
    buyer = add_buyer(sr5)
    key = add(sr5.player, buyer, entry, **first)
    before = holdings(buyer)
    assert change(sr5.player, buyer, key, **then) == price
    assert holdings(buyer) != before
    undo(buyer, latest())
    assert holdings(buyer) == before


@pytest.mark.rule("SRA-GEN-4")
def test_connection_does_not_turn_into_loyalty(sra):
    buyer, contact = add_buyer(sra), {"kind": "contact", "name": "Fence"}
    key = add(sra.player, buyer, "", connection=5, loyalty=1, **contact)
    assert change(sra.player, buyer, key, connection=1, loyalty=5, **contact) == (4, 0)


def assert_waits_for_the_gm(buyer, key, **values):
    before = held(buyer)
    change(buyer.table.player, buyer, key, **values)
    assert held(buyer) == before
    buyer.table.gm.do("consent", buyer, proposal=Proposal.objects.get().pk)
    assert held(buyer) != before


@pytest.mark.rule("SR3-GEN-2")
def test_moving_an_sr3_edge_waits_for_the_gm(sr3):
    buyer = add_buyer(sr3)
    assert_waits_for_the_gm(buyer, add(sr3.gm, buyer, "quality.aptitude", subject="pistols"), subject="rifles")


@pytest.mark.rule("SR5-GEN-15")
@pytest.mark.parametrize(
    "values", [{"subject": "blades", "rating": 2}, {"subject": "pistols", "rating": 1}, {"route": "remove_possession"}]
)
def test_taking_power_points_back_waits_for_the_gm(sr5, values):
    adept = sr5.add({"MAG": 4}, {"Pistols": 4, "Blades": 4}, choices={"talent": "adept"})
    key = add(sr5.player, adept, "power.improved-ability", subject="pistols", rating=2)
    assert "Ask the GM to remove it" in sr5.player.read("possession_form", adept, key=key)
    assert_waits_for_the_gm(adept, key, **values)


@pytest.mark.parametrize("values", [{"rating": 6, "effect_target": "tests", "effect_value": -1}, {"rating": 1}])
def test_changing_what_a_hand_made_thing_does_waits_for_the_gm(sr5, values):
    buyer, charm = add_buyer(sr5), {"kind": "gear", "name": "Charm"}
    key = add(sr5.gm, buyer, "", rating=1, effect_target="tests", effect_value=-1, **charm)
    assert_waits_for_the_gm(buyer, key, **charm, **values)


def test_a_subject_that_its_entry_does_not_offer_is_named_for_free(sr5):
    """As on a Qi focus from when its power was free text."""
    adept = sr5.add(
        {"MAG": 4},
        possessions=[stock("focus", "Qi focus", rating=2, subject="Combat Sense")],
        choices={"talent": "adept"},
    )
    row = PossessionRow.objects.get()
    row.value |= {"subject": "my lucky tattoo", "subject_name": "my lucky tattoo"}
    row.save()
    assert change(sr5.player, adept, row.key, rating=2, subject="Combat Sense") == (0, 0)
    assert held(adept)[row.key].subject == "Combat Sense"
