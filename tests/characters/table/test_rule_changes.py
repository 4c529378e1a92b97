"""A change to a table's rules is previewed, leaves ratings in play alone, and is told to each runner."""

import json
from collections import deque

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.building import rule_preview
from characters.building.review import review_of
from characters.models import AttributeRow, Character, EventKind, LedgerLine, Reveal
from characters.operations.table import rule_changes
from characters.storage.versions import version_of
from tests.cast import Cast, fresh, text_of
from tests.characters.helpers import agree, edit, form_of, last_event, reloaded

UNCHANGED = version_of({})


@pytest.fixture(params=["sr5", "sra", "sr3"])
def any_cast(request, db):
    return Cast(request.param, "street-samurai")


def npcs(cast, count=1, reveal=Reveal.HIDDEN):
    cast.gm.do(
        "campaigns:add_npcs", cast.table, npc=f"runner:{cast.runner.pk}", count=count, reveal=reveal, name="Mole"
    )
    return list(Character.objects.filter(table=cast.table, owner=None))


def left_out(character):
    """Leaves Charisma at its minimum, as the builder and files do. Returns that."""
    AttributeRow.objects.filter(character=character, key="CHA").delete()
    return charisma(character)


def charisma(character):
    return fresh(character).sheet.attributes["CHA"].natural


def lines(character):
    return [str(event.summary) for event in character.events.filter(kind=EventKind.RULES_FELT).order_by("pk")]


def raise_minimum(cast, low=3):
    edit(cast.gm, cast.table, "metatype", {"low-CHA": low}, key=cast.runner.metatype)


def import_minimum(cast):
    metatype = cast.table.rules.metatypes[cast.runner.metatype].stored()
    metatype["bounds"]["CHA"][0] = 3
    file = {"format": "safehouse-table", "version": 1, "system": cast.table.system_key, "metatypes": [metatype]}
    cast.gm.do("import_content", cast.table, file=SimpleUploadedFile("rules.json", json.dumps(file).encode()))


def restore(cast):
    agree(cast.gm, "restore_definition", cast.table, section="metatypes", key=cast.runner.metatype)


def undo(cast):
    agree(cast.gm, "undo", cast.table, event=cast.table.events.filter(kind="content").latest("pk").pk)


@pytest.mark.parametrize(
    ("earlier", "change"),
    [(None, raise_minimum), (None, import_minimum), (raise_minimum, restore), (import_minimum, undo)],
)
def test_ratings_in_play_do_not_follow_a_minimum_but_a_drafts_do(any_cast, earlier, change):
    cast = any_cast
    if earlier:
        earlier(cast)
    npc, removed = npcs(cast, 2)
    cast.gm.do("archive", removed)
    draft = cast.owner.runner("street-samurai", cast.table)
    (low,) = {left_out(each) for each in (cast.runner, npc, removed, draft)}
    change(cast)
    assert [charisma(each) for each in (cast.runner, npc, removed)] == [low] * 3
    assert charisma(draft) == 4 - low
    assert f"Charisma range: {low} to" in lines(cast.runner)[-1]
    assert f"Charisma: {low} → {4 - low}" in lines(draft)[-1]


def test_undoing_a_change_of_metatype_gives_back_the_ratings_that_it_had(sr5):
    low = left_out(sr5.runner)
    sr5.gm.do("set_metatype", sr5.runner, key="elf")
    changed = last_event(sr5.table)
    raise_minimum(sr5)
    sr5.gm.do("undo", sr5.table, event=changed)
    assert charisma(sr5.runner) == low


