"""The rows of effects in a form."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from django.http import QueryDict

from rules.engine.base import limits
from rules.engine.base.errors import RuleError
from rules.engine.base.fields import Option
from rules.engine.base.schema import read_schema
from rules.engine.base.text import msg
from rules.engine.catalogue.entry_checks import target_names
from rules.engine.character.sheet import Sheet
from rules.engine.content.entries import SUBJECT, Effect
from rules.engine.content.ruleset import Ruleset
from rules.engine.system import System

_PARTS = ("target", "value", "per_rating", "condition", "group", "origin")
_ON_THE_SUBJECT = {
    "skill": msg("Dice on the skill picked"),
    "aptitude": msg("Rating cap of the skill picked"),
    "attribute": msg("The attribute picked"),
    "maximum": msg("Maximum of the attribute picked"),
}


def effect_rows(
    system: System, rules: Ruleset, sheet: Sheet | None, effects: Sequence[Effect], *, has_subject: bool = False
) -> dict[str, Any]:
    """The context of `characters/content/effect_rows.html`."""
    targets, names = list(system.target_groups(rules, sheet)), target_names(system, rules, sheet)
    if has_subject:
        picked = [Option(f"{family}:{SUBJECT}", name) for family, name in _ON_THE_SUBJECT.items()]
        targets.append((msg("What it is taken for"), picked))
        names |= {option.value: option.label for option in picked}
    return {"targets": targets, "effects": [(effect, effect.target in names) for effect in effects]}


def read_effects(data: QueryDict, before: Sequence[Effect]) -> tuple[Effect, ...]:
    """A row that was one of `before` keeps what the form does not show."""
    rows = zip_longest(*(data.getlist(f"effect_{part}") for part in _PARTS), fillvalue="")
    origins = {str(position): effect.stored() for position, effect in enumerate(before)}
    effects: list[Effect] = []
    for position, (target, value, per_rating, condition, group, origin) in enumerate(rows):
        if not target and not value.strip():
            continue
        try:
            if not target:
                raise RuleError(msg("Pick what this effect changes."))
            if len(effects) == limits.EFFECTS:
                raise RuleError(msg("An entry can have %(most)s effects at most.", most=limits.EFFECTS))
            first, *higher = value.split("/")
            amounts = {"value": first, "by_rating": [first, *higher] if higher else [], "per_rating": bool(per_rating)}
            row = {"target": target, "condition": condition, "group": group, **amounts}
            effects.append(read_schema(Effect, origins.get(origin, {}) | row))
        except RuleError as error:
            raise RuleError(error.message, f"effect_value:{position}") from None
    return tuple(effects)
