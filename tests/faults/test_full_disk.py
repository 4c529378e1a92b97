"""No disk is really filled. SQLite meets RLIMIT_FSIZE on the server; PostgreSQL, a trigger raising SQLSTATE 53100."""

import resource
from contextlib import closing, contextmanager

import pytest
from django.db import connection

from benchmark.client import Browser
from benchmark.server import MANAGE, serving
from tests.cast import url
from tests.faults.harness import Payments, environment

pytestmark = [pytest.mark.slow, pytest.mark.django_db(transaction=True)]


@contextmanager
def files_cannot_grow(served):
    """The log has room for a few writes, and then for part of one."""
    connection.cursor().execute("PRAGMA wal_checkpoint(TRUNCATE)")
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.prlimit(served.pid, resource.RLIMIT_FSIZE, (150_000, before[1]))
    yield
    resource.prlimit(served.pid, resource.RLIMIT_FSIZE, before)


@contextmanager
def ledger_cannot_grow(_served):
    """A payment writes its ledger line last, so all the rest has to be taken back."""
    connection.cursor().execute(
        """CREATE FUNCTION no_room() RETURNS trigger LANGUAGE plpgsql AS
           $$ BEGIN RAISE 'No space left on device' USING ERRCODE = '53100'; END $$;
           CREATE TRIGGER no_room BEFORE INSERT ON characters_ledgerline EXECUTE FUNCTION no_room()"""
    )
    try:
        yield
    finally:
        connection.cursor().execute("DROP FUNCTION no_room CASCADE")


def test_a_full_disk_saves_nothing_says_so_and_lets_a_retry_through_later(cast, tmp_path):
    full_disk = files_cannot_grow if connection.vendor == "sqlite" else ledger_cannot_grow
    with serving(MANAGE, [], environment(), tmp_path) as served:
        payments = Payments(cast, served.port)
        with full_disk(served):
            for key in (f"payment-{number}" for number in range(20)):
                status, page = payments.pay(key)
                if status != 200:
                    break
            # A page shows a 5xx as "Not saved", then this message, with a button that sends the same key again.
            assert status == 503
            assert '<div data-field="">The database is unavailable, or its disk is full.' in page
            assert payments.audit() == payments.confirmed
            with closing(Browser(served.port, cast.owner.session_key)) as reader:
                assert reader.get(url("sheet", cast.runner))[0] == 200
        assert payments.pay(key)[0] == 200
        assert payments.audit() == payments.confirmed
