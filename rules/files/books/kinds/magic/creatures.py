"""Spirits, sprites and critters, with their figures by Force."""

import re
from collections.abc import Iterator
from decimal import Decimal
from math import ceil
from typing import Any

from rules.engine.base.errors import RuleError
from rules.engine.base.parsing import quoted
from rules.engine.base.schema import read_schema
from rules.engine.base.text import msg
from rules.engine.catalogue.definition_checks import key_for
from rules.engine.content.definitions import by_any_name
from rules.engine.content.details.creatures import Creature, Critter
from rules.engine.content.library import Library
from rules.files.books.kinds.magic.powers import HIGHEST
from rules.files.books.reading import Draft, Reading
from rules.files.books.source.folder import DataFiles
from rules.files.books.source.records import Record, with_texts
from rules.files.chummer.save.formulas import worked_out
from rules.files.chummer.save.node import Node, clipped

Figure = dict[str, int]
"""The fields of a `ByForce`."""

_ATTRIBUTES = ("BOD", "AGI", "REA", "STR", "WIL", "LOG", "INT", "CHA", "EDG", "MAG", "RES")
_SPIRIT_DICE, _SPRITE_DICE = 2, 4
_POWERS = "critterpowers/powers"
_TRAITS = {
    "powers/power": _POWERS,
    "weaknesses/weakness": _POWERS,
    "qualities/positive/quality": "qualities/qualities",
    "qualities/negative/quality": "qualities/qualities",
    "complexforms/complexform": "complexforms/complexforms",
    "biowares/bioware": "bioware/biowares",
}
_OPTIONAL = dict.fromkeys(
    ("optionalpowers/power", "optionalpowers/optionalpower", "bonus/optionalpowers/optionalpower"), _POWERS
)
_WEAPON = re.compile(r"(?:([^:]+): )?DV \(?(STR)?([\w+ -]*?)\)?([PS])\b[^,]*, AP ([+-]?\w+)(.*)")
_REACH = re.compile(r"Reach ([+-]?\d)|([+-]\d) Reach")
_DIE = re.compile(r"(\d)d6", re.IGNORECASE)


def read_servant(draft: Draft, reading: Reading) -> None:
    node, is_sprite = draft.node, draft.record.kind == "sprite"
    usual = {"RES": "F"} if is_sprite else {"EDG": "F/2", "MAG": "F"}
    attributes = _attributes({key: node.line(key.lower()) or usual.get(key, "") for key in _ATTRIBUTES})
    creature = {
        "attributes": attributes,
        "initiative": _initiative(node.line("ini")),
        "initiative_dice": _SPRITE_DICE if is_sprite else _dice(node) if node.has("bonus") else _SPIRIT_DICE,
        "armour": _armour(node.line("armor")),
        "movement": _movement(node),
        "skills": list(_skills(node, reading.core)),
        "traits": list(_traits(node, reading, _TRAITS)),
        "optional_traits": list(_traits(node, reading, _OPTIONAL)),
    }
    draft.fields.update(
        category=node.line("category") or ("Sprites" if is_sprite else "Spirits"),
        max_rating=HIGHEST,
        creature=creature,
        outside_cap=node.flag("ignoreboundspiritlimit"),
    )
    if any(tab.own_text == "magician" for tab in node.all("bonus/enabletab/name")):
        draft.by_hand.append(msg("it can have a magician's skills and spells"))


def critter_records(files: DataFiles) -> Iterator[Record]:
    """The critters and their variants."""
    listed = set()
    for parent in files.root("critters").all("metatypes/metatype"):
        for node in (parent, *parent.all("metavariants/metavariant")):
            name = node.name if node is parent else node.name and parent.name and f"{parent.name} ({node.name})"
            source = node.line("source") or parent.line("source")
            whole = with_texts(node, {"name": name, "source": source, "category": parent.line("category")})
            key = key_for(f"{node.line('id')[:8]} {whole.name}")
            yield Record("critters/metatypes", whole, "critter", key, None, is_repeat=key in listed)
            listed.add(key)


