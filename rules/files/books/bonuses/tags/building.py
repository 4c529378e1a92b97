"""Bonuses to what a runner may learn and buy, and at what price."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from rules.all_systems.goods import NO_RESTRICTED_WARE, RESTRICTED_GEAR
from rules.engine.base import limits
from rules.engine.base.text import Label, format_signed, in_english, msg
from rules.engine.catalogue.definition_checks import key_for
from rules.engine.content.definitions import KNOWLEDGE
from rules.engine.content.entries import SUBJECT
from rules.files.books.bonuses.bonus import Bonus, BonusReader
from rules.files.books.reading import Reading
from rules.files.chummer.effects.conditions import phase_of
from rules.files.chummer.effects.targets import skill_sort
from rules.files.chummer.save.node import Node
from rules.sr5.content.definitions import ATTRIBUTES
from rules.sr5_sra.sheet import learning, perks
from rules.sr5_sra.sheet.reputation import ERASED

_DISCOUNT, _EXPERTISE = "-10", "3"


def _amount(target: str) -> BonusReader:
    return lambda bonus, _: bonus.add(target, bonus.node.text("val") or bonus.node.own_text)


def _switch(target: str, value: str = "1") -> BonusReader:
    return lambda bonus, _: bonus.add(target, value, per_rating=False)


def _by_hand(words: Label) -> BonusReader:
    return lambda bonus, _: bonus.by_hand(words)


def _of_a_sort(add: Callable[[Bonus, str], None], usual: str = "") -> BonusReader:
    """`usual` is the sort of skill that the tag is about when it names none."""

    def read(bonus: Bonus, reading: Reading) -> None:
        name = bonus.node.name or bonus.node.own_text
        if sort := skill_sort(name) if name else usual:
            add(bonus, sort)
        else:
            bonus.in_words()

    return read


def _for_each_rank(bonus: Bonus, target: str) -> None:
    node = bonus.node
    low, high = (node.whole(bound, 0, limits.RATING) for bound in ("min", "max"))
    bonus.add(target, node.text("val"), from_rank=low, to_rank=high, only_in=phase_of(node))


def _rank_karma(bonus: Bonus, sort: str) -> None:
    _for_each_rank(bonus, f"{learning.RANK_KARMA}:{sort}")


def _percent(family: str) -> BonusReader:
    def add(bonus: Bonus, sort: str) -> None:
        bonus.add(
            f"{learning.PERCENTS[family]}:{sort}", f"({bonus.node.text('val')}) - 100", only_in=phase_of(bonus.node)
        )

    return _of_a_sort(add)


def _bar(family: str) -> BonusReader:
    return _of_a_sort(lambda bonus, sort: bonus.add(f"{family}:{sort}", per_rating=False))


def _least_karma(bonus: Bonus, reading: Reading) -> None:
    """A rank never costs less than 1 here."""
    if bonus.node.whole("val") != 1:
        bonus.in_words()


def _on_a_skill(prefix: str, add: Callable[[Bonus, str], None]) -> BonusReader:
    def read(bonus: Bonus, reading: Reading) -> None:
        node = bonus.node
        key = key_for(node.name or node.own_text or node.element.get("limittoskill", ""))
        if prefix + key in reading.core.skills:
            add(bonus, prefix + key)
        else:
            bonus.in_words()

    return read


def _barred(bonus: Bonus, key: str) -> None:
    bonus.add(f"barred:{key}", per_rating=False)


def _barred_group(bonus: Bonus, reading: Reading) -> None:
    if bonus.only_for or not bonus.ask("group"):
        bonus.by_hand(msg("one skill group of your choice cannot be learnt"))
    else:
        _barred(bonus, SUBJECT)


def _group_rank(bonus: Bonus, key: str) -> None:
    bonus.add(f"group:{key.removeprefix('group-')}", bonus.node.text("val"))


def _expertise(bonus: Bonus, key: str) -> None:
    bonus.ask("text")
    bonus.add(f"skill:{key}", _EXPERTISE, condition=msg("in the field of expertise").key)


def _attribute_karma(bonus: Bonus, reading: Reading) -> None:
    if bonus.node.name in ATTRIBUTES:
        _for_each_rank(bonus, f"{learning.ATTRIBUTE_KARMA}:{bonus.node.name}")
    else:
        bonus.in_words()


def _nuyen(bonus: Bonus, reading: Reading) -> None:
    plain = replace(bonus, node=Node.of(bonus.node.tag, val=bonus.node.own_text))
    plain.add(perks.THOUSANDS, f"({bonus.node.own_text}) / 1000")
    if bonus.node.element.get("condition"):
        bonus.by_hand(msg("that money buys only stolen goods"))


def _restricted_gear(bonus: Bonus, reading: Reading) -> None:
    for _ in range(bonus.node.whole("amount", 0, limits.EFFECTS) or 1):
        bonus.add(RESTRICTED_GEAR, bonus.node.text("availability"), per_rating=False)


def _availability(bonus: Bonus, reading: Reading) -> None:
    if values := bonus.values(bonus.node.own_text):
        bonus.by_hand(msg("%(change)s to the availability of what is bought in play", change=format_signed(values[0])))
    else:
        bonus.in_words()


def _discount(bonus: Bonus, sorts: Mapping[str, Label]) -> None:
    names = {in_english(name): key for key, name in sorts.items()}
    if bonus.only_for or not names or not bonus.ask("choice", names):
        bonus.in_words()
        return
    for name, key in names.items():
        bonus.add(f"{perks.PRICE}:{key}", _DISCOUNT, only_for=(name,), per_rating=False)


def _dealer(bonus: Bonus, reading: Reading) -> None:
    named = {key_for(node.own_text) for node in bonus.node.all("category")}
    _discount(bonus, {key: name for key, name in perks.CRAFT.items() if key in named})


def _contact(bonus: Bonus, reading: Reading) -> None:
    if not bonus.ask("text"):
        bonus.by_hand(msg("it works through one contact, to name in its notes"))


READERS: Mapping[str, BonusReader] = {
    "skilldisable": _on_a_skill("", _barred),
    "skillgroupdisable": _on_a_skill("group-", _barred),
    "skillgroupdisablechoice": _barred_group,
    "skillgroupcategorydisable": _bar(learning.NO_GROUPS),
    "blockskillcategorydefaulting": _bar(learning.NO_DEFAULT),
    "allowskilldefaulting": _by_hand(msg("may roll skills untrained, as a runner does")),
    "activeskillkarmacost": _of_a_sort(_rank_karma, learning.ACTIVE),
    "knowledgeskillkarmacost": _of_a_sort(_rank_karma, KNOWLEDGE),
    "skillcategorykarmacost": _of_a_sort(_rank_karma),
    "knowledgeskillkarmacostmin": _least_karma,
    "skillcategorykarmacostmultiplier": _percent(learning.RANKS),
    "skillgroupcategorykarmacostmultiplier": _percent(learning.RANKS),
    "skillcategoryspecializationkarmacostmultiplier": _percent(learning.SPECIALIZATIONS),
    "skillcategorypointcostmultiplier": _percent(learning.POINTS),
    "attributekarmacost": _attribute_karma,
    "skillgrouplevel": _on_a_skill("group-", _group_rank),
    "selectexpertise": _on_a_skill("", _expertise),
    "knowledgeskillpoints": _amount(perks.KNOWLEDGE_POINTS),
    "nativelanguagelimit": _amount("native_languages"),
    "metageniclimit": _amount(perks.METAGENIC),
    "nuyenmaxbp": _amount(perks.CONVERSION),
    "nuyenamt": _nuyen,
    "restrictedgear": _restricted_gear,
    "availability": _availability,
    "blackmarketdiscount": lambda bonus, _: _discount(bonus, perks.GOODS),
    "dealerconnection": _dealer,
    "selectcontact": _contact,
    "contactkarma": _amount(perks.CONTACT_COST),
    "contactkarmaminimum": _amount(perks.CONTACT_LEAST),
    "friendsinhighplaces": _switch(perks.HIGH_CONTACTS, str(perks.HIGH_CONTACT_FACTOR)),
    "mademan": _by_hand(msg("the favours that the syndicate does, and those that it asks")),
    "excon": _switch(NO_RESTRICTED_WARE),
    "erased": _switch(ERASED),
}
