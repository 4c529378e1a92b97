"""A correction of a stock entry reaches the copies that runners and files hold."""

import json
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

import pytest
from django.core.management.sql import emit_post_migrate_signal

from characters.models import Event, PossessionRow, Proposal
from characters.operations.base import Actor
from characters.operations.building.corrections import correct_stored_copies
from characters.operations.building.possessions import replace_possession
from characters.storage.versions import version_of
from rules.engine.catalogue.corrections import corrected, corrected_build
from rules.engine.catalogue.revisions import latest_revision
from rules.engine.character.changes import put
from rules.engine.content.entries import Effect, Entry
from rules.engine.content.possessions import Possession
from rules.files.character.reading import read_character, read_character_file
from rules.files.character.writing import write_character
from rules.files.chummer import remainders
from rules.files.chummer.goods.belongings import standing_effect
from rules.files.chummer.goods.stock import adapted
from rules.revisions import new_lines
from tests.cast import fresh
from tests.characters.helpers import add, held, last_event
from tests.moves.harness import Table
from tests.moves.people import GRENADE, gunner, weapon
from tests.rules.helpers import HEADER, SR5

CATALOGUE = SR5.content.library.entries
TONER = "implant.muscle-toner"
SHARP = Effect(target="attribute:INT", value=1)
OLD_FILE = Path(__file__).with_name("runner-version-1.json")


@pytest.fixture
def table(db, loaded_dice):
    return Table("sr5", loaded_dice, hit=5, miss=2)


@pytest.fixture
def release(monkeypatch):
    """Corrects an entry, as the next release might."""

    def correct(entry_id, **fields):
        update = {**fields, "revision": latest_revision(entry_id) + 1}
        monkeypatch.setitem(CATALOGUE, entry_id, CATALOGUE[entry_id].model_copy(update=update))
        # A pack never changes outside a test, so its indexes are set aside until the entry is put back.
        monkeypatch.setitem(vars(SR5.content.library.core), "_indexes", {})
        return CATALOGUE[entry_id]

    return correct


def toner(rating=2):
    return Possession(entry=CATALOGUE[TONER], rating=rating, notes="From Doc", active=False)


def test_every_change_to_the_catalogue_is_recorded():
    assert not new_lines(), "Run `python -m rules.revisions`, so that the change reaches stored runners."


def assert_up_to_date(build):
    for row in json.loads(OLD_FILE.read_text())["possessions"]:
        item = build.possessions[row["key"]]
        assert item.entry == CATALOGUE[row["entry"]["id"]]
        assert (item.rating, item.notes) == (row.get("rating", 0), row.get("notes", ""))
    assert "weapon.ares-alpha-grenade-launcher" in [part.id for part in build.possessions["p2"].entry.includes]


def test_an_old_file_gets_the_corrections():
    assert_up_to_date(read_character_file(OLD_FILE.read_bytes()).build)


def test_migrating_corrects_old_rows(table):
    runner = table.add({}, nuyen=100)
    for row in json.loads(OLD_FILE.read_text())["possessions"]:
        value = {name: row[name] for name in ("entry", "rating", "notes") if name in row}
        PossessionRow.objects.create(character_id=runner.pk, key=row["key"], value=value)
    assert held(runner)["p2"].entry != CATALOGUE["weapon.ares-alpha"]
    emit_post_migrate_signal(0, False, "default")
    assert_up_to_date(fresh(runner).build)
    assert fresh(runner).nuyen == 100


def test_what_its_owner_changed_stays(release):
    old = Possession(entry=CATALOGUE["weapon.katana"])
    own = adapted(old, name="Grandfather", stats=old.entry.stats | {"ap": "-5"})
    release("weapon.katana", name="Long sword", damage="(STR+4)P", stats={"ap": "-4", "reach": "2"})
    entry = corrected(SR5, own).entry
    assert (entry.id, entry.name, entry.damage) == ("", "Grandfather", "(STR+4)P")
    assert entry.stats == {"ap": "-5", "reach": "2"}


def test_so_does_a_change_that_kept_the_stock_id(release):
    own = toner().model_copy(update={"entry": CATALOGUE[TONER].model_copy(update={"effects": ()})})
    release(TONER, effects=(SHARP,), page=1)
    assert (corrected(SR5, own).entry.effects, corrected(SR5, own).entry.page) == ((), 1)


def test_a_correction_that_its_owner_took_out_does_not_come_back(release):
    old = toner()
    release(TONER, effects=(SHARP,))
    own = adapted(corrected(SR5, old), effects=old.entry.effects)
    assert corrected(SR5, own) == own


@pytest.mark.parametrize(
    "fields",
    [
        {"nuyen": tuple(map(Decimal, (1, 2, 3)))},
        {"essence": (Decimal(1),)},
        {"max_rating": 1, "nuyen": (Decimal(1),), "essence": (Decimal(1),), "availability": (1,)},
    ],
)
def test_what_was_paid_stays(release, fields):
    old = toner()
    stock = release(TONER, effects=(SHARP,), **fields)
    entry = old.entry.model_copy(update={"effects": (SHARP,), "revision": stock.revision})
    assert corrected(SR5, old) == old.model_copy(update={"entry": entry})


def test_the_price_of_another_rating_is_corrected(release):
    old = toner(1)
    stock = release(TONER, nuyen=(*old.entry.nuyen[:2], Decimal(1)))
    assert corrected(SR5, old).entry == stock


