"""Reads a character's kind from its file, which may be older than the key `kind`."""

from rules.engine.base.errors import RuleError
from rules.engine.base.parsing import fold, read_name
from rules.engine.base.schema import at
from rules.engine.base.text import msg
from rules.engine.character.kinds import CharacterKind
from rules.engine.system import System
from rules.files.character.format import CharacterFile

_NATURE, _VIRTUAL = "nature", "virtual"
"""A choice and a key of play state, by which a file with no `kind` can say what it holds."""
_NATURES = {"grunt": CharacterKind.GRUNT, "spirit": CharacterKind.SPIRIT, "machine": CharacterKind.DRONE}
_PLAIN = (CharacterKind.RUNNER, CharacterKind.NPC)


def take_kind(system: System, file: CharacterFile) -> tuple[CharacterKind, CharacterFile]:
    """The kind, and the file without the choice or the state that stood for it."""
    known = {kind.value: kind for kind in system.sheets}
    kind = read_name(file.kind or CharacterKind.RUNNER.value, known, msg("kind"))
    for implied in _implied(file):
        if kind not in (*_PLAIN, implied):
            raise RuleError(msg("This cannot be both “%(one)s” and “%(other)s”.", one=kind.value, other=implied.value))
        kind = read_name(implied.value, known, msg("kind"))
    choices = {key: value for key, value in file.choices.items() if fold(key) != _NATURE}
    state = {key: value for key, value in file.state.items() if key != _VIRTUAL}
    return kind, file.model_copy(update={"choices": choices, "state": state})


def _implied(file: CharacterFile) -> list[CharacterKind]:
    natures = (value for key, value in file.choices.items() if fold(key) == _NATURE and value is not None)
    with at("choices"), at(_NATURE):
        kinds = [read_name(nature, _NATURES, msg("choice")) for nature in natures if str(nature).strip()]
    if _VIRTUAL in file.state:
        kinds.append(CharacterKind.IC if file.state[_VIRTUAL] == "guard" else CharacterKind.HOST)
    return kinds
