"""A decker's attack and manoeuvres, and an attack's way through an icon (MAT-7, MAT-8, MX-14)."""

from dataclasses import dataclass, replace

from rules.core.fields import Field, Values, one_of
from rules.core.harm import is_dead
from rules.core.hosts import POST
from rules.core.moves import Ask, Check, Way
from rules.core.run import Run
from rules.core.targeting import TARGET
from rules.core.terms import Term, Total
from rules.core.text import Label, msg, plural, titled
from rules.core.turns import SIMPLE, counted, raised
from rules.sr3.condition import BOXES, CODES, LEVELS, SIZE
from rules.sr3.deck import PERSONA, SUPPRESSED, WORN
from rules.sr3.icons import IC_RATING, IC_SORT
from rules.sr3.matrix import damage, defences, link, rolls, tally
from rules.sr3.matrix.host import DOWN, Host
from rules.sr3.matrix.sheaf import BLACK
from rules.sr3.moves import wounds
from rules.sr3.moves.checks import base, resistance

_MANOEUVRES = {"parry": msg("Parry"), "position": msg("Position"), "evade": msg("Evade")}


def _can_be_hit(run: Run, who: int) -> bool:
    sheet = run.sheet(who)
    if defences.is_ic(sheet.build):
        return not sheet.condition
    is_black = run.sheet().build.state.get(IC_SORT) in BLACK
    return link.is_exposed(sheet.build) and not is_dead(sheet) and (is_black or not link.has_crashed(sheet.build))


def foes(run: Run, host_id: int) -> dict[str, Label]:
    """The icons of the other side that the actor can see in this host."""
    return {
        str(who): build.name
        for who, build in run.builds.items()
        if link.host_id_of(build) == host_id
        and run.parties[who].is_listed
        and run.parties[who].is_npc != run.parties[run.actor].is_npc
        and _can_be_hit(run, who)
    }


def foe_fields(run: Run, host_id: int) -> list[Field]:
    return [one_of(TARGET, msg("Target"), names)] if (names := foes(run, host_id)) else []


NO_FOE = Check(msg("Attack"), barred=msg("No hostile icon is in sight."))


def _ask(run: Run, host_id: int) -> Ask:
    deck, host = link.deck_in_use(run.sheet()), Host(run.builds[host_id], run.rules)
    programs = {key: item.label for key, item in deck.loaded.items() if item.entry.stats.get("utility") == "attack"}

    def check(values: Values) -> Check:
        if not programs or TARGET not in values:
            return NO_FOE if programs else Check(msg("Attack"), barred=msg("No Attack utility is loaded."))
        program = deck.loaded[str(values["program"])]
        dice = Term(program.label, min(deck.mpcp, program.rating), "MAT-8")
        bar = defences.target_number(run, host, run.actor, int(values[TARGET]))
        # As printed, the target number would give the host's colour away.
        options = {} if run.rules.on(defences.FLAT) else rolls.blind(run, host_id)
        made = rolls.program_check(program.label, dice, bar, options)
        return replace(made, notes=tuple(rolls.action_notes(run, SIMPLE)))

    return Ask(
        msg("Attack an icon"),
        check,
        [*foe_fields(run, host_id), *([one_of("program", msg("With"), programs)] if programs else [])],
    )


def attack(run: Run) -> None:
    host_id = link.joined_host(run)
    answer = run.step("attack", run.actor, lambda: _ask(run, host_id))
    host, target = link.host_as_it_was(run, host_id), answer.number(TARGET)

    def weapon() -> tuple[int, int]:
        deck = link.deck_in_use(run.sheet())
        program = deck.loaded[answer.text("program")]
        return min(deck.mpcp, program.rating), CODES.index(program.entry.stats.get("level", "M"))

    power, level = run.keep("weapon", tuple[int, int], weapon)
    run.title(lambda: msg("Attack an icon"))
    rolls.act(run, SIMPLE)
    with run.against(target):
        defences.wear(run, run.actor, target)
        if not (left := defences.after_dodging(run, target, host_id, answer.hits)):
            run.note(msg("A miss."), "good")
            return
        raised_level = wounds.staged(Total.of(wounds.level_term(level)), left, msg("Successes"), "MAT-8")
        if run.keep("is-ic", bool, lambda: defences.is_ic(run.builds[target])):
            _harm_ic(run, target, host_id, host, power, raised_level)
        elif harm_icon(run, target, host_id, power, raised_level).crashed:
            damage.dump(run, target, host_id, host)


def _resisted_level(run: Run, level: Total, hits: int) -> int:
    left = wounds.staged(level, -hits, msg("Resisted"), "MAT-8")
    return run.pick("level", msg("Damage level"), LEVELS, left.value, left)


@dataclass(frozen=True, slots=True)
class Landed:
    level: int
    crashed: bool


def harm_icon(run: Run, who: int, host_id: int, power: int, level: Total) -> Landed:
    def ratings() -> tuple[int, int]:
        deck = link.deck_in_use(run.sheet(who))
        return deck.rating("bod"), deck.utility("armor")

    bod, armour = run.keep("bod", tuple[int, int], ratings)
    bar = (*base(power, "MAT-8", msg("Power")), Term(msg("Armor"), -armour, "MAT-8"))
    check = rolls.program_check(
        msg("Resist with Bod"), Term(PERSONA["bod"], bod, "MAT-8"), bar, rolls.blind(run, host_id), resists=True
    )
    name = titled(check.name, LEVELS[level.value])
    landed = _resisted_level(run, level, run.step("resist", who, lambda: resistance(run.sheet(who), name, check)).hits)
    crashed = damage.fill_icon(run, who, host_id, BOXES[landed])
    if not link.is_still_in(run, "icon", who, host_id):
        return Landed(0, crashed=False)
    if landed and armour:
        run.change(
            "armor", who, lambda sheet: raised(sheet.build, WORN + "armor", 1), msg("loses 1 Armor"), tone="edge"
        )
    return Landed(landed, crashed)


