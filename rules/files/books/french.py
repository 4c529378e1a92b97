"""Reads the French names of Chummer's language file."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping

from rules.engine.base.text import ANY_SORT
from rules.engine.content.entries import Entry
from rules.files.books.source.folder import FRENCH, DataFiles
from rules.files.books.source.records import Record
from rules.files.chummer.save.node import Node, clipped

_DEEPEST = 6
# Words that nothing here shows, or that we word ourselves.
_UNUSED = ("improvements", "options", "settings", "tips", "contacts", "priorities", "vessels")


def french_names(files: DataFiles, read: Mapping[Record, Entry | None]) -> dict[str, dict[str, str]]:
    """By kind of entry, then by English name. Under `ANY_SORT` are categories, choices, metatypes and the like."""
    blocks = {block.element.get("file", "").removesuffix(".xml"): block for block in files.root(FRENCH).all("chummer")}
    names: dict[str, dict[str, str]] = defaultdict(dict)
    for name, block in blocks.items():
        if name not in _UNUSED:
            names[ANY_SORT] |= _changed(_pairs(block, _DEEPEST))
    rows = {section: _rows(blocks, section) for section in {record.section for record in read}}
    # Chummer has a bow for each rating where we have one, and none of their names suits ours.
    shared = Counter(entry.id for entry in read.values() if entry)
    for record, entry in read.items():
        row = rows[record.section].get(record.node.word("id")) or rows[record.section].get(record.node.word("name"))
        if entry and row and (shared[entry.id] == 1 or record.name.casefold() == entry.name.casefold()):
            names[entry.kind] |= _changed([(entry.name, _with_title(entry, record, row.text("translate")))])
    return {sort: found for sort, found in names.items() if found}


def _with_title(entry: Entry, record: Record, french: str) -> str:
    """A name to which we gave a title, as in “Weapon mount: Standard”, keeps it."""
    title = entry.name.removesuffix(f": {record.name}")
    return f"{title}: {french}" if french and title != entry.name else french


def _rows(blocks: Mapping[str, Node], section: str) -> dict[str, Node]:
    """By id and by name."""
    file, _, listed = section.partition("/")
    rows = blocks[file].first(listed) if file in blocks else Node.of(listed)
    return {key: row for tag in rows.tags for row in rows.all(tag) for key in (row.word("name"), row.word("id")) if key}


def _pairs(node: Node, depth: int) -> Iterator[tuple[str, str]]:
    if node.has("translate"):
        yield node.name, node.text("translate")
    for element in node.element if depth else ():
        if len(element):
            yield from _pairs(Node(element), depth - 1)
        elif element.text and (french := element.get("translate")):
            yield clipped(" ".join(element.text.split())), french


def _changed(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    tidy = (
        (english, french.replace("\N{ZERO WIDTH SPACE}", "").replace("'", "’").strip()) for english, french in pairs
    )
    return {english: clipped(french) for english, french in tidy if english and french and french != english}
