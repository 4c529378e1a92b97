"""A language's `.po` file, and the compiled `.mo` that is committed beside it so that a clone needs no tools."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

import polib

from translation.sources import ROOT, Message

_PLACEHOLDER = re.compile(r"%(?:\(\w+\)[sd]|%)?|</?\w+")


def path_of(language: str) -> Path:
    return ROOT / "srasite" / "locale" / language / "LC_MESSAGES" / "django.po"


def updated(catalogue: polib.POFile, messages: Mapping[Message, str]) -> polib.POFile:
    """With an entry for each message and for no other. What is translated stays."""
    known = {Message(entry.msgid, entry.msgid_plural): entry for entry in catalogue}
    fresh = polib.POFile(wrapwidth=0)
    fresh.header, fresh.metadata = catalogue.header, catalogue.metadata
    for message, place in messages.items():
        blank = {0: "", 1: ""} if message.plural else {}
        entry = known.get(message) or polib.POEntry(
            msgid=message.text, msgid_plural=message.plural, msgstr_plural=blank
        )
        entry.occurrences = [(place, "")]
        fresh.append(entry)
    return fresh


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
