"""The figures of a save that no rule here uses, in words."""

import re
from collections.abc import Iterator, Mapping

from rules.engine.base.text import MINUS, Label, format_signed, msg, rated, titled
from rules.files.chummer.save.formulas import worked_out
from rules.files.chummer.save.node import Node

_NOTHING = ("", "0", "-", "none", "false")
# By tag: its name, and whether its value is added to something.
_OF_WEAPON_PARTS = {
    "damage": (msg("weapon damage"), True),
    "damagetype": (msg("type of damage"), False),
    "damagereplace": (msg("damage becomes"), False),
    "ap": (msg("AP"), True),
    "apreplace": (msg("AP becomes"), False),
    "accuracy": (msg("weapon Accuracy"), True),
    "accuracyreplace": (msg("Accuracy becomes"), False),
    "conceal": (msg("concealability"), True),
    "reach": (msg("Reach"), True),
    "pool": (msg("dice"), True),
    "smartlinkpool": (msg("dice with a smartlink"), True),
    "ammobonus": (msg("rounds held, in percent"), True),
    "ammoslots": (msg("extra magazines"), True),
    "rangebonus": (msg("ranges, in percent"), True),
    "rangemodifier": (msg("range modifier"), True),
    **dict.fromkeys(("ammoreplace", "modifyammocapacity"), (msg("rounds held"), False)),
    **dict.fromkeys(("userange", "replacerange"), (msg("ranges"), False)),
    **dict.fromkeys(("firemode", "firemodereplace", "mode", "modereplace"), (msg("fire modes"), False)),
}
_USED = {"accessory": ("accuracy",), "ammunition": ("ap", "apreplace", "damage", "damagetype")}
# By tag: its name, and the value that the rules here assume.
_OF_WEAPONS = {
    "singleshot": (msg("rounds in a single shot"), "1"),
    "shortburst": (msg("rounds in a burst"), "3"),
    "longburst": (msg("rounds in a long burst"), "6"),
    "fullburst": (msg("rounds in long full auto"), "10"),
    "suppressive": (msg("rounds for suppression"), "20"),
    "rangemultiply": (msg("ranges, multiplied by"), "1"),
}
_OF_PLAY = {"matrixcmfilled": msg("Matrix damage"), "overclocked": msg("overclocked")}
_OF_DEVICES = {
    "matrixcmbonus": msg("extra Matrix boxes"),
    "modattack": msg("change to Attack"),
    "modsleaze": msg("change to Sleaze"),
    "moddataprocessing": msg("change to Data Processing"),
    "modfirewall": msg("change to Firewall"),
    "modattributearray": msg("change to the array"),
}
_OF_VEHICLES = {
    **{"handling": msg("Handling"), "offroadhandling": msg("Handling off the road")},
    **{"speed": msg("Speed"), "offroadspeed": msg("Speed off the road")},
    **{"accel": msg("Acceleration"), "offroadaccel": msg("Acceleration off the road")},
    **{"body": msg("Body"), "armor": msg("Armour"), "pilot": msg("Pilot"), "sensor": msg("Sensor")},
    **{"seats": msg("Seats"), "devicerating": msg("Device rating")},
}
_PACES = {"walk": (msg("walking rate"), "2/1/0"), "run": (msg("running rate"), "4/0/0")}
_WAYS = (msg("on the ground"), msg("swimming"), msg("flying"))


def written(formula: str, rating: int = 0, *, signed: bool = False) -> Label:
    """A figure as a player would write it."""
    if (value := worked_out(formula, rating)) is not None:
        return format_signed(round(value, 2)) if signed else format_signed(round(value, 2)).removeprefix("+")
    if re.search(r"\w\(\W*\w+\W*[<>=,]|\bdiv\b|\*", formula):
        return msg("by a formula")
    return re.sub(r"-(?=\d)", MINUS, re.sub("[{}]", "", formula))


def _has(node: Node, tag: str) -> bool:
    return node.text(tag).lower() not in _NOTHING


def unused_in(node: Node, kind: str, rating: int) -> Iterator[Label]:
    """The thing's figures that no rule uses, whether or not the catalogue has it."""
    changes = node if node.tag == "accessory" else node.first("weaponbonus")
    for tag, (name, is_added) in _OF_WEAPON_PARTS.items():
        if _has(changes, tag) and tag not in _USED.get(kind, ()):
            yield (rated if is_added else titled)(name, written(changes.line(tag), rating, signed=is_added))
    if node.first("flechetteweaponbonus").is_filled:
        yield msg("other figures in a flechette weapon")
    yield from _filled(node, _OF_DEVICES, rating)
    yield from left_by_play(node, rating)
    if not node.flag("wirelesson") and any(node.first(f"wireless{sort}bonus").is_filled for sort in ("", "weapon")):
        yield msg("a bonus while wireless is on")
    if node.tag == "weapon":
        yield from _of_weapon(node)
    elif node.tag == "mod":
        for tag, name in _OF_VEHICLES.items():
            if _has(bonus := node.first("bonus"), tag):
                is_added = bonus.line(tag).startswith(("+", "-"))
                yield (rated if is_added else titled)(name, written(bonus.line(tag), rating, signed=is_added))
        if _has(node, "conditionmonitor"):
            yield rated(msg("condition monitor"), written(node.line("conditionmonitor"), signed=True))


def _of_weapon(node: Node) -> Iterator[Label]:
    for tag, (name, usual) in _OF_WEAPONS.items():
        if _has(node, tag) and node.line(tag) != usual:
            yield titled(name, written(node.line(tag)))
    is_shotgun = (node.word("range") or node.word("category")).startswith("shotguns")
    if _has(node, "alternaterange") and not (is_shotgun and "flechette" in node.word("alternaterange")):
        yield titled(msg("other ranges"), node.line("alternaterange"))


def _filled(node: Node, names: Mapping[str, Label], rating: int) -> Iterator[Label]:
    return (titled(name, written(node.line(tag), rating)) for tag, name in names.items() if _has(node, tag))


def left_by_play(node: Node, rating: int) -> Iterator[Label]:
    """The state that a thing is in, which no entry can have."""
    yield from _filled(node, _OF_PLAY, rating)
    if loaded := sum(clip.whole("count") for clip in node.all("clips/clip")):
        yield titled(msg("rounds loaded"), loaded)


def unused_paces(save: Node) -> Iterator[Label]:
    """Each is stored as three figures: on the ground, swimming and flying."""
    for tag, (name, usual) in _PACES.items():
        for way, theirs, ours in zip(_WAYS, save.line(tag).split("/"), usual.split("/"), strict=False):
            if theirs not in ("", ours):
                yield titled(rated(name, way), msg("%(name)s × %(times)s", name=msg("Agility"), times=written(theirs)))
