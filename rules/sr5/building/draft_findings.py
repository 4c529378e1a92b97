"""The limits that apply only to an SR5 draft (SR5-GEN)."""

from collections.abc import Iterator
from functools import partial

from rules.engine.base.text import joined, karma_text, msg, nuyen_text, plural
from rules.engine.building.findings import Finding, Severity
from rules.engine.building.pricing import Pricing
from rules.engine.building.priorities import LETTERS, choice_key, picked, worth
from rules.engine.character.metatypes import metatype_of
from rules.engine.character.sheet import Sheet
from rules.sr5.building.as_paid import payment_findings
from rules.sr5.building.pricing import starting_lifestyle
from rules.sr5.building.steps import unpicked_free_skills
from rules.sr5.content.definitions import GIFTS
from rules.sr5.settings import methods
from rules.sr5.settings.house_rules import LEVELS, REQUIRED_NEGATIVE_KARMA
from rules.sr5.settings.methods import KARMA, method_of, row_of
from rules.sr5.sheet.gear_rules import SR5
from rules.sr5.sheet.talents import TALENTS, grant_of, talent_of
from rules.sr5_sra.building import draft_findings
from rules.sr5_sra.building.prices import is_in_high_places
from rules.sr5_sra.content.possession_kinds import LEARNT, POSSESSION_KINDS
from rules.sr5_sra.sheet.perks import CONVERSION

_LOST_IF_UNSPENT = {
    "attributes": "SR5-GEN-6",
    "special": "SR5-GEN-6",
    "skills": "SR5-GEN-8",
    "groups": "SR5-GEN-8",
    "knowledge": "SR5-GEN-12",
    "spells": "SR5-GEN-2",
    "contacts": "SR5-GEN-13",
}


def creation_findings(sheet: Sheet, pricing: Pricing) -> Iterator[Finding]:
    yield from _letters(sheet)
    yield from _method_and_level(sheet)
    yield from _what_the_method_offers(sheet)
    yield from draft_findings.creation_findings(SR5, sheet, pricing)
    yield from _money(sheet, pricing)
    yield from _specializations_and_contacts(sheet)
    yield from _magic_caps(sheet)
    yield from _negative_qualities(sheet, pricing)
    yield from payment_findings(sheet, pricing)
    yield from _unspent(sheet, pricing)


def _letters(sheet: Sheet) -> Iterator[Finding]:
    build, rules = sheet.build, sheet.rules
    method = method_of(build)
    letters = [picked(build, column) for column in method.columns]
    finding = partial(Finding, step="priorities", subject="choice:priorities")
    is_sum = letters and not method.each_once
    if missing := [name for column, name in method.columns.items() if not picked(build, column)]:
        message = msg("No priority yet for %(names)s", names=joined(missing))
        yield finding(rule="SR5-GEN-1", code="missing", message=message, remedy=msg("Pick a letter for each"))
    elif is_sum and (total := sum(map(worth, letters))) != (due := rules.number("priority-sum")):
        message = msg("The priorities add up to %(total)s, not %(due)s", total=total, due=due)
        yield finding(rule="SR5-GEN-3", code="sum", message=message, remedy=msg("Change a letter"), size=total)
    elif not is_sum and len(set(letters)) < len(letters):
        message, remedy = msg("A priority letter is used twice"), msg("Use each once, or switch to Sum-to-Ten")
        size = sum(map(worth, letters))
        yield finding(rule="SR5-GEN-1", code="repeated", message=message, remedy=remedy, size=size)


def _method_and_level(sheet: Sheet) -> Iterator[Finding]:
    build, rules, method = sheet.build, sheet.rules, method_of(sheet.build)
    finding = partial(Finding, step="priorities")
    if method.barred_by and rules.on(method.barred_by):
        message, remedy = (
            msg("A house rule bars this method: %(name)s", name=method.name),
            msg("Use the priority method"),
        )
        yield finding(rule=method.rule, code="barred", subject="choice:method", message=message, remedy=remedy)
    if (level := methods.level_of(build, rules)) != rules["power-level"]:
        yield finding(
            rule="SR5-GEN-4",
            code=level,
            subject="choice:level",
            severity=Severity.CONSENT,
            message=msg("%(level)s is not this table's usual power level", level=LEVELS[level]),
            remedy=msg("It needs the GM's consent"),
        )


def _what_the_method_offers(sheet: Sheet) -> Iterator[Finding]:
    build, talent = sheet.build, talent_of(sheet.build)
    finding = partial(Finding, step="priorities")
    letter = row_of(build, "metatype")
    is_offered = not build.metatype or methods.metatype_offer(metatype_of(build, sheet.rules), sheet.rules, letter)
    if not is_offered and letter == KARMA:
        yield finding(
            rule="SR5-GEN-17",
            code=build.metatype,
            subject="choice:method",
            message=msg("%(name)s has no price by the karma method", name=sheet.metatype),
            remedy=msg("The GM can give it one. Or change the method, or the metatype"),
        )
    elif not is_offered:
        yield finding(
            rule="SR5-GEN-1",
            code=build.metatype,
            subject=f"choice:{choice_key('metatype')}",
            message=msg("%(name)s is not offered at priority %(letter)s", name=sheet.metatype, letter=letter),
            remedy=msg("Change that priority, or the metatype"),
        )
    letter = row_of(build, "magic")
    if talent and not grant_of(build, sheet.rules).rating:
        yield finding(
            rule="SR5-GEN-2",
            code=talent.key,
            subject="choice:talent",
            message=msg("%(name)s is not offered at priority %(letter)s", name=talent.name, letter=letter),
            remedy=msg("Priorities that offer it: %(letters)s", letters=joined(talent.grants))
            if talent.grants
            else msg("Use the karma method"),
        )
    # A quality can give Magic or Resonance in place of a talent.
    if not talent and letter in LETTERS[:-1] and not any(sheet.attributes[key].natural for key in GIFTS):
        yield finding(
            rule="SR5-GEN-2",
            code="mundane",
            subject="choice:talent",
            severity=Severity.NOTE,
            message=msg("Priority %(letter)s in Magic gives a mundane nothing", letter=letter),
            remedy=msg("Pick a talent, or give Magic priority E"),
        )


