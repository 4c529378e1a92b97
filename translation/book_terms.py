"""Game terms that reach a sheet only through loaded books, and that Chummer's language file does not translate."""

from rules.sr5_sra.sheet.magic.spellwork import sort_of_spell

# fmt: off
_KEYWORDS = (
    "Active", "Adept", "Anchored", "Area", "Blood", "Contractual", "Damaging", "Direct", "Directional", "Elemental",
    "Environmental", "Extended Area", "Material Link", "Multi-Sense", "Object", "Obvious", "Organic Link", "Passive",
    "Psychic", "Realistic", "Single-Sense", "Spotter",
)
_STATS = ("Always", "As ritual", "Auto", "Complex", "Possession", "Self (A)", "Touch (A)", "Touch or LOS")
_CATEGORIES = ("Animals", "Arts", "Enhancements", "Musical Instruments", "Paragons")
_CONDITIONS = (
    "diving", "fire", "free fall", "in use", "jungle", "not urban", "palming", "rural", "speech", "sprawl", "stealth",
    "sun", "threading", "touch", "with no clothes on",
)
# fmt: on
_SPELLS = (sort_of_spell("touch"), sort_of_spell("direct", is_single=True))

BOOK_TERMS = (*_KEYWORDS, *_STATS, *_CATEGORIES, *_CONDITIONS, *_SPELLS)
