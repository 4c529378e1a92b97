"""Refuses an undo because of a later change."""

from characters.models import Event
from rules.engine.base.errors import RuleError
from rules.engine.base.text import Label, dotted, msg


class PreventedError(RuleError):
    """Names a later event. `dispatch.py` replaces it with a plain refusal if the user may not see that event."""

    def __init__(self, message: Label, later: Event) -> None:
        super().__init__(message)
        self.later = later


def prevented_by(later: Event | None) -> RuleError:
    if not later:
        return RuleError(msg("That cannot be undone: what it changed has changed again since."))
    who = later.actor.username if later.actor else msg("a deleted account")
    what = dotted(later.character_name, later.summary) if later.character_name else later.summary
    return PreventedError(
        msg("That cannot be undone because of a later change: “%(what)s”, by %(who)s.", what=what, who=who), later
    )
