"""Shares a payment out among the team."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from rules.engine.base.errors import RuleError
from rules.engine.base.text import msg, nuyen_text


@dataclass(frozen=True, slots=True)
class Payout:
    reason: str
    runners: Sequence[int]
    karma_each: int
    nuyen_in_all: Decimal
    karma_exceptions: Mapping[int, int] = field(default_factory=dict)
    nuyen_exceptions: Mapping[int, Decimal] = field(default_factory=dict)


def shares_of(payout: Payout) -> dict[int, tuple[int, Decimal]]:
    """Karma and nuyen by runner. The nuyen add up exactly: any remainder goes to the first runners, a coin each."""
    if not payout.runners:
        raise RuleError(msg("Tick at least one runner."))
    nuyen = {pk: payout.nuyen_exceptions[pk] for pk in payout.runners if pk in payout.nuyen_exceptions}
    others = [pk for pk in payout.runners if pk not in nuyen]
    rest = payout.nuyen_in_all - sum(nuyen.values())
    if rest < 0 or (rest and not others):
        fixed, total = nuyen_text(payout.nuyen_in_all - rest), nuyen_text(payout.nuyen_in_all)
        raise RuleError(
            msg("The fixed shares come to %(fixed)s, and the total is %(total)s.", fixed=fixed, total=total), "nuyen"
        )
    coin = Decimal(1) if rest == int(rest) else Decimal("0.01")
    each, odd = divmod(rest / coin, len(others) or 1)
    nuyen |= {pk: (each + (place < odd)) * coin for place, pk in enumerate(others)}
    return {pk: (payout.karma_exceptions.get(pk, payout.karma_each), nuyen[pk]) for pk in payout.runners}
