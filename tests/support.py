import os

import pytest
from django.db import connection


def missing(what):
    """Skips a test whose tool is not installed. CI installs everything, so there it fails."""
    (pytest.fail if os.environ.get("SAFEHOUSE_TESTS_MAY_NOT_SKIP") else pytest.skip)(f"{what} is missing")


def number_rows_from(first):
    """Makes `first` the next id in every table, until the test's transaction ends."""
    with connection.cursor() as cursor:
        for table in connection.introspection.django_table_names(only_existing=True):
            if connection.vendor == "sqlite":
                cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [table])
                cursor.execute("INSERT INTO sqlite_sequence VALUES (%s, %s)", [table, first - 1])
            else:
                for sequence in connection.introspection.get_sequences(cursor, table):
                    cursor.execute(f"ALTER SEQUENCE {connection.ops.quote_name(sequence['name'])} RESTART {first}")
