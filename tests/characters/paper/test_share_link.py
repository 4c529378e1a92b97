"""The read-only link, opened with no account."""

from django.test import Client

from characters.models import Character, Event, Reveal, ShareLink
from characters.operations.runners import profile
from tests.cast import text_of, url
from tests.characters.paper.test_paper import give, give_portrait, thing, words_in

ROUTES = ("shared", "shared_pdf", "shared_portrait")


def shared(person, character):
    response = person.do("share", character)
    token = ShareLink.objects.get(character=character).token
    assert f"http://testserver{url('shared', token)}" in response.content.decode()
    return token


def statuses(token):
    return {Client().get(url(route, token)).status_code for route in ROUTES}


def test_it_shows_the_sheet_and_nothing_private(sr5, client):
    profile.set_story(sr5.owner.actor, sr5.runner.pk, "Owes the Vory")
    give(sr5.runner, thing("<i>Locket", notes="Holds a tracker"))
    Character.objects.filter(pk=sr5.runner.pk).update(state={"gm.overwatch": 7391})
    token = shared(sr5.owner, sr5.runner)
    page, pdf = client.get(url("shared", token)), client.get(url("shared_pdf", token))
    for words in (text_of(page), words_in(pdf)):
        assert "Bollard" in words
        assert "<i>Locket" in words
        assert not [secret for secret in ("Vory", "tracker", "7391", "7,391", "Nuyen", "olive") if secret in words]
    assert b"hx-post" not in page.content
    assert "noindex" in page["X-Robots-Tag"]
    assert "noindex" in pdf["X-Robots-Tag"]
    assert "no-store" in page["Cache-Control"]


def test_a_revoked_link_never_comes_back(cast):
    give_portrait(cast.owner, cast.runner)
    token = shared(cast.owner, cast.runner)
    assert (shared(cast.gm, cast.runner), statuses(token)) == (token, {200})
    cast.gm.do("revoke_share", cast.runner)
    assert statuses(token) == {404}
    assert shared(cast.owner, cast.runner) != token
    assert statuses(token) == {404}
    assert token not in str(list(Event.objects.values()))


def test_it_is_dead_while_the_runner_is_archived(cast):
    give_portrait(cast.owner, cast.runner)
    token = shared(cast.owner, cast.runner)
    cast.owner.do("archive", cast.runner)
    assert statuses(token) == {404}
    cast.owner.do("restore", cast.runner)
    assert statuses(token) == {200}


def test_a_concealed_npc_is_not_shared(cast):
    cast.gm.do("campaigns:add_npcs", cast.table, npc="spirit-of-air", force=3, count=1, reveal="open")
    npcs = cast.table.characters.filter(owner=None)
    token = shared(cast.gm, npcs.get())
    assert "Spirit" in words_in(Client().get(url("shared_pdf", token)))
    npcs.update(reveal=Reveal.NAMED)
    assert statuses(token) == {404}
    assert "cannot see" in cast.gm.refused("share", npcs.get())[""]


def test_the_menu_offers_each_reader_what_they_may_do(cast):
    own, fellows = (person.read("sheet", cast.runner) for person in (cast.owner, cast.fellow))
    assert "PDF, Letter" in own
    assert "PDF, Letter" in fellows
    assert "Share a link… Export" in own
    assert not [entry for entry in ("Share a link", "Export") if entry in fellows]
    assert "Convert to SRA" not in own
    assert "Convert to SRA" in cast.owner.read("sheet", cast.owner.runner(system="sr5"))
