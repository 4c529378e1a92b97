"""A spirit's or a sprite's figures, from its sort and Force (SR5-MAG-8)."""

from collections.abc import Iterator

from rules.engine.base.text import Label, Text, book_name, joined, msg, qualified, rated, titled
from rules.engine.content.possessions import Possession

_MATRIX = {"CHA": msg("Attack"), "INT": msg("Sleaze"), "LOG": msg("Data Processing"), "WIL": msg("Firewall")}


def spirit_figures(servant: Possession) -> Iterator[Label]:
    if not (creature := servant.entry.creature):
        return
    attributes, dice = creature.attributes_at(servant.rating), creature.initiative_dice
    score = creature.initiative_at(servant.rating)
    if servant.entry.kind == "sprite":
        yield joined(rated(name, attributes[key]) for key, name in _MATRIX.items() if key in attributes)
        yield msg("Initiative %(score)s + %(dice)sd6", score=score, dice=dice)
    else:
        yield joined(rated(Text(key), value) for key, value in attributes.items())
        yield msg(
            "Initiative %(score)s + %(dice)sd6, astral %(astral)s + 3d6",
            score=score,
            dice=dice,
            astral=2 * servant.rating,
        )
    for title, traits in ((msg("Powers"), creature.traits), (msg("Optional powers"), creature.optional_traits)):
        if traits:
            yield titled(title, joined(qualified(book_name(each.name), each.subject) for each in traits))
