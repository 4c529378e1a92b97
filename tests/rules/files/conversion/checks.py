"""What must hold for every converted character."""

from random import Random

from rules.engine.catalogue.definition_checks import checked_metatype, checked_skill
from rules.engine.catalogue.entry_checks import EntryChecker
from rules.engine.content.possessions import Possession
from rules.engine.play.cards import CardState
from rules.engine.procedures.parties import Party
from rules.engine.procedures.replay import CardReplay
from rules.engine.procedures.steps import prepare_step


def check_playable(conversion):
    loaded = conversion.loaded
    system, rules = loaded.system, loaded.rules
    sheet = system.sheet(loaded.build, rules)
    checker = EntryChecker.under(system, rules, sheet)
    for item in sheet.build.possessions.values():
        assert checker.checked(item.entry) == item.entry
        assert Possession.model_validate(item.stored()) == item
    for definitions, checked in ((rules.skills, checked_skill), (rules.metatypes, checked_metatype)):
        assert all(checked(system, rules, each) for each in definitions.values() if each.custom)
    assert "SRA-ATT-2" not in [
        finding.rule for finding in system.creation.findings(sheet, system.creation.pricing(sheet))
    ]
    weapons = [f"possession:{key}" for key, item in sheet.build.possessions.items() if item.entry.skill in sheet.skills]
    skills = [f"skill:{key}" for key in sheet.skills]
    pins = [pin.test for pin in sheet.build.pins.values()]
    for test in (*system.rolling.common_tests(rules), *skills, *weapons, *pins):
        assert str(system.rolling.prepare(sheet, test, {}).name)
    assert system.fighting.initiative(sheet).dice
    for row in (row for group in system.fighting.moves(sheet) for row in group.moves):
        for move in (row, *row.also):
            _open(system, sheet, move.key)
    for row in (row for section in conversion.sections for row in section.rows):
        assert all(map(str, (row.name, row.before, row.after))), row
    assert all(map(str, conversion.notes))


def _open(system, sheet, move):
    run = system.procedures.play(
        CardReplay(system, sheet.rules, CardState(move, 1), {1: Party(sheet.build)}, {}, Random(0))
    )
    assert run.card.lines, move
    for _, ask in run.prompts.values():
        prepare_step(system.rolling, sheet, ask, {})
