"""Chummer's names for bonuses, as our targets and groups. A book's tags and a save's improvements both use them."""

from rules.engine.base.text import msg
from rules.engine.catalogue.definition_checks import key_for
from rules.sr5.content.definitions import ATTRIBUTES, SKILL_CATEGORIES
from rules.sr5.sheet.movement import BASE, PERCENT
from rules.sr5_sra.sheet.learning import KNOWLEDGE_SORTS

LIMITS = ("physical", "mental", "social", "astral")
AGENTS = ("toxin", "pathogen")
_VECTORS = {
    "contact": msg("contact vector"),
    "ingestion": msg("ingestion vector"),
    "inhalation": msg("inhalation vector"),
    "injection": msg("injection vector"),
}
_HARMS = {
    "fire": msg("against fire"),
    "cold": msg("against cold"),
    "electricity": msg("against electricity"),
    "acid": msg("against acid"),
    "falling": msg("against a fall"),
    "radiation": msg("against radiation"),
}
_SPELLS = {
    "detectionspell": msg("detection spell"),
    "mentalmanipulation": msg("mental manipulation"),
    "physicalmanipulation": msg("physical manipulation"),
    "manaillusion": msg("mana illusion"),
    "physicalillusion": msg("physical illusion"),
    "directmanaspell": msg("direct mana spell"),
    "directphysicalspell": msg("direct physical spell"),
}
_ADDICTIONS = {"physiological": "test:resist-addiction", "psychological": "test:resist-craving"}
_STAGES = {"firsttime": msg("not yet addicted"), "alreadyaddicted": msg("already addicted")}

PARTS: dict[str, dict[str, str]] = {
    **{f"test:resist-{a}s": {f"{a}{v}resist": words.key for v, words in _VECTORS.items()} for a in AGENTS},
    **{f"immune:{a}s": {f"{a}{v}immune": words.key for v, words in _VECTORS.items()} for a in AGENTS},
    **{t: {f"{a}addiction{stage}": words.key for stage, words in _STAGES.items()} for a, t in _ADDICTIONS.items()},
    "test:healing": {"physicalcmrecovery": msg("physical damage").key, "stuncmrecovery": msg("stun damage").key},
}
"""Targets for which Chummer has a bonus in each situation."""

AMOUNTS: dict[str, tuple[str, str]] = {
    "armor": ("armour", ""),
    "initiative": ("initiative", ""),
    **{f"initiative{dice}{add}": ("initiative_dice", "") for dice in ("dice", "pass") for add in ("", "add")},
    "matrixinitiative": ("matrix_initiative", ""),
    **{f"matrixinitiativedice{add}": ("matrix_initiative_dice", "") for add in ("", "add")},
    **{f"{limit}limit": (f"limit:{limit}", "") for limit in LIMITS},
    "reach": ("reach", ""),
    "unarmeddv": ("unarmed_damage", ""),
    "dodge": ("test:defence", ""),
    "defensetest": ("test:defence", ""),
    "damageresistance": ("test:resist-damage", ""),
    "spellresistance": ("test:resist-spells", ""),
    "fatigueresist": ("test:resist-fatigue", ""),
    "composure": ("test:composure", ""),
    "judgeintentions": ("test:judge-intentions", ""),
    "judgeintentionsoffense": ("test:judge-intentions", ""),
    "judgeintentionsdefense": ("test:composure", msg("being read").key),
    "memory": ("test:memory", ""),
    "liftandcarry": ("test:lift", ""),
    "surprise": ("test:surprise", ""),
    "radiationresist": ("test:resist-damage", _HARMS["radiation"].key),
    "sonicresist": ("test:resist-damage", msg("against sonic attacks").key),
    "notoriety": ("notoriety", ""),
    "publicawareness": ("public_awareness", ""),
    "streetcred": ("street_cred", ""),
    "astralreputation": ("astral_reputation", ""),
    **{f"{harm}armor": ("armour", words.key) for harm, words in _HARMS.items()},
    **{f"{spell}resist": ("test:resist-spells", words.key) for spell, words in _SPELLS.items()},
    **{
        f"decrease{key.lower()}resist": ("test:resist-spells", f"Decrease {attribute.name}")
        for key, attribute in ATTRIBUTES.items()
        if not attribute.special
    },
    **{
        name: (target, words)
        for target, parts in PARTS.items()
        for name, words in parts.items()
        if not target.startswith("immune:")
    },
}
"""For each bonus that is one number, a target and the situation that narrows it."""

SWITCHES: dict[str, tuple[str, str]] = {
    "unarmeddvphysical": ("unarmed_physical", ""),
    "ambidextrous": ("ambidextrous", ""),
    "fame": ("fame", ""),
    **{name: (f"immune:{a}s", words) for a in AGENTS for name, words in PARTS[f"immune:{a}s"].items()},
}
"""Likewise for those that are only on or off."""

_PACES = {
    "ground": {"walk": "walk", "run": "run", "sprint": "sprint"},
    "swim": {"walk": "swim", "run": "swim_run", "sprint": "swim_sprint"},
    "fly": {"walk": "fly", "run": "fly_run", "sprint": "fly_sprint"},
}
_BY_TARGET = {
    **dict.fromkeys(("attribute:REA", "initiative_dice"), "reflexes"),
    **dict.fromkeys(("attribute:AGI", "attribute:STR"), "muscle"),
    "linked:MAG": "focus",
}
_BY_NAME = {"group0": "skin", "chemicalprotection": "chemical protection", "fireresistance": "fire resistance"}
ADDS_TO_ANY = "precedence-1"


def group_of(unique: str, target: str) -> str:
    """The group, as our catalogue calls it, of a bonus with that mark of Chummer's."""
    if unique == ADDS_TO_ANY or (target == "initiative" and unique.startswith("precedence")):
        return ""
    if unique.startswith("precedence") or unique == "initiativepass":
        return _BY_TARGET.get(target, "precedence")
    return "focus" if unique.endswith("focus") else _BY_NAME.get(unique, unique)


def skill_sort(name: str) -> str:
    """A category of skills or a sort of knowledge, as a target names it."""
    key = key_for(name).removesuffix("-active")
    return key if key in SKILL_CATEGORIES or key in KNOWLEDGE_SORTS else ""


def category_target(name: str) -> str:
    """Empty for a category of skills that we do not have."""
    if (key := key_for(name)) in KNOWLEDGE_SORTS:
        return f"skill:{key}"
    return f"category:{key}" if (key := key.removesuffix("-active")) in SKILL_CATEGORIES else ""


def linked_target(attribute: str) -> str:
    """A power focus helps every test that uses Magic, where the others help only skills."""
    return "linked:MAG" if attribute == "MAG" else f"linked_skills:{attribute}"


def pace_aims(
    way: str, speed: str, value: int, *, replaces: bool = False, is_percent: bool = False
) -> list[tuple[str, int]]:
    """Targets with their values. None for a pace that has no rate, such as running in water."""
    if not (rate := _PACES.get(way or "ground", {}).get(speed)):
        return []
    if is_percent:
        return [(f"{PERCENT}:{rate}", value)]
    target = f"{BASE}:{rate}" if replaces else rate
    if speed != "sprint":
        return [(target, value)]
    # Chummer counts a sprint in centimetres.
    metres = -(-value // 100)
    if not value % 100:
        return [(target, metres)]
    return [(target, metres), (f"{PERCENT}:{rate}", value // metres - 100)] if replaces and metres else []
