"""A runner's tradition, and the spirits that answer it (SR5-MAG-10)."""

from rules.engine.base.parsing import fold
from rules.engine.base.text import Label, msg
from rules.engine.character.build import Build
from rules.engine.character.sheet import Sheet
from rules.engine.content.entries import Entry
from rules.engine.content.library import Library
from rules.engine.content.possessions import Possession
from rules.sr5_sra.content.possession_kinds import SPIRIT_ROLES
from rules.sr5_sra.sheet.magic.targets import CALLS, ONLY_SPIRITS, names_one_of

TRADITION = "tradition"
"""Both the kind of possession, and the choice that names one of the core book's."""


def core_tradition(library: Library, key: object) -> Possession | None:
    entry = library.core.entries.get(f"{TRADITION}.{key}")
    return Possession(entry=entry) if entry else None


def tradition_of(build: Build, library: Library) -> Possession | None:
    """The runner's own copy, which outlasts its book, or else the core book's that the choice names."""
    return next(build.owned(TRADITION), None) or core_tradition(library, build.choices.get(TRADITION))


def why_never_called(sheet: Sheet, servant: Entry) -> Label:
    """Why an effect keeps this sort of spirit from the runner."""
    limits = sheet.bonuses.on([ONLY_SPIRITS]) if servant.kind == "spirit" else []
    if not limits or any(names_one_of(bonus, servant.name) for bonus in (*limits, *sheet.bonuses.on([CALLS]))):
        return ""
    return msg("does not go with %(other)s", other=limits[0].label)


def is_foreign(sheet: Sheet, servant: Entry) -> bool:
    """Whether the runner's tradition names its spirits, and neither it nor an effect names this one."""
    if not (tradition := tradition_of(sheet.build, sheet.rules.library)):
        return False
    entry = tradition.entry
    own = [entry.stats[role] for role in SPIRIT_ROLES if role in entry.stats and servant.kind == "spirit"]
    own += [effect.condition for effect in entry.effects if effect.target == CALLS]
    added = sheet.bonuses.on([CALLS, ONLY_SPIRITS])
    is_named = fold(servant.name) in map(fold, own) or any(names_one_of(bonus, servant.name) for bonus in added)
    return bool(own) and not is_named
