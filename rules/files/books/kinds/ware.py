"""Cyberware and bioware."""

from rules.files.books.reading import Draft, Reading, Section


def _read(draft: Draft, reading: Reading) -> None:
    draft.fields["category"] = draft.node.line("category")


SECTIONS = (
    Section("cyberware/cyberwares", "implant", _read),
    Section("bioware/biowares", "implant", _read),
)
