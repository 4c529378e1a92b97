"""Turns the runner that was read from an unfinished save into a draft, or gives it the balances of that draft."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from rules.engine.base import limits
from rules.engine.base.fields import Values
from rules.engine.base.text import Label, karma_text, msg, nuyen_text
from rules.engine.building.pricing import Pricing
from rules.engine.character.build import DRAFT, Build
from rules.engine.content.ruleset import Ruleset
from rules.files.chummer.drafts.payments import with_payments
from rules.files.chummer.drafts.prices import SavePrices
from rules.files.chummer.drafts.settings import assumptions, budgets_of, with_metatypes_offer, with_method
from rules.files.chummer.effects.improvements import Improvements
from rules.files.chummer.save.node import Node
from rules.files.chummer.save.tally import Tally
from rules.files.chummer.skills import SkillReader
from rules.files.chummer.story import in_cents
from rules.sr5.building.pricing import pricing_of
from rules.sr5.sheet.calculation import sheet_of


@dataclass(frozen=True, slots=True)
class UnfinishedSave:
    save: Node
    attributes: Mapping[str, Node]
    improvements: Improvements
    skills: SkillReader
    sources: Mapping[str, Sequence[Node]]
    tally: Tally

    def as_draft(self, build: Build, rules: Ruleset) -> tuple[Build, Ruleset]:
        tally = self.tally
        tally.notes.insert(0, msg("It was still being built in Chummer. It comes as a draft, to be finished here."))
        build, rules = self._draft(build, rules, tally)
        if self._has_balances:
            tally.notes.extend(self._other_balances(pricing_of(sheet_of(build, rules))))
        return build, rules

    def _other_balances(self, pricing: Pricing) -> Iterator[Label]:
        karma, nuyen = self.save.whole("karma"), in_cents(self.save.number("nuyen"))
        negative, more = pricing.budgets["negative"], pricing.karma_left - karma
        if is_explained := more > 0 and more == -negative.left:
            yield msg(
                "Chummer had %(karma)s left. Here it has %(more)s more, as negative qualities above the cap of %(cap)s "
                "still refund their karma.",
                karma=karma_text(karma),
                more=karma_text(more),
                cap=negative.size,
            )
        if (more and not is_explained) or round(nuyen) != round(pricing.nuyen_left):
            yield msg(
                "Chummer had %(karma)s and %(nuyen)s left. Its house rules, or its older way of pricing a lifestyle, "
                "may explain the difference.",
                karma=karma_text(karma),
                nuyen=nuyen_text(nuyen),
            )

    def in_play(self, build: Build, rules: Ruleset) -> Build:
        notes = self.tally.notes
        notes.insert(0, msg("It was still being built in Chummer. It enters play with the karma and nuyen left."))
        if self._has_balances or not self.save.has("startingnuyen"):
            return build
        pricing = pricing_of(sheet_of(*self._draft(build, rules, None)))
        for left, worded in ((pricing.karma_left, karma_text), (pricing.nuyen_left, nuyen_text)):
            if left < 0:
                notes.append(msg("It has spent %(amount)s too much, and so has none left.", amount=worded(-left)))
        nuyen = in_cents(max(Decimal(0), min(pricing.nuyen_left, Decimal(limits.NUYEN))))
        return replace(build, karma=max(0, min(pricing.karma_left, limits.KARMA)), nuyen=nuyen)

    @property
    def _has_balances(self) -> bool:
        """Only older versions of Chummer store what is left before a runner is finished."""
        return self.save.has("buildkarma")

    def budgets(self, build: Build, rules: Ruleset) -> Values:
        return budgets_of(build, rules, self.save, self.improvements, self.sources)

    def _draft(self, build: Build, rules: Ruleset, prices_tally: Tally | None) -> tuple[Build, Ruleset]:
        save = self.save
        build = with_method(replace(build, stage=DRAFT, karma=0, nuyen=Decimal(0), spent={}), save)
        rules = with_metatypes_offer(build, rules.updated(self.budgets(build, rules)), save)
        self.tally.notes.extend(assumptions(build, rules, save))
        build = SavePrices(sheet_of(build, rules), save, self.improvements).applied(self.sources, prices_tally)
        return with_payments(sheet_of(build, rules), save, self.attributes, self.improvements, self.skills), rules
