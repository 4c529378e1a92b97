"""SR3's moves and initiative behind the Fighting protocol."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from rules.core.build import Build
from rules.core.definitions import load_archetypes
from rules.core.fields import Field
from rules.core.fighting import Procedure, versioned
from rules.core.hosts import VIRTUAL
from rules.core.magazines import reload
from rules.core.run import Run
from rules.core.sheet import Sheet
from rules.core.turns import SIMPLE, raised
from rules.sr3.definitions import CONTENT
from rules.sr3.karma import refilled
from rules.sr3.matrix import leaving
from rules.sr3.matrix.hosts import Sr3Hosts
from rules.sr3.matrix.offered import PROCEDURES as MATRIX_PROCEDURES
from rules.sr3.moves import care, grenades, initiative, melee, phases, ranges, shooting, spell_defence, spells
from rules.sr3.moves.guides import GUIDES
from rules.sr3.moves.vehicle_guides import DRIVE, POSITION, VEHICLE_GUIDES
from rules.sr3.offered import moves_of
from rules.sr3.weapons import is_ranged

_ATTACKS = {"melee": melee.strike, "shot": shooting.shoot, "grenade": grenades.throw}


def _attack(run: Run) -> None:
    def sort() -> str:
        if not (run.argument and is_ranged(run.possession)):
            return "melee"
        return "grenade" if ranges.sort_of(run.sheet(), run.argument) in ranges.SCATTER else "shot"

    _ATTACKS[run.keep("sort", str, sort)](run)


def _reload(run: Run) -> None:
    reload(run)
    phases.act(run, SIMPLE)


_PROCEDURES: dict[str, Callable[[Run], None]] = {
    "attack": _attack,
    "reload": _reload,
    "cast": spells.cast,
    "guard": spell_defence.set_aside,
    "first-aid": care.first_aid,
    "shift": initiative.shift,
    **MATRIX_PROCEDURES,
    **{guide.key: guide.play for guide in (*GUIDES, DRIVE, *VEHICLE_GUIDES)},
}
_VERSIONS = {"operate": 2, "quick": 2, "attack-icon": 2, "outwit": 2, "ic-attack": 2, "jack-out": 2, "pull-adapter": 2}


class Sr3Fighting:
    procedures: Mapping[str, Procedure] = versioned(
        {key: phases.warning_the_fallen(play) for key, play in _PROCEDURES.items()}, _VERSIONS
    )
    npc_fields: Sequence[Field] = ()
    usual_npc: Mapping[str, str] = {"skills": "Pistols 4, Unarmed Combat 3", "gear": "Ares Predator, Armour jacket"}
    hosts = Sr3Hosts()
    modes = staticmethod(initiative.modes_of)
    initiative = staticmethod(initiative.initiative_of)
    after_phase = staticmethod(phases.after_phase)
    moves = staticmethod(moves_of)

    def __init__(self) -> None:
        self._npcs = load_archetypes(CONTENT / "npcs")

    def npcs(self, force: int) -> Mapping[str, Mapping[str, Any]]:
        return self._npcs

    def new_turn(self, sheet: Sheet) -> Build:
        if VIRTUAL in sheet.build.state:
            return sheet.build
        build = leaving.new_turn(refilled(care.bleeding(sheet)))
        for key in [key for key in build.state if key.startswith(POSITION)]:
            build = raised(build, key, -1)
        return build
