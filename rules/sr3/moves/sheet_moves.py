"""The moves that an SR3 sheet offers."""

from collections.abc import Iterator

from rules.core.hosts import VIRTUAL
from rules.core.magazines import magazine_of
from rules.core.moves import Move, MoveGroup
from rules.core.possessions import Possession
from rules.core.sheet import Sheet
from rules.core.text import Label, dotted, joined, msg, plural, rated
from rules.core.turns import MODE, counted
from rules.core.typed import alphabetical
from rules.sr3.catalogue import ruled
from rules.sr3.dice_pools import SPELL
from rules.sr3.icons import is_connected
from rules.sr3.matrix.offered import matrix_moves
from rules.sr3.moves import spell_defence
from rules.sr3.moves.driving import PACE
from rules.sr3.moves.guides import GUIDES
from rules.sr3.moves.initiative import modes_of
from rules.sr3.moves.phases import DODGE_DICE
from rules.sr3.moves.vehicle_guides import DRIVE, VEHICLE_GUIDES
from rules.sr3.weapons import describe_attack

_ATTACK, _ROLL = msg("Attack"), msg("Roll")


def moves_of(sheet: Sheet) -> list[MoveGroup]:
    if VIRTUAL in sheet.build.state or is_connected(sheet.build):
        return matrix_moves(sheet)
    owned = sorted(sheet.build.possessions.items(), key=lambda pair: alphabetical(pair[1].entry.label))
    attacks = [_attack(sheet, key, item) for key, item in owned if item.active and item.entry.skill in sheet.skills]
    attacks.append(Move("attack:", msg("Unarmed attack"), _ATTACK, describe_attack(sheet, "")))
    dodging = counted(sheet.build, DODGE_DICE)
    status: list[Label] = [
        plural("%(count)s more die to dodge with", "%(count)s more dice to dodge with", dodging)
    ] * bool(dodging)
    speeding: list[Label] = [msg("Above the Speed rating: a crash test as each turn starts")] * (
        counted(sheet.build, PACE) > 100
    )
    groups = (
        MoveGroup("attacks", msg("Attacks"), attacks, status),
        MoveGroup("magic", msg("Magic"), list(_magic(sheet, owned))),
        MoveGroup(
            "vehicles",
            msg("Vehicles"),
            [_vehicle(sheet, *pair) for pair in owned if pair[1].entry.kind == "vehicle"],
            speeding,
        ),
        MoveGroup("guided", msg("Guided tests"), list(_guided(sheet)), folded=True),
    )
    shift = [MoveGroup("place", msg("Acting from"), [Move("shift", place, msg("Change"))]) for place in _place(sheet)]
    return [*shift, *matrix_moves(sheet), *(group for group in groups if group.moves)]


def _place(sheet: Sheet) -> list[Label]:
    modes = {option.value: option.label for option in modes_of(sheet)}
    now = str(sheet.build.state.get(MODE, ""))
    return [modes.get(now, modes[""])] if len(modes) > 1 or now else []


def _attack(sheet: Sheet, key: str, item: Possession) -> Move:
    magazine = magazine_of(sheet.build, key)
    is_loaded = magazine.size and item.entry.stats["ammo"] != "1"
    details = [
        describe_attack(sheet, key),
        f"×{item.quantity}" * (item.quantity > 1),
        magazine.text if is_loaded else "",
    ]
    first, *rest = [detail for detail in details if detail] or [""]
    also = (Move(f"reload:{key}", item.label, msg("Reload")),) if is_loaded else ()
    return Move(f"attack:{key}", item.label, _ATTACK, dotted(first, joined(rest)) if rest else first, also)


def _magic(sheet: Sheet, owned: list[tuple[str, Possession]]) -> Iterator[Move]:
    if SPELL not in sheet.points:
        return
    for key, item in owned:
        if item.entry.kind == "spell":
            stats = ruled(item.entry, sheet.rules).stats
            words = (item.entry.worded(stats[name]) for name in ("keywords", "duration") if name in stats)
            yield Move(
                f"cast:{key}", item.label, msg("Cast"), joined([rated(msg("drain"), stats.get("drain", "(M)")), *words])
            )
    left = spell_defence.dice_left(sheet.build)
    yield Move(
        "guard", msg("Spell defence"), msg("Set aside"), plural("%(count)s die left", "%(count)s dice left", left)
    )


def _vehicle(sheet: Sheet, key: str, item: Possession) -> Move:
    also = tuple(
        Move(f"{guide.key}:{key}", item.label, guide.detail) for guide in VEHICLE_GUIDES if guide.is_offered(sheet)
    )
    return Move(
        f"{DRIVE.key}:{key}",
        item.label,
        DRIVE.detail,
        rated(msg("Handling"), item.entry.stats.get("handling", "4")),
        also,
    )


def _guided(sheet: Sheet) -> Iterator[Move]:
    yield Move("first-aid", msg("First aid"), _ROLL, msg("One level of Physical damage, within the hour"))
    for guide in GUIDES:
        if guide.is_offered(sheet):
            yield Move(guide.key, guide.name, _ROLL, guide.detail, gm_only=guide.gm_only)
