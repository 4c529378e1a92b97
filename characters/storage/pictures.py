"""Reads pictures with libvips, which shrinks most of them as it decodes and never holds them whole.

Import this only when there is a picture to read: libvips takes memory that an idle server does not need.
"""

from concurrent.futures import ThreadPoolExecutor
from math import ceil

import pyvips

from rules.engine.base.errors import RuleError
from rules.engine.base.text import msg

_LOADERS = ("Jpeg", "Png", "Webp", "Nsgif", "Heif")
_METADATA = {"exif-data", "xmp-data", "icc-profile-data"}
_START_OF_SCAN, _MOST_SCANS = b"\xff\xda", 500
_DECODER = ThreadPoolExecutor(1, "pictures")
"""One picture at a time, in the order that they came, so that memory does not grow with the number of uploads."""

pyvips.cache_set_max(0)
pyvips.concurrency_set(1)
pyvips.operation_block_set("VipsForeignLoad", True)
for _loader in _LOADERS:
    pyvips.operation_block_set(f"VipsForeignLoad{_loader}Buffer", False)


class Picture:
    """An uploaded picture. The constructor reads only the header, and refuses one that costs too much to decode."""

    def __init__(self, content: bytes) -> None:
        try:
            header = pyvips.Image.new_from_buffer(content, "", access="sequential")
        except pyvips.Error:
            raise _unreadable() from None
        self._content, self._header, self._fields = content, header, set(header.get_fields())
        self._format = header.get("vips-loader").removesuffix("load_buffer")
        self.pixels: int = header.width * header.height
        # Hundreds of rows are held at once. Only a JPEG's have been shrunk by then.
        if max(header.width, header.height) > (longest := 20_000 if self._format == "jpeg" else 10_000):
            raise RuleError(msg("The picture is more than %(most)s pixels wide or high.", most=longest))
        if self.pixels > (most := self._most_megapixels()) * 1_000_000:
            raise RuleError(
                msg("A picture of this kind can have %(most)s megapixels at most. Save a smaller copy.", most=most)
            )
        # Each scan of a progressive JPEG, however short, is a pass over the whole picture. Encoders write about ten.
        if self._format == "jpeg" and "interlaced" in self._fields and content.count(_START_OF_SCAN) > _MOST_SCANS:
            raise _unreadable()

    def _most_megapixels(self) -> int:
        """What the decoder can do in about 350 MB. An interlaced picture, a GIF and an AVIF are held whole."""
        header, is_interlaced = self._header, "interlaced" in self._fields
        match self._format:
            case "jpeg" if not is_interlaced:
                return 210
            case "jpeg" if header.bands > 3:
                return 26
            case "png" if is_interlaced and header.format == "ushort":
                return 26
            case "heif":
                return 13 if header.format == "uchar" else 7
        return 52

    def is_bare_square(self, side: int) -> bool:
        """A still WebP of at most this side, with no metadata."""
        header = self._header
        is_bare = not self._fields & _METADATA and header.get_n_pages() == 1
        return bool(self._format == "webp" and header.width == header.height <= side and is_bare)

    def square(self, side: int) -> bytes:
        """As an upright sRGB WebP with no metadata. A small picture is not enlarged."""
        try:
            return _DECODER.submit(self._square, side).result()
        except pyvips.Error:
            raise _unreadable() from None

    def _square(self, side: int) -> bytes:
        short, long = sorted((self._header.width, self._header.height))
        box = ceil(long * side / short)
        small = pyvips.Image.thumbnail_buffer(
            self._content, box, height=box, size="down", output_profile="srgb", option_string="fail_on=truncated"
        )
        side = min(side, small.width, small.height)
        # Faces sit in the upper part of a tall picture.
        square = small.crop((small.width - side) // 2, (small.height - side) // 4, side, side)
        return bytes(square.webpsave_buffer(Q=82, keep="none"))


def _unreadable() -> RuleError:
    return RuleError(msg("That is not a whole JPEG, PNG, WebP, GIF or AVIF picture."))
