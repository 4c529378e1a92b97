"""Resisting a spell, with the dice that a magician lends to it (SR5-MAG-6)."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from rules.core.fields import Field, Values, number_field, switch_field
from rules.core.moves import Ask, Check, Way
from rules.core.run import Answer, Run
from rules.core.sheet import Sheet
from rules.core.targeting import area_fields, targets_in
from rules.core.terms import Term
from rules.core.text import Label, msg, plural
from rules.core.turns import OF_OTHERS, TURN, counted, is_fighting, raised
from rules.fifth.moves import phases
from rules.fifth.moves.style import Style, switches

SPENT, GUARDS = TURN + "counterspelled", OF_OTHERS + "guarded"
_FROM = "counter-"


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
        return Check(msg("Cover them"), notes=(note,), barred=barred)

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


def resist(
    style: Style,
    run: Run,
    who: int,
    attributes: Sequence[str],
    effect: str,
    fields: Sequence[Field] = (),
    terms: Callable[[Values], Iterable[Term]] = lambda _: (),
) -> Answer:
    def ask() -> Ask:
        sheet, name = run.sheet(who), msg("Resist the spell")
        counters = _fields(style, run, who, _lent(run))

        def check(values: Values) -> Check:
            lent = (Term(field.label, int(values[field.key]), "SR5-MAG-6") for field in counters)
            roll = style.unskilled(sheet, name, attributes, values, [effect], more=[*terms(values), *lent])
            return replace(roll, options={"resistance": True})

        ways: list[Way] = [Way(name)]
        for field in counters:
            label: Label = plural(
                "With %(count)s counterspelling die", "With %(count)s counterspelling dice", field.maximum
            )
            ways.insert(0 if run.parties[who].is_automatic else len(ways), Way(label, {field.key: field.maximum}))
        return Ask(name, check, [*counters, *fields, *switches(sheet, effect)], ways, reacts=True)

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