def test_a_skills_attribute_is_previewed_and_told_to_each_sheet_that_it_changes(sr5):
    (npc,) = npcs(sr5, reveal=Reveal.OPEN)
    form = form_of(sr5.gm.get("skill_form", sr5.table, key="automatics")) | {"attribute": "CHA"}
    preview = sr5.gm.do("save_skill", sr5.table, preview="on", **form)
    old = fresh(sr5.runner).usual_roll("skill:automatics").notation
    assert f"Bollard Automatics {old} (Agility) →" in text_of(preview)
    assert "Mole NPC Automatics" in text_of(preview)
    assert reloaded(sr5.table).definitions == {}
    sr5.gm.do("save_skill", sr5.table, **form | form_of(preview))
    new = fresh(sr5.runner).usual_roll("skill:automatics").notation
    told = f"Skills: saved Automatics · Automatics: {old} (Agility) → {new} (Charisma)"
    assert told in sr5.owner.read("history", sr5.runner)
    assert told in sr5.gm.read("history", npc)
    assert "Mole · Skills" not in sr5.owner.read("campaigns:log", sr5.table) + sr5.owner.export(sr5.table)
    assert "(Agility)" not in sr5.fellow.read("campaigns:log", sr5.table) + sr5.fellow.export(sr5.table)


def test_a_house_rule_and_its_undoing_are_told_only_to_the_sheets_that_they_change(cast):
    assert cast.draft
    cast.gm.do("save_house_rules", cast.table, version=UNCHANGED, **{"creation-karma": 700})
    agree(cast.gm, "undo", cast.table, event=last_event(cast.table))
    assert lines(cast.runner) == []
    saved, undone = lines(cast.draft)
    assert saved.startswith("House rules: Starting karma: 650 → 700 · Karma left: 1 → 51")
    assert "Karma left: 51 → 1" in undone


@pytest.mark.parametrize("what", ["the form", "the effect", "no preview yet"])
def test_a_save_acts_only_on_the_preview_that_was_seen(cast, what):
    typed = {"version": UNCHANGED, "wound-step": 4}
    seen = form_of(cast.gm.do("preview_house_rules", cast.table, **typed))
    if what == "the form":
        typed["uncanny-valley"] = "on"
    elif what == "the effect":
        cast.owner.do("damage", cast.runner, key="physical", boxes=3)
    else:
        seen = {"seen": form_of(cast.gm.get("house_rules", cast.table))["seen"]}
    refusal = cast.gm.post("save_house_rules", cast.table, **typed, **seen)
    assert (refusal.status_code, reloaded(cast.table).house_rules) == (409, {})
    assert "preview-outdated" in refusal["HX-Trigger"]
    seen = form_of(cast.gm.do("preview_house_rules", cast.table, **typed))
    for _ in range(2):
        cast.gm.do("save_house_rules", cast.table, action_key="one-and-the-same", **typed, **seen)
    assert (reloaded(cast.table).house_rules["wound-step"], len(lines(cast.runner))) == (4, 1)


def test_a_runner_that_changes_while_the_preview_is_checked_stops_the_save(cast, monkeypatch):
    typed = {"version": UNCHANGED, "wound-step": 4}
    seen = form_of(cast.gm.do("preview_house_rules", cast.table, **typed))
    carry_out = rule_changes.carry_out

    def after_a_wound(*args):
        Character.objects.filter(pk=cast.runner.pk).update(damage={"physical": 3})
        return carry_out(*args)

    monkeypatch.setattr(rule_changes, "carry_out", after_a_wound)
    cast.gm.refused("save_house_rules", cast.table, status=409, **typed, **seen)


def test_a_button_shows_its_preview_first_and_again_if_the_effect_has_changed(sr5):
    raise_minimum(sr5)
    asked = sr5.gm.do("restore_definition", sr5.table, section="metatypes", key=sr5.runner.metatype)
    assert "Charisma range 3 to" in text_of(asked)
    npcs(sr5)
    again = sr5.gm.do("restore_definition", sr5.table, **form_of(asked))
    assert "Nothing was done" in text_of(again)
    assert "Mole" in text_of(again)
    assert reloaded(sr5.table).definitions
    for _ in range(2):
        done = sr5.gm.do("restore_definition", sr5.table, action_key="one-and-the-same", **form_of(again))
        assert "HX-Retarget" not in done
    assert not reloaded(sr5.table).definitions


