"""The rolls of a run: the host's, which the GM can hand to a player, and a decker's against hidden figures."""

from collections.abc import Iterable, Iterator

from rules.all_systems.phases import phase_warnings
from rules.engine.base.fields import Value
from rules.engine.base.terms import Term
from rules.engine.base.text import Label, msg
from rules.engine.character.state import CountKey, Until
from rules.engine.play.hosts import HAND
from rules.engine.play.moves import PLAIN, PLAIN_RESISTANCE, Prompt, RollSpec
from rules.engine.play.turns import COMPLEX, SIMPLE
from rules.engine.procedures.replay import CardReplay
from rules.sr3.moves import phases
from rules.sr3.moves.matrix.state import link
from rules.sr3.rolls.roll_options import BLIND, FOREIGN, POOL_CAP
from rules.sr3.sheet.dice_pools import HACKING

FREE = 0
ACTED = CountKey("pass.matrix_acted", Until.NEXT_PASS)
ALL_SIMPLE, BUDGET = "all-simple-actions", "action-dodge-budget"
_SIZES = {FREE: msg("A Free action."), SIMPLE: msg("A Simple action."), COMPLEX: msg("A Complex action.")}


def is_hidden(replay: CardReplay, host: int) -> bool:
    return not replay.parties[host].is_open


def blind(replay: CardReplay, host: int) -> dict[str, Value]:
    return {BLIND: is_hidden(replay, host)}


def hand_of(replay: CardReplay, host: int) -> int:
    """Who rolls for the host. The runner that the GM chose does, unless it is the actor or is in that host."""
    who = HAND.of(replay.sheet(host).build)
    return who if who in replay.builds and who != replay.actor and link.host_id_of(replay.builds[who]) != host else host


def foreign_spec(name: Label, dice: Iterable[Term], bar: Iterable[Term]) -> RollSpec:
    return RollSpec(name, PLAIN_RESISTANCE, {FOREIGN: True}, dice=tuple(dice), bar=tuple(bar))


def host_rolls(replay: CardReplay, host: int, key: str, name: Label, dice: Term, bar: Iterable[Term]) -> int:
    spec, is_answered = foreign_spec(name, [dice], bar), replay.is_answered(key)
    who = replay.keep(f"{key}-hand", int, lambda: hand_of(replay, host)) if is_answered else hand_of(replay, host)
    if not is_answered and not replay.parties[who].is_automatic and is_hidden(replay, host):
        replay.note_waiting(msg("Waiting for the host."))
    answer = replay.step(key, who, lambda: Prompt(name, lambda _: spec, reacts=True), secret=is_hidden(replay, host))
    replay.keep(f"{key}-hand", int, lambda: who)
    return answer.hits


def program_spec(
    name: Label, dice: Term, bar: Iterable[Term], options: dict[str, Value], *, resists: bool = False
) -> RollSpec:
    """A roll of a deck's or a utility's rating. It may add up to that many dice from the Hacking Pool."""
    options = {"pool": HACKING, POOL_CAP: int(dice.value), **options}
    return RollSpec(name, PLAIN_RESISTANCE if resists else PLAIN, options, dice=(dice,), bar=tuple(bar))


def size_of(replay: CardReplay, size: int, *, rolled: bool = True) -> int:
    return SIMPLE if replay.rules.on(ALL_SIMPLE) and (rolled or size == COMPLEX) else size


def action_notes(replay: CardReplay, size: int, printed: int | None = None) -> Iterator[Label]:
    yield _SIZES[size] if printed in (None, size) else msg("A Simple action, by house rule.")
    if replay.rules.on(BUDGET) and size and ACTED.of(replay.sheet().build):
        yield msg("By house rule a pass holds one action, and it has been used.")
    else:
        yield from phase_warnings(replay.sheet(), size)


def act(replay: CardReplay, size: int) -> None:
    phases.act(replay, size, {ACTED: bool(size)})
