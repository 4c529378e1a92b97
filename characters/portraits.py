"""Turns an uploaded picture into a small square WebP with none of its metadata."""

from io import BytesIO

from PIL import Image, ImageOps

from rules.core import limits
from rules.core.errors import RuleError
from rules.core.text import msg

FIELD = "portrait"
SIDE = 512
MOST_MEGAPIXELS = 50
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
