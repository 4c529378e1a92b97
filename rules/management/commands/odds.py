from typing import Any

from rules.engine.base.errors import RuleError
from rules.management.base import TestCommand

_BAR_WIDTH = 30


class Command(TestCommand):
    help = "Gives the exact chances that `roll` passes, and that it has a mishap."

    def report(self, options: dict[str, Any]) -> tuple[Any, list[str]]:
        system, test = self.prepared(options)
        if test.barred:
            raise RuleError(test.barred, test.barred_field)
        odds = system.rolling.odds(test)
        lines = [
            f"{test.notation}, {odds.needed} needed: {odds.passing:.2%} to pass, {odds.mishap:.2%} of a mishap",
            *(f"{hits:>3} {odds.hits[hits]:>7.2%} {'#' * round(share * _BAR_WIDTH)}" for hits, share in odds.bars),
        ]
        return {"pass": odds.passing, "mishap": odds.mishap}, lines
