"""Whoever goes down stops sustaining, in every system. Taking the damage back restores the spells; waking does not."""

import pytest

from characters.models import Event
from tests.moves import people
from tests.moves.sr3 import people as sr3_people

pytestmark = [pytest.mark.django_db, pytest.mark.rule("SR5-MAG-1", "SR5-CBT-13", "SR3-DMG-1")]


class Scene:
    """A magician who is one box from passing out, and sustains Armor on a friend."""

    def __init__(self, table):
        self.table, self.is_sr3 = table, table.system.key == "sr3"
        cast = sr3_people if self.is_sr3 else people
        self.caster, self.friend = cast.mage(table, "Armor"), cast.person(table, automatic=True)
        self.card = self.cast()
        self.caster.hurt("stun", self.caster.sheet.tracks["stun"].size - 1)

    def cast(self):
        values = {"force": 3, "modifier": -3} if self.is_sr3 else {"force": 6}
        return self.caster.start("cast:Armor", 3, target=self.friend, **values)

    @property
    def effects(self):
        return len(self.caster.owned("effect")), len(self.friend.owned("effect"))

    def drain(self):
        self.card.answer(self.card.row.state.awaited[0].key, 0)
        assert self.caster.sheet.condition

    def undo(self, event):
        self.table.player.do("undo", self.table.row, event=event.pk)

    @property
    def ending(self):
        return Event.objects.filter(kind="spells_end").latest("pk")


@pytest.fixture(params=["sr5", "sra", "sr3"])
def scene(request):
    scene = Scene(request.getfixturevalue(request.param))
    assert scene.effects == (1, 1)
    return scene


def test_drain_ends_the_spell_until_it_is_undone(scene):
    scene.drain()
    assert scene.effects == (0, 0)
    scene.card.undo("harm")
    assert scene.effects == (1, 1)
    scene.card.undo("harm", again="on")
    assert scene.effects == (0, 0)


def test_the_spell_follows_a_correction(scene):
    scene.drain()
    for value, effects in [(2, (0, 0)), (0, (1, 1)), (1, (0, 0))]:
        scene.card.correct("level" if scene.is_sr3 else "boxes", value)
        assert scene.effects == effects


def test_a_box_ticked_by_hand_ends_the_spell_until_it_is_undone(scene):
    scene.caster.hurt("stun", 1)
    assert scene.effects == (0, 0)
    scene.undo(scene.ending)
    assert (scene.effects, scene.caster.sheet.condition) == ((1, 1), "")


def test_one_undo_of_a_drop_restores_every_sheet(scene):
    key = next(key for key, item in scene.caster.sheet.build.possessions.items() if item.sustained)
    scene.table.player.do("remove_possession", scene.caster, key=key)
    assert scene.effects == (0, 0)
    scene.undo(scene.ending)
    assert scene.effects == (1, 1)


def test_waking_brings_nothing_back_and_an_old_card_ends_no_new_spell(scene):
    scene.drain()
    scene.caster.hurt("stun", -9)
    assert scene.effects == (0, 0)
    scene.cast()
    scene.card.correct("cast", 3)
    assert scene.effects == (1, 1)


@pytest.mark.parametrize("by_hand", [False, True])
def test_a_later_wound_keeps_the_spell_ended(scene, by_hand):
    scene.caster.hurt("stun", 1) if by_hand else scene.drain()
    scene.caster.hurt("physical", scene.caster.sheet.tracks["physical"].size)
    scene.undo(scene.ending) if by_hand else scene.card.undo("harm")
    assert scene.effects == (0, 0)


def test_a_shot_ends_every_spell_and_voiding_it_restores_them(sr5):
    caster, friend = people.mage(sr5, "Armor", "Increase Reflexes"), people.person(sr5)
    caster.start("cast:Armor", 3, target=friend)
    caster.start("cast:Increase Reflexes", 2)
    before = caster.sheet.build.possessions, friend.sheet.build.possessions
    card = people.gunner(sr5).start(people.PISTOL, 4, target=caster).answer("defence", way="unaware").answer("soak", 0)
    assert caster.owned("effect") == friend.owned("effect") == []
    card.void("attack")
    assert (caster.sheet.build.possessions, friend.sheet.build.possessions) == before


@pytest.mark.parametrize("leaving", ["archive", "withdraw"])
def test_a_caster_who_leaves_takes_the_spell_along(scene, leaving):
    scene.table.player.do(leaving, scene.caster)
    assert scene.effects == (0, 0)


def test_a_restored_caster_can_have_the_spell_back(scene):
    for route in ("archive", "restore"):
        scene.table.player.do(route, scene.caster)
    scene.undo(scene.ending)
    assert scene.effects == (1, 1)
