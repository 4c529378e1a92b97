"""The figures that depend on a rating. Each reader yields `(figure, ours, Chummer's)`."""

import re
from decimal import Decimal

from rules.engine.content.possessions import Possession
from tests.conformance.readers.arithmetic import calculate, for_rating

# Chummer's highest rating is in one of these, by section.
_HIGHEST = ("rating", "maxrating", "maxlevels")
_NO_LIMIT = 100


def own_rating(pair):
    """Of a record that stands for one rating of our entry, such as `Bow (Rating 3)`."""
    named = re.search(r"\(Rating (\d+)\)", pair.name)
    return int(named[1]) if named else None


def rating_range(pair):
    if own_rating(pair):
        yield "has its rating", pair.entry.min_rating <= own_rating(pair) <= pair.entry.max_rating, True
        return
    highest = next(filter(None, map(pair.text, _HIGHEST)), "0")
    if pair.section == "qualities/qualities" and pair.text("limit").isdigit() and not pair.entry.subject:
        highest = pair.text("limit")
    if pair.section == "powers/powers" and pair.text("levels") == "True" and highest == "0":
        highest = str(_NO_LIMIT)
    if highest.isdigit() and int(highest) < _NO_LIMIT:
        yield "highest rating", max(pair.entry.max_rating, 1), max(int(highest), 1)
    else:
        yield "is rated", pair.entry.max_rating > 1, True
    if pair.text("minrating").isdigit():
        yield "lowest rating", pair.entry.min_rating, max(int(pair.text("minrating")), 1)


def items(pair):
    """Our entry as a runner would own it, at each rating."""
    entry = pair.entry
    ratings = [own_rating(pair)] if own_rating(pair) else range(entry.lowest_rating, entry.max_rating + 1)
    return [Possession(entry=entry, rating=rating) for rating in ratings]


def _number(text, item):
    formula = for_rating(text, item.rating).strip("[]") or "0"
    return calculate(formula, Rating=max(item.rating, 1), MinRating=item.entry.min_rating)


def _periods(pair):
    """We price a hospital by the month and a contract by the year, where Chummer has the day and the month."""
    if pair.section == "lifestyles/qualities" and pair.text("category") == "Contracts":
        return 12
    return 30 if pair.text("increment") == "day" else 1


def price(pair, item):
    cost = pair.text("cost")
    yield "price of host", item.entry.is_priced_by_host, cost == "Weapon Cost"
    if least := re.fullmatch(r"Variable\((\d+)-\d+\)", cost):
        yield "price", (item.list_price, item.entry.open_price), (Decimal(least[1]), True)
    elif cost != "Weapon Cost":
        yield "price", item.list_price, round(_number(cost, item) * _periods(pair), 2)
    yield "pack", item.entry.pack, int(pair.text("costfor") or 1)


def availability(pair, item):
    text = for_rating(pair.text("avail"), item.rating)
    formula, legality = re.fullmatch(r"(.*?)([RF]?)", text).groups()
    yield "availability", item.availability, _number(formula, item)
    yield "legality", item.entry.legality, legality
    if item.availability:
        yield "adds availability", item.entry.adds_availability, formula.startswith("+")


def essence(pair, item):
    yield "essence", item.essence, _number(pair.text("ess"), item)


def karma(pair, item):
    if pair.section == "qualities/qualities":
        yield "karma", item.karma, _number(pair.text("karma"), item) * max(item.rating, 1)


def power_points(pair, item):
    levels = _number(pair.text("points"), item) * max(item.rating, 1)
    yield "power points", item.power_points, levels + _number(pair.text("extrapointcost"), item)


def capacity(pair, item):
    """Chummer writes `holds/[takes]`, or either part. Gear has a second figure, for when it goes in armour."""
    if pair.section.split("/")[0] not in ("armor", "gear", "cyberware"):
        return
    if pair.text("category") == "ID/Credsticks":  # There it is the nuyen that a credstick holds.
        return
    holds, takes = "", ""
    for tag in ("gearcapacity", "armorcapacity", "capacity"):
        for part in for_rating(pair.text(tag), item.rating).split("/"):
            if part.startswith("["):
                takes = "" if part == "[*]" else part
            elif part not in ("", "0"):
                holds = part
    yield "capacity", item.capacity, _number(holds, item)
    is_passed_on = pair.record.find("addtoparentcapacity") is not None
    ours = int(item.entry.stats["enlarges"]) if is_passed_on else item.model_copy(update={"host": "any"}).takes
    yield "capacity taken", ours, _number(takes, item)


def armour(pair, item):
    if pair.section.startswith("armor/"):
        effects = [effect for effect in item.entry.effects if not effect.condition]
        worn, added = (sum(e.value for e in effects if e.target == target) for target in ("armour", "armour_accessory"))
        value = _number(pair.text("armor"), item)
        yield "armour", (worn, added), (0, value) if pair.text("armor").startswith("+") else (value, 0)


READERS = (price, availability, essence, karma, power_points, capacity, armour)
