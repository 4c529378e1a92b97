from characters.models import Event
from characters.storage.versions import version_of
from tests.cast import fresh
from tests.characters.helpers import agree


def last_event():
    return Event.objects.latest("pk")


def why_not(person, table, event):
    return person.refused("undo", table, event=event.pk)[""]


def test_history_says_who_changed_what_and_undo_is_a_new_entry(cast):
    cast.gm.do("damage", cast.runner, key="stun", boxes=14)
    event = last_event()
    assert cast.owner.post("undo", cast.table, event=event.pk).status_code == 403
    cast.gm.do("undo", cast.table, event=event.pk)
    history = cast.owner.read("history", cast.runner)
    assert "Undid: Took 14 boxes (Stun) gina" in history
    assert (fresh(cast.runner).build.damage, "Undone" in history) == ({}, True)
    assert "already undone" in why_not(cast.gm, cast.table, event)


def test_a_refusal_names_the_later_change_and_yields_once_that_is_undone(cast):
    cast.owner.do("damage", cast.runner, key="physical", boxes=2)
    first = last_event()
    cast.gm.do("damage", cast.runner, key="physical", boxes=3)
    second = last_event()
    cast.owner.do("damage", cast.runner, key="stun", boxes=1)
    assert "“Vesper · Took 3 boxes (Physical)”, by gina" in why_not(cast.owner, cast.table, first)
    cast.gm.do("undo", cast.table, event=second.pk)
    cast.owner.do("undo", cast.table, event=first.pk)
    assert fresh(cast.runner).build.damage == {"stun": 1}


def test_a_purchase_that_a_later_one_rests_on_stays(cast):
    cast.gm.do("ledger", cast.runner, karma=100, nuyen=50_000, income="on", reason="Job")
    cast.owner.do("buy", cast.runner, what="attribute", key="AUG", rating=3)
    capacity = last_event()
    cast.owner.do("save_possession", cast.runner, entry="implant.wired-reflexes", rating=1)
    cast.owner.do("buy", cast.runner, what="skill", key="archery", rating=1)
    assert "Wired reflexes 1" in why_not(cast.owner, cast.table, capacity)


def test_creation_is_closed_by_entering_play(cast):
    cast.owner.do("set_skill", cast.draft, key="forgery", step=-1)
    edit = last_event()
    button = f'{{"event":"{edit.pk}"}}'
    assert button in cast.owner.get("history", cast.draft).text
    cast.owner.do("campaigns:submit", cast.draft)
    cast.gm.do("campaigns:approve", cast.draft, revision=fresh(cast.draft).character.revision)
    assert "Entered play" in why_not(cast.owner, cast.table, edit)
    assert button not in cast.owner.get("history", cast.draft).text


def test_nothing_is_undone_across_a_move(cast):
    cast.owner.do("damage", cast.runner, key="stun", boxes=1)
    event = last_event()
    cast.owner.do("withdraw", cast.runner)
    assert "another table" in why_not(cast.owner, fresh(cast.runner).character.table, event)
    cast.owner.do("move", cast.runner, table=cast.table.pk)
    assert "Left Rain City" in why_not(cast.owner, cast.table, event)


def test_the_builders_undo_walks_back_through_a_draft(solo):
    character = solo.runner("mage")
    before = fresh(character).build
    solo.do("set_metatype", character, key="troll")
    solo.do("remove_possession", character, key="p8")
    solo.do("set_line", character, key="name", text="Tor", version=version_of("Moth"))
    for _ in range(3):
        solo.do("undo_last_edit", character)
    assert fresh(character).build == before
    assert "no change to undo" in solo.refused("undo_last_edit", character)[""]


def test_a_story_and_house_rules_can_be_undone(cast):
    story = cast.runner.story
    cast.owner.do("set_story", cast.runner, text="", version=version_of(story))
    cast.owner.do("undo", cast.table, event=last_event().pk)
    cast.gm.do("save_house_rules", cast.table, version=version_of({}), **{"wound-step": 5})
    assert "5 → 3" in agree(cast.gm, "undo", cast.table, event=last_event().pk)
    assert (fresh(cast.runner).character.story, fresh(cast.runner).sheet.rules.house_rules.changes) == (story, {})
