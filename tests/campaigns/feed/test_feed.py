"""The feed over a real socket."""

import json
import threading
from contextlib import ExitStack
from queue import Queue

import pytest
from django.db import connection
from websockets.exceptions import ConnectionClosed, InvalidStatus

from benchmark.client import Browser
from campaigns.feed import hub
from campaigns.feed.notices import EVERYTHING, listen_to_others, notify_others
from characters.operations.play import condition
from tests.cast import url


@pytest.fixture
def listen(server, cast):
    sockets = ExitStack()

    def open_socket(person, after="", origin=""):
        browser = Browser(server.port, person.session_key if person else "none")
        return sockets.enter_context(browser.listen(f"{url('campaigns:feed', cast.table)}?after={after}", origin))

    with sockets:
        yield open_socket


def heard_so_far(cast, *sockets):
    """Marks the present with a public event, and gives each socket's messages up to it."""
    mark = condition.take_damage(cast.gm.actor, cast.runner.pk, "physical", 1).number
    heard = []
    for socket in sockets:
        heard.append([])
        while (message := json.loads(socket.recv(timeout=20))).get("number") != mark:
            heard[-1].append(message)
    return heard


@pytest.mark.parametrize("who", ["outsider", "anonymous", "foreign origin"])
def test_the_handshake_is_refused(cast, listen, who):
    with pytest.raises(InvalidStatus, match="403"):
        listen(
            {"outsider": cast.outsider, "anonymous": None}.get(who, cast.gm),
            origin="http://other.example" * (" " in who),
        )


@pytest.mark.parametrize(("audience", "readers"), [("table", [1, 1, 1]), ("private", [1, 1, 0]), ("gm", [1, 0, 0])])
def test_a_hidden_result_never_reaches_another_socket(cast, listen, audience, readers):
    sockets = [listen(person) for person in (cast.gm, cast.owner, cast.fellow)]
    cast.owner.do("roll", cast.runner, test="skill:influence", spend="push", dice="2222244", audience=audience)
    heard = heard_so_far(cast, *sockets)
    assert [sum("5 hits" in str(message) for message in messages) for messages in heard] == readers
    assert all(any(message.get("changes") == str(cast.runner.pk) for message in messages) for messages in heard)


def test_each_reader_gets_only_their_own_buttons(cast, listen):
    sockets = [listen(person) for person in (cast.gm, cast.owner, cast.fellow)]
    cast.owner.do("roll", cast.runner, test="skill:influence", dice="4 6 6 6")
    cards = [messages[0]["entry"] for messages in heard_so_far(cast, *sockets)]
    assert [("Close call" in card, "Void" in card) for card in cards] == [(True, True), (True, False), (False, False)]


def test_catching_up_has_no_gap_and_no_duplicate(cast, listen, monkeypatch):
    monkeypatch.setattr("campaigns.feed.messages.BATCH", 4)
    missed = [condition.take_damage(cast.gm.actor, cast.runner.pk, "stun", step).number for step in (1, -1) * 6]
    late, later = listen(cast.fellow, after=missed[0] - 1), listen(cast.owner, after=missed[6])
    missed.append(condition.take_damage(cast.gm.actor, cast.runner.pk, "stun", 1).number)
    heard = [[message["number"] for message in messages] for messages in heard_so_far(cast, late, later)]
    assert heard == [missed, missed[7:]]


def test_a_page_from_another_history_is_told_to_reload(cast):
    assert cast.gm.get("campaigns:feed", cast.table, after=999).status_code == 409


@pytest.mark.parametrize("how", ["logging out", "being removed", "a new password"])
def test_losing_access_closes_the_feed(cast, listen, how):
    leaving, staying = listen(cast.fellow), listen(cast.owner)
    heard_so_far(cast, leaving, staying)
    if how == "logging out":
        cast.fellow.client.post(url("accounts:logout"))
    elif how == "being removed":
        cast.gm.do("campaigns:remove_member", cast.table, user=cast.fellow.user.pk)
    else:
        cast.fellow.user.set_password("another")
        cast.fellow.user.save()
        heard_so_far(cast, staying)
    with pytest.raises(ConnectionClosed, match="4403"):
        leaving.recv(timeout=20)
    assert heard_so_far(cast, staying)


def test_the_feed_outlives_a_failed_read_and_a_lost_listen_connection(cast, listen, monkeypatch):
    socket = listen(cast.gm)
    heard_so_far(cast, socket)
    read, failures = hub.deliveries, [OSError("the database is away")]

    def failing_once(*arguments):
        if failures:
            raise failures.pop()
        return read(*arguments)

    monkeypatch.setattr(hub, "deliveries", failing_once)
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
                " WHERE datname = current_database() AND query LIKE 'LISTEN%'"
            )
    number = condition.take_damage(cast.gm.actor, cast.runner.pk, "stun", 1).number
    assert [message["number"] for message in heard_so_far(cast, socket)[0]] == [number]
    assert not failures


def test_a_process_hears_its_own_writes_without_the_database(cast, listen, monkeypatch):
    monkeypatch.setattr(hub, "listen_to_others", lambda _tell, hearing, _stop: hearing.set())
    socket = listen(cast.gm)
    heard_so_far(cast, socket)
    assert heard_so_far(cast, socket) == [[]]


# Defined only for PostgreSQL, since CI lets no test skip.
if connection.vendor == "postgresql":

    def test_a_process_is_told_the_news_of_others_and_not_its_own_again(transactional_db):
        told, stop = Queue(), threading.Event()
        listening = threading.Thread(target=listen_to_others, args=(told.put, threading.Event(), stop))
        listening.start()
        try:
            assert told.get(timeout=20) == EVERYTHING
            notify_others("table:1")
            connection.cursor().execute("NOTIFY safehouse, 'another-process table:2'")
            assert told.get(timeout=20) == "table:2"
        finally:
            stop.set()
            listening.join()
