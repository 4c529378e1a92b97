"""Gathers the report while a save is read."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from rules.core.text import Label, in_english, msg
from rules.files.loaded import Report


@dataclass(frozen=True, slots=True)
class Tally:
    matched: list[Label] = field(default_factory=list)
    custom: list[Label] = field(default_factory=list)
    remainders: list[Label] = field(default_factory=list)
    notes: list[Label] = field(default_factory=list)
    asides: list[str] = field(default_factory=list)
    """The player's notes on things that have no place for them. They end the story."""

    def aside(self, name: str, notes: str) -> None:
        if notes:
            self.asides.append(f"{name}\n{notes}")

    def unread(self, name: Label, improvements: Sequence[str]) -> None:
        if improvements:
            what = "; ".join(improvements)
            self.notes.append(msg("%(name)s: only Chummer computes this: %(what)s.", name=name, what=what))

    def report(self) -> Report:
        notes = tuple({in_english(note): note for note in self.notes}.values())
        return Report(tuple(self.matched), tuple(self.custom), tuple(self.remainders), notes)
