"""Reads a character from whichever sort of file it is. The content decides, never the file's name."""

from rules.files.character.loaded import LibraryFor, LoadedCharacter, core_library
from rules.files.character.reading import read_character_file
from rules.files.chummer import is_chummer, read_chummer


def read_any_character(content: bytes, library_for: LibraryFor = core_library) -> LoadedCharacter:
    read = read_chummer if is_chummer(content) else read_character_file
    return read(content, library_for)