def read_critter(record: Record, reading: Reading) -> Critter:
    node = record.node
    traits = list(_traits(node, reading, _TRAITS))
    weapons = {index: weapon for index, trait in enumerate(traits) if (weapon := _weapon(trait["subject"]))}
    has_armour = any("Armor" in trait["name"] and trait["rating"] for trait in traits)
    listing = {
        "id": record.id,
        "name": record.name,
        "category": node.line("category"),
        "book": record.book,
        "page": page if (page := node.text("page")).isdecimal() else 0,
    }
    figures = {
        "attributes": _attributes({key: node.line(f"{key.lower()}min") for key in _ATTRIBUTES}),
        "initiative": _initiative(node.line("inimin")),
        "initiative_dice": _dice(node),
        "armour": _armour("" if has_armour else node.line("armor")),
        "reach": node.first("bonus").whole("reach", -10, 10),
        "movement": _movement(node),
        "skills": list(_skills(node, reading.core)),
        "traits": [trait for index, trait in enumerate(traits) if index not in weapons],
        "optional_traits": list(_traits(node, reading, _OPTIONAL)),
        "weapons": list(weapons.values()),
    }
    stored = read_schema(Creature, figures).model_dump_json(exclude_defaults=True)
    return read_schema(Critter, listing | {"figures": stored})


def _by_force(formula: str) -> Figure:
    """Every formula of the books is a straight line, so two Forces give it."""

    def at(force: int) -> Decimal:
        value = worked_out(formula or "0", 0, lambda name: Decimal(force) if name in ("f", "force") else None)
        if value is None:
            raise RuleError(msg("“%(typed)s” is not a number.", typed=quoted(formula)))
        return value

    # A figure that is rolled starts at its mean.
    formula = _DIE.sub(r"(\1 * 3.5)", formula)
    return {"halves": int(at(2) - at(0)), "plus": ceil(at(0))}


def _armour(written: str) -> Figure:
    return _by_force(written.removesuffix("H").replace("x", "*"))


def _movement(node: Node) -> dict[str, str]:
    return {pace: node.line(pace) for pace in ("walk", "run", "sprint") if node.line(pace)}


def _attributes(formulas: dict[str, str]) -> dict[str, Figure]:
    return {key: figure for key, formula in formulas.items() if any((figure := _by_force(formula)).values())}


def _initiative(formula: str) -> Figure | None:
    """A plain number there is only the lowest that Chummer allows."""
    return figure if (figure := _by_force(formula))["halves"] else None


def _dice(node: Node) -> int:
    return 1 + node.first("bonus").whole("initiativepass", 0, 4)


def _traits(node: Node, reading: Reading, sections: dict[str, str]) -> Iterator[dict[str, Any]]:
    for path, section in sections.items():
        for trait in (trait for trait in node.all(path) if trait.own_text):
            record, rating = reading.records.find(trait.own_text, section), trait.element.get("rating")
            yield {
                "name": record.name if record else clipped(trait.own_text),
                "entry_id": record.id if record else "",
                "subject": clipped(trait.element.get("select", "")),
                "rating": _by_force(rating) if rating else None,
            }


def _weapon(written: str) -> dict[str, Any] | None:
    """Chummer gives a natural weapon in words: “Bite: DV (STR+1)P, AP -1, Reach 1”."""
    if not (match := _WEAPON.fullmatch(written)):
        return None
    name, strength, damage, harm, ap, rest = match.groups()
    reach = _REACH.search(rest)
    more = _REACH.sub("", rest).strip(", ")
    name = name or "Natural weapon"
    return {
        "name": clipped(f"{name} ({more})" if more else name),
        "damage": _by_force(damage),
        "adds_strength": bool(strength),
        "harm": harm,
        "ap": _by_force(ap),
        "reach": int(reach[1] or reach[2]) if reach else 0,
    }


def _skill_keys(core: Library) -> dict[str, str]:
    return {
        key_for(name): skill.key
        for name, skill in by_any_name(s for s in core.skills.values() if not s.is_group).items()
    }


def _skills(node: Node, core: Library) -> Iterator[dict[str, Any]]:
    """A skill that we lack, such as Flight, keeps its own name as its key."""
    keys = core.derived(_skill_keys)
    for tag in ("skill", "group", "knowledge"):
        for skill in node.all(f"skills/{tag}"):
            said, name = skill.element.attrib, key_for(skill.own_text)
            key, detail = keys.get(name, name), said.get("spec") or said.get("select", "")
            if tag == "group":
                key = f"group-{name}"
            elif tag == "knowledge":
                key, detail = key_for(said.get("category", "")), skill.own_text
            yield {"key": key, "rating": _by_force(said.get("rating", "F")), "detail": clipped(detail)}
