"""A spirit's figures, from its sort and Force (SR5-MAG-8)."""

from collections.abc import Iterator

from rules.engine.base.text import Label, Text, joined, msg, rated
from rules.engine.content.possessions import Possession

_KEYS = ("BOD", "AGI", "REA", "STR", "LOG", "INT")
OFFSETS = {
    "spirit.spirit-of-air": (-2, 3, 4, -3, 0, 0),
    "spirit.spirit-of-beasts": (2, 1, 0, 2, 0, 0),
    "spirit.spirit-of-earth": (4, -2, -1, 4, -1, 0),
    "spirit.spirit-of-fire": (1, 2, 3, -2, 0, 1),
    "spirit.spirit-of-man": (1, 0, 2, -2, 0, 1),
    "spirit.spirit-of-water": (0, 1, 2, 0, 0, 0),
}


def attributes_of(sort: str, force: int) -> dict[str, int]:
    shifted = {key: max(1, force + offset) for key, offset in zip(_KEYS, OFFSETS[sort], strict=True)}
    return shifted | dict.fromkeys(("WIL", "CHA", "MAG"), force) | {"EDG": -(-force // 2)}


def initiative_of(sort: str, force: int) -> int:
    return 2 * force + OFFSETS[sort][_KEYS.index("REA")]


def spirit_figures(spirit: Possession) -> Iterator[Label]:
    if (sort := spirit.entry.replaces or spirit.entry.id) in OFFSETS:
        yield joined(rated(Text(key), value) for key, value in attributes_of(sort, spirit.rating).items())
        yield msg(
            "Initiative %(score)s + 2d6, astral %(astral)s + 3d6",
            score=initiative_of(sort, spirit.rating),
            astral=2 * spirit.rating,
        )
