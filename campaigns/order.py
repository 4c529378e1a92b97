"""Who acts when, in a fight (SR5-CBT-1, SR3-INIT-1)."""

from collections.abc import Iterable
from dataclasses import dataclass

from characters.access import everyone_at
from characters.models import Reveal, Table
from characters.store import Runner, load_runners
from rules.core import turns
from rules.core.terms import Total
from rules.core.turns import Initiative

COIN = turns.FIGHT + "coin"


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
    def has_acted(self) -> bool:
        return turns.ACTED in self.runner.build.state

    @property
    def has_seized(self) -> bool:
        return turns.SEIZED in self.runner.build.state

    @property
    def must_roll(self) -> bool:
        return not self.score and not self.runner.sheet.condition

    @property
    def is_midway(self) -> bool:
        """It keeps its phase, whatever its own drain does to its score."""
        return turns.BEGUN in self.runner.build.state and not self.has_acted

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
        coin = turns.counted(self.runner.build, COIN)
        return bool(self.score), self.has_seized and score > 0, score, self.initiative.ties, coin


@dataclass(frozen=True, slots=True)
class Order:
    fighters: list[Fighter]

    @classmethod
    def of(cls, runners: Iterable[Runner]) -> "Order":
        fighters = (Fighter.of(runner) for runner in runners if turns.is_fighting(runner.build))
        return cls(sorted(fighters, key=lambda fighter: fighter.rank, reverse=True))

    @classmethod
    def at(cls, table: Table) -> "Order":
        return cls.of(load_runners(everyone_at(table).filter(state__has_key=turns.PASSES)))

    @property
    def yet_to_roll(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters if fighter.must_roll]

    @property
    def due(self) -> list[Fighter]:
        """A turn starts once all have rolled. Someone who arrives later does not hold it up."""
        has_begun = any(
            fighter.has_acted or fighter.is_midway or turns.counted(fighter.runner.build, turns.PASSES)
            for fighter in self.fighters
        )
        due = [fighter for fighter in self.fighters if fighter.is_due and (has_begun or not self.yet_to_roll)]
        return sorted(due, key=lambda fighter: not fighter.is_midway)

    @property
    def acting(self) -> Fighter | None:
        return next(iter(self.due), None)