def _money(sheet: Sheet, pricing: Pricing) -> Iterator[Finding]:
    cap = methods.level_number(sheet.build, sheet.rules, method_of(sheet.build).conversion)
    cap = max(0, cap + sheet.bonuses.total(CONVERSION))
    converted = int(sheet.build.choices.get("cash_karma", 0))
    yield from draft_findings.conversion_findings(SR5, converted, cap, msg("Convert less"))
    if pricing.nuyen_left < 0:
        yield Finding(
            rule="SR5-GEN-10",
            code="overspent",
            step="resources",
            subject="choice:cash_karma",
            message=msg("%(amount)s over budget", amount=nuyen_text(-pricing.nuyen_left)),
            remedy=msg("Remove something, or turn karma into nuyen"),
            size=-pricing.nuyen_left,
        )
    if not starting_lifestyle(sheet):
        yield Finding(
            rule="SR5-LIFE-1",
            code="lifestyle",
            step="contacts",
            subject="kind:lifestyle",
            severity=Severity.NOTE,
            message=msg("No lifestyle yet"),
            remedy=msg("It sets the roll for starting nuyen"),
        )


def _specializations_and_contacts(sheet: Sheet) -> Iterator[Finding]:
    for key, skill in sheet.build.skills.items():
        if len(skill.specializations) > 1:
            yield Finding(
                rule="SR5-GEN-8",
                code="specializations",
                step="skills",
                subject=f"skill:{key}",
                message=msg("%(name)s can start with one specialization only", name=sheet.skills[key].name),
                remedy=msg("Remove the others"),
                size=len(skill.specializations),
            )
    cap = sheet.rules.number("contact-cap")
    for key, item in sheet.build.possessions.items():
        entry = item.entry
        points = entry.connection + entry.loyalty + item.karma if entry.kind == "contact" else 0
        if points > cap and not (entry.outside_cap or is_in_high_places(sheet, entry)):
            yield Finding(
                rule="SR5-GEN-13",
                code="cap",
                step="contacts",
                subject=f"possession:{key}",
                message=msg(
                    "%(name)s costs %(points)s, and the most is %(cap)s", name=item.label, points=points, cap=cap
                ),
                remedy=msg("Lower Connection or Loyalty"),
                size=points,
            )


def _magic_caps(sheet: Sheet) -> Iterator[Finding]:
    attributes, factor = sheet.attributes, sheet.rules.number("spell-cap-factor")
    magic, forms = attributes["MAG"].value * factor, attributes["RES"].value * factor
    caps = {
        **dict.fromkeys((*LEARNT, "focus"), magic),
        "complex-form": attributes["LOG"].value if sheet.rules.on("first-printing-technomancers") else forms,
        **dict.fromkeys(("spirit", "sprite"), attributes["CHA"].value),
    }
    traits = SR5.traits(sheet)
    for kind, cap in caps.items():
        # What needs another gift already has its finding.
        if ("resonance" if kind in TALENTS["technomancer"].opens else "magic") not in traits:
            continue
        items = [item for item in sheet.build.owned(kind) if item.bonded and not item.entry.outside_cap]
        held = sum(item.rating for item in items) if kind == "focus" else len(items)
        if held > cap:
            name = msg("Force of bonded foci") if kind == "focus" else POSSESSION_KINDS[kind].heading
            yield Finding(
                rule="SR5-GEN-14",
                code="cap",
                step="magic",
                subject=f"kind:{kind}",
                message=msg("%(name)s: %(held)s, and the most is %(cap)s", name=name, held=held, cap=cap),
                remedy=msg("Remove one"),
                size=held - cap,
            )


def _negative_qualities(sheet: Sheet, pricing: Pricing) -> Iterator[Finding]:
    missing = REQUIRED_NEGATIVE_KARMA - pricing.budgets["negative"].spent.value
    if missing > 0 and sheet.rules.on("required-negative-karma"):
        yield Finding(
            rule="SR5-HR-2",
            code="negative",
            step="qualities",
            subject="kind:quality",
            message=msg(
                "A house rule asks for %(amount)s of negative qualities", amount=karma_text(REQUIRED_NEGATIVE_KARMA)
            ),
            remedy=msg("Take %(amount)s more", amount=karma_text(missing)),
            size=missing,
        )


def _unspent(sheet: Sheet, pricing: Pricing) -> Iterator[Finding]:
    note = partial(Finding, code="unspent", severity=Severity.NOTE)
    for key, rule in _LOST_IF_UNSPENT.items():
        if (budget := pricing.budgets.get(key)) and budget.left > 0:
            message = msg("%(name)s: %(left)s unspent", name=budget.name, left=budget.left)
            remedy = msg("They do not carry into play")
            yield note(rule=rule, step=budget.steps[0], subject=f"budget:{key}", message=message, remedy=remedy)
    if unpicked := unpicked_free_skills(sheet):
        message = plural("%(count)s free skill is not picked", "%(count)s free skills are not picked", unpicked)
        remedy = msg("Until then it goes to the best skill that could have it")
        yield note(rule="SR5-GEN-2", step="skills", subject="choice:free_skill_1", message=message, remedy=remedy)
