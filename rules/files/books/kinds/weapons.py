"""Weapons and their accessories."""

from rules.files.books.reading import Draft, Reading, Section


def _read(draft: Draft, reading: Reading) -> None:
    draft.fields["category"] = draft.node.line("category")


SECTIONS = (
    Section("weapons/weapons", "weapon", _read),
    Section("weapons/accessories", "accessory", _read),
)
