"""A language's `.po` file, and the compiled `.mo` that is committed beside it so that a clone needs no tools."""

import re
from collections.abc import Iterator
from pathlib import Path

import polib

ROOT = Path(__file__).parents[1]
_PLACEHOLDER = re.compile(r"%(?:\(\w+\)[sd]|%)?|</?\w+")


def path_of(language: str) -> Path:
    return ROOT / "srasite" / "locale" / language / "LC_MESSAGES" / "django.po"


def faults(catalogue: polib.POFile) -> Iterator[str]:
    for entry in catalogue:
        wanted = set(_PLACEHOLDER.findall(entry.msgid + entry.msgid_plural))
        for text in entry.msgstr_plural.values() if entry.msgid_plural else [entry.msgstr]:
            found = set(_PLACEHOLDER.findall(text))
            # A singular may spell its count out.
            missing = wanted - found - ({"%(count)s"} if entry.msgid_plural else set())
            if not text:
                yield f"Not translated: {entry.msgid!r}"
            elif missing or found - wanted:
                yield f"Its placeholders differ: {entry.msgid!r}"
