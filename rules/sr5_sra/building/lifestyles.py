"""What a lifestyle costs with its options, and what is wrong with it (SR5-LIFE-1, SR5-LIFE-2)."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property

from rules.all_systems.gear_rules import GearRules
from rules.engine.base import limits
from rules.engine.base.parsing import fold
from rules.engine.base.terms import Term, Total
from rules.engine.base.text import (
    Label,
    format_signed,
    in_english,
    joined,
    msg,
    nuyen_text,
    plural,
    qualified,
    rated,
    titled,
)
from rules.engine.building.findings import Finding, Severity
from rules.engine.building.pricing import Itemized
from rules.engine.character.bonus import Bonus
from rules.engine.character.metatypes import metatype_of
from rules.engine.character.nesting import Possessions, parts_by_host
from rules.engine.character.sheet import Sheet
from rules.engine.content.details.tenancy import ASPECTS
from rules.engine.content.entries import Entry
from rules.engine.content.possessions import Possession
from rules.sr5_sra.content.lifestyle_stats import ASPECT_NAMES, DAYS, time_paid

KIND, RULE = "lifestyle", "SR5-LIFE-2"
PERCENT, BASE_PERCENT, TRUST_FUND = "lifestyle_percent", "lifestyle_base_percent", "trust_fund"
_EACH_POINT = _EACH_ROOMMATE = 10
_BY_CONSENT = ("share", "short")
_DEPENDENTS = "quality.dependent"
_MOST = Decimal(limits.NUYEN * limits.QUANTITY)
_ZERO, _CENT = Decimal(0), Decimal("0.01")


def level_of(entry: Entry) -> str:
    """What an effect target calls a lifestyle, such as `low`."""
    return (entry.replaces or entry.id).removeprefix(f"{KIND}.")


def _monthly(option: Possession) -> Decimal:
    return option.nuyen - Decimal(option.entry.stats.get("discount", 0)) * option.quantity


def _sort(option: Possession) -> str:
    return option.entry.stats.get("option", "quality")


class _Bill:
    """Keeps the exact amount, and lists each step in cents, so that the terms add up to the amount rounded once."""

    def __init__(self, label: Label, amount: Decimal) -> None:
        self.amount, self.total = amount, Total.of(Term(label, amount.quantize(_CENT), "SR5-LIFE-1"))

    def becomes(self, label: Label, amount: Decimal) -> None:
        amount = max(-_MOST, min(amount, _MOST))
        self.total = self.total.plus([Term(label, amount.quantize(_CENT) - self.amount.quantize(_CENT), RULE)])
        self.amount = amount

    def add(self, label: Label, amount: Decimal) -> None:
        self.becomes(label, self.amount + amount)

    def scale(self, label: Label, percent: int) -> None:
        if percent:
            named = qualified(label, msg("%(percent)s%%", percent=format_signed(percent)))
            self.becomes(named, self.amount * max(0, 100 + percent) / 100)


@dataclass(frozen=True)
class Home:
    """A lifestyle with the options in it."""

    item: Possession
    options: Possessions
    surcharges: list[Bonus]
    """The runner's effects on its price."""
    owned: Possessions

    def can_cover(self, option: Possession) -> bool:
        """Whether lifestyle points can pay for the option in full."""
        allowed = {fold(name) for name in option.entry.stats.get("free_with", "").split(",")}
        return not allowed.isdisjoint(map(fold, (self.item.entry.name, *self.item.entry.aliases)))

    def is_covered(self, option: Possession) -> bool:
        return self.can_cover(option) and not option.tenancy.in_nuyen

    @property
    def points(self) -> int:
        tenancy = self.item.tenancy
        return int(self.item.entry.stats.get("points", 0)) + tenancy.roommates + tenancy.extra_points

    @property
    def points_used(self) -> int:
        counted = (each for each in self.options.values() if not (each.tenancy.in_nuyen and self.can_cover(each)))
        return self._bought + sum(int(each.entry.stats.get("uses_points", 0)) * each.quantity for each in counted)

    @property
    def _bought(self) -> int:
        return sum(getattr(self.item.tenancy, aspect) for aspect in ASPECTS)

    def _changes(self, stat: str) -> int:
        written = (option.entry.stats.get(stat, "") for option in self.options.values())
        return sum(int(each) for each in written if each.lstrip("+-").isdecimal())

    def levels(self) -> Iterator[tuple[str, int, int]]:
        """Each aspect with its level, and how many of the points bought are past its limit."""
        for aspect in ASPECTS:
            lowest, _, highest = self.item.entry.stats.get(aspect, "").partition("-")
            if lowest and highest:
                bought = getattr(self.item.tenancy, aspect)
                level = int(lowest) + self._changes(aspect)
                room = max(0, int(highest) + self._changes(f"{aspect}_limit") - level)
                yield aspect, max(0, level + bought), max(0, bought - room)

    @cached_property
    def _bill(self) -> _Bill:
        item, tenancy, stats = self.item, self.item.tenancy, self.item.entry.stats
        length = Decimal(DAYS[item.period]) / DAYS[stats.get("period", "month")]
        included = min(item.list_price, Decimal(stats.get("services", 0)))
        bill = _Bill(item.label, (item.list_price - included) * length)
        paid = [option for option in self.options.values() if not self.is_covered(option)]
        for option in paid:
            bill.scale(option.label, option.adds_to(BASE_PERCENT))
        bill.scale(msg("Area, comforts and security"), _EACH_POINT * self._bought)
        for aspect, name in ASPECT_NAMES.items():
            bill.add(name, getattr(tenancy, aspect) * Decimal(stats.get(f"{aspect}_price", 0)) * length)
        self._with(bill, paid, "asset")
        self._with(bill, paid, "quality")
        bill.scale(msg("Roommates"), _EACH_ROOMMATE * tenancy.roommates)
        bill.becomes(msg("It stops at 0"), max(_ZERO, bill.amount))
        if tenancy.split:
            bill.becomes(msg("Paid by roommates"), bill.amount / (tenancy.roommates + 1))
        if tenancy.trust_fund:
            bill.becomes(msg("Paid by a trust fund"), _ZERO)
        for label, percent in self._surcharges():
            bill.scale(label, percent)
        self._with(bill, paid, "service")
        bill.becomes(msg("Share paid: %(percent)s%%", percent=tenancy.share), bill.amount * tenancy.share / 100)
        self._with(bill, paid, "contract")
        bill.add(msg("Contracts and services"), included * length)
        bill.becomes(msg("It stops at 0"), max(_ZERO, bill.amount))
        bill.becomes(time_paid(item), bill.amount * item.quantity)
        return bill

    def _with(self, bill: _Bill, options: Iterable[Possession], sort: str) -> None:
        chosen = [option for option in options if _sort(option) == sort]
        for option in chosen:
            bill.scale(option.label, option.adds_to(PERCENT))
        for option in chosen:
            bill.add(option.label, _monthly(option) * DAYS[self.item.period] / DAYS["month"])

    def _surcharges(self) -> Iterator[tuple[Label, int]]:
        """Those for dependents add up, as do the metatype's. On a flat rent, which has no lifestyle points, all do."""
        stats = self.item.entry.stats
        groups: dict[str, list[Bonus]] = {}
        for bonus in self.surcharges if "points" in stats or "starting_dice" in stats else ():
            giver = self.owned.get(bonus.owner)
            is_dependent = giver and (giver.entry.replaces or giver.entry.id).startswith(_DEPENDENTS)
            source = _DEPENDENTS if is_dependent else f"{bonus.owner} {in_english(bonus.label)}"
            groups.setdefault(source if "points" in stats else "", []).append(bonus)
        for bonuses in groups.values():
            labels = {in_english(bonus.label): bonus.label for bonus in bonuses}
            yield joined(labels.values()), sum(bonus.value for bonus in bonuses)

    @property
    def price(self) -> Decimal:
        return self._bill.amount.quantize(_CENT)

    @property
    def breakdown(self) -> Total:
        return self._bill.total


