"""Traditions and streams."""

import re

from rules.engine.content.entries import Effect
from rules.files.books.reading import Draft, Reading
from rules.files.chummer.save.node import clipped
from rules.sr5_sra.content.possession_kinds import SPIRIT_ROLES
from rules.sr5_sra.sheet.magic.targets import CALLS

_MENTAL = ("LOG", "INT", "CHA")


def read_tradition(draft: Draft, reading: Reading) -> None:
    _read(draft, "Traditions", "magic")
    spirits = draft.node.first("spirits")
    for stat, category in SPIRIT_ROLES.items():
        if (name := spirits.line(f"spirit{category.key.lower()}")) not in ("", "All"):
            draft.stats[stat] = name
    if form := draft.node.line("spiritform"):
        draft.stats["spirit_form"] = form
    if "resists" not in draft.stats:
        draft.fields.update(subject="attribute", subjects=_MENTAL)


def read_stream(draft: Draft, reading: Reading) -> None:
    _read(draft, "Streams", "resonance")


def _read(draft: Draft, category: str, gift: str) -> None:
    draft.fields.update(category=category, requires=[gift])
    if len(attributes := re.findall("[A-Z]{3}", draft.node.line("drain").upper())) == 2:
        draft.stats["resists"] = " + ".join(attributes)
    names = (clipped(spirit.own_text) for spirit in draft.node.all("spirits/spirit"))
    draft.effects += [Effect(target=CALLS, value=1, condition=name) for name in names if name]
