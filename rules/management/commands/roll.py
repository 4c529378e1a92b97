from argparse import ArgumentParser
from secrets import SystemRandom
from typing import Any

from rules.engine.base.errors import RuleError
from rules.engine.base.text import msg
from rules.engine.dice.sources import FIELD
from rules.engine.play.rolling import roll
from rules.management.base import TestCommand


class Command(TestCommand):
    help = "Rolls a test, or scores dice rolled by hand."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--dice", help='real dice, such as "1 2 6": first the pool, then any that it adds')

    def report(self, options: dict[str, Any]) -> tuple[Any, list[str]]:
        system, test = self.prepared(options)
        typed = options["dice"]
        if typed is not None and not typed.strip():
            raise RuleError(msg("No dice were given."), FIELD)
        outcome = roll(system.rolling, test, typed or "", SystemRandom()).outcome
        faces = [die.face for die in outcome.dice]
        value = {"dice": faces, "hits": outcome.hits, "passed": outcome.passed, "mishap": outcome.mishap}
        lines = [
            f"{test.notation}: {' '.join(map(str, faces))}",
            f"{outcome.hits_text}, {outcome.needed} needed: {', '.join(str(tag.label) for tag in outcome.tags)}",
            *map(str, outcome.notes),
        ]
        return value | outcome.extras, lines
