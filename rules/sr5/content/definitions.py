"""SR5's attributes, metatypes and skills."""

from pathlib import Path

from rules.core.definitions import (
    load_basics,
)

CONTENT = Path(__file__).parent / "content"

ATTRIBUTES, METATYPES, SKILL_CATEGORIES, SKILLS = load_basics(CONTENT)

STANDARD = tuple(key for key, attribute in ATTRIBUTES.items() if not attribute.special)
SPECIAL = tuple(key for key, attribute in ATTRIBUTES.items() if attribute.special)
GIFTS = ("MAG", "RES")
