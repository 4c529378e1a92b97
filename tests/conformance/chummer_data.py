"""Finds Chummer's reference files, which lie beside the project and are read in place."""

from functools import cache
from pathlib import Path
from xml.etree import ElementTree

from tests.support import missing

FOLDER = Path(__file__).resolve().parents[3] / "shared" / "chummer"


def chummer_folder():
    """Holds `data/` and `saves/`. Call it from a test or a fixture, which it skips where the folder is missing."""
    if not FOLDER.is_dir():
        missing("../shared/chummer")
    return FOLDER


@cache
def _parsed(path):
    return ElementTree.parse(path).getroot()


def records(section):
    """All the entries in a section such as `armor/mods`: a file in `data/`, then an element in it."""
    file, element = section.split("/")
    return _parsed(chummer_folder() / "data" / f"{file}.xml").findall(f"{element}/*")


def core_records(section):
    """Those of the core book that Chummer offers to a player."""
    return [each for each in records(section) if each.findtext("source") == "SR5" and each.find("hide") is None]
