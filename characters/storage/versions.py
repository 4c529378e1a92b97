"""A write carries what its user saw, so that it cannot overwrite, pay or allow something newer."""

import json
from hashlib import blake2b

from rules.engine.base.errors import RuleError
from rules.engine.base.text import Label, msg
from rules.engine.character.changes import stored


class StaleError(RuleError):
    """Someone else changed the value since it was read. Saving again with `version` overwrites their change."""

    def __init__(self, message: Label, field: str, version: str, theirs: str) -> None:
        super().__init__(message, field)
        self.version = version
        self.theirs = theirs


class OutdatedError(RuleError):
    """An action rests on something that has changed since its user saw it. The next try sends `now` as `parameter`."""

    def __init__(self, message: Label, parameter: str, now: object) -> None:
        super().__init__(message)
        self.parameter = parameter
        self.now = str(now)


def version_of(value: object) -> str:
    return blake2b(json.dumps(stored(value), sort_keys=True).encode(), digest_size=8).hexdigest()


def check_version(current: object, read_at: str | None, field: str = "") -> None:
    """`read_at` is None for a caller that means to overwrite."""
    if read_at is not None and read_at != (version := version_of(current)):
        message = msg("Not saved: this was changed elsewhere since you opened it.")
        raise StaleError(message, field, version, current if isinstance(current, str) else "")
