"""House rules are declared once. The settings page, the reference and the commands come from the declarations."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from rules.engine.base.errors import RuleError
from rules.engine.base.fields import Field, Option, Value
from rules.engine.base.parsing import read_name
from rules.engine.base.status import Status
from rules.engine.base.text import Label, msg, titled


@dataclass(frozen=True, kw_only=True)
class Setting(Field):
    """One house rule.

    A switch describes its two behaviours in `off` and `on`; a number says in `help` what it counts.
    """

    rules: tuple[str, ...]
    status: Status
    group: Label
    off: Label = ""
    on: Label = ""
    aliases: tuple[str, ...] = ()
    """The other keys of a switch that stands for several rules."""
    together: tuple[str, ...] = ()
    """The switches that it depends on, and that go on and off with it."""
    is_ruling: bool = False
    """It computes nothing, and is shown as a reminder where it applies."""


@dataclass(frozen=True, kw_only=True)
class RuledFigure(Field):
    """A figure of a stock metatype that a house rule holds. The metatype keeps no copy, which would mask the rule."""

    setting: str


@dataclass(frozen=True, slots=True)
class SettingGroup:
    """Declares the settings of one heading."""

    group: Label
    status: Status

    def _setting(self, key: str, rule: str, label: Label, **details: Any) -> Setting:
        return Setting(
            key=key, rules=tuple(rule.split(",")), status=self.status, group=self.group, label=label, **details
        )

    def switch(self, key: str, rule: str, label: Label, *, off: Label, on: Label, **more: Any) -> Setting:
        return self._setting(key, rule, label, type="switch", default=False, off=off, on=on, **more)

    def number(self, key: str, rule: str, default: int, bounds: tuple[int, int], label: Label, text: Label) -> Setting:
        low, high = bounds
        return self._setting(key, rule, label, type="number", default=default, minimum=low, maximum=high, help=text)

    def choice(self, key: str, rule: str, default: str, label: Label, text: Label, *options: Option) -> Setting:
        return self._setting(key, rule, label, type="choice", default=default, options=options, help=text)


@dataclass(frozen=True, slots=True)
class Preset:
    key: str
    name: Label
    help: Label
    values: Mapping[str, Value]


@dataclass(frozen=True, slots=True)
class HouseRules:
    """The settings in force at one table. `changes` holds only what differs from the defaults."""

    settings: Mapping[str, Setting]
    changes: Mapping[str, Value] = field(default_factory=dict)

    def __getitem__(self, key: str) -> Value:
        return self.changes.get(key, self.settings[key].default)

    def updated(self, raw: Mapping[str, object]) -> "HouseRules":
        changes = dict(self.changes)
        names = {name: setting for setting in self.settings.values() for name in (setting.key, *setting.aliases)}
        moved = []
        for name, typed in raw.items():
            setting = names.get(name) or read_name(name, names, msg("house rule"))
            try:
                changes[setting.key] = setting.read(typed)
            except RuleError as error:
                raise RuleError(titled(setting.label, error.message), setting.key) from None
            moved += [setting] if changes[setting.key] != self[setting.key] else []
        for setting in moved:
            changes |= dict.fromkeys(setting.together, not self[setting.key])
        return replace(self, changes={k: v for k, v in changes.items() if v != self.settings[k].default})
