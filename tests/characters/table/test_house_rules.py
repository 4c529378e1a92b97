from characters.storage.versions import version_of
from tests.cast import fresh, text_of

UNCHANGED = version_of({})


def test_the_preview_names_whose_sheet_changes_or_turns_illegal_and_saves_nothing(cast):
    assert cast.draft
    cast.approved(cast.fellow, "mage")
    cast.owner.do("damage", cast.runner, key="physical", boxes=3)
    shown = text_of(cast.gm.do("preview_house_rules", cast.table, **{"creation-karma": "600", "wound-step": 4}))
    assert "Starting karma: 650 → 600" in shown
    assert "Saint turns illegal 49 karma over budget Karma left 1 → −49" in shown
    assert "Vesper Wounds −1 → 0" in shown
    assert "Handguns 7d ≤3 → 8d ≤3" in shown
    assert "Moth Physical boxes to a wound 3 → 4" in shown
    assert "Moth" not in text_of(cast.gm.do("preview_house_rules", cast.table, **{"creation-karma": "600"}))
    assert fresh(cast.runner).sheet.rules.house_rules.changes == {}


def test_a_saved_rule_acts_on_every_sheet_and_is_named_in_the_terms(cast):
    cast.gm.do("save_house_rules", cast.table, version=UNCHANGED, **{"physical-boxes": "10", "uncanny-valley": "off"})
    assert fresh(cast.runner).sheet.rules.house_rules.changes == {"physical-boxes": 10}
    assert "Base house rule 10 Build +3 Total 13" in cast.owner.read("figure", cast.runner, "physical_boxes")


def test_a_co_gms_stale_page_does_not_overwrite(cast):
    cast.gm.do("save_house_rules", cast.table, version=UNCHANGED, **{"uncanny-valley": "on"})
    cast.gm.refused("save_house_rules", cast.table, version=UNCHANGED, status=409, **{"uncanny-valley": "off"})


def test_a_bad_number_is_shown_at_its_setting(cast):
    assert list(cast.gm.refused("save_house_rules", cast.table, version=UNCHANGED, **{"wound-step": 0})) == [
        "wound-step"
    ]


def test_a_solo_runners_rules_are_its_own(solo):
    first, second = solo.runner(), solo.runner()
    assert "Off: A runner has two of" in solo.read("house_rules", first.table)
    solo.do("save_house_rules", first.table, version=UNCHANGED, **{"creation-karma": "1 000"})
    assert (fresh(first).karma, fresh(second).karma) == (1000, 650)
    assert solo.get("campaigns:table", first.table).status_code == 404
