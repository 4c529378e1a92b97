"""A system test: the decker rolls, the host and its IC answer, and the tally moves (MAT-5 to 7, MX-5 to 10, HR-01)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

from rules.core.build import Build
from rules.core.changes import put
from rules.core.fields import Field, Values, one_of
from rules.core.moves import Ask, Check
from rules.core.run import Answer, Run
from rules.core.sheet import Sheet
from rules.core.terms import Term, Total
from rules.core.text import msg
from rules.core.turns import COMPLEX
from rules.sr3.dice import LOWEST_TARGET
from rules.sr3.dice_pools import HACKING
from rules.sr3.matrix import damage, link, operations, rolls, tally
from rules.sr3.matrix.achievements import achieve
from rules.sr3.matrix.host import DOWN, QUICK, SUBSYSTEMS, WIPED, Host
from rules.sr3.matrix.operations import BY_SUBSYSTEM, FILE, OPERATIONS
from rules.sr3.matrix.sheaf import Step
from rules.sr3.moves.checks import base
from rules.sr3.skills import rank_of

UNOPPOSED, ONES = "unopposed-tests", "ones-add-tally"
_FITTING, _NONE = "fitting", "none"
_DECKING = ("decking",)
_UNSUITED = msg("That is not the usual utility for this test. The GM says whether it counts.")


@dataclass(frozen=True, slots=True)
class Intruder:
    """As it was when it rolled."""

    detection: Total
    computer: int
    toughness: int
    """MPCP + Hardening."""
    state: dict[str, bool | int | str]


def _intruder(sheet: Sheet) -> Intruder:
    deck = link.deck_in_use(sheet)
    detection = deck.detection.at_least(LOWEST_TARGET, msg("It is never below 2"))
    return Intruder(detection, rank_of(sheet.skills["computer"]), deck.mpcp + deck.hardening, dict(sheet.build.state))


def _suited(values: Values) -> str:
    """The sort of utility that the test calls for. Another subsystem than the usual one brings its own."""
    operation, named = OPERATIONS[str(values["operation"])], str(values.get("subsystem", _FITTING))
    is_usual = named == _FITTING or (named == operation.subsystem and operation.utility)
    return operation.utility if is_usual else operations.UTILITY_FOR[named]


def _is_unsuited(sheet: Sheet, values: Values) -> bool:
    program = link.deck_in_use(sheet).loaded.get(str(values["utility"]))
    return bool(program and program.entry.stats.get("utility") != _suited(values))


def _utility(sheet: Sheet, values: Values) -> tuple[str, Term]:
    """Its key among the possessions, and what it takes off."""
    deck, picked = link.deck_in_use(sheet), str(values["utility"])
    key = next(iter(deck.program(_suited(values)) or ()), "") if picked == _FITTING else picked
    if not isinstance(key, str) or key not in deck.loaded:
        return "", Term(msg("No utility"), 0)
    program = deck.loaded[key]
    return key, Term(program.label, -min(deck.mpcp, program.rating), "MAT-5")


def _rating(host: Host, values: Values) -> Total:
    if values["operation"] == "grid":
        return Total(base(host.number("grid-access"), "MX-1", msg("The grid's Access")))
    named = str(values.get("subsystem", _FITTING))
    return host.rating(OPERATIONS[str(values["operation"])].subsystem if named == _FITTING else named)


def _fields(run: Run) -> Iterator[Field]:
    sheet, by_subsystem = run.sheet(), run.rules.on(BY_SUBSYSTEM)
    names = {key: OPERATIONS[key].name for key in operations.open_to(sheet)}
    field = one_of("operation", msg("Operation"), names, seldom=run.argument in names)
    yield replace(field, default=run.argument) if run.argument in names else field
    if by_subsystem:
        yield one_of("subsystem", msg("Subsystem, as the GM names it"), {_FITTING: msg("The usual one"), **SUBSYSTEMS})
    loaded = {key: item.label for key, item in link.deck_in_use(sheet).loaded.items()}
    usual = {_FITTING: msg("The one that fits"), _NONE: msg("None claimed") if by_subsystem else msg("None")}
    hint = msg("By house rule you claim one, and the GM sees which.") if by_subsystem else ""
    yield one_of("utility", msg("Utility"), usual | loaded, help=hint)


def _ask(run: Run, host_id: int) -> Ask:
    sheet, host = run.sheet(), Host(run.builds[host_id], run.rules)

    def check(values: Values) -> Check:
        operation, (_, utility) = OPERATIONS[str(values["operation"])], _utility(sheet, values)
        helps = msg("%(name)s lowers the target number by %(amount)s.", name=utility.label, amount=-utility.value)
        return Check(
            operation.name,
            "skill:computer",
            rolls.blind(run, host_id),
            concerns=_DECKING,
            bar=_rating(host, values).terms,
            adjustments=(utility,),
            notes=(
                *[helps] * bool(utility.value),
                *[_UNSUITED] * _is_unsuited(sheet, values),
                *rolls.action_notes(run, rolls.size_of(run, operation.size), operation.size),
            ),
            barred=operations.why_not_yet(run, str(values["operation"])),
        )

    return Ask(msg("System test"), check, list(_fields(run)))


def _successes(run: Run, host_id: int, answer: Answer, rating: Total) -> int:
    """Shows the GM the target number. If that is corrected, the same dice are read again."""
    assert answer.result
    rolled_at = int(answer.result.test.parameters["target"])
    total = rating.plus([Term(msg("Wounds and other modifiers"), rolled_at - max(LOWEST_TARGET, rating.value))])
    total = total.plus([Term(msg("It is never below 2"), rolled_at - total.value)])
    target = run.number("target", msg("Target number"), total, host_id, secret=rolls.is_hidden(run, host_id))
    faces = [die.face for die in answer.result.outcome.dice if not die.added]
    return max(0, answer.hits + sum((face >= max(LOWEST_TARGET, target)) - (face >= rolled_at) for face in faces))


def operate(run: Run) -> None:
    host_id = link.joined_host(run)
    answer = run.step("test", run.actor, lambda: _ask(run, host_id))
    key, host = answer.text("operation"), link.host_as_it_was(run, host_id)
    intruder = run.keep("intruder", Intruder, lambda: _intruder(run.sheet()))
    program, utility = run.keep("utility", tuple[str, Term], lambda: _utility(run.sheet(), answer.values))
    ones = run.keep(
        "ones", int, lambda: sum(die.face == 1 for die in answer.result.outcome.dice) if answer.result else 0
    )
    run.title(lambda: OPERATIONS[key].name)
    rolls.act(run, rolls.size_of(run, OPERATIONS[key].size))
    is_unsuited = run.keep("unsuited", bool, lambda: _is_unsuited(run.sheet(), answer.values))
    if run.rules.on(BY_SUBSYSTEM) or is_unsuited:
        run.note(msg("Utility claimed: %(name)s.", name=utility.label) if program else msg("No utility is claimed."))
    if is_unsuited:
        run.note(_UNSUITED, "edge")
    hits = _successes(run, host_id, answer, _rating(host, answer.values).plus([utility]))
    value = Term(msg("Security Value"), host.number("grid-value") if key == "grid" else host.value, "MAT-5")
    opposed = rolls.host_rolls(
        run, host_id, "host", msg("The grid") if key == "grid" else msg("The host"), value, intruder.detection.terms
    )
    gain = [
        Term(msg("The host"), opposed, "MAT-5"),
        Term(msg("The decker's ones"), ones * run.rules.on(ONES), "MX-7", ONES),
    ]
    host = link.host_by_then(run, host_id, "host-answering")
    running = host.running if key != "grid" else []
    for probe in (step for step in running if step.sort == "probe"):
        probed = rolls.host_rolls(
            run, host_id, f"probe-{probe.key}", probe.label, _dice(probe), intruder.detection.terms
        )
        gain.append(Term(probe.label, probed, "MAT-9"))
    passes = hits > 0 and (run.rules.on(UNOPPOSED) or hits >= opposed)
    if passes and hits < opposed:
        run.note(msg("By house rule, one success is enough."), secret=rolls.is_hidden(run, host_id))
    if run.pick("passes", msg("Result"), (msg("It fails"), msg("It works")), passes):
        achieve(run, host_id, host, intruder.state, key, hits)
    elif key == "decrypt":
        _scramble(run, host_id, host, intruder)
    for tar in (step for step in running if step.sort in ("tar-baby", "tar-pit") and program):
        _tar(run, host_id, tar, program, utility, intruder)
    if key != "grid":
        tally.raise_tally(run, host_id, run.actor, Total().plus(gain))


def _dice(ic: Step) -> Term:
    return Term(ic.label, ic.rating, "MAT-9")


def _scramble(run: Run, host_id: int, host: Host, intruder: Intruder) -> None:
    ic = next((step for step in host.running if step.sort == "scramble"), None)
    bar = base(intruder.computer, "MAT-9", msg("Computer"))
    if ic and FILE in intruder.state and rolls.host_rolls(run, host_id, "scramble", ic.label, _dice(ic), bar):
        tally.mark(run, host_id, f"{WIPED}{intruder.state[FILE]}")
        run.note(msg("Scramble IC wipes the file."), "harm")


def _without(program: str, sheet: Sheet, *, for_good: bool) -> Build:
    item = sheet.build.possessions.get(program)
    return put(
        sheet.build, "possessions", program, None if for_good or not item else item.model_copy(update={"active": False})
    )


def _tar(run: Run, host_id: int, ic: Step, program: str, utility: Term, intruder: Intruder) -> None:
    rating = -int(utility.value)
    grips = rolls.host_rolls(run, host_id, f"tar-{ic.key}", ic.label, _dice(ic), base(rating, "MAT-9", utility.label))
    options = {"pool": rating, "target": max(LOWEST_TARGET, ic.rating)}
    if grips <= run.opposition(f"slip-{ic.key}", utility.label, options, secret=rolls.is_hidden(run, host_id)).hits:
        return
    tally.mark(run, host_id, DOWN + ic.key)
    bar = base(intruder.toughness, "MAT-9", msg("MPCP + Hardening"))
    is_erased = bool(ic.sort == "tar-pit" and rolls.host_rolls(run, host_id, f"pit-{ic.key}", ic.label, _dice(ic), bar))
    label = msg("loses %(name)s to %(ic)s IC, which crashes with it", name=utility.label, ic=ic.name)
    if is_erased:
        label = msg("loses every copy of %(name)s to Tar Pit IC", name=utility.label)
    run.change(
        f"tarred-{ic.key}", run.actor, partial(_without, program, for_good=is_erased), label, is_erased, tone="harm"
    )


def quick(run: Run) -> None:
    host_id, name = link.joined_host(run), msg("Quick decking")

    def ask() -> Ask:
        pool = Term(msg("The whole Hacking Pool"), run.sheet().points[HACKING].size, "HR-01", QUICK)
        bar = base(Host(run.builds[host_id], run.rules).value, "HR-01", msg("Security Value"), QUICK)
        options = {"pool": "", **rolls.blind(run, host_id)}
        check = Check(name, "skill:computer", options, concerns=_DECKING, dice=(pool,), bar=bar)
        return Ask(name, lambda _: check)

    hits, host = run.step("test", run.actor, ask).hits, link.host_as_it_was(run, host_id)
    intruder = run.keep("intruder", Intruder, lambda: _intruder(run.sheet()))
    run.title(lambda: name)
    rolls.act(run, COMPLEX)
    goals = Total.of(Term(msg("Successes"), hits), Term(msg("The host's colour"), -1 - host.colour, "HR-01", QUICK))
    run.number("goals", msg("Facts or actions won"), goals.at_least(0, msg("It stops at 0")))
    value = Term(msg("Security Value"), host.value, "HR-01", QUICK)
    run.note(msg("Tell the GM what you take, then disconnect. The host strikes back once."))
    boxes = rolls.host_rolls(run, host_id, "host", msg("The host"), value, intruder.detection.terms)
    run.note(msg("The GM may swap the boxes for a trace, or for harm to the deck."), secret=True)
    if damage.fill_icon(run, run.actor, host_id, boxes):
        damage.dump(run, run.actor, host_id, host)
