"""SRA's attributes, metatypes and skills, and the sorts of possession it knows."""

from pathlib import Path

from rules.core.definitions import AttributeDefinition, Metatype, SkillCategory, SkillDefinition, load_definitions
from rules.core.entries import Effect, Kind
from rules.core.text import msg

CONTENT = Path(__file__).parent / "content"

ATTRIBUTES = load_definitions(CONTENT / "attributes.toml", "attribute", AttributeDefinition)
METATYPES = load_definitions(CONTENT / "attributes.toml", "metatype", Metatype)
SKILL_CATEGORIES = load_definitions(CONTENT / "skills.toml", "category", SkillCategory)
SKILLS = load_definitions(CONTENT / "skills.toml", "skill", SkillDefinition)

STANDARD = tuple(key for key, attribute in ATTRIBUTES.items() if not attribute.special)
SPECIAL = tuple(key for key, attribute in ATTRIBUTES.items() if attribute.special)

_BOUGHT = ("nuyen", "availability")

# fmt: off
KINDS = {kind.key: kind for kind in (
    Kind("quality", msg("Quality"), msg("Qualities"), msg("Add a quality"),
         ("karma", "rating", "effects"), "qualities", "skills"),
    Kind("implant", msg("Implant"), msg("Implants"), msg("Add an implant"),
         (*_BOUGHT, "essence", "rating", "effects"), "resources", "gear", switchable=True),
    Kind("weapon", msg("Weapon"), msg("Weapons"), msg("Add a weapon"),
         (*_BOUGHT, "quantity", "skill", "specialization", "damage", "effects"), "resources", "gear", switchable=True),
    Kind("armour", msg("Armour"), msg("Armour"), msg("Add armour"),
         (*_BOUGHT, "effects"), "resources", "gear", switchable=True,
         usual_effect=Effect(target="armour", value=0, group="worn")),
    Kind("gear", msg("Gear"), msg("Gear"), msg("Add gear"),
         (*_BOUGHT, "rating", "quantity", "effects"), "resources", "gear", switchable=True),
    Kind("contact", msg("Contact"), msg("Contacts"), msg("Add a contact"),
         ("connection", "loyalty"), "resources", "contacts"),
    Kind("spell", msg("Spell"), msg("Spells"), msg("Add a spell"), (), "resources", "skills"),
    Kind("power", msg("Adept power"), msg("Adept powers"), msg("Add a power"),
         ("power_points", "rating", "effects"), "resources", "skills", switchable=True),
    Kind("complex-form", msg("Complex form"), msg("Complex forms"), msg("Add a complex form"),
         (), "resources", "skills"),
    Kind("effect", msg("Effect"), msg("Temporary effects"), msg("Add an effect"),
         ("effects", "once"), "", "play", switchable=True, temporary=True),
)}
# fmt: on
