"""What the Matrix does to a persona: damage, Overwatch, dumpshock, and setting a deck up (SR5-MTX-1, 4 and 5)."""

from dataclasses import replace

from rules.core.build import Build
from rules.core.dice import dice_term
from rules.core.errors import RuleError
from rules.core.fields import Field, Values, number_field, one_of, switch_field
from rules.core.harm import cannot_act
from rules.core.moves import Ask, Check
from rules.core.run import Answer, Run
from rules.core.sheet import Sheet
from rules.core.terms import Term, Total
from rules.core.text import Label, msg, plural
from rules.core.turns import COMPLEX, MODE, SECRET, counted, forgetting, noted, raised
from rules.fifth.condition import MACHINE, nature_of
from rules.fifth.moves import marks, phases
from rules.fifth.moves.damage import finish, wound
from rules.fifth.moves.style import Style, hits_term
from rules.fifth.persona import COLD, DECK, FIREWALL, HOT, LIVING, NAMES, VR_DICE, Persona, best_device, living

RULE = "SR5-MTX-4"
SCORE, DAMAGE = SECRET + "overwatch", "matrix_damage"
WATCHED = "matrix.watched"
"""The score has started, though it may still be 0."""
CONVERGENCE, CONVERGENCE_DAMAGE, DUMPSHOCK = 40, 12, 6
INTERFACES = {"": msg("Augmented reality"), COLD: msg("Cold-sim VR"), HOT: msg("Hot-sim VR")}
_BRICKED_ALREADY = msg("It is bricked already.")


def persona_of(style: Style, sheet: Sheet) -> Persona | None:
    if style.has_resonance(sheet):
        return living(style.value(sheet, "RES"), {key: style.value(sheet, name) for key, name in LIVING.items()})
    return best_device(sheet.build)


def is_bricked(sheet: Sheet, persona: Persona) -> bool:
    return not persona.is_living and counted(sheet.build, DAMAGE) >= persona.boxes


def online(style: Style, sheet: Sheet) -> Persona | None:
    """A device runs on while its owner is down. A living persona does not, nor what a wrecked drone carries."""
    if not (persona := persona_of(style, sheet)) or is_bricked(sheet, persona):
        return None
    return None if sheet.condition and (persona.is_living or nature_of(sheet.build) == MACHINE) else persona


def _persona(style: Style, run: Run, who: int) -> Persona:
    if not (persona := persona_of(style, run.sheet(who))):
        raise RuleError(msg("That takes a device that is switched on."))
    return persona


def boxes_left(run: Run, value: int, resisted: Answer) -> int:
    total = Total.of(Term(msg("Damage"), value)).plus([hits_term(resisted, -1)])
    return run.number("boxes", msg("Boxes"), total.at_least(0, msg("It stops at 0")))


def resist_matrix_damage(style: Style, run: Run, who: int, value: int) -> None:
    name = msg("Resist Matrix damage")

    def check(values: Values) -> Check:
        sheet, persona = run.sheet(who), _persona(style, run, who)
        more = (Term(msg("Device rating"), persona.rating, "SR5-MTX-5"), *persona.total(FIREWALL, sheet.bonuses).terms)
        return style.unskilled(sheet, name, (), values, more=more, resists=True)

    take_matrix_damage(
        style, run, who, boxes_left(run, value, run.step("soak", who, lambda: Ask(name, check, reacts=True)))
    )


def take_matrix_damage(style: Style, run: Run, who: int, boxes: int) -> None:
    if boxes <= 0 or run.keep("living", bool, lambda: style.has_resonance(run.sheet(who))):
        wound(style, run, who, "stun", boxes)
        return
    room = run.keep("room", int, lambda: _persona(style, run, who).boxes - counted(run.sheet(who).build, DAMAGE))
    if 0 < room < boxes:
        run.note(msg("That is more than the device has left."))
    if (boxes := min(boxes, room)) <= 0:
        run.note(_BRICKED_ALREADY)
        return
    label = plural("takes %(count)s box of Matrix damage", "takes %(count)s boxes of Matrix damage", boxes)
    if run.change("harm", who, lambda s: raised(s.build, DAMAGE, boxes), label, boxes, tone="harm") and boxes >= room:
        run.note(msg("Bricked."), "harm")
        _dump(style, run, who)


