"""Martial arts and their techniques."""

from rules.files.books.grants import STYLES, TECHNIQUES, taught_by
from rules.files.books.reading import Draft, Reading, Section
from rules.sr5_sra.building.martial_arts import MARTIAL_ART, TECHNIQUE

_STYLE_KARMA, _TECHNIQUE_KARMA = 7, 5


def _style(draft: Draft, reading: Reading) -> None:
    draft.fields.update(karma=draft.node.text("cost") or _STYLE_KARMA, holds=taught_by(draft.record, reading))
    # It stands for what a quality teaches, and that quality holds the technique here.
    draft.fields["hidden"] |= draft.node.flag("isquality")


def _technique(draft: Draft, reading: Reading) -> None:
    draft.fields.update(karma=_TECHNIQUE_KARMA, needs_host=True)


SECTIONS = (Section(STYLES, MARTIAL_ART, _style), Section(TECHNIQUES, TECHNIQUE, _technique))
