"""Runners who own things from books."""

import json

from rules.files.character.reading import read_character
from tests.rules.helpers import HEADER, TWO_SPECIALS, findings, priorities


def owner(rules, *possessions, system="sr5", **keys):
    """The sheet of a runner at a table with those rules' library. `possessions` are rows of a character file."""
    usual = {"choices": priorities()} if system == "sr5" else {"attributes": TWO_SPECIALS}
    file = json.loads(json.dumps(HEADER | usual | {"system": system, "possessions": possessions} | keys))
    loaded = read_character(file, library_for=lambda _: rules.library)
    return loaded.system.sheet(loaded.build, loaded.rules)


def record(tag, name, **tags):
    """One record of a made-up book."""
    children = {"name": name, "source": "TB"} | tags
    return f"<{tag}>{''.join(f'<{key}>{text}</{key}>' for key, text in children.items())}</{tag}>"


def faults(built):
    """What is wrong with its possessions, in words."""
    return [str(each.message) for each in findings(built) if each.subject.startswith("possession:")]
