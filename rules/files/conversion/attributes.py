"""Merged attributes (SRA-CNV-1), and the two special ones (SRA-CNV-2)."""

from collections.abc import Iterator
from dataclasses import replace
from math import ceil

from rules.engine.base.fields import Field, Option, choice_field
from rules.engine.base.text import Label, msg, rated
from rules.engine.character.build import Build
from rules.engine.character.sheet import Sheet
from rules.sr5.sheet.attributes import ESSENCE
from rules.sra.content.definitions import ATTRIBUTES, STANDARD
from rules.sra.content.from_sr5 import merged_attributes
from rules.sra.sheet.attributes import specials_of

QUESTION = "special"
_MERGED = ("CAR", "MEN")


def _means(old: Sheet) -> dict[str, int]:
    means = merged_attributes({key: line.natural for key, line in old.attributes.items() if not line.special})
    return {key: means.get(key, 0) for key in STANDARD}


def _scores(old: Sheet) -> dict[str, int]:
    """The scores of SRA's special attributes.

    Edge comes first, since nothing owned needs it and it is usually dropped.
    """
    has_implants = any(old.build.owned("implant"))
    return {
        "CHC": old.attributes["EDG"].value,
        "AUG": max(ceil(ESSENCE - old.figures["essence"].total.amount), int(has_implants)),
        "MAG": max(old.attributes[key].value for key in ("MAG", "RES")),
    }


def specials_for(old: Sheet, answer: str) -> tuple[dict[str, int], Field | None]:
    """The two scores, and the question that decides them if there is one. Its default is the answer in force."""
    scores = _scores(old)
    held = {key: score for key, score in scores.items() if score} or {"CHC": 1}
    if len(held) == 2:
        return held, None
    if drops := len(held) > 2:
        label = msg("Special attribute to drop")
        options = [Option(key, rated(ATTRIBUTES[key].label, score)) for key, score in held.items()]
    else:
        label = msg("Second special attribute")
        options = [Option(key, ATTRIBUTES[key].label) for key in scores if key not in held]
    picked = next((option for option in options if option.value == answer), options[0]).value
    specials = {key: score for key, score in held.items() if key != picked} if drops else held | {picked: 1}
    return specials, choice_field(QUESTION, label, picked, options)


def with_attributes(old: Sheet, new: Sheet) -> Build:
    """`new` has its specials, and the possessions that may move a bound."""
    build = new.build
    values = _means(old) | dict(build.attributes)
    choices = dict(build.choices)
    if favoured := specials_of(build, new.rules).favoured:
        choices["favoured_special"] = favoured
    if build.kind.is_person:
        for key in _MERGED:
            values[key] = min(max(values[key], new.attributes[key].minimum), new.attributes[key].maximum)
        if favoured:
            values[favoured] = max(values[favoured], new.attributes[favoured].minimum)
    return replace(build, attributes=values, choices=choices)


def notes(old: Sheet, new: Sheet) -> Iterator[Label]:
    for key, score in (_means(old) | _scores(old)).items():
        line = new.attributes[key]
        if line.natural == score:
            continue
        if not line.natural:
            yield msg("A runner has two special attributes, so %(what)s is dropped.", what=rated(line.name, score))
        elif line.special and not score:
            yield msg("A runner has two special attributes, so %(what)s is added.", what=rated(line.name, line.natural))
        else:
            yield msg(
                "%(what)s is outside the metatype's bounds, and becomes %(value)s.",
                what=rated(line.name, score),
                value=line.natural,
            )
    if not new.attributes["AUG"].natural and any(new.build.owned("implant")):
        yield msg("The implants are kept, but are not legal without Augmentation.")
    if not new.attributes["MAG"].natural and (old.attributes["MAG"].natural or old.attributes["RES"].natural):
        yield msg("Magical skills and abilities are kept, but are not legal without Magic.")
    if new.attributes["MAG"].natural and "path" not in new.build.choices:
        yield msg("Magic needs a path, which is still to be chosen.")
