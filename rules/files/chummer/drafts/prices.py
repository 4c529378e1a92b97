"""Gives each thing the price that the save has for it, where the catalogue's entry has another."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal

from rules.all_systems.gear_rules import GearRules
from rules.engine.base import limits
from rules.engine.base.text import Label, joined, msg
from rules.engine.character.build import Build
from rules.engine.character.sheet import Sheet
from rules.engine.content.entries import Entry
from rules.engine.content.possessions import Possession
from rules.files.chummer.drafts.qualities import karma_paid
from rules.files.chummer.effects.aims import sort_of
from rules.files.chummer.effects.improvements import Improvements
from rules.files.chummer.goods.costs import charged_for
from rules.files.chummer.goods.stock import adapted
from rules.files.chummer.save.node import Node
from rules.files.chummer.save.tally import Tally, once
from rules.files.chummer.story import in_cents
from rules.sr5.sheet.gear_rules import SR5
from rules.sr5_sra.building.martial_arts import TECHNIQUE
from rules.sr5_sra.building.prices import SERVANTS, possession_nuyen
from rules.sr5_sra.building.qualities import worth
from rules.sr5_sra.sheet.perks import METAGENIC

_GOODS = ("cyberware", "armor", "armormod", "weapon", "accessory", "gear", "drug", "vehicle", "mod", "weaponmount")
_STYLE, _TECHNIQUE, _SCHOOLING = 7, 5, 10_000
_BONDING = {"power": 6, "weapon": 3, "alchemical": 3, "disenchanting": 3}
_METAMAGIC_FOCI = ("centering", "flexible", "masking", "spell shaping")
_PROBE = Decimal(1_000_000)
_CENT = Decimal("0.01")


class SavePrices:
    def __init__(self, sheet: Sheet, save: Node, improvements: Improvements) -> None:
        self._sheet, self._save, self._improvements = sheet, save, improvements
        self._contacts: dict[str, set[str]] = defaultdict(set)
        for node in improvements.nodes:
            self._contacts[sort_of(node)].add(node.word("improvedname"))

    def applied(self, sources: Mapping[str, Sequence[Node]], tally: Tally | None) -> Build:
        """`sources` has the elements that each possession stands for, its own first."""
        build, kept = self._sheet.build, list[Label]()
        possessions = dict(build.possessions)
        for key, nodes in ((key, sources[key]) for key in build.possessions if sources.get(key)):
            item = possessions[key]
            possessions[key] = self._with_karma(self._with_nuyen(item, nodes), nodes)
            if item.entry.id and possessions[key] is not item:
                kept.append(item.label)
        if kept and tally:
            tally.notes.append(
                msg("These keep the price that the save gives them: %(names)s.", names=joined(once(kept)))
            )
        return replace(build, possessions=possessions | dict(_schooling(self._save)))

    def _with_nuyen(self, item: Possession, nodes: Sequence[Node]) -> Possession:
        charged = sum((charged_for(node) for node in nodes if node.tag in _GOODS), Decimal(0))
        return priced_at(self._sheet, item, charged)

    def _with_karma(self, item: Possession, nodes: Sequence[Node]) -> Possession:
        node = nodes[0]
        match node.tag:
            case "quality":
                return self._quality(item, [each for each in nodes if each.tag == "quality"])
            case "martialart":
                return _art(item, 0 if node.flag("isquality") else node.whole("cost") or _STYLE)
            case "martialarttechnique":
                style = node.host or node
                is_first = node.element is next(each.element for each in style.all(f"{node.listed_in}/{node.tag}"))
                # A style's own rule makes one of its techniques free.
                return _art(item, 0 if is_first and not (item.entry.kind == TECHNIQUE and item.host) else _TECHNIQUE)
            case "contact":
                return self._contact(item, node)
            case "gear" if item.entry.kind == "focus" and item.bonded and not (item.entry.id or item.entry.replaces):
                name = node.word("name")
                factor = 3 if name.startswith(_METAMAGIC_FOCI) else _BONDING.get(name.partition(" ")[0], 2)
                return _costing(item, factor * item.rating)
        if item.entry.kind in SERVANTS and not node.whole("services"):
            return item.model_copy(update={"bonded": False})
        return item

    def _quality(self, item: Possession, levels: Sequence[Node]) -> Possession:
        karma, first = sum(karma_paid(self._save, self._improvements, node) for node in levels), levels[0]
        facts = {
            "metagenic": first.flag("metagenic") or first.flag("metagenetic"),
            "outside_cap": not first.flag("contributetolimit", default=True)
            or first.word("qualitytype") == "lifemodule",
        }
        return quality_at(SR5, self._sheet, item, karma, facts)

    def _contact(self, item: Possession, node: Node) -> Possession:
        guid = node.word("guid")
        is_free = (
            node.flag("free") or guid in self._contacts["contactmakefree"] or node.word("type") not in ("", "contact")
        )
        ties = node.flag("family") + 2 * node.flag("blackmail")
        item = _costing(item, -item.entry.connection - item.entry.loyalty if is_free else ties)
        is_group = node.flag("group") or guid in self._contacts["contactforcegroup"]
        return adapted(item, outside_cap=True) if is_group else item


def priced_at(sheet: Sheet, item: Possession, charged: Decimal) -> Possession:
    if item.entry.kind == "lifestyle" or abs(charged - possession_nuyen(sheet, item)) < _CENT:
        return item
    # The price of one pack, before its grade and the runner's own discounts.
    factor = possession_nuyen(sheet, item.model_copy(update={"price": _PROBE})) / _PROBE
    price = in_cents(max(Decimal(0), min(charged / (factor or 1), Decimal(limits.NUYEN))))
    if item.entry.open_price and price < item.model_copy(update={"price": None}).list_price:
        item = adapted(item, open_price=False)
    return item.model_copy(update={"price": price})


def quality_at(
    gear_rules: GearRules, sheet: Sheet, item: Possession, karma: int, facts: Mapping[str, bool]
) -> Possession:
    """`facts` has the save's `metagenic`, and any other field that a custom entry is to take."""
    if item.entry.talent:
        return item
    if item.entry.id:
        # Older saves do not mark all that is metagenic, and a mark matters only to a changeling.
        is_changeling = sheet.bonuses.total(METAGENIC) > 0
        facts = {"metagenic": facts["metagenic"]} if is_changeling and karma else {}
    if any(getattr(item.entry, name) != value for name, value in facts.items()):
        item = adapted(item, **facts)
    if worth(gear_rules, sheet, item) == karma:
        return item
    return adapted(_costing(item, karma), karma_if=(), karma_change=0)


def _costing(item: Possession, karma: int) -> Possession:
    if item.karma == karma:
        return item
    entry, held = item.entry, item.rating
    levels = range(entry.min_rating, entry.max_rating + 1) if held and len(entry.karma) > 1 else ()
    # Fewer levels cost their share of it, and further ones the usual price.
    prices = [
        int(karma * level / held)
        if level <= held
        else karma + item.model_copy(update={"rating": level}).karma - item.karma
        for level in levels
    ]
    return adapted(item, karma=tuple(max(-1000, min(1000, price)) for price in prices or [karma]), karma_for={})


def _art(item: Possession, karma: int) -> Possession:
    item = _costing(item, karma)
    return adapted(item, outside_cap=True) if item.entry.kind == "quality" else item


def _schooling(save: Node) -> Iterator[tuple[str, Possession]]:
    if count := sum(grade.flag("schooling") for grade in save.all("initiationgrades/initiationgrade")):
        entry = Entry(kind="gear", name=str(msg("Schooling for an initiation")), nuyen=(Decimal(_SCHOOLING),))
        yield "schooling", Possession(entry=entry, quantity=count)
