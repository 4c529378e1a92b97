"""The improvements that change what a runner's ranks cost, or the budgets of a draft."""

from rules.all_systems.goods import RESTRICTED_GEAR
from rules.engine.base import limits
from rules.engine.content.definitions import KNOWLEDGE
from rules.engine.content.entries import Effect
from rules.files.chummer.effects.aims import attribute_of, effect, sort_of
from rules.files.chummer.effects.conditions import phase_of
from rules.files.chummer.effects.targets import skill_sort
from rules.files.chummer.save.node import Node
from rules.sr5.content.definitions import ATTRIBUTES
from rules.sr5_sra.sheet import learning, perks

_AMOUNTS = {
    **dict.fromkeys(("metageneticlimit", "metageniclimit"), perks.METAGENIC),
    "freeknowledgeskills": perks.KNOWLEDGE_POINTS,
    "nuyenmaxbp": perks.CONVERSION,
    "contactkarmadiscount": perks.CONTACT_COST,
    "contactkarmaminimum": perks.CONTACT_LEAST,
}
_PERCENTS = {
    **dict.fromkeys(("skillcategorykarmacostmultiplier", "skillgroupcategorykarmacostmultiplier"), learning.RANKS),
    "skillcategoryspecializationkarmacostmultiplier": learning.SPECIALIZATIONS,
    "skillcategorypointcostmultiplier": learning.POINTS,
}
_BY_RANK = {"activeskillkarmacost": learning.ACTIVE, "knowledgeskillkarmacost": KNOWLEDGE, "skillcategorykarmacost": ""}
_OLD_RESTRICTED_GEAR = 24


def price_effects(node: Node) -> list[Effect]:
    """None for an improvement of another sort, or for a whole multiple of a price, which `aims_of` reads."""
    sort, name = sort_of(node), node.line("improvedname")
    if sort in _AMOUNTS:
        return [effect(_AMOUNTS[sort], node.whole("val"))]
    if sort == "nuyen":
        return [effect(perks.THOUSANDS, thousands)] if (thousands := round(node.number("val") / 1000)) else []
    if sort == "restrictedgear":
        return [effect(RESTRICTED_GEAR, node.whole("val") or _OLD_RESTRICTED_GEAR)]
    if sort == "friendsinhighplaces":
        return [effect(perks.HIGH_CONTACTS, perks.HIGH_CONTACT_FACTOR)]
    if sort in _PERCENTS and node.whole("val") % 100 and (skills := skill_sort(name)):
        percent = effect(f"{learning.PERCENTS[_PERCENTS[sort]]}:{skills}", node.whole("val") - 100)
        return [percent.model_copy(update={"only_in": phase_of(node)})]
    if sort in _BY_RANK and (skills := skill_sort(name) if name else _BY_RANK[sort]):
        return _by_rank(node, f"{learning.RANK_KARMA}:{skills}")
    if sort == "attributekarmacost" and attribute_of(node) in ATTRIBUTES:
        return _by_rank(node, f"{learning.ATTRIBUTE_KARMA}:{attribute_of(node)}")
    return []


def _by_rank(node: Node, target: str) -> list[Effect]:
    """A change that stops at some rank is undone from the next."""
    low, high = (node.whole(bound, 0, limits.RATING - 1) for bound in ("min", "max"))
    steps = [(low, node.whole("val")), *([(high + 1, -node.whole("val"))] if high else [])]
    return [
        effect(target, value).model_copy(update={"from_rank": rank, "only_in": phase_of(node)}) for rank, value in steps
    ]
