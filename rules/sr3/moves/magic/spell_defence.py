"""Dice set aside to cancel the successes of spells (SR3-MAG-5, HR-36)."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from rules.engine.base.fields import Values, number_field
from rules.engine.base.terms import Term
from rules.engine.base.text import msg, plural
from rules.engine.character.build import Build
from rules.engine.character.sheet import Sheet
from rules.engine.character.state import CountKey, NumbersKey, Until, with_state
from rules.engine.play.moves import PLAIN_RESISTANCE, Prompt, RollSpec, Way
from rules.engine.procedures.reactions import while_able
from rules.engine.procedures.replay import CardReplay
from rules.engine.procedures.targeting import area_fields, targets_in
from rules.sr3.moves.roll_specs import base
from rules.sr3.rolls.terms import RESERVED
from rules.sr3.sheet.dice_pools import KEPT_FROM_POOL, SPELL
from rules.sr3.sheet.skills import rank_in, rank_of

ONE_DEFENDER = "one-spell-defender"
_SUBJECTS = NumbersKey("others.guarded", local=True)
"""The ids of those whom a magician covers."""
_USED = CountKey("turn.defence_used", Until.NEXT_TURN)


def dice_left(build: Build) -> int:
    return max(0, RESERVED.of(build) + KEPT_FROM_POOL.of(build) - _USED.of(build))


def _prompt(replay: CardReplay) -> Prompt:
    sheet = replay.sheet()
    rank, kept = rank_of(sheet.skills["sorcery"]), KEPT_FROM_POOL.of(sheet.build)
    dice = rank_in(sheet, "sorcery", "spell defence")
    most = sheet.points[SPELL].left + kept

    def spec(values: Values) -> RollSpec:
        barred = msg("Sorcery %(rank)s covers that many subjects at most.", rank=rank)
        note = msg(
            "It covers the magician too, and those ticked within %(metres)s m.",
            metres=100 * sheet.attributes["MAG"].value,
        )
        return RollSpec(msg("Set aside"), notes=(note,), barred=barred if len(targets_in(values)) > rank else "")

    fields = [
        number_field("sorcery", msg("Sorcery dice"), min(dice, RESERVED.of(sheet.build)), 0, dice),
        number_field("spell-pool", msg("Spell Pool dice"), kept, 0, most),
    ]
    return Prompt(msg("Spell defence"), spec, [*fields, *area_fields(replay)])


def set_aside(replay: CardReplay) -> None:
    answer = replay.step("guard", replay.actor, lambda: _prompt(replay))
    replay.title(lambda: msg("Spell defence"))
    own, pooled = answer.number("sorcery"), answer.number("spell-pool")

    def guarding(sheet: Sheet) -> Build:
        build = sheet.build
        spent = {**build.spent, SPELL: build.spent.get(SPELL, 0) + pooled - KEPT_FROM_POOL.of(build)}
        build = replace(build, spent={key: count for key, count in spent.items() if count > 0})
        return with_state(build, RESERVED.to(own), KEPT_FROM_POOL.to(pooled), _SUBJECTS.to(targets_in(answer.values)))

    replay.change(
        "guarding",
        replay.actor,
        guarding,
        plural("sets %(count)s die aside", "sets %(count)s dice aside", own + pooled),
    )


def _defenders(replay: CardReplay, targets: list[int]) -> list[tuple[int, list[int]]]:
    """The magicians who can defend, each with the targets that it covers. The one with the most dice comes first."""
    found = []
    for who, build in replay.builds.items():
        subjects = {who, *_SUBJECTS.of(build)}
        covered = [target for target in targets if target in subjects]
        if who != replay.actor and covered and dice_left(build) and not replay.sheet(who).condition:
            found.append((who, covered))
    return sorted(found, key=lambda pair: -dice_left(replay.builds[pair[0]]))


def _defence_prompt(replay: CardReplay, who: int, force: int) -> Prompt:
    left, name = dice_left(replay.sheet(who).build), msg("Spell defence")

    def spec(values: Values) -> RollSpec:
        dice = Term(msg("Dice set aside"), int(values["defence"]), "SR3-MAG-5")
        return RollSpec(name, PLAIN_RESISTANCE, dice=(dice,), bar=base(force, "SR3-MAG-5", msg("Force")))

    ways = [Way(name, {"defence": left}), Way(msg("Keep the dice"), {"defence": 0})]
    fields = [number_field("defence", msg("Dice"), left, 0, left)]
    return while_able(replay.sheet(who), Prompt(name, spec, fields, ways, reacts=True))


def _use(dice: int, sheet: Sheet) -> Build:
    return _USED.raised(sheet.build, dice)


def cancelled(replay: CardReplay, scored: Mapping[int, Term], force: int) -> dict[int, list[Term]]:
    """The successes that spell defence takes off, by target. Each defender rolls once for all whom it covers."""
    known = replay.keep("defenders", list[tuple[int, list[int]]], lambda: _defenders(replay, list(scored)))
    defenders = [(who, covered) for who, covered in known if any(scored[target].value for target in covered)]
    rule = ONE_DEFENDER if replay.rules.on(ONE_DEFENDER) and len(defenders) > 1 else ""
    terms: dict[int, list[Term]] = {}
    for who, covered in defenders:
        answer = replay.step(f"defence-{who}", who, partial(_defence_prompt, replay, who, force))
        replay.change(f"defended-{who}", who, partial(_use, answer.number("defence") * bool(answer.result)))
        for target in covered:
            terms.setdefault(target, []).append(Term(msg("Spell defence"), -answer.hits, "SR3-MAG-5", rule))
        if rule and answer.result:
            replay.note(msg("By house rule, only one magician defends against a spell."))
            break
    return terms
