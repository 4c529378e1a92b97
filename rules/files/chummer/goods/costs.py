"""What Chummer charges for a thing. A price is a formula, which may refer to the thing's host or contents."""

from collections.abc import Iterator
from decimal import Decimal
from math import prod

from rules.files.chummer.goods import ware
from rules.files.chummer.save.formulas import worked_out
from rules.files.chummer.save.node import Node

PARTS = (
    *("children/cyberware", "cyberwares/cyberware", "armormods/armormod", "accessories/accessory", "mods/mod"),
    *("weaponmounts/weaponmount", "children/gear", "gears/gear", "underbarrel/weapon", "weapons/weapon"),
)
_OF_VEHICLE = {"acceleration": "accel"} | {
    key: key for key in ("body", "handling", "speed", "armor", "sensor", "seats", "pilot")
}
_OF_HOST = ("weaponcost", "armorcost", "vehiclecost", "parentcost", "gearcost")
_LIMB_BASE = Decimal(3)
_DISCOUNTS = ("discountedcost", "dealerconnection", "suite")


def _plain(node: Node, tag: str) -> Decimal:
    """A figure that another refers to may use nothing but its own rating, so no formula runs in a circle."""
    return worked_out(node.text(tag), node.whole("rating")) or Decimal(0)


def _count(node: Node) -> Decimal:
    tag = "quantity" if node.tag == "drug" else "qty"
    return (node.number(tag) if node.text(tag) else Decimal(1)) / (_plain(node, "costfor") or 1)


def _inside(node: Node, path: str) -> Decimal:
    if path not in node.sums:
        node.sums[path] = sum((_plain(gear, "cost") * _count(gear) for gear in node.all(path)), Decimal(0))
    return node.sums[path]


def _maximum(node: Node, attribute: str) -> Decimal | None:
    while node.host:
        node = node.host
    row = node.called("attributes/attribute", attribute)
    return row.number("metatypemax") if row else None


def _named(node: Node, name: str) -> Decimal | None:
    host = node.host or Node.of("")
    if name == "minrating":
        return worked_out(node.text("minrating"), 0, lambda _: _LIMB_BASE) or Decimal(1)
    if name == "childrencost" or (name == "gearcost" and node.tag == "cyberware"):
        return _inside(node, "gears/gear" if node.tag == "cyberware" else "children/gear")
    if name == "parentgearcost":
        return _inside(host, "gears/gear")
    if name in _OF_HOST:
        return _plain(host, "cost") * _count(host)
    if name in _OF_VEHICLE:
        return _plain(host, _OF_VEHICLE[name]) or Decimal("0.5" if name == "body" else 0)
    if "maximum" in name:
        return _maximum(node, name.replace("maximum", ""))
    return host.number("rating") if name == "parentrating" else None


def figure(node: Node, formula: str, rating: int) -> Decimal | None:
    return worked_out(formula, rating, lambda name: _named(node, name))


def own_cost(node: Node) -> Decimal | None:
    """Of one pack, with no parts and no grade. Chummer prices a rating that is too high as the highest."""
    rating = node.whole("rating")
    highest = figure(node, node.text("maxrating"), rating)
    return figure(node, node.text("cost") or "0", rating if highest is None else min(rating, int(highest)))


def charged_for(node: Node) -> Decimal:
    """What Chummer charges for a thing where it is, without its parts."""
    if node.flag("included") and node.tag not in ("gear", "cyberware"):
        return Decimal(0)
    cost, hosts = (own_cost(node) or Decimal(0)) * _count(node), list(_hosts(node))
    if node.tag == "cyberware":
        cost *= ware.price_factor([each for each in (node, *hosts) if each.tag == "cyberware"][-1])
    if node.host and node.host.text("childcostmultiplier") and node.tag == "gear":
        cost *= node.host.number("childcostmultiplier")
    if node.tag == "accessory" and node.host:
        cost *= node.host.number("accessorycostmultiplier") or 1
    for tag in _DISCOUNTS:
        cost *= Decimal("0.9") if node.flag(tag) else 1
    # Each of a stack of gear holds what the save lists once.
    return prod((host.number("qty") for host in hosts if host.tag == "gear" and host.text("qty")), start=cost)


def _hosts(node: Node) -> Iterator[Node]:
    while node.host:
        node = node.host
        yield node