def is_option(item: Possession) -> bool:
    """Its price is a part of its lifestyle's."""
    return item.entry.kind == KIND and bool(item.host)


def homes_of(sheet: Sheet, possessions: Possessions | None = None) -> dict[str, Home]:
    """By key. `possessions` stand in for the sheet's, to price a change."""
    owned = sheet.build.possessions if possessions is None else possessions
    lifestyles = {key: item for key, item in owned.items() if item.entry.kind == KIND}
    if not lifestyles:
        return {}
    options, on_all = parts_by_host(lifestyles), _surcharges(sheet, PERCENT, BASE_PERCENT)
    homes, levels = {}, set()
    for key, item in lifestyles.items():
        if not item.host:
            # An effect on one level of lifestyle reaches a single home.
            level = level_of(item.entry)
            own = [] if level in levels else _surcharges(sheet, f"{PERCENT}:{level}")
            homes[key] = Home(item, options.get(key, {}), on_all + own, owned)
            levels.add(level)
    return homes


def _surcharges(sheet: Sheet, *targets: str) -> list[Bonus]:
    owned = sheet.build.possessions
    bonuses = [bonus for bonus in sheet.bonuses.on(targets) if not bonus.condition]
    bonuses = [bonus for bonus in bonuses if not (bonus.owner in owned and is_option(owned[bonus.owner]))]
    # A gnome's surcharge is for being small, and so is that of the quality which it is born with.
    inborn = [bonus for bonus in bonuses if not bonus.owner and bonus.value > 0]
    name = metatype_of(sheet.build, sheet.rules).name
    if own := [bonus for bonus in inborn if in_english(bonus.label) == name]:
        return [bonus for bonus in bonuses if bonus not in inborn or bonus in own]
    return bonuses


