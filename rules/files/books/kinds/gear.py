"""Gear, drugs and programs."""

from rules.files.books.reading import Draft, Reading, Section


def _read(draft: Draft, reading: Reading) -> None:
    draft.fields["category"] = draft.node.line("category")


SECTIONS = (
    Section("gear/gears", "", _read),
    Section("programs/programs", "program", _read),
)
