"""Turns an uploaded picture into a small square WebP with none of its metadata."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from hashlib import blake2b
from typing import TYPE_CHECKING

from characters.idle import release_connection
from rules.core import limits
from rules.core.errors import RuleError
from rules.core.text import msg

if TYPE_CHECKING:
    from characters.pictures import Picture

FIELD = "portrait"
SIDE = 512
MEGAPIXELS_IN_A_FILE = 1_000
_LARGEST_KEPT = 400_000


def portrait_from(content: bytes) -> bytes:
    with _opened(content) as picture:
        return picture.square(SIDE)


def kept_portrait(content: bytes) -> bytes:
    """One that Safehouse made goes through unchanged, so that moving a runner does not wear it down."""
    if not content:
        return b""
    with _opened(content) as picture:
        if len(content) > _LARGEST_KEPT or not picture.is_bare_square(SIDE):
            return picture.square(SIDE)
        picture.square(1)  # Only decoding shows that it is whole.
        return content


def check_together(contents: Iterable[bytes]) -> None:
    """A huge picture can be a few hundred bytes, so a file's size does not bound the work of its portraits."""
    pixels = 0
    for content in filter(None, contents):
        # `kept_portrait` refuses a bad one, and its caller knows whose it is.
        with suppress(RuleError), _opened(content) as picture:
            pixels += picture.pixels
    if pixels > MEGAPIXELS_IN_A_FILE * 1_000_000:
        raise RuleError(
            msg("The file's portraits have more than %(most)s megapixels in all.", most=MEGAPIXELS_IN_A_FILE)
        )


@contextmanager
def _opened(content: bytes) -> Iterator["Picture"]:
    from characters.pictures import Picture  # libvips loads with the first picture.

    if len(content) > limits.FILE_BYTES:
        raise RuleError(msg("The file is larger than %(size)s MB.", size=limits.FILE_BYTES >> 20), FIELD)
    release_connection()
    try:
        yield Picture(content)
    except RuleError as error:
        raise RuleError(error.message, FIELD) from None


def version_of(webp: bytes | None) -> str:
    return blake2b(webp, digest_size=8).hexdigest() if webp else ""
