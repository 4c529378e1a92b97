import csv
from datetime import UTC, datetime

from characters.models import Event
from characters.operations.play import condition
from characters.storage.versions import version_of


def numbers(person, table, **query):
    return [event.number for event in person.get("campaigns:log", table, **query).context["log"].events]


def test_filters(cast):
    latch = cast.approved(cast.fellow, "decker")
    cast.owner.do("roll", cast.runner, test="skill:dodge")
    cast.gm.do("roll", latch, test="skill:dodge")
    cast.gm.do("damage", latch, key="stun", boxes=1)
    last = Event.objects.latest("pk").number
    Event.objects.filter(number=last).update(created=datetime(2021, 3, 4, 23, 30, tzinfo=UTC))
    assert numbers(cast.owner, cast.table, show="rolls") == [last - 1, last - 2]
    assert numbers(cast.owner, cast.table, show="rolls", runner=latch.pk) == [last - 1]
    assert numbers(cast.owner, cast.table, show="rolls", member=cast.owner.user.pk) == [last - 2]
    assert numbers(cast.owner, cast.table, since="2021-03-04", until="2021-03-04") == [last]
    assert "Enter a valid date" in cast.owner.read("campaigns:log", cast.table, until="soon")


def test_pages_and_the_export_hold_every_event_once(cast, monkeypatch):
    monkeypatch.setattr("characters.presenters.log.lines.BATCH", 30)
    for step in (1, -1) * 45:
        condition.take_damage(cast.owner.actor, cast.runner.pk, "stun", step)
    everything = list(range(1, cast.table.events.count() + 1))
    paged, before = [], ""
    while before is not None:
        page = cast.gm.get("campaigns:log", cast.table, before=before).context["log"]
        paged, before = paged + [event.number for event in page.events], page.older
    assert paged[::-1] == everything
    assert [int(row["number"]) for row in csv.DictReader(cast.gm.export(cast.table).splitlines())] == everything


def test_the_export_has_dice_and_amounts_and_keeps_text_as_text(cast):
    cast.owner.do("set_line", cast.runner, key="name", text='=SUM(1,"é")', version=version_of("Vesper"))
    cast.owner.do("roll", cast.runner, test="skill:influence", dice="1 2 6 6")
    cast.owner.do("ledger", cast.runner, nuyen="12,5", reason="@taxi")
    *_, roll, expense = csv.DictReader(cast.owner.export(cast.table).splitlines())
    assert [roll[key] for key in ("character", "dice", "hits", "outcome")] == [
        '\'=SUM(1,"é")',
        "1 2 6 6",
        "2",
        "Success, Complication",
    ]
    assert (expense["summary"][:6], expense["nuyen"]) == ("'@taxi", "-12.50")


def test_the_export_gives_a_runners_opening_balance_only_to_its_player_and_the_gm(cast):
    shown = {role: getattr(cast, role).export(cast.table) for role in ("gm", "owner", "fellow")}
    assert {role for role, text in shown.items() if ",4,125.00," in text} == {"gm", "owner"}
