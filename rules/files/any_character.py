"""Reads a character from whichever sort of file it is. The content decides, never the file's name."""

from rules.files.character.loaded import LibraryFor, LoadedCharacter, core_library
from rules.files.character.reading import read_character_file
from rules.files.chummer import is_chummer, read_chummer


def read_any_character(
    content: bytes, library_for: LibraryFor = core_library, *, as_draft: bool = False
) -> LoadedCharacter:
    """`as_draft` is for an unfinished Chummer save. A character file says its own stage."""
    if is_chummer(content):
        return read_chummer(content, library_for, as_draft=as_draft)
    return read_character_file(content, library_for)
