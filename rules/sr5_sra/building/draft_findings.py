"""The limits on a draft that both systems have."""

from collections.abc import Iterator
from functools import partial

from rules.all_systems.gear_rules import GearRules
from rules.engine.base.text import Label, joined, karma_text, msg, nuyen_text, plural
from rules.engine.building.findings import Finding, Severity
from rules.engine.building.pricing import Pricing
from rules.engine.character.sheet import Sheet
from rules.sr5_sra.building.qualities import cap_findings


def creation_findings(gear_rules: GearRules, sheet: Sheet, pricing: Pricing) -> Iterator[Finding]:
    yield from _leftovers(gear_rules, pricing)
    yield from _attributes_at_maximum(gear_rules, sheet)
    yield from cap_findings(gear_rules, pricing)
    yield from _native_languages(gear_rules, sheet)
    yield from _contacts(gear_rules, sheet)


def _leftovers(gear_rules: GearRules, pricing: Pricing) -> Iterator[Finding]:
    if pricing.karma_left < 0:
        yield Finding(
            rule=gear_rules.cites["karma"],
            code="overspent",
            step="review",
            subject="budget:karma",
            message=msg("%(amount)s over budget", amount=karma_text(-pricing.karma_left)),
            remedy=msg("Lower an attribute or a skill, or remove something"),
            size=-pricing.karma_left,
        )
    for code, step, subject, left, carried, written in (
        ("unspent", "review", "budget:karma", pricing.karma_left, pricing.opening_karma, karma_text),
        ("unspent-nuyen", "resources", "choice:cash_karma", pricing.nuyen_left, pricing.opening_nuyen, nuyen_text),
    ):
        if left > carried:
            yield Finding(
                rule=gear_rules.cites["carry-over"],
                code=code,
                step=step,
                subject=subject,
                severity=Severity.NOTE,
                message=msg("%(amount)s unspent", amount=written(left)),
                remedy=msg("Only %(amount)s carries into play", amount=written(carried)),
            )


def _attributes_at_maximum(gear_rules: GearRules, sheet: Sheet) -> Iterator[Finding]:
    allowed = sheet.rules.number("attributes-at-maximum")
    topped = [
        line for line in sheet.attributes.values() if not line.special and line.natural >= line.maximum > line.minimum
    ]
    if len(topped) > allowed:
        yield Finding(
            rule=gear_rules.cites["at-maximum"],
            code="at-maximum",
            step="attributes",
            subject="attributes:standard",
            message=plural(
                "Only %(count)s standard attribute may start at its maximum",
                "Only %(count)s standard attributes may start at their maximum",
                allowed,
            ),
            remedy=msg(
                "Lower %(extra)s of these: %(names)s",
                extra=len(topped) - allowed,
                names=joined(line.name for line in topped),
            ),
            size=len(topped) - allowed,
        )


def _native_languages(gear_rules: GearRules, sheet: Sheet) -> Iterator[Finding]:
    native = sum(skill.native for skill in sheet.build.skills.values())
    allowed = sheet.rules.number("native-languages") + sheet.bonuses.total("native_languages")
    finding = partial(Finding, rule=gear_rules.cites["languages"], step="skills", subject="category:knowledge")
    if native > allowed:
        yield finding(
            code="native",
            message=plural(
                "A runner has %(count)s native language, not %(held)s",
                "A runner has %(count)s native languages, not %(held)s",
                allowed,
                held=native,
            ),
            remedy=msg("Give the others a rating instead"),
            size=native - allowed,
        )
    elif allowed and not native:
        yield finding(
            code="no-native",
            severity=Severity.NOTE,
            message=msg("No native language yet"),
            remedy=msg("Add one under Skills: it is free"),
        )


def _contacts(gear_rules: GearRules, sheet: Sheet) -> Iterator[Finding]:
    for key, item in sheet.build.possessions.items():
        if item.entry.kind == "contact" and not (item.entry.connection and item.entry.loyalty):
            yield Finding(
                rule=gear_rules.cites["contacts"],
                code="contact",
                step="contacts",
                subject=f"possession:{key}",
                message=msg("%(name)s needs Connection and Loyalty", name=item.label),
                remedy=msg("Give each at least 1"),
            )


def conversion_findings(gear_rules: GearRules, converted: int, cap: int, remedy: Label) -> Iterator[Finding]:
    if converted > cap:
        yield Finding(
            rule=gear_rules.cites["conversion"],
            code="conversion",
            step="resources",
            subject="choice:cash_karma",
            message=msg("%(karma)s karma go into nuyen, and the most is %(cap)s", karma=converted, cap=cap),
            remedy=remedy,
            size=converted - cap,
        )
