"""Implants: what they cost the body, and cyberlimbs (SR5-WARE)."""

from collections import Counter
from collections.abc import Collection, Iterator
from decimal import Decimal
from math import ceil

from rules.all_systems.gear_rules import GearRules
from rules.engine.base.fields import Field, Option, choice_field
from rules.engine.base.terms import Term, Total
from rules.engine.base.text import Label, msg, titled
from rules.engine.building.findings import Finding
from rules.engine.character.build import Build
from rules.engine.character.effects import Bonuses, local
from rules.engine.character.sheet import Sheet
from rules.engine.content.possessions import Possession
from rules.sr5_sra.sheet.magic.targets import STANDARD_WARE

RULE = "SR5-WARE-2"
LIMB_BASE = 3
LIMBS = "limbs"
FLESH = "body"
_WEAKEST = "weakest"
# The places that an average covers.
_AVERAGES = {
    "arms": (msg("Both arms, averaged"), ("arm", "arm")),
    "legs": (msg("Both legs, averaged"), ("leg", "leg")),
    "all": (msg("Whole body, averaged"), ("arm", "arm", "leg", "leg", "torso")),
}
# How many of each place a body has, and what can take it.
_PLACES = (
    (2, ("arm", "lower arm", "hand"), msg("a body has two arms")),
    (2, ("leg", "lower leg", "foot"), msg("a body has two legs")),
    (1, ("torso",), msg("a body has one torso")),
    (1, ("skull",), msg("a body has one skull")),
)


def essence_terms(build: Build, bonuses: Bonuses, rule: str) -> list[Term]:
    """What each implant takes, and any effect on Essence, as a positive amount."""
    cyberware, bioware = (bonuses.total(f"{ware}_essence_percent") for ware in ("cyberware", "bioware"))
    terms = []
    for item in build.owned("implant"):
        if cost := item.essence:
            terms.append(Term(item.label, cost, rule))
            for bonus in bonuses.on([STANDARD_WARE]) if not item.grade else ():
                terms.append(Term(titled(item.label, bonus.label), cost * Decimal(bonus.value) / 100, rule))
            if "bioware" in item.entry.category.casefold():
                percent, label = bioware, msg("%(name)s: sensitivity to bioware", name=item.label)
            else:
                percent, label = cyberware, msg("%(name)s: sensitivity to cyberware", name=item.label)
            if percent:
                terms.append(Term(label, cost * Decimal(percent) / 100, rule))
    for target, parts in (("essence", 1), ("essence_hundredths", 100)):
        terms += [Term(t.label, -Decimal(t.value) / parts, rule) for t in bonuses.terms(target) if not t.ignored]
    return terms


def limbs_of(build: Build) -> dict[str, Possession]:
    return {key: item for key, item in build.possessions.items() if item.entry.stats.get("limb", "skull") != "skull"}


def limb_findings(gear_rules: GearRules, sheet: Sheet) -> Iterator[Finding]:
    """Flags having more cyberlimbs than a body has room for.

    A limb inside a host, such as a modular one, is not counted.
    """
    taken: Counter[tuple[str, ...]] = Counter()
    for key, item in sheet.build.possessions.items():
        limb = "" if item.host else item.entry.stats.get("limb")
        for most, limbs, cause in (place for place in _PLACES if limb in place[1]) if limb else ():
            taken[limbs] += item.quantity
            if taken[limbs] > most:
                yield Finding(
                    rule=gear_rules.cites["fit"],
                    code="limbs",
                    step="resources",
                    subject=f"possession:{key}",
                    message=titled(item.label, cause),
                    remedy=msg("Remove one"),
                )


def limb_total(sheet: Sheet, key: str, attribute: str, conditions: Collection[str] = ()) -> Total:
    """`attribute` is AGI or STR, whatever the system calls them."""
    bonuses = sheet.bonuses
    base = max((bonus.value for bonus in bonuses.on([local(f"limb_base:{attribute}", key)])), default=LIMB_BASE)
    total = Total.of(Term(sheet.build.possessions[key].label, LIMB_BASE, RULE))
    customised = Term(msg("Customised"), base - LIMB_BASE, RULE)
    return total.plus([customised, *bonuses.terms(local(f"limb:{attribute}", key), conditions=conditions)])


def limb_fields(sheet: Sheet, usual: str = FLESH) -> Iterator[Field]:
    if limbs := limbs_of(sheet.build):
        options = (
            Option(FLESH, msg("The body's own")),
            *(Option(key, item.label) for key, item in limbs.items()),
            *(Option(key, name) for key, (name, _) in _AVERAGES.items()),
            Option(_WEAKEST, msg("The weakest")),
        )
        yield choice_field(LIMBS, msg("Limbs used"), usual, options)


def with_limbs(sheet: Sheet, attribute: str, flesh: Total, used: str, conditions: Collection[str] = ()) -> Total:
    """The attribute as the limbs that are `used` have it."""
    if used == FLESH:
        return flesh
    limbs = limbs_of(sheet.build)
    if used in limbs:
        return limb_total(sheet, used, attribute, conditions)
    values = {key: limb_total(sheet, key, attribute, conditions).value for key in limbs}
    name: Label
    name, places = _AVERAGES.get(used) or (msg("The weakest limb"), _AVERAGES["all"][1])
    # A total from Chummer has the limbs averaged in already.
    own = flesh.value - sum(bonus.value for bonus in sheet.bonuses.on([f"total:{attribute}"]) if bonus.owner in limbs)
    parts = []
    for place in places:
        key = next((key for key in values if limbs[key].entry.stats["limb"] == place), None)
        parts.append(values.pop(key) if key else own)
    value = min([*parts, *values.values()]) if used == _WEAKEST else ceil(sum(parts) / len(parts))
    return Total.of(Term(name, value, RULE))


def limb_holding(sheet: Sheet, key: str) -> str:
    """The cyberlimb that a weapon is in, and so is used with."""
    item = sheet.build.possessions.get(key)
    host = sheet.build.possessions.get(item.host) if item else None
    return item.host if item and host and host.entry.stats.get("limb", "skull") != "skull" else FLESH
