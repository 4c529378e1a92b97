"""The effects that an improvement stands for."""

from collections.abc import Iterator, Mapping

from rules.engine.base.parsing import fold
from rules.engine.catalogue.definition_checks import key_for
from rules.engine.content.entries import Effect
from rules.engine.content.library import Library
from rules.files.chummer.effects.conditions import in_words
from rules.files.chummer.effects.words import GUID
from rules.files.chummer.save.node import Node, clipped
from rules.sr5.content.definitions import ATTRIBUTES, SKILL_CATEGORIES
from rules.sr5_sra.sheet import learning, softs

MOST = 100
KNOWLEDGE_SORTS = ("academic", "professional", "street", "interest", "language")

# By type, a target and the situation that narrows it.
PLAIN = {
    "armor": ("armour", ""),
    "initiative": ("initiative", ""),
    "initiativedice": ("initiative_dice", ""),
    "initiativediceadd": ("initiative_dice", ""),
    "initiativepass": ("initiative_dice", ""),
    "initiativepassadd": ("initiative_dice", ""),
    "matrixinitiativedice": ("matrix_initiative_dice", ""),
    "matrixinitiativediceadd": ("matrix_initiative_dice", ""),
    "physicalcm": ("physical_boxes", ""),
    "stuncm": ("stun_boxes", ""),
    "cmoverflow": ("overflow_boxes", ""),
    "cmthreshold": ("wound_step", ""),
    "cmthresholdoffset": ("ignored_boxes", ""),
    "cmsharedthresholdoffset": ("ignored_boxes", ""),
    "physicallimit": ("limit:physical", ""),
    "mentallimit": ("limit:mental", ""),
    "sociallimit": ("limit:social", ""),
    "reach": ("reach", ""),
    "unarmeddv": ("unarmed_damage", ""),
    "lifestylecost": ("lifestyle_percent", ""),
    "basiclifestylecost": ("lifestyle_percent", ""),
    "adeptpowerpoints": ("power_points", ""),
    "nativelanguagelimit": ("native_languages", ""),
    "dodge": ("test:defence", ""),
    "damageresistance": ("test:resist-damage", ""),
    "drainresistance": ("test:resist-drain", ""),
    "fadingresistance": ("test:resist-fading", ""),
    "spellresistance": ("test:resist-spells", ""),
    "fatigueresist": ("test:resist-fatigue", ""),
    "composure": ("test:composure", ""),
    "judgeintentions": ("test:judge-intentions", ""),
    "judgeintentionsoffense": ("test:judge-intentions", ""),
    "memory": ("test:memory", ""),
    "liftandcarry": ("test:lift", ""),
    "surprise": ("test:surprise", ""),
    "skillsoftaccess": (softs.JACK, ""),
    "skillwire": (softs.WIRES, ""),
    "activesoft": (softs.ACTIVE, ""),
    "skillsoft": (softs.KNOW, ""),
    "hardwire": (softs.HARDWIRE, ""),
    "essencemax": ("essence", ""),
    "essencepenalty": ("essence", ""),
    "essencepenaltyt100": ("essence_hundredths", ""),
    "livingpersonaattack": ("matrix:attack", ""),
    "livingpersonasleaze": ("matrix:sleaze", ""),
    "livingpersonadataprocessing": ("matrix:data-processing", ""),
    "livingpersonafirewall": ("matrix:firewall", ""),
    "radiationresist": ("test:resist-damage", "radiation damage"),
    "sonicresist": ("test:resist-damage", "against sonic attacks"),
    "detectionspellresist": ("test:resist-spells", "detection spell"),
    **{
        f"{spell.replace(' ', '')}resist": ("test:resist-spells", spell)
        for spell in (
            *("mental manipulation", "physical manipulation", "mana illusion", "physical illusion"),
            *("direct mana spell", "direct physical spell"),
        )
    },
    **{
        f"decrease{key.lower()}resist": ("test:resist-spells", f"Decrease {attribute.name}")
        for key, attribute in ATTRIBUTES.items()
        if not attribute.special
    },
    "physicalcmrecovery": ("test:healing", "physical damage"),
    "stuncmrecovery": ("test:healing", "stun damage"),
    **{
        f"{harm}armor": ("test:resist-damage", f"{harm} damage")
        for harm in ("fire", "cold", "electricity", "acid", "falling", "radiation")
    },
    **{
        f"{agent}{vector}resist": (f"test:resist-{agent}s", f"by {vector}")
        for agent in ("toxin", "pathogen")
        for vector in ("contact", "ingestion", "inhalation", "injection")
    },
}
ESSENCE_FACTORS = {
    f"{ware}{sort}": f"{ware}_essence_percent"
    for ware in ("cyberware", "bioware")
    for sort in ("esscost", "totalessmultiplier")
}
# Their values are percentages, of which only whole multiples have a target.
_DEARER = {
    "skillcategorykarmacostmultiplier": learning.RANKS,
    "skillgroupcategorykarmacostmultiplier": learning.RANKS,
    "skillcategoryspecializationkarmacostmultiplier": learning.SPECIALIZATIONS,
    "skillcategorypointcostmultiplier": learning.POINTS,
}
_BARS = {
    **dict.fromkeys(("blockskilldefault", "blockskillcategorydefault"), learning.NO_DEFAULT),
    "skillgroupcategorydisable": learning.NO_GROUPS,
}
_STACKS = {
    "attribute:REA": "reflexes",
    "initiative_dice": "reflexes",
    "attribute:AGI": "muscle",
    "attribute:STR": "muscle",
}


