"""Which of a table's skills and metatypes a runner needs. One that nobody is offered may be a hidden NPC's."""

from collections.abc import Iterable
from dataclasses import replace

from rules.engine.character.build import Build
from rules.engine.character.metatypes import metatype_of
from rules.engine.content.entries import Effect, Entry
from rules.engine.content.ruleset import Ruleset
from rules.engine.system import System


def _named_by(entries: Iterable[Entry], effects: Iterable[Effect]) -> set[str]:
    entries = [each for entry in entries for each in (entry, *entry.includes)]
    effects = [*effects, *(effect for entry in entries for effect in entry.effects)]
    targets = (target for effect in effects for target in (effect.target, effect.only_on, effect.not_on))
    kits = (key for entry in entries if entry.kit for key in entry.kit.skills)
    return {*(entry.skill for entry in entries), *(target.rpartition(":")[2] for target in targets), *kits}


def skills_named_by(system: System, build: Build, rules: Ruleset) -> set[str]:
    """The skills that the runner has learnt, or that a pin, a choice, a possession or its metatype refers to."""
    choices, items = system.creation.all_choices, build.possessions.values()
    return rules.skills.keys() & {
        *_named_by((item.entry for item in items), metatype_of(build, rules).effects),
        *(skill.base for skill in build.skills.values()),
        *(item.subject for item in items if item.entry.subject in ("skill", "group")),
        *(str(build.choices.get(key)) for key, choice in choices.items() if choice.names_a_skill),
        *(pin.test.rpartition(":")[2] for pin in build.pins.values()),
    }


def without_unused(system: System, rules: Ruleset, build: Build | None = None) -> Ruleset:
    """Without those that the table added and does not offer, unless that runner or its other content uses them."""
    own, stock = rules.library.own, rules.library.stock
    if not any(row.retired for row in (*own.skills.values(), *own.metatypes.values())):
        return rules
    used = {*stock.metatypes, build.metatype if build else ""}
    metatypes = {key: row for key, row in own.metatypes.items() if not row.retired or key in used}
    used = _named_by(own.entries.values(), (effect for row in metatypes.values() for effect in row.effects))
    used |= {*stock.skills, *(skills_named_by(system, build, rules) if build else ())}
    used |= {row.group for key, row in own.skills.items() if not row.retired or key in used}
    skills = {key: row for key, row in own.skills.items() if not row.retired or key in used}
    return replace(rules, library=rules.library.with_own(replace(own, skills=skills, metatypes=metatypes)))
