"""SR3's attributes and categories of skill."""

from pathlib import Path

from rules.engine.content.definitions import load_attributes, load_skill_categories

CONTENT = Path(__file__).parent
ATTRIBUTES, SKILL_CATEGORIES = load_attributes(CONTENT), load_skill_categories(CONTENT)
BOUGHT = tuple(key for key, attribute in ATTRIBUTES.items() if not attribute.derived)
USUAL_LIMIT = 6
ASTRAL, RIGGING, MATRIX = "astral", "rigging", "matrix"
"""Where a runner can be acting from, besides the body."""
