"""A runner's standing in a fight, and whose phase it is (SR5-CBT-1, SR3-INIT-1)."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from characters.models import Reveal
from characters.storage.store import Runner
from rules.engine.base.terms import Total
from rules.engine.base.text import Label
from rules.engine.character.build import Build
from rules.engine.play import turns
from rules.engine.play.turns import Initiative


@dataclass(frozen=True, slots=True)
class Fighter:
    runner: Runner
    initiative: Initiative
    score: Total | None
    """None until it has rolled."""

    @classmethod
    def of(cls, runner: Runner) -> "Fighter":
        initiative = runner.system.fighting.initiative(runner.sheet)
        return cls(runner, initiative, turns.score_of(runner.build, initiative))

    @property
    def id(self) -> int:
        return self.runner.character.pk

    @property
    def acts_from(self) -> Label:
        """Empty in the body."""
        if not (mode := turns.MODE.of(self.runner.build)):
            return ""
        return next(
            (each.label for each in self.runner.system.fighting.modes(self.runner.sheet) if each.value == mode), ""
        )

    @property
    def has_acted(self) -> bool:
        return turns.ACTED.is_set(self.runner.build)

    @property
    def has_seized(self) -> bool:
        return turns.SEIZED.is_set(self.runner.build)

    @property
    def must_roll(self) -> bool:
        return not self.score and not self.runner.sheet.condition

    @property
    def is_midway(self) -> bool:
        """It has begun its action phase. It stays first until that ends, even if its own drain lowers its score."""
        return turns.IN_TURN.is_set(self.runner.build) and not self.has_acted

    @property
    def is_due(self) -> bool:
        can_act = self.score and self.score.value > 0 and not self.runner.sheet.condition
        return self.is_midway or bool(can_act and not self.has_acted)

    @property
    def is_hidden(self) -> bool:
        return self.runner.character.reveal == Reveal.HIDDEN

    @property
    def rank(self) -> tuple[object, ...]:
        score = self.score.value if self.score else 0
        coin = turns.COIN.of(self.runner.build)
        return bool(self.score), self.has_seized and score > 0, score, self.initiative.ties, coin


def ranked(runners: Iterable[Runner]) -> list[Fighter]:
    fighters = (Fighter.of(runner) for runner in runners if turns.is_fighting(runner.build))
    return sorted(fighters, key=lambda fighter: fighter.rank, reverse=True)


def due_among(fighters: Sequence[Fighter]) -> list[Fighter]:
    """A turn starts once all have rolled. Someone who arrives later does not hold it up."""
    has_begun = any(
        fighter.has_acted or fighter.is_midway or turns.PASSES.of(fighter.runner.build) for fighter in fighters
    )
    if not has_begun and any(fighter.must_roll for fighter in fighters):
        return []
    return sorted((fighter for fighter in fighters if fighter.is_due), key=lambda fighter: not fighter.is_midway)


def holding_the_phase(actor: Runner, after: Build, everyone: Iterable[Runner]) -> Build:
    """Notes whether the actor was first in the order when it acted. The runners are as they were before that."""
    if not turns.BEGUN.is_set(after):
        return turns.IN_TURN.cleared(after)
    if turns.BEGUN.of(after) <= turns.BEGUN.of(actor.build):
        return after
    due = due_among(ranked(everyone))
    return turns.IN_TURN.set(after, bool(due) and due[0].id == actor.character.pk)
