"""A runner is updated from a newer Chummer save."""

import re
from base64 import b64encode
from decimal import Decimal
from io import BytesIO

import pytest
from PIL import Image

from characters.building.review import review_of
from characters.models import Character, Event, EventKind, Proposal
from characters.storage.versions import version_of
from rules.systems import SYSTEMS
from tests.cast import Cast, Person, fresh, text_of
from tests.rules.files.chummer.saves import FULL, PISTOLS, attribute, save, xml
from tests.transfers.files import upload

pytestmark = pytest.mark.django_db
NEWER = (
    FULL.replace("<karma>7</karma>", "<karma>2</karma>")
    .replace("756.333333", "1000")
    .replace(f"{PISTOLS}</suid>\n<base>2", f"{PISTOLS}</suid>\n<base>3")
    .replace(attribute("LOG"), attribute("LOG", 4).replace("<karma>1", "<karma>2"))
    .replace("<qty>20.0", "<qty>50")
    .replace("<loyalty>2", "<loyalty>3")
    .replace("Silk Coat", "Iron Vest")
    .replace("A big one.", "Paid it back.")
    .replace("<qualities>", "<qualities>" + xml("quality", name="Toughness", bp=9))
)


def file(text):
    return upload(text.encode(), "zoe.chum5")


def pictured(text, colour):
    Image.new("RGB", (8, 8), colour).save(picture := BytesIO(), "PNG")
    return text.replace("</character>", f"<mugshot>{b64encode(picture.getvalue()).decode()}</mugshot></character>")


def imported(person, text=FULL):
    person.do("transfers:save", file=file(text))
    return Character.objects.latest("pk")


def keys(runner):
    return {item.entry.name: key for key, item in fresh(runner).build.possessions.items()}


def preview(person, runner, text):
    return person.do("transfers:preview_update", runner, file=file(text))


def seen_in(response):
    return re.search(r'name="seen" value="(\w+)"', response.text)[1]


def last_update():
    return Event.objects.filter(kind=EventKind.UPDATE).latest("pk")


@pytest.fixture
def cast(db):
    cast = Cast("sr5", "face")
    cast.runner = imported(cast.owner)
    cast.owner.do("move", cast.runner, table=cast.table.pk)
    assert fresh(cast.runner).character.table == cast.table
    return cast


def test_the_differences_are_shown_and_nothing_is_stored(solo):
    runner = imported(solo)
    before, events = fresh(runner).build, Event.objects.count()
    text = text_of(preview(solo, runner, NEWER))
    for words in (
        "Karma 7 → 2",
        "Logic 3 → 4",
        "Pistols 3 (revolvers) → 4",
        "Lost 1 Silk Coat",
        "×20 → ",
        "Loyalty: 2",
    ):
        assert words in text
    assert "Gained 2 Toughness Iron Vest" in text
    assert "someone else" not in text
    assert (fresh(runner).build, Event.objects.count()) == (before, events)


def test_the_same_save_changes_nothing(solo):
    runner = imported(solo, pictured(FULL, "red"))
    assert "nothing new" in text_of(preview(solo, runner, pictured(FULL, "red")))
    solo.do("transfers:update", runner, file=file(FULL))
    assert not Event.objects.filter(kind=EventKind.UPDATE)


def test_play_stays_and_the_build_is_that_of_a_fresh_import(solo):
    runner = imported(solo)
    held = keys(runner)
    solo.do("damage", runner, key="stun", boxes=3)
    for name in ("Pea Shooter", "Silk Coat"):
        solo.do("switch_possession", runner, key=held[name], active="off")
    solo.do("pin", runner, test=f"possession:{held['Pea Shooter']}")
    solo.do("save_possession", runner, kind="effect", name="Dazzled", effect_target="armour", effect_value=1)
    before, events, lines = fresh(runner).build, Event.objects.count(), runner.ledger.count()
    for _ in range(2):
        solo.do("transfers:update", runner, file=file(NEWER), action_key="the-same-tap")
    after, now = fresh(runner).build, keys(runner)

    assert (Event.objects.count(), runner.ledger.count()) == (events + 1, lines + 1)
    assert (after.karma, after.nuyen, after.damage, after.pins) == (2, Decimal(1000), {"stun": 3}, before.pins)
    assert after.pins
    assert {name: key for name, key in now.items() if name in held} == {n: k for n, k in held.items() if n in now}
    assert now["Iron Vest"] not in held.values()
    assert after.possessions[now["Fine Grip"]].host == now["Pea Shooter"]
    assert not after.possessions[now["Pea Shooter"]].active
    anew = imported(solo, NEWER)
    assert (after.attributes, after.skills) == (fresh(anew).build.attributes, fresh(anew).build.skills)
    assert now.keys() == {"Dazzled", *keys(anew)}


