"""Makes the qualities that rid a runner of one that the metatype gives."""

from collections.abc import Iterator, Sequence

from rules.engine.base import limits
from rules.engine.base.schema import read_schema
from rules.engine.catalogue.definition_checks import key_for
from rules.engine.content.definitions import Metatype
from rules.engine.content.details.requirements import Fact, Leaf, Requirement, all_of, any_of, negated, written
from rules.engine.content.entries import Entry
from rules.files.chummer.goods.inborn import BOUGHT_OFF, GIVEN_UP


def removal_id(quality_id: str) -> str:
    return f"quality.without-{key_for(quality_id.partition('.')[2])}"[: limits.NAME]


def removal_of(quality: Entry, metatypes: Sequence[Metatype]) -> Entry | None:
    """It costs what the quality would give, outside the cap. None if no metatype's can be removed."""
    key, karma = removal_id(quality.id), sum(quality.karma[:1])
    if not (born := [each for each in metatypes if any(part.removed_by == key for part in each.includes)]):
        return None
    requires = written(any_of(_families({each.key for each in born}, metatypes)))
    fields = {
        "id": key,
        "kind": "quality",
        "name": BOUGHT_OFF if karma < 0 else GIVEN_UP,
        "aliases": [f"Without {quality.name}"[: limits.NAME]],
        "category": "Positive" if karma < 0 else "Negative",
        "book": born[0].book,
        "karma": -karma,
        "outside_cap": True,
        "same_in_play": quality.same_in_play,
        "subject": "choice",
        "subjects": [quality.name],
        "limit": 1,
    }
    is_listable = len(requires) <= limits.NAMES and all(len(each) <= limits.REQUIREMENT for each in requires)
    return read_schema(Entry, fields | ({"requires": requires} if is_listable else {}))


def _families(born: set[str], metatypes: Sequence[Metatype]) -> Iterator[Requirement]:
    """A variant counts as its parent, so one that is born without the quality is left out by name."""
    spared: dict[str, list[Requirement]] = {}
    for each in metatypes:
        if each.parent in born and each.key not in born:
            spared.setdefault(each.parent, []).append(negated(Leaf(Fact.METATYPE, each.key)))
    for each in metatypes:
        if each.key in born and each.parent not in born:
            yield all_of([Leaf(Fact.METATYPE, each.key), *spared.get(each.key, ())])
