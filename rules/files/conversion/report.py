"""The before-and-after report. It compares two sheets, so it cannot differ from what was done."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from rules.engine.base.fields import Field
from rules.engine.base.text import (
    Label,
    Text,
    dotted,
    format_number,
    format_signed,
    in_english,
    joined,
    msg,
    qualified,
    rated,
)
from rules.engine.catalogue.entry_checks import target_names
from rules.engine.character.bonus import NOT_ADDED, bonuses_of
from rules.engine.character.metatypes import metatype_of
from rules.engine.character.sheet import AttributeLine, Figure, Sheet, SkillLine
from rules.engine.content.entries import Effect
from rules.engine.content.possessions import Possession
from rules.files.character.loaded import LoadedCharacter
from rules.files.conversion.possessions import is_limb_share
from rules.files.conversion.skills import Merger
from rules.sra.content.from_sr5 import ATTRIBUTE_OF, borrowed_effects, skills_for
from rules.sra.rolls.base_tests import GENERAL_TESTS, UNARMED
from rules.systems import SYSTEMS

SR5, SRA = SYSTEMS["sr5"], SYSTEMS["sra"]
_NONE, _NO_COUNTERPART = msg("None"), msg("No counterpart")
_DEFENCE, _ACCURACY = "test:defence", "weapon:accuracy"
# A special attribute's score takes these in.
_IN_THE_SCORE = ("total:EDG", "total:MAG", "total:RES")
_FIGURE_OF = {"essence": "capacity"}


@dataclass(frozen=True, slots=True)
class ReportRow:
    name: Label
    before: Label
    after: Label


@dataclass(frozen=True, slots=True)
class ReportSection:
    name: Label
    rows: tuple[ReportRow, ...]


@dataclass(frozen=True, slots=True)
class Conversion:
    loaded: LoadedCharacter
    sections: tuple[ReportSection, ...]
    notes: tuple[Label, ...]
    question: Field | None = None
    """Which special attribute to drop or add, where the user has that choice. Its default is the one in force."""


def sections(old: Sheet, new: Sheet, mergers: Iterable[Merger]) -> tuple[ReportSection, ...]:
    mergers = sorted(mergers, key=lambda merger: merger.skill.key)
    found = (
        ReportSection(msg("Attributes"), tuple(_attributes(old, new))),
        ReportSection(msg("Skills"), tuple(_skill(new, merger) for merger in mergers)),
        ReportSection(msg("Derived figures"), tuple(_figures(old, new))),
        ReportSection(msg("Main pools"), tuple(_pools(old, new, mergers))),
        ReportSection(msg("Possessions and traits that changed"), tuple(_possessions(old, new))),
    )
    return tuple(section for section in found if section.rows)


def counterpart(new: Sheet, test: str) -> str:
    """The SRA test that stands for an SR5 one; empty if there is none."""
    family, _, key = test.partition(":")
    if family == "attribute":
        return f"attribute:{ATTRIBUTE_OF.get(key, key)}"
    if family == "skill":
        return next((f"skill:{skill}" for skill in skills_for(key) if skill in new.skills), "")
    if item := new.build.possessions.get(key):
        return test if item.entry.skill in new.skills else ""
    return "skill:dodge" if test == _DEFENCE else test if test in (*GENERAL_TESTS, UNARMED) else ""


def _score(line: AttributeLine) -> Label:
    if line.value == line.natural or line.special:
        return format_number(line.value)
    return qualified(format_number(line.natural), format_number(line.value))


def _attributes(old: Sheet, new: Sheet) -> Iterator[ReportRow]:
    for key, line in new.attributes.items():
        parts = [part for part in old.attributes.values() if ATTRIBUTE_OF.get(part.key, part.key) == key]
        before = joined(rated(part.name, _score(part)) for part in parts if part.natural)
        if key == "AUG":
            essence = old.figures["essence"]
            before = rated(essence.name, essence.text)
        if before or line.natural:
            yield ReportRow(line.name, before or _NONE, _score(line))
    if old.role or new.role:
        yield ReportRow(msg("Magic path"), old.role or _NONE, new.role or _NONE)


def _rating(line: SkillLine) -> Label:
    return qualified(line.rating_text, joined(label for _, label in line.specializations))


def _skill(new: Sheet, merger: Merger) -> ReportRow:
    line = new.skills[merger.skill.key]
    before = joined(rated(source.name, _rating(source)) for source in merger.sources)
    after = _rating(line)
    if merger.dropped:
        after = dotted(after, msg("no room for: %(names)s", names=joined(merger.dropped)))
    return ReportRow(line.name, before, after)


def _figure(figure: Figure) -> Label:
    return figure.text or format_number(figure.total.amount)


def _figures(old: Sheet, new: Sheet) -> Iterator[ReportRow]:
    for key in (*(f"{track}_boxes" for track in old.tracks), *old.headline_figures, *old.other_figures):
        before = old.figures[key]
        if key in _FIGURE_OF:
            after = new.figures[_FIGURE_OF[key]]
            yield ReportRow(before.name, _figure(before), rated(after.name, _figure(after)))
        elif key in new.figures:
            yield ReportRow(before.name, _figure(before), _figure(new.figures[key]))
        elif key.upper() not in old.attributes:
            is_rolled = key.endswith("initiative")
            yield ReportRow(
                before.name, _figure(before), msg("Worked out in a fight") if is_rolled else _NO_COUNTERPART
            )
    for key, track in old.tracks.items():
        if track.filled:
            name = qualified(msg("Damage"), track.name)
            yield ReportRow(name, format_number(track.filled), format_number(new.tracks[key].filled))


def _pools(old: Sheet, new: Sheet, mergers: Iterable[Merger]) -> Iterator[ReportRow]:
    weapons = (f"possession:{key}" for key, item in old.build.possessions.items() if item.entry.skill in old.skills)
    pairs = {counterpart(new, test): test for test in (_DEFENCE, *GENERAL_TESTS, *weapons)}
    for merger in mergers:
        if SRA.content.skill_categories[new.skills[merger.skill.key].definition.category].active:
            pairs.setdefault(f"skill:{merger.skill.key}", f"skill:{merger.sources[0].key}")
    for test, source in pairs.items():
        if test:
            before, after = SR5.rolling.prepare(old, source, {}), SRA.rolling.prepare(new, test, {})
            is_renamed = not test.startswith("possession:") and in_english(before.name) != in_english(after.name)
            yield ReportRow(
                after.name, dotted(before.name, before.notation) if is_renamed else before.notation, after.notation
            )


def _possessions(old: Sheet, new: Sheet) -> Iterator[ReportRow]:
    old_names, new_names = target_names(SR5, old.rules, old), target_names(SRA, new.rules, new)
    old_sort, new_sort = (metatype_of(sheet.build, sheet.rules) for sheet in (old, new))
    if old_sort.innate:
        kept = list(_effects(new_sort.innate, new_names)) if new_sort.innate else []
        lost = _lost(old_sort.innate, old_names, new_names) if kept else []
        yield from _change(old_sort.label, _effects(old_sort.innate, old_names), kept, lost)
    if new_sort.custom:
        yield ReportRow(old_sort.label, _bounds(old, old_sort.bounds), _bounds(new, new_sort.bounds))
    for key, item in old.build.possessions.items():
        after = new.build.possessions.get(key)
        if not after:
            yield ReportRow(item.label, joined(_facts(old, key, old_names)), msg("Merged with its twin"))
        elif after != item:
            lost = _lost(item, old_names, new_names)
            yield from _change(item.label, _facts(old, key, old_names), _facts(new, key, new_names), lost)


def _bounds(sheet: Sheet, bounds: Mapping[str, tuple[int, int]]) -> Label:
    spans = ((key, msg("%(low)s–%(high)s", low=low, high=high)) for key, (low, high) in bounds.items())
    return joined(rated(sheet.attributes[key].name, span) for key, span in spans)


def _change(name: Label, old: Iterable[Label], new: Iterable[Label], lost: list[Label]) -> Iterator[ReportRow]:
    before, after = ({in_english(fact): fact for fact in facts} for facts in (old, new))
    gone = [fact for words, fact in before.items() if words not in after]
    come = joined(fact for words, fact in after.items() if words not in before)
    if come and lost:
        come = dotted(come, msg("no counterpart: %(names)s", names=joined(lost)))
    if gone:
        yield ReportRow(name, joined(gone), come or _NO_COUNTERPART)


def _facts(sheet: Sheet, key: str, names: Mapping[str, Label]) -> Iterator[Label]:
    item, system = sheet.build.possessions[key], SYSTEMS[sheet.build.system]
    entry = item.entry
    if item.subject_name and entry.subject != "text":
        yield msg("for %(subject)s", subject=Text(item.subject_name))
    if entry.skill:
        line = sheet.skills.get(entry.skill)
        yield line.name if line else sheet.rules.skills[entry.skill.partition(":")[0]].label
        yield from filter(None, [system.describe_attack(sheet, key)])
    yield from (rated(system.content.stats[stat].label, item.figure(value)) for stat, value in entry.stats.items())
    yield from _effects(item, names)


def _effects(item: Possession, names: Mapping[str, Label]) -> Iterator[Label]:
    for bonus in (bonus for bonus in bonuses_of("", item) if bonus.target not in _IN_THE_SCORE):
        value = format_number(bonus.value) if bonus.target.startswith(NOT_ADDED) else format_signed(bonus.value)
        yield qualified(rated(names.get(bonus.target, bonus.target), value), bonus.situation)


def _lost(item: Possession, old_names: Mapping[str, Label], new_names: Mapping[str, Label]) -> list[Label]:
    def is_lost(target: str) -> bool:
        kept = (effect.target for effect in borrowed_effects([Effect(target=target, value=1)]))
        is_kept = target in _IN_THE_SCORE or any(each in new_names or each.startswith("skill:") for each in kept)
        return not is_kept or is_limb_share(item.entry, target)

    targets = [*(bonus.target for bonus in bonuses_of("", item)), *[_ACCURACY] * ("accuracy" in item.entry.stats)]
    names = {**old_names, _ACCURACY: msg("Accuracy")}
    return [names.get(target, target) for target in dict.fromkeys(targets) if is_lost(target)]
