"""Reads a Chummer5a save as an SR5 character. docs/chummer.md says what comes across."""

from rules.files.chummer.reader import read_chummer
from rules.files.chummer.save.container import is_chummer

__all__ = ["is_chummer", "read_chummer"]
