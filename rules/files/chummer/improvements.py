"""Turns Chummer's improvements into effects, and hands them to the things that give them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rules.core import limits
from rules.core.customs import key_for
from rules.core.entries import Effect
from rules.core.typed import fold
from rules.files.chummer.node import Node, clipped
from rules.sr5.definitions import ATTRIBUTES, SKILL_CATEGORIES, SKILLS

METATYPE = "metatype"
_MOST = 100
_OWNER_SUFFIX = re.compile(r"(wireless|pair)+$")
_KNOWLEDGE = ("academic", "professional", "street", "interest", "language")

# By type, a target and the situation that narrows it.
_PLAIN = {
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
_ESSENCE_FACTORS = {
    f"{ware}{sort}": f"{ware}_essence_percent"
    for ware in ("cyberware", "bioware")
    for sort in ("esscost", "totalessmultiplier")
}
RANKS = ("skillbase", "skilllevel")
GROUP_RANKS = ("skillgroupbase", "skillgrouplevel")
# What these do is stored again elsewhere in the save.
_BOOKKEEPING = {
    *(*RANKS, *GROUP_RANKS, "text", "restricted", "specialtab", "specialskills", "specificquality", "mentorspirit"),
    *("paragon", "tradition", "gear", "weapon", "addcontact", "contactforcedloyalty", "contactmakefree"),
    *("contactforcegroup", "prototypetranshuman", "adeptpowerfreelevels", "critterpower", "spell", "freeware"),
    *("complexform", "metamagic", "martialart", "attribute"),
}
_SETTLED_SOURCES = ("essenceloss", "essencelosschargen", "edgeuse", "armorencumbrance", "initiation", "submersion")
_STACKS = {
    "attribute:REA": "reflexes",
    "initiative_dice": "reflexes",
    "attribute:AGI": "muscle",
    "attribute:STR": "muscle",
}


@dataclass(frozen=True, slots=True)
class Given:
    effects: tuple[Effect, ...] = ()
    unread: tuple[str, ...] = ()
    """The improvements that no effect can stand for, in Chummer's words."""


def sort_of(node: Node) -> str:
    return node.word("improvementttype", "improvementtype")


def is_enabled(node: Node) -> bool:
    return node.flag("enabled", default=True) and node.word("condition") != "create"


def effect(target: str, value: int, *, group: str = "", condition: str = "") -> Effect:
    return Effect(target=target, value=max(-_MOST, min(_MOST, value)), group=group, condition=clipped(condition))


def _with_limit_modifiers(save: Node) -> list[Node]:
    """An improvement names its limit through a modifier, whose guid may be stale. One that none names is hand-made."""
    listed = save.all("limitmodifiers/limitmodifier")
    modifiers = {node.word(tag): node for node in listed for tag in ("name", "guid") if node.word(tag)}
    nodes, named = [], set()
    for node in save.all("improvements/improvement"):
        modifier = None
        if sort_of(node) == "limitmodifier":
            modifier = modifiers.get(node.word("improvedname")) or modifiers.get(node.word("unique"))
            named.add(modifier.name if modifier else "")
        nodes.append(node.changed(improvedname=modifier.text("limit")) if modifier else node)
    return nodes + [
        Node.of(
            "improvement",
            improvementttype="LimitModifier",
            improvedname=node.text("limit"),
            val=node.text("bonus"),
            condition=node.text("condition"),
            improvementsource="Custom",
            customname=node.name,
            sourcename=node.name,
        )
        for node in listed
        if node.name not in named
    ]


class Improvements:
    def __init__(self, save: Node) -> None:
        self.nodes = _with_limit_modifiers(save)
        self._unclaimed: dict[str, list[Node]] = defaultdict(list)
        self._enabled: dict[tuple[str, str], list[Node]] = defaultdict(list)
        # Cyber-Singularity Seeker's bonus is stored under a name of its own.
        seekers = {
            f"seeker {n.word('improvedname')}": n.word("sourcename") for n in self.nodes if sort_of(n) == "seeker"
        }
        for node in self.nodes:
            source = node.word("improvementsource")
            if is_enabled(node):
                self._enabled[sort_of(node), node.word("improvedname")].append(node)
            if source in ("metatype", "metavariant"):
                self._unclaimed[METATYPE].append(node)
            elif source not in _SETTLED_SOURCES:
                owner = _OWNER_SUFFIX.sub("", node.word("sourcename"))
                self._unclaimed[seekers.get(owner, owner)].append(node)

    def total(self, sorts: Iterable[str], name: str, tag: str = "val") -> int:
        return sum(node.whole(tag) for sort in sorts for node in self._enabled.get((sort, fold(name)), ()))

    def claim(self, owner: str) -> list[Node]:
        return self._unclaimed.pop(owner, []) if owner else []

    def unclaimed(self) -> Iterable[list[Node]]:
        return self._unclaimed.values()


