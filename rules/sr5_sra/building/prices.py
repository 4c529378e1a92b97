"""The prices and budgets that both systems have."""

from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal

from rules.all_systems.gear_rules import GearRules
from rules.engine.base.terms import Term, Total
from rules.engine.base.text import Label, joined, karma_text, msg, nuyen_text
from rules.engine.building.pricing import Budget, Prices, Pricing
from rules.engine.character.build import PLAY, Build
from rules.engine.character.nesting import Possessions
from rules.engine.character.sheet import Sheet
from rules.engine.content.entries import Entry
from rules.engine.content.possessions import Possession
from rules.sr5_sra.building.lifestyles import home_of, homes_of, is_option, option_price
from rules.sr5_sra.building.martial_arts import TECHNIQUE, technique_karma
from rules.sr5_sra.building.qualities import is_balanced, worth
from rules.sr5_sra.content.possession_kinds import LEARNT, POSSESSION_KINDS
from rules.sr5_sra.sheet import perks
from rules.sr5_sra.sheet.magic import ways
from rules.sr5_sra.sheet.magic.spellwork import karma_change

_LEAST_FOR_A_CONTACT = 2
SERVANTS = ("spirit", "sprite")


def possession_karma(gear_rules: GearRules, sheet: Sheet, item: Possession) -> int:
    """A possession's price in karma at creation."""
    entry, rules = item.entry, sheet.rules
    if entry.kind == "quality":
        return 0 if is_balanced(sheet, item) else worth(gear_rules, sheet, item)
    if entry.kind == TECHNIQUE:
        return technique_karma(sheet, item)
    if entry.kind in LEARNT:
        return max(0, rules.number("spell-cost") + karma_change(sheet, item))
    if entry.kind == "complex-form":
        return rules.number("complex-form-cost")
    if entry.kind == "contact":
        return _contact_points(sheet, entry)
    if entry.kind == "focus":
        return max(0, item.karma + karma_change(sheet, item))
    return item.quantity * item.bonded if entry.kind in SERVANTS else item.karma


def free_spells_karma(sheet: Sheet, prices: Iterable[int], free: int) -> int:
    """What that many free spells save, of spells at those prices. A place that no spell takes is worth a usual one."""
    dearest = sorted(prices, reverse=True)[:free]
    return sum(dearest) + (free - len(dearest)) * sheet.rules.number("spell-cost")


def _has_deals(sheet: Sheet) -> bool:
    return any(target.startswith(perks.PRICE) for target in sheet.bonuses.targets)


def _with_deals(sheet: Sheet, item: Possession) -> Decimal:
    """Its price, with the best change that the runner has for that sort of goods."""
    deals = sheet.bonuses.on(perks.price_targets(item.entry)) if sheet.derived(_has_deals) else ()
    if not deals:
        return item.nuyen
    return (item.nuyen * max(0, 100 + min(bonus.value for bonus in deals)) / 100).quantize(Decimal("0.01"))


def nuyen_by_key(sheet: Sheet, possessions: Possessions) -> dict[str, Decimal]:
    """What each possession costs this runner. An option's price is in its lifestyle's."""
    prices = {key: Decimal(0) if is_option(item) else _with_deals(sheet, item) for key, item in possessions.items()}
    return prices | {key: home.price for key, home in homes_of(sheet, possessions).items()}


def possession_nuyen(sheet: Sheet, item: Possession) -> Decimal:
    if item.entry.kind != "lifestyle":
        return _with_deals(sheet, item)
    return Decimal(0) if is_option(item) else home_of(sheet, item).price


def price_text(sheet: Sheet, item: Possession, karma: int) -> Label:
    if item.entry.kind == "power" and (item.power_points or not karma):
        return joined([ways.points_text(sheet, item), *([karma_text(karma)] if karma else [])])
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


def _contact_points(sheet: Sheet, contact: Entry) -> int:
    usual, bonuses = contact.connection + contact.loyalty, sheet.bonuses
    least = min(usual, _LEAST_FOR_A_CONTACT + bonuses.total(perks.CONTACT_LEAST))
    # A contact from Chummer may be free, or dearer for being family.
    return max(0, max(least, usual + bonuses.total(perks.CONTACT_COST)) + sum(contact.karma[:1]))


def is_in_high_places(sheet: Sheet, contact: Entry) -> bool:
    """Such a contact has points of its own, and no cap on them."""
    return contact.connection >= perks.HIGH_CONNECTION and sheet.bonuses.total(perks.HIGH_CONTACTS) > 0


def contact_budget(sheet: Sheet, setting: str) -> Budget:
    rules, charisma = sheet.rules, sheet.attributes["CHA"].natural
    contacts = [item for item in sheet.build.owned("contact") if not item.entry.outside_cap]
    costs = Total().plus(Term(item.label, _contact_points(sheet, item.entry)) for item in contacts)
    if high := sum(_contact_points(sheet, item.entry) for item in contacts if is_in_high_places(sheet, item.entry)):
        cause = sheet.bonuses.on([perks.HIGH_CONTACTS])[0].label
        costs = costs.plus([Term(cause, -min(high, charisma * sheet.bonuses.total(perks.HIGH_CONTACTS)))])
    size = charisma * rules.number(setting)
    return Budget(msg("Contact points"), size, costs, ("contacts",), rules.changed(setting), overflows=True)


def contacts_karma(sheet: Sheet, budget: Budget) -> int:
    """For those beyond the free points, and for groups, which the points do not buy."""
    groups = (item.entry for item in sheet.build.owned("contact") if item.entry.outside_cap)
    return max(0, -int(budget.left)) + sum(_contact_points(sheet, entry) for entry in groups)


def starting_gift(sheet: Sheet) -> int:
    """The nuyen that qualities add to a draft's."""
    return 1000 * sheet.bonuses.total(perks.THOUSANDS)


def power_budget(sheet: Sheet, points: int) -> Budget:
    powers = Total().plus(Term(item.label, item.power_points) for item in sheet.build.owned("power"))
    size, discounts = points + sheet.bonuses.total("power_points"), ways.discount_terms(sheet)
    return Budget(
        msg("Power points"), size, powers.plus(discounts), ("magic",), holds_in_play=True, itemized=bool(discounts)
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
