"""The shared moves and initiative behind the Fighting protocol (SR5-CBT-1, SR5-DER-2, SRA-DRV-2)."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from rules.core.build import Build
from rules.core.definitions import load_archetypes
from rules.core.fields import Field, Option
from rules.core.fighting import Procedure, versioned
from rules.core.magazines import reload
from rules.core.moves import MoveGroup
from rules.core.run import Run
from rules.core.sheet import Sheet
from rules.core.terms import Total
from rules.core.text import msg
from rules.core.turns import BLITZED, MODE, SIMPLE, Initiative
from rules.fifth import spirits
from rules.fifth.catalogue import CATALOGUE
from rules.fifth.condition import MOST_INITIATIVE_DICE, NATURE, SPIRIT, wound_term
from rules.fifth.moves import attack, care, counterspelling, matrix, overwatch, phases, spells, summoning
from rules.fifth.moves.arms import SUPPRESS
from rules.fifth.moves.offered import moves_of
from rules.fifth.moves.style import Style
from rules.fifth.persona import ASTRAL, PROCESSING, VR_DICE

_SPIRIT_ASTRAL_DICE = 3


def _reload(style: Style, run: Run) -> None:
    reload(run)
    phases.act(run, SIMPLE)


_PROCEDURES: dict[str, Callable[[Style, Run], None]] = {
    "attack": attack.attack,
    SUPPRESS: attack.attack,
    "reload": _reload,
    "cast": spells.cast,
    "improvise": spells.improvise,
    "guard": counterspelling.guard,
    "summon": summoning.summon,
    "service": summoning.service,
    "boost": summoning.boost,
    "hack": matrix.hack,
    "configure": overwatch.configure,
    "time-passes": overwatch.time_passes,
    "rest": care.rest,
    "first-aid": care.first_aid,
    "stabilize": care.stabilize,
    "bleed": care.bleed,
}
_VERSIONS = {"hack": 2, "time-passes": 2, "bleed": 2}


class FifthFighting:
    hosts = None

    def __init__(self, style: Style, system_key: str, folder: Path, usual_npc: Mapping[str, str]) -> None:
        self.style, self.usual_npc = style, usual_npc
        self.npc_fields: Sequence[Field] = [NATURE]
        plays = {key: partial(play, style) for key, play in _PROCEDURES.items()}
        self.procedures: Mapping[str, Procedure] = versioned(plays, _VERSIONS)
        self._system_key, self._npcs = system_key, load_archetypes(folder)

    def npcs(self, force: int) -> dict[str, Mapping[str, Any]]:
        return self._npcs | {sort.partition(".")[2]: self._spirit(sort, force) for sort in spirits.OFFSETS}

    def _spirit(self, sort: str, force: int) -> dict[str, Any]:
        style = self.style
        attributes, rating = style.from_fifth(spirits.attributes_of(sort, force), force)
        shift = spirits.initiative_of(sort, force) - attributes["REA"] - attributes["INT"]
        effects = [{"target": "initiative_dice", "value": 1}, {"target": "initiative", "value": shift}]
        skills = {style.skill_key(key) for key in ("unarmed-combat", "perception", "assensing", "astral-combat")}
        return {
            **{"format": "safehouse-character", "version": 1, "system": self._system_key, "metatype": "human"},
            **{"name": CATALOGUE[sort].name, "concept": f"Force {force}", "stage": "play", "attributes": attributes},
            "choices": {NATURE.key: SPIRIT},
            "skills": [{"name": key, "rating": rating} for key in sorted(skills)],
            "possessions": [{"kind": "quality", "name": "Materialized", "entry": {"effects": effects}}],
        }

    def modes(self, sheet: Sheet) -> list[Option]:
        style, modes = self.style, [Option("", msg("In the body"))]
        if style.value(sheet, "MAG") and not style.has_resonance(sheet):
            modes.append(Option(ASTRAL, msg("In astral space")))
        if overwatch.online(style, sheet):
            modes += [Option(key, overwatch.INTERFACES[key]) for key in VR_DICE]
        return modes

    def initiative(self, sheet: Sheet) -> Initiative:
        style, build = self.style, sheet.build
        mode, intuition = build.state.get(MODE), style.attribute(sheet, "INT")
        score, dice = sheet.figures["initiative_now"].total, sheet.figures["initiative_dice"].total.value
        anywhere = [*style.initiative_anywhere(sheet), wound_term(sheet.figures)]
        if mode == ASTRAL:
            score = Total.of(intuition, intuition).plus(anywhere)
            dice = _SPIRIT_ASTRAL_DICE if build.choices.get(NATURE.key) == SPIRIT else style.astral_dice(sheet)
        elif mode in VR_DICE and (persona := overwatch.online(style, sheet)):
            score = persona.total(PROCESSING, sheet.bonuses).plus([intuition, *anywhere])
            situation = "when-" + str(mode).replace("_", "-")
            dice = VR_DICE[str(mode)] + sheet.bonuses.total("matrix_initiative_dice", [situation])
        dice += style.blitz_dice(sheet) * (BLITZED in build.state)
        ties = tuple(style.value(sheet, key) for key in ("EDG", "REA", "INT"))
        return Initiative(score, min(dice, MOST_INITIATIVE_DICE), ties)

    def new_turn(self, sheet: Sheet) -> Build:
        return care.bled_for_a_turn(self.style, sheet)

    def after_phase(self, sheet: Sheet) -> Build:
        return phases.after_phase(sheet)

    def moves(self, sheet: Sheet) -> list[MoveGroup]:
        return moves_of(self.style, sheet)
