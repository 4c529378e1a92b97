"""A character's metatype, for rules that also meet characters that have none."""

from collections.abc import Mapping

from rules.engine.base import limits
from rules.engine.character.build import Build
from rules.engine.character.effects import Bonuses
from rules.engine.character.kinds import CharacterKind
from rules.engine.content.definitions import Metatype
from rules.engine.content.possessions import Possession
from rules.engine.content.ruleset import Ruleset

NO_METATYPE = Metatype(key="", name="", bounds={})
_ORDINARY = "human"


def metatype_of(build: Build, rules: Ruleset) -> Metatype:
    return rules.metatypes[build.metatype] if build.metatype else NO_METATYPE


def innate_of(build: Build, rules: Ruleset) -> Possession | None:
    """What its metatype does and gives, less what it has bought off."""
    metatype = metatype_of(build, rules)
    if any(part.removed_by for part in metatype.includes):
        owned = {item.entry.replaces or item.entry.id for item in build.possessions.values()} - {""}
        kept = tuple(part for part in metatype.includes if part.removed_by not in owned)
        metatype = metatype.model_copy(update={"includes": kept})
    return metatype.innate


def metatype_key(kind: CharacterKind, chosen: Metatype) -> str:
    """What a build stores for the metatype that a form or a file names.

    A spirit or a drone may borrow a metatype's minimums and innate effects. The stock human has nothing to lend.
    """
    lends_nothing = chosen.key == _ORDINARY and not chosen.custom
    return chosen.key if kind.is_person or (kind.has_body and not lends_nothing) else ""


def own_bounds(build: Build, rules: Ruleset) -> dict[str, tuple[int, int]]:
    """The metatype's, apart from those that a possession replaces."""
    bounds = dict(metatype_of(build, rules).bounds)
    for item in build.possessions.values():
        if item.entry.bounds and item.active:
            bounds |= item.entry.bounds
    return bounds


def shifted(bounds: Mapping[str, tuple[int, int]], bonuses: Bonuses) -> dict[str, tuple[int, int]]:
    """With the effects on minimums and maximums. None takes a minimum down to 0, or a maximum below its minimum."""
    moved = {}
    for key, (minimum, maximum) in bounds.items():
        low = min(max(min(minimum, 1), minimum + bonuses.total(f"minimum:{key}")), limits.RATING)
        moved[key] = (low, max(low, maximum + bonuses.total(f"maximum:{key}")))
    return moved


def without_maximums(bounds: Mapping[str, tuple[int, int]]) -> dict[str, tuple[int, int]]:
    """Each minimum stays, since it is the value of an attribute that a build leaves out."""
    return {key: (minimum, limits.RATING) for key, (minimum, _) in bounds.items()}
