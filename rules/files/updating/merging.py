"""The runner as a newer save has it, with all that play and its player have left on it here."""

import re
from collections.abc import Iterable, Iterator, Mapping, Set
from dataclasses import replace
from itertools import count

from rules.engine.base import limits
from rules.engine.base.errors import RuleError
from rules.engine.base.parsing import fold
from rules.engine.base.text import Label, msg
from rules.engine.catalogue.corrections import REMAINDER
from rules.engine.character.build import Build
from rules.engine.character.changes import Change
from rules.engine.character.sheet import Sheet
from rules.engine.content.possession_kinds import PossessionKind
from rules.engine.content.possessions import Possession
from rules.files.chummer.save.prose import paragraphs
from rules.files.updating.pairing import paired
from rules.sr5_sra.content.possession_kinds import POSSESSION_KINDS

Touched = Set[tuple[str, str]]
"""What was set here by hand: a section and a key, or one of a possession's `_OWN` fields and its key."""
_OWN = ("active", "wireless", "notes")
_FROM_A_SAVE = re.compile(rf"{REMAINDER}|p[0-9]+(r[0-9]+)?")


def touched_by(changes: Iterable[Change]) -> Iterator[tuple[str, str]]:
    for change in changes:
        if change.section != "possessions":
            yield change.section, change.key
        elif change.after:
            before = change.before or {}
            yield from ((name, change.key) for name in _OWN if before.get(name) != change.after.get(name))


def is_left_by_play(kinds: Mapping[str, PossessionKind], key: str, item: Possession) -> bool:
    """A dose, a sustained spell or the like. No save knows of it."""
    return bool(item.link) or (kinds[item.entry.kind].temporary and not _FROM_A_SAVE.fullmatch(key))


def merged(old: Build, new: Build, touched: Touched, revision: int) -> Build:
    """It keeps its name and concept. `revision` makes the keys of new things unlike any that it ever had."""
    of_play = {key: item for key, item in old.possessions.items() if is_left_by_play(POSSESSION_KINDS, key, item)}
    keys = paired({key: item for key, item in old.possessions.items() if key not in of_play}, new.possessions)
    unused = (key for number in count(1) if (key := f"p{number}r{revision}") not in old.possessions)
    keys |= {key: key if key == REMAINDER else next(unused) for key in new.possessions if key not in keys}
    possessions = dict(of_play)
    for key, item in new.possessions.items():
        held = old.possessions.get(keys[key])
        item = item.model_copy(update={"host": keys.get(item.host, "")})
        possessions[keys[key]] = _as_held(item, held, keys[key], touched) if held else item
    if len(possessions) > limits.POSSESSIONS:
        raise RuleError(msg("A runner can own %(most)s things at most.", most=limits.POSSESSIONS))
    # Such as a tradition that had to be picked here. A number that the save leaves out is 0.
    picked = {
        key: value for key, value in old.choices.items() if ("choices", key) in touched and isinstance(value, str)
    }
    build = replace(
        old,
        metatype=new.metatype,
        attributes=new.attributes,
        skills=new.skills,
        possessions=possessions,
        choices=picked | dict(new.choices),
        karma=new.karma,
        nuyen=new.nuyen,
    )
    gone = {f"possession:{key}" for key in old.with_built_in().keys() - build.with_built_in().keys()}
    return replace(build, pins={key: pin for key, pin in old.pins.items() if pin.test not in gone})


def _as_held(item: Possession, held: Possession, key: str, touched: Touched) -> Possession:
    kept = {name: getattr(held, name) for name in _OWN if (name, key) in touched}
    if "notes" in kept:
        written = set(held.notes.splitlines())
        kept["notes"] = paragraphs([held.notes, *(line for line in item.notes.splitlines() if line not in written)])
    return item.model_copy(update=kept)


def doubts(old: Sheet, new: Sheet, touched: Touched) -> Iterator[Label]:
    """The signs that a save is of someone else."""
    was, now = old.build, new.build
    if now.name and fold(was.name) != fold(now.name) and ("profile", "name") not in touched:
        yield msg("It is called %(name)s.", name=now.name)
    before, after = (set(re.findall(r"\w+", sheet.rules.metatypes[sheet.build.metatype].name)) for sheet in (old, new))
    if before.isdisjoint(after):
        yield msg("Its metatype is %(name)s.", name=new.metatype)
    shared = len(paired(was.possessions, now.possessions)) + len(was.skills.keys() & now.skills.keys())
    if 2 * shared < len(was.possessions) + len(was.skills):
        yield msg("It has less than half of this runner's skills and things.")
