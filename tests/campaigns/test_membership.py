from campaigns.models import Invitation
from characters.storage.versions import version_of
from tests.cast import fresh


def test_a_revoked_link_no_longer_lets_anyone_in(cast):
    token = cast.invitation.token
    assert "You are invited to Rain City" in cast.outsider.read("campaigns:join", token)
    cast.gm.do("campaigns:revoke", cast.table, invitation=cast.invitation.pk)
    assert cast.outsider.post("campaigns:accept", token).status_code == 404
    cast.gm.do("campaigns:invite", cast.table)
    cast.outsider.do("campaigns:accept", Invitation.objects.get().token)
    assert "oscar Player" in cast.gm.read("campaigns:members", cast.table)


def test_only_a_gm_sees_the_link(cast):
    assert cast.invitation.token in cast.gm.get("campaigns:members", cast.table).content.decode()
    assert cast.invitation.token not in cast.owner.get("campaigns:members", cast.table).content.decode()


def test_the_link_uses_the_network_address_when_the_gm_is_on_localhost(cast, settings):
    settings.NETWORK_URL = "http://laptop.example:8000"
    response = cast.gm.client.get(f"/campaigns/{cast.table.pk}/members/", headers={"Host": "localhost"})
    assert f"http://laptop.example:8000/join/{cast.invitation.token}/" in response.content.decode()


def test_a_removed_member_keeps_an_unchanged_runner_and_nothing_else(cast):
    cast.gm.do("save_house_rules", cast.table, version=version_of({}), **{"stun-boxes": 12})
    cast.owner.do("roll", cast.runner, test="skill:dodge")
    before = fresh(cast.runner)
    cast.gm.do("campaigns:remove_member", cast.table, user=cast.owner.user.pk)
    after = fresh(cast.runner)
    assert (after.build, after.sheet.tracks) == (before.build, before.sheet.tracks)
    assert cast.owner.get("campaigns:table", cast.table).status_code == 404
    assert cast.gm.get("sheet", cast.runner).status_code == 404
    assert "Vesper · Dodge" in cast.owner.read("history", cast.runner)
    assert "Vesper · Dodge" in cast.gm.read("campaigns:log", cast.table)


def test_the_last_gm_must_name_another_before_leaving(cast):
    assert "needs a GM" in cast.gm.refused("campaigns:leave", cast.table)[""]
    assert "needs a GM" in cast.gm.refused("campaigns:set_role", cast.table, user=cast.gm.user.pk, gm="off")[""]
    cast.gm.do("campaigns:set_role", cast.table, user=cast.fellow.user.pk, gm="on")
    cast.gm.do("campaigns:leave", cast.table)
    cast.fellow.do("set_attribute", cast.runner, key="CAR", step=1)
    assert cast.gm.get("campaigns:table", cast.table).status_code == 404


def test_a_fellow_player_reads_no_notes(cast):
    cast.gm.do("save_possession", cast.runner, kind="contact", name="Mole", gift="on", notes="works for Ares")
    assert "works for Ares" in cast.owner.read("contacts", cast.runner)
    assert "works for Ares" not in cast.fellow.read("contacts", cast.runner)
