"""SR5's attributes, metatypes and skills."""

from pathlib import Path

from rules.core.definitions import AttributeDefinition, Metatype, SkillCategory, SkillDefinition, load_definitions

CONTENT = Path(__file__).parent / "content"

ATTRIBUTES = load_definitions(CONTENT / "attributes.toml", "attribute", AttributeDefinition)
METATYPES = load_definitions(CONTENT / "attributes.toml", "metatype", Metatype)
SKILL_CATEGORIES = load_definitions(CONTENT / "skills.toml", "category", SkillCategory)
SKILLS = load_definitions(CONTENT / "skills.toml", "skill", SkillDefinition)

STANDARD = tuple(key for key, attribute in ATTRIBUTES.items() if not attribute.special)
SPECIAL = tuple(key for key, attribute in ATTRIBUTES.items() if attribute.special)
GIFTS = ("MAG", "RES")
