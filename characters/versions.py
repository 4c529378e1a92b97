"""Replacing a value carries the version it was read at, so that a stale copy cannot overwrite a newer one."""

import json
from hashlib import blake2b

from rules.core.changes import stored
from rules.core.errors import RuleError
from rules.core.text import Label, msg


class StaleError(RuleError):
    """Saving again with `version` replaces the other change, now that the user knows of it."""

    def __init__(self, message: Label, field: str, version: str, theirs: str) -> None:
        super().__init__(message, field)
        self.version = version
        self.theirs = theirs


def version_of(value: object) -> str:
    return blake2b(json.dumps(stored(value), sort_keys=True).encode(), digest_size=8).hexdigest()


def check_version(current: object, read_at: str | None, field: str = "") -> None:
    """`read_at` is None for a caller that means to overwrite."""
    if read_at is not None and read_at != (version := version_of(current)):
        message = msg("Not saved: this was changed elsewhere since you opened it.")
        raise StaleError(message, field, version, current if isinstance(current, str) else "")
