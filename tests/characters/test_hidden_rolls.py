import pytest

from characters.models import OpenTest
from tests.cast import last_roll, text_of

RESULT = "5 hits"


def pages_of(cast, person):
    pages = [person.read(f"campaigns:{page}", cast.table) for page in ("table", "recent", "log")]
    pages += [person.read("sheet", cast.runner), person.export(cast.table).replace(",5,1,", RESULT)]
    return " ".join([*pages, text_of(person.get("history", cast.runner))])


@pytest.mark.parametrize(
    ("roller", "audience", "readers"),
    [
        ("owner", "table", {"gm", "owner", "fellow"}),
        ("owner", "private", {"gm", "owner"}),
        ("owner", "gm", {"gm"}),
        ("gm", "private", {"gm"}),
        ("gm", "gm", {"gm"}),
    ],
)
def test_who_reads_a_result(cast, roller, audience, readers):
    answer = getattr(cast, roller).do("roll", cast.runner, test="skill:dodge", dice="2 2 2 2 2 4", audience=audience)
    assert (RESULT in text_of(answer)) == (roller in readers)
    assert {role for role in ("gm", "owner", "fellow") if RESULT in pages_of(cast, getattr(cast, role))} == readers


def test_a_blind_roll_cannot_be_reached_by_repeating_it_following_it_up_or_leaving(cast):
    blind = {"test": "skill:dodge", "dice": "2 2 2 2 2 4", "audience": "gm", "action_key": "the-same-tap"}
    for _ in range(2):
        assert text_of(cast.owner.do("roll", cast.runner, **blind)) == "× Rolled blind: only the GM sees the result."
    assert cast.owner.post("follow_up", cast.table, roll=last_roll().pk, key="second-chance").status_code == 404
    cast.gm.do("follow_up", cast.table, roll=last_roll().pk, key="second-chance", dice="2")
    cast.owner.do("withdraw", cast.runner)
    history = cast.owner.read("history", cast.runner)
    assert "Made a hidden roll" in history
    assert "hits" not in history


def test_a_blind_request_does_not_give_its_threshold_away(cast):
    seen = []
    for threshold in (1, 4):
        cast.gm.do(
            "campaigns:ask", cast.table, test="skill:dodge", runner=cast.runner.pk, threshold=threshold, audience="gm"
        )
        request = OpenTest.objects.latest("pk").pk
        panel = cast.owner.get("roll_options", cast.runner, open_test=request).content.decode()
        seen.append(panel.replace(f'name="open_test" value="{request}"', ""))
    assert seen[0] == seen[1]
    assert "Threshold" not in pages_of(cast, cast.owner)
