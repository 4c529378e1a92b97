"""Runners who own things from books."""

import json

from rules.files.character.reading import read_character
from tests.rules.helpers import HEADER, TWO_SPECIALS, priorities


def owner(rules, *possessions, system="sr5", **keys):
    """The sheet of a runner at a table with those rules' library. `possessions` are rows of a character file."""
    usual = {"choices": priorities()} if system == "sr5" else {"attributes": TWO_SPECIALS}
    file = json.loads(json.dumps(HEADER | usual | {"system": system, "possessions": possessions} | keys))
    loaded = read_character(file, library_for=lambda _: rules.library)
    return loaded.system.sheet(loaded.build, loaded.rules)
