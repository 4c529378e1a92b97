"""A save's long texts, which newer versions store as RTF."""

import re
from collections.abc import Iterable, Iterator

from rules.engine.base import limits
from rules.files.chummer.save.node import Node, clipped

_LONGEST_RTF = 10 * limits.NOTE
_TOKEN = re.compile(r"\\([a-z]{1,32})(-?[0-9]{1,9})? ?|\\'([0-9a-fA-F]{2})|\\(.)|([{}])|([^\\{}\r\n]+)", re.DOTALL)
_UNSHOWN = {"fonttbl", "colortbl", "stylesheet", "info", "pict", "object", "*"}
_SIGNS = {
    **{"par": "\n", "line": "\n", "tab": "\t", "emdash": "—", "endash": "–", "bullet": "•", "~": " "},
    **{"lquote": "‘", "rquote": "’", "ldblquote": "“", "rdblquote": "”", "\\": "\\", "{": "{", "}": "}"},
}


def prose(node: Node, tag: str) -> str:
    text = node.text(tag)
    if not text.startswith("{\\rtf"):
        return text
    units = "".join(_shown(text[:_LONGEST_RTF])).replace("\x00", "")
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "replace").strip()


def paragraphs(parts: Iterable[str], between: str = "\n") -> str:
    return clipped(between.join(filter(None, parts)), limits.NOTE)


def _shown(rtf: str) -> Iterator[str]:
    depth, hidden_from, page, has_stand_in = 0, 0, "cp1252", False
    for token in _TOKEN.finditer(rtf):
        word, number, byte, symbol, brace, text = token.groups("")
        if brace:
            depth += 1 if brace == "{" else -1
            hidden_from = hidden_from if depth >= hidden_from else 0
        elif hidden_from or (word or symbol) in _UNSHOWN:
            hidden_from = hidden_from or depth
        elif word == "ansicpg" and re.fullmatch("125[0-8]", number):
            page = f"cp{number}"
        elif word == "u" and number:
            yield chr(int(number) % 0x10000)
        elif byte or text:
            # A Unicode character is followed by a stand-in for readers that lack it.
            yield (text or bytes.fromhex(byte).decode(page, "replace"))[has_stand_in:]
        else:
            yield _SIGNS.get(word or symbol, "")
        has_stand_in = word == "u"
