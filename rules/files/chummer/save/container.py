"""From a file's bytes to the root of its save: the compression, the encoding and the XML."""

import lzma
import re
from xml.etree import ElementTree

from rules.engine.base import limits
from rules.engine.base.errors import RuleError
from rules.engine.base.parsing import quoted
from rules.engine.base.text import msg
from rules.files.chummer.save.node import Node
from rules.files.chummer.save.xml import parsed
from rules.files.text.encodings import text_of

MOST_TAGS = 400_000
NEWEST_VERSION = 5
# Its properties, then the lowest byte of a dictionary size, which is 256 or a multiple.
_LZMA = b"\x5d\x00"
_LZMA_MEMORY = 160 * 1024 * 1024
# After any byte-order mark and blanks, which have zero bytes between them in UTF-16.
_FIRST_TAG = re.compile(rb"[\xef\xbb\xbf\xfe\xff\x00\s]{0,4096}<")


def is_chummer(content: bytes) -> bool:
    """True for any XML or LZMA data, so that `read_chummer` can say what is wrong with it."""
    return content.startswith(_LZMA) or bool(_FIRST_TAG.match(content))


def open_save(content: bytes) -> Node:
    if len(content) > limits.FILE_BYTES:
        raise RuleError(msg("The file is larger than %(size)s MB.", size=limits.FILE_BYTES >> 20))
    save = Node(_parsed(text_of(_unpacked(content) if content.startswith(_LZMA) else content)))
    if save.tag != "character" or not save.has("attributes"):
        raise RuleError(msg("This XML file is not a Chummer save. In Chummer, use Save rather than Export."))
    _check_version(save)
    return save


def _unpacked(content: bytes) -> bytes:
    unpacker = lzma.LZMADecompressor(format=lzma.FORMAT_ALONE, memlimit=_LZMA_MEMORY)
    try:
        unpacked = unpacker.decompress(content, max_length=limits.FILE_BYTES + 1)
    except lzma.LZMAError:
        raise RuleError(msg("The compressed save is damaged.")) from None
    if len(unpacked) > limits.FILE_BYTES:
        raise RuleError(msg("Unpacked, the file is larger than %(size)s MB.", size=limits.FILE_BYTES >> 20))
    if not unpacker.eof:
        raise RuleError(msg("The compressed save is cut short. Save it again in Chummer."))
    return unpacked


def _parsed(text: str) -> ElementTree.Element:
    if text and not text.startswith("<"):
        raise RuleError(msg("This is not a Chummer save."))
    if text.count("<") > MOST_TAGS:
        raise RuleError(msg("The file has more than %(most)s XML tags.", most=MOST_TAGS))
    return parsed(text)


def _check_version(save: Node) -> None:
    if save.word("gameedition") not in ("", "sr5"):
        raise RuleError(msg("This save is for %(edition)s, not for SR5.", edition=quoted(save.text("gameedition"))))
    version = save.text("appversion")
    if version.isdigit() and not save.has("gameedition"):
        raise RuleError(msg("This save is from Chummer for SR4, not for SR5."))
    if (major := re.match(r"[0-9]{1,9}", version)) and int(major[0]) > NEWEST_VERSION:
        raise RuleError(
            msg("This save is from a newer Chummer (%(version)s) than this server can read.", version=quoted(version))
        )
