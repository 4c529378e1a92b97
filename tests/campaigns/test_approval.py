import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from characters.building.review import review_of
from characters.storage.versions import version_of
from tests.cast import fresh
from tests.characters.helpers import agree, edit, form_of


def approve(cast, character, **keys):
    return cast.gm.post("campaigns:approve", character, **{"revision": fresh(character).character.revision} | keys)


def test_the_gm_sees_findings_returns_waives_and_approves(cast):
    cast.owner.do("set_attribute", cast.draft, key="CAR", step=1)
    cast.owner.do("campaigns:submit", cast.draft)
    assert "19 karma over budget" in cast.gm.read("campaigns:approvals", cast.table)
    assert approve(cast, cast.draft).status_code == 422

    assert list(cast.gm.refused("campaigns:send_back", cast.draft, comment=" ")) == ["comment"]
    cast.gm.do("campaigns:send_back", cast.draft, comment="Cut something")
    assert "Cut something" in cast.owner.read("builder", cast.draft)
    assert "Cut something" not in cast.fellow.read("campaigns:log", cast.table)

    cast.owner.do("campaigns:submit", cast.draft)
    (finding,) = review_of(fresh(cast.draft)).errors
    cast.gm.do("waive", cast.draft, key=finding.key, size=finding.size)
    assert approve(cast, cast.draft).status_code == 200
    assert fresh(cast.draft).build.stage == "play"
    assert "Waived: 19 karma over budget gina" in cast.owner.read("history", cast.draft)


def test_a_build_that_changed_while_the_gm_read_it_is_not_approved(cast):
    cast.owner.do("campaigns:submit", cast.draft)
    read = fresh(cast.draft).character.revision
    cast.owner.do("save_possession", cast.draft, kind="gear", name="Free lunch", effect_target="tests", effect_value=9)
    cast.owner.do("damage", cast.draft, key="stun", boxes=1)
    assert "(Added Free lunch)" in cast.gm.refused("campaigns:approve", cast.draft, revision=read)[""]
    assert fresh(cast.draft).build.is_draft


@pytest.mark.rule("SRA-SKL-1")
def test_approval_gives_consent_which_does_not_travel(cast):
    character = cast.owner.runner()
    for key, value in (("CHC", 2), ("AUG", 1)):
        cast.owner.do("set_attribute", character, key=key, value=value)
    cast.owner.do("set_skill", character, key="dodge", value=4)
    cast.owner.do("enter_play", character)
    cast.owner.do("roll", character, test="skill:dodge")
    assert review_of(fresh(character)).open == []

    cast.owner.do("move", character, table=cast.table.pk)
    assert (fresh(character).character.approval, len(review_of(fresh(character)).consents)) == ("none", 1)
    history = cast.gm.read("history", character)
    assert "Dodge: 0 → 4" in history
    assert "needed" not in history

    cast.owner.do("campaigns:submit", character)
    assert approve(cast, character).status_code == 200
    assert (review_of(fresh(character)).open, fresh(character).karma) == ([], 7)


def test_a_runner_cannot_be_put_at_someone_elses_table(cast):
    assert cast.outsider.post("move", cast.outsider.runner(), table=cast.table.pk).status_code == 404
    assert cast.outsider.post("create", table=cast.table.pk).status_code == 404


def test_the_roster_shows_damage_points_and_karma(cast):
    cast.owner.do("damage", cast.runner, key="physical", boxes=4)
    cast.owner.do("points", cast.runner, key="CHC", step=-1)
    page = cast.gm.get("campaigns:table", cast.table).content.decode()
    assert all(part in page for part in ("Physical 4/11", "−1 die", "Edge: 2 of 3", 'karma">4<'))


def test_the_roster_shows_karma_only_to_those_who_may_read_it_on_the_sheet(cast):
    shown = {role: getattr(cast, role).read("campaigns:table", cast.table) for role in ("gm", "owner", "fellow")}
    assert {role for role, page in shown.items() if "4 karma" in page} == {"gm", "owner"}


def test_the_builder_of_an_approved_runner_leads_to_its_sheet(cast):
    answer = cast.owner.get("step", cast.runner, "skills")
    assert (answer.status_code, answer["Location"]) == (303, cast.runner.get_absolute_url())


def test_a_purchase_names_the_rule_that_it_breaks_and_is_allowed_only_as_read(cast):
    cast.gm.do("ledger", cast.runner, karma=90, income="on", reason="Luck")
    cast.owner.do("buy", cast.runner, what="skill", key="dodge", rating=4)
    page = cast.gm.get("campaigns:approvals", cast.table)
    assert "SRA-SKL-1" in page.text
    read = form_of(page)
    refusal = cast.gm.refused("consent", cast.runner, proposal=read["proposal"], seen="an earlier bill")
    assert "changed while you were reading" in refusal[""]
    cast.gm.do("consent", cast.runner, proposal=read["proposal"], seen=read["seen"])
    assert fresh(cast.runner).build.skills["dodge"].rating == 4


def test_consent_never_charges_more_than_the_player_saw(cast):
    cast.gm.do("ledger", cast.runner, karma=90, income="on", reason="Luck")
    cast.owner.do("buy", cast.runner, what="skill", key="dodge", rating=4)
    step = next(
        key
        for key, setting in cast.table.rules.house_rules.settings.items()
        if str(setting.label) == "Active skill step"
    )
    cast.gm.do("save_house_rules", cast.table, version=version_of({}), **{step: 6})
    assert "already waiting" in cast.owner.refused("buy", cast.runner, what="skill", key="dodge", rating=4)[""]
    assert "costs more" in cast.gm.refused("consent", cast.runner, proposal=cast.runner.proposals.get().pk)[""]


def test_an_imported_runner_brings_its_own_findings_waived_but_not_those_of_the_campaigns_rules(cast):
    file = {"format": "safehouse-character", "version": 1, "system": "sra", "metatype": "human", "stage": "play"}
    file |= {"name": "Brick", "attributes": {"CAR": 2, "AGI": 9, "CHC": 2, "AUG": 1}}
    cast.owner.do("transfers:save", file=SimpleUploadedFile("brick.json", json.dumps(file).encode()))
    brick = cast.owner.user.characters.get(name="Brick")
    edit(cast.gm, cast.table, "metatype", {"low-CAR": 3}, key="human")
    agree(cast.owner, "move", brick, table=cast.table.pk)
    review = review_of(fresh(brick))
    assert [finding.subject for finding in review.errors] == ["attribute:CAR"]
    assert "attribute:AGI" in [finding.subject for finding, _ in review.waived]
