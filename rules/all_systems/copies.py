"""How many of one entry a runner may have."""

from collections import Counter

from rules.all_systems.gear_rules import GearRules
from rules.all_systems.requirements import Candidate, owned_by_id
from rules.engine.base.text import Label, msg
from rules.engine.character.limbs import is_in_a_drone
from rules.engine.character.sheet import Sheet
from rules.engine.content.details.requirements import owns
from rules.engine.content.entries import Entry
from rules.engine.content.possessions import Possession

ONLY_ONE = msg("only one can be taken")
PER_HOST = "host"
_LIMBS = {"arm": 2, "leg": 2}


def amount_of(item: Possession) -> int:
    return max(1, item.rating) if item.entry.kind == "quality" else item.quantity


def towards_limit(sheet: Sheet, item: Possession) -> int:
    """Ware in a drone's limb is not in its owner's body."""
    return 0 if item.entry.kind == "implant" and is_in_a_drone(sheet.build.possessions, item) else amount_of(item)


def _amounts(sheet: Sheet) -> Counter[str]:
    amounts: Counter[str] = Counter()
    for item in sheet.build.possessions.values():
        amounts[tally_of(item)] += towards_limit(sheet, item)
    return amounts


def limbs_on(sheet: Sheet, limb: str) -> int:
    """How many arms or legs the body has."""
    return _LIMBS[limb] + sheet.bonuses.total(f"limbs:{limb}")


def tally_of(item: Possession) -> str:
    """The name under which it is counted towards its limit."""
    name = item.entry.replaces or item.entry.id
    return f"{name} in {item.holder}" if item.entry.limit_per == PER_HOST else name


def limit_of(sheet: Sheet, entry: Entry) -> int:
    if entry.limit_at_creation and sheet.build.is_draft:
        return entry.limit_at_creation
    if entry.limit_per in _LIMBS:
        return entry.limit * limbs_on(sheet, entry.limit_per)
    line = sheet.attributes.get(entry.limit_per)
    return entry.limit * max(1, line.natural) if line else entry.limit


def counted(amounts: Counter[str], entry: Entry, tally: str = "") -> int:
    return sum(amounts[name] for name in (tally or entry.replaces or entry.id, *entry.limit_with) if name)


def limit_text(gear_rules: GearRules, sheet: Sheet, entry: Entry) -> Label:
    most = limit_of(sheet, entry)
    if entry.limit_per == PER_HOST:
        return msg("its host takes %(most)s at most", most=most)
    if entry.limit_with:
        others = Candidate(gear_rules, sheet).names(map(owns, entry.limit_with))
        return msg("%(most)s at most, counting %(others)s", most=most, others=others)
    if entry.limit_at_creation and sheet.build.is_draft:
        return msg("%(most)s at most can be taken at creation", most=most)
    return ONLY_ONE if most == 1 else msg("%(most)s at most can be taken", most=most)


def is_owned_once(gear_rules: GearRules, entry: Entry) -> bool:
    """Once for each subject. One with no subject and no levels may state a higher limit."""
    has_copies = entry.limit > 1 and not (entry.subject or entry.max_rating)
    return bool(entry.id) and gear_rules.kinds[entry.kind].unique and not has_copies


def is_also_given(sheet: Sheet, entry: Entry) -> bool:
    """Whether the runner gets it for free, so that a copy of their own adds nothing."""
    if entry.subject or entry.max_rating or not entry.id:
        return False
    copies = sheet.derived(owned_by_id).get(entry.replaces or entry.id, ())
    return any(key not in sheet.build.possessions for key in copies)


def why_no_more(gear_rules: GearRules, sheet: Sheet, entry: Entry) -> Label:
    amounts = sheet.derived(_amounts)
    if is_owned_once(gear_rules, entry) and not entry.subject:
        if amounts[entry.replaces or entry.id]:
            return msg("already taken")
        if is_also_given(sheet, entry):
            return msg("already comes with something else")
    is_full = entry.limit and counted(amounts, entry) >= limit_of(sheet, entry)
    return limit_text(gear_rules, sheet, entry) if is_full else ""
