"""SR5's attributes and categories of skill."""

from pathlib import Path

from rules.engine.content.definitions import load_attributes, load_skill_categories

CONTENT = Path(__file__).parent

ATTRIBUTES, SKILL_CATEGORIES = load_attributes(CONTENT), load_skill_categories(CONTENT)

STANDARD = tuple(key for key, attribute in ATTRIBUTES.items() if not attribute.special)
SPECIAL = tuple(key for key, attribute in ATTRIBUTES.items() if attribute.special)
GIFTS = ("MAG", "RES")
