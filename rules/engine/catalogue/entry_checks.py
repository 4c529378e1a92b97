"""Checks entries against a system, and makes possessions from them."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from rules.engine.base.errors import RuleError
from rules.engine.base.fields import Option
from rules.engine.base.parsing import alphabetical, fold, quoted, read_name
from rules.engine.base.schema import located
from rules.engine.base.text import Label, in_english, msg, nuyen_text, rated, titled
from rules.engine.character.effects import WORN
from rules.engine.character.fitting import tests_in
from rules.engine.character.sheet import Sheet
from rules.engine.character.sheet_rules import SheetRules
from rules.engine.content.definitions import by_any_name
from rules.engine.content.details.kits import KIT
from rules.engine.content.entries import BY_RATING, PICKS, SUBJECT, Effect, Entry, Included, picks_in
from rules.engine.content.grades import Grade
from rules.engine.content.library import Library
from rules.engine.content.links.dependent_figures import is_readable
from rules.engine.content.links.lending import POWER, powers_by_name
from rules.engine.content.possession_kinds import PossessionKind
from rules.engine.content.possessions import POWER_AND_SUBJECT, Possession
from rules.engine.content.ruleset import Ruleset


def target_names(system: SheetRules, rules: Ruleset, sheet: Sheet | None = None) -> dict[str, Label]:
    return {option.value: option.label for _, options in system.target_groups(rules, sheet) for option in options}


def kind_named(system: SheetRules, name: str) -> PossessionKind:
    kinds = system.content.possession_kinds
    if name in kinds:
        return kinds[name]
    names = {alias: kind for kind in kinds.values() for alias in (kind.key, *kind.aliases)}
    return read_name(name, names, msg("kind of possession"))


def grade_named(library: Library, entry: Entry, name: str) -> Grade | None:
    """None for the usual grade, which changes nothing."""
    if not name:
        return None
    grades = library.grades
    grade = read_name(
        name, {alias: grade for grade in grades.values() for alias in (grade.key, grade.name)}, msg("grade")
    )
    if grade.key == next(iter(grades)):
        return None
    if not any(each.is_made_for(entry) for each in grades.values()):
        raise RuleError(msg("%(name)s comes in no grades.", name=entry.label), "grade")
    if not grade.is_made_for(entry):
        raise RuleError(titled(entry.label, msg("it is not made in that grade")), "grade")
    return grade


@dataclass(frozen=True, slots=True)
class EntryChecker:
    """Spells an entry's kind, targets and skill as the system does. Anything unknown is refused."""

    system: SheetRules
    rules: Ruleset
    targets: Mapping[str, Label]

    @classmethod
    def under(cls, system: SheetRules, rules: Ruleset, sheet: Sheet | None = None) -> "EntryChecker":
        return cls(system, rules, target_names(system, rules, sheet))

    def checked(self, entry: Entry) -> Entry:
        if not entry.name:
            raise RuleError(msg("Give it a name."), "name")
        _check_ratings(entry)
        self._check_stats(entry)
        for formula in (formula for formulas in entry.formulas.values() for formula in formulas):
            if not is_readable(formula, self.system.content.stats):
                raise RuleError(msg("“%(formula)s” is not a formula that can be worked out.", formula=quoted(formula)))
        if (kind_named(self.system, entry.kind).key == KIT) != bool(entry.kit):
            raise RuleError(msg("A kit, and nothing else, lists what it adds under “kit”."))
        aims = (effect.for_weapons for effect in entry.effects if effect.for_weapons)
        for clause in (*entry.fits_if, *entry.holds_if, *aims):
            tests_in(clause)
        if entry.subject == "choice" and not entry.subjects and not isinstance(entry, Included):
            raise RuleError(msg("List the options to choose from."), "subjects")
        for key, (low, high) in entry.bounds.items():
            if key not in self.system.content.attributes or low > high:
                raise RuleError(msg("Give “%(name)s” as an attribute, its lowest and its highest.", name=quoted(key)))
        update = {
            "kind": kind_named(self.system, entry.kind).key,
            "effects": self.effects(entry.effects, has_subject=bool(entry.subject)),
            "skill": self._skill(entry.skill),
            "includes": tuple(map(self.checked, entry.includes)),
        }
        return entry.model_copy(update=update)

    def effects(self, effects: Iterable[Effect], *, has_subject: bool = False) -> tuple[Effect, ...]:
        return tuple(
            effect
            if self._is_target(effect.target, has_subject)
            else effect.model_copy(update={"target": self._target_named(effect.target)})
            for effect in effects
        )

    def _target_named(self, name: str) -> str:
        return read_name(name, {target: target for target in self.targets}, msg("effect target"))

    def _is_target(self, target: str, has_subject: bool) -> bool:
        family, _, rest = target.partition(":")
        if rest == SUBJECT and has_subject:
            return any(known.startswith(f"{family}:") for known in self.targets)
        return target in self.targets or (family == "skill" and self._is_named_skill(rest))

    def _is_named_skill(self, key: str) -> bool:
        """A freely named skill may be dropped and taken again, so what points at it stays valid."""
        base, _, detail = key.partition(":")
        return bool(detail) and base in self.rules.skills and self.rules.skills[base].named

    def _skill(self, name: str) -> str:
        if not name or name in self.rules.skills or self._is_named_skill(name):
            return name
        return read_name(name, by_any_name(self.rules.skills.values()), msg("skill")).key

    def _check_stats(self, entry: Entry) -> None:
        stats = {**self.system.content.stats, "damage": self.system.content.damage}
        for key, value in (entry.stats | ({"damage": entry.damage} if entry.damage else {})).items():
            if key not in stats:
                raise RuleError(msg("“%(name)s” is not a figure that this system knows.", name=quoted(key)))
            if stats[key].pattern and not re.fullmatch(stats[key].pattern, value):
                message = msg(
                    "Write %(name)s like this: %(example)s.", name=stats[key].label, example=stats[key].example
                )
                raise RuleError(message, key)


