import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext


@pytest.mark.parametrize(
    "page", ["sheet", "gear", "history", "campaigns:table", "campaigns:log", "campaigns:recent", "list"]
)
def test_queries_do_not_grow_with_possessions_rolls_or_the_roster(cast, page):
    args = () if page == "list" else (cast.table if ":" in page else cast.runner,)

    def queries():
        cast.owner.read(page, *args)
        with CaptureQueriesContext(connection) as captured:
            cast.owner.read(page, *args)
        return len(captured)

    cast.owner.do("roll", cast.runner, test="skill:dodge")
    few = queries()
    for archetype in ("mage", "adept", "decker"):
        cast.owner.do("roll", cast.approved(cast.owner, archetype), test="skill:dodge")
        cast.gm.do("save_possession", cast.runner, entry="weapon.katana", gift="on")
    assert queries() == few
