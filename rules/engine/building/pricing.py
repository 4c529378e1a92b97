"""What a build costs at creation prices."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from functools import cache

from rules.engine.base.terms import Total
from rules.engine.base.text import Label


@dataclass(frozen=True, slots=True)
class Budget:
    name: Label
    size: int | Decimal
    spent: Total
    steps: tuple[str, ...] = ()
    """The builder steps that show it; all of them if empty."""
    house_rule: str = ""
    overflows: bool = False
    """Whether going over is allowed, and paid from the main budget."""
    note: Label = ""
    holds_in_play: bool = False
    itemized: bool = False
    """Whether what is spent is shown term by term."""

    @property
    def left(self) -> int | Decimal:
        return self.size - self.spent.amount

    @property
    def is_broken(self) -> bool:
        return self.left < 0 and not self.overflows


class Prices(Mapping[str, Label]):
    """What the builder shows beside each subject, such as `attribute:AGI` or `skill:handguns`.

    A family is worked out when it is first asked for, since only one page shows it.
    """

    def __init__(self, **families: Callable[[], Mapping[str, Label]]) -> None:
        self.families = {family: cache(prices) for family, prices in families.items()}

    def __getitem__(self, subject: str) -> Label:
        family, _, key = subject.partition(":")
        return self.families[family]()[key]

    def __iter__(self) -> Iterator[str]:
        return (f"{family}:{key}" for family, prices in self.families.items() for key in prices())

    def __len__(self) -> int:
        return sum(len(prices()) for prices in self.families.values())


@dataclass(frozen=True, slots=True)
class Itemized:
    """The price of something that is built from parts, and what they make of it."""

    total: Total
    facts: list[Label]


@dataclass(frozen=True, slots=True)
class Pricing:
    budgets: Mapping[str, Budget]
    """The first budget is the one that stays in sight on a phone."""
    prices: Prices
    karma_left: int
    nuyen_left: Decimal
    opening_karma: int
    opening_nuyen: Decimal
    """What carries into play."""
    opening_roll: Label = ""
    """What is rolled and added to the nuyen on entering play."""