def _check_ratings(entry: Entry) -> None:
    if entry.max_rating and entry.min_rating > entry.max_rating:
        raise RuleError(msg("The lowest rating is above the highest."), "min_rating")
    ratings = entry.max_rating - entry.min_rating + 1 if entry.max_rating else 1
    for name in BY_RATING if entry.id else ():
        if (given := len(getattr(entry, name))) > 1 and given != ratings:
            message = msg(
                "Give one figure, or one for each rating: %(ratings)s, not %(given)s.", ratings=ratings, given=given
            )
            raise RuleError(message, name)


def subjects(sheet: Sheet, entry: Entry) -> list[Option]:
    """What an entry such as Aptitude can be taken for."""
    if entry.subject == "choice":
        return [Option(name, entry.worded(name), aliases=(name,)) for name in entry.subjects]
    if entry.subject == "armour":
        pieces = (item.entry for item in sheet.build.possessions.values() if item.entry.name != entry.name)
        names = {piece.name: piece.label for piece in pieces if any(each.group == WORN for each in piece.effects)}
        return [Option(name, label, aliases=(name,)) for name, label in names.items()]
    if entry.subject == POWER:
        return sorted(_powers(sheet), key=lambda option: alphabetical(option.label))
    lines = [(key, line.name, {key}) for key, line in sheet.attributes.items() if entry.subject == "attribute"]
    if entry.subject in ("skill", "group"):
        has_groups = any(line.definition.is_group for line in sheet.skills.values())
        lines = [
            (key, line.name, {key, line.definition.key, line.definition.category, line.definition.group})
            for key, line in sheet.skills.items()
            if line.definition.is_group == (entry.subject == "group" and has_groups)
        ]
    return [
        Option(key, name, aliases=(in_english(name),))
        for key, name, traits in lines
        if not entry.subjects or not traits.isdisjoint(entry.subjects)
    ]


def _lendable(sheet: Sheet) -> dict[str, Entry]:
    offered = (entry for entry in sheet.rules.library.playable(POWER) if entry.is_stock and entry.power_points)
    return powers_by_name(sheet.build.possessions, (*sheet.bonuses.powers, *offered))


