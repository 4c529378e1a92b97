"""What reading a character gives, whatever the sort of file."""

from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from rules.engine.base.fields import Values
from rules.engine.base.text import Label
from rules.engine.character.build import Build
from rules.engine.content.library import Library
from rules.engine.content.ruleset import Ruleset
from rules.engine.system import System

LibraryFor = Callable[[System], Library]
"""Gives the library to read a file against, once the file has said which system it is for."""


def core_library(system: System) -> Library:
    return system.content.library


@dataclass(frozen=True, slots=True)
class Expense:
    when: str
    reason: str
    karma: int
    nuyen: Decimal


@dataclass(frozen=True, slots=True)
class Report:
    """What became of a file from another program."""

    matched: tuple[Label, ...] = ()
    custom: tuple[Label, ...] = ()
    not_computed: tuple[Label, ...] = ()
    """The bonuses and figures that no rule here uses."""
    remainders: tuple[Label, ...] = ()
    notes: tuple[Label, ...] = ()


@dataclass(frozen=True, slots=True)
class LoadedCharacter:
    system: System
    build: Build
    rules: Ruleset
    story: str
    portrait: bytes = b""
    ledger: tuple[Expense, ...] = ()
    """Oldest first. It need not add up to the balances."""
    report: Report = field(default_factory=Report)
    record: dict[str, Any] = field(default_factory=dict)
    """How it stood when it entered play."""
    ticks: tuple[str, ...] = ()
    """The codes of the books that its table plays with."""
    is_unfinished: bool = False
    """It is from a save that was still being built, which can be read as a draft or as in play."""
    budgets: Values = field(default_factory=dict)
    """The house rules that a draft's save states, usual ones included. They are among its `rules`."""
