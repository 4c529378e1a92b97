"""A drug's dose, and the components that a custom drug is mixed from: a foundation, with the rest as its parts."""

import re
from collections import defaultdict

from rules.all_systems.copies import PER_HOST
from rules.engine.base import limits
from rules.engine.base.text import Label, msg, rated, titled
from rules.engine.content.entries import Effect
from rules.files.books.bonuses.reader import read_holder
from rules.files.books.kinds.figures import read_availability, read_price
from rules.files.books.reading import Draft, Reading
from rules.files.chummer.save.node import Node, clipped

_FOUNDATIONS = msg("Custom drug foundations").key
_PARTS = {"block": msg("Custom drug blocks").key, "enhancer": msg("Custom drug enhancers").key}
_SECONDS = re.compile(r"(?:(?P<varies>\{d6\}|\((?P<start>\d{1,2})-\{bod\}\))\*)?(?P<seconds>\d{1,9})")
_UNITS = {"days": 86_400, "hours": 3600, "minutes": 60, "seconds": 1}


def read_dose(draft: Draft, dose: Node) -> None:
    if vectors := dose.line("vectors"):
        draft.stats["vector"] = clipped(vectors.replace(",", ", "))
    if dose.line("speed").isdecimal():
        draft.stats["onset"] = f"{dose.line('speed')[:9]} s"
    if found := _SECONDS.fullmatch(dose.text("duration").lower().replace(" ", "")):
        draft.stats["duration"] = _duration(found)
    elif dose.text("duration"):
        draft.by_hand.append(msg("how long it lasts, as its page says"))


def _duration(found: re.Match[str]) -> str:
    """As our catalogue writes it."""
    seconds = int(found["seconds"])
    count, unit = next((seconds // size, unit) for unit, size in _UNITS.items() if not seconds % size)
    if not found["varies"]:
        return f"{count} {unit.removesuffix('s') if count == 1 else unit}"
    times = "" if count == 1 else f"{count} × "
    return f"{times}({found['start']} - BOD) {unit}, at least {count}" if found["start"] else f"{times}1d6 {unit}"


def read_component(draft: Draft, reading: Reading) -> None:
    node, fields = draft.node, draft.fields
    levels = node.all("effects/effect")[: limits.RATING]
    fields |= {"max_rating": len(levels) if len(levels) > 1 else 0, "consumable": True}
    read_price(draft)
    read_availability(draft, node.line("availability"))
    if node.word("category") == "foundation":
        fields |= {"category": _FOUNDATIONS, "adds_availability": False, "limit": 0}
    else:
        category = _PARTS.get(node.word("category"), node.line("category"))
        fields |= {"category": category, "fits": [_FOUNDATIONS], "needs_host": True}
        # It is in every dose.
        fields["formulas"] = {"nuyen": [f"{price} * host_quantity" for price in fields.pop("nuyen", [0])]}
        fields |= {"limit": node.whole("limit", 0, limits.RATING) if node.has("limit") else 1, "limit_per": PER_HOST}
    for key, tag in (("addiction_rating", "rating"), ("addiction_threshold", "threshold")):
        if value := node.whole(tag, 0, 99):
            draft.stats[key] = str(value)
    _read_levels(draft, levels, reading)


def _read_levels(draft: Draft, levels: list[Node], reading: Reading) -> None:
    values: dict[Effect, list[int]] = defaultdict(lambda: [0] * len(levels))
    for index, level in enumerate(levels):
        one = Draft(draft.record, {})
        read_holder(level, one, reading)
        for effect in one.effects:
            values[effect.model_copy(update={"value": 0})][index] += effect.value
        name: Label = rated(msg("Level"), index + 1)
        draft.by_hand += [titled(name, words) if len(levels) > 1 else words for words in one.by_hand]
        draft.stats |= one.stats
    for effect, by_level in values.items():
        update = {"value": by_level[0], "by_rating": tuple(by_level) if len(set(by_level)) > 1 else ()}
        draft.effects.append(effect.model_copy(update=update))
