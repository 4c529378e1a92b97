"""The play state that puts a sheet in the Matrix, as a decker or as IC. Initiative needs it, as the Matrix does."""

from rules.core.build import Build
from rules.sr3.deck import ON_LINE

HOST_ID = ON_LINE + "host"
IC_SORT, IC_RATING, IC_COLOUR = "ic.sort", "ic.rating", "ic.colour"


def is_connected(build: Build) -> bool:
    return HOST_ID in build.state
