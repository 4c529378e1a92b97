import os
import socket

import pytest


def missing(what):
    """Skips a test whose tool is not installed. CI installs everything, so there it fails."""
    (pytest.fail if os.environ.get("SAFEHOUSE_TESTS_MAY_NOT_SKIP") else pytest.skip)(f"{what} is missing")


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]
