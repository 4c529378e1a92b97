"""Reads a system's core pack from its TOML files."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from rules.engine.base.errors import RuleError
from rules.engine.base.schema import located, read_schema
from rules.engine.base.text import msg
from rules.engine.catalogue.revisions import latest_revision
from rules.engine.content.definitions import load_metatypes, load_skills, read_toml
from rules.engine.content.entries import Entry
from rules.engine.content.grades import Grade
from rules.engine.content.library import Library, Pack


def _entry(row: Mapping[str, Any], rows: Mapping[str, Mapping[str, Any]]) -> Entry:
    """Makes an entry from a row of a file, where `includes` holds the ids of other rows."""
    try:
        for name in (*row.get("includes", ()), *row.get("excludes", ())):
            if name not in rows:
                raise RuleError(msg("No entry has the id “%(name)s”.", name=name))
        return read_schema(Entry, {**row, "includes": [_built_in(rows[name]) for name in row.get("includes", ())]})
    except RuleError as error:
        raise located(row.get("name", row["id"]), error.message) from None


def _built_in(row: Mapping[str, Any]) -> dict[str, Any]:
    """The fields that a built-in part keeps. Every owner stores a copy, so the others are left out."""
    kept: tuple[str, ...] = ("id", "kind", "name", "effects", "skill", "specialization", "damage", "stats", "holds")
    if isinstance(row.get("capacity"), int) and row["capacity"]:
        # It takes parts. What it would change in its host, that host's own figures allow for.
        kept = ("id", "kind", "name", "category", "capacity")
    return {key: row[key] for key in kept if key in row}


def core_library(folder: Path, entries: Mapping[str, Entry], grades: Mapping[str, Grade]) -> Library:
    """Of one pack: `entries`, with the skills and metatypes in a system's `folder` of content."""
    return Library((Pack(entries, load_skills(folder), load_metatypes(folder), grades=grades),))


def load_entries(folder: Path) -> dict[str, Entry]:
    rows = {row["id"]: row for path in sorted(folder.glob("*.toml")) for row in read_toml(path)["entry"]}
    return {key: _entry({**row, "revision": latest_revision(key)}, rows) for key, row in rows.items()}
