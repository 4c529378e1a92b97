"""Gear of every category, drugs and programs."""

from rules.files.books.kinds.gear.categories import GEAR
from rules.files.books.kinds.gear.drugs import read_component
from rules.files.books.kinds.gear.goods import read_gear, read_listed_again
from rules.files.books.reading import Section

SECTIONS = (
    Section(GEAR, "", read_gear),
    Section("programs/programs", "program", read_listed_again),
    Section("drugcomponents/drugs", "drug", read_listed_again),
    Section("drugcomponents/drugcomponents", "drug", read_component),
)
