"""The effects that an improvement stands for."""

import re
from collections.abc import Iterator, Mapping

from rules.engine.base.parsing import fold
from rules.engine.catalogue.definition_checks import key_for
from rules.engine.content.entries import Effect
from rules.engine.content.library import Library
from rules.files.chummer.effects.conditions import in_words
from rules.files.chummer.effects.targets import (
    AMOUNTS,
    LIMITS,
    SWITCHES,
    category_target,
    group_of,
    linked_target,
    pace_aims,
)
from rules.files.chummer.effects.words import GUID
from rules.files.chummer.save.node import Node, clipped
from rules.sr5.content.definitions import ATTRIBUTES, SKILL_CATEGORIES
from rules.sr5_sra.sheet import learning, softs
from rules.sr5_sra.sheet.skill_use import ROLL_WITH, STYLE

MOST = 100

# By type, a target and the situation that narrows it.
PLAIN = AMOUNTS | {
    "physicalcm": ("physical_boxes", ""),
    "stuncm": ("stun_boxes", ""),
    "cmoverflow": ("overflow_boxes", ""),
    "cmthreshold": ("wound_step", ""),
    "cmthresholdoffset": ("ignored_boxes", ""),
    "cmsharedthresholdoffset": ("ignored_boxes", ""),
    "lifestylecost": ("lifestyle_percent", ""),
    "basiclifestylecost": ("lifestyle_percent", ""),
    "adeptpowerpoints": ("power_points", ""),
    "nativelanguagelimit": ("native_languages", ""),
    "drainresistance": ("test:resist-drain", ""),
    "fadingresistance": ("test:resist-fading", ""),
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
}
_PACE = re.compile(r"(walk|run|sprint)(?:(speed)|(?:multiplier|bonus)(percent)?)")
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


def sort_of(node: Node) -> str:
    return node.word("improvementttype", "improvementtype")


def effect(target: str, value: int, *, group: str = "", condition: str = "") -> Effect:
    return Effect(target=target, value=max(-MOST, min(MOST, value)), group=group, condition=clipped(condition))


def attribute_of(node: Node) -> str:
    return node.line("improvedname").upper().removesuffix("BASE")


def effect_of(node: Node, target: str, value: int, situation: str, condition: str) -> Effect:
    sort, excluded, narrowed = sort_of(node), node.line("exclude"), {}
    group = group_of(node.text("unique").lower(), target)
    if sort in _DEARER or sort in _BARS:
        # Several of Chummer's stand for one of ours.
        group = "learning"
    elif sort == "skillspecializationoption":
        group, situation = "", node.line("unique")
    elif sort == "swapskillattribute":
        narrowed = {"only_on": f"skill:{key_for(node.line('target'))}"}
    elif sort == "limitmodifier":
        situation = in_words(excluded) or ""
    elif excluded:
        narrowed = {"not_on": f"skill:{key_for(excluded)}"}
    words = ", ".join(dict.fromkeys(filter(None, (situation, condition))))
    return effect(target, value, group=clipped(group), condition=words).model_copy(update=narrowed)


def aims_of(library: Library, node: Node, knowledge: Mapping[str, str]) -> Iterator[tuple[str, int, str]]:
    """Each is a target, a value and a situation. `knowledge` has the keys of the runner's own skills, by name."""
    sort, value, name = sort_of(node), node.whole("val"), node.line("improvedname")
    key, attribute = key_for(name), attribute_of(node)
    if sort in PLAIN:
        if PLAIN[sort][0] == "essence":
            yield "essence_hundredths", int(node.number("val") % 1 * 100), ""
        yield PLAIN[sort][0], value, PLAIN[sort][1]
    elif sort in SWITCHES:
        yield SWITCHES[sort][0], 1, SWITCHES[sort][1]
    elif pace := _PACE.fullmatch(sort):
        aims = pace_aims(key, pace[1], value, replaces=bool(pace[2]), is_percent=bool(pace[3]))
        yield from ((target, amount, "") for target, amount in aims)
    elif sort == "skillspecializationoption" and key in library.skills:
        yield f"{STYLE}:{key}", 1, ""
    elif sort == "swapskillattribute" and attribute in ATTRIBUTES and key_for(node.line("target")) in library.skills:
        yield f"{ROLL_WITH}:{attribute}", 1, ""
    elif sort in ESSENCE_FACTORS:
        yield ESSENCE_FACTORS[sort], value - 100, ""
    elif sort == "attribute" and attribute in ATTRIBUTES:
        family, times = "total" if ATTRIBUTES[attribute].special else "attribute", node.whole("rating") or 1
        yield f"{family}:{attribute}", node.whole("aug") * times, ""
        yield f"minimum:{attribute}", node.whole("min") * times * (family == "attribute"), ""
        yield f"maximum:{attribute}", node.whole("max") * times, ""
    elif sort in ("skillattribute", "skilllinkedattribute") and attribute in ATTRIBUTES:
        yield linked_target(attribute), value, ""
    elif sort == "limitmodifier" and key in LIMITS:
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
    elif sort == "smartlink":
        yield "smartlink", value or (2 if node.word("improvementsource") == "cyberware" else 1), ""
    else:
        yield from ((target, value, situation) for target, situation in _skill_aims(library, sort, key, name))


def _sort_of_skill(category: str) -> str:
    if category in ("academic", "professional"):
        return learning.SCHOOLING
    return key if (key := category.removesuffix("-active")) in SKILL_CATEGORIES else ""


def _skill_aims(library: Library, sort: str, key: str, name: str) -> Iterator[tuple[str, str]]:
    if sort == "skillcategory" and (target := category_target(name)):
        yield target, ""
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
