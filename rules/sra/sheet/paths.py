"""Magic paths (SRA-PATH-1), and what each can learn (SRA-PATH-2)."""

from dataclasses import dataclass

from rules.engine.base.text import Label, msg
from rules.engine.character.build import Build


@dataclass(frozen=True, slots=True)
class Path:
    key: str
    name: Label
    opens: tuple[str, ...]
    """The skills and the kinds of possession that it can learn."""
    aliases: tuple[str, ...] = ()


_AWAKENED = ("assensing", "mentor", "focus", "metamagic", "art")
_SORCERY = ("sorcery", "spell", "ritual")
_CONJURING = ("conjuring", "spirit")
_ALCHEMY = ("enchanting", "preparation")
_MAGICIAN = (*_AWAKENED, *_SORCERY, *_CONJURING, *_ALCHEMY)
_TASKING = ("tasking", "sprite", "echo")

PATHS = {
    path.key: path
    for path in (
        Path("adept", msg("Adept"), (*_AWAKENED, "power")),
        Path("mystic-adept", msg("Mystic adept"), (*_MAGICIAN, "power")),
        Path("full-magician", msg("Full magician"), _MAGICIAN, ("magician", "mage")),
        Path("alchemist", msg("Aspected magician: alchemist"), (*_AWAKENED, *_ALCHEMY, "spell")),
        Path("sorcerer", msg("Aspected magician: sorcerer"), (*_AWAKENED, *_SORCERY)),
        Path("conjurer", msg("Aspected magician: conjurer"), (*_AWAKENED, *_CONJURING)),
        Path("full-technomancer", msg("Full technomancer"), (*_TASKING, "complex-form"), ("technomancer",)),
        Path("complex-forms", msg("Aspected technomancer: complex forms"), ("complex-form", "echo")),
        Path("sprites", msg("Aspected technomancer: sprites"), _TASKING),
    )
}


def path_of(build: Build) -> Path | None:
    return PATHS.get(str(build.choices.get("path"))) if build.attributes.get("MAG") else None


def why_closed(build: Build, ability: str) -> Label:
    """Why this character cannot learn a magical skill or kind of possession; empty if they can."""
    if not build.attributes.get("MAG"):
        return msg("needs Magic")
    path = path_of(build)
    return msg("not on this magic path") if path and ability not in (*path.opens, "tradition") else ""


def traits_of(build: Build) -> set[str]:
    path = path_of(build)
    if not path:
        return {"magic", "magician", "resonance"} if build.attributes.get("MAG") else {"mundane"}
    if "echo" in path.opens:
        return {"resonance"}
    return {"magic", *(["adept"] if "power" in path.opens else []), *(["magician"] if path.key != "adept" else [])}
