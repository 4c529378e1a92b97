"""Possessions in SRA's terms (SRA-DRV-3), each under the key that it had."""

import re
from collections.abc import Iterable, Mapping

from rules.engine.base import limits
from rules.engine.base.errors import RuleError
from rules.engine.catalogue.entry_checks import EntryChecker
from rules.engine.content.entries import SUBJECT, Effect, Entry
from rules.engine.content.possessions import POWER_AND_SUBJECT, Possession
from rules.sra.content.from_sr5 import borrowed, borrowed_effects, subject_for

_GRANTED = re.compile(r"(?<=[+-])\w+:[\w:-]+")
_IN_THE_SCORE = ("total:EDG", "total:MAG", "total:RES")
"""The converted attributes already include these."""


def all_converted(owned: Mapping[str, Possession], checker: EntryChecker) -> dict[str, Possession]:
    """Converts every possession.

    Where two unique ones become the same, such as spells for Body and Strength, the best stays.
    """
    new = {key: converted(item, checker) for key, item in owned.items()}
    best: dict[tuple[str, ...], str] = {}
    for key, item in sorted(new.items(), key=lambda pair: (-pair[1].rating, not pair[1].active)):
        entry = item.entry
        if item.subject and checker.system.content.possession_kinds[entry.kind].unique:
            first = best.setdefault((entry.kind, entry.replaces or entry.id or entry.name, item.subject), key)
            if owned[first].subject != owned[key].subject:
                del new[key]
    return new


def converted(item: Possession, checker: EntryChecker) -> Possession:
    entry = _entry(item.entry, checker)
    if item.grade and item.grade.effects:
        grade = item.grade.model_copy(update={"effects": effects_for(item.grade.effects, checker)})
        item = item.model_copy(update={"grade": grade})
    subject = subject_for(entry.subject, item.subject)
    if subject == item.subject:
        return item.model_copy(update={"entry": entry})
    # Taken for Body and again for Strength, it gives Build the larger bonus and not the sum.
    effects = tuple(
        effect.model_copy(update={"branch": item.subject[: limits.NAME]}) if SUBJECT in effect.target else effect
        for effect in entry.effects
    )
    power, between, taken_for = subject.rpartition(POWER_AND_SUBJECT) if entry.subject == "power" else ("", "", subject)
    base, _, detail = taken_for.partition(":")
    definition = checker.system.content.attributes.get(base) or checker.rules.skills.get(base)
    return item.model_copy(
        update={
            "entry": entry.model_copy(update={"effects": effects}),
            "subject": subject,
            "subject_name": power + between + definition.name if definition and not detail else item.subject_name,
        }
    )


def effects_for(effects: Iterable[Effect], checker: EntryChecker, subject_sort: str = "") -> tuple[Effect, ...]:
    return known_effects(borrowed_effects(effects, subject_sort), checker, subject_sort)


def known_effects(effects: Iterable[Effect], checker: EntryChecker, subject_sort: str = "") -> tuple[Effect, ...]:
    """Those that SRA has a target for."""
    return tuple(effect for effect in effects if _is_known(effect, checker, subject_sort))[: limits.EFFECTS]


def is_limb_share(entry: Entry, target: str) -> bool:
    """Whether an effect is a cyberlimb's share of Chummer's average. SRA has none: a roll says which limbs it uses."""
    return "limb" in entry.stats and target.startswith("total:")


def _is_known(effect: Effect, checker: EntryChecker, subject_sort: str) -> bool:
    try:
        return checker.effects([effect], has_subject=bool(subject_sort)) == (effect,)
    except RuleError:
        return False


def _entry(original: Entry, checker: EntryChecker) -> Entry:
    entry = borrowed(original)
    effects = (effect for effect in original.effects if not is_limb_share(original, effect.target))
    effects = (effect for effect in effects if effect.target not in _IN_THE_SCORE)
    stats = dict(entry.stats)
    if "grants" in stats:
        stats["grants"] = _GRANTED.sub(lambda match: _granted(match[0], checker), stats["grants"])
    return entry.model_copy(
        update={
            "effects": effects_for(effects, checker, original.subject),
            "includes": tuple(_entry(part, checker) for part in original.includes),
            "stats": stats,
        }
    )


def _granted(target: str, checker: EntryChecker) -> str:
    """What a custom spell's hits raise or lower."""
    return next((effect.target for effect in effects_for([Effect(target=target, value=1)], checker)), target)
