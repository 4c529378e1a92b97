"""The base of everything read from a file: content, and character files."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from decimal import Decimal
from typing import Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationError
from pydantic_core import ErrorDetails, PydanticCustomError

from rules.engine.base.errors import RuleError
from rules.engine.base.parsing import quoted, read_decimal, read_integer, read_switch, read_text
from rules.engine.base.text import Label, msg, titled


class Schema(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    def stored(self) -> dict[str, Any]:
        return self.model_dump(mode="json", exclude_defaults=True)


S = TypeVar("S", bound=Schema)


def _lenient(read: Callable[[object], object]) -> BeforeValidator:
    def validate(raw: object) -> object:
        try:
            if raw is None or isinstance(raw, dict | list):
                raise RuleError(msg("A single value is expected here."))
            return read(raw)
        except RuleError as error:
            raise PydanticCustomError("typed", "unreadable value", {"message": error.message}) from None

    return BeforeValidator(validate)


def whole(minimum: int, maximum: int) -> BeforeValidator:
    return _lenient(
        lambda raw: raw if type(raw) is int and minimum <= raw <= maximum else read_integer(raw, minimum, maximum)
    )


def decimal(minimum: int, maximum: int, places: int) -> BeforeValidator:
    return _lenient(lambda raw: Decimal(read_decimal(raw, minimum, maximum, places)))


def words(longest: int, *, lines: bool = False) -> BeforeValidator:
    return _lenient(lambda raw: read_text(raw, longest, lines=lines))


def switch() -> BeforeValidator:
    return _lenient(read_switch)


def read_schema(schema: type[S], data: object) -> S:
    """Validates `data`, or fails with the place and the cause of its first fault."""
    try:
        return schema.model_validate(data)
    except ValidationError as error:
        fault = error.errors()[0]
        place = ".".join(str(part + 1) if isinstance(part, int) else quoted(part) for part in fault["loc"])
        raise located(place, _cause(fault)) from None


def located(place: Label, cause: Label) -> RuleError:
    return RuleError(titled(place, cause) if place else cause)


@contextmanager
def at(place: Label) -> Iterator[None]:
    try:
        yield
    except RuleError as error:
        raise located(place, error.message) from None


def _cause(fault: ErrorDetails) -> Label:
    match fault["type"]:
        case "typed":
            message: Label = fault["ctx"]["message"]
            return message
        case "missing":
            return msg("This key is required.")
        case "extra_forbidden":
            return msg("This key is not part of the format.")
        case "too_long":
            return msg("At most %(most)s entries are allowed.", most=fault["ctx"]["max_length"])
        case "recursion_loop":
            return msg("This is nested too deeply.")
        case "model_type" | "dict_type":
            return msg("An object in { } is expected here.")
        case "tuple_type" | "list_type":
            return msg("A list in [ ] is expected here.")
    return fault["msg"]
