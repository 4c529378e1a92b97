"""Editing a stock metatype, skill or entry leaves house rules and translations working."""

from dataclasses import replace

import pytest
from django.utils import translation

from characters.operations.table.house_rules import set_house_rules
from rules.engine.catalogue.definition_checks import checked_metatype, checked_skill
from rules.engine.content.definitions import Customs
from rules.engine.content.entries import TABLE_ENTRY
from rules.engine.content.library import Pack
from rules.engine.system import ruleset_of
from rules.files.character.reading import read_character
from rules.files.character.summary import summary_of
from rules.systems import SYSTEMS
from tests.cast import fresh
from tests.characters.helpers import edit, reloaded
from tests.rules.helpers import SRA, sheet, spent, stock


@pytest.fixture
def elf(solo):
    character = solo.runner()
    solo.do("set_metatype", character, key="elf")
    return character


def price(character):
    return str(fresh(character).pricing.prices["metatype:elf"])


@pytest.mark.rule("SRA-GEN-2")
@pytest.mark.parametrize("before", [40, 60])
def test_the_price_follows_its_house_rule_after_an_edit(solo, elf, before):
    set_house_rules(solo.actor, elf.table.pk, {"elf-cost": before})
    edit(solo, elf.table, "metatype", {"note": "Tall"}, key="elf")
    assert price(elf) == f"{before} karma"
    for cost in (75, 40):
        set_house_rules(solo.actor, elf.table.pk, {"elf-cost": cost})
        assert price(elf) == f"{cost} karma"


@pytest.mark.rule("SRA-GEN-2")
def test_a_price_typed_on_a_stock_metatype_is_its_house_rule(solo, elf):
    edit(solo, elf.table, "metatype", {"karma": 55}, key="elf")
    assert (price(elf), reloaded(elf.table).house_rules) == ("55 karma", {"elf-cost": 55})
    set_house_rules(solo.actor, elf.table.pk, {"elf-cost": 40})
    assert price(elf) == "40 karma"


@pytest.mark.rule("SRA-GEN-2")
@pytest.mark.parametrize(("changes", "cost"), [({}, 70), ({"elf-cost": 60}, 60)])
def test_a_price_stored_on_a_stock_metatype_holds_until_the_house_rule_is_set(changes, cost):
    stored = SRA.content.library.metatypes["elf"].model_copy(update={"custom": True, "figures": {"karma": 70}})
    rules = ruleset_of(SRA, changes).adding(Pack.of(Customs(metatypes=(stored,))))
    assert str(SRA.creation.pricing(SRA.sheet(sheet().build, rules)).prices["metatype:elf"]) == f"{cost} karma"


@pytest.mark.rule("SRA-TEST-9")
def test_a_table_s_own_aptitude_follows_the_house_rule():
    built = sheet(possessions=[stock("quality", "Aptitude", subject="Handguns")], house_rules={"aptitude-cost": 20})
    assert spent(SRA.sheet(with_table_copies(built.build), built.rules)) == spent(built)


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_words_that_an_edit_keeps_are_still_translated(solo, system):
    table = solo.runner(system=system).table
    content = table.system.content
    skill = next(skill for skill in content.library.skills.values() if skill.specializations and not skill.named)
    edit(solo, table, "metatype", {"high-INT": 7}, key="dwarf")
    edit(solo, table, "metatype", {"name": "Pistols"}, key="elf")
    edit(solo, table, "skill", {"trained_only": "on"}, key=skill.key)
    rules = reloaded(table).rules
    dwarf, edited = rules.metatypes["dwarf"], rules.skills[skill.key]
    assert (dwarf.custom, edited.custom) == (True, True)
    with translation.override("fr"):
        assert (str(dwarf.label), str(rules.metatypes["elf"].label)) == ("Nain", "Pistols")
    assert (dwarf.note_label, edited.label) == (content.library.metatypes["dwarf"].note_label, skill.label)
    assert all(edited.specialization_label(name) == skill.specialization_label(name) for name in skill.specializations)


def with_table_copies(build):
    """As if the table offered its own copy in place of each stock entry."""

    def copied(entry):
        return entry.model_copy(update={"id": TABLE_ENTRY + entry.id, "replaces": entry.id}) if entry.id else entry

    owned = {key: item.model_copy(update={"entry": copied(item.entry)}) for key, item in build.possessions.items()}
    return replace(build, possessions=owned)


def other_value(setting):
    if setting.type == "switch":
        return not setting.default
    if setting.type == "number":
        return setting.default + (1 if setting.default < setting.maximum else -1)
    return next(option.value for option in setting.options if option.value != setting.default)


@pytest.mark.slow
@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_saving_all_the_stock_content_unchanged_masks_no_house_rule(system):
    content, usual = system.content, ruleset_of(system)
    customs = Customs(
        skills=tuple(checked_skill(system, usual, each) for each in content.library.skills.values()),
        metatypes=tuple(checked_metatype(system, usual, each) for each in content.library.metatypes.values()),
    )
    changes = {key: other_value(setting) for key, setting in content.settings.items()}
    for file in content.archetypes.values():
        build = read_character(file).build
        plain = system.sheet(build, ruleset_of(system, changes))
        edited = system.sheet(with_table_copies(build), ruleset_of(system, changes).adding(Pack.of(customs)))
        assert summary_of(system, edited) == summary_of(system, plain)
