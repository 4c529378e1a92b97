"""Plays a card with the runners at its table. `operations/cards.py` stores what comes of it."""

import secrets
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from random import Random

from django.db.models import Q

from characters.access import listed_characters
from characters.history import History
from characters.models import Approval, Card, Reveal, Roll, Table
from characters.store import Runner, load_runners
from rules.core import limits
from rules.core.build import Build
from rules.core.cards import CardState
from rules.core.errors import RuleError
from rules.core.rolls import Result
from rules.core.run import Party, Run
from rules.core.steps import Ready, ready
from rules.core.text import msg
from rules.core.typed import read_integer, read_text


@dataclass(frozen=True)
class Stage:
    """A card, and everyone who could be on it. The card has no row until its first step is taken."""

    card: Card
    runners: Mapping[int, Runner]
    rolls: Mapping[str, Roll]
    is_gm: bool

    @classmethod
    def of(cls, card: Card, *, is_gm: bool) -> "Stage":
        present = Q(archived=False, approval=Approval.APPROVED) | Q(pk__in=[card.character_id, *map(int, card.cast)])
        characters = listed_characters().filter(present, table=card.table).order_by("name", "pk")
        rolls = card.rolls.filter(voided=False) if card.pk else ()
        return cls(card, {r.character.pk: r for r in load_runners(characters)}, {r.step: r for r in rolls}, is_gm)

    def run(
        self,
        state: CardState,
        source: Random | None,
        builds: Mapping[int, Build] | None = None,
        results: Mapping[str, Result] | None = None,
    ) -> Run:
        """With no source it only looks, and no NPC answers."""
        table = self.card.table
        parties = {
            who: Party(
                (builds or {}).get(who, runner.build),
                character.is_npc,
                is_listed=not character.archived and (self.is_gm or character.reveal != Reveal.HIDDEN),
                is_hidden=character.reveal == Reveal.HIDDEN,
                is_automatic=bool(source) and character.automatic and not self.card.closed,
                is_open=not character.is_concealed,
            )
            for who, runner in self.runners.items()
            if (character := runner.character)
        }
        rolled = {key: roll.result for key, roll in self.rolls.items()} | dict(results or {})
        rules, history = replace(table.rules, changes=state.house_rules), cache(History(table, self.card.pk or 0))
        return Run(table.system, rules, state, parties, rolled, source or Random(0), history, table.last_event)

    def as_it_stands(self) -> Run:
        """Plays it with nothing changed. It is refused unless that leaves all that the card has done."""
        card = self.card
        if card.state.is_void:
            raise RuleError(msg("That card is void."))
        if not card.is_outdated:
            before, run = CardState.restored(card.stored), self.run(CardState.restored(card.stored), None).play()
            done = {key: each for key, each in before.standing.items() if each.changes or each.amount}
            if all(run.card.applied[key] == each for key, each in done.items()):
                return run
        raise RuleError(msg("That card was begun under another version of its rules. Change the sheets by hand."))


@dataclass(frozen=True, slots=True)
class Pending:
    stage: Stage
    key: str
    step: Ready


def is_a_step(typed: Mapping[str, object]) -> bool:
    return bool(typed.get("move") or typed.get("card"))


def card_at(table: Table, card_id: object) -> Card:
    if not (card := table.cards.filter(pk=read_integer(card_id, 0, limits.ID)).first()):
        raise RuleError(msg("That card is at another table."))
    return card


def pending_from(runner: Runner, typed: Mapping[str, object], *, is_gm: bool) -> Pending:
    """The first step of a `move`, or the `step` of a `card` that waits for this runner."""
    character = runner.character
    if typed.get("card"):
        card = card_at(character.table, typed["card"])
    else:
        state = CardState(_offered(runner, typed["move"], is_gm=is_gm), character.pk, secrets.token_hex(4))
        state.version = runner.system.fighting.procedures[state.procedure].version
        state.house_rules = dict(character.table.house_rules)
        card = Card(table=character.table, character=character, stored=state.stored())
    stage = Stage.of(card, is_gm=is_gm)
    run = stage.as_it_stands()
    key = str(typed.get("step", "")) if card.pk else next(iter(run.asks), "")
    if card.closed or key not in run.asks or run.asks[key][0] != character.pk:
        raise RuleError(msg("That step has been answered already."))
    step = ready(runner.system, run.sheet(character.pk), run.asks[key][1], typed)
    return Pending(stage, key, step)


def _offered(runner: Runner, typed: object, *, is_gm: bool) -> str:
    key = read_text(typed, 4 * limits.NAME)
    rows = (move for group in runner.moves for move in group.moves)
    if not any(move.key == key and (is_gm or not move.gm_only) for row in rows for move in (row, *row.also)):
        raise RuleError(msg("This runner can no longer do that. Reload the sheet."))
    return key
