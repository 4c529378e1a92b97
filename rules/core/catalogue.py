"""Checks entries against a system, and makes possessions from them."""

from collections.abc import Mapping

from rules.core.entries import SUBJECT, Entry, Possession
from rules.core.errors import RuleError
from rules.core.fields import Option
from rules.core.schema import located
from rules.core.sheet import Sheet
from rules.core.system import System
from rules.core.text import Label, in_english, msg, rated
from rules.core.typed import read_name


def target_names(system: System, sheet: Sheet | None) -> dict[str, Label]:
    return {option.value: option.label for _, options in system.effect_targets(sheet) for option in options}


def checked_entry(system: System, entry: Entry, targets: Mapping[str, Label]) -> Entry:
    """The entry with its kind and targets spelled as the system spells them. Anything unknown is refused."""
    kind = read_name(entry.kind, system.content.kinds, msg("kind of possession"))
    if not entry.name:
        raise RuleError(msg("Give it a name."), "name")
    known = {target: target for target in targets}
    if entry.subject:
        known |= {f"{family}:{SUBJECT}": f"{family}:{SUBJECT}" for family in {t.partition(":")[0] for t in targets}}
    effects = tuple(
        effect
        if effect.target in known or _names_a_skill(system, effect.target)
        else effect.model_copy(update={"target": read_name(effect.target, known, msg("effect target"))})
        for effect in entry.effects
    )
    skill = entry.skill
    if skill and not _names_a_skill(system, f"skill:{skill}"):
        skill = read_name(skill, system.content.skills, msg("skill")).key
    return entry.model_copy(update={"kind": kind.key, "effects": effects, "skill": skill})


def _names_a_skill(system: System, target: str) -> bool:
    """A freely named skill may be dropped and taken again, so what points at it stays valid."""
    family, _, rest = target.partition(":")
    base, _, detail = rest.partition(":")
    definition = system.content.skills.get(base)
    return family == "skill" and bool(detail) and definition is not None and definition.named


def subjects(sheet: Sheet, entry: Entry) -> list[Option]:
    """What an entry such as Aptitude can be taken for."""
    if entry.subject == "skill":
        return [Option(key, line.name, aliases=(in_english(line.name),)) for key, line in sheet.skills.items()]
    if entry.subject == "attribute":
        return [Option(key, line.name, aliases=(in_english(line.name),)) for key, line in sheet.attributes.items()]
    return []


def completed(sheet: Sheet, item: Possession) -> Possession:
    """The possession with its rating checked and its subject looked up."""
    entry = item.entry
    if entry.id and item.rating > entry.max_rating:
        cause = (
            msg("%(name)s is the highest there is.", name=rated(entry.label, entry.max_rating))
            if entry.max_rating
            else msg("%(name)s has no rating.", name=entry.label)
        )
        raise RuleError(cause, "rating")
    update: dict[str, object] = {"rating": item.rating or min(entry.max_rating, 1)}
    if entry.subject:
        if not item.subject:
            raise RuleError(msg("Say what %(name)s is taken for, as its subject.", name=entry.label), "subject")
        names = {name: option for option in subjects(sheet, entry) for name in (option.value, *option.aliases)}
        try:
            subject = read_name(item.subject, names, msg("subject"))
        except RuleError as error:
            raise RuleError(error.message, "subject") from None
        update |= {"subject": subject.value, "subject_name": subject.aliases[0]}
    return item.model_copy(update=update)


def check_catalogue(system: System) -> None:
    """A bad built-in entry stops the program at start-up, by name."""
    targets = target_names(system, None)
    for entry in system.content.catalogue.values():
        try:
            checked_entry(system, entry, targets)
        except RuleError as error:
            raise located(entry.name, error.message) from None
