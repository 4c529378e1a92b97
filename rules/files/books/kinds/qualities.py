"""Qualities."""

from rules.files.books.reading import Draft, Reading, Section


def _read(draft: Draft, reading: Reading) -> None:
    draft.fields["category"] = draft.node.line("category")


SECTIONS = (Section("qualities/qualities", "quality", _read),)
