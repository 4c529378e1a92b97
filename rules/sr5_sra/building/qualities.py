"""What qualities cost a runner, and the caps on them."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from rules.all_systems.copies import is_also_given
from rules.all_systems.gear_rules import GearRules
from rules.all_systems.requirements import Candidate
from rules.engine.base.terms import Term, Total
from rules.engine.base.text import Label, karma_text, msg, titled
from rules.engine.building.findings import Finding, Severity
from rules.engine.building.pricing import Budget, Pricing
from rules.engine.character.effects import suspender
from rules.engine.character.sheet import Sheet
from rules.engine.content.details.requirements import read_requires
from rules.engine.content.possessions import Possession
from rules.sr5_sra.sheet.perks import METAGENIC

Karma = Callable[[Sheet, Possession], int]
_GOOD, _BAD = "metagenic-positive", "metagenic-negative"


def worth(gear_rules: GearRules, sheet: Sheet, item: Possession) -> int:
    """Its karma for this runner, before a changeling's balance."""
    entry = item.entry
    if is_also_given(sheet, entry):
        return 0
    is_changed = entry.karma_if and Candidate(gear_rules, sheet).meets(read_requires(entry.karma_if))
    return item.karma + entry.karma_change if is_changed else item.karma


def is_balanced(sheet: Sheet, item: Possession) -> bool:
    """Whether it is set against a changeling's other metagenic qualities, and not paid for."""
    return item.entry.metagenic and sheet.build.is_draft and sheet.bonuses.total(METAGENIC) > 0


def balance_text(gear_rules: GearRules, sheet: Sheet, item: Possession) -> Label:
    return msg("worth %(amount)s", amount=karma_text(worth(gear_rules, sheet, item)))


def _budget(name: Label, size: int, costs: Iterable[tuple[Label, int]], sign: int, house_rule: str = "") -> Budget:
    spent = Total(tuple(Term(label, sign * karma) for label, karma in costs if sign * karma > 0))
    return Budget(name, size, spent, ("qualities",), house_rule)


def quality_budgets(
    gear_rules: GearRules, sheet: Sheet, karma_of: Karma, positive_cap: str, negative_cap: str
) -> dict[str, Budget]:
    """Each cap is the key of a setting."""
    rules, owned = sheet.rules, list(sheet.build.owned("quality"))
    costs = [(item.label, karma_of(sheet, item)) for item in owned if not item.entry.outside_cap]
    budgets = {
        "positive": _budget(
            msg("Positive qualities"), rules.number(positive_cap), costs, 1, rules.changed(positive_cap)
        ),
        "negative": _budget(
            msg("Negative qualities"), rules.number(negative_cap), costs, -1, rules.changed(negative_cap)
        ),
    }
    if (most := sheet.bonuses.total(METAGENIC)) > 0:
        genes = [(item.label, worth(gear_rules, sheet, item)) for item in owned if item.entry.metagenic]
        budgets[_GOOD] = _budget(msg("Positive metagenic qualities"), most, genes, 1)
        budgets[_BAD] = _budget(msg("Negative metagenic qualities"), most, genes, -1)
    return budgets


def _imbalance(budgets: Mapping[str, Budget]) -> int:
    return budgets[_GOOD].spent.value - budgets[_BAD].spent.value if _GOOD in budgets else 0


def qualities_karma(sheet: Sheet, karma_of: Karma, budgets: Mapping[str, Budget]) -> int:
    """What a draft pays for them all. A changeling pays for one point that is left unbalanced."""
    return sum(karma_of(sheet, item) for item in sheet.build.owned("quality")) + (_imbalance(budgets) == 1)


def cap_findings(gear_rules: GearRules, pricing: Pricing) -> Iterator[Finding]:
    def finding(code: str, message: Label, remedy: Label, size: int) -> Finding:
        rule, subject = gear_rules.cites["qualities"], "kind:quality"
        return Finding(
            rule=rule, code=code, step="qualities", subject=subject, message=message, remedy=remedy, size=size
        )

    for key in ("positive", "negative", _GOOD, _BAD):
        if (budget := pricing.budgets.get(key)) and budget.left < 0:
            used, cap = budget.spent.amount, budget.size
            message = msg(
                "%(name)s come to %(used)s karma, and the most is %(cap)s", name=budget.name, used=used, cap=cap
            )
            yield finding(key, message, msg("Remove one"), -int(budget.left))
    if (excess := _imbalance(pricing.budgets)) not in (0, 1):
        good, bad = (pricing.budgets[key].spent.value for key in (_GOOD, _BAD))
        message = msg("Metagenic qualities come to %(good)s positive karma and %(bad)s negative", good=good, bad=bad)
        remedy = msg("Make them equal, or the positive ones 1 higher for 1 karma")
        yield finding("metagenic", message, remedy, abs(excess))


def suspended_findings(gear_rules: GearRules, sheet: Sheet) -> Iterator[Finding]:
    for key, item in sheet.possessions.items():
        if item.entry.suspended_by and (other := suspender(item.entry.suspended_by, sheet.build.possessions)):
            yield Finding(
                rule=gear_rules.cites["qualities"],
                code="suspended",
                step="qualities",
                subject=f"possession:{key}",
                severity=Severity.NOTE,
                message=titled(item.label, msg("does nothing beside %(other)s", other=other.label)),
                remedy=msg("It counts again once that is gone"),
            )
