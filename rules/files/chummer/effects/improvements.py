"""Hands a save's improvements to the things that give them, as effects or in words."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from rules.engine.base.parsing import fold
from rules.engine.base.text import Label, format_signed, msg, qualified, rated
from rules.engine.content.entries import Effect
from rules.engine.content.library import Library
from rules.files.chummer.effects.aims import (
    ESSENCE_FACTORS,
    MOST,
    PLAIN,
    aims_of,
    attribute_of,
    effect_of,
    sort_of,
)
from rules.files.chummer.effects.conditions import in_words, is_for_creation
from rules.files.chummer.effects.prices import price_effects
from rules.files.chummer.effects.words import described, worded
from rules.files.chummer.save.formulas import worked_out
from rules.files.chummer.save.node import Node
from rules.sr5.content.definitions import ATTRIBUTES
from rules.sr5_sra.sheet.learning import KNOWLEDGE_SORTS

METATYPE = "metatype"
_OWNER_SUFFIX = re.compile(r"(wireless|pair)+$")
_BONUS_TAGS = {"hardwires": "hardwire"}
RANKS = ("skillbase", "skilllevel")
GROUP_RANKS = ("skillgroupbase", "skillgrouplevel")
# What these do is stored again elsewhere in the save.
_BOOKKEEPING = {
    *(*RANKS, *GROUP_RANKS, "text", "restricted", "specialtab", "specialskills", "specificquality", "mentorspirit"),
    *("paragon", "tradition", "gear", "weapon", "addcontact", "contactforcedloyalty", "contactmakefree"),
    *("contactforcegroup", "prototypetranshuman", "adeptpowerfreelevels", "critterpower", "spell", "freeware"),
    *("complexform", "metamagic", "martialart", "attribute", "attributelevel", "seeker", "art", "echo", "none"),
    *("adeptpower", "adeptpowerfreepoints", "aiprogram", "nuyen", "nuyenexpense"),
}
_COUNTED_ELSEWHERE = ("essenceloss", "essencelosschargen", "edgeuse", "armorencumbrance", "initiation", "submersion")


@dataclass(frozen=True, slots=True)
class Given:
    effects: tuple[Effect, ...] = ()
    unread: tuple[Label, ...] = ()
    """The improvements that no effect can stand for."""
    vague: tuple[Effect, ...] = ()
    """The effects whose condition only Chummer can read."""

    def not_computed(self, targets: Mapping[str, Label], lacking: Iterable[Effect] = ()) -> list[Label]:
        vague = (qualified(worded(each, targets), msg("only in some cases")) for each in self.vague)
        return [*self.unread, *vague, *(worded(each, targets) for each in lacking)]


@dataclass(frozen=True, slots=True)
class Values:
    """Of the enabled improvements of one type that name one thing."""

    total: int
    highest: int
    by_subject: Counter[str]


def is_enabled(node: Node) -> bool:
    return node.flag("enabled", default=True) and not is_for_creation(node)


def from_bonus(node: Node) -> list[Node]:
    """The improvements that a thing's plain bonuses stand for. Older versions did not write them all."""
    bonus, rating = node.first("bonus"), node.whole("rating")
    values = {_BONUS_TAGS.get(tag, tag): worked_out(bonus.text(tag), rating) for tag in bonus.tags}
    return [
        Node.of("improvement", improvementttype=sort, val=f"{value:f}", improvedname=node.text("extra"))
        for sort, value in values.items()
        if value and abs(value) <= MOST and sort in PLAIN
    ]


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
    def __init__(self, library: Library, save: Node) -> None:
        self._library = library
        self.nodes = _with_limit_modifiers(save)
        self._unclaimed: dict[str, list[Node]] = defaultdict(list)
        self._listed: dict[tuple[str, str], list[Node]] = defaultdict(list)
        self._values: dict[tuple[str, str, str], Values] = {}
        self._knowledge = {
            node.word("name"): f"{node.word('type')}:{node.word('name')}"
            for node in save.all("newskills/knoskills/skill")
            if node.word("type") in KNOWLEDGE_SORTS
        }
        # Cyber-Singularity Seeker's bonus is stored under a name of its own.
        seekers = {
            f"seeker {n.word('improvedname')}": n.word("sourcename") for n in self.nodes if sort_of(n) == "seeker"
        }
        for node in self.nodes:
            source = node.word("improvementsource")
            self._listed[sort_of(node), node.word("improvedname")].append(node)
            if source in ("metatype", "metavariant"):
                self._unclaimed[METATYPE].append(node)
            elif source not in _COUNTED_ELSEWHERE:
                owner = _OWNER_SUFFIX.sub("", node.word("sourcename"))
                self._unclaimed[seekers.get(owner, owner)].append(node)

    def listed(self, sort: str, name: str) -> list[Node]:
        return self._listed.get((sort, fold(name)), [])

    def enabled(self, sort: str, name: str) -> list[Node]:
        return list(filter(is_enabled, self.listed(sort, name)))

    def values(self, sort: str, name: str, tag: str) -> Values:
        """Sums the improvements of one type that name one thing.

        Cached, since thousands of things may ask about one name.
        """
        if (key := (sort, fold(name), tag)) not in self._values:
            by_subject, highest = Counter[str](), 0
            for node in self.enabled(sort, name):
                by_subject[node.word("unique")] += node.whole(tag)
                highest = max(highest, node.whole(tag))
            self._values[key] = Values(by_subject.total(), highest, by_subject)
        return self._values[key]

    def total(self, sorts: Iterable[str], name: str) -> int:
        return sum(self.values(sort, name, "val").total for sort in sorts)

    def claim(self, owner: str) -> list[Node]:
        return self._unclaimed.pop(owner, []) if owner else []

    def unclaimed(self) -> Iterable[list[Node]]:
        return self._unclaimed.values()

    def given_by(self, nodes: Iterable[Node], *, is_on: bool = True, levels: int = 1) -> Given:
        """Chummer disables the improvements of a thing that is off. They are kept, for when it is switched on."""
        effects = Counter[Effect]()
        unread: list[Label] = []
        vague: list[Effect] = []
        for node in nodes:
            if (prices := price_effects(node)) and (node.flag("enabled", default=True) or not is_on):
                effects.update(prices)
                continue
            if is_for_creation(node) or (is_on and not is_enabled(node)):
                continue
            sort, condition = sort_of(node), in_words(node.line("condition"))
            aims = [aim for aim in aims_of(self._library, node, self._knowledge) if aim[1]]
            if aims and condition is not None:
                effects.update(effect_of(node, *aim, condition) for aim in aims)
            elif aims:
                vague += [effect_of(node, *aim, "") for aim in aims]
            elif sort not in _BOOKKEEPING and sort not in ESSENCE_FACTORS and (node.number("val") or sort not in PLAIN):
                unread.append(described(sort, node))
            if sort == "attribute" and node.whole("augmax") and (attribute := attribute_of(node)) in ATTRIBUTES:
                highest = qualified(msg("augmented maximum"), ATTRIBUTES[attribute].label)
                unread.append(rated(highest, format_signed(node.whole("augmax"))))
        return Given(tuple(_by_level(effects, levels)), tuple(unread), tuple(vague))


def _by_level(effects: Counter[Effect], levels: int) -> Iterator[Effect]:
    """Merges the effects of a quality's levels. One that every level gives becomes an effect per rating."""
    for each, times in effects.items():
        if times == levels > 1:
            yield each.model_copy(update={"per_rating": True})
        else:
            yield each.model_copy(update={"value": max(-MOST, min(MOST, each.value * (1 if each.group else times)))})
