"""A JSON object whose lists are too long to hold in memory. It is read an item at a time."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from itertools import chain, repeat
from typing import Any, TextIO

from rules.engine.base import limits
from rules.engine.base.errors import RuleError
from rules.engine.base.parsing import fold, once
from rules.engine.base.schema import at
from rules.engine.base.text import msg

_DECODER = json.JSONDecoder(parse_float=Decimal, object_pairs_hook=once, strict=False)
_BLANK = re.compile("[\ufeff \t\r\n\x00\x1a]*")
_READ_AT_ONCE = 1 << 20
_LOOK_AHEAD = 16
"""This near to the end of what has been read, a number or an escape may be cut in two."""
_ROOM_FOR_THE_HEADER = 10_000


def compact(value: Any) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()


def list_in_pieces(batches: Iterable[Iterable[bytes]]) -> Iterator[bytes]:
    """A piece for each batch, and a line for each item."""
    marks = chain([b"\n"], repeat(b",\n"))
    yield b"["
    for batch in batches:
        yield b"".join(next(marks) + item for item in batch)
    yield b"\n]"


@dataclass(frozen=True, slots=True)
class LongList:
    """Its place in a file. Only one can be gone through at a time."""

    source: TextIO
    start: int

    def __iter__(self) -> Iterator[Any]:
        reader = _Reader(self.source, self.start)
        return reader.inside("[]", reader.value)


def read_in_pieces(source: TextIO, longest: Mapping[str, int]) -> Any:
    """Checks all of its syntax. The lists that `longest` names stay in the file, as `LongList`s."""
    reader, room = _Reader(source), limits.FILE_BYTES + _ROOM_FOR_THE_HEADER

    def pair() -> tuple[str, Any]:
        nonlocal room
        start = reader.position
        if reader.peek() != '"':
            raise reader.invalid("Expecting property name enclosed in double quotes")
        key = reader.value()
        reader.take(":")
        if fold(key) in longest and reader.peek() == "[":
            with at(fold(key)):
                return key, _passed_over(reader, longest[fold(key)])
        value = reader.value()
        if (room := room - (reader.position - start)) < 0:
            raise reader.too_long()
        return key, value

    if not reader.peek():
        raise RuleError(msg("The file is empty."))
    data = once(reader.inside("{}", pair)) if reader.peek() == "{" else reader.value()
    if reader.peek():
        raise reader.invalid("Extra data")
    return data


def _passed_over(reader: "_Reader", most: int) -> LongList:
    found = LongList(reader.source, reader.position)
    if any(count >= most for count, _ in enumerate(reader.inside("[]", reader.value))):
        raise RuleError(msg("At most %(most)s entries are allowed.", most=most))
    return found


class _Reader:
    """A window on the text, which grows until it holds the next value."""

    def __init__(self, source: TextIO, start: int = 0) -> None:
        self.source = source
        self._text, self._at, self._has_ended = "", 0, False
        self._dropped, self._line, self._column = 0, 1, 1
        source.seek(0)
        while self._dropped + len(self._text) < start and not self._has_ended:
            self._at = len(self._text)
            self._read_on()
        self._at = start - self._dropped

    @property
    def position(self) -> int:
        return self._dropped + self._at

    def _place(self) -> tuple[int, int]:
        lines = self._text.count("\n", 0, self._at)
        return self._line + lines, self._at - self._text.rfind("\n", 0, self._at) if lines else self._column + self._at

    def _read_on(self) -> None:
        self._line, self._column = self._place()
        self._dropped, rest = self.position, self._text[self._at :]
        try:
            more = self.source.read(max(_READ_AT_ONCE, min(len(rest), limits.FILE_BYTES - len(rest))))
        except UnicodeError:
            raise RuleError(msg("The file is damaged, or mixes two text encodings. Save it as UTF-8.")) from None
        self._text, self._at, self._has_ended = rest + more, 0, not more

    def peek(self) -> str:
        """The next character that is not blank. There is none at the end."""
        while True:
            blank = _BLANK.match(self._text, self._at)
            self._at = blank.end() if blank else self._at
            if self._at < len(self._text) or self._has_ended:
                return self._text[self._at : self._at + 1]
            self._read_on()

    def take(self, allowed: str) -> str:
        found = self.peek()
        if not found or found not in allowed:
            raise self.invalid(f"Expecting '{allowed[0]}' delimiter")
        self._at += 1
        return found

    def inside(self, brackets: str, item: Callable[[], Any]) -> Iterator[Any]:
        opening, closing = brackets[0], brackets[1]
        self.take(opening)
        mark = self.take(closing) if self.peek() == closing else ","
        while mark == ",":
            yield item()
            mark = self.take("," + closing)

    def value(self) -> Any:
        self.peek()
        while True:
            sure = len(self._text) - (0 if self._has_ended else _LOOK_AHEAD)
            try:
                value, end = _DECODER.raw_decode(self._text, self._at)
                if end <= sure:
                    self._at = end
                    return value
            except json.JSONDecodeError as error:
                if self._has_ended or (error.pos <= sure and not error.msg.startswith("Unterminated")):
                    self._at = error.pos
                    raise self.invalid(error.msg) from None
            except (RecursionError, ValueError, ArithmeticError):
                raise RuleError(msg("The file is nested too deeply, or holds a number that is too long.")) from None
            if sure - self._at > limits.FILE_BYTES:
                raise self.too_long()
            self._read_on()

    def invalid(self, cause: str) -> RuleError:
        line, column = self._place()
        return RuleError(
            msg(
                "The file is not valid JSON, or is cut short: see line %(line)s, column %(column)s (%(cause)s).",
                line=line,
                column=column,
                cause=cause,
            )
        )

    def too_long(self) -> RuleError:
        return RuleError(
            msg(
                "One part of the file is larger than %(size)s MB: see line %(line)s.",
                size=limits.FILE_BYTES >> 20,
                line=self._place()[0],
            )
        )
