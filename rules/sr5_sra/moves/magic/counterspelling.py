"""Resisting a spell, with the dice that a magician lends to it (SR5-MAG-6)."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from rules.core.fields import Field, Values, number_field, switch_field
from rules.core.harm import cannot_act
from rules.core.moves import PLAIN_RESISTANCE, Ask, Check, Way
from rules.core.run import Answer, Run
from rules.core.sheet import Sheet
from rules.core.targeting import area_fields, targets_in
from rules.core.terms import Term
from rules.core.text import Label, msg, plural
from rules.core.turns import OF_OTHERS, TURN, counted, is_fighting, raised
from rules.fifth.moves import defence, phases
from rules.fifth.moves.arms import Strike
from rules.fifth.moves.style import Style, switches

SPENT, GUARDS = TURN + "counterspelled", OF_OTHERS + "guarded"
_FROM = "counter-"
_RESIST = msg("Resist the spell")


def dice_left(style: Style, sheet: Sheet) -> int:
    if not style.value(sheet, "MAG") or sheet.condition:
        return 0
    return max(0, style.rating(sheet, "counterspelling") - counted(sheet.build, SPENT))


def guard(style: Style, run: Run) -> None:
    name, most = msg("Spell defence"), style.value(run.sheet(), "MAG") - 1

    def check(values: Values) -> Check:
        barred = phases.why_no_interrupt(run, run.actor, phases.INTERRUPT * bool(values["interrupt"]))
        if len(targets_in(values)) > most:
            barred = msg("This runner can cover %(most)s others at most.", most=most)
        note = msg("Whoever is ticked can add your dice to their own roll against a spell. You always can.")
        return Check(msg("Cover them"), notes=(note, *cannot_act(run.sheet())), barred=barred)

    interrupt = switch_field("interrupt", msg("As an interrupt, for 5 initiative"))
    answer = run.step("guard", run.actor, lambda: Ask(name, check, [*area_fields(run), interrupt]))
    run.title(lambda: name)
    covered = targets_in(answer.values)
    run.remember("guards", run.actor, {GUARDS: " ".join(map(str, covered)) or None})
    phases.interrupt(run, run.actor, phases.INTERRUPT * answer.number("interrupt"))
    run.note(plural("Covers %(count)s other.", "Covers %(count)s others.", len(covered)))


def _fields(style: Style, run: Run, who: int, lent: Values) -> list[Field]:
    """What a magician has `lent` to another target of the same spell costs nothing more."""
    guards = (g for g, build in run.builds.items() if g == who or str(who) in str(build.state.get(GUARDS, "")).split())
    return [
        number_field(f"{_FROM}{g}", msg("Spell defence: %(name)s", name=run.builds[g].name), 0, 0, most)
        for g in guards
        if (most := dice_left(style, run.sheet(g)) + int(lent.get(f"{_FROM}{g}", 0)))
    ]


def resist(style: Style, run: Run, who: int, attributes: Sequence[str], effect: str) -> Answer:
    """By Body or by mind, which someone who is down still does."""
    sheet = run.sheet(who)

    def check(values: Values, lent: list[Term]) -> Check:
        return style.unskilled(sheet, _RESIST, attributes, values, [effect], more=lent)

    return _step(style, run, who, check, lambda: (switches(sheet, effect), [Way(_RESIST)]))


def dodge(style: Style, run: Run, who: int, strike: Strike) -> Answer:
    """An indirect spell is an attack. Lent dice are rolled even for someone who makes no defence."""
    sheet = run.sheet(who)

    def check(values: Values, lent: list[Term]) -> Check:
        if values[defence.WAY] == defence.UNAWARE:
            is_covered = any(term.value for term in lent)
            return Check(_RESIST, PLAIN_RESISTANCE, dice=tuple(lent)) if is_covered else Check(msg("Make no defence"))
        more = [*defence.defence_terms(style, sheet, strike, values), *lent]
        roll = style.unskilled(sheet, _RESIST, ("REA", "INT"), values, [style.defence], more=more)
        return replace(roll, barred=phases.why_no_interrupt(run, who, defence.full_defence_cost(values)))

    def choices() -> tuple[list[Field], list[Way]]:
        fields, ways = defence.choices(style, sheet, {defence.NORMAL: _RESIST})
        return [*fields, *switches(sheet, style.defence)], ways

    answer = _step(style, run, who, check, choices)
    defence.settle(run, who, answer)
    return answer


def _step(
    style: Style,
    run: Run,
    who: int,
    own_check: Callable[[Values, list[Term]], Check],
    choices: Callable[[], tuple[list[Field], list[Way]]],
) -> Answer:
    """`own_check` is given the lent dice."""

    def ask() -> Ask:
        counters, (fields, ways) = _fields(style, run, who, _lent(run)), choices()

        def check(values: Values) -> Check:
            lent = [Term(field.label, int(values[field.key]), "SR5-MAG-6") for field in counters]
            return replace(own_check(values, lent), options={"resistance": True})

        for field in counters:
            label: Label = plural(
                "With %(count)s counterspelling die", "With %(count)s counterspelling dice", field.maximum
            )
            ways.insert(0 if run.parties[who].is_automatic else len(ways), Way(label, {field.key: field.maximum}))
        return Ask(_RESIST, check, [*counters, *fields], ways, reacts=True)

    answer = run.step("resist", who, ask)
    with run.shared():
        for key, dice in _lent(run).items():
            _spend(run, int(key.removeprefix(_FROM)), int(dice))
    return answer


def _lent(run: Run) -> dict[str, int]:
    """The most that each magician has given to any one target of this card."""
    lent: dict[str, int] = {}
    for step, values in run.card.answers.items():
        if not run.is_void(step):
            lent |= {key: max(lent.get(key, 0), int(n)) for key, n in values.items() if key.startswith(_FROM) and n}
    return dict(sorted(lent.items()))


def _spend(run: Run, who: int, dice: int) -> None:
    run.change(f"{_FROM}{who}", who, lambda s: raised(s.build, SPENT, dice * is_fighting(s.build)), amount=dice)
