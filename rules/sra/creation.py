"""The limits that hold only for a draft (SRA-GEN)."""

from collections.abc import Iterator
from functools import partial

from rules.core.findings import Finding, Severity
from rules.core.pricing import Pricing
from rules.core.sheet import Sheet
from rules.core.text import joined, karma_text, msg, nuyen_text, plural


def creation_findings(sheet: Sheet, pricing: Pricing) -> Iterator[Finding]:
    yield from _karma(pricing)
    yield from _money(sheet, pricing)
    yield from _attributes_at_maximum(sheet)
    yield from _qualities(pricing)
    yield from _native_languages(sheet)
    yield from _possessions(sheet)


def _karma(pricing: Pricing) -> Iterator[Finding]:
    finding = partial(Finding, rule="SRA-GEN-1", step="review", subject="budget:karma")
    if pricing.karma_left < 0:
        yield finding(
            code="overspent",
            message=msg("%(amount)s over budget", amount=karma_text(-pricing.karma_left)),
            remedy=msg("Lower an attribute or a skill, or remove something"),
            size=-pricing.karma_left,
        )
    elif pricing.karma_left > pricing.opening_karma:
        yield finding(
            code="unspent",
            severity=Severity.NOTE,
            message=msg("%(amount)s unspent", amount=karma_text(pricing.karma_left)),
            remedy=msg("Only %(amount)s carries into play", amount=karma_text(pricing.opening_karma)),
        )


def _money(sheet: Sheet, pricing: Pricing) -> Iterator[Finding]:
    rules = sheet.rules
    rate, cap = rules.number("nuyen-per-karma"), rules.number("karma-to-nuyen-cap")
    converted = pricing.budgets["nuyen"].size // rate
    finding = partial(Finding, step="resources", subject="choice:cash_karma")
    if converted > cap:
        yield finding(
            rule="SRA-GEN-5",
            code="conversion",
            message=msg("%(karma)s karma go into nuyen, and the most is %(cap)s", karma=converted, cap=cap),
            remedy=msg("Keep purchases and cash within %(amount)s", amount=nuyen_text(cap * rate)),
            size=converted - cap,
        )
    if pricing.nuyen_left > pricing.opening_nuyen:
        yield finding(
            rule="SRA-GEN-1",
            code="unspent-nuyen",
            severity=Severity.NOTE,
            message=msg("%(amount)s unspent", amount=nuyen_text(pricing.nuyen_left)),
            remedy=msg("Only %(amount)s carries into play", amount=nuyen_text(pricing.opening_nuyen)),
        )


def _attributes_at_maximum(sheet: Sheet) -> Iterator[Finding]:
    allowed = sheet.rules.number("attributes-at-maximum")
    topped = [line for line in sheet.attributes.values() if not line.special and line.natural >= line.maximum]
    if len(topped) > allowed:
        yield Finding(
            rule="SRA-GEN-5",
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


def _qualities(pricing: Pricing) -> Iterator[Finding]:
    for key in ("positive", "negative"):
        budget = pricing.budgets[key]
        if budget.left < 0:
            yield Finding(
                rule="SRA-GEN-4",
                code=key,
                step="qualities",
                subject="kind:quality",
                message=msg(
                    "%(name)s come to %(used)s karma, and the most is %(cap)s",
                    name=budget.name,
                    used=budget.spent.amount,
                    cap=budget.size,
                ),
                remedy=msg("Remove one"),
                size=-budget.left,
            )


def _native_languages(sheet: Sheet) -> Iterator[Finding]:
    native = sum(skill.native for skill in sheet.build.skills.values())
    allowed = sheet.rules.number("native-languages") + sheet.bonuses.total("native_languages")
    finding = partial(Finding, rule="SRA-GEN-3", step="skills", subject="category:knowledge")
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


def _possessions(sheet: Sheet) -> Iterator[Finding]:
    cap = sheet.rules.number("availability-cap")
    for key, item in sheet.build.possessions.items():
        finding = partial(Finding, step="resources", subject=f"possession:{key}")
        if item.availability > cap:
            yield finding(
                rule="SRA-GEN-5",
                code="availability",
                message=msg(
                    "%(name)s has availability %(value)s, and the most is %(cap)s",
                    name=item.label,
                    value=item.availability,
                    cap=cap,
                ),
                remedy=msg("Remove it, or take a lower rating"),
                size=item.availability,
            )
        if item.entry.kind == "contact" and not (item.entry.connection and item.entry.loyalty):
            yield finding(
                rule="SRA-GEN-4",
                code="contact",
                message=msg("%(name)s needs Connection and Loyalty", name=item.label),
                remedy=msg("Give each at least 1"),
            )
