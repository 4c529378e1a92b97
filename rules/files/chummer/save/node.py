"""An element of a save. Any of its children may be empty or missing, and their tags may be in any case."""

import re
import unicodedata
from decimal import Decimal
from functools import lru_cache
from xml.etree.ElementTree import Element

from rules.engine.base import limits
from rules.engine.base.errors import RuleError
from rules.engine.base.parsing import fold, quoted
from rules.engine.base.schema import located
from rules.engine.base.text import msg

LONGEST_LIST = 10_000
_NUMBER = re.compile(r"[+-]?(?:[0-9]{1,30}\.?[0-9]{0,40}|\.[0-9]{1,40})(?:[eE][+-]?[0-9]{1,2})?")


_folded = lru_cache(maxsize=4096)(fold)


@lru_cache(maxsize=4096)
def _tag(written: str) -> str:
    return written.rpartition("}")[2].lower()


def clipped(text: str, longest: int = limits.NAME) -> str:
    return text if len(text) <= longest else text[: longest - 1] + "…"


def as_number(text: str) -> Decimal | None:
    """Chummer never groups thousands, so a lone comma is a decimal one."""
    text = "".join(text.split())
    if "," in text and "." in text:
        text = text.replace(min(",.", key=text.rindex), "")
    text = text.replace(",", ".")
    return Decimal(text) if _NUMBER.fullmatch(text) else None


class Node:
    """Only direct children are read: `gear`, `name` and `karma` recur at depth."""

    def __init__(self, element: Element, host: "Node | None" = None, listed_in: str = "") -> None:
        self.element, self.host, self.listed_in = element, host, listed_in
        self.sums: dict[str, Decimal] = {}
        """Figures that each of its parts may ask for, kept so that they are worked out once."""
        self._by_name: dict[str, dict[str, Node]] = {}
        self.tag = _tag(element.tag)
        self._children: dict[str, list[Element]] = {}
        for child in element:
            self._children.setdefault(_tag(child.tag), []).append(child)

    @classmethod
    def of(cls, tag: str, /, **texts: str) -> "Node":
        """Stands for an element that older saves lack."""
        element = Element(tag)
        for name, text in texts.items():
            element.append(child := Element(name))
            child.text = text
        return cls(element)

    def changed(self, **texts: str) -> "Node":
        return Node.of(self.tag, **{tag: self.text(tag) for tag in self._children} | texts)

    @property
    def own_text(self) -> str:
        return (self.element.text or "").strip()

    @property
    def name(self) -> str:
        return self.line("name")

    @property
    def is_filled(self) -> bool:
        return bool(self._children)

    @property
    def tags(self) -> list[str]:
        return list(self._children)

    def has(self, tag: str) -> bool:
        return tag in self._children

    def all(self, path: str, host: "Node | None" = None) -> list["Node"]:
        """The elements at that path, each with this one as its host."""
        tag, _, rest = path.partition("/")
        if tag not in self._children:
            return []
        if len(self._children[tag]) > LONGEST_LIST:
            raise RuleError(msg("This save lists “%(tag)s” more than %(most)s times.", tag=tag, most=LONGEST_LIST))
        nodes = [Node(child, host or self, self.tag) for child in self._children[tag]]
        return [found for node in nodes for found in node.all(rest, self)] if rest else nodes

    def called(self, path: str, name: str) -> "Node | None":
        if path not in self._by_name:
            self._by_name[path] = {node.word("name"): node for node in reversed(self.all(path))}
        return self._by_name[path].get(name)

    def first(self, tag: str) -> "Node":
        return Node(self._children[tag][0] if self.has(tag) else Element(tag))

    def text(self, *tags: str) -> str:
        """The first that is not empty."""
        for tag in tags:
            for child in self._children.get(tag, ()):
                if child.text and (text := child.text.strip()):
                    return unicodedata.normalize("NFC", text)
        return ""

    def line(self, *tags: str) -> str:
        text = self.text(*tags)
        return clipped(" ".join(text.split())) if text else ""

    def word(self, *tags: str) -> str:
        """In the form in which names are compared."""
        text = self.line(*tags)
        return _folded(text) if text else ""

    def flag(self, tag: str, *, default: bool = False) -> bool:
        text = self.text(tag).lower()
        return text not in ("false", "0") if text else default

    def number(self, tag: str, low: int = -limits.NUYEN, high: int = limits.NUYEN) -> Decimal:
        if not (text := self.text(tag)):
            return Decimal(0)
        place = f"{self.name or self.tag}, {tag}"
        if (value := as_number(text)) is None:
            raise located(place, msg("“%(typed)s” is not a number.", typed=quoted(text)))
        if not low <= value <= high:
            cause = msg("%(typed)s is out of range: use %(low)s to %(high)s.", typed=quoted(text), low=low, high=high)
            raise located(place, cause)
        return value

    def whole(self, tag: str, low: int = -limits.NUYEN, high: int = limits.NUYEN) -> int:
        return int(self.number(tag, low, high))
