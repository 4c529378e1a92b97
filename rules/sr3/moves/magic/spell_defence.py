"""Dice set aside to cancel the successes of spells (SR3-MAG-5, HR-36)."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from rules.core.build import Build
from rules.core.fields import Values, number_field
from rules.core.moves import PLAIN_RESISTANCE, Ask, Check, Way
from rules.core.reactions import while_able
from rules.core.run import Run
from rules.core.sheet import Sheet
from rules.core.targeting import area_fields, targets_in
from rules.core.terms import Term
from rules.core.text import msg, plural
from rules.core.turns import OF_OTHERS, TURN, counted, noted, raised
from rules.sr3.dice_pools import KEPT_FROM_POOL, SPELL
from rules.sr3.moves.checks import base
from rules.sr3.skills import rank_in, rank_of
from rules.sr3.terms import RESERVED

ONE_DEFENDER = "one-spell-defender"
_SUBJECTS, _USED = OF_OTHERS + "guarded", TURN + "defence_used"


def dice_left(build: Build) -> int:
    return max(0, counted(build, RESERVED) + counted(build, KEPT_FROM_POOL) - counted(build, _USED))


def _ask(run: Run) -> Ask:
    sheet = run.sheet()
    rank, kept = rank_of(sheet.skills["sorcery"]), counted(sheet.build, KEPT_FROM_POOL)
    dice = rank_in(sheet, "sorcery", "spell defence")
    most = sheet.points[SPELL].left + kept

    def check(values: Values) -> Check:
        barred = msg("Sorcery %(rank)s covers that many subjects at most.", rank=rank)
        note = msg(
            "It covers the magician too, and those ticked within %(metres)s m.",
            metres=100 * sheet.attributes["MAG"].value,
        )
        return Check(msg("Set aside"), notes=(note,), barred=barred if len(targets_in(values)) > rank else "")

    fields = [
        number_field("sorcery", msg("Sorcery dice"), min(dice, counted(sheet.build, RESERVED)), 0, dice),
        number_field("spell-pool", msg("Spell Pool dice"), kept, 0, most),
    ]
    return Ask(msg("Spell defence"), check, [*fields, *area_fields(run)])


def set_aside(run: Run) -> None:
    answer = run.step("guard", run.actor, lambda: _ask(run))
    run.title(lambda: msg("Spell defence"))
    own, pooled = answer.number("sorcery"), answer.number("spell-pool")

    def guarding(sheet: Sheet) -> Build:
        build = sheet.build
        spent = {**build.spent, SPELL: build.spent.get(SPELL, 0) + pooled - counted(build, KEPT_FROM_POOL)}
        build = noted(
            noted(replace(build, spent={k: n for k, n in spent.items() if n > 0}), RESERVED, own),
            KEPT_FROM_POOL,
            pooled,
        )
        return noted(build, _SUBJECTS, " ".join(map(str, targets_in(answer.values))))

    run.change(
        "guarding", run.actor, guarding, plural("sets %(count)s die aside", "sets %(count)s dice aside", own + pooled)
    )


def _defenders(run: Run, targets: list[int]) -> list[tuple[int, list[int]]]:
    """Each with the targets that it covers. The one with most dice first."""
    found = []
    for who, build in run.builds.items():
        subjects = {who, *map(int, str(build.state.get(_SUBJECTS, "")).split())}
        covered = [target for target in targets if target in subjects]
        if who != run.actor and covered and dice_left(build) and not run.sheet(who).condition:
            found.append((who, covered))
    return sorted(found, key=lambda pair: -dice_left(run.builds[pair[0]]))


def _defence_ask(run: Run, who: int, force: int) -> Ask:
    left, name = dice_left(run.sheet(who).build), msg("Spell defence")

    def check(values: Values) -> Check:
        dice = Term(msg("Dice set aside"), int(values["defence"]), "SR3-MAG-5")
        return Check(name, PLAIN_RESISTANCE, dice=(dice,), bar=base(force, "SR3-MAG-5", msg("Force")))

    ways = [Way(name, {"defence": left}), Way(msg("Keep the dice"), {"defence": 0})]
    fields = [number_field("defence", msg("Dice"), left, 0, left)]
    return while_able(run.sheet(who), Ask(name, check, fields, ways, reacts=True))


def _use(dice: int, sheet: Sheet) -> Build:
    return raised(sheet.build, _USED, dice)


def cancelled(run: Run, scored: Mapping[int, Term], force: int) -> dict[int, list[Term]]:
    """By target, like the caster's successes. One roll serves all of a defender's subjects."""
    known = run.keep("defenders", list[tuple[int, list[int]]], lambda: _defenders(run, list(scored)))
    defenders = [(who, covered) for who, covered in known if any(scored[target].value for target in covered)]
    rule = ONE_DEFENDER if run.rules.on(ONE_DEFENDER) and len(defenders) > 1 else ""
    terms: dict[int, list[Term]] = {}
    for who, covered in defenders:
        answer = run.step(f"defence-{who}", who, partial(_defence_ask, run, who, force))
        run.change(f"defended-{who}", who, partial(_use, answer.number("defence") * bool(answer.result)))
        for target in covered:
            terms.setdefault(target, []).append(Term(msg("Spell defence"), -answer.hits, "SR3-MAG-5", rule))
        if rule and answer.result:
            run.note(msg("By house rule, only one magician defends against a spell."))
            break
    return terms
