"""A request that draws a PDF or waits for the picture decoder holds no connection of PostgreSQL's pool."""

import pytest
from django.db import connection

from characters.paper import pdf
from characters.storage.pictures import Picture
from tests.characters.test_profile import picture, upload


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has no pool")
@pytest.mark.django_db(transaction=True)
def test_long_work_holds_no_connection(solo, monkeypatch):
    character, held = solo.runner(), []

    def work(*_):
        held.append(connection.connection)
        return b"done"

    monkeypatch.setattr(pdf, "pdf_of", work)
    monkeypatch.setattr(Picture, "square", work)
    solo.get("pdf", character)
    solo.do("upload_portrait", character, **upload(picture()))
    assert held == [None, None]
    assert solo.get("portrait", character).content == b"done"
