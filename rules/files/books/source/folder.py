"""Chummer's data files, from a folder, a zip or a handful of uploads."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from rules.files.chummer.save.node import Node


@dataclass(frozen=True, slots=True)
class DataFiles:
    roots: Mapping[str, Node]
    """By the file's name without `.xml`, such as `armor`."""
    french: Node | None = None

    def root(self, name: str) -> Node:
        """An empty one if that file was not given."""
        return self.roots.get(name) or Node.of("chummer")


def open_path(path: Path) -> DataFiles:
    """Of a Chummer folder, its `data` folder, or a zip of either."""
    folder = path / "data" if (path / "data").is_dir() else path
    return open_uploads({file.name: file.read_bytes() for file in folder.glob("*.xml")})


def open_uploads(uploads: Mapping[str, bytes]) -> DataFiles:
    """Of zips or XML files, by name."""
    return DataFiles({Path(name).stem: Node(ElementTree.fromstring(content)) for name, content in uploads.items()})
