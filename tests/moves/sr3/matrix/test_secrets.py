"""What a decker's player may learn of a host."""

import json
import re

import pytest

from campaigns.feed.messages import Ticket, deliveries
from campaigns.operations import membership
from characters.models import Character
from tests.cast import Person
from tests.moves.sr3.matrix.harness import (
    HOST,
    add_host,
    decker,
    faces,
    facing,
    log_on,
    operate,
    play,
    running,
    set_tally,
    tally,
)
from tests.moves.sr3.people import person
from tests.support import number_rows_from

SECRETS = {"value": 23, "colour": "orange", "reveal": "named", "sheaf": "137 Probe-19\n139 Killer-17\n171 Sparky-26"}
SECRETS |= dict.fromkeys(("access", "control", "index", "files", "slave"), 29)
_GIVEAWAY = re.compile(
    r"(?<![\w:/#.+=])(?:17|19|23|25|26|29|13[5-9]|14\d|171)(?![\w:/+%])|Orange|Sparky|[Tt]ally (?:at )?\d"
)
_NOISE = re.compile(r"<time.*?</time>|<svg.*?</svg>|\d{4}-\d\d-\d\d[T ][\d:.+]+", re.DOTALL)


def giveaways(text):
    text = _NOISE.sub("", text)
    return {" ".join(text[max(0, found.start() - 60) : found.end() + 20].split()) for found in _GIVEAWAY.finditer(text)}


def fetched(table, runner):
    reader = table.player
    for route in ("campaigns:table", "campaigns:matrix", "campaigns:fight", "campaigns:log", "campaigns:recent"):
        yield reader.get(route, table.row).content.decode()
    for route in ("sheet", "history", "campaigns:runner_fight"):
        yield reader.get(route, runner).content.decode()
    for npc in Character.objects.filter(owner=None):
        for route in ("sheet", "history", "campaigns:score", "campaigns:runner_fight"):
            response = reader.get(route, npc)
            yield response.content.decode() if response.status_code == 200 else ""
    yield re.sub(r"(?m)^\d+,", "", reader.export(table.row))
    ticket, cursor, has_more = (
        Ticket(table.row.pk, reader.user.pk, reader.session_key, reader.user.password, "en"),
        0,
        True,
    )
    while has_more:
        [delivery] = deliveries(table.row.pk, [(ticket, cursor)])
        cursor, has_more = delivery.cursor, delivery.has_more
        yield from (part for each in delivery.messages for part in json.loads(each).values() if isinstance(part, str))


@pytest.fixture(autouse=True)
def _long_ids(db):
    """On PostgreSQL, ids go on from earlier tests, and a short one could equal a secret."""
    number_rows_from(1_000_000)


@pytest.fixture
def received(sr3, monkeypatch):
    """The answers to the player's posts."""
    texts, post = [], sr3.player.post

    def recording(*args, **data):
        response = post(*args, **data)
        texts.append(response.content.decode())
        return response

    monkeypatch.setattr(sr3.player, "post", recording)
    return texts


def test_the_deckers_browser_never_receives_the_ratings_the_sheaf_or_the_tally(sr3, received):
    runner, host = decker(sr3), add_host(sr3, **SECRETS)

    def options(**query):
        received.append(sr3.player.get("roll_options", runner, **query).content.decode())

    sr3.house_rule("quick-decking")
    runner.start("connect", host=host)
    options(move="quick")
    play(runner.start("quick", faces(4, 9)), 1)
    runner.start("jack-out")
    sr3.house_rule("quick-decking", False)
    sr3.house_rule("auto-notice")
    log_on(runner, host)
    set_tally(host, runner, 135)
    card = operate(runner, "locate-file", 6, 5)
    card.correct("gain", 6)
    card.undo("tally")
    card.undo("tally", again="on")
    operate(runner, "download", 6, 1, 1)
    killer = running(sr3)[1]
    sr3.gm.do("campaigns:roll_initiative", killer, dice="5 5 5")
    for move in ("operate:logoff", "attack-icon", "outwit", "jack-out"):
        options(move=move)
    card = killer.start("ic-attack", 1)
    options(card=card.pk, step="resist")
    received.extend(fetched(sr3, runner))
    play(card, 2, 1)
    play(runner.start("attack-icon", faces(2, 6)), 4)
    play(runner.start("jack-out"), 4)
    received.extend(fetched(sr3, runner))
    assert not (leaks := set().union(*map(giveaways, received))), "\n".join(leaks)
    sr3.gm.do("campaigns:edit_host", host, **HOST | SECRETS | {"reveal": "open"})
    page = sr3.player.read("campaigns:matrix", sr3.row)
    assert all(secret in page for secret in ("Orange-23", "Sparky-26", "29", "143"))


def test_an_idle_player_rolls_for_the_host_and_its_ic(sr3):
    """MX-12."""
    idle, felix = person(sr3), Person("felix")
    membership.join(felix.actor, sr3.row.campaign.invitations.get().token)
    Character.objects.filter(pk=idle.pk).update(owner=felix.user, controller=felix.user)
    runner, host, killer = facing(sr3, "Killer-6", reveal="named")
    sr3.gm.do("campaigns:edit_host", host, **HOST | {"sheaf": "12 Killer-6", "reveal": "named", "hand": idle.pk})
    card = operate(runner, "upload", 6)
    assert "Waiting for the host" in sr3.player.read("campaigns:log", sr3.row)
    assert f"prompt-{card.pk}-host" in felix.get("sheet", idle).content.decode()
    felix.do("roll", idle, card=card.pk, step="host", dice="6 6 2 2 2")
    assert tally(host, runner) == 14
    card = killer.start("ic-attack")
    felix.do("roll", idle, card=card.pk, step="strike", dice="4 2 2 2 2")
    assert card.prompts == ["resist"]


def test_the_decker_is_never_handed_the_rolls_against_itself(sr3):
    runner, host, killer = facing(sr3, "Killer-6")
    sr3.gm.do("campaigns:edit_host", host, **HOST | {"sheaf": "12 Killer-6", "reveal": "named", "hand": runner.pk})
    assert operate(runner, "upload", 6).line("host", "ask").who == host.pk
    assert killer.preview("ic-attack").dice == 5
