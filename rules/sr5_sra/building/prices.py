"""The prices and budgets that both systems have."""

from collections.abc import Callable
from dataclasses import replace
from decimal import Decimal

from rules.engine.base.terms import Term, Total
from rules.engine.base.text import Label, joined, karma_text, msg, nuyen_text
from rules.engine.building.pricing import Budget, Prices, Pricing
from rules.engine.character.build import PLAY, Build
from rules.engine.character.nesting import Possessions
from rules.engine.character.sheet import Sheet
from rules.engine.content.possessions import Possession
from rules.engine.content.ruleset import Ruleset
from rules.sr5_sra.building.lifestyles import home_of, homes_of, is_option, option_price
from rules.sr5_sra.content.possession_kinds import LEARNT, POSSESSION_KINDS

Karma = Callable[[Possession, Ruleset], int]
SERVANTS = ("spirit", "sprite")


def steps_cost(start: int, end: int, factor: int) -> int:
    return factor * sum(range(start + 1, end + 1))


def possession_karma(item: Possession, rules: Ruleset) -> int:
    """A possession's price in karma at creation."""
    entry = item.entry
    if entry.kind in LEARNT:
        return rules.number("spell-cost")
    if entry.kind == "complex-form":
        return rules.number("complex-form-cost")
    if entry.kind == "contact":
        return entry.connection + entry.loyalty
    return item.quantity if entry.kind in SERVANTS else item.karma


def nuyen_by_key(sheet: Sheet, possessions: Possessions) -> dict[str, Decimal]:
    """What each possession costs this runner. An option's price is in its lifestyle's."""
    prices = {key: Decimal(0) if is_option(item) else item.nuyen for key, item in possessions.items()}
    return prices | {key: home.price for key, home in homes_of(sheet, possessions).items()}


def possession_nuyen(sheet: Sheet, item: Possession) -> Decimal:
    if item.entry.kind != "lifestyle":
        return item.nuyen
    return Decimal(0) if is_option(item) else home_of(sheet, item).price


def price_text(sheet: Sheet, item: Possession, karma: int) -> Label:
    if item.entry.kind == "power":
        return msg("%(points)s PP", points=item.power_points)
    if item.entry.kind == "lifestyle" and (item.host or item.entry.needs_host):
        return option_price(sheet, item)
    if "nuyen" in POSSESSION_KINDS[item.entry.kind].fields:
        return joined([nuyen_text(possession_nuyen(sheet, item)), *([karma_text(karma)] if karma else [])])
    return karma_text(karma) if karma else ""


def goods_total(sheet: Sheet) -> Total:
    spent = dict.fromkeys(POSSESSION_KINDS, Decimal(0))
    for key, price in nuyen_by_key(sheet, sheet.build.possessions).items():
        spent[sheet.build.possessions[key].entry.kind] += price
    return Total().plus(Term(POSSESSION_KINDS[kind].heading, amount) for kind, amount in spent.items())


def quality_budgets(sheet: Sheet, karma_of: Karma, positive_cap: str, negative_cap: str) -> dict[str, Budget]:
    """The budgets for positive and negative qualities. Each cap is the key of a setting."""
    rules = sheet.rules
    costs = [(item.label, karma_of(item, rules)) for item in sheet.build.owned("quality")]
    return {
        key: Budget(
            name,
            rules.number(cap),
            Total(tuple(Term(label, sign * karma) for label, karma in costs if sign * karma > 0)),
            ("qualities",),
            rules.changed(cap),
        )
        for key, name, cap, sign in (
            ("positive", msg("Positive qualities"), positive_cap, 1),
            ("negative", msg("Negative qualities"), negative_cap, -1),
        )
    }


def contact_budget(sheet: Sheet, setting: str) -> Budget:
    rules = sheet.rules
    costs = Total().plus(Term(item.label, possession_karma(item, rules)) for item in sheet.build.owned("contact"))
    size = sheet.attributes["CHA"].natural * rules.number(setting)
    return Budget(msg("Contact points"), size, costs, ("contacts",), rules.changed(setting), overflows=True)


def power_budget(sheet: Sheet, points: int) -> Budget:
    powers = Total().plus(Term(item.label, item.power_points) for item in sheet.build.owned("power"))
    return Budget(
        msg("Power points"), points + sheet.bonuses.total("power_points"), powers, ("magic",), holds_in_play=True
    )


def pricing_from(sheet: Sheet, budgets: dict[str, Budget], prices: Prices) -> Pricing:
    rules, karma, nuyen = sheet.rules, int(budgets["karma"].left), Decimal(budgets["nuyen"].left)
    return Pricing(
        budgets=budgets,
        prices=prices,
        karma_left=karma,
        nuyen_left=nuyen,
        opening_karma=max(0, min(karma, rules.number("karma-carry-over"))),
        opening_nuyen=max(Decimal(0), min(nuyen, Decimal(rules.number("nuyen-carry-over")))),
    )


def in_play(build: Build, pricing: Pricing) -> Build:
    return replace(build, stage=PLAY, karma=pricing.opening_karma, nuyen=pricing.opening_nuyen)
