"""SR3's attributes, races and skills."""

from pathlib import Path

from rules.core.definitions import AttributeDefinition, Metatype, SkillCategory, SkillDefinition, load_definitions

CONTENT = Path(__file__).parent / "content"
ATTRIBUTES = load_definitions(CONTENT / "attributes.toml", "attribute", AttributeDefinition)
METATYPES = load_definitions(CONTENT / "attributes.toml", "metatype", Metatype)
SKILL_CATEGORIES = load_definitions(CONTENT / "skills.toml", "category", SkillCategory)
SKILLS = load_definitions(CONTENT / "skills.toml", "skill", SkillDefinition)
BOUGHT = tuple(key for key, attribute in ATTRIBUTES.items() if not attribute.derived)
USUAL_LIMIT = 6
ASTRAL, RIGGING, MATRIX = "astral", "rigging", "matrix"
"""Where a runner can be acting from, besides the body."""
