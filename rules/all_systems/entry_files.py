"""Reads a catalogue from a folder of TOML files."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from rules.core.definitions import read_toml
from rules.core.entries import Entry
from rules.core.errors import RuleError
from rules.core.revisions import latest_revision
from rules.core.schema import located, read_schema
from rules.core.text import msg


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
    return {
        key: row[key]
        for key in ("id", "kind", "name", "effects", "skill", "specialization", "damage", "stats")
        if key in row
    }


def load_entries(folder: Path) -> dict[str, Entry]:
    rows = {row["id"]: row for path in sorted(folder.glob("*.toml")) for row in read_toml(path)["entry"]}
    return {key: _entry({**row, "revision": latest_revision(key)}, rows) for key, row in rows.items()}
