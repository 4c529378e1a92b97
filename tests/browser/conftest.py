import os
import shutil
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import uvicorn
from django.db import connections
from django.test import Client
from playwright.sync_api import sync_playwright

from tests.browser.visitor import DESKTOP, Visitor
from tests.cast import Cast
from tests.support import free_port, missing


class Server:
    """The real ASGI application on the test database."""

    def __init__(self):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"

    def start(self):
        config = uvicorn.Config("srasite.asgi:application", lifespan="off", log_level="warning", loop="asyncio")
        self._server = uvicorn.Server(config)
        listener = socket.create_server(("127.0.0.1", self.port))
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()
        while self._thread.is_alive() and not self._server.started:
            time.sleep(0.01)

    def stop(self):
        self._server.should_exit = True
        self._thread.join(timeout=20)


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
def server(chromium, transactional_db):
    server = Server()
    server.start()
    yield server
    server.stop()


@pytest.fixture
def cast(server, monkeypatch):
    """The test client cannot run in the thread that holds Playwright's event loop."""
    request = Client.request

    def in_a_thread(client, **environ):
        with ThreadPoolExecutor(1) as pool:
            response = pool.submit(request, client, **environ)
            pool.submit(connections.close_all)
        return response.result()

    monkeypatch.setattr(Client, "request", in_a_thread)
    return Cast()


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