def _harm_ic(run: Run, who: int, host_id: int, host: Host, power: int, level: Total) -> None:
    value = Term(msg("Security Value"), host.value, "MAT-8")
    resisted = rolls.host_rolls(
        run, host_id, "resist", msg("The IC resists"), value, base(power, "MAT-8", msg("Power"))
    )
    boxes, build = BOXES[_resisted_level(run, level, resisted)], run.sheet(who).build
    before, rating = run.keep(
        "ic", tuple[int, int], lambda: (build.damage.get("physical", 0), counted(build, IC_RATING))
    )
    if (filled := min(boxes, SIZE - before)) <= 0:
        run.note(msg("It has crashed already.") if before >= SIZE else msg("No damage."), "good")
        return
    label = plural("takes %(count)s box", "takes %(count)s boxes", filled)
    is_applied = run.change(
        "harm", who, lambda sheet: run.system.damaged(sheet, "physical", filled), label, boxes, tone="harm"
    )
    if not is_applied or before + boxes < SIZE:
        return
    run.note(msg("It crashes."), "good")
    post = run.keep("post", str, lambda: str(build.state[POST]))
    tally.mark(run, host_id, DOWN + post)
    names: dict[str, Label] = {"yes": msg("Suppress it: Detection Factor −1"), "no": msg("Let the host notice")}
    ways = [Way(name, {"suppress": key}) for key, name in names.items()]
    ask = Ask(
        msg("The crashed IC"),
        lambda values: Check(names[str(values["suppress"])]),
        [one_of("suppress", msg("What to do"), names)],
        ways,
    )
    if run.step("suppress", run.actor, lambda: ask).text("suppress") == "yes":
        run.change(
            "suppressed", run.actor, lambda sheet: raised(sheet.build, SUPPRESSED, 1), msg("suppresses it"), tone="edge"
        )
    else:
        tally.raise_tally(run, host_id, run.actor, Total(base(rating, "MAT-7", msg("Crashed IC"))))


def _senses(run: Run, who: int, host: Host) -> tuple[int, int, int]:
    """An opponent's dice, the target number that it sets, and its Lock-On."""
    if defences.is_ic(build := run.builds[who]):
        return host.value, counted(build, IC_RATING), 0
    deck = link.deck_in_use(run.sheet(who))
    return deck.rating("sensor"), deck.rating("sensor"), deck.utility("lock-on")


def manoeuvre(run: Run) -> None:
    host_id = link.joined_host(run)
    host = link.host_as_it_was(run, host_id)

    def check(values: Values) -> Check:
        if TARGET not in values:
            return NO_FOE
        deck, sensor = link.deck_in_use(run.sheet()), _senses(run, int(values[TARGET]), host)[1]
        cloak = Term(msg("Cloak"), -deck.utility("cloak") * (not run.rules.on(defences.CLOAK)), "MAT-6")
        dice, bar = (
            Term(PERSONA["evasion"], deck.rating("evasion"), "MX-14"),
            (*base(sensor, "MX-14", PERSONA["sensor"]), cloak),
        )
        made = rolls.program_check(_MANOEUVRES[str(values["manoeuvre"])], dice, bar, rolls.blind(run, host_id))
        return replace(made, notes=tuple(rolls.action_notes(run, SIMPLE)))

    answer = run.step(
        "test",
        run.actor,
        lambda: Ask(
            msg("Manoeuvre"), check, [one_of("manoeuvre", msg("Manoeuvre"), _MANOEUVRES), *foe_fields(run, host_id)]
        ),
    )
    sort = answer.text("manoeuvre")
    dice, _, lock_on = run.keep("senses", tuple[int, int, int], lambda: _senses(run, answer.number(TARGET), host))
    evasion = run.keep("evasion", int, lambda: link.deck_in_use(run.sheet()).rating("evasion"))
    run.title(lambda: _MANOEUVRES[sort])
    rolls.act(run, SIMPLE)
    bar = (*base(evasion, "MX-14", PERSONA["evasion"]), Term(msg("Lock-On"), -lock_on, "MAT-6"))
    opposed = rolls.host_rolls(run, host_id, "oppose", PERSONA["sensor"], Term(PERSONA["sensor"], dice, "MX-14"), bar)
    net = run.number(
        "net", msg("Net successes"), Total.of(Term(msg("Successes"), answer.hits), Term(PERSONA["sensor"], -opposed))
    )
    if net <= 0:
        run.note(msg("It fails."))
    elif not link.is_still_in(run, "won", run.actor, host_id):
        run.note(damage.GONE)
    elif sort == "evade":
        run.note(
            plural("The foe loses the icon for %(count)s turn.", "The foe loses the icon for %(count)s turns.", net),
            "good",
        )
    else:
        key = defences.PARRIED if sort == "parry" else defences.PLACED
        label = (
            msg("adds %(net)s to the next attack's target number", net=net)
            if sort == "parry"
            else msg("takes %(net)s off its next attack's target number", net=net)
        )
        run.change("won", run.actor, lambda sheet: raised(sheet.build, key, net), label, net, tone="good")