def test_what_is_no_copy_of_a_stock_entry_is_left_alone(release, monkeypatch):
    stock = CATALOGUE[TONER]
    others = [
        Possession(entry=stock.model_copy(update={"id": "table.1", "replaces": TONER})),
        Possession(entry=stock.model_copy(update={"id": ""})),
        Possession(entry=Entry(id=TONER, kind="effect", name=stock.name, effects=stock.effects)),
        Possession(entry=CATALOGUE["weapon.katana"]),
    ]
    release(TONER, effects=(SHARP,))
    monkeypatch.delitem(CATALOGUE, "weapon.katana")
    assert [corrected(SR5, item) for item in others] == others


@pytest.mark.parametrize(("gap", "left", "total"), [(1, None, 4), (3, 2, 6), (-1, -1, 3)])
def test_a_remainder_gives_up_what_the_entry_now_gives(release, gap, left, total):
    loaded = read_character(HEADER | {"system": "sr5", "stage": "play", "attributes": {"INT": 3}})
    remainder = standing_effect(remainders.NAME, (Effect(target="total:INT", value=gap),))
    build = replace(loaded.build, possessions={"p1": Possession(entry=CATALOGUE[TONER], rating=1)})
    build = put(build, "possessions", remainders.KEY, remainder)
    file = json.dumps(write_character(replace(loaded, build=build))).encode()
    release(TONER, effects=(SHARP,))
    build = read_character_file(file).build
    assert SR5.sheet(build, loaded.rules).attributes["INT"].value == total
    assert next((item.entry.effects[0].value for item in build.owned("effect")), None) == left
    assert corrected_build(SR5, build, loaded.rules) == build


def test_so_does_one_of_essence(release):
    loaded = read_character(HEADER | {"system": "sr5", "stage": "play"})
    gap = (Effect(target="essence", value=-1), Effect(target="essence_hundredths", value=-25))
    owned = {"p1": Possession(entry=CATALOGUE[TONER], rating=1), remainders.KEY: standing_effect(remainders.NAME, gap)}
    release(TONER, effects=(Effect(target="essence", value=-1),))
    build = corrected_build(SR5, replace(loaded.build, possessions=owned), loaded.rules)
    assert build.possessions[remainders.KEY].entry.effects == gap[1:]


def test_runners_and_npcs_are_corrected_once(table, release, django_assert_max_num_queries):
    owned = [{"kind": "implant", "name": "Muscle toner", "rating": 1}]
    fighters = [table.add({"INT": 3}, possessions=owned, automatic=is_npc) for is_npc in (False, True)]
    release(TONER, effects=(SHARP,))
    correct_stored_copies()
    assert [fighter.sheet.attributes["INT"].value for fighter in fighters] == [4, 4]
    with django_assert_max_num_queries(6):
        correct_stored_copies()


def test_an_earlier_purchase_and_its_sale_can_still_be_undone(table, release):
    buyer = table.add({"INT": 3}, nuyen=100_000)
    start = fresh(buyer).build
    key, events = add(table.player, buyer, TONER, rating=1), [last_event(table.row)]
    table.player.do("save_possession", buyer, key=key, rating=2, version=version_of(held(buyer)[key]))
    events.append(last_event(table.row))
    table.player.do("sell", buyer, key=key)
    sale = last_event(table.row)
    release(TONER, effects=(SHARP,), nuyen=(Decimal(1),))
    correct_stored_copies()
    table.player.do("undo", table.row, event=sale)
    assert buyer.sheet.attributes["INT"].value == 4
    for event in reversed(events):
        table.player.do("undo", table.row, event=event)
    assert fresh(buyer).build == start


def test_a_waiting_request_can_still_be_granted(table, release):
    adept = table.add({"MAG": 4}, choices={"talent": "adept"})
    key = add(table.player, adept, "power.combat-sense", rating=2)
    table.player.do("save_possession", adept, key=key, rating=1, version=version_of(held(adept)[key]))
    stock = release("power.combat-sense", effects=(SHARP,))
    correct_stored_copies()
    table.gm.do("consent", adept, proposal=Proposal.objects.get().pk)
    assert (held(adept)[key].rating, held(adept)[key].entry) == (1, stock)


def test_a_card_gives_back_a_corrected_copy(table, release):
    thrower = gunner(table, weapon(GRENADE))
    key = thrower.key(GRENADE)
    entry_id = held(thrower)[key].entry.id
    card = thrower.start(f"attack:{GRENADE}", 3)
    stock = release(entry_id, damage="20P")
    correct_stored_copies()
    card.void("attack")
    assert held(thrower)[key].entry == stock


@pytest.mark.parametrize("released", [{"stats": {"by_hand": "2 dice"}}, {"price_of_host": True}, {"nuyen": ["7.00"]}])
def test_an_edit_that_an_earlier_version_stored_can_be_undone(solo, blank, released):
    solo.do("save_possession", blank, kind="gear", name="Lucky coin")
    event = Event.objects.get(pk=last_event(blank.table))
    [(_, key, _, value)] = event.data["changes"]
    value["entry"] |= released
    event.save()
    PossessionRow.objects.filter(character=blank, key=key).update(value=value)
    solo.do("undo", blank.table, event=event.pk)
    assert held(blank) == {}


def test_a_hosts_price_is_not_undone_under_a_part_that_is_priced_by_it(solo, blank):
    solo.do("save_possession", blank, kind="weapon", name="Zip gun", nuyen=10)
    [(gun, item)] = held(blank).items()
    dearer = item.model_copy(update={"entry": item.entry.model_copy(update={"nuyen": (Decimal(500),)})})
    event = replace_possession(Actor(solo.user), blank.pk, gun, dearer)
    part = add(solo, blank, "accessory.smartgun-system-internal", host=gun)
    assert "later change" in solo.refused("undo", blank.table, event=event.pk)[""]
    assert held(blank)[part].nuyen == 500
