"""A campaign's log: filtered, paged, and exported as CSV."""

import csv
from collections.abc import AsyncIterator, Iterator
from datetime import UTC, datetime, time
from io import StringIO
from typing import Any

from asgiref.sync import sync_to_async
from django import forms
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.utils import translation
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from campaigns.access import campaign_seat
from campaigns.views.table import campaign_page
from characters.access import listed_characters
from characters.log import log_page
from characters.models import Event, Table
from characters.models.event import Events
from characters.web import page, problem

_GROUPS = {
    "rolls": (_("Rolls"), ("roll", "roll_change", "hidden_roll", "granted", "open_test")),
    "condition": (_("Damage, points and effects"), ("damage", "points", "spend", "refresh", "effect", "switch")),
    "ledger": (_("Karma and nuyen"), ("payout", "share", "advance", "proposal", "ledger")),
    "builds": (_("Builds and approvals"), ("created", "build", "profile", "waiver", "approval", "entered_play")),
    "table": (_("The table"), ("campaign", "member", "invitation", "move", "house_rules", "journal", "contact")),
    "undone": (_("Undoing"), ("undo",)),
}
_COLUMNS = "number time kind audience by character summary dice hits needed outcome karma nuyen withdrawn".split()  # noqa: SIM905
_CSV_BATCH = 1_000


class LogFilter(forms.Form):
    show = forms.ChoiceField(
        label=_("Show"), required=False, choices=[("", _("Everything")), *((k, v[0]) for k, v in _GROUPS.items())]
    )
    runner = forms.ChoiceField(label=_("Runner"), required=False)
    member = forms.ChoiceField(label=_("By"), required=False)
    since = forms.DateField(label=_("From"), required=False, widget=forms.DateInput({"type": "date"}))
    until = forms.DateField(label=_("Up to"), required=False, widget=forms.DateInput({"type": "date"}))

    def __init__(self, request: HttpRequest, table: Table) -> None:
        super().__init__(request.GET, label_suffix="")
        self.table = table
        fields: Any = self.fields
        runners = listed_characters().filter(table=table).order_by("name").values_list("pk", "name")
        fields["runner"].choices = [("", _("Any")), *runners]
        fields["member"].choices = [
            ("", _("Anyone")),
            *table.members.order_by("pk").values_list("user", "user__username"),
        ]

    def events(self) -> Events:
        if not self.is_valid():
            return Event.objects.none()
        asked = self.cleaned_data
        conditions = {
            "kind__in": asked["show"] and _GROUPS[asked["show"]][1],
            "character": asked["runner"],
            "actor": asked["member"],
            "created__gte": asked["since"] and datetime.combine(asked["since"], time.min, UTC),
            "created__lte": asked["until"] and datetime.combine(asked["until"], time.max, UTC),
        }
        return Event.objects.filter(table=self.table, **{key: value for key, value in conditions.items() if value})


@page
def log(request: HttpRequest, pk: int) -> HttpResponse:
    seat = campaign_seat(request.user, pk)
    form = LogFilter(request, seat.table)
    return campaign_page(request, seat, "log", form=form, log=log_page(request, form.events(), "number"))


@require_safe
def export(request: HttpRequest, pk: int) -> HttpResponse | StreamingHttpResponse:
    table = campaign_seat(request.user, pk).table
    form = LogFilter(request, table)
    if not form.is_valid():
        name, messages = next(iter(form.errors.items()))
        return problem(request, 422, f"{form[name].label}: {messages[0]}")
    events = form.events().visible_to(request.user).for_display().prefetch_related("ledger").order_by("number")
    headers = {"Content-Disposition": f'attachment; filename="campaign-{pk}-log.csv"', "Cache-Control": "no-store"}
    return StreamingHttpResponse(
        _stream(events, request.LANGUAGE_CODE), content_type="text/csv; charset=utf-8", headers=headers
    )


async def _stream(events: Events, language: str) -> AsyncIterator[str]:
    def batch(after: int) -> tuple[str, int]:
        found = list(events.filter(number__gt=after)[:_CSV_BATCH])
        with translation.override(language):
            return _lines(_row(event) for event in found), found[-1].number if found else 0

    # The byte-order mark is what makes Excel read it as UTF-8.
    text, last = "\ufeff" + _lines(iter([_COLUMNS])), -1
    while last:
        yield text
        text, last = await sync_to_async(batch)(last)


def _lines(rows: Iterator[list[Any]]) -> str:
    output = StringIO()
    csv.writer(output).writerows(rows)
    return output.getvalue()


def _as_text(value: object) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    text = str(value)
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _row(event: Event) -> list[Any]:
    roll = event.roll if event.kind == "roll" else None
    rolled: list[Any] = [""] * 4
    if roll:
        outcome = roll.result.outcome
        faces, tags = " ".join(str(die.face) for die in outcome.dice), ", ".join(str(tag.label) for tag in outcome.tags)
        rolled = [faces, outcome.hits, outcome.needed or "", tags]
    line = next(iter(event.ledger.all()), None)
    return [
        event.number,
        event.created.isoformat(timespec="seconds"),
        event.kind,
        event.audience,
        *map(_as_text, (event.actor or "", roll.who if roll else event.character_name, event.summary)),
        *rolled,
        *((line.karma, line.nuyen) if line else ("", "")),
        "voided" if roll and roll.voided else "undone" if event.is_undone else "",
    ]
