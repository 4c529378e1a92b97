"""What the sheet of a decker, or of IC, offers in the Matrix, and the procedures behind that."""

from collections.abc import Callable, Iterator

from rules.core.build import Build
from rules.core.hosts import GUARD, PANEL, VIRTUAL
from rules.core.moves import Move, MoveGroup
from rules.core.run import Run
from rules.core.sheet import Sheet
from rules.core.text import Label, joined, msg, plural, rated
from rules.core.turns import PASS_COST, PASSES, counted, is_fighting, score_of
from rules.sr3.condition import SIZE
from rules.sr3.deck import PERSONA, Deck, deck_of, size_of
from rules.sr3.icons import IC_RATING, IC_SORT, is_connected
from rules.sr3.matrix import connecting, cybercombat, defences, ic, leaving, link, operations, rolls, system_tests
from rules.sr3.matrix.host import SUBSYSTEMS
from rules.sr3.matrix.operations import FILE, OPERATIONS
from rules.sr3.matrix.sheaf import PROACTIVE
from rules.sr3.moves.initiative import initiative_of

_ROLL, _MATRIX = msg("Roll"), msg("Matrix")
PROCEDURES: dict[str, Callable[[Run], None]] = {
    "connect": connecting.connect,
    "load": connecting.load,
    "operate": system_tests.operate,
    "quick": system_tests.quick,
    "attack-icon": cybercombat.attack,
    "outwit": cybercombat.manoeuvre,
    "ic-attack": ic.attack,
    "jack-out": leaving.jack_out,
    "flee": leaving.flee,
    "pull-adapter": leaving.pull_adapter,
}


def matrix_moves(sheet: Sheet) -> list[MoveGroup]:
    state = sheet.build.state
    if state.get(VIRTUAL) == GUARD and state[IC_SORT] in PROACTIVE and not sheet.condition:
        detail = joined([rated(msg("Rating"), counted(sheet.build, IC_RATING)), *_budget(sheet)])
        return [MoveGroup(PANEL, _MATRIX, [Move("ic-attack", PROACTIVE[str(state[IC_SORT])], msg("Attack"), detail)])]
    if not (deck := deck_of(sheet.build)):
        return [MoveGroup(PANEL, _MATRIX, [_DISCONNECT])] * is_connected(sheet.build)
    used = sum(map(size_of, deck.loaded.values()))
    detail = msg(
        "%(used)s/%(memory)s Mp: %(names)s",
        used=used,
        memory=deck.active_memory,
        names=joined(item.label for item in deck.loaded.values()) or "–",
    )
    moves = [*_moves(sheet), *[Move("load", msg("Utilities"), msg("Load"), detail)] * _is_free(sheet.build)]
    return [MoveGroup(PANEL, deck.name, moves, list(_status(sheet, deck)))]


_DISCONNECT = Move("jack-out", msg("Disconnect"), msg("Leave"))


def _budget(sheet: Sheet) -> Iterator[Label]:
    score = score_of(sheet.build, initiative_of(sheet)) if sheet.rules.on(rolls.BUDGET) else None
    if score:
        count = max(0, -(-(score.value + PASS_COST * counted(sheet.build, PASSES)) // PASS_COST))
        yield plural(
            "%(count)s action and %(count)s dodge this turn", "%(count)s actions and %(count)s dodges this turn", count
        )


def _status(sheet: Sheet, deck: Deck) -> Iterator[Label]:
    build = sheet.build
    if is_connected(build):
        yield link.standing(build)
        yield msg("Icon %(filled)s/%(size)s", filled=link.icon_boxes(build), size=SIZE)
        yield from _budget(sheet)
        yield from [rated(msg("Cloak"), defences.cloak_left(sheet))] * bool(
            sheet.rules.on(defences.CLOAK) and deck.utility("cloak")
        )
    yield rated(msg("MPCP"), deck.mpcp)
    yield from (rated(name, deck.rating(key)) for key, name in PERSONA.items())
    yield rated(msg("Hardening"), deck.hardening)
    yield rated(msg("Detection Factor"), deck.detection.value)


def _is_free(build: Build) -> bool:
    """A decker who flees, or whose icon has crashed, can only get out."""
    return not (is_connected(build) and (link.FLEEING in build.state or link.has_crashed(build)))


def _moves(sheet: Sheet) -> Iterator[Move]:
    build = sheet.build
    if not is_connected(build):
        yield Move("connect", msg("Jack in"), msg("Connect"), msg("Pick a host and a link"))
        return
    if _is_free(build):
        yield from _work(sheet)
    if link.is_exposed(build):
        # No turn will end a flight that the fight's end has cut short.
        is_under_way = link.FLEEING in build.state and is_fighting(build)
        can_flee = sheet.rules.on("flee-host") and not is_under_way and not link.has_crashed(build)
        fleeing = (Move("flee", msg("Flee"), msg("Flee")),) * can_flee
        yield Move("jack-out", msg("Jack out"), msg("Leave"), msg("It causes dump shock."), fleeing)
    else:
        yield _DISCONNECT
    if build.state[link.LINK] == "adapter":
        yield Move("pull-adapter", msg("Someone pulls the adapter"), msg("Pull"), gm_only=True)


def _work(sheet: Sheet) -> Iterator[Move]:
    state = sheet.build.state
    if link.IS_QUICK in state:
        yield Move("quick", msg("Quick decking"), _ROLL, msg("One roll for the whole run"))
    for key in operations.next_steps(sheet) if link.IS_QUICK not in state else ():
        is_on_a_file = key in ("open", "download")
        detail = operations.file_label(str(state[FILE])) if is_on_a_file else SUBSYSTEMS[OPERATIONS[key].subsystem]
        yield Move(f"operate:{key}", OPERATIONS[key].name, _ROLL, detail)
    if link.INSIDE in state:
        yield Move("operate:", msg("Another operation"), msg("Pick"))
    if link.is_exposed(sheet.build):
        also = () if sheet.rules.on("no-manoeuvres") else (Move("outwit", msg("Manoeuvre"), msg("Manoeuvre")),)
        yield Move("attack-icon", msg("Attack an icon"), msg("Attack"), also=also)
