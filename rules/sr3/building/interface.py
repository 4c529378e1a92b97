"""SR3 behind the Creation and Advancement protocols."""

from collections.abc import Mapping

from rules.all_systems.building import metatype_table
from rules.engine.base.fields import Field, Values, number_field
from rules.engine.base.terms import Term, Total
from rules.engine.base.text import msg
from rules.engine.building.creation import BuilderStep, Choice
from rules.engine.character.sheet import Sheet
from rules.engine.content.possessions import Possession
from rules.sr3.building import advancement
from rules.sr3.building.choices import CHOICES, STEPS, choices_for, entering_play, follow_change, from_file
from rules.sr3.building.findings import findings_of, why_barred
from rules.sr3.building.pricing import possession_price, pricing_of


class Sr3Creation:
    steps: Mapping[str, BuilderStep] = STEPS
    all_choices: Mapping[str, Choice] = CHOICES

    choices = staticmethod(choices_for)
    metatype_table = staticmethod(metatype_table)
    follow_change = staticmethod(follow_change)
    pricing = staticmethod(pricing_of)
    price_of = staticmethod(possession_price)
    findings = staticmethod(findings_of)
    why_barred = staticmethod(why_barred)
    from_file = staticmethod(from_file)
    entering_play = staticmethod(entering_play)

    def itemized(self, sheet: Sheet, item: Possession) -> None:
        return None


class Sr3Advancement:
    earned = staticmethod(advancement.earned)
    quote = staticmethod(advancement.quote)
    advance = staticmethod(advancement.advance)

    def sale_fields(self, sheet: Sheet) -> list[Field]:
        return [number_field("share", msg("Percent of its price"), 30, 0, 100, help=msg("As agreed with the GM."))]

    def sale_share(self, sheet: Sheet, values: Values) -> Total:
        return Total.of(Term(msg("As agreed"), int(values["share"])))
