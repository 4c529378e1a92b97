"""The form for a possession: a stock entry, or one entered by hand with its effects."""

from collections.abc import Callable
from decimal import Decimal
from functools import partial
from itertools import zip_longest
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from characters.store import Runner
from rules.core import limits
from rules.core.catalogue import subjects
from rules.core.entries import Effect, Kind, Possession
from rules.core.errors import RuleError
from rules.core.schema import read_schema
from rules.core.text import msg
from rules.core.typed import read_decimal, read_integer, read_text


class TypedField(forms.Field):
    """Reads a value as people type it, with one of the readers of `rules.core.typed`."""

    def __init__(self, read: Callable[[object], Any], empty: Any, inputmode: str = "text", **kwargs: Any) -> None:
        kwargs.setdefault("widget", forms.TextInput({"inputmode": inputmode, "autocomplete": "off"}))
        super().__init__(required=False, **kwargs)
        self._read, self._empty = read, empty

    def to_python(self, value: Any) -> Any:
        try:
            return self._read(value) if str(value or "").strip() else self._empty
        except RuleError as error:
            raise forms.ValidationError(str(error)) from None


def _whole(label: Any, minimum: int, maximum: int, help_text: Any = "") -> TypedField:
    read = partial(read_integer, minimum=minimum, maximum=maximum)
    # A phone's numeric keypad has no minus sign.
    return TypedField(read, max(0, minimum), "text" if minimum < 0 else "numeric", label=label, help_text=help_text)


def _decimal(label: Any, maximum: int, places: int, help_text: Any = "") -> TypedField:
    read = partial(read_decimal, minimum=0, maximum=maximum, places=places)
    return TypedField(read, Decimal(0), "decimal", label=label, help_text=help_text)


def _words(label: Any, help_text: Any = "") -> TypedField:
    return TypedField(partial(read_text, longest=limits.NAME), "", label=label, help_text=help_text)


_OF_THE_POSSESSION = ("rating", "quantity", "subject", "once", "notes")
_BY_RATING = ("karma", "nuyen", "essence", "power_points", "availability")
_EFFECT_PARTS = ("target", "value", "per_rating", "condition", "group")


def _initial(item: Possession) -> dict[str, Any]:
    one = item.model_copy(update={"quantity": 1})
    prices = {name: f"{Decimal(getattr(one, name)):f}" if getattr(one, name) else "" for name in _BY_RATING}
    return {name: value for name, value in (dict(item.entry) | dict(item) | prices).items() if value}


class PossessionForm(forms.Form):
    name = _words(_("Name"))
    subject = forms.ChoiceField(label=_("For"))
    karma = _whole(_("Karma"), -1000, 1000, _("Negative for a quality that gives karma."))
    nuyen = _decimal(_("Price in nuyen"), limits.NUYEN, 2)
    essence = _decimal(_("Capacity used"), 100, 4, _("Its Essence cost in SR5."))
    power_points = _decimal(_("Power points"), 100, 4)
    # The books write a letter after it, which no rule here reads.
    availability = TypedField(lambda raw: read_integer(str(raw).rstrip("RFrf "), 0, 100), 0, label=_("Availability"))
    rating = _whole(_("Rating"), 0, limits.RATING)
    quantity = _whole(_("Quantity"), 1, limits.QUANTITY)
    skill = forms.ChoiceField(label=_("Rolled with"), required=False)
    specialization = _words(_("Specialization"), _("Adds its dice if the runner has it in that skill."))
    specialization.widget.attrs["list"] = "held-specializations"
    damage = _words(_("Damage"), _("As you want it shown: 8P · AP −1."))
    connection = _whole(_("Connection"), 1, 12)
    loyalty = _whole(_("Loyalty"), 1, 6)
    once = forms.BooleanField(label=_("For the next roll only"), required=False)
    notes = TypedField(
        partial(read_text, longest=limits.NOTE, lines=True), "", label=_("Notes"), widget=forms.Textarea({"rows": 2})
    )

    def __init__(self, runner: Runner, kind: Kind, item: Possession, data: QueryDict | None = None) -> None:
        """`item` is what is being changed, or the blank or stock one to start from."""
        entry = item.entry
        super().__init__(data, initial=_initial(item), auto_id="possession-%s", label_suffix="")
        self.item = item
        self.has_effects = "effects" in kind.fields and not entry.id
        offered = {"name", "notes", *kind.fields}
        if entry.id:
            wanted = {"quantity": "quantity" in kind.fields, "rating": entry.max_rating, "subject": entry.subject}
            offered = {"notes", *(name for name in wanted if wanted[name])}
            self.fields["rating"].help_text = _("From 1 to %(most)s.") % {"most": entry.max_rating}
        options: dict[str, list[tuple[str, Any]]] = {
            "subject": [(option.value, option.label) for option in subjects(runner.sheet, entry)],
            "skill": [("", "–"), *((key, line.name) for key, line in runner.sheet.skills.items())],
        }
        self.fields = {name: field for name, field in self.fields.items() if name in offered}
        for name, field in self.fields.items():
            if isinstance(field, forms.ChoiceField):
                field.choices = options[name]

    def possession(self) -> Possession:
        """Call it on a valid form."""
        own = {name: value for name, value in self.cleaned_data.items() if name in _OF_THE_POSSESSION}
        described = {name: value for name, value in self.cleaned_data.items() if name not in own}
        described |= {name: (value,) if value else () for name, value in described.items() if name in _BY_RATING}
        if self.has_effects:
            described["effects"] = self._effects()
        return self.item.model_copy(update={**own, "entry": self.item.entry.model_copy(update=described)})

    def _effects(self) -> tuple[Effect, ...]:
        data: Any = self.data
        rows = zip_longest(*(data.getlist(f"effect_{part}") for part in _EFFECT_PARTS), fillvalue="")
        effects: list[Effect] = []
        for position, (target, value, per_rating, condition, group) in enumerate(rows):
            if not target and not value.strip():
                continue
            try:
                if not target:
                    raise RuleError(msg("Pick what this effect changes."))
                if len(effects) == limits.EFFECTS:
                    raise RuleError(msg("An entry can have %(most)s effects at most.", most=limits.EFFECTS))
                row = {"target": target, "value": value, "condition": condition, "group": group}
                effects.append(read_schema(Effect, row | {"per_rating": bool(per_rating)}))
            except RuleError as error:
                raise RuleError(error.message, f"effect_value:{position}") from None
        return tuple(effects)
