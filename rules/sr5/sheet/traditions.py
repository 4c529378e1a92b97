"""What resists drain and fading (SR5-MAG-4, SR5-MAG-10)."""

from rules.engine.character.sheet import Sheet
from rules.engine.content.entries import Entry
from rules.sr5.content.definitions import ATTRIBUTES
from rules.sr5.sheet.talents import talent_of
from rules.sr5_sra.content.entries import load_core_entries
from rules.sr5_sra.sheet.magic.traditions import TRADITION, tradition_of

TRADITIONS = {key: load_core_entries()[f"{TRADITION}.{key}"] for key in ("hermetic", "shamanic", "intuitive")}
"""Those that a stored choice can name. The first stands for a magician who has picked none."""
_STREAM = load_core_entries()[f"{TRADITION}.stream"]


def resisters(tradition: Entry, subject: str = "") -> tuple[str, str]:
    """One that leaves the second attribute to the player has it as its subject."""
    first, _, second = tradition.stats.get("resists", "").partition(" + ")
    return (first, second) if first else ("WIL", subject if subject in ATTRIBUTES else "LOG")


def drain_attributes(sheet: Sheet) -> tuple[str, str]:
    if (talent := talent_of(sheet.build)) and talent.key == "adept":
        return "WIL", "BOD"
    held = tradition_of(sheet.build, sheet.rules.library)
    return resisters(held.entry, held.subject) if held else resisters(TRADITIONS["hermetic"])


def fading_attributes(sheet: Sheet) -> tuple[str, str]:
    streams = (resisters(item.entry) for item in sheet.build.owned(TRADITION))
    return next((pair for pair in streams if "RES" in pair), resisters(_STREAM))
