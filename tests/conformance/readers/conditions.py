"""Puts who may have an entry, how often, and in what, beside Chummer's `required`, `forbidden` and `limit`."""

import operator
from itertools import product

from rules.engine.character.build import Build
from rules.engine.character.fitting import fits
from rules.sr5.sheet.talents import TALENTS, traits_of
from rules.sr5_sra.content.possession_kinds import POSSESSION_KINDS
from tests.conformance.readers.shelves import entry_named, matched
from tests.rules.helpers import SR5

_OWNED = ("quality", "cyberware", "bioware", "power")
_HOSTS = {
    "weapondetails": ("weapons/weapons",),
    "parentdetails": ("armor/armors", "cyberware/cyberwares"),
    "geardetails": ("gear/gears", "armor/armors"),
    "vehicledetails": ("vehicles/vehicles",),
}
_OPERATIONS = {
    "contains": operator.contains,
    "greaterthan": lambda held, wanted: int(held) > int(wanted),
    "lessthanequals": lambda held, wanted: int(held) <= int(wanted),
}
_COUNTED = ("qualities", "cyberware", "bioware", "metamagic", "echoes")
_PLACES = {"{arm}": 2, "{leg}": 2, "{torso}": 1, "{skull}": 1}


def _holds(node, talent, metatype):
    """For a runner who owns nothing. An art is a later book's, and without that book it bars nothing."""
    if node.tag in ("oneof", "allof"):
        return (any if node.tag == "oneof" else all)(_holds(child, talent, metatype) for child in node)
    name = talent and ("Aspected Magician" if talent.aspect else talent.key.replace("-", " ").title())
    return {
        "quality": node.text == name,
        "metatype": node.text == metatype.name,
        "magenabled": bool(talent) and talent.attribute == "MAG",
        "art": True,
    }.get(node.tag, False)


def runners(pair):
    required, forbidden = (pair.record.findall(f"{tag}/*") for tag in ("required", "forbidden"))
    required, forbidden = ([n for n in nodes if n.tag in ("oneof", "allof")] for nodes in (required, forbidden))
    if not (required or forbidden):
        return
    for talent, metatype in product((None, *TALENTS.values()), SR5.content.library.metatypes.values()):
        build = Build("sr5", metatype.key, choices={"talent": talent.key} if talent else {})
        held = {*traits_of(build), f"metatype:{metatype.key}"}
        ours = all(held.intersection(each.split("|")) for each in pair.entry.requires)
        theirs = all(_holds(n, talent, metatype) for n in required)
        theirs = theirs and not any(_holds(n, talent, metatype) for n in forbidden)
        if pair.entry.kind != "metamagic" or "magic" in held:
            who = f"{metatype.key} {talent.key if talent else 'mundane'}"
            yield "who may have it", (who, ours), (who, theirs)


def rivals(pair):
    """One finding is enough, so either of the two may name the other."""
    named = [entry_named(node.text) for node in pair.record.findall("forbidden/oneof/*") if node.tag in _OWNED]
    if pair.record.find("bonus/disablebioware") is not None:
        named += [each.entry for each in matched() if each.section == "bioware/biowares"]
    for rival in filter(None, named):
        is_barred = rival.id in pair.entry.excludes or pair.entry.id in rival.excludes
        yield "excludes", (rival.id, is_barred), (rival.id, True)


def _describes(node, host):
    if node.tag in ("OR", "AND", *_HOSTS):
        return (any if node.tag == "OR" else all)(_describes(child, host) for child in node)
    texts = [each.text or "" for each in host.findall(node.tag)]
    if node.get("operation") == "exists":
        return bool(texts) == (node.get("NOT") is None)
    return any(_OPERATIONS.get(node.get("operation"), operator.eq)(text, node.text) for text in texts)


def hosts(pair):
    """We may be stricter, since Chummer leaves much to its mounts and capacities."""
    for tag, wanted in (("required", True), ("forbidden", False)):
        for node in (each for each in pair.record.findall(f"{tag}/*") if each.tag not in ("oneof", "allof")):
            if node.tag not in _HOSTS:
                yield node.tag, "nothing", "it"
                continue
            offered = (host for host in matched() if host.section in _HOSTS[node.tag])
            wrong = {h.entry.id for h in offered if fits(pair.entry, h.entry) and _describes(node, h.record) != wanted}
            yield "hosts", sorted(wrong), []


def limit(pair):
    entry = pair.entry
    if pair.section.partition("/")[0] not in _COUNTED or "limb" in entry.stats:
        return
    text = pair.text("limit") or "1"
    once = max(entry.max_rating, 1) if POSSESSION_KINDS[entry.kind].unique and not entry.subject else 0
    ours = entry.limit * _PLACES.get(f"{{{entry.limit_per}}}", 1)
    joints = {joint.strip() for joint in pair.text("blocksmounts").split(",")}
    yield "blocked joints", set(entry.stats.get("blocks", "").split(", ")), joints
    yield "limit", ours or once, int(text) if text.isdigit() else _PLACES.get(text, 0)
    shared = {entry_named(name.text).id for name in pair.record.findall("includeinlimit/name")}
    yield "shared limit", set(entry.limit_with), shared
    yield "barred grades", "used" in entry.barred_grades, "Used" in [g.text for g in pair.record.iter("grade")]


def differences(pair):
    found = {}
    for reader in (runners, rivals, hosts, limit):
        for figure, ours, theirs in reader(pair):
            if ours != theirs:
                found.setdefault(figure, f"ours {ours}, Chummer's {theirs}")
    return found
