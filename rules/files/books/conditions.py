"""Reads who may have a record, and how often."""

from rules.files.books.reading import Draft, Reading


def read_conditions(draft: Draft, reading: Reading) -> None:
    if draft.node.text("limit").isdecimal():
        draft.fields["limit"] = draft.node.whole("limit")
