"""An attack by proactive IC, and what each sort does with a hit (MAT-8, MAT-9)."""

from rules.core.fields import Values
from rules.core.harm import inflict
from rules.core.hosts import POST
from rules.core.moves import Ask, Check
from rules.core.run import Run
from rules.core.targeting import TARGET
from rules.core.terms import Term, Total
from rules.core.text import msg
from rules.core.turns import SIMPLE, counted, noted, raised
from rules.sr3.condition import DEADLY, SIZE
from rules.sr3.deck import CRIPPLED, ICON, PERSONA
from rules.sr3.icons import IC_RATING, IC_SORT
from rules.sr3.matrix import cybercombat, damage, defences, link, rolls, tally
from rules.sr3.matrix.host import Host
from rules.sr3.matrix.sheaf import BLACK, CRIPPLING, Step
from rules.sr3.moves import wounds
from rules.sr3.moves.checks import base, halved, resistance

_OVERLOAD = {1: 2, 2: 3, 3: 5}
"""By the level of an icon's wound: the target number for Willpower."""


def step_of(run: Run, who: int, host: Host) -> Step:
    build = run.sheet(who).build
    found = next((step for step in host.sheaf if step.key == build.state.get(POST)), None)
    return found or Step(0, str(build.state[IC_SORT]), counted(build, IC_RATING), "bod")


def _dice(host: Host) -> Term:
    return Term(msg("Security Value"), host.value, "MAT-8")


def attack(run: Run) -> None:
    host_id = link.joined_host(run)
    host = link.host_as_it_was(run, host_id)
    is_handed = run.keep("handed", bool, lambda: rolls.hand_of(run, host_id) != host_id)

    def check(values: Values) -> Check:
        if TARGET not in values:
            return cybercombat.NO_FOE
        if is_handed:
            return Check(msg("Hand the roll over"))
        return rolls.foreign_check(
            msg("Attack"), [_dice(host)], defences.target_number(run, host, run.actor, int(values[TARGET]))
        )

    answer = run.step("attack", run.actor, lambda: Ask(msg("Attack"), check, cybercombat.foe_fields(run, host_id)))
    ic = run.keep("ic", Step, lambda: step_of(run, run.actor, host))
    run.title(lambda: msg("Attack"))
    rolls.act(run, SIMPLE)
    tally.notice(run, host_id, ic)
    strike(run, run.actor, ic, answer.number(TARGET), host_id, host, None if is_handed else answer.hits)