def test_copies_of_an_npc_are_compared_once_for_a_preview_and_its_save_and_listed_together(cast, monkeypatch):
    copies, compared, compare = npcs(cast, 12), [], rule_preview.all_differences
    monkeypatch.setattr(rule_preview, "all_differences", lambda *pair: compared.append(pair) or compare(*pair))
    monkeypatch.setattr(rule_preview, "_forecasts", deque())
    typed = {"version": UNCHANGED, "physical-boxes": 10}
    preview = cast.gm.do("preview_house_rules", cast.table, **typed)
    assert "and 9 more NPC Physical boxes 11 → 13" in text_of(preview)
    cast.gm.do("save_house_rules", cast.table, **typed, **form_of(preview))
    assert len(compared) == 2
    assert {len(lines(copy)) for copy in copies} == {1}


def test_a_copy_whose_finding_is_waived_does_not_stand_for_one_whose_is_not(sr5):
    twin = sr5.approved(sr5.fellow, "street-samurai")
    for character in (sr5.runner, twin):
        left_out(character)
    LedgerLine.objects.all().delete()  # Starting nuyen is rolled.
    raise_minimum(sr5)
    sr5.gm.do("waive", twin, key=review_of(fresh(twin)).errors[0].key, size=2)
    restore(sr5)
    assert ["Now allowed" in lines(character)[-1] for character in (sr5.runner, twin)] == [True, False]


def test_undoing_a_purchase_goes_back_to_the_minimum_as_it_was(sr5):
    low = left_out(sr5.runner)
    sr5.gm.do("set_attribute", sr5.runner, key="CHA", step=1)
    raised = last_event(sr5.table)
    raise_minimum(sr5, 4)
    raise_minimum(sr5, 3)
    sr5.gm.do("undo", sr5.table, event=raised)
    assert charisma(sr5.runner) == low


def test_an_undo_of_rules_is_previewed_and_a_double_tap_acts_once(sr5):
    raise_minimum(sr5)
    asked = sr5.gm.do("undo", sr5.table, event=last_event(sr5.table))
    assert "Charisma range 3 to" in text_of(asked)
    assert reloaded(sr5.table).definitions
    for _ in range(2):
        again = sr5.gm.do("undo", sr5.table, action_key="one-and-the-same", **form_of(asked))
        assert "HX-Retarget" not in again
    assert (reloaded(sr5.table).definitions, len(lines(sr5.runner))) == ({}, 2)


def test_a_move_is_previewed_and_neither_it_nor_a_copy_as_an_npc_moves_a_rating(any_cast):
    cast = any_cast
    cast.owner.do("withdraw", cast.runner)
    original = cast.gm.runner("street-samurai", system=cast.table.system_key)
    cast.gm.do("enter_play", original)
    (low,) = {left_out(cast.runner), left_out(original)}
    raise_minimum(cast)
    assert "&quot;seen&quot;" in cast.owner.get("campaigns:table", cast.table).content.decode()
    assert f"Charisma range {low} to" in agree(cast.owner, "move", cast.runner, table=cast.table.pk, seen="")
    assert (fresh(cast.runner).character.table, charisma(cast.runner)) == (cast.table, low)
    assert lines(cast.runner)[0].startswith("The rules of Rain City · Now breaks a rule")
    cast.gm.do("campaigns:add_npcs", cast.table, npc=f"runner:{original.pk}", count=1, reveal="hidden")
    assert charisma(Character.objects.get(owner=None)) == low


def test_the_lines_stay_out_of_the_feed_and_the_log_until_a_runner_is_picked(cast):
    cast.gm.do("save_house_rules", cast.table, version=UNCHANGED, **{"physical-boxes": 10})
    line = "Physical boxes: 11 → 13"
    assert line in cast.gm.read("campaigns:log", cast.table, runner=cast.runner.pk)
    assert line not in cast.gm.read("campaigns:log", cast.table) + cast.gm.read("campaigns:recent", cast.table)
    assert line not in cast.fellow.read("campaigns:log", cast.table, runner=cast.runner.pk)
