"""SR5 behind the Creation and Advancement protocols."""

from collections.abc import Mapping

from rules.all_systems.building import metatype_table
from rules.engine.building.creation import BuilderStep, Choice
from rules.sr5.building import advancement, lifecycle
from rules.sr5.building.choices import CHOICES, STEPS, choices_for, follow_change
from rules.sr5.building.findings import findings_of, why_barred
from rules.sr5.building.pricing import possession_price, pricing_of
from rules.sr5_sra.building.interface import Sr5SraAdvancement
from rules.sr5_sra.building.lifestyles import itemized


class Sr5Creation:
    steps: Mapping[str, BuilderStep] = STEPS
    all_choices: Mapping[str, Choice] = CHOICES

    choices = staticmethod(choices_for)
    metatype_table = staticmethod(metatype_table)
    follow_change = staticmethod(follow_change)
    pricing = staticmethod(pricing_of)
    price_of = staticmethod(possession_price)
    itemized = staticmethod(itemized)
    findings = staticmethod(findings_of)
    why_barred = staticmethod(why_barred)
    from_file = staticmethod(lifecycle.from_file)
    entering_play = staticmethod(lifecycle.entering_play)


class Sr5Advancement(Sr5SraAdvancement):
    quote = staticmethod(advancement.quote)
    advance = staticmethod(advancement.advance)