def _powers(sheet: Sheet) -> Iterator[Option]:
    """The powers that a focus can hold. A power that needs a subject is offered once for each subject."""
    for power in _lendable(sheet).values():
        names = (power.name, *power.aliases)
        if power.subject in ("", "text"):
            yield Option(power.name, power.label, aliases=names)
        elif power.subject != POWER:
            for option in subjects(sheet, power):
                forms = (f"%s{POWER_AND_SUBJECT}%s", "%s (%s)")
                written = tuple(form % (name, option.aliases[0]) for name in names for form in forms)
                value = f"{power.name}{POWER_AND_SUBJECT}{option.value}"
                yield Option(value, titled(power.label, option.label), aliases=written)


def completed(sheet: Sheet, item: Possession) -> Possession:
    """The possession with its rating and price checked, and its subject looked up."""
    entry = item.entry
    if entry.kit:
        raise RuleError(msg("%(name)s is a kit. A runner owns what is in it.", name=entry.label))
    item = item.model_copy(update={"rating": item.rating or entry.lowest_rating})
    if entry.id and not entry.lowest_rating <= item.rating <= entry.max_rating:
        cause = msg("%(name)s has no rating.", name=entry.label)
        if item.rating < entry.lowest_rating:
            cause = msg("%(name)s is the lowest there is.", name=rated(entry.label, entry.lowest_rating))
        elif entry.max_rating:
            cause = msg("%(name)s is the highest there is.", name=rated(entry.label, entry.max_rating))
        raise RuleError(cause, "rating")
    least = item.model_copy(update={"price": None}).list_price
    if entry.open_price and item.list_price < least:
        raise RuleError(msg("%(name)s costs %(least)s at least.", name=entry.label, least=nuyen_text(least)), "paid")
    if entry.subject in ("text", "armour"):
        return item.model_copy(update={"subject_name": item.subject})
    if entry.subject == PICKS:
        return _with_picks(sheet, item)
    return _with_subject(sheet, item) if entry.subject else item


def offered_picks(sheet: Sheet, entry: Entry) -> list[list[Option]]:
    """For each pick of an entry that is taken for several attributes, those that it offers."""
    offers = ([name.strip().upper() for name in offer.split("|")] for offer in entry.subjects)
    return [[Option(key, sheet.attributes[key].name) for key in keys if key in sheet.attributes] for keys in offers]


def _with_picks(sheet: Sheet, item: Possession) -> Possession:
    """They may all be left for later, as a file that does not know them must."""
    picks, offers = picks_in(item.subject), offered_picks(sheet, item.entry)
    if picks and len(picks) != len(offers):
        raise RuleError(msg("Pick %(number)s attributes for %(name)s.", number=len(offers), name=item.entry.label))
    names = ({name: each.value for each in offer for name in (each.value, in_english(each.label))} for offer in offers)
    subject = ", ".join(read_name(pick, known, msg("attribute")) for pick, known in zip(picks, names, strict=False))
    return item.model_copy(update={"subject": subject, "subject_name": subject})


def _with_subject(sheet: Sheet, item: Possession) -> Possession:
    if not item.subject:
        raise RuleError(msg("Say what %(name)s is taken for, as its subject.", name=item.entry.label), "subject")
    names = {name: option for option in subjects(sheet, item.entry) for name in (option.value, *option.aliases)}
    try:
        subject = names.get(item.subject) or read_name(item.subject, names, msg("subject"))
    except RuleError as error:
        raise RuleError(error.message, "subject") from None
    item = item.model_copy(update={"subject": subject.value, "subject_name": subject.aliases[0]})
    return _with_its_power(sheet, item) if item.entry.subject == POWER else item


def _with_its_power(sheet: Sheet, focus: Possession) -> Possession:
    power = _lendable(sheet).get(fold(focus.subject.partition(POWER_AND_SUBJECT)[0]))
    lends = None if not power or power.id in sheet.rules.library.core.entries else power
    return focus.model_copy(update={"entry": focus.entry.model_copy(update={"lends": lends})})


def check_catalogue(system: SheetRules, rules: Ruleset) -> None:
    """A bad built-in entry stops the program at start-up, by name."""
    checker = EntryChecker.under(system, rules)
    for entry in system.content.library.entries.values():
        try:
            checker.checked(entry)
        except RuleError as error:
            raise located(entry.name, error.message) from None
