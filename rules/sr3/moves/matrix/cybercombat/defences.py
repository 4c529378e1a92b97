"""What stands between a cybercombat attack and an icon (MAT-8, MX-13 to MX-17, MX-19)."""

from collections.abc import Iterator
from functools import partial

from rules.core.build import Build
from rules.core.fields import Values, one_of
from rules.core.hosts import VIRTUAL
from rules.core.moves import Ask, Check, Way
from rules.core.reactions import while_able
from rules.core.run import Run
from rules.core.sheet import Sheet
from rules.core.terms import Term, Total
from rules.core.text import Label, msg
from rules.core.turns import PASS, counted, is_fighting, noted, raised
from rules.sr3.deck import ON_LINE, deck_of
from rules.sr3.icons import IC_RATING
from rules.sr3.matrix import link, rolls
from rules.sr3.matrix.host import COLOURS, Host
from rules.sr3.moves.checks import base

FLAT, RELOCATE, PARRY, CLOAK = "flat-attack-tn", "relocate-dodge", "action-parry", "cloak-defence"
PARRIED, PLACED = ON_LINE + "parry", ON_LINE + "position"
"""What a printed manoeuvre adds to the next attack on the icon, and takes off its own next."""
_DODGED = PASS + "matrix_dodged"


def is_ic(build: Build) -> bool:
    return VIRTUAL in build.state


def cloak_left(sheet: Sheet) -> int:
    deck = deck_of(sheet.build)
    return (
        max(0, deck.utility("cloak") - counted(sheet.build, link.CLOAK_SPENT)) if deck and sheet.rules.on(CLOAK) else 0
    )


def target_number(run: Run, host: Host, attacker: int, target: int) -> tuple[Term, ...]:
    """The host's own IC and deckers are its legitimate icons."""
    colour = list(COLOURS.values())[host.colour]
    if run.rules.on(FLAT):
        start = Term(msg("Base"), 4, "MX-15", FLAT)
    elif run.parties[target].is_npc:
        start = Term(msg("A legitimate icon (%(colour)s host)", colour=colour), 3 + host.colour, "MAT-8")
    else:
        start = Term(msg("An intruder (%(colour)s host)", colour=colour), 6 - host.colour, "MAT-8")
    more = (
        Term(msg("Cloak"), cloak_left(run.sheet(target)), "MX-19", CLOAK),
        Term(msg("Parried"), counted(run.builds[target], PARRIED), "MX-14"),
        Term(msg("A won position"), -counted(run.builds[attacker], PLACED), "MX-14"),
    )
    return Total.of(start).plus(more).terms


def wear(run: Run, attacker: int, target: int) -> None:
    """What one attack uses up, hit or miss."""
    if run.keep("cloak", int, lambda: cloak_left(run.sheet(target))):
        run.change(
            "cloak", target, lambda sheet: raised(sheet.build, link.CLOAK_SPENT, 1), msg("loses 1 Cloak"), tone="edge"
        )
    run.change("parried", target, lambda sheet: noted(sheet.build, PARRIED, None))
    if attacker:
        run.change("placed", attacker, lambda sheet: noted(sheet.build, PLACED, None))


def _chances(run: Run, who: int) -> Iterator[str]:
    build = run.builds[who]
    if run.sheet(who).condition or link.has_crashed(build):
        return
    if run.rules.on(RELOCATE) and counted(build, _DODGED) < 1 + (link.FLEEING in build.state):
        yield "dodge"
    if run.rules.on(PARRY) and not is_ic(build) and not counted(build, rolls.ACTED):
        yield "parry"


def _relocate(sheet: Sheet) -> int:
    deck = deck_of(sheet.build)
    return counted(sheet.build, IC_RATING) or (deck.utility("relocate") if deck else 0)


def _ask(run: Run, who: int, key: str, rating: int) -> Ask:
    name = msg("Dodge") if key == "dodge" else msg("Parry, for this pass's action")
    names: dict[str, Label] = {"yes": name, "no": msg("Do not")}
    rule = ("MX-16", RELOCATE) if key == "dodge" else ("MX-17", PARRY)

    def check(values: Values) -> Check:
        if values["tries"] == "no":
            return Check(names["no"])
        dice = Term(msg("Relocate"), rating, *rule)
        return rolls.program_check(name, dice, base(4, rule[0]), {"pool": ""}, resists=True)

    # An NPC keeps its action.
    order = ("no", "yes") if key == "parry" and run.parties[who].is_npc else ("yes", "no")
    ways = [Way(names[way], {"tries": way}) for way in order]
    title = msg("Dodge") if key == "dodge" else msg("Parry")
    return while_able(run.sheet(who), Ask(title, check, [one_of("tries", name, names)], ways, reacts=True))


def _spend(state: str, sheet: Sheet) -> Build:
    return raised(sheet.build, state, is_fighting(sheet.build))


def after_dodging(run: Run, who: int, host_id: int, hits: int) -> int:
    """The attack's successes that are left."""
    rating = run.keep("relocate", int, lambda: _relocate(run.sheet(who)))
    is_program, left = run.keep("is-ic", bool, lambda: is_ic(run.builds[who])), Total.of(Term(msg("Successes"), hits))
    for key in run.keep("chances", list[str], lambda: list(_chances(run, who))) if rating else ():
        if left.value <= 0:
            break
        if is_program:
            dodged = rolls.host_rolls(
                run,
                host_id,
                key,
                msg("The IC dodges"),
                Term(msg("Rating"), rating, "MX-16", RELOCATE),
                base(4, "MX-16"),
            )
            if rolls.is_hidden(run, host_id):
                # Successes to spare would hint at its rating.
                dodged = min(dodged, left.value)
            if dodged:
                run.note(msg("The IC dodges the attack.") if dodged >= left.value else msg("The IC dodges in part."))
        elif (answer := run.step(key, who, partial(_ask, run, who, key, rating))).result:
            dodged = answer.hits
        else:
            continue
        run.change(f"{key}-spent", who, partial(_spend, _DODGED if key == "dodge" else rolls.ACTED))
        term = (
            Term(msg("Dodge"), -dodged, "MX-16", RELOCATE)
            if key == "dodge"
            else Term(msg("Parry"), -dodged, "MX-17", PARRY)
        )
        left = left.plus([term])
    return max(0, run.number("net", msg("Successes left"), left.at_least(0, msg("It stops at 0"))))
