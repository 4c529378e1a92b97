import pytest

from rules.systems import SYSTEMS
from tests.moves.harness import Played
from tests.moves.people import decker


def first_answer(step, target):
    """Aims at the target wherever the form allows it, and picks something where it must."""
    for field in step.fields:
        if field.key == "target" and any(option.value == str(target.pk) for option in field.options):
            yield field.key, target.pk
        elif field.key == f"on-{target.pk}":
            yield field.key, "on" if field.type == "switch" else 1
        elif field.key == "entry":
            yield field.key, field.options[0].value
        elif field.key == "modifier":
            yield field.key, 20


@pytest.mark.parametrize(
    ("system", "archetype"), [(key, name) for key in ("sr5", "sra") for name in SYSTEMS[key].content.archetypes]
)
def test_every_move_of_an_archetype_opens_and_plays_to_its_end(request, system, archetype):
    table = request.getfixturevalue(system)
    actor = table.add_file(table.system.content.archetypes[archetype], damage={"physical": 2})
    target, actor.person = decker(table, automatic=True, armour=30), table.gm
    table.gm.do("campaigns:bring_in", table.row, runner=[actor.pk, target.pk])
    rows = [row for group in actor.groups.values() for row in group.moves]
    # Rest comes first, while the wounds are there.
    for move in [move.key for row in reversed(rows) for move in (row, *row.also)]:
        values = dict(first_answer(actor.step(move=move), target))
        assert table.gm.read("roll_options", actor, move=move, **values)
        table.gm.do("roll", actor, move=move, **values)
        card = Played(table, table.row.cards.latest("pk").pk)
        while awaited := card.row.state.awaited:
            card.answer(awaited[0].key, force=1, modifier=20)
        assert card.row.state.lines, move
