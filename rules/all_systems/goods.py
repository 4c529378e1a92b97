"""What is wrong with what a runner owns: requirements, nesting, stacking, and the caps of creation."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from rules.common.edition import Edition
from rules.core.effects import beaten_among, local
from rules.core.entries import Entry
from rules.core.findings import Finding, Severity
from rules.core.nesting import (
    Possessions,
    availability_with,
    fits,
    is_built_in,
    mounts_suffice,
    parts_by_host,
    used_capacity,
)
from rules.core.possessions import Possession
from rules.core.sheet import Sheet
from rules.core.text import Label, joined, msg, titled

_TRAITS = {
    "magic": msg("Magic"),
    "resonance": msg("Resonance"),
    "adept": msg("adept powers"),
    "magician": msg("a magician's talent"),
    "mundane": msg("no Magic"),
}
_LOWER = msg("Remove it, or take a lower rating or grade")
_ONLY_ONE = msg("only one can be taken")
_NO_PARTS: Possessions = {}
_WARE = ("implant", "power")


@dataclass(frozen=True, slots=True)
class Objection:
    topic: str
    cause: Label
    remedy: Label
    size: int | Decimal = 1


def _ids(possessions: Possessions) -> set[str]:
    return {item.entry.replaces or item.entry.id for item in possessions.values()}


def why_barred(edition: Edition, sheet: Sheet, entry: Entry) -> Label:
    item = Possession.model_construct(entry=entry, rating=entry.lowest_rating)
    owned = _ids(sheet.build.possessions)
    if objection := next(_objections(edition, sheet, item, _NO_PARTS, owned, edition.availability_cap(sheet)), None):
        return objection.cause
    is_repeat = (
        entry.id and (entry.replaces or entry.id) in owned and edition.kinds[entry.kind].unique and not entry.subject
    )
    is_full = entry.limit and _counted(_amounts(sheet.build.possessions), entry) >= entry.limit
    return msg("already taken") if is_repeat else _limit_text(edition, sheet, entry) if is_full else ""


def _amount(item: Possession) -> int:
    return max(1, item.rating) if item.entry.kind == "quality" else item.quantity


def _amounts(possessions: Possessions) -> Counter[str]:
    amounts: Counter[str] = Counter()
    for item in possessions.values():
        amounts[item.entry.replaces or item.entry.id] += _amount(item)
    return amounts


def _counted(amounts: Counter[str], entry: Entry) -> int:
    return sum(amounts[name] for name in (entry.replaces or entry.id, *entry.limit_with) if name)


def _limit_text(edition: Edition, sheet: Sheet, entry: Entry) -> Label:
    if entry.limit_with:
        others = joined(_name_of(edition, sheet, name) for name in entry.limit_with)
        return msg("%(most)s at most, counting %(others)s", most=entry.limit, others=others)
    return _ONLY_ONE if entry.limit == 1 else msg("%(most)s at most can be taken", most=entry.limit)


def goods_findings(edition: Edition, sheet: Sheet) -> Iterator[Finding]:
    possessions = sheet.build.possessions
    parts, owned = parts_by_host(possessions), _ids(possessions)
    cap = edition.availability_cap(sheet)
    taken: Counter[tuple[str, str]] = Counter()
    amounts: Counter[str] = Counter()
    for key, item in possessions.items():
        entry = item.entry
        amounts[entry.replaces or entry.id] += _amount(item)
        objections = list(_objections(edition, sheet, item, parts.get(key, _NO_PARTS), owned, cap))
        if item.host or entry.needs_host or key in parts:
            objections += _nesting(edition, sheet, key, parts.get(key, _NO_PARTS))
        if entry.limit and (excess := _counted(amounts, entry) - entry.limit) > 0:
            objections.append(Objection("repeat", _limit_text(edition, sheet, entry), msg("Remove one"), excess))
        elif entry.id and edition.kinds[entry.kind].unique:
            taken[same := ("", "mentor") if entry.kind == "mentor" else (entry.replaces or entry.id, item.subject)] += 1
            if taken[same] > 1:
                objections.append(Objection("repeat", _ONLY_ONE, msg("Remove one")))
        for objection in objections:
            yield _finding(edition, key, item, objection)
    yield from _wasted_ware(edition, sheet)


def _finding(edition: Edition, key: str, item: Possession, objection: Objection) -> Finding:
    return Finding(
        rule=edition.cites[objection.topic],
        code=objection.topic,
        step=edition.kinds[item.entry.kind].step or "review",
        subject=f"possession:{key}",
        message=titled(item.label, objection.cause),
        remedy=objection.remedy,
        size=objection.size,
    )


def _objections(
    edition: Edition, sheet: Sheet, item: Possession, parts: Possessions, owned: set[str], cap: int
) -> Iterator[Objection]:
    entry = item.entry
    if (
        edition.kinds[entry.kind].needs_talent
        and item.bonded
        and (cause := edition.why_closed(sheet.build, entry.kind))
    ):
        yield Objection("talent", cause, msg("Remove it, or take a talent that opens it"))
    if entry.requires and item.bonded:
        held = {*owned, *edition.traits(sheet.build), f"metatype:{sheet.build.metatype}"}
        unmet = [
            parts for parts in (requirement.split("|") for requirement in entry.requires) if held.isdisjoint(parts)
        ]
        for choices in unmet[:1]:
            names = joined(_name_of(edition, sheet, choice) for choice in choices)
            cause = msg("needs %(what)s", what=names) if len(choices) == 1 else msg("needs one of %(what)s", what=names)
            yield Objection("requirement", cause, msg("Meet that, or remove it"))
    if entry.excludes and (rivals := sorted(owned.intersection(entry.excludes))):
        cause = msg("does not go with %(other)s", other=joined(_name_of(edition, sheet, rival) for rival in rivals))
        yield Objection("exclusion", cause, msg("Remove one of them"))
    if item.grade and item.grade.key in entry.barred_grades:
        yield Objection("grade", msg("it is not made in that grade"), msg("Take another grade"))
    if sheet.build.is_draft:
        yield from _at_creation(edition, sheet, item, parts, cap)


def _name_of(edition: Edition, sheet: Sheet, requirement: str) -> Label:
    metatype = sheet.rules.metatypes.get(requirement.removeprefix("metatype:"))
    known = edition.catalogue.get(requirement) or metatype
    return known.label if known else _TRAITS.get(requirement, requirement)


def _at_creation(edition: Edition, sheet: Sheet, item: Possession, parts: Possessions, cap: int) -> Iterator[Objection]:
    if (entry := edition.ruled(item.entry, sheet.rules)) is not item.entry:
        item = item.model_copy(update={"entry": entry})
    availability = availability_with(item, parts) if item.entry.availability or item.grade or parts else 0
    if availability and availability > cap:
        cause = msg("availability %(value)s, and the most is %(cap)s", value=availability, cap=cap)
        yield Objection("availability", cause, _LOWER, availability)
    device = item.figure(entry.stats["device_rating"]) if "device_rating" in entry.stats else ""
    if device and edition.device_cap and int(device) > (cap := edition.device_cap(sheet)):
        cause = msg("device rating %(value)s, and the most is %(cap)s", value=int(device), cap=cap)
        yield Objection("device", cause, _LOWER, int(device))
    if item.grade and item.grade.only_in_play and not item.host:
        yield Objection("grade", msg("that grade is not sold at creation"), msg("Take alphaware or a lower grade"))


def _nesting(edition: Edition, sheet: Sheet, key: str, parts: Possessions) -> Iterator[Objection]:
    item = sheet.build.possessions[key]
    host = sheet.build.possessions.get(item.host)
    if host and not fits(item.entry, host.entry):
        yield Objection("fit", msg("does not fit in %(host)s", host=host.label), msg("Edit it, and put it elsewhere"))
    if host and is_built_in(item.entry, host.entry):
        yield Objection("fit", msg("is already built into %(host)s", host=host.label), msg("Remove it"))
    # A spare scope can lie in a bag, but an implant has to be somewhere.
    if not host and item.entry.needs_host and (item.entry.kind == "implant" or item.entry.price_of_host):
        yield Objection("fit", msg("has to be fitted in something"), msg("Edit it, and say what it is in"))
    if (used := used_capacity(parts)) > item.capacity:
        cause = msg("holds %(size)s capacity, and its parts use %(used)s", size=item.capacity, used=used)
        yield Objection("capacity", cause, msg("Take a part out"), used - item.capacity)
    wanted = [part.entry.mounted_on for part in parts.values() if part.entry.mounted_on]
    if wanted and not mounts_suffice(item.entry.mounts, wanted):
        yield Objection("mounts", msg("has no free mount for an accessory"), msg("Take one off"), len(wanted))
    for name, attribute in (("AGI", "AGI"), ("STR", edition.strength)):
        base = max((bonus.value for bonus in sheet.bonuses.on([local(f"limb_base:{name}", key)])), default=0)
        if base and base > (line := sheet.attributes[attribute]).maximum:
            cause = msg("is customised past %(name)s %(most)s", name=line.name, most=line.maximum)
            yield Objection(f"limb-{name}", cause, msg("Lower that to the natural maximum"), base)


def _wasted_ware(edition: Edition, sheet: Sheet) -> Iterator[Finding]:
    possessions = sheet.build.possessions
    ware = {key for key, item in possessions.items() if item.entry.kind in _WARE}
    wasted: dict[str, Label] = {}
    for target in sheet.bonuses.targets:
        grouped = [b for b in sheet.bonuses.on([target]) if b.group and b.owner in ware and not b.condition]
        beaten = beaten_among(grouped)
        wasted |= {b.owner: beaten[id(b)].label for b in grouped if id(b) in beaten and beaten[id(b)].owner != b.owner}
    for key, winner in wasted.items():
        item = possessions[key]
        can_link = any(effect.linked for effect in item.entry.effects)
        remedy = (
            msg("Only the best counts, unless both can be linked by wireless")
            if can_link
            else msg("Only the best counts")
        )
        objection = Objection("stacking", msg("does not stack with %(other)s", other=winner), remedy)
        yield replace(_finding(edition, key, item, objection), severity=Severity.NOTE)
