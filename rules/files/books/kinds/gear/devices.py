"""The Matrix figures of a device, and what a module changes in them."""

import re

from rules.engine.base.text import msg
from rules.files.books.arms.stats import set_stat
from rules.files.books.reading import Draft

_FIGURES = {"attack": "attack", "sleaze": "sleaze", "data_processing": "dataprocessing", "firewall": "firewall"}


def _written(draft: Draft, tag: str) -> str:
    """As our stats write a figure that goes by the rating."""
    return re.sub(r"^(Rating\+\d+)$", r"(\1)", re.sub("[{} ]", "", draft.node.line(tag)))


def _signed(text: str) -> str:
    return text if text in ("", "0") or text[0] in "+-" else f"+{text}"


def read_device(draft: Draft) -> None:
    node = draft.node
    set_stat(draft, "device_rating", _written(draft, "devicerating"))
    set_stat(draft, "array", _written(draft, "attributearray").replace(",", " "))
    for key, tag in _FIGURES.items():
        set_stat(draft, key, _written(draft, tag))
        set_stat(draft, f"{key}_change", _signed(_written(draft, f"mod{tag}")))
    if node.has("dataprocessing") and "array" not in draft.stats:
        # This figure is what makes it a device to go online with, even at 0.
        draft.stats.setdefault("data_processing", "0")
    if node.word("canformpersona") == "parent":
        draft.by_hand.append(msg("the device that it is in can run a persona"))
    set_stat(draft, "programs", _written(draft, "programs"))
    set_stat(draft, "array_change", _written(draft, "modattributearray").replace(",", " "))
    set_stat(draft, "matrix_boxes_change", _signed(_written(draft, "matrixcmbonus")))
