from rules.engine.base.text import Label


class RuleError(Exception):
    """Input that cannot be accepted. The message names the cause; `field` says where to show it."""

    def __init__(self, message: Label, field: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.field = field

    def __str__(self) -> str:
        return str(self.message)
