"""The defences that are open to a target, and what weighs on them, in both systems (SR5-CBT-7 and 11)."""

from collections.abc import Iterable, Iterator, Mapping

from rules.core.fields import Field, Option, Values, choice_field, one_of, switch_field
from rules.core.moves import Way
from rules.core.run import Answer, Run
from rules.core.sheet import Sheet
from rules.core.terms import Term
from rules.core.text import Label, msg, plural
from rules.core.turns import TURN, counted, is_fighting, noted
from rules.fifth.moves import phases
from rules.fifth.moves.arms import Strike
from rules.fifth.moves.style import Style
from rules.fifth.weapons import weapon_at

RULE = "SR5-CBT-7"
WAY, NORMAL, UNAWARE = "way", "normal", "unaware"
_FULL = "full"
ON_FULL_DEFENCE = TURN + "full_defence"
_COVER = {"0": msg("No cover"), "2": msg("Partial cover"), "4": msg("Good cover")}
_STANCES = {"running": (msg("At a run"), 2), "prone": (msg("Prone"), -2)}


def only_way(label: Label, key: str, name: Label, others: Iterable[str]) -> tuple[list[Field], list[Way]]:
    """For someone who is down. A prompt that was drawn before still has the `others`, which all come to this."""
    return [choice_field(WAY, label, key, [Option(key, name, aliases=tuple(others))])], [Way(name, {WAY: key})]


def choices(style: Style, sheet: Sheet, names: Mapping[str, Label]) -> tuple[list[Field], list[Way]]:
    """For the defences that are named, and for making none. That is all that is left to someone who is down."""
    if sheet.condition:
        return only_way(msg("Defence"), UNAWARE, msg("No defence"), names)
    names = {**names, UNAWARE: style.unaware}
    fields, ways = [one_of(WAY, msg("Defence"), names)], [Way(name, {WAY: key}) for key, name in names.items()]
    fields.append(one_of("cover", msg("Cover"), _COVER))
    if style.has_full_defence and ON_FULL_DEFENCE not in sheet.build.state:
        full = phases.costing(msg("Full Defence"), phases.FULL_DEFENCE)
        ways.insert(1, Way(full, {_FULL: True}))
        fields.append(switch_field(_FULL, full, help=msg("Adds Willpower against every attack this turn.")))
    return [*fields, *(switch_field(key, name, seldom=True) for key, (name, _) in _STANCES.items())], ways


def melee_weapons(sheet: Sheet) -> list[str]:
    """The keys of those in use."""
    return [
        key
        for key, item in sheet.build.with_built_in().items()
        if item.active and item.entry.skill in sheet.skills and item.entry.stats.keys().isdisjoint(("range", "modes"))
    ]


def defence_terms(style: Style, sheet: Sheet, strike: Strike, values: Values) -> Iterator[Term]:
    yield from strike.defence
    if strike.is_melee:
        held = (int(weapon_at(sheet, key).entry.stats.get("reach", 0)) for key in melee_weapons(sheet))
        own = max(held, default=0) + sheet.bonuses.total("reach")
        yield Term(
            msg("Reach %(own)s against %(other)s", own=own, other=strike.reach), own - strike.reach, "SR5-CBT-11"
        )
    earlier = counted(sheet.build, phases.DEFENDED)
    yield Term(plural("%(count)s earlier attack", "%(count)s earlier attacks", earlier), -earlier, RULE)
    yield Term(_COVER[str(values["cover"])], int(values["cover"]), RULE)
    yield from (Term(name, dice, RULE) for key, (name, dice) in _STANCES.items() if values.get(key))
    if values.get(_FULL) or ON_FULL_DEFENCE in sheet.build.state:
        yield Term(msg("Full Defence"), style.value(sheet, "WIL"), RULE)


def full_defence_cost(values: Values) -> int:
    return phases.FULL_DEFENCE * (bool(values.get(_FULL)) and values[WAY] != UNAWARE)


def settle(run: Run, who: int, answer: Answer, interrupt: int = 0) -> None:
    """What the defence leaves on the defender. `interrupt` is its cost in initiative, Full Defence apart."""
    phases.interrupt(run, who, interrupt + full_defence_cost(answer.values))
    if full_defence_cost(answer.values):
        run.change(_FULL, who, lambda sheet: noted(sheet.build, ON_FULL_DEFENCE, is_fighting(sheet.build)))
    if answer.text(WAY) == UNAWARE:
        run.note(msg("No defence."))
    else:
        phases.count_defence(run, who)
