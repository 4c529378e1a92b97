"""Turns an uploaded picture into a small square WebP with none of its metadata."""

from hashlib import blake2b
from io import BytesIO

from PIL import Image, ImageOps

from rules.core import limits
from rules.core.errors import RuleError
from rules.core.text import msg

FIELD = "portrait"
SIDE = 512
MOST_MEGAPIXELS = 50
_LARGEST_KEPT = 400_000
_FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF")


def portrait_from(content: bytes) -> bytes:
    if len(content) > limits.FILE_BYTES:
        raise RuleError(msg("The file is larger than %(size)s MB.", size=limits.FILE_BYTES >> 20), FIELD)
    too_large = RuleError(msg("The picture has more than %(most)s megapixels.", most=MOST_MEGAPIXELS), FIELD)
    try:
        with Image.open(BytesIO(content), formats=_FORMATS) as picture:
            if picture.width * picture.height > MOST_MEGAPIXELS * 1_000_000:
                raise too_large
            picture.draft("RGB", (SIDE, SIDE))
            upright = ImageOps.exif_transpose(picture).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except (OSError, ValueError, SyntaxError):
        raise RuleError(msg("That is not a whole JPEG, PNG, WebP, GIF or AVIF picture."), FIELD) from None
    side = min(SIDE, *upright.size)
    # Faces sit in the upper part of a tall picture.
    square = ImageOps.fit(upright, (side, side), centering=(0.5, 0.25))
    square.info.clear()
    output = BytesIO()
    square.save(output, "WEBP", quality=82)
    return output.getvalue()


def kept_portrait(content: bytes) -> bytes:
    """One that Safehouse made goes through unchanged, so that moving a runner does not wear it down."""
    made = portrait_from(content) if content else b""
    if not content or len(content) > _LARGEST_KEPT:
        return made
    with Image.open(BytesIO(content), formats=_FORMATS) as picture:
        is_bare = not (picture.info.keys() & {"exif", "xmp", "icc_profile"} or getattr(picture, "is_animated", False))
        return content if picture.format == "WEBP" and picture.width == picture.height <= SIDE and is_bare else made


def version_of(webp: bytes | None) -> str:
    return blake2b(webp, digest_size=8).hexdigest() if webp else ""
