"""Whose word a rule is."""

from enum import StrEnum

from rules.core.text import Text, msg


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
