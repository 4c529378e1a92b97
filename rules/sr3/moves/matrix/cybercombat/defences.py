"""What stands between a cybercombat attack and an icon (MAT-8, MX-13 to MX-17, MX-19)."""

from collections.abc import Iterator
from functools import partial

from rules.engine.base.fields import Values, one_of
from rules.engine.base.terms import Term, Total
from rules.engine.base.text import Label, msg
from rules.engine.character.build import Build
from rules.engine.character.kinds import CharacterKind
from rules.engine.character.sheet import Sheet
from rules.engine.character.state import CountKey, Until
from rules.engine.play.moves import Prompt, RollSpec, Way
from rules.engine.play.turns import is_fighting
from rules.engine.procedures.reactions import while_able
from rules.engine.procedures.replay import CardReplay
from rules.sr3.moves.matrix import rolls
from rules.sr3.moves.matrix.state import link
from rules.sr3.moves.matrix.state.host import COLOURS, Host
from rules.sr3.moves.roll_specs import base
from rules.sr3.sheet.deck import deck_of
from rules.sr3.sheet.icons import IC_RATING

FLAT, RELOCATE, PARRY, CLOAK = "flat-attack-tn", "relocate-dodge", "action-parry", "cloak-defence"
PARRIED = CountKey("matrix.parry", Until.DISCONNECTED)
"""What a manoeuvre adds to the target number of the next attack on the icon."""
PLACED = CountKey("matrix.position", Until.DISCONNECTED)
"""What a manoeuvre takes off the target number of the icon's next attack."""
_DODGED = CountKey("pass.matrix_dodged", Until.NEXT_PASS)


def is_ic(build: Build) -> bool:
    return build.kind is CharacterKind.IC


def cloak_left(sheet: Sheet) -> int:
    deck = deck_of(sheet.build)
    return max(0, deck.utility("cloak") - link.CLOAK_SPENT.of(sheet.build)) if deck and sheet.rules.on(CLOAK) else 0


def target_number(replay: CardReplay, host: Host, attacker: int, target: int) -> tuple[Term, ...]:
    """The target number of a cybercombat attack. The host's own IC and deckers count as legitimate icons."""
    colour = list(COLOURS.values())[host.colour]
    if replay.rules.on(FLAT):
        start = Term(msg("Base"), 4, "MX-15", FLAT)
    elif replay.parties[target].is_npc:
        start = Term(msg("A legitimate icon (%(colour)s host)", colour=colour), 3 + host.colour, "MAT-8")
    else:
        start = Term(msg("An intruder (%(colour)s host)", colour=colour), 6 - host.colour, "MAT-8")
    more = (
        Term(msg("Cloak"), cloak_left(replay.sheet(target)), "MX-19", CLOAK),
        Term(msg("Parried"), PARRIED.of(replay.builds[target]), "MX-14"),
        Term(msg("A won position"), -PLACED.of(replay.builds[attacker]), "MX-14"),
    )
    return Total.of(start).plus(more).terms


def wear(replay: CardReplay, attacker: int, target: int) -> None:
    """Uses up a point of Cloak, a parry and a won position. Every attack does, whether it hits or misses."""
    if replay.keep("cloak", int, lambda: cloak_left(replay.sheet(target))):
        replay.change(
            "cloak", target, lambda sheet: link.CLOAK_SPENT.raised(sheet.build, 1), msg("loses 1 Cloak"), tone="edge"
        )
    replay.change("parried", target, lambda sheet: PARRIED.cleared(sheet.build))
    if attacker:
        replay.change("placed", attacker, lambda sheet: PLACED.cleared(sheet.build))


def _chances(replay: CardReplay, who: int) -> Iterator[str]:
    build = replay.builds[who]
    if replay.sheet(who).condition or link.has_crashed(build):
        return
    if replay.rules.on(RELOCATE) and _DODGED.of(build) < 1 + (link.FLEEING.is_set(build)):
        yield "dodge"
    if replay.rules.on(PARRY) and not is_ic(build) and not rolls.ACTED.of(build):
        yield "parry"


def _relocate(sheet: Sheet) -> int:
    deck = deck_of(sheet.build)
    return IC_RATING.of(sheet.build) or (deck.utility("relocate") if deck else 0)


def _prompt(replay: CardReplay, who: int, key: str, rating: int) -> Prompt:
    name = msg("Dodge") if key == "dodge" else msg("Parry, for this pass's action")
    names: dict[str, Label] = {"yes": name, "no": msg("Do not")}
    rule = ("MX-16", RELOCATE) if key == "dodge" else ("MX-17", PARRY)

    def spec(values: Values) -> RollSpec:
        if values["tries"] == "no":
            return RollSpec(names["no"])
        dice = Term(msg("Relocate"), rating, *rule)
        return rolls.program_spec(name, dice, base(4, rule[0]), {"pool": ""}, resists=True)

    # By default an NPC does not parry, since that costs its action.
    order = ("no", "yes") if key == "parry" and replay.parties[who].is_npc else ("yes", "no")
    ways = [Way(names[way], {"tries": way}) for way in order]
    title = msg("Dodge") if key == "dodge" else msg("Parry")
    return while_able(replay.sheet(who), Prompt(title, spec, [one_of("tries", name, names)], ways, reacts=True))


def _spend(key: CountKey, sheet: Sheet) -> Build:
    return key.raised(sheet.build, is_fighting(sheet.build))


def after_dodging(replay: CardReplay, who: int, host_id: int, hits: int) -> int:
    """Lets the target dodge or parry, and returns the attack's successes that are left."""
    rating = replay.keep("relocate", int, lambda: _relocate(replay.sheet(who)))
    is_program, left = (
        replay.keep("is-ic", bool, lambda: is_ic(replay.builds[who])),
        Total.of(Term(msg("Successes"), hits)),
    )
    for key in replay.keep("chances", list[str], lambda: list(_chances(replay, who))) if rating else ():
        if left.value <= 0:
            break
        if is_program:
            dodged = rolls.host_rolls(
                replay,
                host_id,
                key,
                msg("The IC dodges"),
                Term(msg("Rating"), rating, "MX-16", RELOCATE),
                base(4, "MX-16"),
            )
            if rolls.is_hidden(replay, host_id):
                # Showing more successes than it needed would hint at the IC's rating.
                dodged = min(dodged, left.value)
            if dodged:
                replay.note(msg("The IC dodges the attack.") if dodged >= left.value else msg("The IC dodges in part."))
        elif (answer := replay.step(key, who, partial(_prompt, replay, who, key, rating))).result:
            dodged = answer.hits
        else:
            continue
        replay.change(f"{key}-spent", who, partial(_spend, _DODGED if key == "dodge" else rolls.ACTED))
        term = (
            Term(msg("Dodge"), -dodged, "MX-16", RELOCATE)
            if key == "dodge"
            else Term(msg("Parry"), -dodged, "MX-17", PARRY)
        )
        left = left.plus([term])
    return max(0, replay.number("net", msg("Successes left"), left.at_least(0, msg("It stops at 0"))))
