"""The play state that puts a sheet in the Matrix, as a decker or as IC. Sheets and initiative read it too."""

from rules.engine.character.build import Build
from rules.engine.character.state import NumberKey, TextKey, Until

HOST_NAME = TextKey("matrix.name", Until.DISCONNECTED)
LINK = TextKey("matrix.link", Until.DISCONNECTED)
"""How the decker is connected, such as by cable."""
HOST_ID = NumberKey("matrix.host", Until.DISCONNECTED, local=True, needs=(HOST_NAME, LINK))
IC_SORT = TextKey("ic.sort")
IC_RATING = NumberKey("ic.rating")
IC_COLOUR = NumberKey("ic.colour", most=3)
"""That of its host, from 0 for Blue to 3 for Red."""


def is_connected(build: Build) -> bool:
    return HOST_ID.is_set(build)
