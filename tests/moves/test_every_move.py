import pytest

from rules.sr3.settings.house_rules import PRESETS
from rules.systems import SYSTEMS
from tests.moves.harness import Played
from tests.moves.people import decker, person
from tests.moves.sr3.people import driver


def sturdy_target(table):
    if table.system.key == "sr3":
        return driver(table, automatic=True, ballistic=30, impact=30, damage={"physical": 1})
    return decker(table, automatic=True, armour=30)


def first_answer(step, target, boost):
    """Aims at the target wherever the form allows it, and picks something where it must."""
    for field in step.fields:
        if field.key == "target" and any(option.value == str(target.pk) for option in field.options):
            yield field.key, target.pk
        elif field.key == f"on-{target.pk}":
            yield field.key, "on" if field.type == "switch" else 1
        elif field.key == "entry":
            yield field.key, field.options[0].value
        elif field.key in boost:
            yield field.key, boost[field.key]


@pytest.mark.slow
@pytest.mark.django_db
@pytest.mark.parametrize(
    ("system", "preset", "archetype"),
    [
        (key, preset, name)
        for key, preset in (("sr5", ""), ("sra", ""), ("sr3", ""), ("sr3", "long-list"))
        for name in SYSTEMS[key].content.archetypes
    ],
)
def test_every_move_of_an_archetype_opens_and_plays_to_its_end(request, system, preset, archetype):
    table = request.getfixturevalue(system)
    for key, value in next((each.values for each in PRESETS if each.key == preset), {}).items():
        table.house_rule(key, value)
    actor = table.add_file(table.system.content.archetypes[archetype], damage={"physical": 2})
    target, actor.person = sturdy_target(table), table.gm
    dying = None if system == "sr3" else person(table, damage={"physical": 13})
    table.gm.do("campaigns:bring_in", table.row, runner=[actor.pk, target.pk])
    if table.system.fighting.hosts:
        table.gm.do("campaigns:add_host", table.row, name="Vault")
    # In SR3 the modifier is to the target number.
    boost = {"modifier": -20, "more-dice": 4} if system == "sr3" else {"modifier": 20}
    rows = [row for group in actor.groups.values() for row in group.moves]
    # Rest comes first, while the wounds are there.
    for move in [move.key for row in reversed(rows) for move in (row, *row.also)]:
        patient = dying if move == "stabilize" else target
        values = dict(first_answer(actor.step(move=move), patient, boost))
        assert table.gm.read("roll_options", actor, move=move, **values)
        table.gm.do("roll", actor, move=move, **values)
        card = Played(table, table.row.cards.latest("pk").pk)
        while awaited := card.row.state.awaited:
            card.answer(awaited[0].key, force=1, **boost)
        assert card.row.state.lines, move
