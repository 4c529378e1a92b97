"""Wording that an entry keeps as a message with its arguments, so that each reader gets their own language."""

import re
from typing import Annotated

from pydantic import AfterValidator
from pydantic_core import PydanticCustomError

from rules.engine.base import limits
from rules.engine.base.errors import RuleError
from rules.engine.base.parsing import read_text
from rules.engine.base.text import Label, Text, msg

_PLACE = re.compile(r"%%|%\((\w+)\)s|%")


def _length(label: Label | float) -> int:
    """Of the wording once it is filled in. A file may hold any message, so one that cannot be filled in is refused."""
    if not isinstance(label, Text):
        return len(read_text(label, limits.SENTENCE))
    filled = {name: _length(value) for name, value in label.args.items()}
    lengths = []
    for wording in (label.key, label.plural_key):
        places = [place for place in _PLACE.finditer(wording) if filled and place[0] != "%%"]
        if any(place[1] not in filled for place in places):
            raise RuleError(msg("This message and its arguments do not match."))
        lengths.append(_length(wording) + sum(filled[place[1]] for place in places))
    if max(lengths) > limits.SENTENCE:
        raise RuleError(msg("This message is longer than %(most)s characters.", most=limits.SENTENCE))
    return max(lengths)


def _checked(label: Label) -> Label:
    try:
        _length(label)
    except RuleError as error:
        raise PydanticCustomError("typed", "unreadable value", {"message": error.message}) from None
    return label


StoredWords = Annotated[Label, AfterValidator(_checked)]
