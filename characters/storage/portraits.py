"""Turns an uploaded picture into a small square WebP with none of its metadata."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import blake2b
from typing import TYPE_CHECKING

from characters.models import Character, Portrait
from characters.storage.long_jobs import release_connection
from rules.engine.base import limits
from rules.engine.base.errors import RuleError
from rules.engine.base.text import msg

if TYPE_CHECKING:
    from characters.storage.pictures import Picture

FIELD = "portrait"
SIDE = 512
MEGAPIXELS_AN_IMPORT = 500
_LARGEST_KEPT = 400_000


def portrait_from(content: bytes) -> bytes:
    with _opened(content) as picture:
        return picture.square(SIDE)


@dataclass(slots=True)
class Allowance:
    """Limits the decoding of one import's portraits. File size cannot: a huge picture can be a few hundred bytes."""

    pixels: int = MEGAPIXELS_AN_IMPORT * 1_000_000


def kept_portrait(content: bytes, allowance: Allowance | None = None) -> bytes:
    """An imported portrait. One that Safehouse made is not encoded again, so repeated imports lose no quality."""
    if not content:
        return b""
    with _opened(content) as picture:
        if len(content) <= _LARGEST_KEPT and picture.is_bare_square(SIDE):
            picture.square(1)  # Only decoding shows that it is whole.
            return content
        allowance = allowance or Allowance()
        if picture.pixels > allowance.pixels:
            raise RuleError(
                msg("The portraits of one import can have %(most)s megapixels in all.", most=MEGAPIXELS_AN_IMPORT)
            )
        allowance.pixels -= picture.pixels
        return picture.square(SIDE)


@contextmanager
def _opened(content: bytes) -> Iterator["Picture"]:
    from characters.storage.pictures import Picture  # libvips loads with the first picture.

    if len(content) > limits.FILE_BYTES:
        raise RuleError(msg("The file is larger than %(size)s MB.", size=limits.FILE_BYTES >> 20), FIELD)
    release_connection()
    try:
        yield Picture(content)
    except RuleError as error:
        raise RuleError(error.message, FIELD) from None


def keep_portrait(character: Character, webp: bytes | None) -> None:
    if webp:
        Portrait.objects.update_or_create(character=character, defaults={"webp": webp})
    else:
        Portrait.objects.filter(character=character).delete()
    character.portrait_version = version_of(webp)
    character.save(update_fields=["portrait_version"])


def version_of(webp: bytes | None) -> str:
    return blake2b(webp, digest_size=8).hexdigest() if webp else ""
