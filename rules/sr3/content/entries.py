"""The entries that SR3's rules name."""

from rules.engine.character.sheet import Sheet
from rules.engine.content.entries import Entry
from rules.engine.content.possessions import Possession
from rules.engine.content.ruleset import Ruleset

APTITUDE = "quality.aptitude"
EDGES_AS_DICE = (APTITUDE, "quality.friendly-face", "quality.good-reputation")
ACTIVESOFT, OVERDRIVE = "gear.activesoft", "gear.overdrive-chip-option"
SKILLSOFTS = (ACTIVESOFT, "gear.knowsoft", "gear.linguasoft")
SKILLWIRES, EXPERT_DRIVER = "implant.skillwires", "implant.chipjack-expert-driver"
DATAJACK, MNEMONIC, LIMB_STRENGTH = "implant.datajack", "implant.mnemonic-enhancer", "implant.limb-strength"
HEARING = ("implant.hearing-amplification", "implant.dampener")
MEDKIT, RUTHENIUM, DECRYPTION = "gear.medkit", "armour.ruthenium-suit", "gear.broadcast-decryption"
REMOTE_DECK = "gear.remote-control-deck"
PAST_THE_LIMIT = "power.improved-physical-attribute-past-limit"


def identity(entry: Entry) -> str:
    return entry.replaces or entry.id


def in_use(sheet: Sheet, entry_id: str) -> list[Possession]:
    """The possessions of that entry that are in use, the best first."""
    found = (item for item in sheet.build.possessions.values() if item.active and identity(item.entry) == entry_id)
    return sorted(found, key=lambda item: -item.rating)


def size_of(program: Possession) -> int:
    """A program's size in Mp."""
    return program.rating**2 * int(program.entry.stats.get("multiplier", 1))


def ruled(entry: Entry, rules: Ruleset) -> Entry:
    """The entry with the figures that house rules give it.

    An owner's copy is left alone, so switching back loses nothing.
    """
    if identity(entry) in SKILLSOFTS and rules.on("skillsoft-availability"):
        ratings = range(entry.min_rating, max(entry.min_rating, entry.max_rating) + 1)
        return entry.model_copy(update={"availability": tuple(2 * rating for rating in ratings)})
    if entry.stats.get("grants", "").startswith("reflexes") and rules.on("single-increase-reflexes"):
        return entry.model_copy(update={"stats": entry.stats | {"grants": "reflexes", "drain": "+1(D)"}})
    return entry
