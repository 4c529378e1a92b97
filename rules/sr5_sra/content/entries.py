"""The core book's entries, read from the TOML files in `catalogue/`."""

from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path

from rules.all_systems.entry_files import load_entries
from rules.engine.content.entries import Entry

CONTENT = Path(__file__).parent / "catalogue"


def with_preparations(entries: Iterable[Entry]) -> dict[str, Entry]:
    """By id, with the alchemical version of each spell."""
    listed = list(entries)
    return {e.id: e for e in (*listed, *(_as_preparation(spell) for spell in listed if spell.kind == "spell"))}


def _as_preparation(spell: Entry) -> Entry:
    return spell.model_copy(update={"id": spell.id.replace("spell.", "preparation.", 1), "kind": "preparation"})


@cache
def load_core_entries() -> Mapping[str, Entry]:
    """For the core packs of SR5 and SRA, which share what is the same in both."""
    return with_preparations(load_entries(CONTENT).values())
