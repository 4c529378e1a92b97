"""The product's settings, with a data folder of their own and fast passwords."""

import atexit
import os
import shutil
import tempfile

_DATA = tempfile.mkdtemp(prefix="safehouse-tests-")
atexit.register(shutil.rmtree, _DATA, ignore_errors=True)
os.environ["SAFEHOUSE_DATA"] = _DATA

from srasite.settings import *  # noqa: E402, F403
from srasite.settings import DATA_DIR, DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # In memory, concurrent requests fail.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}

# Otherwise every test client would first read all the static files.
SERVESTATIC_AUTOREFRESH = True