def test_one_undo_restores_the_build_the_story_and_the_portrait(solo):
    runner = imported(solo, pictured(FULL, "red"))
    before, picture = fresh(runner), bytes(runner.portrait.webp)
    solo.do("transfers:update", runner, file=file(pictured(NEWER, "blue")))
    assert "Paid it back" in fresh(runner).character.story
    assert fresh(runner).character.portrait_version != runner.portrait_version
    solo.do("undo", runner.table, event=last_update().pk)
    after = fresh(runner)
    assert (after.build, after.character.story) == (before.build, runner.story)
    assert bytes(after.character.portrait.webp) == picture


def test_what_was_written_here_stays_unless_it_is_ticked(solo):
    runner = imported(solo)
    solo.do("set_story", runner, text="My own words", version=version_of(runner.story))
    shown = preview(solo, runner, NEWER)
    assert re.search(r'value="story">', shown.text)
    solo.do("transfers:update", runner, file=file(NEWER), seen=seen_in(shown))
    assert fresh(runner).character.story == "My own words"
    solo.do("transfers:update", runner, file=file(NEWER), seen=seen_in(preview(solo, runner, NEWER)), take="story")
    assert "Paid it back" in fresh(runner).character.story


def test_differences_that_have_changed_are_shown_again(solo):
    runner = imported(solo)
    seen = seen_in(preview(solo, runner, NEWER))
    solo.do("ledger", runner, karma=3, income="on", reason="Run")
    assert "Karma 10 → 2" in text_of(solo.do("transfers:update", runner, file=file(NEWER), seen=seen))
    assert fresh(runner).build.karma == 10


def test_someone_else_s_save_is_doubted_and_brings_its_metatype(solo):
    runner, other = imported(solo), save(alias="Brick", metatype="Pixie")
    text = text_of(preview(solo, runner, other))
    assert "someone else. It is called Brick. Its metatype is Pixie. It has less than half" in text
    solo.do("transfers:update", runner, file=file(other))
    assert "Pixie" in solo.read("sheet", runner)
    solo.do("undo", runner.table, event=last_update().pk)
    assert "Human" in solo.read("sheet", runner)


def test_a_player_s_update_waits_for_the_gm(cast):
    before = fresh(cast.runner).build
    assert "Ask the GM" in text_of(preview(cast.owner, cast.runner, NEWER))
    for text in (NEWER.replace("Iron", "Tin"), NEWER):
        cast.owner.do("transfers:update", cast.runner, file=file(text))
    proposal = Proposal.objects.get()
    assert fresh(cast.runner).build == before
    assert "Update from zoe.chum5" in cast.owner.read("advance", cast.runner)
    assert "Gained 2 Toughness Iron Vest" in cast.gm.read("campaigns:approvals", cast.table)
    cast.owner.refused("consent", cast.runner, proposal=proposal.pk, status=403)
    cast.owner.do("damage", cast.runner, key="stun", boxes=1)
    for _ in range(2):
        cast.gm.do("consent", cast.runner, proposal=proposal.pk, action_key="the-same-tap")
    after = fresh(cast.runner).build
    assert (after.karma, after.damage) == (2, {"stun": 1})
    assert "zoe.chum5" not in cast.fellow.read("campaigns:log", cast.table) + cast.fellow.export(cast.table)
    cast.owner.refused("undo", cast.table, event=last_update().pk, status=403)
    cast.gm.do("undo", cast.table, event=last_update().pk)
    assert fresh(cast.runner).build.possessions == before.possessions


