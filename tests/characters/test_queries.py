from characters.models import Membership
from characters.queries import compiled_once


def test_a_query_is_built_once_and_answers_for_each_set_of_values(cast):
    built = []

    @compiled_once
    def seats(table_id, role):
        built.append(role)
        return Membership.objects.select_related("user").filter(role=role, table=table_id, table__is_solo=False)

    def names(*values):
        return sorted(seat.user.username for seat in seats(*values))

    assert names(cast.table.pk, "gm") == ["gina"]
    assert names(cast.table.pk, "player") == ["felix", "olive"]
    assert names(cast.table.pk + 1, "gm") == names(cast.table.pk, "' OR 1=1 --") == []
    assert len(built) == 1
