"""A download that waits for its client holds no database connection, and little memory."""

import gc
import tracemalloc

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from django.db import connection
from django.http import Http404

from campaigns.operations import membership
from characters.http import downloads
from characters.presenters.log import lines as log_lines
from tests.transfers.files import campaign, imported, lines

ROUTES = ["campaigns:export_log", "transfers:export_campaign"]


@pytest.fixture(autouse=True)
def _small_pieces(monkeypatch):
    monkeypatch.setattr(downloads, "_SMALL", 100)
    monkeypatch.setattr(downloads, "_SENT_AT_ONCE", 2_000)
    monkeypatch.setattr(log_lines, "BATCH", 20)


@async_to_sync
async def go_through(response, between):
    """As a client who pauses before each piece."""
    pauses = [await between()]
    async for _ in response.streaming_content:
        pauses.append(await between())
    return pauses


def paused(response, between=lambda: None):
    return go_through(response, sync_to_async(between))


# Defined only for PostgreSQL, since CI lets no test skip.
if connection.vendor == "postgresql":

    @pytest.mark.django_db(transaction=True)
    @pytest.mark.parametrize("route", ROUTES)
    def test_no_connection_is_held_in_a_pause(solo, route):
        table = imported(solo, campaign(log=lines(100)))
        held = paused(solo.get(route, table), lambda: connection.connection is not None)
        assert len(held) > 5
        assert not any(held)

    @pytest.mark.django_db(transaction=True)
    def test_nor_while_a_page_is_sent(solo):
        assert solo.get("list").status_code == 200
        assert connection.connection is None


def test_one_s_own_data_comes_in_pieces(solo):
    imported(solo, campaign(log=lines(100)))
    assert solo.get("accounts:download").streaming


@pytest.mark.parametrize("route", ROUTES)
def test_memory_does_not_grow_with_the_log(solo, route):
    def peak(table):
        gc.collect()
        gc.disable()  # The server's collector seldom runs.
        tracemalloc.start()
        try:
            paused(solo.get(route, table))
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()
            gc.enable()

    line = {"text": "x" * 2_000}
    short, long = (imported(solo, campaign(log=[line] * count)) for count in (100, 1_100))
    peak(short)
    assert peak(long) - peak(short) < 1_000 * 2_000 / 3


def test_a_paused_log_breaks_off_when_its_reader_is_no_longer_gm(cast):
    membership.set_role(cast.gm.actor, cast.table.pk, cast.owner.user.pk, gm=True)
    response = cast.gm.get("campaigns:export_log", cast.table)
    membership.set_role(cast.owner.actor, cast.table.pk, cast.gm.user.pk, gm=False)
    with pytest.raises(Http404):
        paused(response)