def given_by(nodes: Iterable[Node], *, is_on: bool = True) -> Given:
    """Chummer disables the improvements of a thing that is off. They are kept, for when it is switched on."""
    effects: list[Effect] = []
    unread = []
    for node in nodes:
        if is_on and not is_enabled(node):
            continue
        found = [_effect(node, *aim) for aim in _aims(node) if aim[1]]
        if found and len(effects) + len(found) <= limits.EFFECTS:
            effects += found
        elif found or sort_of(node) not in _BOOKKEEPING:
            words = (
                _spaced(node.line("improvementttype", "improvementtype")),
                node.line("improvedname"),
                node.line("val"),
            )
            unread.append(" ".join(word for word in words if word not in ("", "0")))
    return Given(tuple(effects), tuple(dict.fromkeys(unread)))


def _spaced(name: str) -> str:
    """“ActiveSkillKarmaCost” becomes “active skill karma cost”."""
    return re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower()


def _effect(node: Node, target: str, value: int, situation: str) -> Effect:
    group, condition = node.word("unique"), node.line("condition")
    if group.startswith("precedence"):
        group = _STACKS.get(target, group)
    elif group == "group0":
        group = "bones"
    if excluded := node.line("exclude"):
        situation = excluded if sort_of(node) == "limitmodifier" else f"not {excluded}"
    condition = "" if fold(condition) == "career" else condition
    return effect(target, value, group=clipped(group), condition=condition or situation)


def _aims(node: Node) -> Iterator[tuple[str, int, str]]:
    """Each is a target, a value and a situation."""
    sort, value, name = sort_of(node), node.whole("val"), node.line("improvedname")
    key, attribute = key_for(name), name.upper().removesuffix("BASE")
    if sort in _PLAIN:
        yield _PLAIN[sort][0], value, _PLAIN[sort][1]
    elif sort in _ESSENCE_FACTORS:
        yield _ESSENCE_FACTORS[sort], value - 100, ""
    elif sort == "attribute" and attribute in ATTRIBUTES:
        family, times = "total" if ATTRIBUTES[attribute].special else "attribute", node.whole("rating") or 1
        yield f"{family}:{attribute}", node.whole("aug") * times, ""
        yield f"maximum:{attribute}", node.whole("max") * times, ""
    elif sort in ("skillattribute", "skilllinkedattribute") and attribute in ATTRIBUTES:
        yield f"linked:{attribute}", value, ""
    elif sort == "limitmodifier" and key in ("physical", "mental", "social", "astral"):
        yield f"limit:{key}", value, ""
    elif sort in ("essencepenalty", "essencepenaltyt100"):
        yield "essence" if sort == "essencepenalty" else "essence_hundredths", value, ""
    elif sort == "smartlink":
        yield "smartlink", value or 1, ""
    elif sort == "unarmeddvphysical":
        yield "unarmed_physical", 1, ""
    else:
        yield from ((target, value, situation) for target, situation in _skill_aims(sort, key, name))


def _skill_aims(sort: str, key: str, name: str) -> Iterator[tuple[str, str]]:
    category = key.removesuffix("-active")
    if (sort == "skill" and key in SKILLS) or (sort == "skillcategory" and key in _KNOWLEDGE):
        yield f"skill:{key}", ""
    elif sort == "skillcategory" and category in SKILL_CATEGORIES:
        yield f"category:{category}", ""
    elif sort == "skillgroup" and f"group-{key}" in SKILLS:
        yield f"group:{key}", ""
    elif sort == "spellcategory":
        yield "skill:spellcasting", f"{name.lower()} spell"
    elif sort == "weaponcategorydice":
        yield "category:combat", f"with {name.lower()}"
