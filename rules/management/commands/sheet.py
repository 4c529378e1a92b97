from argparse import ArgumentParser
from collections.abc import Iterator
from decimal import Decimal
from functools import partial
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from rules.engine.base import limits
from rules.engine.base.text import nuyen_text
from rules.files.any_character import read_any_character
from rules.files.books.book import library_with
from rules.files.books.loading import read_books
from rules.files.books.source.folder import open_path
from rules.files.character.summary import summary_of
from rules.management.base import RulesCommand

_OF_A_WEAPON = {"pool": "dice", "limit": "limit", "damage": "damage", "ap": "AP"}
_REPORTED = {"not_computed": "Not computed", "remainders": "Remainder", "notes": "Note"}


class Command(RulesCommand):
    help = "Works out the sheet of a character file or a Chummer save."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("file", type=Path)
        parser.add_argument("--books", type=Path, metavar="PATH", help="use every book of this Chummer folder or zip")
        parser.add_argument("--as-draft", action="store_true", help="read an unfinished Chummer save as a draft")

    def report(self, options: dict[str, Any]) -> tuple[Any, Iterator[str]]:
        try:
            with options["file"].open("rb") as file:
                content = file.read(limits.FILE_BYTES + 1)
        except OSError as error:
            raise CommandError(f"Cannot read {options['file']}: {error.strerror}.") from None
        books = read_books(open_path(options["books"])).books if options["books"] else ()
        loaded = read_any_character(content, partial(library_with, books), as_draft=options["as_draft"])
        if options["as_draft"] and not loaded.build.is_draft:
            raise CommandError(f"{options['file']} is already in play. Only an unfinished save can be read as a draft.")
        summary = summary_of(loaded.system, loaded.system.sheet(loaded.build, loaded.rules))
        summary |= {key: list(map(str, getattr(loaded.report, key))) for key in ("custom", *_REPORTED)}
        return summary, _lines(summary)


def _lines(summary: dict[str, Any]) -> Iterator[str]:
    yield f"{summary['name'] or 'Unnamed'}: {summary['metatype']}, {summary['system'].upper()}, {summary['stage']}"
    attributes = {
        key: line["natural"] if line["natural"] == line["value"] else f"{line['natural']} ({line['value']})"
        for key, line in summary["attributes"].items()
    }
    derived = {key.replace("_", " "): value for key, value in summary["derived"].items()}
    sections = {"Attributes": attributes, "Skills": summary["skills"], "Knowledge": summary["knowledge"]}
    pools = {name: dice for name, dice in summary["pools"].items() if name in summary["skills"]}
    for heading, values in (sections | {"Pools": pools, "Derived": derived}).items():
        if values:
            yield f"{heading}: {', '.join(f'{name} {value}' for name, value in values.items())}"
    for weapon in summary["weapons"]:
        figures = (f"{name} {weapon[key]}" for key, name in _OF_A_WEAPON.items() if weapon[key])
        yield f"{weapon['name']}: {', '.join(figures)}"
    if summary["possessions"]:
        yield f"Possessions: {', '.join(summary['possessions'])}"
    yield f"Left: {summary['karma']} karma, {nuyen_text(Decimal(summary['nuyen']))}"
    for key, heading in _REPORTED.items():
        yield from (f"{heading}: {line}" for line in summary[key])
    for finding in summary["findings"]:
        yield f"{finding['severity']} {finding['rule']}: {finding['message']}"
