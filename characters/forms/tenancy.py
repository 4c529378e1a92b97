"""The part of a possession's form that gives the terms of a lifestyle, or of one of its options."""

from collections.abc import Mapping
from decimal import Decimal
from functools import partial
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from characters.forms.fields import TypedField, tick, whole
from rules.engine.base import limits
from rules.engine.base.parsing import read_decimal
from rules.engine.character.sheet import Sheet
from rules.engine.content.details.tenancy import ASPECTS, MOST_ROOMMATES, MOST_SHARE, Tenancy
from rules.engine.content.possessions import Possession

_PERIODS = [("month", _("Month")), ("week", _("Week")), ("day", _("Day"))]
_BOUGHT = {"area": _("Better area"), "comforts": _("Better comforts"), "security": _("Better security")}


def tenancy_fields(sheet: Sheet, item: Possession) -> dict[str, forms.Field]:
    stats, fields = item.entry.stats, dict[str, forms.Field]()
    if item.host or item.entry.needs_host:
        if "free_with" in stats:
            fields["in_nuyen"] = tick(_("Pay nuyen for it, even where lifestyle points would do"))
        return fields
    fields["period"] = forms.ChoiceField(
        label=_("Paid by the"),
        choices=_PERIODS,
        required=False,
        help_text=_("By the week or the day, “Months paid” counts weeks or days."),
    )
    for aspect in ASPECTS:
        lowest, _dash, highest = stats.get(aspect, "").partition("-")
        held = getattr(item.tenancy, aspect)
        if (most := max(held, min(int(highest) - int(lowest), limits.RATING) if lowest and highest else 0)) > 0:
            fields[aspect] = whole(_BOUGHT[aspect], 0, limits.RATING)
            steps = [(points, f"+{points}") for points in range(1, most + 1)]
            fields[aspect].widget = forms.Select(choices=[(0, _("As it comes")), *steps])
    if "rolled_points" in stats or item.tenancy.extra_points:
        fields["extra_points"] = whole(_("Lifestyle points rolled"), 0, limits.RATING, stats.get("rolled_points", ""))
    fields["roommates"] = whole(_("Roommates"), 0, MOST_ROOMMATES)
    read_share = partial(read_decimal, minimum=0, maximum=MOST_SHARE)
    fields["share"] = TypedField(read_share, Decimal(100), "decimal", label=_("Share paid, in percent"))
    fields["split"] = tick(_("The roommates pay their part"))
    if item.tenancy.trust_fund or any(target.startswith("trust_fund:") for target in sheet.bonuses.targets):
        fields["trust_fund"] = tick(_("A trust fund pays for it"))
    return fields


def tenancy_from(values: Mapping[str, Any], item: Possession) -> Tenancy:
    """`item` has the entry as it will be."""
    terms = {name: value for name, value in values.items() if name in Tenancy.model_fields}
    if terms.get("period") == item.entry.stats.get("period", "month"):
        terms["period"] = ""
    return item.tenancy.model_copy(update=terms)
