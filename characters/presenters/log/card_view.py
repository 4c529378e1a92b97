"""A card as one reader may see it."""

import json
from dataclasses import dataclass, replace
from urllib.parse import urlencode

from characters.access import Viewer
from characters.models import Audience, Card, Reveal, Roll
from rules.core.cards import NOBODY, Line
from rules.core.moves import Way
from rules.core.rolls import Offer, Tag
from rules.core.text import Label, msg


@dataclass(frozen=True, slots=True)
class Row:
    card: Card
    line: Line
    name: Label
    is_mine: bool
    """The reader answers for it."""
    is_open: bool
    """The reader may see its terms."""
    roll: Roll | None
    offers: list[Offer]
    is_owned: bool
    """By the reader. A GM's buttons for the others are folded away."""

    @property
    def tags(self) -> list[Tag]:
        """The card itself says who won."""
        return [tag for tag in self.roll.result.outcome.tags if tag.tone in ("harm", "edge")] if self.roll else []

    @property
    def query(self) -> str:
        return urlencode({"card": self.card.pk, "step": self.line.key})

    @property
    def ways(self) -> list[tuple[Way, str]]:
        place = {"card": self.card.pk, "step": self.line.key}
        return [(way, json.dumps({**way.values, **place})) for way in self.line.ways]


@dataclass(frozen=True, slots=True)
class CardView:
    card: Card
    actor: Label
    rows: list[Row]
    is_live: bool
    """Neither void nor outdated."""
    can_rule: bool

    @property
    def gist(self) -> Row | None:
        """The last thing that happened, or is awaited."""
        return next((row for row in reversed(self.rows) if row.roll or row.line.kind in ("effect", "ask")), None)


def view_of(card: Card, viewer: Viewer) -> CardView:
    viewer = replace(viewer, is_gm=viewer.runs(card.table_id))
    state, made = card.state, sorted(card.rolls.all(), key=lambda roll: roll.pk)
    is_live = not (state.is_void or card.is_outdated)
    shown = {line.key for line in state.lines if line.kind == "roll"}
    rolls = {roll.step: roll for roll in made if roll.step in shown}
    rows = []
    for line in [*state.lines, *(_struck(roll) for roll in made if rolls.get(roll.step) != roll)]:
        name, is_mine, is_open = _party(card, line.who, viewer)
        is_handed = is_mine and line.kind in ("ask", "roll")
        if (line.secret and not (viewer.is_gm or is_handed)) or (line.kind == "number" and not is_open):
            continue
        roll = rolls.get(line.key) if line.kind == "roll" else None
        offers = (
            roll.result.offers if roll and is_mine and is_live and not card.closed and roll.can_be_followed_up else ()
        )
        allowed = [offer for offer in offers if viewer.is_gm or not offer.gm_only]
        is_owned = bool(roll) and is_mine and card.cast[str(line.who)][1] == viewer.user_id
        rows.append(Row(card, line, name, is_mine, is_open, roll, allowed, is_owned))
    return CardView(card, _party(card, state.actor, viewer)[0], rows, is_live, can_rule=is_live and viewer.is_gm)


def _struck(roll: Roll) -> Line:
    """For one that was voided, or that no longer counts."""
    result, is_secret = roll.result, roll.audience == Audience.GM
    who = roll.character_id or NOBODY
    return Line("", "roll", result.test.name, who, text=result.outcome.hits_text, undone=True, secret=is_secret)


def _party(card: Card, who: int, viewer: Viewer) -> tuple[Label, bool, bool]:
    name, owner_id, reveal = card.cast.get(str(who), ("", None, Reveal.OPEN))
    is_mine = who != NOBODY and card.table_id == viewer.table_id and (viewer.is_gm or owner_id == viewer.user_id)
    shown = msg("Someone unseen") if reveal == Reveal.HIDDEN and not viewer.is_gm else name
    return shown, is_mine, viewer.is_gm or reveal == Reveal.OPEN


def prompts_for(viewer: Viewer, character_id: int | None = None) -> list[tuple[CardView, Row]]:
    """The steps that wait for one runner, or for anyone whom the reader answers for.

    Only a GM is told of those that an outdated card can no longer take.
    """
    cards = Card.objects.filter(table=viewer.table_id, is_waiting=True).prefetch_related("rolls", "table")
    return [
        (view, row)
        for view in (view_of(card, viewer) for card in cards.order_by("pk"))
        if view.is_live or viewer.is_gm
        for row in view.rows
        if row.line.kind == "ask" and row.is_mine and not row.line.optional and character_id in (None, row.line.who)
    ]
