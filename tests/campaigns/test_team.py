from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from campaigns.payouts import Payout, shares_of
from characters.models import Event, OpenTest
from tests.cast import fresh, last_roll


@pytest.fixture
def team(cast):
    return [cast.runner, cast.approved(cast.fellow, "decker"), cast.approved(cast.fellow, "mage")]


def purses(team):
    return [(fresh(runner).karma, fresh(runner).nuyen) for runner in team]


def pay(cast, team, **form):
    return cast.gm.post("campaigns:pay", cast.table, runner=[runner.pk for runner in team], **form)


def test_a_request_reaches_those_asked_on_the_gms_terms(cast, team):
    vesper, latch, moth = team
    asked = {"test": "skill:perception", "threshold": 3, "modifier": -1, "audience": "private"}
    cast.gm.do("campaigns:ask", cast.table, runner=[vesper.pk, latch.pk], **asked)
    request = OpenTest.objects.get().pk
    assert "The GM asks for Perception Private Threshold 3, Modifier −1 3d ≤3" in cast.owner.read("sheet", vesper)
    assert "The GM asks" not in cast.fellow.read("sheet", moth)
    assert "did not ask" in cast.fellow.refused("roll", moth, open_test=request)[""]

    cast.owner.do("roll", vesper, open_test=request, test="skill:handguns", threshold=1, audience="table", dice="1 2 4")
    assert (last_roll().audience, last_roll().result.test.key) == ("private", "skill:perception")
    assert "already rolled" in cast.owner.refused("roll", vesper, open_test=request)[""]
    assert "The GM asks for" not in cast.owner.read("sheet", vesper)
    assert "Vesper 2 hits of 3 needed Failure waiting Roll for Latch" in cast.gm.read("campaigns:table", cast.table)
    assert "2 hits" not in cast.fellow.read("campaigns:table", cast.table)


def test_comparing_a_test(cast, team):
    roster = cast.gm.get("campaigns:table", cast.table, compare="skill:dodge").context["roster"]
    assert [str(pool.test.notation) for _, pool, _ in roster] == ["4d ≤2", "4d ≤3", "6d ≤3"]


@pytest.mark.rule("SRA-ATT-7")
def test_refreshing_returns_points_and_heals_nobody(cast, team):
    cast.owner.do("points", cast.runner, key="CHC", value=0)
    cast.owner.do("damage", cast.runner, key="stun", boxes=4)
    cast.gm.do("campaigns:refresh_points", cast.table)
    assert (fresh(cast.runner).sheet.points["CHC"].left, fresh(cast.runner).build.damage) == (3, {"stun": 4})
    cast.gm.do("undo", cast.table, event=Event.objects.get(kind="refresh").pk)
    assert fresh(cast.runner).sheet.points["CHC"].left == 0


def test_a_payout_with_exceptions_is_undone_whole_or_not_at_all(cast, team):
    before = purses(team)
    pay(cast, team, karma=6, nuyen="10 001 ¥", **{f"karma-{team[1].pk}": 0, f"nuyen-{team[2].pk}": "2,000"})
    paid = purses(team)
    assert [(k - k0, n - n0) for (k, n), (k0, n0) in zip(paid, before, strict=True)] == [
        (6, 4001),
        (0, 4000),
        (6, 2000),
    ]
    payout = Event.objects.get(kind="payout")
    assert "cannot be undone" in cast.gm.refused("undo", cast.table, event=payout.parts.first().pk)[""]

    cast.fellow.do("buy", team[2], what="skill", key="archery", rating=1)
    assert "Moth · Archery 1: 5 karma" in cast.gm.refused("undo", cast.table, event=payout.pk)[""]
    assert purses(team)[:2] == paid[:2]
    cast.fellow.do("undo", cast.table, event=Event.objects.get(kind="advance").pk)
    cast.gm.do("undo", cast.table, event=payout.pk)
    assert purses(team) == before


def test_a_payout_that_cannot_be_made_pays_nobody(cast, team):
    before = purses(team)
    assert pay(cast, team, nuyen=100, **{f"nuyen-{team[0].pk}": 101}).status_code == 422
    assert pay(cast, team[:1], nuyen=100, **{f"nuyen-{team[0].pk}": 99}).status_code == 422
    assert pay(cast, [*team, cast.outsider.runner()], karma=1).status_code == 422
    assert pay(cast, [], karma=1).status_code == 422
    assert purses(team) == before


@given(st.decimals(0, 10**9, places=2), st.integers(1, 12))
def test_nuyen_split_exactly_and_evenly(total, heads):
    shares = [nuyen for _, nuyen in shares_of(Payout("", range(heads), 0, total)).values()]
    assert sum(shares) == total
    assert max(shares) - min(shares) <= 1
    assert all(share == share.quantize(Decimal("0.01")) for share in shares)
