"""The qualities that a runner was born with, and is rid of."""

from collections.abc import Iterator

from rules.engine.base.parsing import fold
from rules.engine.base.text import msg
from rules.engine.character.metatypes import metatype_of
from rules.engine.character.sheet import Sheet
from rules.files.chummer.save.node import Node

BOUGHT_OFF, GIVEN_UP = msg("Inborn flaw bought off").key, msg("Inborn gift given up").key
REMOVED = "metatyperemovedatchargen"
"""The source of what Chummer leaves in such a quality's place: one of the same name, with the opposite karma."""


def qualities_in(save: Node, bare: Sheet) -> list[Node]:
    """Those of the save, with one of ours for each that the metatype gives and the runner no longer has."""
    nodes = save.all("qualities/quality")
    listed = [_renamed(node) if node.word("qualitysource") == REMOVED else node for node in nodes]
    return [*listed, *_shed_in_play(nodes, bare)] if save.flag("created") else listed


def _renamed(node: Node) -> Node:
    name = BOUGHT_OFF if node.whole("bp") > 0 else GIVEN_UP
    return node.changed(name=name, extra=node.name, id="", sourceid="", source="", page="")


def _shed_in_play(nodes: list[Node], bare: Sheet) -> Iterator[Node]:
    """Such a quality leaves no trace."""
    names = {node.word("name") for node in nodes}
    for part in metatype_of(bare.build, bare.rules).includes:
        if fold(part.name) not in names and (removal := bare.rules.library.entries.get(part.removed_by)):
            yield Node.of("quality", name=removal.name, extra=part.name, bp=str(sum(removal.karma)))
