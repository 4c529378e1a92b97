"""Our key for a grade that Chummer names."""

from rules.engine.catalogue.definition_checks import key_for
from rules.engine.content.grades import VARIANT
from rules.sr5_sra.sheet.ware import ADAPSIN


def grade_key(name: str) -> str:
    """Such as `alpha`, or `alpha+adapsin`. The Burnout's Way needs no grade of its own: it is an effect."""
    base = key_for(name.partition("(")[0].strip()).removesuffix("ware")
    return f"{base}{VARIANT}{ADAPSIN}" if ADAPSIN in name.casefold() else base
