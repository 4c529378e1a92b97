"""What is wrong with what a runner owns: requirements, nesting, stacking, and the caps of creation."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal

from rules.all_systems.copies import (
    ONLY_ONE,
    amount_of,
    counted,
    is_also_given,
    is_owned_once,
    limit_of,
    limit_text,
    tally_of,
    towards_limit,
    why_no_more,
)
from rules.all_systems.gear_rules import GearRules
from rules.all_systems.requirements import Candidate
from rules.engine.base.text import Label, joined, msg, titled
from rules.engine.building.findings import Finding, Severity
from rules.engine.character.bonus import beaten_among
from rules.engine.character.build import Build
from rules.engine.character.effects import local
from rules.engine.character.fitting import fits, names_as_host, unmet_beside
from rules.engine.character.limbs import is_in_a_drone
from rules.engine.character.nesting import (
    SLOTTED,
    Possessions,
    availability_with,
    counts_capacity,
    holder_in,
    is_needless,
    mounts_suffice,
    parts_by_holder,
    sockets_of,
    used_capacity,
)
from rules.engine.character.sheet import Sheet
from rules.engine.content.details.requirements import read_excludes, read_requires
from rules.engine.content.entries import Entry
from rules.engine.content.possessions import Possession

_LOWER = msg("Remove it, or take a lower rating or grade")
ONLY_AT_CREATION = msg("can be taken only at creation")
RESTRICTED_GEAR, NO_RESTRICTED_WARE = "restricted_gear", "no_restricted_ware"
_NO_PARTS: Possessions = {}
_ONE_OF_A_KIND = ("mentor", "tradition")
_WARE = ("implant", "power")


@dataclass(frozen=True, slots=True)
class Objection:
    topic: str
    cause: Label
    remedy: Label
    size: int | Decimal = 1


def _caps(gear_rules: GearRules, sheet: Sheet) -> Mapping[str, int]:
    """The highest availability for each possession at creation, and under the empty key for one more.

    Each bonus to it is used up by one thing that is over the usual cap.
    """
    usual, possessions = gear_rules.availability_cap(sheet), sheet.build.possessions
    caps: dict[str, int] = defaultdict(lambda: usual)
    if spare := sorted(bonus.value for bonus in sheet.bonuses.on([RESTRICTED_GEAR])):
        parts = parts_by_holder(possessions)
        for key, item in sorted(possessions.items()):
            availability, count = (
                availability_with(item, parts.get(key, _NO_PARTS)),
                -(-item.quantity // item.entry.pack),
            )
            if availability > usual and len(enough := [cap for cap in spare if cap >= availability]) >= count:
                caps[key] = enough[0]
                spare = spare[: -len(enough)] + enough[count:]
        caps[""] = max([usual, *spare])
    return caps


def late_findings(gear_rules: GearRules, sheet: Sheet, after: Build) -> Iterator[Finding]:
    """Flags taking in play what only a draft can."""
    for key, item in after.possessions.items():
        old = sheet.build.possessions.get(key)
        if item.entry.only_in == "creation" and (not old or amount_of(item) > amount_of(old)):
            yield _finding(
                gear_rules, key, item, Objection("requirement", ONLY_AT_CREATION, msg("The GM may allow it"))
            )


def why_barred(gear_rules: GearRules, sheet: Sheet, entry: Entry) -> Label:
    if sheet.rules.library.is_unticked(entry):
        return sheet.rules.library.why_unticked(entry.book)
    item = Possession.model_construct(entry=entry, rating=entry.lowest_rating)
    if objection := next(_objections(gear_rules, sheet, "", item, _NO_PARTS, _caps(gear_rules, sheet)[""]), None):
        return objection.cause
    if entry.only_in == "creation" and not sheet.build.is_draft:
        return ONLY_AT_CREATION
    return why_no_more(gear_rules, sheet, entry)


def goods_findings(gear_rules: GearRules, sheet: Sheet) -> Iterator[Finding]:
    possessions = sheet.build.possessions
    parts = parts_by_holder(possessions)
    caps = _caps(gear_rules, sheet)
    taken: Counter[tuple[str, str]] = Counter()
    amounts: Counter[str] = Counter()
    for key, item in possessions.items():
        entry = item.entry
        amounts[tally := tally_of(item)] += towards_limit(sheet, item)
        objections = list(_objections(gear_rules, sheet, key, item, parts.get(key, _NO_PARTS), caps[key]))
        if item.host or entry.needs_host:
            objections += _as_part(sheet, key, item)
        if key in parts:
            objections += _as_host(gear_rules, sheet, key, item, parts[key])
        if entry.limit and (excess := counted(amounts, entry, tally) - limit_of(sheet, entry)) > 0:
            objections.append(Objection("repeat", limit_text(gear_rules, sheet, entry), msg("Remove one"), excess))
        elif is_owned_once(gear_rules, entry):
            same = ("", entry.kind) if entry.kind in _ONE_OF_A_KIND else (entry.replaces or entry.id, item.subject)
            taken[same] += 1
            if taken[same] > 1 or (entry.effects and is_also_given(sheet, entry)):
                objections.append(Objection("repeat", ONLY_ONE, msg("Remove one")))
        for objection in objections:
            yield _finding(gear_rules, key, item, objection)
    for key in dict.fromkeys(item.host for item in possessions.values() if item.socket and item.host in possessions):
        for socket, part in sockets_of(possessions[key]).items():
            for objection in _as_host(gear_rules, sheet, key + socket, part, parts.get(key + socket, _NO_PARTS)):
                yield _finding(gear_rules, key + socket, part, objection)
    yield from _wasted_ware(gear_rules, sheet)


def _finding(gear_rules: GearRules, key: str, item: Possession, objection: Objection) -> Finding:
    return Finding(
        rule=gear_rules.cites[objection.topic],
        code=objection.topic,
        step=gear_rules.kinds[item.entry.kind].step or "review",
        subject=f"possession:{key}",
        message=titled(item.label, objection.cause),
        remedy=objection.remedy,
        size=objection.size,
    )


def _objections(
    gear_rules: GearRules, sheet: Sheet, key: str, item: Possession, parts: Possessions, cap: int
) -> Iterator[Objection]:
    entry = item.entry
    if gear_rules.kinds[entry.kind].needs_talent and item.bonded and (cause := gear_rules.why_closed(sheet, item)):
        yield Objection("talent", cause, msg("Remove it, or take a talent that opens it"))
    if entry.requires or entry.excludes:
        candidate = Candidate(gear_rules, sheet, key)
        if item.bonded and (cause := candidate.why_not(read_requires(entry.requires))):
            yield Objection("requirement", cause, msg("Meet that, or remove it"))
        if cause := candidate.why_not(read_excludes(entry.excludes)):
            yield Objection("exclusion", cause, msg("Remove one of them"))
    if item.grade and item.grade.is_barred_for(entry):
        yield Objection("grade", msg("it is not made in that grade"), msg("Take another grade"))
    if sheet.build.is_draft:
        yield from _at_creation(gear_rules, sheet, item, parts, cap)


def _at_creation(
    gear_rules: GearRules, sheet: Sheet, item: Possession, parts: Possessions, cap: int
) -> Iterator[Objection]:
    if (entry := gear_rules.ruled(item.entry, sheet.rules)) is not item.entry:
        item = item.model_copy(update={"entry": entry})
    availability = availability_with(item, parts) if item.entry.availability or item.grade or parts else 0
    if availability and availability > cap:
        cause = msg("availability %(value)s, and the most is %(cap)s", value=availability, cap=cap)
        yield Objection("availability", cause, _LOWER, availability)
    device = item.figure(entry.stats["device_rating"]) if "device_rating" in entry.stats else ""
    if device and gear_rules.device_cap and int(device) > (cap := gear_rules.device_cap(sheet)):
        cause = msg("device rating %(value)s, and the most is %(cap)s", value=int(device), cap=cap)
        yield Objection("device", cause, _LOWER, int(device))
    is_in_body = entry.kind == "implant" and not is_in_a_drone(sheet.build.possessions, item)
    if entry.legality and is_in_body and (bars := sheet.bonuses.on([NO_RESTRICTED_WARE])):
        yield Objection("exclusion", msg("does not go with %(other)s", other=bars[0].label), msg("Remove one of them"))
    if entry.only_in == "play":
        yield Objection("requirement", msg("can be taken only in play"), msg("Remove it"))
    if item.grade and item.grade.only_in_play and not item.host:
        yield Objection("grade", msg("that grade is not sold at creation"), msg("Take alphaware or a lower grade"))


def _as_part(sheet: Sheet, key: str, item: Possession) -> Iterator[Objection]:
    possessions = sheet.build.possessions
    host = holder_in(possessions[item.host], item) if item.host in possessions else None
    if host and not fits(item.entry, host.entry):
        yield Objection("fit", msg("does not fit in %(host)s", host=host.label), msg("Edit it, and put it elsewhere"))
    if host and is_needless(item.entry, host.entry):
        yield Objection("fit", msg("is already built into %(host)s", host=host.label), msg("Remove it"))
    if host and item.entry.fits_if:
        yield from _neighbours(sheet, key, host)
    # A spare scope can lie in a bag, but an implant has to be somewhere.
    if (
        not host
        and item.entry.needs_host
        and (item.entry.kind in ("implant", "technique") or item.entry.is_priced_by_host)
    ):
        yield Objection("fit", msg("has to be fitted in something"), msg("Edit it, and say what it is in"))
    if host and item.figures and item.entry.max_rating and item.rating not in (ratings := item.ratings):
        cause = msg(
            "needs a rating from %(low)s to %(high)s in %(host)s",
            low=ratings.start,
            high=ratings.stop - 1,
            host=host.label,
        )
        yield Objection("fit", cause, msg("Change its rating"))


def _as_host(
    gear_rules: GearRules, sheet: Sheet, key: str, item: Possession, parts: Possessions
) -> Iterator[Objection]:
    if (used := used_capacity(parts)) > item.capacity and counts_capacity(item.entry, gear_rules.kinds):
        cause = msg("holds %(size)s capacity, and its parts use %(used)s", size=item.capacity, used=used)
        yield Objection("capacity", cause, msg("Take a part out"), used - item.capacity)
    wanted = [
        places for part in parts.values() for places in (part.entry.mounted_on, part.entry.also_mounted_on) if places
    ]
    added = (mount for part in parts.values() if not part.entry.skill for mount in part.entry.mounts)
    if wanted and not mounts_suffice([*item.entry.mounts, *added], wanted):
        yield Objection("mounts", msg("has no free mount for an accessory"), msg("Take one off"), len(wanted))
    for name, attribute in (("AGI", "AGI"), ("STR", gear_rules.strength)) if item.entry.kind != SLOTTED else ():
        base = max((bonus.value for bonus in sheet.bonuses.on([local(f"limb_base:{name}", key)])), default=0)
        if base and base > (line := sheet.attributes[attribute]).maximum:
            cause = msg("is customised past %(name)s %(most)s", name=line.name, most=line.maximum)
            yield Objection(f"limb-{name}", cause, msg("Lower that to the natural maximum"), base)


def _neighbours(sheet: Sheet, key: str, host: Possession) -> Iterator[Objection]:
    """What a part needs beside it on its host, or does not go with there."""
    item, entries = sheet.build.possessions[key], sheet.rules.library.entries
    others = (part for other, part in sheet.build.possessions.items() if other != key)
    owned = (part.entry for part in others if part.holder == item.holder)
    beside = [*host.entry.includes, *owned]
    if not (tests := unmet_beside(item.entry, host.entry, beside)):
        return
    if rival := next((part for part in beside for test in tests if test.value in names_as_host(part)), None):
        yield Objection("fit", msg("does not go with %(other)s", other=rival.label), msg("Remove one of them"))
    else:
        needed = joined(entries[test.value].label for test in tests if test.value in entries) or msg("another part")
        cause = msg("needs one of these on %(host)s: %(parts)s", host=host.label, parts=needed)
        yield Objection("fit", cause, msg("Add it, or remove this"))


def _wasted_ware(gear_rules: GearRules, sheet: Sheet) -> Iterator[Finding]:
    possessions = sheet.build.possessions
    ware = {key for key, item in possessions.items() if item.entry.kind in _WARE}
    wasted: dict[str, Label] = {}
    for target in sheet.bonuses.targets:
        grouped = [b for b in sheet.bonuses.on([target]) if b.group and b.owner in ware and not b.condition]
        beaten = beaten_among(grouped)
        wasted |= {b.owner: beaten[b].label for b in grouped if b in beaten and beaten[b].owner != b.owner}
    for key, winner in wasted.items():
        item = possessions[key]
        can_link = any(effect.linked for effect in item.entry.effects)
        remedy = (
            msg("Only the best counts, unless both can be linked by wireless")
            if can_link
            else msg("Only the best counts")
        )
        objection = Objection("stacking", msg("does not stack with %(other)s", other=winner), remedy)
        yield replace(_finding(gear_rules, key, item, objection), severity=Severity.NOTE)
