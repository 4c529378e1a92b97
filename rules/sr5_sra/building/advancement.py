"""The prices in play that SR5 and SRA work out alike."""

from collections.abc import Iterator
from dataclasses import replace
from decimal import Decimal

from rules.engine.base.terms import Term
from rules.engine.base.text import Label, joined, msg, rated
from rules.engine.character.bonus import Bonus
from rules.engine.character.build import Build, Skill
from rules.engine.character.changes import put
from rules.engine.character.sheet import Sheet
from rules.sr5_sra.building.martial_arts import TECHNIQUE
from rules.sr5_sra.building.prices import SERVANTS, nuyen_by_key
from rules.sr5_sra.building.qualities import Karma
from rules.sr5_sra.sheet.learning import (
    RANKS,
    SPECIALIZATIONS,
    attribute_changes,
    rank_changes,
    rank_prices,
    surcharges,
)


def _rank_terms(sheet: Sheet, name: Label, rise: range, setting: str, changes: list[Bonus], rule: str) -> list[Term]:
    usual, due = (sum(rank_prices(rise.start, rise.stop, sheet.rules.number(setting), each)) for each in ((), changes))
    causes = joined({bonus.owner: bonus.label for bonus in changes}.values())
    return [Term(rated(name, rise.stop), usual, rule, sheet.rules.changed(setting)), Term(causes, due - usual)]


def attribute_costs(sheet: Sheet, after: Build, rule: str) -> Iterator[Term]:
    for key, value in after.attributes.items():
        line = sheet.attributes[key]
        if value > line.natural:
            start, end, changes = line.natural - line.drop, value - line.drop, attribute_changes(sheet, key)
            yield from _rank_terms(sheet, line.name, range(start, end), "attribute-cost", changes, rule)


def skill_costs(sheet: Sheet, before: Skill, after: Skill, setting: str, rule: str) -> Iterator[Term]:
    """The karma for a skill's new ranks and specializations. `setting` gives the factor for ranks."""
    rules = sheet.rules
    name = rules.skills[after.base].label_for(after.detail)
    terms = _rank_terms(sheet, name, range(before.rating, after.rating), setting, rank_changes(sheet, after), rule)
    yield from terms
    yield from surcharges(sheet, after, RANKS, sum(int(term.value) for term in terms))
    cost = (len(after.specializations) - len(before.specializations)) * rules.number("specialization-cost")
    yield Term(msg("Specialization"), cost, rule, rules.changed("specialization-cost"))
    yield from surcharges(sheet, after, SPECIALIZATIONS, cost)


def possession_costs(sheet: Sheet, after: Build, karma_of: Karma, rule: str) -> Iterator[tuple[Term, Term]]:
    """In karma and nuyen. A change costs the difference, and nothing is refunded.

    So shedding a negative quality costs its value. Spirits and sprites are won by a roll, not bought.
    """
    before = sheet.build.possessions
    if after.possessions is before:
        return
    prices = [nuyen_by_key(sheet, possessions) for possessions in (before, after.possessions)]
    for key in {**before, **after.possessions}:
        old, new = before.get(key), after.possessions.get(key)
        nuyen = [each.get(key, Decimal(0)) for each in prices]
        if (old is not new or nuyen[0] != nuyen[1]) and (item := new or old):
            karma = [karma_of(sheet, each) if each and item.entry.kind not in SERVANTS else 0 for each in (old, new)]
            yield (
                Term(item.label, max(0, karma[1] - karma[0]), rule),
                Term(item.label, max(Decimal(0), nuyen[1] - nuyen[0])),
            )
            if not old and item.entry.kind == TECHNIQUE:
                # Of several that are bought at once, only the first can come with their style.
                sheet = replace(sheet, build=put(sheet.build, "possessions", key, item))
