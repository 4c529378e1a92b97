"""The ways out of a host, besides logging off (MAT-10, MAT-11, MX-3, MX-20, MX-21)."""

from dataclasses import replace

from rules.core.build import Build
from rules.core.harm import is_dead
from rules.core.moves import Ask, Check
from rules.core.run import Run
from rules.core.sheet import Sheet
from rules.core.text import Label, msg
from rules.core.turns import COMPLEX, PASSES, SIMPLE, counted, forgetting, is_fighting, noted, raised
from rules.sr3.deck import deck_of
from rules.sr3.matrix import damage, ic, link, rolls
from rules.sr3.matrix.host import Host
from rules.sr3.matrix.sheaf import Step

SIMPLE_EXIT = "simple-jack-out"


def _holder(run: Run) -> int:
    return run.keep("holder", int, lambda: next(iter(link.holders(run.sheet().build, run.builds, run.rules)), 0))


def _breaks_free(run: Run, host_id: int, host: Host, name: Label, size: int, printed: int, warning: Label) -> bool:
    holder = _holder(run)

    def ask() -> Ask:
        check = ic.breaking_free(run, ic.step_of(run, holder, host), host_id) if holder else Check(name)
        return Ask(name, lambda _: replace(check, notes=(warning, *rolls.action_notes(run, size, printed))))

    answer = run.step("leave", run.actor, ask)
    run.title(lambda: name)
    rolls.act(run, size)
    if holder and not answer.hits:
        run.note(msg("Black IC keeps its hold."), "harm")
    return bool(answer.hits or not holder)


def jack_out(run: Run) -> None:
    if run.keep("is-safe", bool, lambda: _is_safe(run)):
        run.step("leave", run.actor, lambda: Ask(msg("Disconnect"), lambda _: Check(msg("Disconnect"))))
        run.title(lambda: msg("Disconnect"))
        run.change("left", run.actor, lambda sheet: link.cut_off(sheet.build), msg("is out of the Matrix"))
        return
    host_id = link.joined_host(run)
    host = link.host_as_it_was(run, host_id)
    holder = _holder(run)
    printed = COMPLEX if holder else rolls.FREE
    size = SIMPLE if run.rules.on(SIMPLE_EXIT) else rolls.size_of(run, printed, rolled=False)
    if not _breaks_free(run, host_id, host, msg("Jack out"), size, printed, msg("It causes dump shock.")):
        return
    if holder:
        run.note(msg("Black IC strikes once more."), "harm")
        black = run.keep("ic", Step, lambda: ic.step_of(run, holder, host))
        if not ic.strike(run, holder, black, run.actor, host_id, host):
            return
    with run.branch("out"):
        damage.dump(run, run.actor, host_id, host)


def _is_safe(run: Run) -> bool:
    """Before the logon, after quick decking, for the host's own decker or a dead one, or with the host gone."""
    build = run.sheet().build
    is_gone = link.host_id_of(build) not in link.hosts_in(run.builds) or not deck_of(build)
    return is_gone or is_dead(run.sheet()) or not link.is_exposed(build) or run.parties[run.actor].is_npc


def flee(run: Run) -> None:
    host_id = link.joined_host(run)
    warning = msg("It takes one whole turn, with no attacks and two dodges in each pass.")
    if not _breaks_free(run, host_id, link.host_as_it_was(run, host_id), msg("Flee"), SIMPLE, SIMPLE, warning):
        return

    def fleeing(sheet: Sheet) -> Build:
        build = noted(sheet.build, link.HELD, None)
        # Begun in the first pass, this turn is the whole one.
        return noted(build, link.FLEEING, 2 if counted(build, PASSES) else 1) if is_fighting(build) else _escaped(build)

    run.change("fleeing", run.actor, fleeing, msg("flees"), tone="edge")


def _escaped(build: Build) -> Build:
    if link.IN_PRIVATE in build.state and link.INSIDE in build.state:
        return noted(forgetting(build, link.INSIDE, link.FLEEING), link.PURSUED, True)
    return link.cut_off(build)


def new_turn(build: Build) -> Build:
    return _escaped(build) if counted(build, link.FLEEING) == 1 else raised(build, link.FLEEING, -1)


def pull_adapter(run: Run) -> None:
    host_id, name = link.joined_host(run), msg("The adapter is pulled")
    run.step(
        "pull", run.actor, lambda: Ask(name, lambda _: Check(msg("Pull it"), notes=(msg("It causes dump shock."),)))
    )
    run.title(lambda: name)
    host, was_dead = link.host_as_it_was(run, host_id), run.keep("dead", bool, lambda: is_dead(run.sheet()))
    if damage.leave(run, run.actor, host_id) and not was_dead:
        damage.shock(run, run.actor, host_id, host)
