"""How SR5 plays the shared moves: its five defences, and Edge on the point of death (SR5-CBT-7, SR5-EDGE-6 and 8)."""

from dataclasses import replace
from functools import partial

from rules.core.fields import Values
from rules.core.moves import Ask, Check
from rules.core.run import Answer, Run
from rules.core.sheet import Sheet
from rules.core.terms import Term, Total
from rules.core.text import msg
from rules.fifth.condition import DEAD, MOST_INITIATIVE_DICE
from rules.fifth.moves import defence, phases
from rules.fifth.moves.arms import Strike
from rules.fifth.moves.defence import NORMAL, RULE, UNAWARE, WAY
from rules.fifth.moves.style import Style, margin, switches
from rules.fifth.weapons import weapon_at
from rules.sr5 import spends
from rules.sr5.actions import TRIGGER, UNARMED
from rules.sr5.edition import SR5
from rules.sr5.outcome import read_again
from rules.sr5.talents import talent_of, tradition_of

_INTERRUPTS = {"parry": msg("Parry"), "block": msg("Block"), "dodge": msg("Dodge")}


class Sr5Style(Style):
    edition = SR5
    unarmed_test = UNARMED
    defence = "test:defence"
    range_is_a_threshold = False
    has_full_defence = True
    unaware = msg("Unaware")

    def attribute_key(self, key: str) -> str:
        return key

    def skill_key(self, key: str) -> str:
        return key

    def drain_attributes(self, sheet: Sheet) -> tuple[str, str]:
        talent = talent_of(sheet.build)
        if self.has_resonance(sheet):
            return "RES", "WIL"
        return "WIL", "BOD" if talent and talent.key == "adept" else tradition_of(sheet.build)[1]

    def has_resonance(self, sheet: Sheet) -> bool:
        return bool(sheet.attributes["RES"].value)

    def blitz_dice(self, sheet: Sheet) -> int:
        return MOST_INITIATIVE_DICE

    def astral_dice(self, sheet: Sheet) -> int:
        return sheet.figures["astral_dice"].total.value

    def compare(self, first: Answer, second: Answer) -> Total:
        """A critical glitch by house rule, and a Smackdown, depend on the other side."""
        for mine, theirs in ((first, second), (second, first)):
            if mine is second or not second.spent(spends.SMACKDOWN.key):
                _judge(mine, theirs.hits, defends=mine is second)
        return margin(first, second)

    def defend(self, run: Run, target: int, strike: Strike, attack: Answer) -> Total | None:
        if not attack.hits:
            _judge(attack, 0, defends=False)
            return Total.of(Term(msg("No hits"), -1))
        answer = run.step("defence", target, partial(self._defence_ask, run, target, strike))
        defence.settle(run, target, answer, _cost(answer.values))
        net = self.compare(attack, answer)
        return net if net.value else None

    def _defence_ask(self, run: Run, who: int, strike: Strike) -> Ask:
        sheet = run.sheet(who)
        skills = _interrupt_skills(sheet) if strike.is_melee else {}
        interrupts = {key: phases.costing(_INTERRUPTS[key], phases.INTERRUPT) for key in skills}
        fields, ways = defence.choices(self, sheet, {NORMAL: msg("Defend"), **interrupts})

        def check(values: Values) -> Check:
            if (way := str(values[WAY])) == UNAWARE:
                return Check(msg("Make no defence"))
            more = [*defence.defence_terms(self, sheet, strike, values), *([skills[way]] if way in skills else [])]
            name = _INTERRUPTS.get(way, msg("Defence"))
            limit = sheet.figures["physical_limit"]
            return replace(
                self.unskilled(sheet, name, ("REA", "INT"), values, [self.defence], more=more),
                bar=(Term(limit.name, limit.total.value, RULE),) if way in skills else (),
                barred=phases.why_no_interrupt(run, who, _cost(values) + defence.full_defence_cost(values)),
            )

        return Ask(msg("Defence"), check, [*fields, *switches(sheet, self.defence)], ways, reacts=True)

    def after_harm(self, run: Run, who: int, *, was_up: bool) -> None:
        sheet = run.sheet(who)
        if run.parties[who].is_automatic:
            return
        with run.branch("trigger"):
            if run.is_answered("roll") or (was_up and sheet.condition and sheet.can_pay(spends.DEAD_MANS_TRIGGER)):
                name = spends.DEAD_MANS_TRIGGER.name
                ask = Ask(
                    spends.priced(spends.DEAD_MANS_TRIGGER), lambda _: Check(name, TRIGGER, threshold=3), optional=True
                )
                passed = run.step("roll", who, lambda: ask).hits >= 3
                run.note(msg("One last action, if any remains.") if passed else msg("No last action."), "edge")
        with run.branch("not-dead-yet"):
            if run.is_answered("burn") or (sheet.condition == DEAD and sheet.can_pay(spends.NOT_DEAD_YET)):
                name = spends.priced(spends.NOT_DEAD_YET)
                run.step("burn", who, lambda: Ask(name, lambda _: Check(name), optional=True))
                run.change("burnt", who, spends.not_dead_yet, msg("burns 1 Edge, and is not dead yet"), tone="edge")


def _judge(answer: Answer, against: int, *, defends: bool) -> None:
    if result := answer.result:
        answer.amend(read_again(result.with_throw(opposed=True, contributes=False, defends=defends, against=against)))


def _cost(values: Values) -> int:
    return phases.INTERRUPT * (values[WAY] in _INTERRUPTS)


def _interrupt_skills(sheet: Sheet) -> dict[str, Term]:
    held = {weapon_at(sheet, key).entry.skill for key in defence.melee_weapons(sheet)} - {"unarmed-combat"}
    best = max(sorted(held), key=lambda key: sheet.skills[key].rating, default="")
    lines = {
        way: sheet.skills.get(key)
        for way, key in (("parry", best), ("block", "unarmed-combat"), ("dodge", "gymnastics"))
    }
    return {way: Term(line.name, line.rating, RULE) for way, line in lines.items() if line and line.rating}
