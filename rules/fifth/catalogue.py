"""The core book's entries, read from the TOML files in `content/`."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from rules.core.definitions import read_toml
from rules.core.entries import Entry
from rules.core.errors import RuleError
from rules.core.schema import located, read_schema
from rules.core.text import msg

CONTENT = Path(__file__).parent / "content"


def _entry(row: Mapping[str, Any], rows: Mapping[str, Mapping[str, Any]]) -> Entry:
    """In the files, `includes` holds ids."""
    try:
        for name in (*row.get("includes", ()), *row.get("excludes", ())):
            if name not in rows:
                raise RuleError(msg("No entry has the id “%(name)s”.", name=name))
        return read_schema(Entry, {**row, "includes": [_built_in(rows[name]) for name in row.get("includes", ())]})
    except RuleError as error:
        raise located(row.get("name", row["id"]), error.message) from None


def _built_in(row: Mapping[str, Any]) -> dict[str, Any]:
    """Every owner keeps a copy, so it holds only what still matters."""
    return {key: row[key] for key in ("id", "kind", "name", "effects", "skill", "damage", "stats") if key in row}


def _as_preparation(spell: Entry) -> Entry:
    return spell.model_copy(update={"id": spell.id.replace("spell.", "preparation.", 1), "kind": "preparation"})


def _load() -> dict[str, Entry]:
    rows = {row["id"]: row for path in sorted(CONTENT.glob("*.toml")) for row in read_toml(path)["entry"]}
    entries = [_entry(row, rows) for row in rows.values()]
    entries += [_as_preparation(entry) for entry in entries if entry.kind == "spell"]
    return {entry.id: entry for entry in entries}


CATALOGUE = _load()
