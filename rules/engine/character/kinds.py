"""What a character is. A system says which of these it has, and how each one's sheet is worked out."""

from enum import StrEnum

from rules.engine.base.text import Label, msg


class CharacterKind(StrEnum):
    """The values are stored in rows and files."""

    RUNNER = "runner"
    NPC = "npc"
    """A person who belongs to the table."""
    GRUNT = "grunt"
    SPIRIT = "spirit"
    DRONE = "drone"
    CRITTER = "critter"
    HOST = "host"
    IC = "ic"

    @property
    def label(self) -> Label:
        return _LABELS[self]

    @property
    def is_person(self) -> bool:
        """Only a person needs a metatype, and is held to its maximums."""
        return self in _PEOPLE

    @property
    def has_body(self) -> bool:
        return self not in BODILESS


_LABELS = {
    CharacterKind.RUNNER: msg("Runner"),
    CharacterKind.NPC: msg("A person"),
    CharacterKind.GRUNT: msg("A grunt, with one track"),
    CharacterKind.SPIRIT: msg("Spirit"),
    CharacterKind.DRONE: msg("Drone"),
    CharacterKind.CRITTER: msg("Critter"),
    CharacterKind.HOST: msg("Host"),
    CharacterKind.IC: msg("IC"),
}
_PEOPLE = (CharacterKind.RUNNER, CharacterKind.NPC, CharacterKind.GRUNT)
BODILESS = (CharacterKind.HOST, CharacterKind.IC)
"""They exist only in the Matrix, and all that describes them is play state."""
