"""How SRA plays the shared moves (SRA-CBT)."""

from functools import partial

from rules.core.effects import Bonuses
from rules.core.fields import Values
from rules.core.moves import Ask, Check
from rules.core.run import Answer, Run
from rules.core.sheet import Sheet
from rules.core.targeting import targets_in
from rules.core.temporary import UNEXPLAINED
from rules.core.terms import Term, Total
from rules.core.text import Label, msg
from rules.fifth.moves import defence
from rules.fifth.moves.arms import Strike
from rules.fifth.moves.defence import UNAWARE, WAY
from rules.fifth.moves.style import Style, hits_term, margin
from rules.sra.actions import UNARMED
from rules.sra.borrowing import ATTRIBUTE_OF, merged_attributes, merged_rating, skills_for
from rules.sra.dice import Throw
from rules.sra.edition import SRA
from rules.sra.follow_ups import CRITICAL
from rules.sra.joint import opposed
from rules.sra.outcome import Reading, read_again
from rules.sra.paths import path_of, traits_of

RULE = "SRA-CBT-1"


class SraStyle(Style):
    edition = SRA
    unarmed_test = UNARMED
    defence = "skill:dodge"
    range_is_a_threshold = True
    can_improvise = True
    unaware = msg("No defence")

    def attribute_key(self, key: str) -> str:
        return ATTRIBUTE_OF.get(key, key)

    def skill_key(self, key: str) -> str:
        return skills_for(key)[0]

    def drain_attributes(self, sheet: Sheet) -> tuple[str, str]:
        return "WIL", "CHA"

    def has_resonance(self, sheet: Sheet) -> bool:
        return bool(path_of(sheet.build)) and "resonance" in traits_of(sheet.build)

    def blitz_dice(self, sheet: Sheet) -> int:
        return sheet.attributes["CHC"].value

    def initiative_anywhere(self, sheet: Sheet) -> list[Term]:
        owned = sheet.build.possessions.items()
        criticals = {key: item for key, item in owned if item.entry.id in (CRITICAL, UNEXPLAINED)}
        return Bonuses(criticals).terms("initiative")

    def from_fifth(self, attributes: dict[str, int], skill: int) -> tuple[dict[str, int], int]:
        return merged_attributes(attributes), merged_rating(skill)

    def free_options(self, dice: int) -> Values:
        return {"pool": dice, "resistance": True}

    def compare(self, first: Answer, second: Answer) -> Total:
        """An area spell passes or fails for each target, so any hit still earns its critical."""
        if len(targets_in(first.values)) < 2:
            _judge(first, second.hits + 1)
        return margin(first, second)

    def defend(self, run: Run, target: int, strike: Strike, attack: Answer) -> Total | None:
        needed = strike.threshold or 1
        _judge(attack, needed)
        if attack.hits < needed:
            return _over(attack, needed)
        answer = run.step("defence", target, partial(_defence_ask, self, run, target, strike))
        defence.settle(run, target, answer)
        if answer.text(WAY) == UNAWARE:
            return _over(attack, needed) if strike.threshold else Total.of(hits_term(attack))
        is_skilled = answer.result is not None and answer.result.test.key.startswith("skill:")
        lead = _skill(attack) - _skill(answer) if is_skilled else 0
        _judge(attack, max(needed, _before_reward(answer) - lead + 1))
        net = margin(attack, answer)
        if attack.result and answer.result and is_skilled:
            answer.amend(opposed(answer.result.with_throw(opposed=True, contributes=False), attack.result))
            net = margin(attack, answer).plus(
                [
                    Term(msg("The attacker's skill"), _skill(attack), "SRA-TEST-10"),
                    Term(msg("The defender's skill"), -_skill(answer), "SRA-TEST-10"),
                ]
            )
        if not net.value:
            return None
        return min(net, _over(attack, needed), key=lambda total: total.value) if strike.threshold else net


def _over(attack: Answer, needed: int) -> Total:
    return Total.of(hits_term(attack), Term(msg("Threshold"), -needed, RULE))


def _skill(answer: Answer) -> int:
    return Throw.of(answer.result.test.parameters).score(0) if answer.result else 0


def _before_reward(answer: Answer) -> int:
    if answer.result and Reading.of(answer.result.outcome).reward == "hits":
        return answer.hits - int(answer.result.outcome.extras["critical"])
    return answer.hits


def _judge(attack: Answer, needed: int) -> None:
    """Its critical and its mishap depend on passing, which takes the threshold and beating any defence."""
    if result := attack.result:
        attack.amend(read_again(result.with_throw(threshold=needed)))


def _defence_ask(style: Style, run: Run, who: int, strike: Strike) -> Ask:
    sheet = run.sheet(who)
    names: dict[str, Label] = {key: sheet.skills[key].name for key in ("dodge", *(["melee"] * strike.is_melee))}
    names = dict(sorted(names.items(), key=lambda pair: -sheet.skills[pair[0]].rating))

    def check(values: Values) -> Check:
        if (way := str(values[WAY])) == UNAWARE:
            return Check(msg("Make no defence"))
        concern = "parry" if way == "melee" else "melee" if strike.is_melee else "ranged"
        dice = tuple(defence.defence_terms(style, sheet, strike, values))
        return Check(names[way], f"skill:{way}", concerns=(concern,), dice=dice)

    return Ask(msg("Defence"), check, *defence.choices(style, sheet, names), reacts=True)
