from argparse import ArgumentParser
from typing import Any

from rules.management.base import RulesCommand
from rules.systems import SYSTEMS, find_system


class Command(RulesCommand):
    help = "Lists a system's house rules."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("system", help=", ".join(SYSTEMS))

    def report(self, options: dict[str, Any]) -> tuple[Any, list[str]]:
        settings = find_system(options["system"]).content.settings.values()
        rows = [
            {
                "key": setting.key,
                "rule": ",".join(setting.rules),
                "type": setting.type,
                "default": setting.default,
                "title": str(setting.label),
                "status": setting.status.value,
            }
            for setting in settings
        ]
        lines = [
            f"{s.key:<32} {s.describe(s.default)!s:>8}  {','.join(s.rules):<11} {s.label} ({s.status.label})"
            for s in settings
        ]
        return rows, lines
