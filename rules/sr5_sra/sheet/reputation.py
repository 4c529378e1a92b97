"""What a character's qualities and gear do to their reputation."""

from rules.engine.base.terms import Total
from rules.engine.base.text import Label, msg
from rules.engine.character.effects import Bonuses
from rules.engine.character.sheet import Figure

FAME = "fame"
NAMES: dict[str, Label] = {
    "street_cred": msg("Street Cred"),
    "notoriety": msg("Notoriety"),
    "public_awareness": msg("Public Awareness"),
    "astral_reputation": msg("Astral reputation"),
    FAME: msg("Famous"),
}
_NOTE = msg("From qualities and gear. The table adds what is earned in play.")


def reputation_figures(bonuses: Bonuses) -> dict[str, Figure]:
    """Only those that something changes."""
    return {
        key: Figure(name, Total(tuple(terms)), *((msg("yes"), "") if key == FAME else ("", _NOTE)))
        for key, name in NAMES.items()
        if (terms := bonuses.terms(key))
    }
