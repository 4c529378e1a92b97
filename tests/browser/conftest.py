import os
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connections
from django.test import Client
from playwright.sync_api import sync_playwright

from tests.browser.visitor import DESKTOP, Visitor
from tests.cast import Cast
from tests.support import missing


@pytest.fixture(scope="session")
def chromium():
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None) or missing("Chromium")
    os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=["--disable-quic"])
        yield browser
        browser.close()


@pytest.fixture
def new_cast(chromium, server, monkeypatch):
    """The test client cannot run in the thread that holds Playwright's event loop."""
    request = Client.request

    def in_a_thread(client, **environ):
        with ThreadPoolExecutor(1) as pool:
            response = pool.submit(request, client, **environ)
            pool.submit(connections.close_all)
        return response.result()

    monkeypatch.setattr(Client, "request", in_a_thread)
    return Cast


@pytest.fixture
def cast(new_cast):
    return new_cast()


@pytest.fixture
def visit(chromium, server):
    """Opens a browser of its own, logged in as `person` if one is given. A script or CSP error fails the test."""
    visitors = []

    def open_browser(person=None, size=DESKTOP, **options):
        visitors.append(Visitor(chromium, server.url, person, size, **options))
        return visitors[-1]

    yield open_browser
    for visitor in visitors:
        visitor.page.context.close()
    assert [error for visitor in visitors for error in visitor.script_errors] == []
