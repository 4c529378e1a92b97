"""How SRA plays the shared moves (SRA-CBT)."""

from dataclasses import replace
from functools import partial

from rules.core.fields import Values, one_of
from rules.core.moves import Ask, Check, Way
from rules.core.run import Answer, Run
from rules.core.sheet import Sheet
from rules.core.terms import Term, Total
from rules.core.text import Label, msg
from rules.fifth.moves import defence, phases
from rules.fifth.moves.arms import Strike
from rules.fifth.moves.defence import UNAWARE, WAY
from rules.fifth.moves.style import Style, hits_term, margin
from rules.sra.actions import UNARMED
from rules.sra.borrowing import ATTRIBUTE_OF, merged_attributes, merged_rating, skills_for
from rules.sra.dice import Throw
from rules.sra.edition import SRA
from rules.sra.joint import opposed
from rules.sra.paths import path_of, traits_of

RULE = "SRA-CBT-1"
_OPPOSED = {"opposed": True, "contributes": False}


class SraStyle(Style):
    edition = SRA
    unarmed_test = UNARMED
    defence = "skill:dodge"
    range_is_a_threshold = True
    can_improvise = True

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

    def from_fifth(self, attributes: dict[str, int], skill: int) -> tuple[dict[str, int], int]:
        return merged_attributes(attributes), merged_rating(skill)

    def free_options(self, dice: int) -> Values:
        return {"pool": dice, "resistance": True}

    def defend(self, run: Run, target: int, strike: Strike, attack: Answer) -> Total | None:
        needed = strike.threshold or 1
        by_range = Total.of(hits_term(attack), Term(msg("Threshold"), -needed, RULE))
        if by_range.value < 0:
            return by_range
        answer = run.step("defence", target, partial(_defence_ask, run, target, strike))
        if answer.text(WAY) == UNAWARE:
            run.note(msg("No defence."))
            return by_range if strike.threshold else Total.of(hits_term(attack))
        phases.count_defence(run, target)
        net = margin(attack, answer)
        if attack.result and answer.result and answer.result.test.key.startswith("skill:"):
            test = replace(answer.result.test, parameters=answer.result.test.parameters | _OPPOSED)
            answer.amend(opposed(replace(answer.result, test=test), attack.result))
            skills = (Throw.of(result.test.parameters).score(0) for result in (attack.result, answer.result))
            labels = (msg("The attacker's skill"), msg("The defender's skill"))
            net = margin(attack, answer).plus(
                Term(label, sign * skill, "SRA-TEST-10")
                for label, sign, skill in zip(labels, (1, -1), skills, strict=True)
            )
        if not net.value:
            return None
        return min(net, by_range, key=lambda total: total.value) if strike.threshold else net


def _defence_ask(run: Run, who: int, strike: Strike) -> Ask:
    sheet = run.sheet(who)
    names: dict[str, Label] = {key: sheet.skills[key].name for key in ("dodge", *(["melee"] * strike.is_melee))}
    names = dict(sorted(names.items(), key=lambda pair: -sheet.skills[pair[0]].skill.rating))
    names[UNAWARE] = msg("No defence")

    def check(values: Values) -> Check:
        if (way := str(values[WAY])) == UNAWARE:
            return Check(msg("Make no defence"))
        return Check(names[way], f"skill:{way}", dice=tuple(defence.defence_terms(sheet, strike, values)))

    ways = [Way(name, {WAY: key}) for key, name in names.items()]
    fields = [one_of(WAY, msg("Defence"), names), *defence.situation_fields()]
    return Ask(msg("Defence"), check, fields, ways[-1:] if sheet.condition else ways, reacts=True)
