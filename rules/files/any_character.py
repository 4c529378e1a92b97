"""Reads a character from whichever sort of file it is. The content decides, never the file's name."""

from rules.files.character.loaded import LoadedCharacter
from rules.files.character.reading import read_character_file
from rules.files.chummer import is_chummer, read_chummer


def read_any_character(content: bytes) -> LoadedCharacter:
    return read_chummer(content) if is_chummer(content) else read_character_file(content)
