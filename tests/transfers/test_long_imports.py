"""An import is many short transactions, and still all or nothing."""

import json
import os
import signal
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from http.client import HTTPException
from threading import Barrier

import pytest
from django.db import connection
from django.utils import timezone

from benchmark.client import Browser
from benchmark.server import MANAGE, serving
from campaigns.long_writes.clearing import clear_leftovers
from campaigns.long_writes.filling import Filling
from campaigns.long_writes.pacing import BATCH
from campaigns.models import JournalEntry
from characters.models import Character, Event, Leftover, Table
from rules.engine.base import limits
from tests.cast import url
from tests.faults.harness import environment
from tests.transfers.files import campaign, imported, join, lines, runner, upload

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]
LONG_LEDGER = runner(name="Veteran", karma=3 * BATCH, ledger=[{"karma": 1}] * 3 * BATCH)
LONG = campaign(characters=[{"sheet": LONG_LEDGER}], journal=[{"title": "Recap"}], log=lines(3 * BATCH))
IMPORTS = {"transfers:import_campaign": [LONG], "transfers:save": [LONG_LEDGER] * 2}


def send(person, route, **more):
    return person.do(route, file=[upload(file) for file in IMPORTS[route]], **more)


def rows():
    return Counter({model: model.objects.count() for model in (Table, Character, Event, JournalEntry, Leftover)})


@pytest.mark.parametrize("route", IMPORTS)
def test_each_transaction_is_short_and_nothing_shows_before_the_last(solo, monkeypatch, route):
    step, added, shown = Filling.step, [], []

    @contextmanager
    def watched(filling):
        assert not connection.in_atomic_block
        before = Event.objects.count()
        with step(filling):
            yield
        added.append(Event.objects.count() - before)
        shown.append(solo.user.characters.exists() or solo.user.memberships.exists())

    monkeypatch.setattr(Filling, "step", watched)
    send(solo, route)
    assert max(added) <= BATCH
    assert sum(added) == Event.objects.count() > 6 * BATCH
    assert shown == [False] * (len(shown) - 1) + [True]


def test_a_fault_in_the_last_line_leaves_nothing_and_a_retry_works(solo):
    spoilt = LONG | {"log": [*LONG["log"], {"text": "x", "audience": "nobody"}]}
    refusal = solo.refused("transfers:import_campaign", file=upload(spoilt), action_key="the-same-tap")
    assert refusal["file"].startswith(f"log.{3 * BATCH + 1}: audience")
    assert not rows().total()
    send(solo, "transfers:import_campaign", action_key="the-same-tap")
    assert solo.user.memberships.count() == 1


@pytest.mark.parametrize("route", IMPORTS)
def test_a_double_tap_and_a_retry_import_once(solo, monkeypatch, route):
    both, finish = Barrier(2, timeout=60), Filling.finish
    monkeypatch.setattr(Filling, "finish", lambda *arguments: (both.wait(), finish(*arguments))[1])
    assert solo.client

    def tap(_):
        with closing(connection):
            return send(solo, route, action_key="the-same-tap")["HX-Redirect"]

    with ThreadPoolExecutor(2) as pool:
        places = {*pool.map(tap, range(2)), send(solo, route, action_key="the-same-tap")["HX-Redirect"]}
    assert len(places) == 1
    assert (rows()[Table], rows()[Character], rows()[Leftover]) == (len(IMPORTS[route]), len(IMPORTS[route]), 0)


def test_a_server_that_is_killed_midway_has_imported_nothing(solo, tmp_path):
    file = json.dumps(LONG | {"log": lines(50_000)}).encode()
    with serving(MANAGE, [], environment(), tmp_path) as server, ThreadPoolExecutor(1) as pool:
        browser = Browser(server.port, solo.session_key)
        answer = pool.submit(browser.upload, url("transfers:import_campaign"), file)
        while not answer.done() and Event.objects.count() < 5 * BATCH:
            time.sleep(0.02)
        os.kill(server.pid, signal.SIGKILL)
        with suppress(OSError, HTTPException), closing(browser):
            pytest.fail(f"It was answered {answer.result()}")
    assert Event.objects.count() >= 5 * BATCH
    assert "Old town" not in solo.read("campaigns:list")
    assert "Veteran" not in solo.read("list")
    Leftover.objects.update(held_until=timezone.now())
    clear_leftovers()
    assert not rows().total()


def test_imports_and_a_hand_over_keep_to_an_account_s_limits(cast, monkeypatch):
    table = imported(cast.gm, campaign(characters=[{"sheet": runner()}]))
    join(cast.owner, table)
    before = rows()
    monkeypatch.setattr(limits, "RUNNERS", 1)
    refusals = [
        cast.gm.refused("transfers:save", file=upload(runner())),
        cast.gm.refused("transfers:import_campaign", file=upload(campaign(characters=[{"sheet": runner()}]))),
        cast.gm.refused("transfers:hand_over", table.characters.get(), user=cast.owner.user.pk),
    ]
    assert all("1 runners at most" in str(refusal) for refusal in refusals)
    monkeypatch.setattr(limits, "CAMPAIGNS", 2)
    assert "2 campaigns at most" in cast.gm.refused("transfers:import_campaign", file=upload(campaign()))["file"]
    assert rows() == before
