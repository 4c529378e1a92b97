"""Vehicles, their modifications and their weapon mounts."""

from rules.files.books.reading import Draft, Reading, Section


def _read(draft: Draft, reading: Reading) -> None:
    draft.fields["category"] = draft.node.line("category")


SECTIONS = (
    Section("vehicles/vehicles", "vehicle", _read),
    Section("vehicles/mods", "vehicle-mod", _read),
    Section("vehicles/weaponmounts", "vehicle-mod", _read),
    Section("vehicles/weaponmountmods", "vehicle-mod", _read),
)
