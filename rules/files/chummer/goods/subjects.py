"""Works out what a catalogue entry was taken for, where a save or a custom thing does not say it in our words."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass

from rules.engine.base.errors import RuleError
from rules.engine.base.parsing import fold
from rules.engine.catalogue.entry_checks import completed, subjects
from rules.engine.character.sheet import Sheet
from rules.engine.content.entries import SUBJECT, Effect, Entry
from rules.engine.content.links.grants import parts_of
from rules.engine.content.possessions import Possession

_ROLES = ("Adept", "Magician")


@dataclass(frozen=True, slots=True)
class Clues:
    written: str = ""
    effects: Sequence[Effect] = ()
    """Those that the thing has."""
    words: Collection[str] = ()
    """The folded names of what its bonuses are for, and of what came with it."""
    has_power: bool = False
    """It gives an adept power."""


def taken(sheet: Sheet, entry: Entry, rating: int, clues: Clues) -> Possession | None:
    """None if the entry cannot have that rating, or if nothing tells its subject."""
    item = Possession(entry=entry, rating=rating if entry.max_rating else 0)
    for subject in _candidates(sheet, entry, clues):
        with suppress(RuleError):
            return completed(sheet, item.model_copy(update={"subject": subject}))
    if entry.subject and entry.id not in sheet.rules.library.core.entries and not _goes_by_subject(entry):
        # Older saves did not always ask.
        with suppress(RuleError):
            item = completed(sheet, item.model_copy(update={"entry": entry.model_copy(update={"subject": ""})}))
            return item.model_copy(update={"entry": entry, "subject": clues.written, "subject_name": clues.written})
    return None


def _goes_by_subject(entry: Entry) -> bool:
    is_aimed = any(effect.only_for or SUBJECT in effect.target for effect in entry.effects)
    return is_aimed or any(part.only_for for part in entry.includes)


def _candidates(sheet: Sheet, entry: Entry, clues: Clues) -> list[str]:
    if entry.subject == "armour":
        return [next((effect.worn_with for effect in clues.effects if effect.worn_with), "")]
    if entry.subject in ("", "text", "power"):
        return [clues.written if entry.subject else ""]
    options = [option.value for option in subjects(sheet, entry)]
    if entry.kind == "mentor":
        role = _ROLES[not (clues.has_power or sheet.build.choices.get("talent") == "adept")]
        options = [option for option in options if option.startswith(role) or not option.startswith(_ROLES)]
    scores = {option: _support(entry, option, clues) for option in options}
    best = max(scores, key=scores.__getitem__, default="")
    is_told = entry.kind == "mentor" or len(options) == 1 or scores.get(best, 0) > 0
    return [*[clues.written] * (entry.kind != "mentor"), *[best] * is_told]


def _support(entry: Entry, option: str, clues: Clues) -> int:
    """How much of what that option gives the thing is known to have."""
    aims = {(effect.target, effect.value > 0) for effect in clues.effects}
    own = (effect for effect in entry.effects if option in effect.only_for or effect.target.endswith(SUBJECT))
    given = (part for part in parts_of(entry, option) if part.only_for)
    names = [*option.split(","), *(name for part in given for name in (part.name, part.subject_name) if name)]
    words = {*clues.words, *map(fold, clues.written.split(","))}
    return sum((effect.target.replace(SUBJECT, option), effect.value > 0) in aims for effect in own) + sum(
        fold(name) in words for name in names
    )
