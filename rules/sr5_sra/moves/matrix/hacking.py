"""Brute Force, Hack on the Fly and Data Spike, with marks (SR5-MTX-1 to 3, SRA-CBT-3)."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.core.errors import RuleError
from rules.core.fields import Field, Values, number_field, one_of
from rules.core.moves import Ask, Check
from rules.core.run import Answer, Run
from rules.core.sheet import Sheet
from rules.core.targeting import TARGET, target_field
from rules.core.terms import Term, Total
from rules.core.text import Label, in_english, msg, plural, rated
from rules.core.turns import COMPLEX, MODE, counted, raised
from rules.core.typed import read_name
from rules.fifth import persona as personas
from rules.fifth.condition import is_gone
from rules.fifth.moves import marks, overwatch, phases
from rules.fifth.moves.overwatch import persona_of
from rules.fifth.moves.style import Style, hits_term
from rules.fifth.persona import ATTACK, FIREWALL, HOT, SLEAZE, matrix_boxes

RULE = "SR5-MTX-2"
HARMED = "matrix.harmed"
_HOT_SIM_DICE = 2
_MARK_DAMAGE = 2
_FOR_MARKS = {1: 0, 2: -4, 3: -10}


@dataclass(frozen=True, slots=True)
class Hack:
    name: Label
    skill: str
    limit: str
    resisted_by: str
    harms: bool = False


HACKS = {
    "brute-force": Hack(msg("Brute Force"), "cybercombat", ATTACK, "WIL"),
    "hack-on-the-fly": Hack(msg("Hack on the Fly"), "hacking", SLEAZE, "INT"),
    "data-spike": Hack(msg("Data Spike"), "cybercombat", ATTACK, "INT", harms=True),
}


def _fields(style: Style, run: Run, hack: Hack) -> Iterator[Field]:
    online = (who for who in run.others() if overwatch.online(style, run.sheet(who)))
    yield target_field(run, msg("A device or host"), online, remembers=False)
    yield Field(
        key="icon", label=msg("Its name"), type="text", default=str(run.sheet().build.state.get("matrix.icon", ""))
    )
    yield number_field("device", msg("Its rating"), 3, 1, 30)
    yield number_field("firewall", msg("Its Firewall"), 0, 0, 30, help=msg("0 for the same as its rating."))
    if not hack.harms:
        counts = {
            str(n): rated(plural("%(count)s mark", "%(count)s marks", n), dice) if dice else msg("1 mark")
            for n, dice in _FOR_MARKS.items()
        }
        yield one_of("marks", msg("Marks"), counts)


def _why_not(sheet: Sheet, values: Values) -> Label:
    """Devices with no name cannot be told apart, so they are let through."""
    name = "" if int(values[TARGET]) else str(values["icon"])
    if name and counted(sheet.build, HARMED + marks.icon_of(0, name)) >= matrix_boxes(int(values["device"])):
        return msg("%(name)s is bricked. For another device, type another name.", name=name)
    return ""


def _ask(style: Style, run: Run, hack: Hack) -> Ask:
    sheet = run.sheet()
    if not (persona := persona_of(style, sheet)) or hack.limit not in persona.figures:
        raise RuleError(msg("That takes a cyberdeck or a living persona."))

    def check(values: Values) -> Check:
        count = int(values.get("marks", 1))
        dice = (
            Term(msg("Hot-sim"), _HOT_SIM_DICE * (sheet.build.state.get(MODE) == HOT), "SR5-MTX-1"),
            Term(plural("%(count)s mark", "%(count)s marks", count), _FOR_MARKS[count], RULE),
        )
        return Check(
            hack.name,
            style.test(hack.skill),
            concerns=(hack.skill, in_english(hack.name)),
            dice=dice,
            bar=persona.total(hack.limit, sheet.bonuses).terms,
            notes=tuple(phases.warnings(run, COMPLEX)),
            barred=msg("The deck is bricked.") if overwatch.is_bricked(sheet, persona) else _why_not(sheet, values),
        )

    return Ask(hack.name, check, list(_fields(style, run, hack)))


def hack(style: Style, run: Run) -> None:
    action = read_name(run.argument, HACKS, msg("Matrix action"))
    attempt = run.step("hack", run.actor, lambda: _ask(style, run, action))
    run.title(lambda: action.name)
    phases.act(run, COMPLEX)
    target = attempt.number(TARGET)
    run.remember("icon", run.actor, {"matrix.icon": attempt.text("icon") or None, overwatch.WATCHED: True})
    if target:
        run.heading(target)
    defence = _defence(style, run, action, attempt, target)
    net = run.number("net", msg("Net hits"), style.compare(attempt, defence))
    with run.branch("outcome"):
        if net > 0 and action.harms:
            _spike(style, run, attempt, target, net)
        elif net > 0:
            marks.place(run, target, attempt.text("icon"), attempt.number("marks"))
        elif action.limit == SLEAZE:
            marks.give_away(run, target, attempt.text("icon"))
        elif net:
            run.heading(run.actor)
            overwatch.take_matrix_damage(style, run, run.actor, -net)
        else:
            run.note(msg("It fails."))
    overwatch.watch(style, run, Total.of(hits_term(defence)))


def _firewall(attempt: Answer) -> int:
    return attempt.number("firewall") or attempt.number("device")


def _defence(style: Style, run: Run, hack: Hack, attempt: Answer, target: int) -> Answer:
    name = msg("Matrix defence")
    if not target:
        return run.opposition("defence", name, style.free_options(attempt.number("device") + _firewall(attempt)))

    def check(values: Values) -> Check:
        sheet = run.sheet(target)
        persona = persona_of(style, sheet)
        more = persona.total(FIREWALL, sheet.bonuses).terms if persona else ()
        if persona and is_gone(sheet):
            rating = Term(msg("Device rating"), persona.rating, "SR5-NET-2")
            return style.unskilled(sheet, name, (), values, more=(rating, *more), resists=True)
        return style.unskilled(sheet, name, [hack.resisted_by], values, more=more)

    return run.step("defence", target, lambda: Ask(name, check, reacts=True))


def _spike(style: Style, run: Run, attempt: Answer, target: int, net: int) -> None:
    icon = marks.icon_of(target, attempt.text("icon"))

    def base() -> Total:
        sheet = run.sheet()
        persona, held = persona_of(style, sheet), marks.held_on(sheet.build, icon)
        attack = persona.total(personas.ATTACK, sheet.bonuses) if persona else Total()
        return attack.plus([Term(plural("%(count)s mark", "%(count)s marks", held), _MARK_DAMAGE * held, RULE)])

    value = run.number("damage", msg("Matrix damage"), run.keep("base", Total, base).plus([Term(msg("Net hits"), net)]))
    if target:
        overwatch.resist_matrix_damage(style, run, target, value)
        return
    rating = attempt.number("device")
    resisted = run.opposition("soak", msg("Resist Matrix damage"), style.free_options(rating + _firewall(attempt)))
    boxes = overwatch.boxes_left(run, value, resisted)
    total = boxes + run.keep("earlier", int, lambda: counted(run.sheet().build, HARMED + icon))
    run.change("harmed", run.actor, lambda sheet: raised(sheet.build, HARMED + icon, boxes), amount=boxes)
    size = matrix_boxes(rating)
    run.note(msg("%(filled)s of its %(size)s boxes are filled.", filled=min(total, size), size=size), "harm")
    if total >= size:
        run.note(msg("Bricked."), "harm")
