"""A campaign's log: filtered, paged, and exported as CSV."""

from datetime import UTC, datetime, time
from typing import Any

from django import forms
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from campaigns.access import campaign_seat
from campaigns.log_csv import csv_of
from campaigns.views.table import campaign_page
from characters.access import listed_characters, table_log, viewer_at
from characters.http.downloads import streamed
from characters.http.paging import PAGE_SIZE, position_in
from characters.http.responses import page, problem
from characters.models import Event, EventKind, Membership, Reveal
from characters.models.event import Events
from characters.models.event_kinds import LogGroup, kinds_where
from characters.presenters.log.pages import log_page


class LogFilter(forms.Form):
    show = forms.ChoiceField(label=_("Show"), required=False, choices=[("", _("Everything")), *LogGroup.choices])
    runner = forms.ChoiceField(label=_("Runner"), required=False)
    member = forms.ChoiceField(label=_("By"), required=False)
    since = forms.DateField(label=_("From"), required=False, widget=forms.DateInput({"type": "date"}))
    until = forms.DateField(label=_("Up to"), required=False, widget=forms.DateInput({"type": "date"}))

    def __init__(self, request: HttpRequest, seat: Membership) -> None:
        super().__init__(request.GET, label_suffix="")
        self.viewer, table = viewer_at(seat), seat.table
        fields: Any = self.fields
        known = listed_characters().filter(table=table).exclude(reveal="" if seat.is_gm else Reveal.HIDDEN)
        # A campaign can keep thousands of removed NPCs. The list has the latest, and a link can name any.
        lately = known.npcs().filter(archived=True).order_by("-pk").values("pk")[:PAGE_SIZE]
        chosen = [pk for pk in known.values_list("pk", flat=True) if str(pk) == request.GET.get("runner")]
        listed = known.filter(Q(archived=False) | Q(owner__isnull=False) | Q(pk__in=lately) | Q(pk__in=chosen))
        runners = listed.order_by("name").values_list("pk", "name")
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
            "kind__in": asked["show"] and kinds_where(lambda traits: traits.group == asked["show"]),
            "character": asked["runner"],
            "actor": asked["member"],
            "created__gte": asked["since"] and datetime.combine(asked["since"], time.min, UTC),
            "created__lte": asked["until"] and datetime.combine(asked["until"], time.max, UTC),
        }
        events = table_log(self.viewer).filter(**{key: value for key, value in conditions.items() if value})
        # One change of rules can leave a line on every sheet.
        return events if asked["runner"] else events.exclude(kind=EventKind.RULES_FELT)


@page
def log(request: HttpRequest, pk: int) -> HttpResponse:
    seat = campaign_seat(request.user, pk)
    form = LogFilter(request, seat)
    shown = log_page(form.events(), form.viewer, "number", position_in(request))
    return campaign_page(request, seat, "log", form=form, log=shown)


@require_safe
def export(request: HttpRequest, pk: int) -> HttpResponse | StreamingHttpResponse:
    form = LogFilter(request, campaign_seat(request.user, pk))
    if not form.is_valid():
        name, messages = next(iter(form.errors.items()))
        return problem(request, 422, f"{form[name].label}: {messages[0]}")
    pieces = csv_of(form.events().exclude(kind=EventKind.SYNC), form.viewer)
    return streamed(f"campaign-{pk}-log.csv", "text/csv; charset=utf-8", pieces)
