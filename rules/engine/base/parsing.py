"""Reads values as people type them: stray spaces, any case, accents, `1,5`, `4 250 ¥`."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from decimal import Decimal
from difflib import get_close_matches
from typing import TypeVar

from rules.engine.base.errors import RuleError
from rules.engine.base.text import Label, joined, msg, plural

T = TypeVar("T")

_NOISE = re.compile(r"[\s'’_¥]|nuyens?$", re.IGNORECASE)
_DASHES = str.maketrans("−–—", "---")
_GROUPED = re.compile(r"([+-]?[1-9][0-9]{0,2}([.,])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]+))?")
_PLAIN = re.compile(r"[+-]?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)")
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_WITH_DETAIL = re.compile(r"([^(:]+?)\s*(?:\((.+)\)|:\s*(.+))")
_SWITCH_WORDS = dict.fromkeys(("on", "true", "yes", "1", "oui", "vrai"), True) | dict.fromkeys(
    ("off", "false", "no", "0", "non", "faux"), False
)
_LONGEST_NUMBER = 30
_MOST_NAMES_LISTED = 12


def fold(text: str) -> str:
    """The form in which names are compared: no case, accents, hyphens or spare spaces."""
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join(text.casefold().replace("-", " ").replace("_", " ").split())


def alphabetical(label: Label) -> str:
    """A sort key, in the reader's language."""
    return fold(str(label))


def quoted(raw: object) -> str:
    """What was typed, short and safe enough to show in a message."""
    text = _UNSTORABLE.sub("\N{REPLACEMENT CHARACTER}", str(raw).strip())
    return text if len(text) <= 40 else text[:40] + "…"


def read_decimal(raw: object, minimum: int, maximum: int, places: int = 2) -> Decimal:
    """With fewer than three decimal places, `4,250` and `4.250` can only mean thousands."""
    text = _NOISE.sub("", unicodedata.normalize("NFKC", str(raw)).strip()).translate(_DASHES)
    if not text:
        raise RuleError(msg("Type a number."))
    if places < 3 and isinstance(raw, str) and (grouped := _GROUPED.fullmatch(text)):
        text = f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}"
    if not _PLAIN.fullmatch(text):
        raise RuleError(msg("“%(typed)s” is not a number.", typed=quoted(raw)))
    value = Decimal(text.replace(",", "."))
    if len(text) > _LONGEST_NUMBER or not minimum <= value <= maximum:
        raise RuleError(
            msg("%(typed)s is out of range: use %(low)s to %(high)s.", typed=quoted(raw), low=minimum, high=maximum)
        )
    if value != round(value, places):
        if places == 0:
            raise RuleError(msg("“%(typed)s” is not a whole number.", typed=quoted(raw)))
        raise RuleError(msg("“%(typed)s” has more than %(places)s decimals.", typed=quoted(raw), places=places))
    return Decimal(int(value)) if value == int(value) else value.normalize()


def read_integer(raw: object, minimum: int, maximum: int) -> int:
    return int(read_decimal(raw, minimum, maximum, places=0))


def read_switch(raw: object) -> bool:
    try:
        return _SWITCH_WORDS[fold(str(raw))]
    except KeyError:
        raise RuleError(msg("“%(typed)s” is neither on nor off.", typed=quoted(raw))) from None


def read_text(raw: object, longest: int, *, lines: bool = False) -> str:
    text = str(raw)
    if _UNSTORABLE.search(text):
        raise RuleError(msg("This text holds a control character that cannot be stored."))
    text = text.replace("\r\n", "\n").strip() if lines else " ".join(text.split())
    if len(text) > longest:
        raise RuleError(
            plural(
                "This is %(count)s character too long: the limit is %(longest)s.",
                "This is %(count)s characters too long: the limit is %(longest)s.",
                len(text) - longest,
                longest=longest,
            )
        )
    return unicodedata.normalize("NFC", text)


def split_detail(name: str) -> tuple[str, str]:
    """`Exotic Weapon (garrotte)` and `Language: Sperethiel` name a thing and its detail."""
    match = _WITH_DETAIL.fullmatch(name)
    return (match[1], match[2] or match[3]) if match else (name, "")


def read_name(raw: object, known: Mapping[str, T], what: Label) -> T:
    """Finds `raw` among the keys of `known`, or fails with the nearest ones."""
    if str(raw) in known:  # Two names may differ by an accent alone.
        return known[str(raw)]
    wanted = fold(str(raw))
    for name, value in known.items():
        if fold(name) == wanted:
            return value
    raise RuleError(unknown_name(raw, known, what))


def unknown_name(raw: object, names: Iterable[str], what: Label) -> Label:
    folded = {fold(name): name for name in names if name}
    if close := get_close_matches(fold(quoted(raw)), folded, n=1):
        return msg(
            "Unknown %(what)s “%(typed)s”. Did you mean “%(near)s”?",
            what=what,
            typed=quoted(raw),
            near=folded[close[0]],
        )
    if 0 < len(folded) <= _MOST_NAMES_LISTED:
        return msg(
            "Unknown %(what)s “%(typed)s”. Use one of: %(names)s.",
            what=what,
            typed=quoted(raw),
            names=joined(folded.values()),
        )
    return msg("Unknown %(what)s “%(typed)s”.", what=what, typed=quoted(raw))


def once(pairs: Iterable[tuple[str, T]]) -> dict[str, T]:
    """A dict of `pairs`. A repeated key is refused, since one of its values would be lost."""
    values: dict[str, T] = {}
    for key, value in pairs:
        if key in values:
            raise RuleError(msg("“%(name)s” is given twice.", name=quoted(key)))
        values[key] = value
    return values
