"""Puts all of an entry's figures beside Chummer's."""

from tests.conformance.readers import figures, stats


def compared(pair):
    """Yields `(figure, rating, ours, Chummer's)`."""
    yield "page", None, pair.entry.page, int(pair.text("page"))
    readers = [stats.READERS[pair.section]] if pair.section in stats.READERS else []
    # A grenade or an implant weapon is sold in another section, and its record among the weapons has only its attack.
    if not (pair.section == "weapons/weapons" and (pair.text("category") == "Gear" or pair.entry.kind == "implant")):
        readers += figures.READERS
        yield from ((figure, None, ours, theirs) for figure, ours, theirs in figures.rating_range(pair))
    for item in figures.items(pair):
        for reader in readers:
            yield from ((figure, item.rating, ours, theirs) for figure, ours, theirs in reader(pair, item))


def differences(pair):
    """The first difference in each figure, in words."""
    found = {}
    for figure, rating, ours, theirs in compared(pair):
        if ours != theirs:
            found.setdefault(figure, f"ours {ours}, Chummer's {theirs}" + (f", at rating {rating}" if rating else ""))
    return found