def home_of(sheet: Sheet, item: Possession) -> Home:
    """The lifestyle that `item` is, or is in. One that is not owned yet is priced as if it were."""
    owned, homes = sheet.build.possessions, sheet.derived(homes_of)
    if item.host:
        return homes.get(item.host) or Home(item, {}, [], owned)
    return sheet.derived(_by_identity).get(id(item)) or homes_of(sheet, {**owned, "": item})[""]


def _by_identity(sheet: Sheet) -> dict[int, Home]:
    return {id(home.item): home for home in sheet.derived(homes_of).values()}


def option_price(sheet: Sheet, option: Possession) -> Label:
    if not (amount := _monthly(option)):
        return ""
    if option.host and home_of(sheet, option).is_covered(option):
        return msg("no nuyen in this lifestyle")
    return msg("%(price)s a month", price=nuyen_text(amount))


def itemized(sheet: Sheet, item: Possession) -> Itemized | None:
    if item.entry.kind != KIND or (item.entry.needs_host and not item.host):
        return None
    home = home_of(sheet, item)
    lifestyle = home.item
    facts = [] if lifestyle.period == "month" else [time_paid(lifestyle)]
    facts += [rated(ASPECT_NAMES[aspect], level) for aspect, level, _ in home.levels()]
    if "points" in lifestyle.entry.stats and (home.points or home.points_used):
        facts.append(msg("lifestyle points %(used)s/%(size)s", used=home.points_used, size=home.points))
    if roommates := lifestyle.tenancy.roommates:
        facts.append(plural("%(count)s roommate", "%(count)s roommates", roommates))
    return Itemized(home.breakdown, facts)


def lifestyle_findings(gear_rules: GearRules, sheet: Sheet) -> Iterator[Finding]:
    for key, home in sheet.derived(homes_of).items():
        for subject, code, cause, remedy, size in _faults(sheet, key, home):
            yield Finding(
                rule=RULE,
                code=code,
                step=gear_rules.kinds[KIND].step,
                subject=f"possession:{subject}",
                message=titled(sheet.build.possessions[subject].label, cause),
                remedy=remedy,
                size=size,
                severity=Severity.CONSENT if code in _BY_CONSENT else Severity.ERROR,
            )


def _faults(sheet: Sheet, key: str, home: Home) -> Iterator[tuple[str, str, Label, Label, int | Decimal]]:
    entry = home.item.entry
    if "points" in entry.stats and (excess := home.points_used - home.points) > 0:
        cause = msg("has %(size)s lifestyle points, and uses %(used)s", size=home.points, used=home.points_used)
        yield key, "points", cause, msg("Drop an option, or take a negative one"), excess
    for aspect, _, excess in home.levels():
        if excess:
            yield key, aspect, msg("%(name)s is past its limit", name=ASPECT_NAMES[aspect]), msg("Lower it"), excess
    if home.item.tenancy.trust_fund and not sheet.bonuses.on([f"{TRUST_FUND}:{level_of(entry)}"]):
        yield key, "trust-fund", msg("no trust fund pays for this lifestyle"), msg("Edit it, and untick that"), 1
    if (unpaid := 100 - home.item.tenancy.share) > 0:
        yield key, "share", msg("someone else pays a part of it"), msg("It needs the GM's consent"), unpaid
    is_short = DAYS[home.item.period] * home.item.quantity < DAYS["month"]
    if is_short and sheet.build.is_draft and "starting_dice" in entry.stats:
        cause = msg("can set the starting roll, but is paid for less than a month")
        yield key, "short", cause, msg("It needs the GM's consent"), 1
    taken: Counter[str] = Counter()
    for option_key, option in home.options.items():
        if (name := option.entry.replaces or option.entry.id) and "repeats" not in option.entry.stats:
            taken[name] += option.quantity
            if taken[name] > 1:
                yield option_key, "twice", msg("only one can be taken"), msg("Remove one"), 1
