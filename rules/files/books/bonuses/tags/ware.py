"""Tags about Essence, implants, skillsofts and lifestyles."""

from collections.abc import Mapping

from rules.engine.base.text import msg
from rules.files.books.bonuses.bonus import Bonus, BonusReader
from rules.files.books.reading import Reading
from rules.sr5_sra.building.lifestyles import PERCENT, TRUST_FUND, level_of

_LARGEST_EFFECT = 100
_FUNDED = {"1": "middle", "2": "low", "3": "high", "4": "middle"}


def _lifestyle_cost(bonus: Bonus, reading: Reading) -> None:
    target, name = PERCENT, bonus.node.element.get("lifestyle", "")
    percent = (bonus.values(bonus.node.own_text) or [0])[0]
    if name:
        if not (lifestyle := next((each for each in reading.core.named(name) if each.kind == "lifestyle"), None)):
            bonus.by_hand(msg("A %(name)s lifestyle costs %(percent)s%% more", name=name, percent=percent))
            return
        target = f"{PERCENT}:{level_of(lifestyle)}"
    if percent <= _LARGEST_EFFECT:
        bonus.add(target, bonus.node.own_text)
        return
    for done in range(0, min(percent, 10 * _LARGEST_EFFECT), _LARGEST_EFFECT):
        bonus.add(target, str(min(_LARGEST_EFFECT, percent - done)))


def _trust_fund(bonus: Bonus, reading: Reading) -> None:
    bonus.add(f"{TRUST_FUND}:{_FUNDED.get(bonus.node.own_text, 'middle')}", per_rating=False)


READERS: Mapping[str, BonusReader] = {
    "lifestylecost": _lifestyle_cost,
    "basiclifestylecost": _lifestyle_cost,
    "trustfund": _trust_fund,
}
