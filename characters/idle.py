"""For a request that is about to work or wait for long without the database."""

from django.db import connection


def release_connection() -> None:
    """PostgreSQL's pool is small, and every table shares it. The next query takes a connection again."""
    if not connection.in_atomic_block:
        connection.close()
