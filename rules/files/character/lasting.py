"""Tells a runner's lasting effects from the temporary ones."""

import re

from rules.engine.content.possessions import Possession

# What the readers of files and of Chummer saves call things. Whatever is added in play gets a key of another form.
_KEY_FROM_A_FILE = re.compile(r"p\d+|chummer")


def is_lasting(key: str, effect: Possession) -> bool:
    """Whether an effect came in the runner's file and has no end, like an “as in Chummer” term."""
    return bool(_KEY_FROM_A_FILE.fullmatch(key)) and not (effect.once or effect.turns or effect.link)
