"""How a system keeps its own values in a stored roll, and reads them back."""

from typing import Any, Self

from rules.engine.base.fields import Value, Values
from rules.engine.dice.rolls import Outcome

NOT_YET = -1
"""In place of a score that has yet to be rolled."""


class StoredThrow:
    """A base for a dataclass with slots, whose fields are stored as `PreparedTest.parameters`."""

    __slots__: tuple[str, ...] = ()

    def parameters(self) -> dict[str, Value]:
        return {name: getattr(self, name) for name in self.__slots__}

    @classmethod
    def of(cls, parameters: Values) -> Self:
        arguments: Any = parameters
        return cls(**arguments)


class StoredReading:
    """A base for a dataclass with slots, whose fields are stored as `Outcome.memory`."""

    __slots__: tuple[str, ...] = ()

    def memory(self) -> dict[str, Value]:
        return {name: getattr(self, name) for name in self.__slots__}

    @classmethod
    def of(cls, outcome: Outcome) -> Self:
        arguments: Any = outcome.memory
        return cls(**arguments)
