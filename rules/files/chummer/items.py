"""Makes one possession from one element of a save."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from math import ceil
from typing import Any

from rules.core import limits
from rules.core.catalogue import completed
from rules.core.entries import Entry
from rules.core.errors import RuleError
from rules.core.possessions import Possession
from rules.core.schema import at, read_schema
from rules.core.sheet import Sheet
from rules.core.text import msg
from rules.core.typed import fold
from rules.fifth.kinds import KINDS
from rules.files.chummer import ware
from rules.files.chummer.figures import figures_of, power_points
from rules.files.chummer.improvements import Improvements, given_by
from rules.files.chummer.matching import kind_of, stock_for
from rules.files.chummer.node import Node
from rules.files.chummer.prose import paragraphs, prose
from rules.files.chummer.story import facts
from rules.files.chummer.tally import Tally

_COUNTS = {"spirit": "services", "lifestyle": "months", "drug": "quantity"}
_NICKNAMES = ("weaponname", "armorname", "gearname", "vehiclename", "crittername")
_FACTS = {
    "contact": {"location": "Location", "metatype": "Metatype", "sex": "Sex", "gender": "Gender", "age": "Age"}
    | {"contacttype": "Offers", "preferredpayment": "Payment", "hobbiesvice": "Hobbies", "personallife": "Life"},
    "cyberware": {"location": "Side"},
    "lifestyle": {"name": "Name", "roommates": "Roommates", "city": "City", "district": "District"},
    "mentorspirit": {"advantage": "Advantage", "disadvantage": "Disadvantage"},
    "critterpower": {"action": "Action", "range": "Range", "duration": "Duration"},
    "vehicle": {"physicalcmfilled": "Damage"},
}
_MARKS = {
    **{"prototypetranshuman": "Prototype Transhuman: costs no Essence", "limited": "Limited", "extended": "Extended"},
    **{"family": "Family", "blackmail": "Blackmail", "group": "Group", "fettered": "Fettered"},
}


def adapted(item: Possession, **fields: Any) -> Possession:
    """With an entry of its own, which still counts as the stock one."""
    entry = item.entry
    identity = {"id": "", "replaces": entry.id or entry.replaces}
    return item.model_copy(update={"entry": entry.model_copy(update=identity | fields)})


@dataclass(frozen=True, slots=True)
class ItemMaker:
    sheet: Sheet
    """Of the runner with no possessions, to look up what a thing is taken for."""
    improvements: Improvements
    tally: Tally

    def made(self, node: Node, host: Node | None, host_key: str, *, levels: int = 0, kind: str = "") -> Possession:
        """With a `kind`, it is not looked up in the catalogue."""
        rating = levels or node.whole("force" if node.tag == "spirit" else "rating")
        if node.tag == "power":
            rating += self.improvements.total(["adeptpowerfreelevels"], node.name, "rating")
        owned = self.improvements.claim(node.word("guid"))
        with at(node.name):
            item = None if kind else self._stock(node, rating, owned)
            unread: list[str] = []
            if not item:
                item, unread = self._custom(node, host, kind or kind_of(node), rating, owned)
        item = _as_owned(item.model_copy(update={"host": host_key}), node)
        if item.entry.kind == "implant":
            item = _as_implanted(item, node, rating, is_part=bool(host and host.tag == "cyberware"))
        elif node.tag == "power" and item.power_points != (points := power_points(node)):
            item = adapted(item, power_points=(points,))
        is_known = item.entry.id or item.entry.replaces or node.tag == "contact"
        (self.tally.matched if is_known else self.tally.custom).append(item.label)
        self.tally.unread(item.label, unread)
        by_hand = ["In Chummer: " + "; ".join(unread)] if unread else []
        notes = paragraphs([*_details(node, item), *by_hand, prose(node, "notes")])
        if len(notes) == limits.NOTE:
            self.tally.notes.append(msg("The notes on %(name)s were cut short.", name=item.label))
        return item.model_copy(update={"notes": notes})

    def _stock(self, node: Node, rating: int, owned: list[Node]) -> Possession | None:
        """None too where the catalogue's entry cannot take its rating or its subject."""
        if not (entry := stock_for(node)) or not 0 <= rating <= limits.RATING:
            return None
        subject = node.line("extra") if entry.subject else ""
        if entry.kind == "mentor" and entry.subject:
            subject = self._mentor_gift(entry, node, owned)
        try:
            return completed(
                self.sheet, Possession(entry=entry, rating=rating if entry.max_rating else 0, subject=subject)
            )
        except RuleError:
            return None

    def _mentor_gift(self, entry: Entry, node: Node, owned: list[Node]) -> str:
        """Its options read “Adept” or “Magician, Alchemy”."""
        has_power = any(choice.has("specificpower") for choice in node.all("choice1") + node.all("choice2"))
        role = "Adept" if has_power or self.sheet.build.choices.get("talent") == "adept" else "Magician"
        options = [option for option in entry.subjects if option.startswith(role)]
        skills = {each.word("improvedname") for each in owned}
        return max(options, key=lambda option: fold(option.partition(",")[2]) in skills, default="")

    def _custom(
        self, node: Node, host: Node | None, kind: str, rating: int, owned: list[Node]
    ) -> tuple[Possession, list[str]]:
        figures, given = figures_of(node, kind, rating, host), given_by(owned, is_on=_is_on(node))
        is_rated = node.flag("levels", default=True) and node.tag != "martialart"
        shown = rating if is_rated and 0 <= rating <= limits.RATING else 0
        subject = node.line("extra")
        fields = {
            **figures.fields,
            "kind": kind,
            "name": node.line("baselifestyle", "name", "role") or "?",
            "min_rating": max(1, shown),
            "max_rating": shown,
            "subject": "text" if subject else "",
            "stats": figures.stats,
            "effects": [*figures.effects, *given.effects][: limits.EFFECTS],
        }
        if kind == "contact":
            fields |= {key: node.whole(key, 0, limits.RATING) for key in ("connection", "loyalty")}
            fields["category"] = node.line("role")
        item = Possession(entry=read_schema(Entry, fields), rating=shown, subject=subject, subject_name=subject)
        return item, [*figures.unread, *given.unread, *([f"Rating {rating}"] if rating > limits.RATING else [])]


