"""What each stock entry has been, so that a correction can tell a copy's stale figures from those its owner changed.

`revisions.txt` has a line for each state of each entry: the revision, the systems, the id, and a digest of each field.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Any
from zlib import crc32

from rules.engine.content.entries import Entry

FILE = Path(__file__).with_suffix(".txt")
STAT = "stats."
Digests = dict[str, str]


def _fields_of(stored: Mapping[str, Any]) -> dict[str, Any]:
    """Each stat is a field of its own."""
    fields = {name: value for name, value in stored.items() if name not in ("id", "replaces", "revision", "stats")}
    return fields | {STAT + key: value for key, value in stored.get("stats", {}).items()}


def digests_of(stored: Mapping[str, Any]) -> Digests:
    return {
        name: f"{crc32(json.dumps(value, sort_keys=True).encode()):x}" for name, value in _fields_of(stored).items()
    }


@cache
def _states() -> dict[str, list[tuple[int, str, str]]]:
    """The recorded states of each entry, by id, oldest first."""
    states = defaultdict(list)
    for line in FILE.read_text("utf-8").splitlines():
        revision, systems, entry_id, digests = line.split(" ", 3)
        states[entry_id].append((int(revision), systems, digests))
    return dict(states)


def latest_revision(entry_id: str) -> int:
    return _states()[entry_id][-1][0] if entry_id in _states() else 0


def digests_at(system: str, entry_id: str, revision: int) -> Digests | None:
    for number, systems, digests in reversed(_states().get(entry_id, [])):
        if number <= revision and system in systems.split(","):
            return dict(pair.split("=") for pair in digests.split())
    return None


def lines_for(revision: int, entries: Iterable[tuple[str, Mapping[str, Any]]]) -> list[str]:
    """The lines of `revisions.txt` for these pairs of a system's key and a stored entry."""
    systems = defaultdict(list)
    for system, stored in entries:
        digests = " ".join(f"{name}={digest}" for name, digest in sorted(digests_of(stored).items()))
        systems[stored["id"], digests].append(system)
    return [
        f"{revision} {','.join(keys)} {entry_id} {digests}" for (entry_id, digests), keys in sorted(systems.items())
    ]


def unrecorded(catalogues: Mapping[str, Mapping[str, Entry]]) -> list[str]:
    """The lines of the next revision, from each system's catalogue."""
    revision = max(map(latest_revision, _states())) + 1
    entries = ((system, entry.stored()) for system, catalogue in catalogues.items() for entry in catalogue.values())
    return lines_for(
        revision,
        ((system, each) for system, each in entries if digests_of(each) != digests_at(system, each["id"], revision)),
    )
