"""What the rules commands share: `--json`, errors that name their cause, and flags from declared fields."""

import json
from argparse import ArgumentParser
from collections.abc import Iterable
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from rules.engine.base.errors import RuleError
from rules.engine.base.fields import read_fields
from rules.engine.base.text import msg
from rules.engine.dice.rolls import PreparedTest
from rules.engine.system import System, ruleset_of
from rules.systems import SYSTEMS, find_system


class RulesCommand(BaseCommand):
    """Needs no database."""

    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--json", action="store_true", help="print one JSON value")

    def report(self, options: dict[str, Any]) -> tuple[Any, Iterable[str]]:
        """The JSON value, and the lines for people."""
        raise NotImplementedError

    def handle(self, *args: Any, **options: Any) -> None:
        try:
            value, lines = self.report(options)
        except RuleError as error:
            flag = f"--{error.field}: " if error.field.replace("-", "_") in options else ""
            raise CommandError(f"{flag}{error}") from None
        self.stdout.write(json.dumps(value) if options["json"] else "\n".join(lines))


_TEST_FIELDS = {field.key: field for system in SYSTEMS.values() for field in system.rolling.free_roll_fields}


class TestCommand(RulesCommand):
    """A command about one test, described by the flags of its system."""

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("system", help=", ".join(SYSTEMS))
        for key, field in _TEST_FIELDS.items():
            shape: dict[str, Any] = (
                {"action": "store_true", "default": None} if field.type == "switch" else {"metavar": "N"}
            )
            parser.add_argument(f"--{key}", help=str(field.label).replace("%", "%%"), **shape)
        parser.add_argument("--rule", action="append", metavar="KEY[=VALUE]", help="set a house rule; repeatable")

    def prepared(self, options: dict[str, Any]) -> tuple[System, PreparedTest]:
        system = find_system(options["system"])
        rules = ruleset_of(system).updated(dict(_rule_flag(system, flag) for flag in options["rule"] or ()))
        typed = {key: options[key.replace("-", "_")] for key in _TEST_FIELDS}
        own = {field.key for field in system.rolling.free_roll_fields}
        if foreign := next((key for key, value in typed.items() if value is not None and key not in own), None):
            raise RuleError(msg("%(system)s has no such option.", system=system.short_name), foreign)
        return system, system.rolling.prepare_free(read_fields(system.rolling.free_roll_fields, typed), rules)


def _rule_flag(system: System, flag: str) -> tuple[str, str]:
    key, _, value = flag.partition("=")
    setting = system.content.settings.get(key.strip())
    if not value.strip() and setting and setting.type != "switch":
        raise RuleError(msg("The house rule “%(key)s” needs a value: %(key)s=VALUE.", key=setting.key))
    return key, value.strip() or "on"
