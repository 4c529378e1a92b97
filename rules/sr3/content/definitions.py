"""SR3's attributes, races and skills."""

from pathlib import Path

from rules.core.definitions import (
    load_basics,
)

CONTENT = Path(__file__).parent / "content"
ATTRIBUTES, METATYPES, SKILL_CATEGORIES, SKILLS = load_basics(CONTENT)
BOUGHT = tuple(key for key, attribute in ATTRIBUTES.items() if not attribute.derived)
USUAL_LIMIT = 6
ASTRAL, RIGGING, MATRIX = "astral", "rigging", "matrix"
"""Where a runner can be acting from, besides the body."""
