"""A character's metatype, for rules that also meet characters that have none."""

from collections.abc import Mapping

from rules.engine.base import limits
from rules.engine.character.build import Build
from rules.engine.character.kinds import CharacterKind
from rules.engine.content.definitions import Metatype
from rules.engine.content.ruleset import Ruleset

NO_METATYPE = Metatype(key="", name="", bounds={})
_ORDINARY = "human"


def metatype_of(build: Build, rules: Ruleset) -> Metatype:
    return rules.metatypes[build.metatype] if build.metatype else NO_METATYPE


def metatype_key(kind: CharacterKind, chosen: Metatype) -> str:
    """What a build stores for the metatype that a form or a file names.

    A spirit or a drone may borrow a metatype's minimums and innate effects. The stock human has nothing to lend.
    """
    lends_nothing = chosen.key == _ORDINARY and not chosen.custom
    return chosen.key if kind.is_person or (kind.has_body and not lends_nothing) else ""


def without_maximums(bounds: Mapping[str, tuple[int, int]]) -> dict[str, tuple[int, int]]:
    """Each minimum stays, since it is the value of an attribute that a build leaves out."""
    return {key: (minimum, limits.RATING) for key, (minimum, _) in bounds.items()}
