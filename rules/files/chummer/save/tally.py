"""Gathers the report while a save is read."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from rules.engine.base.text import Label, in_english, joined, titled
from rules.files.character.loaded import Report


@dataclass(frozen=True, slots=True)
class Tally:
    targets: Mapping[str, Label]
    """The names of what effects aim at."""
    matched: list[Label] = field(default_factory=list)
    custom: list[Label] = field(default_factory=list)
    not_computed: list[Label] = field(default_factory=list)
    remainders: list[Label] = field(default_factory=list)
    notes: list[Label] = field(default_factory=list)
    asides: list[str] = field(default_factory=list)
    """The player's notes on things that have no place for them. They end the story."""

    def aside(self, name: str, notes: str) -> None:
        if notes:
            self.asides.append(f"{name}\n{notes}")

    def unread(self, name: Label, things: Sequence[Label]) -> None:
        if things:
            self.not_computed.append(titled(name, joined(once(things))))

    def report(self) -> Report:
        return Report(
            matched=tuple(self.matched),
            custom=tuple(self.custom),
            not_computed=once(self.not_computed),
            remainders=tuple(self.remainders),
            notes=once(self.notes),
        )


def once(labels: Iterable[Label]) -> tuple[Label, ...]:
    return tuple({in_english(label): label for label in labels}.values())
