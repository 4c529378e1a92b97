"""Finds the later change that rests on an earlier one, which then cannot be undone."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal

from characters.building.sales import sale_of
from characters.models import Event, EventKind
from characters.operations.building import advancement, selling
from characters.operations.building.waivers import granted_with
from characters.storage.store import Runner
from rules.engine.base.errors import RuleError
from rules.engine.building.exchanges import quote_for
from rules.engine.building.findings import Finding, Severity, worse_than
from rules.engine.catalogue.corrections import corrected_change
from rules.engine.character.build import Build
from rules.engine.character.changes import Change, applied


def changes_of(runner: Runner, event: Event, key: str = "changes") -> list[Change]:
    return [corrected_change(runner.system, Change(*change)) for change in event.data.get(key, ())]


def orphans_of(build: Build) -> set[str]:
    return {key for key, item in build.possessions.items() if item.host and item.host not in build.possessions}


@dataclass(frozen=True, slots=True)
class _Terms:
    """What a purchase or a sale comes to."""

    amounts: tuple[int | Decimal, ...]
    findings: Iterable[Finding] = ()


def _raised(findings: Iterable[Finding], beyond: Iterable[Finding]) -> list[Finding]:
    return worse_than((finding for finding in findings if finding.severity is not Severity.NOTE), beyond)


def _terms(before: Runner, event: Event) -> _Terms | None:
    """Prices the event's purchase or sale as if `before` had made it. None if that would be impossible."""
    asked = changes_of(before, event, advancement.ASKED) or changes_of(before, event)
    after = Runner(before.character, applied(before.build, asked))
    if orphans_of(after.build):
        return None
    try:
        if event.kind == EventKind.SALE:
            sold = event.data.get(selling.TERMS)
            return _Terms((sale_of(before, *sold).proceeds,) if sold else ())
        quote = quote_for(before.system.advancement, before.sheet, after.build)
    except RuleError:
        return None
    amounts = tuple(total.amount for total in quote.totals)
    return _Terms((*amounts, quote.dice), [*quote.findings, *_raised(after.findings, before.findings)])


def _would_differ(event: Event, before: Runner, otherwise: Runner, waived: set[str]) -> bool:
    was, would_be = _terms(before, event), _terms(otherwise, event)
    if not was or not would_be:
        return was != would_be
    allowed = (finding for finding in was.findings if finding.key not in waived)
    return was.amounts != would_be.amounts or bool(_raised(would_be.findings, allowed))


def resting_on(event: Event, runner: Runner, without: Build, later: Iterable[Event]) -> Event | None:
    """Walks back through the `later` events, newest first, with the runner as it is and as it would be `without`.

    One rests on `event` if it is a purchase or a sale that would have gone otherwise, or uses a consent that `event`
    gave. Whatever it is, it rests on a purchase if it would break a rule without it.
    """

    def breaks_a_rule() -> bool:
        found = _raised(otherwise.findings, present.findings) if event.kind == EventKind.ADVANCE else []
        return any(finding.severity is Severity.ERROR for finding in found)

    places = {(change.section, change.key) for change in changes_of(runner, event)}
    waived, present, otherwise = set(granted_with(event)), runner, Runner(runner.character, without)
    is_broken = breaks_a_rule()
    for each in later:
        back = [change.reversed() for change in changes_of(runner, each)]
        apart = [change for change in back if (change.section, change.key) not in places]
        present = Runner(runner.character, applied(present.build, back))
        otherwise = Runner(runner.character, applied(otherwise.build, apart))
        is_priced = each.kind in (EventKind.ADVANCE, EventKind.SALE)
        if (
            waived.intersection(granted_with(each))
            or (is_priced and (apart != back or _would_differ(each, present, otherwise, waived)))
            or (is_broken and not breaks_a_rule())
        ):
            return each
    return None