def test_consent_is_refused_once_the_runner_has_changed(cast):
    cast.owner.do("transfers:update", cast.runner, file=file(NEWER))
    proposal = Proposal.objects.get()
    cast.gm.do("ledger", cast.runner, karma=3, income="on", reason="Run")
    assert "has changed since" in cast.gm.read("campaigns:approvals", cast.table)
    assert "has changed since" in cast.gm.refused("consent", cast.runner, proposal=proposal.pk)[""]
    cast.gm.do("drop_proposal", cast.runner, proposal=proposal.pk)
    assert (fresh(cast.runner).build.karma, Proposal.objects.count()) == (10, 0)


def test_consent_leaves_a_metatype_that_the_table_has_gained_meanwhile(cast):
    pixie = FULL.replace("Human", "Pixie")
    cast.owner.do("transfers:update", cast.runner, file=file(pixie))
    taller = pixie.replace("<metatypemax>6", "<metatypemax>9")
    cast.fellow.do("transfers:save", to=cast.table.pk, file=file(taller))
    cast.gm.do("consent", cast.runner, proposal=Proposal.objects.get().pk)
    runner = fresh(cast.runner)
    assert (runner.build.metatype, runner.sheet.attributes["BOD"].maximum) == ("pixie", 9)


def test_consent_allows_what_the_update_breaks_until_it_is_undone(cast):
    waived = cast.runner.waivers.count()
    giant = FULL.replace(attribute("BOD"), attribute("BOD", 9).replace("<karma>1", "<karma>7"))
    assert "newly breaks" in text_of(preview(cast.gm, cast.runner, giant))
    cast.gm.do("transfers:update", cast.runner, file=file(giant))
    assert cast.runner.waivers.count() > waived
    cast.gm.do("undo", cast.table, event=last_update().pk)
    assert cast.runner.waivers.count() == waived


def test_what_cannot_be_updated_says_why(solo):
    runner, draft = imported(solo), solo.runner("face", system="sr5")
    assert "not a Chummer save" in solo.refused("transfers:update", runner, file=file("{}"))["file"]
    assert "cut short" in text_of(preview(solo, runner, FULL[:900]))
    assert "is a draft" in solo.refused("transfers:update", draft, file=file(FULL))[""]
    solo.do("transfers:save_conversion", runner)
    converted = Character.objects.latest("pk")
    assert "update the original" in solo.refused("transfers:update", converted, file=file(FULL))[""]
    assert ["Update from a save" in solo.read("sheet", each) for each in (runner, converted)] == [True, False]


def test_a_draft_is_updated_at_once_from_an_unfinished_save_until_it_enters_play(db):
    cast = Cast("sr5", "face")
    older, newer = (text.replace("<created>True", "<created>False") for text in (FULL, NEWER))
    cast.owner.do("transfers:save", to=cast.table.pk, file=file(older), unfinished="draft")
    draft = Character.objects.latest("pk")
    assert "nothing new" in text_of(preview(cast.owner, draft, older))
    cast.owner.do("transfers:update", draft, file=file(newer))
    assert (fresh(draft).build.is_draft, "Iron Vest" in keys(draft), draft.ledger.count()) == (True, True, 0)
    for finding in review_of(fresh(draft)).errors:
        cast.gm.do("waive", draft, key=finding.key, size=f"{finding.size:.4f}")
    cast.owner.do("campaigns:submit", draft)
    cast.gm.do("campaigns:approve", draft, revision=fresh(draft).character.revision)
    assert "Entered play" in cast.owner.refused("undo", cast.table, event=last_update().pk)[""]


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_runner_with_nothing_to_match_is_left_as_it_is(system):
    gm = Person("gm")
    for archetype in SYSTEMS[system].content.archetypes:
        runner = gm.runner(archetype, system=system)
        gm.do("transfers:rematch", runner)
    assert not Event.objects.filter(kind=EventKind.UPDATE).exists()
