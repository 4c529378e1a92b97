"""SRA behind the Creation and Advancement protocols."""

from collections.abc import Mapping
from functools import partial

from rules.all_systems import goods
from rules.engine.base.text import Label
from rules.engine.building.creation import BuilderStep, Choice
from rules.engine.building.pricing import Pricing
from rules.engine.character.build import Build
from rules.engine.character.sheet import Sheet
from rules.engine.content.ruleset import Ruleset
from rules.engine.dice.sources import Dice
from rules.sr5_sra.building.interface import Sr5SraAdvancement
from rules.sr5_sra.building.lifestyles import itemized
from rules.sr5_sra.building.prices import in_play
from rules.sra.building import advancement
from rules.sra.building.choices import CHOICES, STEPS, choices_for, follow_change
from rules.sra.building.findings import findings_of
from rules.sra.building.pricing import possession_price, pricing_of
from rules.sra.sheet import attributes
from rules.sra.sheet.gear_rules import SRA


class SraCreation:
    steps: Mapping[str, BuilderStep] = STEPS
    all_choices: Mapping[str, Choice] = CHOICES

    choices = staticmethod(choices_for)
    metatype_table = staticmethod(attributes.metatype_table)
    follow_change = staticmethod(follow_change)
    pricing = staticmethod(pricing_of)
    price_of = staticmethod(possession_price)
    itemized = staticmethod(itemized)
    findings = staticmethod(findings_of)
    why_barred = staticmethod(partial(goods.why_barred, SRA))

    def from_file(self, build: Build, rules: Ruleset) -> Build:
        return build

    def entering_play(self, sheet: Sheet, pricing: Pricing, source: Dice) -> tuple[Build, Label]:
        return in_play(sheet.build, pricing), ""


class SraAdvancement(Sr5SraAdvancement):
    quote = staticmethod(advancement.quote)
    advance = staticmethod(advancement.advance)
