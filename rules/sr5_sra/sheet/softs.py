"""Skillsofts: a rating that is run on implants, in place of a lower one of the runner's own (SR5-WARE-4)."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from rules.all_systems.gear_rules import GearRules
from rules.engine.base.parsing import fold
from rules.engine.base.terms import Term, Total
from rules.engine.base.text import Label, msg, titled
from rules.engine.building.findings import Finding, Severity
from rules.engine.character.bonus import Bonus
from rules.engine.character.build import Skill
from rules.engine.character.effects import Bonuses
from rules.engine.character.sheet import Sheet, SkillLine
from rules.engine.content.definitions import KNOWLEDGE

RULE = "SR5-WARE-4"
ACTIVE, KNOW, LINGUA = "activesoft", "knowsoft", "linguasoft"
HARDWIRE = "hardwire"
"""An active skill that is built into an implant, and so needs no other."""
KNOW_HARDWIRE = "know_hardwire"
JACK, WIRES = "skilljack", "skillwires"
LANGUAGE = "language"
RATINGS_FOR_EACH = 3
"""How many ratings of skillsofts each rating of a skilljack runs at once, with its wireless on."""
NO_EDGE = msg("Edge cannot be used with a skillsoft.")

_RUNS_ON = {ACTIVE: (JACK, WIRES), KNOW: (JACK,), LINGUA: (JACK,), HARDWIRE: (), KNOW_HARDWIRE: ()}
_MISSING = {JACK: msg("does nothing without a skilljack"), WIRES: msg("does nothing without skillwires")}


def _best(bonuses: Bonuses, ware: str) -> Bonus | None:
    return max(bonuses.on([ware]), key=lambda bonus: bonus.value, default=None)


def _running(bonuses: Bonuses, soft: Bonus) -> Total:
    total = Total.of(Term(soft.label, soft.value, RULE))
    for ware in _RUNS_ON[soft.target]:
        if not (best := _best(bonuses, ware)):
            return Total()
        total = total.at_most(best.value, msg("Held to %(name)s", name=best.label), RULE)
    return total


def with_softs(
    lines: dict[str, SkillLine],
    bonuses: Bonuses,
    knowledge: str,
    new_line: Callable[[Skill], SkillLine],
    in_own_terms: Callable[[Total], Total] = lambda total: total,
) -> dict[str, SkillLine]:
    """A knowsoft on a subject that the runner never studied gets a line of the sort `knowledge`."""
    if not (softs := bonuses.on(_RUNS_ON)):
        return lines
    named = {
        (line.skill.base == LANGUAGE, fold(line.skill.detail)): key
        for key, line in lines.items()
        if line.definition.category == KNOWLEDGE
    }
    for soft in softs:
        total = in_own_terms(_running(bonuses, soft))
        if total.value <= 0 or not fold(key := soft.subject):
            continue
        if soft.target in (KNOW, LINGUA, KNOW_HARDWIRE):
            skill = Skill(base=LANGUAGE if soft.target == LINGUA else knowledge, detail=soft.subject)
            key = named.get((soft.target == LINGUA, fold(soft.subject)), skill.key)
            lines.setdefault(key, new_line(skill))
        line = lines.get(key)
        if line and total.value > line.rating and not (line.skill.native or line.definition.needs_magic):
            lines[key] = replace(line, soft=total)
    return lines


def soft_notes(line: SkillLine | None) -> Iterator[Label]:
    if line and line.soft:
        yield msg("%(name)s gives the rating, %(rating)s.", name=line.soft.terms[0].label, rating=line.rating)
        yield NO_EDGE


def soft_findings(gear_rules: GearRules, sheet: Sheet) -> Iterator[Finding]:
    """Notes on skillsofts that cannot run. They are not errors, since owning more than can run is legal."""
    bonuses = sheet.bonuses
    note = partial(Finding, rule=gear_rules.cites["skillsofts"], step="resources", severity=Severity.NOTE)
    softs = [soft for soft in bonuses.on(_RUNS_ON) if soft.owner]
    for soft in softs:
        if missing := next((ware for ware in _RUNS_ON[soft.target] if not bonuses.on([ware])), None):
            message, remedy = titled(soft.label, _MISSING[missing]), msg("Add that implant, or switch it on")
            yield note(code="idle", subject=f"possession:{soft.owner}", message=message, remedy=remedy)
    running = sum(_running(bonuses, soft).value for soft in softs if _RUNS_ON[soft.target])
    if (jack := _best(bonuses, JACK)) and running > (most := RATINGS_FOR_EACH * jack.value):
        message = msg("%(name)s runs %(most)s ratings at once, not %(held)s", name=jack.label, most=most, held=running)
        yield note(code="crowded", subject="kind:program", message=message, remedy=msg("Switch a skillsoft off"))
