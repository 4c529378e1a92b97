"""What a runner may learn once effects have widened or narrowed their talent (SR5-MAG-11)."""

from collections.abc import Callable

from rules.engine.base.text import Label, msg
from rules.engine.character.bonus import switch_key
from rules.engine.character.build import Build
from rules.engine.character.sheet import Sheet
from rules.engine.content.details.requirements import TRAITS
from rules.engine.content.entries import Entry
from rules.engine.content.possessions import Possession
from rules.sr5_sra.content.possession_kinds import LEARNT
from rules.sr5_sra.sheet.magic.spellwork import is_own_spell, keywords_of, names_of
from rules.sr5_sra.sheet.magic.targets import NO_SPELLS, ONLY_SPELLS, OPTIONAL_POWER, is_for, names_one_of, opened
from rules.sr5_sra.sheet.magic.traditions import why_never_called

CRITTER_POWER = "critter-power"
_TRAITS = {
    **{"MAG": "magic", "RES": "resonance", "power": "adept"},
    **dict.fromkeys(("spell", "spirit", "preparation"), "magician"),
}
ByTalent = Callable[[Build, str], Label]
"""Why the talent or path alone does not open a kind of possession."""


def _opened_traits(sheet: Sheet) -> set[str]:
    return {trait for key, trait in _TRAITS.items() if any(not b.condition for b in opened(sheet.bonuses, key))}


def traits_of(of_talent: Callable[[Build], set[str]], sheet: Sheet) -> set[str]:
    """The traits of a talent, with those that effects add. Resonance leaves no room for Magic."""
    traits = of_talent(sheet.build)
    added = set() if traits == {"resonance"} else sheet.derived(_opened_traits)
    return traits - {"mundane"} | added if added else traits


def why_closed(by_talent: ByTalent, of_talent: Callable[[Build], set[str]], sheet: Sheet, item: Possession) -> Label:
    """An entry with no name stands for its whole kind."""
    entry = item.entry
    is_open = is_opened(sheet, entry) or is_own_spell(sheet, entry)
    if entry.kind == CRITTER_POWER:
        return "" if is_open or is_optional(sheet, item) else msg("needs a quality that opens it")
    if not is_open and (cause := by_talent(sheet.build, _learnt_as(by_talent, sheet, entry))):
        return cause
    if not entry.name:
        return ""
    # A mentor's option starts with the talent that it is for.
    if entry.kind == "mentor" and (needed := item.subject.partition(",")[0].casefold()) in ("adept", "magician"):
        return "" if needed in traits_of(of_talent, sheet) else msg("needs %(what)s", what=TRAITS[needed])
    return _why_narrowed(sheet, entry, is_open=is_open) if entry.kind in LEARNT else why_never_called(sheet, entry)


def is_opened(sheet: Sheet, entry: Entry) -> bool:
    return any(not entry.name or is_for(bonus, *names_of(entry)) for bonus in opened(sheet.bonuses, entry.kind))


def _learnt_as(by_talent: ByTalent, sheet: Sheet, entry: Entry) -> str:
    """An adept can learn the rituals that are marked for adepts."""
    is_for_adepts = entry.kind == "ritual" and "adept" in keywords_of(entry)
    return "power" if is_for_adepts and by_talent(sheet.build, "ritual") else entry.kind


def is_optional(sheet: Sheet, item: Possession) -> bool:
    """Whether it is among the critter powers that a quality lets the runner pick one of."""
    offers, name = sheet.bonuses.on([OPTIONAL_POWER]), switch_key(item.entry.name)
    # An offer such as “Immunity (Toxins)” names a subject too, but that is typed freely, so the name decides.
    return any(not item.entry.name or offer.condition.partition("-(")[0] == name for offer in offers)


def _why_narrowed(sheet: Sheet, spell: Entry, *, is_open: bool) -> Label:
    only, barred = sheet.bonuses.on([ONLY_SPELLS]), sheet.bonuses.on([NO_SPELLS])
    if not only and not barred:
        return ""
    names = names_of(spell)
    bars = [bonus for bonus in barred if is_for(bonus, *names)]
    is_spared = (spell.kind == "ritual" and is_open) or any(names_one_of(bonus, *names) for bonus in only)
    bars += [] if is_spared else only
    return msg("does not go with %(other)s", other=bars[0].label) if bars else ""
