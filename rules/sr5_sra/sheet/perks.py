"""The effect targets that change a runner's budgets, and the prices of goods and contacts."""

from rules.all_systems.effect_targets import each
from rules.all_systems.goods import NO_RESTRICTED_WARE, RESTRICTED_GEAR
from rules.engine.base.fields import Option
from rules.engine.base.text import Label, msg
from rules.engine.content.entries import Entry
from rules.engine.content.grades import sort_of

KNOWLEDGE_POINTS, THOUSANDS, CONVERSION = "knowledge_points", "starting_thousands", "conversion_karma"
METAGENIC = "metagenic_karma"
CONTACT_COST, CONTACT_LEAST, HIGH_CONTACTS = "contact_cost", "contact_least", "high_contacts"
HIGH_CONNECTION, HIGH_CONTACT_FACTOR = 8, 4
PRICE = "price_percent"
GOODS: dict[str, Label] = {
    "armour": msg("Armour"),
    "bioware": msg("Bioware"),
    "cyberware": msg("Cyberware"),
    "drugs": msg("Drugs"),
    "electronics": msg("Electronics"),
    "geneware": msg("Geneware"),
    "magic": msg("Magical goods"),
    "nanoware": msg("Nanoware"),
    "software": msg("Software"),
    "vehicles": msg("Vehicles"),
    "weapons": msg("Weapons"),
}
CRAFT: dict[str, Label] = {
    "drones": msg("Drones"),
    "groundcraft": msg("Groundcraft"),
    "watercraft": msg("Watercraft"),
    "aircraft": msg("Aircraft"),
}
_BY_KIND = {
    **dict.fromkeys(("weapon", "accessory", "ammunition"), "weapons"),
    **dict.fromkeys(("armour", "armour-mod"), "armour"),
    **dict.fromkeys(("vehicle", "vehicle-mod"), "vehicles"),
    **{"drug": "drugs", "electronics": "electronics", "program": "software", "focus": "magic"},
}
# For each kind, the words in a category that tell a sort of goods. An empty one is in any category.
_BY_CATEGORY = {
    "implant": {"geneware": ("gene", "genic", "phenotype", "microadaptation", "immunization"), "nanoware": ("nano",)},
    "vehicle": {
        "drones": ("drone",),
        "watercraft": ("boat", "submarine"),
        "aircraft": ("aircraft", "ltav", "rotorcraft", "vtol"),
        "groundcraft": ("",),
    },
    "gear": {"magic": ("magic", "formula"), "electronics": ("electronic", "communication", "commlink", "sensor")},
}


def price_targets(entry: Entry) -> list[str]:
    category, sorts = entry.category.casefold(), _BY_CATEGORY.get(entry.kind, {})
    narrow = next((sort for sort, words in sorts.items() if any(word in category for word in words)), "")
    narrow = narrow or (sort_of(entry) if entry.kind == "implant" else "")
    return [f"{PRICE}:{sort}" for sort in (_BY_KIND.get(entry.kind), narrow) if sort]


def perk_options() -> list[Option]:
    return [
        Option(KNOWLEDGE_POINTS, msg("Knowledge points")),
        Option(THOUSANDS, msg("Thousands of starting nuyen")),
        Option(CONVERSION, msg("Karma that can go into nuyen")),
        Option(METAGENIC, msg("Karma of metagenic qualities, each way")),
        Option(RESTRICTED_GEAR, msg("Highest availability of one thing at creation")),
        Option(NO_RESTRICTED_WARE, msg("No restricted or forbidden implants at creation")),
        Option(CONTACT_COST, msg("Points for each contact")),
        Option(CONTACT_LEAST, msg("Fewest points for a contact")),
        Option(HIGH_CONTACTS, msg("Points for contacts of Connection 8 or more, for each point of Charisma")),
        *each(PRICE, msg("Price of %(name)s, in percent").key, GOODS | CRAFT),
    ]