def _is_on(node: Node) -> bool:
    return node.flag("equipped", default=node.flag("installed", default=True))


def _count(node: Node) -> Decimal:
    tag = _COUNTS.get(node.tag, "qty")
    return node.number(tag) if node.text(tag) else Decimal(1)


def _quantity(node: Node) -> int:
    return max(1, min(limits.QUANTITY, ceil(_count(node))))


def _as_owned(item: Possession, node: Node) -> Possession:
    kind = KINDS[item.entry.kind]
    update: dict[str, object] = {"quantity": _quantity(node), "active": _is_on(node) or not kind.switchable}
    update["wireless"] = node.flag("wirelesson")
    if kind.key == "focus":
        update["bonded"] = node.flag("bonded")
    if node.flag("included") and item.list_price:
        update["price"] = Decimal(0)
    return item.model_copy(update=update)


def _as_implanted(item: Possession, node: Node, rating: int, *, is_part: bool) -> Possession:
    cost = ware.essence_before_grade(node, rating, is_part=is_part)
    if cost is not None and cost != item.essence:
        item = adapted(item, essence=(cost,), takes=() if cost else item.entry.takes)
    return item.model_copy(update={"grade": ware.grade_of(node)})


def _details(node: Node, item: Possession) -> Iterator[str]:
    """What the player chose or wrote, and the possession has no field for."""
    yield node.text(*_NICKNAMES)
    if not item.entry.subject or item.entry.kind == "mentor":
        yield node.text("extra")
    if node.tag == "contact":
        yield node.text("role")
        yield node.text("type") if node.word("type") != "contact" else ""
    if node.tag == "spirit" and not node.flag("bound", default=True):
        yield "Not bound"
    if ware.has_other_grade(node) and node.tag == "cyberware":
        yield f"Grade: {node.line('grade')}"
    if _count(node) != item.quantity:
        yield f"Quantity in Chummer: {_count(node).normalize():f}"
    yield from (words for tag, words in _MARKS.items() if node.flag(tag))
    yield from facts(node, _FACTS.get(node.tag, {}))
