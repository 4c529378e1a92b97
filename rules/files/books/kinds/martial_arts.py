"""Martial arts and their techniques."""

from rules.files.books.reading import Draft, Reading, Section


def _read(draft: Draft, reading: Reading) -> None:
    draft.fields["category"] = draft.node.line("category")


SECTIONS = (
    Section("martialarts/martialarts", "quality", _read),
    Section("martialarts/techniques", "quality", _read),
)
