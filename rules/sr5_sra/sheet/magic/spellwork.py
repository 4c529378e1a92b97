"""What effects do to one spell or complex form, and to the karma for spells and foci (SR5-MAG-11)."""

from rules.engine.base.parsing import fold
from rules.engine.base.terms import Term
from rules.engine.base.text import msg
from rules.engine.character.bonus import switch_key
from rules.engine.character.sheet import Sheet
from rules.engine.content.entries import Entry
from rules.engine.content.possessions import POWER_AND_SUBJECT, Possession
from rules.sr5_sra.sheet.magic.targets import BONDING, FREE_SPELLS, OWN_SPELL, QI_BONDING, SPELL_KARMA, is_for

_SORTS_OF_RITUAL = {"rituals": msg("any ritual").key, "spell": msg("ritual that carries a spell").key}


def keywords_of(spell: Entry) -> set[str]:
    return {word.strip().casefold() for word in spell.stats.get("keywords", "").split(",")} - {""}


def is_area(spell: Entry) -> bool:
    return "(A)" in spell.stats.get("reach_of", "")


def sort_of_spell(word: str, *, is_single: bool = False) -> str:
    """The condition that narrows an effect to the spells of a category, a keyword or a range."""
    name = word.casefold()
    return "single-target " * is_single + _SORTS_OF_RITUAL.get(name, f"{name} spell")


def names_of(spell: Entry) -> list[str]:
    """All that an effect's condition may call it."""
    reach, sort = spell.stats.get("reach_of", "").removesuffix(" (A)"), spell.stats.get("type", "")
    words = [word for word in (spell.category, reach, *sorted(keywords_of(spell))) if word]
    singles = [] if is_area(spell) else [sort_of_spell(word, is_single=True) for word in words]
    return [spell.name, spell.category, f"{sort} {spell.category}", *map(sort_of_spell, words), *singles]


def terms_for(sheet: Sheet, target: str, spell: Entry) -> list[Term]:
    if not sheet.bonuses.on([target]):
        return []
    return sheet.bonuses.terms(target, conditions=set(map(switch_key, names_of(spell))))


def is_own_spell(sheet: Sheet, spell: Entry) -> bool:
    """Whether a power was taken for it. An entry with no name stands for any."""
    powers = sheet.bonuses.on([OWN_SPELL]) if spell.kind == "spell" else ()
    return any(not spell.name or fold(bonus.subject) in (fold(spell.name), fold(str(spell.label))) for bonus in powers)


def karma_change(sheet: Sheet, item: Possession) -> int:
    """What effects add to the karma for learning a spell or bonding a focus."""
    if is_own_spell(sheet, item.entry):
        return -sheet.rules.number("spell-cost")
    if item.entry.kind == "spell":
        return sum(int(term.value) for term in terms_for(sheet, SPELL_KARMA, item.entry) if not term.ignored)
    if item.entry.kind != "focus" or not item.bonded:
        return 0
    power, _, skill = item.subject.partition(POWER_AND_SUBJECT)
    name = item.entry.name
    held = [
        *(bonus for bonus in sheet.bonuses.on([BONDING]) if is_for(bonus, name, name.partition(",")[0])),
        *(bonus for bonus in sheet.bonuses.on([f"{QI_BONDING}:{skill.partition(':')[0]}"]) if is_for(bonus, power)),
    ]
    return sum(bonus.value for bonus in held) * item.quantity


def free_spells(sheet: Sheet, ranks: int) -> int:
    """How many spells effects make free. `ranks` are those of Spellcasting."""
    amounts = {f"{FREE_SPELLS}:skill": ranks, f"{FREE_SPELLS}:magic": -(-sheet.attributes["MAG"].value // 2)}
    free = 0
    for bonus in sheet.bonuses.on(amounts):
        count = max(0, bonus.value * amounts[bonus.target])
        fitting = (is_for(bonus, *names_of(spell.entry)) for spell in sheet.build.owned("spell"))
        free += min(count, sum(fitting)) if bonus.condition else count
    return free
