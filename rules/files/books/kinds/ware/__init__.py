"""Cyberware, bioware and their grades."""

from rules.files.books.conditions import WARE
from rules.files.books.kinds.ware.implants import read_implant
from rules.files.books.reading import Section

SECTIONS = tuple(Section(path, "implant", read_implant) for path in WARE)