def strike(run: Run, attacker: int, ic: Step, who: int, host_id: int, host: Host, hits: int | None = None) -> bool:
    """With no `hits`, it has yet to roll. False while black IC may yet take the decker out, and if it has."""
    if hits is None:
        bar = run.keep("bar", tuple[Term, ...], lambda: defences.target_number(run, host, attacker, who))
        hits = rolls.host_rolls(run, host_id, "strike", msg("The IC attacks"), _dice(host), bar)
    run.heading(who)
    defences.wear(run, 0, who)
    if not (left := defences.after_dodging(run, who, host_id, hits)):
        run.note(msg("A miss."), "good")
    elif ic.sort in CRIPPLING:
        _cripple(run, ic, who, host_id, left)
    else:
        level = wounds.staged(Total.of(wounds.level_term(2 + host.colour // 2)), left, msg("Successes"), "MAT-8")
        if ic.sort in BLACK:
            return _black(run, attacker, ic, who, host_id, level)
        _kill(run, ic, who, host_id, host, level)
    return True


def _rating(ic: Step, times: int = 1) -> Term:
    return Term(ic.label, times * ic.rating, "MAT-9")


def _hardened(run: Run, who: int, power: int) -> tuple[Term, ...]:
    hardening = run.keep("hardening", int, lambda: link.deck_in_use(run.sheet(who)).hardening)
    return (*base(power, "MAT-9", msg("Power")), Term(msg("Hardening"), -hardening, "MAT-9"))


def _cripple(run: Run, ic: Step, who: int, host_id: int, hits: int) -> None:
    name = PERSONA[ic.victim]
    rating = run.keep("rating", int, lambda: link.deck_in_use(run.sheet(who)).rating(ic.victim))
    title = msg("Resist with %(name)s", name=name)
    check = rolls.program_check(
        title, Term(name, rating, "MAT-9"), [_rating(ic)], rolls.blind(run, host_id), resists=True
    )
    net = hits - run.step("resist", who, lambda: resistance(run.sheet(who), title, check)).hits
    lost = max(0, min(halved(net), rating - (ic.sort == "crippler")))
    label = msg("loses %(lost)s %(name)s", lost=lost, name=name)
    if not link.is_still_in(run, "crippled", who, host_id):
        run.note(damage.GONE)
    elif not lost:
        run.note(msg("No damage."), "good")
    elif (
        run.change("crippled", who, lambda s: raised(s.build, CRIPPLED + ic.victim, lost), label, lost, tone="harm")
        and lost == rating
    ):
        damage.burn(run, who, host_id, _rating(ic))


def _kill(run: Run, ic: Step, who: int, host_id: int, host: Host, level: Total) -> None:
    landed = cybercombat.harm_icon(run, who, host_id, ic.rating, level)
    if 0 < landed.level < DEADLY:
        with run.branch("overload"):
            bar = base(_OVERLOAD[landed.level], "MAT-8")
            if not damage.withstand(run, who, host_id, "resist", msg("Resist the overload"), "WIL", bar):
                inflict(run, who, "stun", 1)
    if not landed.crashed:
        return
    burnt = damage.burn(run, who, host_id, _rating(ic), 2 * (ic.sort == "sparky")) if ic.sort != "killer" else 0
    has_left, is_standing = damage.leave(run, who, host_id), ic.sort != "sparky"
    if ic.sort == "sparky":
        with run.branch("spark"):
            spark = wounds.staged(Total.of(wounds.level_term(2)), burnt, msg("The burn"), "MAT-9")
            bar = _hardened(run, who, ic.rating)
            boxes = damage.hurt_body(run, who, host_id, msg("Resist the spark"), "BOD", bar, spark)
            is_standing = not damage.puts_down(run, who, boxes)
    if has_left and is_standing:
        damage.shock(run, who, host_id, host)


def _black(run: Run, attacker: int, ic: Step, who: int, host_id: int, level: Total) -> bool:
    was = run.keep("state", dict[str, bool | int | str], lambda: dict(run.sheet(who).build.state))
    is_down, is_lethal = int(was.get(ICON, 0)) >= SIZE, ic.sort == "lethal-black"
    power, is_standing = ic.rating + 2 * is_down, False
    if link.is_still_in(run, "held", who, host_id):
        run.change("held", who, lambda sheet: link.held_by(sheet.build, attacker))
    if not is_down and cybercombat.harm_icon(run, who, host_id, power, level).crashed:
        run.note(msg("Black IC keeps the decker connected, and hits harder from now on."), "harm")
    with run.branch("body"):
        attribute, bar = "BOD" if is_lethal else "WIL", _hardened(run, who, power)
        boxes = damage.hurt_body(run, who, host_id, msg("Resist black IC"), attribute, bar, level)
        is_standing = not damage.puts_down(run, who, boxes)
        if not is_standing:
            if is_lethal and run.keep(
                f"deadly-{boxes}", bool, lambda: run.sheet(who).tracks["physical"].filled >= SIZE
            ):
                damage.burn(run, who, host_id, _rating(ic, 2))
            damage.leave(run, who, host_id)
    if is_standing and link.FLEEING in was and who != run.actor:
        _caught_fleeing(run, ic, who, host_id)
    return is_standing


def breaking_free(run: Run, ic: Step, host_id: int) -> Check:
    bar = (Term(msg("Black IC"), ic.rating, "MAT-11"),)
    return Check(msg("Break black IC's hold"), "attribute:WIL", rolls.blind(run, host_id), bar=bar)


def _caught_fleeing(run: Run, ic: Step, who: int, host_id: int) -> None:
    check = breaking_free(run, ic, host_id)
    if run.step("break", who, lambda: Ask(check.name, lambda _: check, reacts=True)).hits:
        run.note(msg("The decker goes on fleeing."), "good")
        run.remember("freed", who, {link.HELD: None})
    else:
        run.note(msg("Black IC keeps its hold."), "harm")
        run.change(
            "caught", who, lambda sheet: noted(sheet.build, link.FLEEING, None), msg("stops fleeing"), tone="harm"
        )
