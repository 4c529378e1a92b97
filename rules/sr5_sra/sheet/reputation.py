"""What a character's qualities and gear do to their reputation."""

from dataclasses import replace

from rules.engine.base.terms import Total
from rules.engine.base.text import Label, msg
from rules.engine.character.effects import Bonuses
from rules.engine.character.sheet import Figure

FAME, ERASED = "fame", "erased"
NAMES: dict[str, Label] = {
    "street_cred": msg("Street Cred"),
    "notoriety": msg("Notoriety"),
    "public_awareness": msg("Public Awareness"),
    "astral_reputation": msg("Astral reputation"),
    FAME: msg("Famous"),
    ERASED: msg("Erased from the records"),
}
_NOTE = msg("From qualities and gear. The table adds what is earned in play.")


def reputation_figures(bonuses: Bonuses) -> dict[str, Figure]:
    """Only those that something changes."""
    figures = {
        key: Figure(name, Total(tuple(terms)), *((msg("yes"), "") if key in (FAME, ERASED) else ("", _NOTE)))
        for key, name in NAMES.items()
        if (terms := bonuses.terms(key))
    }
    if ERASED in figures and (known := figures.get("public_awareness")):
        figures["public_awareness"] = replace(known, total=known.total.at_most(1, NAMES[ERASED]))
    return figures
