"""Priorities from A to E, kept among a build's choices."""

from rules.engine.character.build import Build
from rules.engine.character.changes import put

LETTERS = ("A", "B", "C", "D", "E")
_COLUMNS = ("metatype", "attributes", "magic", "skills", "resources")


def choice_key(column: str) -> str:
    return f"priorities.{column}"


def picked(build: Build, column: str) -> str:
    return str(build.choices.get(choice_key(column), ""))


def letter_of(build: Build, column: str) -> str:
    """The priority letter of a column. A column with no letter yet counts as E."""
    return picked(build, column) or LETTERS[-1]


def worth(letter: str) -> int:
    return len(LETTERS) - 1 - LETTERS.index(letter)


def with_swapped_letter(before: Build, after: Build, each_once: bool) -> Build:
    """When a column takes a letter that another has, gives that other column the letter that was freed."""
    moved = next((column for column in _COLUMNS if picked(before, column) != picked(after, column)), None)
    if moved and picked(after, moved) and each_once:
        for column in _COLUMNS:
            if column != moved and picked(after, column) == picked(after, moved):
                return put(after, "choices", choice_key(column), picked(before, moved) or None)
    return after
