"""Mentor spirits and paragons."""

from rules.files.books.reading import Draft, Reading


def read_mentor(draft: Draft, reading: Reading) -> None:
    draft.fields["category"] = "Mentor spirits"


def read_paragon(draft: Draft, reading: Reading) -> None:
    draft.fields["category"] = "Paragons"
