"""Tags that only drugs and their components have."""

from collections.abc import Mapping

from rules.engine.base import limits
from rules.engine.base.text import book_name, msg
from rules.files.books.bonuses.bonus import Bonus, BonusReader
from rules.files.books.conditions import QUALITIES
from rules.files.books.reading import Reading
from rules.files.chummer.save.node import as_number, clipped
from rules.sr5.content.definitions import ATTRIBUTES

_VECTORS = ("Ingestion", "Inhalation", "Injection", "Contact")


def _attribute(bonus: Bonus, reading: Reading) -> None:
    if (key := bonus.node.name.upper()) in ATTRIBUTES and not ATTRIBUTES[key].special:
        bonus.add(f"attribute:{key}", bonus.node.text("value"))
    else:
        bonus.in_words()


def _limit(bonus: Bonus, reading: Reading) -> None:
    if (name := bonus.node.word("name")) in ("physical", "mental", "social"):
        bonus.add(f"limit:{name}", bonus.node.text("value"))
    else:
        bonus.in_words()


def _quality(bonus: Bonus, reading: Reading) -> None:
    """It works as the quality does, for as long as the dose lasts."""
    name, record = clipped(bonus.node.own_text), reading.records.find(bonus.node.own_text, QUALITIES)
    entry = record and (record.core or reading.entry_of(record))
    if not entry or not entry.effects or entry.by_hand or entry.subject:
        bonus.by_hand(msg("gives the quality %(name)s while it lasts", name=book_name(name, "quality")))
        return
    level = int(max(1, min(limits.RATING, as_number(bonus.node.element.get("rating", "")) or 1)))
    for effect in entry.effects:
        bonus.add(effect.target, str(effect.value_at(level)), condition=effect.condition)


def _initiative_dice(bonus: Bonus, reading: Reading) -> None:
    bonus.add("initiative_dice", bonus.node.own_text, group="")


def _crash(bonus: Bonus, reading: Reading) -> None:
    bonus.by_hand(msg("%(boxes)s Stun when it wears off", boxes=clipped(bonus.node.own_text)))


def _info(bonus: Bonus, reading: Reading) -> None:
    if bonus.node.own_text in _VECTORS:
        bonus.draft.stats["vector"] = bonus.node.own_text
    else:
        bonus.by_hand(clipped(bonus.node.own_text))


def _speed(bonus: Bonus, reading: Reading) -> None:
    bonus.draft.stats["onset"] = f"{bonus.node.own_text[:9]} s"


def _duration(bonus: Bonus, reading: Reading) -> None:
    bonus.draft.stats["duration"] = f"+{bonus.node.own_text[:9]}d6 × 10 minutes"


READERS: Mapping[str, BonusReader] = {
    "drug/attribute": _attribute,
    "drug/limit": _limit,
    "drug/quality": _quality,
    "drug/initiativedice": _initiative_dice,
    "drug/crashdamage": _crash,
    "drug/info": _info,
    "drug/speed": _speed,
    "drug/duration": _duration,
    # A component's levels are its ratings.
    "drug/level": lambda bonus, reading: None,
}
