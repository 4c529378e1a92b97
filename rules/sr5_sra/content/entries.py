"""The core book's entries, read from the TOML files in `content/`."""

from pathlib import Path

from rules.common.entry_files import load_entries
from rules.core.entries import Entry

CONTENT = Path(__file__).parent / "content"


def _as_preparation(spell: Entry) -> Entry:
    return spell.model_copy(update={"id": spell.id.replace("spell.", "preparation.", 1), "kind": "preparation"})


CATALOGUE = load_entries(CONTENT)
CATALOGUE |= {each.id: each for each in (_as_preparation(e) for e in CATALOGUE.values() if e.kind == "spell")}
POWERS = tuple(entry for entry in CATALOGUE.values() if entry.kind == "power")