def sort_of(node: Node) -> str:
    return node.word("improvementttype", "improvementtype")


def effect(target: str, value: int, *, group: str = "", condition: str = "") -> Effect:
    return Effect(target=target, value=max(-MOST, min(MOST, value)), group=group, condition=clipped(condition))


def attribute_of(node: Node) -> str:
    return node.line("improvedname").upper().removesuffix("BASE")


def effect_of(node: Node, target: str, value: int, situation: str, condition: str) -> Effect:
    group = node.word("unique")
    if sort_of(node) in _DEARER or sort_of(node) in _BARS:
        # Several of Chummer's stand for one of ours.
        group = "learning"
    elif group.startswith("precedence"):
        group = _STACKS.get(target, group)
    elif group == "group0":
        group = "skin"
    if excluded := node.line("exclude"):
        situation = (in_words(excluded) or "") if sort_of(node) == "limitmodifier" else f"not {excluded}"
    words = ", ".join(dict.fromkeys(filter(None, (situation, condition))))
    return effect(target, value, group=clipped(group), condition=words)


def aims_of(library: Library, node: Node, knowledge: Mapping[str, str]) -> Iterator[tuple[str, int, str]]:
    """Each is a target, a value and a situation. `knowledge` has the keys of the runner's own skills, by name."""
    sort, value, name = sort_of(node), node.whole("val"), node.line("improvedname")
    key, attribute = key_for(name), attribute_of(node)
    if sort in PLAIN:
        if PLAIN[sort][0] == "essence":
            yield "essence_hundredths", int(node.number("val") % 1 * 100), ""
        yield PLAIN[sort][0], value, PLAIN[sort][1]
    elif sort in ESSENCE_FACTORS:
        yield ESSENCE_FACTORS[sort], value - 100, ""
    elif sort == "attribute" and attribute in ATTRIBUTES:
        family, times = "total" if ATTRIBUTES[attribute].special else "attribute", node.whole("rating") or 1
        yield f"{family}:{attribute}", node.whole("aug") * times, ""
        yield f"maximum:{attribute}", node.whole("max") * times, ""
    elif sort in ("skillattribute", "skilllinkedattribute") and attribute in ATTRIBUTES:
        yield f"linked:{attribute}", value, ""
    elif sort == "limitmodifier" and key in ("physical", "mental", "social", "astral"):
        yield f"limit:{key}", value, ""
    elif sort == "skill" and key not in library.skills and fold(name) in knowledge:
        yield f"skill:{knowledge[fold(name)]}", value, ""
    elif sort == "skill" and key in library.skills:
        yield f"skill:{key}", value, ""
        yield f"aptitude:{key}", node.whole("max"), ""
    elif sort in _DEARER and (skills := _sort_of_skill(key)) and value > 100 and not value % 100:
        yield f"{_DEARER[sort]}:{skills}", value // 100 - 1, ""
    elif sort in _BARS and (skills := _sort_of_skill(key)):
        yield f"{_BARS[sort]}:{skills}", 1, ""
    elif sort == "disablespecializationeffects" and key in library.skills:
        yield f"{learning.NO_SPECIALIZATION}:{key}", 1, ""
    elif sort == "skillgroupdisable" and f"group-{key}" in library.skills:
        yield f"barred:group-{key}", 1, ""
    elif sort == "sprintbonus" and key == "ground" and not value % 100:
        yield "sprint", value // 100, ""
    elif sort == "smartlink":
        yield "smartlink", value or (2 if node.word("improvementsource") == "cyberware" else 1), ""
    elif sort == "unarmeddvphysical":
        yield "unarmed_physical", 1, ""
    else:
        yield from ((target, value, situation) for target, situation in _skill_aims(library, sort, key, name))


def _sort_of_skill(category: str) -> str:
    if category in ("academic", "professional"):
        return learning.SCHOOLING
    return key if (key := category.removesuffix("-active")) in SKILL_CATEGORIES else ""


def _skill_aims(library: Library, sort: str, key: str, name: str) -> Iterator[tuple[str, str]]:
    category = key.removesuffix("-active")
    if sort == "skillcategory" and key in KNOWLEDGE_SORTS:
        yield f"skill:{key}", ""
    elif sort == "skillcategory" and category in SKILL_CATEGORIES:
        yield f"category:{category}", ""
    elif sort == "skillgroup" and f"group-{key}" in library.skills:
        yield f"group:{key}", ""
    elif GUID.match(name):
        return
    elif sort == "spellcategory":
        yield "skill:spellcasting", f"{name.lower()} spell"
    elif sort == "spelldicepool":
        yield "skill:spellcasting", name
    elif (
        sort in ("weaponskillaccuracy", "weaponcategorydv")
        and key in library.skills
        and library.skills[key].category == "combat"
    ):
        yield f"{'damage' if sort == 'weaponcategorydv' else 'accuracy'}:{key}", ""
    elif sort == "weaponcategorydice":
        yield "category:combat", f"with {name.lower()}"
