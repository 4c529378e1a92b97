"""Converts a copy of an SR5 character to SRA (SRA-CNV). docs/conversion.md gives the readings."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine.base.errors import RuleError
from rules.engine.base.text import Label, joined, msg
from rules.engine.catalogue.entry_checks import EntryChecker
from rules.engine.character.build import Build, Pin
from rules.engine.character.shared_track import by_kind
from rules.engine.character.sheet import Sheet
from rules.engine.content.library import Pack
from rules.engine.system import System, ruleset_of
from rules.files.character.loaded import LoadedCharacter
from rules.files.conversion import attributes, report, skills
from rules.files.conversion.customs import customs_for
from rules.files.conversion.possessions import all_converted
from rules.files.conversion.report import SR5, SRA
from rules.files.conversion.report import Conversion as Conversion
from rules.files.conversion.report import ReportRow as ReportRow
from rules.files.conversion.report import ReportSection as ReportSection
from rules.sr5.sheet.talents import QUALITY, grade_of, talent_of
from rules.sr5_sra.sheet.condition import STABLE
from rules.sr5_sra.sheet.magic.traditions import TRADITION, core_tradition

_PATHS = {"magician": "full-magician", "enchanter": "alchemist", "technomancer": "full-technomancer"}


def converts_to(system: System) -> System | None:
    return SRA if system.key == SR5.key else None


def convert(loaded: LoadedCharacter, special: str = "") -> Conversion:
    """`special` answers the `question` of an earlier conversion. Any other value means its default."""
    if not converts_to(loaded.system):
        raise RuleError(msg("Only an SR5 character can be converted."))
    old = SR5.sheet(loaded.build, loaded.rules)
    rules = ruleset_of(SRA).adding(Pack.of(customs_for(old)))
    checker = EntryChecker.under(SRA, rules)
    specials, question = attributes.specials_for(old, special)
    merged = skills.merged(old, rules)
    build = replace(
        old.build,
        system=SRA.key,
        attributes=specials,
        skills={key: merger.skill for key, merger in merged.items()},
        possessions=all_converted(old.build.possessions, checker),
        choices={key: value for key, value in old.build.choices.items() if key == "power_points"},
        spent={"CHC": spent} if (spent := min(old.build.spent.get("EDG", 0), specials.get("CHC", 0))) else {},
        state={key: value for key, value in old.build.state.items() if key == STABLE.name},
        pins={},
    )
    new = SRA.sheet(attributes.with_attributes(old, SRA.sheet(_with_path(old, build), rules)), rules)
    new = SRA.sheet(replace(new.build, pins=dict(_pins(old, new)), damage=_damage(new)), rules)
    sections = report.sections(old, new, merged.values())
    notes = (*attributes.notes(old, new), *_notes(old, new))
    return Conversion(replace(loaded, system=SRA, build=new.build, rules=rules), sections, notes, question)


def _with_path(old: Sheet, build: Build) -> Build:
    talent = talent_of(old.build)
    # A quality that was the talent still says what it opens.
    if not talent or talent.key == QUALITY or not build.attributes.get("MAG"):
        return build
    return replace(build, choices={**build.choices, "path": _PATHS.get(talent.key, talent.key)})


def _damage(new: Sheet) -> dict[str, int]:
    return {key: track.filled for key, track in by_kind(new).items() if track.filled}


def _pins(old: Sheet, new: Sheet) -> Iterator[tuple[str, Pin]]:
    taken = set()
    for key, pin in sorted(old.build.pins.items(), key=lambda pair: pair[1].position):
        if (test := report.counterpart(new, pin.test)) and test not in taken:
            taken.add(test)
            yield key, Pin(test=test, position=pin.position)


def _notes(old: Sheet, new: Sheet) -> Iterator[Label]:
    build, rules = old.build, old.rules
    if build.is_draft:
        yield msg(
            "SRA has no priorities. The draft is priced afresh: %(spent)s of %(size)s karma.",
            spent=SRA.creation.pricing(new).budgets["karma"].spent.value,
            size=new.rules.number("creation-karma"),
        )
    if (tradition := core_tradition(rules.library, build.choices.get(TRADITION))) and old.attributes["MAG"].natural:
        yield msg(
            "The tradition (%(name)s) is dropped: drain is resisted with Mental + Charisma.",
            name=tradition.label,
        )
    if grade := grade_of(build):
        yield msg(
            "Grade %(grade)s is dropped: in SRA a grade is a point of Magic past the usual maximum. Metamagics and "
            "echoes are kept.",
            grade=grade,
        )
    if merged := [item.label for key, item in build.possessions.items() if key not in new.build.possessions]:
        yield msg("These would be there twice in SRA, so only the best of each stays: %(names)s.", names=joined(merged))
    if rules.house_rules.changes:
        names = joined(rules.house_rules.settings[key].label for key in sorted(rules.house_rules.changes))
        yield msg("These SR5 house rules do not come along: %(names)s.", names=names)
    if build.state.keys() - {STABLE.name}:
        yield msg("What play left behind starts afresh: initiative, magazines, marks and the like.")
    if len(new.build.pins) < len(build.pins):
        yield msg("Pinned rolls that SRA lacks, or that became one, are unpinned.")
    if any(pin.options for pin in build.pins.values()):
        yield msg("Pinned rolls lose their saved options.")
