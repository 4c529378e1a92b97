"""Chummer's categories of gear, in our catalogue's words, and what goes in what."""

from rules.engine.base import limits
from rules.files.books.conditions import WARE
from rules.files.books.host_tests import HOST_TESTS, Fitting, accepts, tests_host
from rules.files.books.reading import Draft, Reading
from rules.files.books.source.records import Record, Records
from rules.files.chummer.save.node import Node, clipped

GEAR = "gear/gears"
DEVICES = ("Commlinks", "Cyberdecks", "Cyberterminals", "Rigger Command Consoles")
_CATEGORIES = {
    **{name: name.capitalize() for name in ("Common Programs", "Hacking Programs", "Electronics Accessories")},
    **{name: name.capitalize() for name in ("Vision Devices", "Vision Enhancements", "Audio Devices")},
    **{name: name.capitalize() for name in ("Audio Enhancements", "Sensor Functions", "Sensor Housings")},
    **{name: name.capitalize() for name in ("Security Devices", "Survival Gear", "Magical Supplies")},
    **{name: name.capitalize() for name in ("Communications and Countermeasures", "Breaking and Entering Gear")},
    "Rigger Command Consoles": "Rigger consoles",
    "RFID Tags": "RFID tags",
    "ID/Credsticks": "IDs and credsticks",
    "Chemicals": "Industrial chemicals",
    "Grapple Gun": "Grappling gear",
    "Contracts/Upkeep": "Contracts",
}
_WORN = ("armour", "Suit helmets")
_RUNNING = ("Cyberdecks", "Rigger consoles")
# Where a record names no host of its own.
_USUAL_HOSTS = {
    "Common Programs": _RUNNING,
    "Hacking Programs": _RUNNING,
    "Autosofts": ("Rigger consoles", "vehicle"),
    "Commlink Apps": ("Commlinks",),
    "PI-Tac Programs": ("PI-Tac",),
    "Commlink Accessories": ("Commlinks", "Cyberterminals"),
    "Cyberdeck Modules": ("Cyberdecks",),
    "Electronic Modification": ("electronics",),
    "Vision Enhancements": ("Vision devices", "gear.camera-sensor-function", "accessory.imaging-scope"),
    "Audio Enhancements": ("Audio devices", "gear.camera", "gear.micro-camera"),
    "Sensors": ("Sensor housings", "Vision devices", "Audio devices"),
}
_IN_A_DEVICE = ("Commlink Accessories", "Cyberdeck Modules", "Electronic Modification", "Custom Cyberdeck Attributes")
_WITHOUT_A_PERSONA = ("Electronics accessories", "RFID tags", "Vision devices", "Audio devices")
_NO_GEAR = ("Custom", "Custom Drug", "Drug Grades", "Currency", "ID/Credsticks")
_MOST_NAMED = 8


def category_for(written: str) -> str:
    return _CATEGORIES.get(written, clipped(written))


def held_by(node: Node, reading: Reading) -> list[str]:
    """The gear that a record says can go in it."""
    allowed = node.first("allowgear")
    if node.has("allowgear") and not allowed.is_filled:
        return ["gear"]
    categories = (each.own_text for each in (*node.all("addoncategory"), *allowed.all("gearcategory")))
    named = (reading.records.find(each.own_text, GEAR) for each in (*allowed.all("gearname"), *allowed.all("name")))
    held = [*(category_for(name) for name in categories if name not in _NO_GEAR), *(each.id for each in named if each)]
    return [name for name in dict.fromkeys(held) if name][: limits.NAMES]


def read_place(draft: Draft, reading: Reading) -> None:
    """What it fits, and the capacity that it uses there. Our entries have one such figure for any host."""
    node, fields, category = draft.node, draft.fields, draft.node.line("category")
    fits = _tested_hosts(node, reading) if tests_host(node) else list(_USUAL_HOSTS.get(category, ()))
    if node.word("canformpersona") == "parent":
        fits = list(_WITHOUT_A_PERSONA)
    is_tied = node.has("requireparent") or (tests_host(node) and not accepts(node, None))
    is_wearable = "[" in node.text("armorcapacity") and category not in _IN_A_DEVICE
    if is_wearable and not tests_host(node):
        fits += _WORN
    fields |= {"fits": list(dict.fromkeys(fits)), "needs_host": is_tied}
    fields["holds"] = held_by(node, reading)


def takes_armour_capacity(node: Node) -> bool:
    return (
        "[" in node.text("armorcapacity")
        and "[" not in node.text("capacity")
        and node.line("category") not in _IN_A_DEVICE
    )


def _devices(records: Records) -> list[Record]:
    return [record for record in records.of(GEAR) if record.node.line("category") in DEVICES]


def _tested_hosts(part: Node, reading: Reading) -> list[str]:
    """A test that lists names and categories is read as it stands. Any other is tried on each host."""
    tests = [test for tag in HOST_TESTS for test in part.all(f"required/{tag}")]
    leaves = [
        leaf for test in tests for group in test.all("or") or [test] for tag in group.tags for leaf in group.all(tag)
    ]
    if leaves and all(leaf.tag in ("name", "category") and not leaf.element.attrib for leaf in leaves):
        return [name for leaf in leaves for name in _host_named(leaf, reading)][: limits.NAMES]
    is_by_name = bool(leaves) and all(leaf.tag in ("name", "category") for leaf in leaves)
    return list(reading.records.derived(_accepting, Fitting.of(part), is_by_name))


def _accepting(records: Records, fitting: Fitting, is_by_name: bool) -> list[str]:
    candidates = records.of(GEAR) if is_by_name else records.derived(_devices)
    hosts = [host for host in candidates if accepts(fitting.part, host.node)]
    if len(hosts) <= _MOST_NAMED:
        return [host.id for host in hosts]
    return list(dict.fromkeys(category_for(host.node.line("category")) for host in hosts))[: limits.NAMES]


def _host_named(leaf: Node, reading: Reading) -> list[str]:
    if leaf.tag == "name":
        record = reading.records.find(leaf.own_text, GEAR, *WARE, "armor/mods", "armor/armors")
        return [record.id] if record else []
    if leaf.own_text in reading.records.derived(_armour_categories):
        return ["armour"]
    return [] if leaf.own_text == "Custom" else [category_for(leaf.own_text)]


def _armour_categories(records: Records) -> set[str]:
    return {record.node.line("category") for record in records.of("armor/armors")}
