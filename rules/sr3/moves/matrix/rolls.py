"""The rolls of a run: the host's, which whoever was handed them makes, and a decker's against hidden figures."""

from collections.abc import Iterable, Iterator

from rules.common.phases import phase_warnings
from rules.core.fields import Value
from rules.core.hosts import HAND
from rules.core.moves import PLAIN, PLAIN_RESISTANCE, Ask, Check
from rules.core.run import Run
from rules.core.terms import Term
from rules.core.text import Label, msg
from rules.core.turns import COMPLEX, PASS, SIMPLE, counted
from rules.sr3.dice_pools import HACKING
from rules.sr3.matrix import link
from rules.sr3.moves import phases
from rules.sr3.roll_options import BLIND, FOREIGN, POOL_CAP

FREE = 0
ACTED = PASS + "matrix_acted"
ALL_SIMPLE, BUDGET = "all-simple-actions", "action-dodge-budget"
_SIZES = {FREE: msg("A Free action."), SIMPLE: msg("A Simple action."), COMPLEX: msg("A Complex action.")}


def is_hidden(run: Run, host: int) -> bool:
    return not run.parties[host].is_open


def blind(run: Run, host: int) -> dict[str, Value]:
    return {BLIND: is_hidden(run, host)}


def hand_of(run: Run, host: int) -> int:
    """A runner who is on the card, or in the host, cannot also roll against itself."""
    who = counted(run.sheet(host).build, HAND)
    return who if who in run.builds and who != run.actor and link.host_id_of(run.builds[who]) != host else host


def foreign_check(name: Label, dice: Iterable[Term], bar: Iterable[Term]) -> Check:
    return Check(name, PLAIN_RESISTANCE, {FOREIGN: True}, dice=tuple(dice), bar=tuple(bar))


def host_rolls(run: Run, host: int, key: str, name: Label, dice: Term, bar: Iterable[Term]) -> int:
    check, is_answered = foreign_check(name, [dice], bar), run.is_answered(key)
    who = run.keep(f"{key}-hand", int, lambda: hand_of(run, host)) if is_answered else hand_of(run, host)
    if not is_answered and not run.parties[who].is_automatic and is_hidden(run, host):
        run.note_waiting(msg("Waiting for the host."))
    answer = run.step(key, who, lambda: Ask(name, lambda _: check, reacts=True), secret=is_hidden(run, host))
    run.keep(f"{key}-hand", int, lambda: who)
    return answer.hits


def program_check(
    name: Label, dice: Term, bar: Iterable[Term], options: dict[str, Value], *, resists: bool = False
) -> Check:
    """A rating of the deck or of a utility, with as many Hacking Pool dice at most."""
    options = {"pool": HACKING, POOL_CAP: int(dice.value), **options}
    return Check(name, PLAIN_RESISTANCE if resists else PLAIN, options, dice=(dice,), bar=tuple(bar))


def size_of(run: Run, size: int, *, rolled: bool = True) -> int:
    return SIMPLE if run.rules.on(ALL_SIMPLE) and (rolled or size == COMPLEX) else size


def action_notes(run: Run, size: int, printed: int | None = None) -> Iterator[Label]:
    yield _SIZES[size] if printed in (None, size) else msg("A Simple action, by house rule.")
    if run.rules.on(BUDGET) and size and counted(run.sheet().build, ACTED):
        yield msg("By house rule a pass holds one action, and it has been used.")
    else:
        yield from phase_warnings(run.sheet(), size)


def act(run: Run, size: int) -> None:
    phases.act(run, size, {ACTED: bool(size)})
