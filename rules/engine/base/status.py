"""Where a rule comes from, such as a book or our own reading."""

from enum import StrEnum

from rules.engine.base.text import Text, msg


class Status(StrEnum):
    PRINTED = "printed"
    READING = "reading"
    DEFAULT = "default"

    @property
    def label(self) -> Text:
        return {
            Status.PRINTED: msg("From the source"),
            Status.READING: msg("Our reading"),
            Status.DEFAULT: msg("Our default"),
        }[self]
