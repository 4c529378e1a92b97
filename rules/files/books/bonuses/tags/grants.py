"""Bonuses that give other things for free."""

from collections.abc import Mapping
from decimal import Decimal

from rules.engine.base import limits
from rules.engine.base.text import book_name, format_signed, joined, msg, qualified
from rules.engine.content.entries import Entry, Included
from rules.files.books.bonuses.bonus import Bonus, BonusReader
from rules.files.books.conditions import QUALITIES, WARE
from rules.files.books.grants import STYLES, as_included, grant, include, included, taught_by
from rules.files.books.reading import Reading
from rules.files.chummer.save.node import Node, clipped

_GEAR = "gear/gears"
_DEEPEST = 3


def _qualities(bonus: Bonus, reading: Reading) -> None:
    for node in bonus.node.all("addquality") or [bonus.node]:
        marks = node.element.attrib
        how = {"taken_for": marks.get("select", ""), "rating": marks.get("rating", 0), "only_for": bonus.only_for}
        grant(bonus.draft, reading, node.own_text, QUALITIES, **how)
        if marks.get("contributetobp", "").lower() == "true":
            bonus.by_hand(msg("the karma for %(name)s", name=book_name(clipped(node.own_text))))


def _one_quality(bonus: Bonus, reading: Reading) -> None:
    nodes = bonus.node.all("quality")[: limits.EFFECTS]
    names = [clipped(node.own_text) for node in nodes]
    if bonus.only_for or not bonus.ask("choice", names):
        bonus.by_hand(msg("comes with one of %(names)s", names=joined(map(book_name, names))))
        return
    for name in names:
        grant(bonus.draft, reading, name, QUALITIES, only_for=(name,))
    paid = (node.own_text for node in nodes if node.element.get("contributetobp", "").lower() == "true")
    if priced := {clipped(name): record.node for name in paid if (record := reading.records.find(name, QUALITIES))}:
        fields = bonus.draft.fields
        fields["karma_for"] = {name: node.whole("karma", -1000, 1000) for name, node in priced.items()}
        if not any(fields.get("karma", ())):
            fields["same_in_play"] = not any(node.flag("doublecareer", default=True) for node in priced.values())
    if flaws := bonus.node.all("discountqualities/quality")[: limits.EFFECTS]:
        offers = (qualified(book_name(clipped(flaw.own_text)), _discount(flaw)) for flaw in flaws)
        bonus.by_hand(msg("one flaw can come with it, and changes its karma as shown: %(flaws)s", flaws=joined(offers)))


def _discount(flaw: Node) -> str:
    return format_signed(Node.of("discount", val=flaw.element.get("discount", "")).whole("val", -1000, 1000))


def _given_gear(node: Node, reading: Reading, depth: int = 0, **how: object) -> Included | None:
    children = node.all("children/child") if depth < _DEEPEST else []
    if inside := tuple(filter(None, (_given_gear(child, reading, depth + 1) for child in children))):
        how["includes"] = inside
    rating, quantity = node.whole("rating", 0, limits.RATING), node.whole("quantity", 0, limits.QUANTITY) or 1
    return included(reading.records.find(node.name, _GEAR), reading, rating=rating, quantity=quantity, **how)


def _gear(bonus: Bonus, reading: Reading) -> None:
    if part := _given_gear(bonus.node, reading, only_for=bonus.only_for):
        include(bonus.draft, part)
    else:
        bonus.in_words()


def _ware(bonus: Bonus, reading: Reading) -> None:
    record = reading.records.find(bonus.node.name, *WARE)
    if not (entry := record and (record.core or reading.entry_of(record))):
        bonus.in_words()
        return
    include(bonus.draft, as_included(entry, only_for=bonus.only_for))
    # What is given costs nothing, but an implant still takes its toll.
    bonus.add("essence_hundredths", str(-int(100 * next(iter(entry.essence), Decimal(0)))))


def _martial_art(bonus: Bonus, reading: Reading) -> None:
    style = reading.records.find(bonus.node.own_text, STYLES)
    if style and style.node.flag("isquality"):
        bonus.draft.fields["holds"] = taught_by(style, reading)
    else:
        grant(bonus.draft, reading, bonus.node.own_text, STYLES, only_for=bonus.only_for)


def _contact(bonus: Bonus, reading: Reading) -> None:
    node, name = bonus.node, msg("Group contact") if bonus.node.has("group") else msg("Contact")
    contact = Entry(
        id=f"contact.{bonus.draft.record.id}",
        kind="contact",
        name=name.key,
        connection=node.whole("connection", 0, limits.RATING) or 1,
        loyalty=node.whole("forcedloyalty" if node.has("forcedloyalty") else "loyalty", 0, limits.RATING) or 1,
    )
    include(bonus.draft, as_included(contact, only_for=bonus.only_for))
    if not node.has("connection"):
        bonus.by_hand(msg("the contact's Connection, which the GM sets"))
    bonus.ask("text")


def _suspension(bonus: Bonus, reading: Reading) -> None:
    """The quality says what suspends it: see `conditions.py`."""
    if not reading.records.find(bonus.node.own_text, QUALITIES):
        bonus.in_words()


READERS: Mapping[str, BonusReader] = {
    **dict.fromkeys(("addqualities", "addquality", "freequality"), _qualities),
    "selectquality": _one_quality,
    "addgear": _gear,
    "addware": _ware,
    "martialart": _martial_art,
    "addcontact": _contact,
    "disablequality": _suspension,
}
