"""What weighs on a defence in both systems (SR5-CBT-7 and 11)."""

from collections.abc import Iterator

from rules.core.fields import Field, Values, one_of, switch_field
from rules.core.sheet import Sheet
from rules.core.terms import Term
from rules.core.text import msg, plural
from rules.core.turns import TURN, counted
from rules.fifth.moves.arms import Strike
from rules.fifth.moves.phases import DEFENDED

RULE = "SR5-CBT-7"
WAY, UNAWARE = "way", "unaware"
ON_FULL_DEFENCE = TURN + "full_defence"
_COVER = {"0": msg("No cover"), "2": msg("Partial cover"), "4": msg("Good cover")}
_STANCES = {"running": (msg("At a run"), 2), "prone": (msg("Prone"), -2)}


def situation_fields() -> list[Field]:
    stances = (switch_field(key, name, seldom=True) for key, (name, _) in _STANCES.items())
    return [one_of("cover", msg("Cover"), _COVER), *stances]


def melee_weapons(sheet: Sheet) -> list[str]:
    """The keys of those in use."""
    return [
        key
        for key, item in sheet.build.possessions.items()
        if item.active and item.entry.skill in sheet.skills and item.entry.stats.keys().isdisjoint(("range", "modes"))
    ]


def defence_terms(sheet: Sheet, strike: Strike, values: Values) -> Iterator[Term]:
    yield from strike.defence
    if strike.is_melee:
        held = (int(sheet.build.possessions[key].entry.stats.get("reach", 0)) for key in melee_weapons(sheet))
        own = max(held, default=0) + sheet.bonuses.total("reach")
        yield Term(
            msg("Reach %(own)s against %(other)s", own=own, other=strike.reach), own - strike.reach, "SR5-CBT-11"
        )
    earlier = counted(sheet.build, DEFENDED)
    yield Term(plural("%(count)s earlier attack", "%(count)s earlier attacks", earlier), -earlier, RULE)
    yield Term(_COVER[str(values["cover"])], int(values["cover"]), RULE)
    yield from (Term(name, dice, RULE) for key, (name, dice) in _STANCES.items() if values.get(key))
