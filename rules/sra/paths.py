"""Magic paths (SRA-PATH-1), and what each can learn (SRA-PATH-2)."""

from dataclasses import dataclass

from rules.core.build import Build
from rules.core.text import Label, msg

MAGIC_KINDS = ("spell", "power", "complex-form")


@dataclass(frozen=True, slots=True)
class Path:
    key: str
    name: Label
    opens: tuple[str, ...]
    """The skills and the kinds of possession that it can learn."""
    aliases: tuple[str, ...] = ()


_MAGICIAN = ("sorcery", "conjuring", "enchanting", "assensing", "spell")

PATHS = {
    path.key: path
    for path in (
        Path("adept", msg("Adept"), ("assensing", "power")),
        Path("mystic-adept", msg("Mystic adept"), (*_MAGICIAN, "power")),
        Path("full-magician", msg("Full magician"), _MAGICIAN, ("magician", "mage")),
        Path("alchemist", msg("Aspected magician: alchemist"), ("enchanting", "assensing", "spell")),
        Path("sorcerer", msg("Aspected magician: sorcerer"), ("sorcery", "assensing", "spell")),
        Path("conjurer", msg("Aspected magician: conjurer"), ("conjuring", "assensing")),
        Path("full-technomancer", msg("Full technomancer"), ("tasking", "complex-form"), ("technomancer",)),
        Path("complex-forms", msg("Aspected technomancer: complex forms"), ("complex-form",)),
        Path("sprites", msg("Aspected technomancer: sprites"), ("tasking",)),
    )
}


def path_of(build: Build) -> Path | None:
    return PATHS.get(str(build.choices.get("path"))) if build.attributes.get("MAG") else None


def why_closed(build: Build, ability: str) -> Label:
    """Why this character cannot learn a magical skill or kind of possession; empty if they can."""
    if not build.attributes.get("MAG"):
        return msg("needs Magic")
    path = path_of(build)
    return msg("not on this magic path") if path and ability not in path.opens else ""
