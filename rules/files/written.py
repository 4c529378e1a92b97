"""What all our file formats share: the header, and lenient reading of what a person has written."""

from typing import Annotated, Any

from pydantic import Field, model_validator

from rules.engine.base import limits
from rules.engine.base.errors import RuleError
from rules.engine.base.parsing import fold, once, read_integer
from rules.engine.base.schema import Schema, at
from rules.engine.base.text import Label, msg
from rules.engine.character.nesting import DEEPEST
from rules.engine.content.entries import BY_RATING

Definitions = Annotated[tuple[dict[str, Any], ...], Field(max_length=limits.TABLE_DEFINITIONS)]


class Written(Schema):
    """Written by a person: keys may be in any case, and null means left out."""

    @model_validator(mode="before")
    @classmethod
    def _tidy_keys(cls, data: Any) -> Any:
        return tidy_keys(data) if isinstance(data, dict) else data


def tidy_keys(data: dict[str, Any]) -> dict[str, Any]:
    return once((fold(key).replace(" ", "_"), value) for key, value in data.items() if value is not None)


def tidy_entry(data: dict[str, Any], depth: int = 0) -> dict[str, Any]:
    if depth > DEEPEST:
        raise RuleError(msg("Things can be %(most)s deep inside each other at most.", most=DEEPEST))
    entry = tidy_keys(data)
    entry |= {name: tidy_keys(entry[name]) for name in ("stats", *BY_RATING) if isinstance(entry.get(name), dict)}
    for name, usual_case in (("legality", str.upper), ("subject", str.lower)):
        if isinstance(entry.get(name), str):
            entry[name] = usual_case(entry[name].strip())
    if isinstance(effects := entry.get("effects"), list):
        entry["effects"] = [tidy_keys(effect) if isinstance(effect, dict) else effect for effect in effects]
    if isinstance(parts := entry.get("includes"), list):
        entry["includes"] = [tidy_entry(part, depth + 1) if isinstance(part, dict) else part for part in parts]
    return entry


def check_header(data: Any, name: str, known: int, refusal: Label) -> None:
    """Comes first, since a newer file may hold keys that this version would call mistakes."""
    header = tidy_keys(data) if isinstance(data, dict) else {}
    if fold(str(header.get("format"))) != fold(name):
        raise RuleError(msg("%(refusal)s: its “format” key must be “%(format)s”.", refusal=refusal, format=name))
    with at("version"):
        version = read_integer(header.get("version", ""), 1, 1_000_000)
    if version > known:
        raise RuleError(
            msg(
                "This file has version %(version)s, and this Safehouse reads up to %(known)s. Upgrade Safehouse.",
                version=version,
                known=known,
            )
        )
