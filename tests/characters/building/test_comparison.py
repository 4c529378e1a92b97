"""Whenever a sheet differs, the preview says so."""

import re
from dataclasses import fields, replace

import pytest

from characters.building.comparison import all_differences, differences
from characters.models import Character, Table
from characters.operations.base import write
from characters.storage.store import Runner
from rules.engine.base.terms import Term, Total
from rules.engine.character.build import PLAY
from rules.engine.character.sheet import Figure, Sheet
from rules.engine.content.possessions import Possession
from rules.engine.system import ruleset_of
from rules.files.character.reading import read_archetype
from rules.systems import SYSTEMS
from tests.cast import Cast, fresh

_SEASONED = {"karma_earned": 45}
ARCHETYPES = [(key, archetype) for key, system in SYSTEMS.items() for archetype in system.content.archetypes]


def other_values(setting):
    if setting.type == "switch":
        return [True]
    if setting.type == "choice":
        return [option.value for option in setting.options if option.value != setting.default]
    return [setting.maximum if setting.default == setting.minimum else setting.minimum]


def told(found):
    return [str(difference.label) for difference in found]


def pair(system, archetype, changes, **build):
    character, system = Character(pk=0, table=Table(system_key=system)), SYSTEMS[system]
    build, rules = replace(read_archetype(system, archetype).build, **build), ruleset_of(system)
    return Runner(character, build, rules), Runner(character, build, rules.updated(changes))


def pages(person, character):
    """As they are served, so that this test needs no list of what is on a sheet."""
    html = "".join(person.get(tab, character).content.decode() for tab in ("sheet", "skills", "gear"))
    html = re.sub(r'<div class="notices".*?(?=<div class="page with-side")', "", html, flags=re.DOTALL)  # Findings.
    return re.sub(r"<(?!/?span>)[^>]+>|\s+", " ", html).split()


@pytest.mark.slow
@pytest.mark.parametrize("is_draft", [True, False])
@pytest.mark.parametrize(("system", "archetype"), ARCHETYPES)
def test_every_house_rule_that_changes_a_page_of_the_sheet_is_previewed(db, system, archetype, is_draft):
    cast = Cast(system, archetype)
    character = cast.owner.runner(archetype, cast.table) if is_draft else cast.runner
    runner = fresh(character)
    choices = {**runner.build.choices, **(_SEASONED if system == "sr3" else {})}
    write(runner, replace(runner.build, damage={"physical": 4, "stun": 2}, choices=choices))
    usual, runner, rules = pages(cast.owner, character), fresh(character), cast.table.rules
    changes = [(key, value) for key, setting in rules.house_rules.settings.items() for value in other_values(setting)]
    silent = [change for change in changes if not all_differences(runner, runner.under(rules.updated(dict([change]))))]

    def showing(some):
        """Drawing pages is slow, so they are tried together, and in halves only if something shows."""
        if len(dict(some)) == len(some):
            Table.objects.filter(pk=cast.table.pk).update(house_rules=rules.updated(dict(some)).house_rules.changes)
            if pages(cast.owner, character) == usual:
                return []
        return some if len(some) == 1 else showing(some[::2]) + showing(some[1::2])

    assert showing(silent) == []
    assert 0 < len(silent) < len(changes)


def by_rule(rule):
    return {key: "on" for key, setting in SYSTEMS["sr3"].content.settings.items() if rule in setting.rules}


@pytest.mark.rule("HR-12")
def test_the_karma_pool_and_karma_in_play_are_compared():
    choices = {**read_archetype(SYSTEMS["sr3"], "magician").build.choices, **_SEASONED}
    found = all_differences(*pair("sr3", "magician", by_rule("HR-12"), stage=PLAY, karma=45, choices=choices))
    assert told(found) == ["Karma left: 41 → 43", "Karma Pool: 5 → 3"]


@pytest.mark.rule("HR-21", "HR-22")
@pytest.mark.parametrize(("rule", "expected"), [("HR-21", "Combat Pool: 7 → 8"), ("HR-22", "Combat Pool: 7 → 6")])
def test_the_combat_pool_is_compared(rule, expected):
    attributes = {"BOD": 6, "QUI": 3, "STR": 9, "CHA": 3, "INT": 6, "WIL": 7}
    jacket = {"jacket": Possession(entry=SYSTEMS["sr3"].content.library.entries["armour.armour-jacket"])}
    runners = pair("sr3", "street-samurai", by_rule(rule), stage=PLAY, attributes=attributes, possessions=jacket)
    assert told(all_differences(*runners)) == [expected]


def test_a_figure_that_nobody_listed_is_compared_and_so_is_its_going(monkeypatch):
    system = SYSTEMS["sra"]
    sheet_of = system.sheet

    def with_luck(build, rules):
        sheet = sheet_of(build, rules)
        luck = {} if rules.on("uncanny-valley") else {"luck": Figure("Luck", Total.of(Term("Luck", 2)))}
        return replace(sheet, figures={**sheet.figures, **luck})

    monkeypatch.setattr(system, "sheet", with_luck)
    assert "Luck: 2 → gone" in told(all_differences(*pair("sra", "mage", {"uncanny-valley": "on"}, name="Lucky")))


def test_a_new_part_of_a_sheet_is_not_forgotten():
    """Compare it in `comparison.py`, and then name it here."""
    inputs, orders = {"build", "rules", "bonuses", "_derived"}, {"headline_figures", "other_figures"}
    compared = {"metatype", "role", "condition", "attributes", "skills", "tracks", "points", "figures"}
    assert {field.name for field in fields(Sheet)} == inputs | orders | compared | {
        "wound_text",
        "reserved_karma",
        "_derived",
    }


def test_a_purchase_lists_only_the_main_numbers():
    before, _ = pair("sr3", "street-samurai", {}, stage=PLAY)
    after = Runner(before.character, replace(before.build, attributes={**before.build.attributes, "WIL": 7}))
    names = [str(each.name) for each in differences(before, after)]
    assert names == ["Willpower", "Combat Pool", "Resist a spell", "Willpower roll"]
