"""Armour and its modifications."""

from rules.files.books.reading import Draft, Reading, Section


def _read(draft: Draft, reading: Reading) -> None:
    draft.fields["category"] = draft.node.line("category")


SECTIONS = (
    Section("armor/armors", "armour", _read),
    Section("armor/mods", "armour-mod", _read),
)
