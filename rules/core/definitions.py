"""The shapes of a system's fixed content, read from TOML files."""

import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeVar

from rules.core.errors import RuleError
from rules.core.house_rules import Status
from rules.core.schema import Schema, located, read_schema
from rules.core.text import Label, Text, qualified
from rules.core.typed import fold

S = TypeVar("S", bound=Schema)


class Definition(Schema):
    key: str
    name: str

    @property
    def label(self) -> Text:
        return Text(self.name)


D = TypeVar("D", bound=Definition)


class AttributeDefinition(Definition):
    special: bool = False
    aliases: tuple[str, ...] = ()


class Metatype(Definition):
    bounds: dict[str, tuple[int, int]]
    favours_special: bool = False


class SkillCategory(Definition):
    active: bool = True


class SkillDefinition(Definition):
    category: str
    attribute: str
    other_attributes: tuple[str, ...] = ()
    """What the player may pick in its place, for a freely named skill."""
    trained_only: bool = False
    named: bool = False
    """Bought once for each name that the player gives."""
    can_be_native: bool = False
    needs_magic: bool = False
    specializations: tuple[str, ...] = ()
    specialization_attributes: dict[str, str] = {}
    hint: str = ""
    status: Status = Status.PRINTED

    def label_for(self, detail: str) -> Label:
        if detail and self.other_attributes:
            return detail
        return qualified(self.label, detail)

    def specialization_label(self, name: str) -> Label:
        return Text(name) if name in self.specializations else name

    def usual_spelling(self, specialization: str) -> str:
        return next((name for name in self.specializations if fold(name) == fold(specialization)), specialization)


class Clause(Schema):
    text: str
    status: Status = Status.PRINTED

    @property
    def label(self) -> Text:
        return Text(self.text)


class Rule(Definition):
    """One entry of the rules reference. Each clause says whose word it is."""

    chapter: str
    clauses: tuple[Clause, ...]


def read_toml(path: Path) -> dict[str, Any]:
    with path.open("rb") as file:
        return tomllib.load(file)


def load_rows(path: Path, table: str, schema: type[S]) -> list[S]:
    """A bad row fails by file and name."""
    rows = []
    for row in read_toml(path)[table]:
        try:
            rows.append(read_schema(schema, row))
        except RuleError as error:
            raise located(f"{path.name}, {row.get('name', table)}", error.message) from None
    return rows


def load_definitions(path: Path, table: str, schema: type[D]) -> dict[str, D]:
    return {row.key: row for row in load_rows(path, table, schema)}


def by_any_name(definitions: Iterable[D]) -> dict[str, D]:
    return {name: row for row in definitions for name in (row.key, row.name, *getattr(row, "aliases", ()))}
