"""Export, then import, gives the same character."""

import json
from dataclasses import replace
from decimal import Decimal
from functools import cache
from pathlib import Path
from random import Random

import jsonschema
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.engine.base.errors import RuleError
from rules.engine.character.build import Pin, Skill
from rules.engine.character.changes import put
from rules.engine.content.possessions import Possession
from rules.engine.dice.sources import RandomDice
from rules.files.any_character import read_any_character
from rules.files.character.loaded import Expense
from rules.files.character.reading import read_character
from rules.files.character.writing import write_character
from rules.files.schemas import NAMES as NAMES_OF_SCHEMAS
from rules.files.schemas import schema_of
from rules.files.text.json_text import write_json
from rules.systems import SYSTEMS

NAMES = st.text("abcÉжß 漢'()", min_size=1, max_size=12).map(lambda text: " ".join(text.split())).filter(bool)
SEEDED = settings(max_examples=25, derandomize=True, deadline=None, database=None)


@cache
def archetype(system, key, *, in_play):
    loaded = read_character(SYSTEMS[system].content.archetypes[key])
    sheet = loaded.system.sheet(loaded.build, loaded.rules)
    if not in_play:
        return loaded
    return replace(
        loaded,
        build=loaded.system.creation.entering_play(sheet, loaded.system.creation.pricing(sheet), RandomDice(Random(1)))[
            0
        ],
    )


@st.composite
def characters(draw, key):
    content = SYSTEMS[key].content
    loaded = archetype(key, draw(st.sampled_from(sorted(content.archetypes))), in_play=draw(st.booleans()))
    build = replace(loaded.build, name=draw(NAMES), concept=draw(NAMES))
    for number, entry_id in enumerate(draw(st.lists(st.sampled_from(sorted(content.library.entries)), max_size=5))):
        entry = content.library.entries[entry_id]
        graded = "grade" in content.possession_kinds[entry.kind].fields
        item = Possession(
            entry=entry,
            rating=draw(st.integers(entry.lowest_rating, max(entry.lowest_rating, entry.max_rating))),
            grade=draw(st.sampled_from([None, *list(content.library.grades.values())[1:]])) if graded else None,
            host=draw(st.sampled_from(["", next(iter(build.possessions))])),
            price=draw(st.none() | st.decimals(0, 9999, places=2)),
            active=draw(st.booleans()),
            turns=draw(st.integers(0, 3)),
            notes=draw(NAMES),
        )
        build = put(build, "possessions", f"new{number}", item)
    named = draw(st.sampled_from([skill.key for skill in content.library.skills.values() if skill.named]))
    skill = Skill(base=named, detail=draw(NAMES), rating=draw(st.integers(1, 6)))
    build = put(build, "skills", skill.key, skill)
    build = put(build, "pins", "own", Pin(test=f"skill:{skill.key}", options={"modifier": 2}, position=9))
    build = replace(build, damage={"physical": draw(st.integers(1, 12))}, state={"fired:p1": draw(st.integers(1, 9))})
    ledger = ()
    if not build.is_draft:
        build = replace(build, karma=draw(st.integers(-5, 500)), nuyen=draw(st.decimals(0, 10**6, places=2)))
        ledger = (Expense("2075-03-01T20:00:00+00:00", draw(NAMES), 3, Decimal("-12.50")),)
    switches = [setting.key for setting in content.settings.values() if setting.type == "switch"]
    rules = loaded.rules.updated(dict.fromkeys(draw(st.lists(st.sampled_from(switches), max_size=3)), True))
    return replace(loaded, build=build, rules=rules, story=draw(NAMES), ledger=ledger)


@pytest.mark.parametrize("system", SYSTEMS)
@SEEDED
@given(data=st.data())
def test_a_character_comes_back_unchanged(system, data):
    loaded = data.draw(characters(system))
    assert read_any_character(write_json(write_character(loaded)).encode()) == loaded


@pytest.mark.parametrize("system", SYSTEMS)
def test_exports_and_hand_written_files_fit_the_published_schema(system):
    validator = jsonschema.Draft202012Validator(schema_of("character"))
    for key, file in SYSTEMS[system].content.archetypes.items():
        export = json.loads(write_json(write_character(archetype(system, key, in_play=True))))
        assert not [error.message for each in (export, file) for error in validator.iter_errors(each)]
    assert not validator.is_valid(export | {"possessions": [{"kind": "gear", "name": "X", "entry": {"colour": 1}}]})


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=5), inner, max_size=2),
    max_leaves=4,
)


def places(value):
    """Every container in it, with each of its keys."""
    for key in value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ():
        yield value, key
        yield from places(value[key])


@pytest.mark.parametrize("system", SYSTEMS)
@settings(SEEDED, max_examples=60)
@given(position=st.integers(0, 10_000), value=JSON)
def test_a_spoilt_export_is_read_or_refused_with_a_cause(system, position, value):
    file = json.loads(write_json(write_character(archetype(system, "face", in_play=True))))
    found = list(places(file))
    holder, key = found[position % len(found)]
    holder[key] = value
    try:
        loaded = read_any_character(json.dumps(file).encode())
    except RuleError as error:
        cause = str(error)
    else:
        cause = loaded.system.sheet(loaded.build, loaded.rules).metatype
    assert cause


def test_an_edited_export_can_name_things_from_the_catalogue():
    file = write_character(archetype("sr5", "face", in_play=True))
    file["possessions"].append({"kind": "weapon", "name": "katana"})
    owned = read_any_character(write_json(file).encode()).build.owned("weapon")
    assert "Katana" in [item.entry.name for item in owned]


def test_state_that_play_cannot_leave_is_refused():
    file = write_character(archetype("sr3", "decker", in_play=True)) | {"state": {"matrix.host": 3}}
    with pytest.raises(RuleError, match="state: This is not what play leaves"):
        read_any_character(write_json(file).encode())


@pytest.mark.parametrize("name", NAMES_OF_SCHEMAS)
def test_the_schemas_in_the_manual_are_current(name):
    """Save /schemas/NAME.json over one that is not."""
    assert json.loads((Path(__file__).parents[2] / "docs" / "schemas" / f"{name}.json").read_text()) == schema_of(name)
