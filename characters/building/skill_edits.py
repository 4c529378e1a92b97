"""Changes to a build's skills, which the builder and a purchase both make."""

from characters.storage.store import Runner
from rules.engine.base import limits
from rules.engine.base.errors import RuleError
from rules.engine.base.parsing import fold, read_name
from rules.engine.base.text import msg
from rules.engine.character.build import Build, Skill
from rules.engine.character.changes import put
from rules.engine.character.sheet import SkillLine


def skill_line(runner: Runner, key: str) -> SkillLine:
    if key not in runner.sheet.skills:
        raise RuleError(msg("This runner has no such skill. Reload the page."))
    return runner.sheet.skills[key]


def with_skill(build: Build, skill: Skill) -> Build:
    untouched = skill == Skill(base=skill.base)
    return put(build, "skills", skill.key, None if untouched else skill)


def new_skill(runner: Runner, base: str, detail: str, attribute: str = "", *, native: bool = False) -> Skill:
    """A freely named skill at its first rank."""
    named = {key: definition for key, definition in runner.sheet.rules.skills.items() if definition.named}
    definition = read_name(base, named, msg("skill"))
    if not fold(detail):
        raise RuleError(msg("Give it a name."), "detail")
    native = native and definition.can_be_native
    attribute = attribute if attribute in definition.other_attributes else ""
    skill = Skill(base=definition.key, detail=detail, rating=0 if native else 1, attribute=attribute, native=native)
    if skill.key in runner.build.skills:
        raise RuleError(msg("This runner already has “%(name)s”.", name=detail), "detail")
    if len(runner.build.skills) >= limits.SKILLS:
        raise RuleError(msg("A runner can have %(most)s skills at most.", most=limits.SKILLS), "detail")
    return skill


def specialized(line: SkillLine, name: str) -> Skill:
    held = line.skill.specializations
    if not fold(name):
        raise RuleError(msg("Name the specialization."), "name")
    if fold(name) in map(fold, held):
        raise RuleError(msg("This runner already has “%(name)s”.", name=name), "name")
    if len(held) >= limits.SPECIALIZATIONS:
        raise RuleError(msg("A skill can list %(most)s specializations at most.", most=limits.SPECIALIZATIONS), "name")
    return line.skill.model_copy(update={"specializations": (*held, line.definition.usual_spelling(name))})
