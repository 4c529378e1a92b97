"""What a kit holds, for the picker and for the kit's own dialog."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from rules.engine.base.text import Label, book_name, joined, nuyen_text, rated
from rules.engine.catalogue.unpacking import unpacked
from rules.engine.character.nesting import Possessions, within
from rules.engine.character.sheet import Sheet
from rules.engine.content.kits import Kit
from rules.engine.content.library import Library
from rules.engine.content.possessions import Possession
from rules.engine.content.ruleset import Ruleset
from rules.engine.system import System


@dataclass(frozen=True, slots=True)
class KitRow:
    key: str
    name: Label
    parts: Label
    price: Label
    """With its parts."""
    is_hand_made: bool


@dataclass(frozen=True, slots=True)
class KitView:
    rows: list[KitRow]
    lacking: list[Label]
    price: Label


def price_of_all(items: Iterable[Possession]) -> Label:
    total = sum((item.nuyen for item in items), Decimal(0))
    return nuyen_text(total) if total else ""


def rows_of(library: Library, things: Possessions) -> list[KitRow]:
    """One for each thing that is not inside another."""
    rows = []
    for key, item in things.items():
        if not item.host:
            parts = [things[each] for each in within(things, key)]
            is_hand_made = not all(library.listed_id(each.entry) for each in (item, *parts))
            named_parts = joined(part.counted_label for part in parts)
            rows.append(KitRow(key, item.counted_label, named_parts, price_of_all([item, *parts]), is_hand_made))
    return rows


def kit_view(system: System, sheet: Sheet, kit: Kit) -> KitView:
    found = unpacked(system, sheet, kit)
    return KitView(rows_of(sheet.rules.library, found.things), found.lacking, price_of_all(found.things.values()))


def kit_phrases(system: System, rules: Ruleset, kit: Kit) -> list[Label]:
    attributes = system.content.attributes
    entries = [(rules.library.standing_for(line.id), line) for line in kit.things]
    names = {line.id or line.name: entry.label if entry else book_name(line.name or line.id) for entry, line in entries}
    return [
        *(rated(attributes[key].label, rating) for key, rating in kit.attributes.items() if key in attributes),
        *(rated(rules.skills[key].label, rating) for key, rating in kit.skills.items() if key in rules.skills),
        *names.values(),
    ]