def _dump(style: Style, run: Run, who: int) -> None:
    """Once for each runner on a card."""
    name, key = msg("Resist dumpshock"), f"dump-{who}"
    with run.shared():
        if any(line.key == f"{key}.party" for line in run.card.lines):
            return
        with run.branch(key):
            mode = run.keep("mode", str, lambda: str(run.sheet(who).build.state.get(MODE, "")))
            if mode not in VR_DICE:
                return
            run.heading(who)
            run.remember("out", who, {MODE: None})
            value = run.number("damage", msg("Dumpshock"), Total.of(Term(INTERFACES[mode], DUMPSHOCK, "SR5-MTX-5")))

            def check(values: Values) -> Check:
                more = _persona(style, run, who).total(FIREWALL, run.sheet(who).bonuses).terms
                return style.unskilled(run.sheet(who), name, ["WIL"], values, more=more, resists=True)

            resisted = run.step("resist", who, lambda: Ask(name, check, reacts=True))
            finish(style, run, who, "physical" if mode == HOT else "stun", value, resisted)


def watch(style: Style, run: Run, gained: Total) -> None:
    before = run.keep("overwatch", int, lambda: counted(run.sheet().build, SCORE))
    total = Total((Term(msg("Before"), before, RULE), *gained.terms))
    score = run.number("overwatch", msg("Overwatch Score"), total, secret=True)
    run.change("watched", run.actor, lambda sheet: raised(sheet.build, SCORE, score - before), amount=score)
    if score < CONVERGENCE:
        return
    with run.branch("convergence"):
        run.heading(run.actor)
        run.note(msg("The grid converges, and forces a reboot."), "harm")
        run.change("rebooted", run.actor, _rebooted, amount=score)
        marks.clear_from_others(run)
        value = run.number("damage", msg("Matrix damage"), Total.of(Term(msg("Convergence"), CONVERGENCE_DAMAGE, RULE)))
        resist_matrix_damage(style, run, run.actor, value)
    _dump(style, run, run.actor)


def _rebooted(sheet: Sheet) -> Build:
    return forgetting(sheet.build, "matrix.", SCORE)


def time_passes(style: Style, run: Run) -> None:
    name = msg("15 minutes pass")
    note = msg("Once the Overwatch Score has started, it gains a secret 2d6.")
    run.step("wait", run.actor, lambda: Ask(name, lambda _: Check(name, notes=(note,))))
    run.title(lambda: name)
    faces = run.faces("dice", 2) if run.keep("started", bool, lambda: WATCHED in run.sheet().build.state) else []
    watch(style, run, Total().plus([dice_term(faces, RULE)]))


def configure(style: Style, run: Run) -> None:
    name = msg("Matrix set-up")

    def ask() -> Ask:
        build, persona = run.sheet().build, _persona(style, run, run.actor)
        mode = str(build.state.get(MODE, ""))
        fields: list[Field] = [replace(one_of(MODE, msg("Interface"), INTERFACES), default=mode * (mode in INTERFACES))]
        numbers = {str(number): str(number) for number in persona.array}
        fields += [
            replace(one_of(k, label, numbers), default=str(persona.figures[k])) for k, label in NAMES.items() if numbers
        ]
        if not persona.is_living:
            damage = min(counted(build, DAMAGE), persona.boxes)
            fields.append(number_field(DAMAGE, msg("Matrix damage"), damage, 0, persona.boxes))

        def check(values: Values) -> Check:
            is_fair = sorted(int(values[key]) for key in NAMES if key in values) == sorted(persona.array)
            array = " ".join(map(str, persona.array))
            barred: Label = "" if is_fair else msg("Use each of %(array)s once.", array=array)
            if values[MODE] and values.get(DAMAGE) == persona.boxes:
                barred = msg("A bricked device cannot run VR.")
            return Check(msg("Set it up"), notes=cannot_act(run.sheet()), barred=barred)

        return Ask(
            name, check, [*fields, switch_field("reboot", msg("Reboot: all marks go, and the grid forgets you"))]
        )

    answer = run.step("configure", run.actor, ask)
    run.title(lambda: name)

    def configured(sheet: Sheet) -> Build:
        build = _rebooted(sheet) if answer.number("reboot") else sheet.build
        build = noted(noted(build, MODE, answer.text(MODE)), DAMAGE, answer.number(DAMAGE))
        return noted(build, DECK, " ".join(answer.text(key) for key in NAMES).strip())

    label = msg("reboots") if answer.number("reboot") else msg("is in %(mode)s", mode=INTERFACES[answer.text(MODE)])
    if run.change("configured", run.actor, configured, label) and answer.number("reboot"):
        marks.clear_from_others(run)
    if answer.number("reboot"):
        phases.act(run, COMPLEX)
