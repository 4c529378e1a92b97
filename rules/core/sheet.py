"""A build with its numbers worked out. Templates show these values and do no arithmetic."""

from collections.abc import Mapping
from dataclasses import dataclass

from rules.core.build import Build, Skill
from rules.core.changes import put
from rules.core.definitions import SkillDefinition
from rules.core.effects import Bonuses
from rules.core.errors import RuleError
from rules.core.house_rules import HouseRules
from rules.core.rolls import Spend
from rules.core.terms import Total
from rules.core.text import Label, msg


@dataclass(frozen=True, slots=True)
class Figure:
    """A named number that opens to show its terms."""

    name: Label
    total: Total
    text: Label = ""
    """How to write it, where the bare total is not enough: `9 + 1d6`."""
    note: Label = ""
    see_also: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class AttributeLine:
    key: str
    name: Label
    special: bool
    natural: int
    total: Total
    minimum: int
    maximum: int
    augmented_maximum: int | None
    bounds_text: Label
    optional: bool = False
    """Whether it may be left at 0, below its minimum."""
    barred: Label = ""

    @property
    def value(self) -> int:
        return self.total.value

    @property
    def pips(self) -> list[str]:
        """One for each step, from 1: free, bought, over the maximum, or still open."""
        free, legal = min(self.natural, self.minimum), min(self.natural, self.maximum)
        return (
            ["free"] * free
            + ["bought"] * (legal - free)
            + ["over"] * (self.natural - legal)
            + ["open"] * (self.maximum - legal)
        )


@dataclass(frozen=True, slots=True)
class SkillLine:
    key: str
    name: Label
    definition: SkillDefinition
    skill: Skill
    attribute: str
    rating_text: Label
    barred: Label = ""

    @property
    def known(self) -> bool:
        return bool(self.skill.rating or self.skill.native or self.skill.specializations or self.skill.detail)

    @property
    def specializations(self) -> list[tuple[str, Label]]:
        return [(name, self.definition.specialization_label(name)) for name in self.skill.specializations]


@dataclass(frozen=True, slots=True)
class Track:
    key: str
    name: Label
    size: int
    filled: int
    wound_step: int
    overflow_size: int = 0

    @property
    def overflow(self) -> int:
        return max(0, self.filled - self.size)

    @property
    def groups(self) -> list[range]:
        """Box numbers, in the runs that each cost a wound penalty."""
        return [
            range(first, min(first + self.wound_step, self.size + 1))
            for first in range(1, self.size + 1, self.wound_step)
        ]


@dataclass(frozen=True, slots=True)
class Points:
    """A pool that is spent and refreshed, such as Edge."""

    key: str
    name: Label
    size: int
    left: int
    note: Label = ""
    note_figure: str = ""

    @property
    def pips(self) -> list[bool]:
        return [point < self.left for point in range(self.size)]


@dataclass(frozen=True, slots=True)
class Sheet:
    build: Build
    rules: HouseRules
    bonuses: Bonuses
    metatype: Label
    attributes: Mapping[str, AttributeLine]
    skills: Mapping[str, SkillLine]
    """Every skill that can be listed, untrained ones included."""
    tracks: Mapping[str, Track]
    points: Mapping[str, Points]
    figures: Mapping[str, Figure]
    """`wound_modifier` and `<track>_boxes` are always among them."""
    headline_figures: tuple[str, ...]
    wound_text: Label
    condition: Label
    """Unconscious, dying or dead; else empty."""
    role: Label = ""

    def can_pay(self, spend: Spend) -> bool:
        return spend.pool in self.points and self.points[spend.pool].left >= spend.points

    def shortfall(self, spend: Spend) -> Label:
        name, points = self.attributes[spend.pool].name, self.points.get(spend.pool)
        if not points or not points.left:
            return msg("No %(name)s points are left.", name=name)
        return msg(
            "That takes %(cost)s %(name)s points, of %(left)s left.", cost=spend.points, name=name, left=points.left
        )

    def after_paying(self, spend: Spend) -> Build:
        if not self.can_pay(spend):
            raise RuleError(self.shortfall(spend))
        return put(self.build, "spent", spend.pool, self.build.spent.get(spend.pool, 0) + spend.points)
