"""Spells, powers, mentors, metamagics, complex forms and echoes."""

from rules.files.books.reading import Draft, Reading, Section


def _read(draft: Draft, reading: Reading) -> None:
    draft.fields["category"] = draft.node.line("category")


SECTIONS = (
    Section("spells/spells", "", _read),
    Section("powers/powers", "power", _read),
    Section("powers/enhancements", "power", _read),
    Section("mentors/mentors", "mentor", _read),
    Section("paragons/mentors", "mentor", _read),
    Section("metamagic/metamagics", "metamagic", _read),
    Section("metamagic/arts", "metamagic", _read),
    Section("complexforms/complexforms", "complex-form", _read),
    Section("echoes/echoes", "echo", _read),
    Section("critterpowers/powers", "quality", _read),
)
