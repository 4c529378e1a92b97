"""Runs Django's `makemessages`, which needs GNU gettext. It writes beside what it reads, so it is given a copy."""

import shutil
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import polib
from django.core.management import call_command
from django.core.management.commands import makemessages
from django.test import override_settings

from rules.systems import SYSTEMS
from translation.catalogue import ROOT, path_of
from translation.game_content import wording_of

SOURCES = ("srasite", "transfers", "campaigns", "characters", "rules", "templates")


class _MakeMessages(makemessages.Command):
    xgettext_options = [
        *makemessages.Command.xgettext_options,
        *("--keyword=msg", "--keyword=Text", "--keyword=plural:1,2"),
    ]
    # A guess from a similar message would be one more thing to check.
    msgmerge_options = [*makemessages.Command.msgmerge_options, "--no-fuzzy-matching"]


def updated_catalogue(language: str) -> polib.POFile:
    """With an entry for each message in use, and for no other. What is translated stays."""
    with TemporaryDirectory() as folder, chdir(folder):
        _copy_sources(Path(folder))
        path = Path(folder) / path_of(language).relative_to(ROOT)
        with override_settings(LOCALE_PATHS=[path.parents[2]]):
            call_command(_MakeMessages(), locale=[language], add_location="file", no_obsolete=True, verbosity=0)
        catalogue = polib.pofile(str(path), wrapwidth=0)
    # Or each run would change the file.
    catalogue.metadata.pop("POT-Creation-Date", None)
    return catalogue


def _copy_sources(folder: Path) -> None:
    for name in SOURCES:
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("migrations", "__pycache__"))
    for key, system in SYSTEMS.items():
        calls = [f"gettext({text!r})" for text in wording_of(system) if text]
        (folder / "rules" / key / "game_content.py").write_text("\n".join(calls), encoding="utf-8")
