"""What the sheet of a decker, or of IC, offers in the Matrix."""

from collections.abc import Iterator

from rules.engine.base.text import Label, joined, msg, plural, rated
from rules.engine.character.build import Build
from rules.engine.character.kinds import CharacterKind
from rules.engine.character.sheet import Sheet
from rules.engine.play.hosts import PANEL
from rules.engine.play.moves import Move, MoveGroup
from rules.engine.play.turns import PASS_COST, PASSES, is_fighting, score_of
from rules.sr3.content.entries import size_of
from rules.sr3.moves.initiative import initiative_of
from rules.sr3.moves.matrix import rolls
from rules.sr3.moves.matrix.cybercombat import defences
from rules.sr3.moves.matrix.state import link
from rules.sr3.moves.matrix.state.host import SUBSYSTEMS
from rules.sr3.moves.matrix.state.sheaf import PROACTIVE
from rules.sr3.moves.matrix.system_operations import operations
from rules.sr3.moves.matrix.system_operations.operations import FILE, OPERATIONS
from rules.sr3.sheet.condition import SIZE
from rules.sr3.sheet.deck import PERSONA, Deck, deck_of
from rules.sr3.sheet.icons import IC_RATING, IC_SORT, LINK, is_connected

_ROLL, _MATRIX = msg("Roll"), msg("Matrix")


def matrix_moves(sheet: Sheet) -> list[MoveGroup]:
    if sheet.build.kind is CharacterKind.IC and IC_SORT.of(sheet.build) in PROACTIVE and not sheet.condition:
        detail = joined([rated(msg("Rating"), IC_RATING.of(sheet.build)), *_budget(sheet)])
        return [
            MoveGroup(PANEL, _MATRIX, [Move("ic-attack", PROACTIVE[IC_SORT.of(sheet.build)], msg("Attack"), detail)])
        ]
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
        count = max(0, -(-(score.value + PASS_COST * PASSES.of(sheet.build)) // PASS_COST))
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
    """False for a decker who is fleeing or whose icon has crashed. Such a decker can only try to get out."""
    return not (is_connected(build) and (link.FLEEING.is_set(build) or link.has_crashed(build)))


def _moves(sheet: Sheet) -> Iterator[Move]:
    build = sheet.build
    if not is_connected(build):
        yield Move("connect", msg("Jack in"), msg("Connect"), msg("Pick a host and a link"))
        return
    if _is_free(build):
        yield from _work(sheet)
    if link.is_exposed(build):
        # A flight ends as a turn starts. If the fight ended first, the decker may flee again.
        is_under_way = link.FLEEING.is_set(build) and is_fighting(build)
        can_flee = sheet.rules.on("flee-host") and not is_under_way and not link.has_crashed(build)
        fleeing = (Move("flee", msg("Flee"), msg("Flee")),) * can_flee
        yield Move("jack-out", msg("Jack out"), msg("Leave"), msg("It causes dump shock."), fleeing)
    else:
        yield _DISCONNECT
    if LINK.of(build) == "adapter":
        yield Move("pull-adapter", msg("Someone pulls the adapter"), msg("Pull"), gm_only=True)


def _work(sheet: Sheet) -> Iterator[Move]:
    if link.IS_QUICK.is_set(sheet.build):
        yield Move("quick", msg("Quick decking"), _ROLL, msg("One roll for the whole run"))
    for key in operations.next_steps(sheet) if not link.IS_QUICK.is_set(sheet.build) else ():
        is_on_a_file = key in ("open", "download")
        detail = operations.file_label(FILE.of(sheet.build)) if is_on_a_file else SUBSYSTEMS[OPERATIONS[key].subsystem]
        yield Move(f"operate:{key}", OPERATIONS[key].name, _ROLL, detail)
    if link.INSIDE.is_set(sheet.build):
        yield Move("operate:", msg("Another operation"), msg("Pick"))
    if link.is_exposed(sheet.build):
        also = () if sheet.rules.on("no-manoeuvres") else (Move("outwit", msg("Manoeuvre"), msg("Manoeuvre")),)
        yield Move("attack-icon", msg("Attack an icon"), msg("Attack"), also=also)
