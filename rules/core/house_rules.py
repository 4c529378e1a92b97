"""House rules are declared once. The settings page, the reference and the commands come from the declarations."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from rules.core.errors import RuleError
from rules.core.fields import Field, Value
from rules.core.text import Label, Text, msg, titled
from rules.core.typed import read_name


class Status(StrEnum):
    PRINTED = "printed"
    READING = "reading"
    DEFAULT = "default"

    @property
    def label(self) -> Text:
        return {
            Status.PRINTED: msg("From the source"),
            Status.READING: msg("Our reading"),
            Status.DEFAULT: msg("Our default"),
        }[self]


@dataclass(frozen=True, kw_only=True)
class Setting(Field):
    """A switch words both behaviours in `off` and `on`; a number says in `help` what it counts."""

    rules: tuple[str, ...]
    status: Status
    group: Label
    off: Label = ""
    on: Label = ""


@dataclass(frozen=True, slots=True)
class HouseRules:
    """The settings in force at one table. `changes` holds only what differs from the defaults."""

    settings: Mapping[str, Setting]
    changes: Mapping[str, Value] = field(default_factory=dict)

    def __getitem__(self, key: str) -> Value:
        return self.changes.get(key, self.settings[key].default)

    def on(self, key: str) -> bool:
        return bool(self[key])

    def number(self, key: str) -> int:
        return int(self[key])

    def changed(self, *keys: str) -> str:
        """The first of `keys` that this table changed, for a term to name."""
        return next((key for key in keys if key in self.changes), "")

    def updated(self, raw: Mapping[str, object]) -> "HouseRules":
        changes = dict(self.changes)
        for name, typed in raw.items():
            setting = read_name(name, self.settings, msg("house rule"))
            try:
                changes[setting.key] = setting.read(typed)
            except RuleError as error:
                raise RuleError(titled(setting.label, error.message), setting.key) from None
        return HouseRules(self.settings, {k: v for k, v in changes.items() if v != self.settings[k].default})
