"""Messages kept as a key with arguments, so that each reader gets them in their own language."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, field
from decimal import ROUND_HALF_UP, Decimal
from functools import lru_cache
from typing import Any

from django.utils.formats import number_format
from django.utils.translation import get_language, gettext, ngettext
from pydantic import TypeAdapter

MINUS = "\N{MINUS SIGN}"
_CENT = Decimal("0.01")

ANY_SORT = "*"
FrenchNames = Mapping[str, Mapping[str, str]]
"""By sort of thing, then by English name."""
FRENCH_NAMES: ContextVar[FrenchNames | None] = ContextVar("french_names", default=None)
"""Those that came with the books of the table that is being read. Like the language, it is set for each request."""


@lru_cache(maxsize=8192)
def _translated(key: str, _language: str | None) -> str:
    return gettext(key)


def _named(key: str, sort: str, ours: str) -> str:
    """The books' name for that very thing comes first, then our own translation, then the books' for a namesake."""
    names = FRENCH_NAMES.get() or {}
    exact = names.get(sort, {}).get(key) if sort != ANY_SORT else None
    title, colon, rest = (exact or "").partition(": ")
    if colon and key.startswith(title + colon):
        # The books leave a title of ours, such as “Weapon mount”, for us to translate.
        return str(titled(Text(title), rest))
    found = exact or (ours if ours != key else names.get(ANY_SORT, {}).get(key, key))
    if found == key and sort == ANY_SORT and ", " in key:
        # Books combine keywords and conditions freely, so such a list is translated part by part.
        return ", ".join(part and _named(part, sort, _translated(part, "fr")) for part in key.split(", "))
    return found


@dataclass(frozen=True, slots=True)
class Text:
    """A translatable message. Its key is the English wording; `plural_key` is picked by the `count` argument."""

    key: str
    args: dict[str, Text | str | int | float] = field(default_factory=dict)
    plural_key: str = ""
    sort: str = field(default="", compare=False)
    """If it is a name that a table's books may translate: the kind of entry that it names, or `ANY_SORT`."""

    def __str__(self) -> str:
        return self._worded(get_language())

    def _worded(self, language: str | None) -> str:
        """The message in that language. Looking the language up is slow, so it is passed down to the arguments."""
        count = self.args.get("count")
        if self.plural_key and isinstance(count, int):
            wording = ngettext(self.key, self.plural_key, abs(count))
        else:
            wording = _translated(self.key, language)
        if not self.args:
            return _named(self.key, self.sort, wording) if self.sort and language == "fr" else wording
        # By its key, so that an amount in a stored log line is written like any other.
        written = format_money if self.key == _NUYEN.key else format_number
        return wording % {
            name: value._worded(language) if isinstance(value, Text) else _plain(value, written)
            for name, value in self.args.items()
        }


def _plain(value: object, written: Callable[[float], str]) -> str:
    return written(value) if isinstance(value, int | float) else str(value)


# A plain string is a user's own words, and is never translated.
Label = Text | str


def msg(key: str, /, **args: Label | int | Decimal) -> Text:
    return Text(key, {name: float(value) if isinstance(value, Decimal) else value for name, value in args.items()})


def plural(key: str, plural_key: str, count: int, /, **args: Label | int | Decimal) -> Text:
    return Text(key, msg(key, count=count, **args).args, plural_key)


def book_name(name: str, sort: str = ANY_SORT) -> Text:
    """A name from the catalogue or from a loaded book."""
    return Text(name, sort=sort)


def in_english(label: Label) -> str:
    """For names in files, which do not follow the reader's language."""
    if isinstance(label, str):
        return label
    args = {name: in_english(value) if isinstance(value, Text) else value for name, value in label.args.items()}
    return label.key % args if args else label.key


_COMMA = msg("%(first)s, %(rest)s")


def joined(labels: Iterable[Label], wording: Text = _COMMA) -> Label:
    parts = list(labels)
    if len(parts) < 2:
        return parts[0] if parts else ""
    # Halving keeps the nesting shallow, however long the list is.
    half = len(parts) // 2
    return msg(wording.key, first=joined(parts[:half], wording), rest=joined(parts[half:], wording))


def qualified(name: Label, detail: Label) -> Label:
    return msg("%(name)s (%(detail)s)", name=name, detail=detail) if detail else name


def rated(name: Label, rating: Label | int) -> Text:
    return msg("%(name)s %(rating)s", name=name, rating=rating)


def titled(name: Label, value: Label | int) -> Text:
    return msg("%(name)s: %(value)s", name=name, value=value)


def dotted(first: Label, rest: Label) -> Text:
    return msg("%(first)s · %(rest)s", first=first, rest=rest)


def changed(name: Label, before: Label | int, after: Label | int) -> Text:
    return msg("%(name)s: %(before)s → %(after)s", name=name, before=before, after=after)


def format_number(value: float | Decimal) -> str:
    if isinstance(value, int) and 0 <= value < 1000:
        return str(value)
    digits = number_format(abs(Decimal(str(value))).normalize(), force_grouping=True)
    return MINUS + digits if value < 0 else digits


def format_money(value: float | Decimal) -> str:
    """Whole, or with both digits of its cents."""
    amount = Decimal(str(value)).quantize(_CENT, ROUND_HALF_UP)
    digits = number_format(abs(amount), decimal_pos=2 if amount % 1 else 0, force_grouping=True)
    return MINUS + digits if amount < 0 else digits


def format_signed(value: int | Decimal) -> str:
    return format_number(value) if value < 0 else "+" + format_number(value)


def number_text(amount: int | Decimal) -> Text:
    """For a number that is kept, and so may be read in another language than it was worked out in."""
    return msg("%(amount)s", amount=amount)


def karma_text(amount: int | Decimal) -> Text:
    return msg("%(amount)s karma", amount=amount)


# A no-break space, written as itself because xgettext does not read its escape.
_NUYEN = msg("%(amount)s ¥")


def nuyen_text(amount: int | Decimal) -> Text:
    return msg(_NUYEN.key, amount=amount)


_LABEL: TypeAdapter[Label] = TypeAdapter(Label)


def stored_label(label: Label) -> Any:
    return _LABEL.dump_python(label, mode="json", exclude_defaults=True)


def restored_label(data: Any) -> Label:
    return _LABEL.validate_python(data)
