"""The core book's entries, read from the TOML files in `catalogue/`."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path

from rules.all_systems.entry_files import load_entries
from rules.engine.content.entries import Entry

CONTENT = Path(__file__).parent / "catalogue"


def _as_preparation(spell: Entry) -> Entry:
    return spell.model_copy(update={"id": spell.id.replace("spell.", "preparation.", 1), "kind": "preparation"})


@cache
def load_core_entries() -> Mapping[str, Entry]:
    """For the core packs of SR5 and SRA, which share what is the same in both."""
    entries = load_entries(CONTENT)
    return entries | {each.id: each for each in (_as_preparation(e) for e in entries.values() if e.kind == "spell")}
