"""A roll as one viewer may see it."""

from dataclasses import dataclass, replace
from datetime import datetime
from urllib.parse import urlencode

from characters.access import Viewer
from characters.models import Audience, Part, Roll
from rules.engine.base.fields import Value
from rules.engine.base.terms import Total
from rules.engine.base.text import Label
from rules.engine.dice.rolls import Breakdown, Die, Offer, Outcome, Result, Tag


@dataclass(frozen=True, slots=True)
class Score:
    """What everyone who sees a roll is told."""

    hits: int
    text: Label
    needed: int
    tags: tuple[Tag, ...]

    @classmethod
    def of(cls, outcome: Outcome) -> "Score":
        return cls(outcome.hits, outcome.hits_text, outcome.needed, outcome.tags)


@dataclass(frozen=True, slots=True)
class ThrowView:
    """All that would give away the roller's pool."""

    dice: tuple[Die, ...]
    notation: Label
    formula: Label
    pool: Total
    breakdowns: tuple[Breakdown, ...]
    test_notes: tuple[Label, ...]
    outcome_notes: tuple[Label, ...]

    @classmethod
    def of(cls, result: Result) -> "ThrowView":
        test, outcome = result.test, result.outcome
        dice = tuple(outcome.sorted_dice)
        return cls(dice, test.notation, test.formula, test.pool, test.breakdowns, test.notes, outcome.notes)


@dataclass(frozen=True, slots=True)
class RollView:
    pk: int
    table_id: int
    created: datetime
    audience: Audience
    who: Label
    name: Label
    score: Score
    throw: ThrowView | None
    """None if the roller's sheet is concealed from the viewer."""
    spends: tuple[Label, ...]
    is_typed: bool
    is_voided: bool
    is_own: bool
    """The viewer rolled it."""
    offers: tuple[Offer, ...]
    """Those that the viewer may take now."""
    can_void: bool
    character_id: int | None = None
    by: str = ""
    part: Part | None = None
    retry: dict[str, Value] | None = None
    """The roll options of a new try, if the viewer may make one."""

    @property
    def retry_query(self) -> str:
        return urlencode(self.retry or {})


def roll_view(roll: Roll, viewer: Viewer) -> RollView:
    """For a roll that is not a step of a card. The caller has checked that the viewer may see its event."""
    result, is_playable = roll.result, viewer.plays(roll) and roll.can_be_followed_up
    character = roll.character
    is_open = not character or viewer.sees_dice(
        roll.table_id, is_concealed=character.is_concealed, controller_id=character.controller_id
    )
    retry = None
    if is_playable and result.retry is not None:
        retry = {"test": result.test.key, "audience": roll.audience, **result.retry}
    score, can_void = Score.of(result.outcome), viewer.runs(roll.table_id)
    return replace(
        _view(
            roll, viewer, roll.who, result.test.name, score, is_open=is_open, is_playable=is_playable, can_void=can_void
        ),
        character_id=roll.character_id,
        by=str(roll.roller or "") if is_open else "",
        part=Part(roll.part) if roll.part else None,
        retry=retry,
    )


def step_view(
    roll: Roll, viewer: Viewer, who: Label, name: Label, *, is_open: bool, is_playable: bool, can_void: bool
) -> RollView:
    """For a step of a card, which names the roller. It leaves out who won, since the card says that or keeps it."""
    outcome = roll.result.outcome
    tags = tuple(tag for tag in outcome.tags if tag.tone in ("harm", "edge"))
    score, is_playable = Score(outcome.hits, outcome.hits_text, 0, tags), is_playable and roll.can_be_followed_up
    return _view(roll, viewer, who, name, score, is_open=is_open, is_playable=is_playable, can_void=can_void)


def _view(
    roll: Roll,
    viewer: Viewer,
    who: Label,
    name: Label,
    score: Score,
    *,
    is_open: bool,
    is_playable: bool,
    can_void: bool,
) -> RollView:
    result = roll.result
    return RollView(
        pk=roll.pk,
        table_id=roll.table_id,
        created=roll.created,
        audience=Audience(roll.audience),
        who=who,
        name=name,
        score=score,
        throw=ThrowView.of(result) if is_open else None,
        spends=tuple(spend.name for spend in result.test.spends),
        is_typed=result.typed,
        is_voided=roll.voided,
        is_own=roll.roller_id == viewer.user_id,
        offers=_offers(roll, viewer) if is_playable else (),
        can_void=can_void and not roll.voided,
    )


def _offers(roll: Roll, viewer: Viewer) -> tuple[Offer, ...]:
    return tuple(offer for offer in roll.result.offers if viewer.runs(roll.table_id) or not offer.gm_only)
