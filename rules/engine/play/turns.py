"""A runner's place in a fight, kept in its play state. The score is worked out afresh, so a wound tells at once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.core.build import Build
from rules.core.changes import put
from rules.core.dice import Dice, dice_term
from rules.core.errors import RuleError
from rules.core.fields import Value
from rules.core.possessions import Possession
from rules.core.terms import Term, Total
from rules.core.text import Label, msg, plural

PASS, PHASE, TURN, FIGHT = "pass.", "phase.", "turn.", "fight."
"""Start the keys that last until the next pass, the runner's next action phase, the next turn, and the fight's end."""
OF_A_FIGHT = (PASS, PHASE, TURN, FIGHT)
BEGUN, ACTED = PASS + "begun", PASS + "acted"
SECRET = "gm."
"""Starts the keys that only a GM may see."""
OF_OTHERS = "others."
"""Starts the lasting keys that hold the ids of other characters, which mean nothing at another table."""
PASSES, SPENT, SEIZED, BLITZED = (TURN + name for name in ("passes", "spent", "seized", "blitzed"))
_FACES, _SPARES = TURN + "faces", TURN + "spares"
MODE = "mode"
_PICKED = FIGHT + MODE
"""The mode that was picked with an initiative roll."""
PASS_COST = 10
SIMPLE, COMPLEX = 1, 2
"""How much of an action phase each sort of action takes."""
_MOST_DICE = 10


@dataclass(frozen=True, slots=True)
class Initiative:
    base: Total
    dice: int
    ties: tuple[int, ...]
    """What breaks a tie, in order."""

    @property
    def notation(self) -> Label:
        return msg("%(score)s + %(dice)sd6", score=self.base.value, dice=self.dice)


def is_fighting(build: Build) -> bool:
    return PASSES in build.state


def counted(build: Build, key: str) -> int:
    value = build.state.get(key, 0)
    return int(value) if isinstance(value, int) else 0


def noted(build: Build, key: str, value: Value | None) -> Build:
    return put(build, "state", key, value or None)


def raised(build: Build, key: str, amount: int) -> Build:
    return noted(build, key, max(0, counted(build, key) + amount))


def has_rolled(build: Build) -> bool:
    return _FACES in build.state


def with_roll(build: Build, initiative: Initiative, source: Dice, spares: Dice) -> Build:
    """The spares are the dice to add or take off if the runner gains or loses some during the turn."""
    faces = source.roll(initiative.dice)
    source.finish()
    return noted(noted(build, _FACES, _written(faces)), _SPARES, _written(spares.roll(_MOST_DICE)))


def _written(faces: Sequence[int]) -> str:
    return "".join(map(str, faces))


def score_of(build: Build, initiative: Initiative) -> Total | None:
    if not has_rolled(build):
        return None
    faces, passes = str(build.state[_FACES]), counted(build, PASSES)
    gained = initiative.dice - len(faces)
    spares = str(build.state[_SPARES])[: abs(gained)]
    change = msg("Dice gained: %(faces)s", faces=" ".join(spares))
    if gained < 0:
        change = msg("Dice lost: %(faces)s", faces=" ".join(spares))
    return initiative.base.plus(
        (
            dice_term([int(face) for face in faces]),
            Term(change, sum(map(int, spares)) * (1 if gained > 0 else -1)),
            Term(msg("Interrupts"), -counted(build, SPENT)),
            Term(msg("The GM's correction"), counted(build, TURN + "correction")),
            Term(plural("%(count)s pass gone", "%(count)s passes gone", passes), -PASS_COST * passes),
        )
    )


def corrected(build: Build, by: int) -> Build:
    return noted(build, TURN + "correction", counted(build, TURN + "correction") + by)


def forgetting(build: Build, *prefixes: str) -> Build:
    return replace(build, state={key: value for key, value in build.state.items() if not key.startswith(prefixes)})


def at_pass(build: Build, passes_gone: int) -> Build:
    return put(forgetting(build, PASS), "state", PASSES, passes_gone)


def next_turn(build: Build, *, counts_down: bool = True) -> Build:
    """Effects that last some turns run down, and those that waited for this one start."""
    possessions: dict[str, Possession] = {}
    for key, item in build.possessions.items():
        if item.waits:
            possessions[key] = item.model_copy(update={"waits": False, "active": True})
        elif not (item.turns and counts_down):
            possessions[key] = item
        elif item.turns > 1:
            possessions[key] = item.model_copy(update={"turns": item.turns - 1})
    return at_pass(replace(forgetting(build, TURN), possessions=possessions), 0)


def acting_from(build: Build, mode: Value) -> Build:
    """Until the fight ends. A mode that a move has set, such as a deck's VR, outlasts it."""
    return build if mode == build.state.get(MODE, "") else noted(noted(build, MODE, mode), _PICKED, mode)


def after_the_fight(build: Build) -> Build:
    if build.state.get(MODE) == build.state.get(_PICKED):
        build = noted(build, MODE, None)
    lasting = {key: item for key, item in build.possessions.items() if not item.turns}
    return replace(forgetting(build, *OF_A_FIGHT), possessions=lasting)


def declared(build: Build, key: str) -> Build:
    """Marks a spend that acts on this turn's initiative."""
    if is_fighting(build) and key in build.state:
        raise RuleError(msg("This runner has already done that this turn."))
    return noted(build, key, is_fighting(build))
