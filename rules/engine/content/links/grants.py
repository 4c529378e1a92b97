"""What comes with a possession or a metatype. It is never stored, so it cannot be sold, moved or left behind."""

from collections.abc import Iterator, Mapping

from rules.engine.base.parsing import fold
from rules.engine.content.entries import Entry, Included
from rules.engine.content.possessions import Possession

BUILT_IN = "~"
"""Separates the giver's key from a number, in the key of what it gives. A metatype's key is empty."""


def parts_of(entry: Entry, subject: str) -> Iterator[Included]:
    """What it includes when it is taken for that subject."""
    return (part for part in entry.includes if not part.only_for or subject in part.only_for)


def as_possession(part: Included, giver: Possession, key: str = "") -> Possession:
    return Possession(
        entry=part,
        rating=part.rating,
        quantity=part.quantity,
        host=key,
        subject=part.taken_for,
        subject_name=part.subject_name or part.taken_for,
        active=giver.active,
        wireless=giver.wireless,
    )


def given_by(key: str, item: Possession) -> dict[str, Possession]:
    """At any depth, each after its giver."""
    given: dict[str, Possession] = {}
    weapons = 0
    for place, part in enumerate(parts_of(item.entry, item.subject), start=1):
        # Weapons are numbered apart, since pins and magazines are stored under their keys.
        weapons += bool(part.skill)
        part_key = f"{key}{BUILT_IN}{weapons if part.skill else f'p{place}'}"
        given[part_key] = as_possession(part, item, key)
        if part.includes:
            given |= given_by(part_key, given[part_key])
    return given


def with_given(possessions: Mapping[str, Possession], innate: Possession | None) -> dict[str, Possession]:
    """The possessions, each followed by what it gives. A built-in weapon that is also owned is listed once."""
    weapons = {(item.host, fold(item.entry.name)) for item in possessions.values() if item.entry.skill}
    found = given_by("", innate) if innate else {}
    for key, item in possessions.items():
        found[key] = item
        for part_key, part in given_by(key, item).items() if item.entry.includes else ():
            if not part.entry.skill or weapons.isdisjoint((host, fold(part.entry.name)) for host in (key, "")):
                found[part_key] = part
    return found
