"""Brings Essence and the attribute totals to Chummer's figures, where the effects alone do not."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal
from itertools import cycle, islice

from rules.engine.base import limits
from rules.engine.base.text import Label, format_signed, msg
from rules.engine.character.build import Build
from rules.engine.character.changes import put
from rules.engine.character.sheet import Sheet
from rules.engine.content.entries import Effect
from rules.engine.content.ruleset import Ruleset
from rules.files.chummer.effects.aims import effect
from rules.files.chummer.goods.belongings import standing_effect
from rules.files.chummer.goods.stock import adapted
from rules.files.chummer.goods.ware import essence_of, with_usual_essence
from rules.files.chummer.save.node import Node
from rules.files.chummer.save.tally import Tally
from rules.files.chummer.story import in_cents
from rules.sr5.content.definitions import ATTRIBUTES
from rules.sr5.sheet.calculation import sheet_of
from rules.sr5_sra.sheet.ware import limb_total, limbs_of
from rules.systems import SYSTEMS

NAME = "as in Chummer"
KEY = "chummer"
_HIGHEST_TOTAL = 100
# Strength decides what armour takes from Agility, and a total stops at 0, so one pass may not settle them.
_PASSES = 4


def reconciled(build: Build, rules: Ruleset, save: Node, rows: Mapping[str, Node], tally: Tally) -> Build:
    totals = {key: row.whole("totalvalue", 0, _HIGHEST_TOTAL) for key, row in rows.items() if row.text("totalvalue")}
    if save.text("totaless"):
        build = with_usual_essence(SYSTEMS["sr5"], build, rules, save.number("totaless", -30, 30))
    sheet = sheet_of(build, rules)
    for key in ("STR", "AGI"):
        if key in totals and limbs_of(sheet):
            sheet = sheet_of(_with_limb_shares(sheet, key, totals[key], tally), rules)
    build, gaps = sheet.build, Counter[str]()
    if save.text("totaless"):
        ours, theirs = essence_of(sheet), in_cents(save.number("totaless", -30, 30))
        if gap := theirs - in_cents(ours):
            gaps.update({"essence": int(gap), "essence_hundredths": int(gap % 1 * 100)})
            tally.remainders.append(_remainder(msg("Essence"), gap))
    for _ in range(_PASSES):
        lines = sheet_of(_with_remainder(build, gaps), rules).attributes
        if not (
            left := {
                f"total:{key}": total - lines[key].value for key, total in totals.items() if total != lines[key].value
            }
        ):
            break
        gaps.update(left)
    tally.remainders.extend(
        _remainder(ATTRIBUTES[key].label, gaps[f"total:{key}"]) for key in totals if gaps[f"total:{key}"]
    )
    return _with_remainder(build, gaps)


def _remainder(name: Label, gap: int | Decimal) -> Label:
    return msg("%(name)s %(amount)s, as in Chummer", name=name, amount=format_signed(gap))


def _with_remainder(build: Build, gaps: Mapping[str, int]) -> Build:
    effects = tuple(effect(target, gap) for target, gap in gaps.items() if gap)
    return put(build, "possessions", KEY, standing_effect(NAME, effects)) if effects else build


def _with_limb_shares(sheet: Sheet, attribute: str, total: int, tally: Tally) -> Build:
    """Chummer averages cyberlimbs into a total. Each limb gets its share, and so takes it away when removed."""
    build, flesh = sheet.build, sheet.attributes[attribute].value
    sign = 1 if total > flesh else -1
    owned = (key for key in limbs_of(sheet) if key in build.possessions)
    leads = {key: sign * (limb_total(sheet, key, attribute).value - flesh) for key in owned}
    limbs = sorted((key for key in leads if leads[key] > 0), key=lambda key: -leads[key])
    # An average cannot pass the best of its parts.
    shares = Counter(islice(cycle(limbs), min(abs(total - flesh), max([0, *leads.values()]))))
    possessions = dict(build.possessions)
    for key, share in shares.items():
        effects: tuple[Effect, ...] = (*possessions[key].entry.effects, effect(f"total:{attribute}", sign * share))
        if len(effects) <= limits.EFFECTS:
            possessions[key] = adapted(possessions[key], effects=effects)
    if shares:
        name = ATTRIBUTES[attribute].label
        tally.notes.append(msg("%(name)s counts the cyberlimbs in its average, as Chummer does.", name=name))
    return replace(build, possessions=possessions)
