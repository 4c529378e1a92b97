"""The builder's choice of tradition. A book's becomes a possession, so that the runner keeps it if the book goes."""

from collections.abc import Iterator
from dataclasses import replace

from rules.all_systems import goods
from rules.all_systems.building import pick
from rules.engine.base.fields import Option
from rules.engine.base.parsing import alphabetical
from rules.engine.base.text import msg
from rules.engine.building.creation import Choice
from rules.engine.character.build import Build
from rules.engine.character.changes import put
from rules.engine.character.sheet import Sheet
from rules.engine.content.entries import Entry
from rules.engine.content.library import Library
from rules.engine.content.possessions import Possession
from rules.sr5.content.definitions import ATTRIBUTES
from rules.sr5.sheet.gear_rules import SR5
from rules.sr5.sheet.traditions import TRADITIONS, resisters
from rules.sr5_sra.sheet.magic.traditions import TRADITION

_NONE, _OWN = "none", "own"


def _option(value: str, entry: Entry, subject: str = "") -> Option:
    first, second = (ATTRIBUTES[key].label for key in resisters(entry, subject))
    return Option(value, msg("%(name)s: %(first)s + %(second)s", name=entry.label, first=first, second=second))


def _bare_option(value: str, entry: Entry, subject: str = "") -> Option:
    return Option(value, entry.label)


TRADITION_CHOICE = pick(
    TRADITION,
    "magic",
    msg("Tradition"),
    *(_option(key, entry) for key, entry in TRADITIONS.items()),
    help=msg("It decides what resists drain."),
)


def tradition_choice(sheet: Sheet, made: Choice, *, in_full: bool) -> Iterator[Choice]:
    """Without `in_full`, it does not say which options are barred."""
    traits, library = SR5.traits(sheet), sheet.rules.library
    owned = next(sheet.build.owned(TRADITION), None)
    others = [
        entry
        for entry in library.playable(TRADITION)
        if entry.id not in library.core.entries
        and ("resonance" in entry.requires) == ("resonance" in traits)
        and not (owned and owned.entry.id == entry.id)
    ]
    casts = "magician" in traits
    if "mundane" in traits or not (casts or others or owned):
        return
    # An adept resists drain in one way, whatever the tradition.
    option = _option if casts or "resonance" in traits else _bare_option
    options = [
        replace(option(entry.id, entry), barred=goods.why_barred(SR5, sheet, entry) if in_full else "")
        for entry in others
    ]
    options += [option(_OWN, owned.entry, owned.subject)] if owned else []
    usual = made.options if casts else (Option(_NONE, msg("None")),)
    yield replace(
        made,
        options=(*usual, *sorted(options, key=lambda option: alphabetical(option.label))),
        default=_OWN if owned else made.default if casts else _NONE,
        help=made.help if casts else "",
    )


def with_tradition(before: Build, after: Build, library: Library) -> Build:
    """Leaves either the choice of a core tradition, or a possession."""
    picked = str(after.choices.get(TRADITION, ""))
    owned = [key for key, item in after.possessions.items() if item.entry.kind == TRADITION]
    if picked in ("", _OWN, before.choices.get(TRADITION)):
        return put(after, "choices", TRADITION, None) if owned else after
    for key in owned:
        after = put(after, "possessions", key, None)
    if picked in TRADITIONS:
        return after
    if entry := library.entries.get(picked):
        after = put(after, "possessions", TRADITION, Possession(entry=entry))
    return put(after, "choices", TRADITION, None)
