"""The difference between two builds, as values that can be stored, written to rows and reversed."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from rules.engine.base.schema import Schema
from rules.engine.character.build import Build, Pin, Skill
from rules.engine.content.possessions import Possession

PROFILE = "profile"
PROFILE_KEYS = ("name", "concept", "metatype", "stage")
SECTIONS: dict[str, type[Schema] | None] = {
    "attributes": None,
    "skills": Skill,
    "possessions": Possession,
    "choices": None,
    "damage": None,
    "spent": None,
    "state": None,
    "pins": Pin,
}


@dataclass(frozen=True, slots=True)
class Change:
    """One value before and after, in its stored form. None means absent."""

    section: str
    key: str
    before: Any
    after: Any

    def reversed(self) -> "Change":
        return Change(self.section, self.key, self.after, self.before)


def section_of(build: Build, section: str) -> Mapping[str, Any]:
    if section == PROFILE:
        return {key: getattr(build, key) for key in PROFILE_KEYS}
    values: Mapping[str, Any] = getattr(build, section)
    return values


def put(build: Build, section: str, key: str, value: Any) -> Build:
    """A build with one value set, or removed if it is None."""
    if section == PROFILE:
        return replace(build, **{key: value})
    values: Any = {**section_of(build, section), key: value}
    if value is None:
        del values[key]
    return replace(build, **{section: values})


def stored(value: Any) -> Any:
    return value.stored() if isinstance(value, Schema) else value


def restored(section: str, value: Any) -> Any:
    schema = SECTIONS.get(section)
    return schema.model_validate(value) if schema and value is not None else value


def is_as_left_by(build: Build, change: Change) -> bool:
    """Compares values, not their spelling: an earlier version may have stored the same one under other keys."""
    held = stored(section_of(build, change.section).get(change.key))
    return bool(held == change.after or held == stored(restored(change.section, change.after)))


def difference(before: Build, after: Build) -> list[Change]:
    changes = []
    for section in (PROFILE, *SECTIONS):
        old, new = section_of(before, section), section_of(after, section)
        if old is not new:
            changes += [
                Change(section, key, stored(old.get(key)), stored(new.get(key)))
                for key in {**old, **new}
                if old.get(key) is not new.get(key) and old.get(key) != new.get(key)
            ]
    return changes


def applied(build: Build, changes: Iterable[Change]) -> Build:
    for change in changes:
        build = put(build, change.section, change.key, restored(change.section, change.after))
    return build
