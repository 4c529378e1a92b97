import os

import pytest


def missing(what):
    """Skips a test whose tool is not installed. CI installs everything, so there it fails."""
    (pytest.fail if os.environ.get("SAFEHOUSE_TESTS_MAY_NOT_SKIP") else pytest.skip)(f"{what} is missing")
