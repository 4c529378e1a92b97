"""Chummer's data files, from a folder, a zip or a handful of uploads."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path, PurePosixPath
from typing import IO

from rules.engine.base import limits
from rules.engine.base.errors import RuleError
from rules.engine.base.parsing import quoted
from rules.engine.base.schema import at
from rules.engine.base.text import msg
from rules.files.books.source.archive import Member, is_zip, members_of
from rules.files.chummer.save.node import LONGEST_LIST, Node
from rules.files.chummer.save.xml import parsed
from rules.files.text.encodings import text_of

# Books name each other's records across all of these, so a part of them would load books with holes.
NEEDED = (
    *("books", "armor", "bioware", "complexforms", "critterpowers", "cyberware", "echoes", "gear", "lifestyles"),
    *("martialarts", "mentors", "metamagic", "metatypes", "powers", "priorities", "programs", "qualities", "spells"),
    *("traditions", "vehicles", "weapons"),
)
OPTIONAL = (
    *("critters", "drugcomponents", "licenses", "packs", "paragons", "qualitylevels", "ranges", "skills"),
    *("spiritpowers", "streams"),
)
FRENCH = "fr-fr_data"
CORE = "SR5"
"""The code of the core book."""
MOST_TAGS = 1_000_000
_WANTED = {f"{name}.xml" for name in (*NEEDED, *OPTIONAL, FRENCH)}


@dataclass(frozen=True, slots=True)
class DataFiles:
    roots: Mapping[str, Node]
    """By the file's name without `.xml`, such as `armor`."""

    def root(self, name: str) -> Node:
        """An empty one if that file was not given."""
        return self.roots.get(name) or Node.of("chummer")

    def book_names(self) -> dict[str, str]:
        """By code."""
        books = self.root("books").all("books/book")
        return {code: book.name or code for book in books if (code := book.line("code"))}

    @property
    def absent(self) -> list[str]:
        return [f"{name}.xml" for name in (*OPTIONAL, FRENCH) if name not in self.roots]


def open_path(path: Path) -> DataFiles:
    """Of a Chummer folder, its `data` folder, or a zip of either."""
    try:
        if path.is_dir():
            return _read(list(_in_folder(path.resolve())))
        with path.open("rb") as file:
            return open_uploads({path.name: file})
    except OSError as error:
        raise RuleError(msg("Cannot read %(path)s: %(cause)s.", path=str(path), cause=error.strerror or "")) from None


def _in_folder(folder: Path) -> Iterator[Member]:
    inside = [each for each in folder.iterdir() if each.name.lower() in ("data", "lang") and each.is_dir()]
    beside = [each for each in [folder.parent / "lang"] if folder.name.lower() == "data" and each.is_dir()]
    for file in (file for each in (folder, *inside, *beside) for file in each.iterdir() if file.is_file()):
        yield Member(PurePosixPath(file.as_posix()), file.stat().st_size, file.read_bytes)


def open_uploads(uploads: Mapping[str, bytes | IO[bytes]]) -> DataFiles:
    """Of zips or XML files, by name."""
    members: list[Member] = []
    with ExitStack() as archives:
        for name, upload in uploads.items():
            file = BytesIO(upload) if isinstance(upload, bytes) else upload
            size = file.seek(0, 2)
            if is_zip(name, file):
                with at(quoted(name)):
                    members += members_of(file, size, archives)
            else:
                members.append(Member(PurePosixPath(name), size, file.read))
        return _read(members)


def _read(members: Sequence[Member]) -> DataFiles:
    picked = _picked(members)
    if not picked.keys() - {FRENCH}:
        raise RuleError(msg("None of Chummer's data files is in this. Give Chummer's folder, or its “data” folder."))
    if sum(member.size for member in picked.values()) > limits.FILE_BYTES:
        raise RuleError(msg("Unpacked, the data files come to more than %(size)s MB.", size=limits.FILE_BYTES >> 20))
    roots = {"books": _root(picked["books"], _text(picked["books"]))} if "books" in picked else {}
    if roots and not any(book.line("code") == CORE for book in roots["books"].all("books/book")):
        raise RuleError(msg("These files are not for SR5: books.xml does not list its core book."))
    if missing := [f"{name}.xml" for name in NEEDED if name not in picked]:
        raise RuleError(msg("Some of Chummer's data files are missing: %(names)s.", names=", ".join(missing)))
    texts = {name: _text(member) for name, member in picked.items() if name not in roots}
    if sum(text.count("<") for text in texts.values()) > MOST_TAGS:
        raise RuleError(msg("The files have more than %(most)s XML tags.", most=MOST_TAGS))
    return DataFiles(roots | {name: _root(picked[name], text) for name, text in texts.items()})


def _picked(members: Sequence[Member]) -> dict[str, Member]:
    """The files of the folder that has most of them: Chummer's other folders use some of the same names."""
    folders: dict[PurePosixPath, dict[str, Member]] = defaultdict(dict)
    french: dict[str, Member] = {}
    for member in sorted(members, key=lambda member: -len(member.path.parts)):
        if member.path.name.lower() in _WANTED:
            name = member.path.stem.lower()
            (french if name == FRENCH else folders[member.path.parent])[name] = member
    return max(reversed(folders.values()), key=len, default={}) | french


def _text(member: Member) -> str:
    with at(member.path.name):
        return text_of(member.read())


def _root(member: Member, text: str) -> Node:
    with at(member.path.name):
        root = Node(parsed(text)) if text.startswith("<") or not text else None
        if not root or root.tag != "chummer":
            raise RuleError(msg("This is not one of Chummer's data files."))
        if crowded := next((each.tag for each in root.element.iter() if len(each) > LONGEST_LIST), None):
            raise RuleError(msg("“%(tag)s” lists more than %(most)s things.", tag=quoted(crowded), most=LONGEST_LIST))
    return root
