"""Reads metatypes and their variants. What each does and gives is read as an entry's would be."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import groupby
from typing import Any

from rules.engine.base import limits
from rules.engine.base.errors import RuleError
from rules.engine.base.parsing import fold
from rules.engine.base.schema import read_schema
from rules.engine.base.text import msg
from rules.engine.building.priorities import LETTERS
from rules.engine.catalogue.definition_checks import key_for
from rules.engine.content.definitions import Metatype
from rules.engine.content.entries import Entry
from rules.files.books.bonuses.bonus import Bonus
from rules.files.books.bonuses.reader import readers
from rules.files.books.conditions import QUALITIES
from rules.files.books.grants import grant
from rules.files.books.kinds.removals import removal_id, removal_of
from rules.files.books.reading import Draft, Reading
from rules.files.books.source.folder import DataFiles
from rules.files.books.source.records import Record, with_texts
from rules.files.chummer.save.node import Node, as_number, clipped
from rules.sr5.content.definitions import ATTRIBUTES, GIFTS
from rules.sr5.settings.methods import KARMA, price_figure

SECTION = "metatypes/metatypes"
_BOUNDED = [key for key in ATTRIBUTES if key not in GIFTS]
_SHAPESHIFTER, _USUAL_FORM = "shapeshifter", "Human"
_ANIMAL_FORM = msg("Its figures are those of its animal form.")
_BODILESS = msg("Safehouse cannot build an A.I. by its rules. Check every figure by hand.")
# A human's rates on the ground, in water and in the air. Chummer gives a human no run in water.
_USUAL_RATES = {"walk": (2, 1, 0), "run": (4, 0, 0), "sprint": (2, 1, 0)}
_WAYS = ("Ground", "Swim", "Fly")


class MetatypeReader:
    def __init__(self, files: DataFiles) -> None:
        self.records: list[Record] = []
        listed = set()
        for node in _nodes(files):
            key = key_for(node.name)
            self.records.append(Record(SECTION, node, "quality", f"quality.{key}", None, is_repeat=key in listed))
            listed.add(key)
        self._offers = _offers(files)
        self._bare: dict[Record, Metatype] = {}
        self._removable: dict[Record, None] = {}

    def read(self, draft: Draft, reading: Reading) -> None:
        self._bare[draft.record] = self._figures(draft.node)
        self._removable |= dict.fromkeys(_read_gifts(draft, reading))
        _read_movement(draft, reading)
        _read_the_rest(draft)

    def metatypes(self, reading: Reading) -> Iterator[Metatype]:
        """Those that the core book lacks."""
        for record in self.records:
            if (entry := reading.entry_of(record)) and (bare := self._bare[record]).key not in reading.core.metatypes:
                yield bare.model_copy(
                    update={name: held for name in ("effects", "includes", "by_hand") if (held := getattr(entry, name))}
                )

    def removals(self, metatypes: Sequence[Metatype], reading: Reading) -> Iterator[Entry]:
        """The entries that buy off what those metatypes give."""
        qualities = (record.core or reading.entry_of(record) for record in self._removable)
        return filter(None, (removal_of(quality, metatypes) for quality in qualities if quality))

    def _figures(self, node: Node) -> Metatype:
        if not key_for(node.name):
            raise RuleError(msg("Give it a name."))
        bounds = {}
        for key in _BOUNDED:
            if not node.text(f"{key.lower()}max"):
                raise RuleError(msg("%(name)s has no maximum.", name=ATTRIBUTES[key].label))
            low = node.whole(f"{key.lower()}min", 0, limits.RATING)
            bounds[key] = (low, node.whole(f"{key.lower()}max", low, limits.RATING))
        figures = {KARMA: node.whole("karma", 0)}
        for letter, row in self._offers[node.word("listedas")].items():
            figures[letter] = row.whole("value", 0, limits.RATING)
            figures |= {price_figure(letter): price} if (price := row.whole("karma", -100)) else {}
        category = node.word("category")
        fields = {
            "key": key_for(node.name),
            "name": node.name,
            "book": node.line("source"),
            "parent": key_for(node.line("variantof")),
            "category": "" if category == "metahuman" else category,
            "aliases": [node.line("listedas")] if node.line("listedas") != node.name else [],
            "note": _ANIMAL_FORM.key if category == _SHAPESHIFTER else _BODILESS.key if node.whole("depmax") else "",
            "retired": node.has("hide"),
        }
        return read_schema(Metatype, {k: v for k, v in fields.items() if v} | {"bounds": bounds, "figures": figures})


def _listed_as(parent: Node, variant: Node) -> str:
    return clipped(f"{parent.name} ({variant.name})")


def _offers(files: DataFiles) -> dict[str, dict[str, Node]]:
    """The rows of the priority table that offer each metatype, by letter."""
    offers: dict[str, dict[str, Node]] = defaultdict(dict)
    for row in files.root("priorities").all("priorities/priority"):
        letter = row.text("value")[:1].upper()
        if row.word("category") == "heritage" and letter in LETTERS and row.word("prioritytable") in ("", "standard"):
            for parent in row.all("metatypes/metatype"):
                offers[parent.word("name")][letter] = parent
                for variant in parent.all("metavariants/metavariant"):
                    offers[fold(_listed_as(parent, variant))][letter] = variant
    return offers


def _nodes(files: DataFiles) -> Iterator[Node]:
    """Each metatype and variant as one whole element.

    A shapeshifter's variants are its metahuman forms, which keep the animal's bounds. It always has a form, so the
    human one stands for the animal itself.
    """
    for parent in files.root("metatypes").all("metatypes/metatype"):
        variants = parent.all("metavariants/metavariant")
        inherited = ["category"]
        is_shifter = parent.word("category") == _SHAPESHIFTER
        if is_shifter:
            inherited += ["source", "page", *(f"{key.lower()}{end}" for key in _BOUNDED for end in ("min", "max"))]
        usual = next((variant for variant in variants if is_shifter and variant.name == _USUAL_FORM), None)
        for variant in [usual or parent, *(variant for variant in variants if variant is not usual)]:
            listed = parent.name if variant is parent else _listed_as(parent, variant)
            texts = {tag: variant.text(tag) or parent.text(tag) for tag in _USUAL_RATES}
            texts |= {tag: parent.text(tag) for tag in inherited} | {"listedas": listed, "name": parent.name}
            if variant not in (parent, usual):
                texts |= {"variantof": parent.name, "name": listed if is_shifter and variant.name else variant.name}
            yield with_texts(variant, texts)


def _read_gifts(draft: Draft, reading: Reading) -> list[Record]:
    """Returns the qualities that a runner can be rid of."""
    node, removable = draft.node, []
    qualities = [*node.all("qualities/positive/quality"), *node.all("qualities/negative/quality")]
    # Each level of a quality is listed as one more copy.
    for (name, subject), copies in groupby(qualities, lambda each: (each.own_text, each.element.get("select", ""))):
        marks = [each.element.get("removable", "").lower() for each in copies]
        how: dict[str, Any] = {"rating": len(marks) if len(marks) > 1 else 0}
        if marks == ["true"] and (record := reading.records.find(name, QUALITIES)):
            how["removed_by"] = removal_id(record.id)
            removable.append(record)
        grant(draft, reading, name, QUALITIES, taken_for=subject, **how)
    for power in node.all("powers/power"):
        subject = re.sub("[{}]", "", power.element.get("select", ""))
        # A power listed with a figure, as Armor is, repeats one of the metatype's own bonuses.
        how = {"effects": ()} if subject.isdecimal() else {}
        grant(draft, reading, power.own_text, "critterpowers/powers", taken_for=subject, **how)
    return removable


def _read_movement(draft: Draft, reading: Reading) -> None:
    for speed, usual in _USUAL_RATES.items():
        rates = [as_number(part) for part in draft.node.text(speed).split("/")]
        for way, rate, human in zip(_WAYS, rates, usual, strict=False):
            is_a_stroll = (speed, way) == ("run", "Swim") and rate == 1
            if rate is not None and rate != human and not is_a_stroll:
                # A sprint is replaced in centimetres.
                amount = rate * (100 if speed == "sprint" else Decimal(1))
                node = Node.of("movementreplace", category=way, speed=speed, val=f"{amount:.0f}")
                readers()[node.tag](Bonus(node, draft.node, draft), reading)


def _read_the_rest(draft: Draft) -> None:
    node = draft.node
    if node.text("initiativedice"):
        Bonus(node, node, draft).add("initiative_dice", str(node.whole("initiativedice", 1, 5) - 1))
    if node.word("movement") == "special":
        draft.by_hand.append(msg("has no movement of its own"))
    if node.has("halveattributepoints"):
        draft.by_hand.append(msg("gets half the usual attribute points"))
    if node.first("qualityrestriction").is_filled:
        draft.by_hand.append(msg("may take only the qualities that its book lists"))
