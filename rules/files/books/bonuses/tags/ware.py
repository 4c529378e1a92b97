"""Tags about Essence, implants, skillsofts and lifestyles."""

from collections.abc import Mapping
from functools import partial

from rules.engine.base import limits
from rules.engine.base.text import msg
from rules.engine.content.entries import Effect
from rules.engine.content.grades import BIOWARE, CYBERWARE
from rules.files.books.bonuses.bonus import Bonus, BonusReader
from rules.files.books.reading import Reading
from rules.files.chummer.goods.grade_keys import grade_key
from rules.sr5_sra.building.lifestyles import PERCENT, TRUST_FUND, level_of
from rules.sr5_sra.sheet import persona, softs, ware
from rules.sr5_sra.sheet.ware_targets import GRADE_NAMES

_LARGEST = 100
"""Of an effect's value."""
_FUNDED = {"1": "middle", "2": "low", "3": "high", "4": "middle"}
_SOUGHT = {"BOX": ("physical_boxes", "-3")} | {
    key: (f"attribute:{key}", "1") for key in ("BOD", "AGI", "REA", "STR", "WIL", "LOG", "INT", "CHA")
}
_ON_A_CHIP = ("combat", "physical", "social", "technical", "vehicle")


def _add_large(bonus: Bonus, target: str, formula: str) -> None:
    """A value past what one effect holds becomes several."""
    if (values := bonus.values(formula)) is None:
        bonus.in_words()
        return
    for _ in range(limits.EFFECTS // 3):
        part = [max(-_LARGEST, min(_LARGEST, value)) for value in values]
        values = [value - taken for value, taken in zip(values, part, strict=True)]
        if any(part):
            bonus.add_values(target, part)


def _figure(target: str, formula: str, bonus: Bonus, reading: Reading) -> None:
    """`formula` has `{}` for the tag's own."""
    _add_large(bonus, target, formula.format(bonus.node.own_text))


def _switch(target: str, bonus: Bonus, reading: Reading) -> None:
    bonus.add_values(target, [1])


def _essence_maximum(bonus: Bonus, reading: Reading) -> None:
    """Essence that was never there costs no Magic."""
    bonus.add("essence", bonus.node.own_text)
    _add_large(bonus, ware.SPARES_MAGIC, f"-100 * ({bonus.node.own_text})")


def _no_grade(sort: str, bonus: Bonus, reading: Reading) -> None:
    key = grade_key(bonus.node.own_text.partition("(")[0])
    if key not in GRADE_NAMES:
        bonus.in_words()
    elif all(effect.target != f"{ware.NO_GRADE}:{sort}:{key}" for effect in bonus.draft.effects):
        bonus.add_values(f"{ware.NO_GRADE}:{sort}:{key}", [1])


def _seeker(bonus: Bonus, reading: Reading) -> None:
    if sought := _SOUGHT.get(bonus.node.own_text):
        bonus.add(*sought, per_limb_pair=True)
    else:
        bonus.in_words()


def _more_limbs(bonus: Bonus, reading: Reading) -> None:
    if (limb := bonus.node.word("limbslot")) in ("arm", "leg"):
        bonus.add(f"limbs:{limb}", bonus.node.text("val"))
    else:
        bonus.in_words()


def _runs_softs(target: str, bonus: Bonus, reading: Reading) -> None:
    bonus.add(target, bonus.node.own_text, group=target)


def _soft(bonus: Bonus, reading: Reading) -> None:
    node, marks = bonus.node, bonus.node.element.attrib
    if node.tag == "hardwires":
        target = softs.KNOW_HARDWIRE if marks.get("knowledgeskill", "").lower() == "true" else softs.HARDWIRE
    elif node.tag == "skillsoft":
        target = softs.LINGUA if marks.get("skillcategory") == "Language" else softs.KNOW
    else:
        target = softs.ACTIVE
    if bonus.ask("skill", _ON_A_CHIP) if target in (softs.HARDWIRE, softs.ACTIVE) else bonus.ask("text"):
        bonus.add(target, node.text("val") or node.own_text)
    else:
        bonus.in_words()


def _overclocker(bonus: Bonus, reading: Reading) -> None:
    if not bonus.ask("choice", (name.key for name in persona.NAMES.values())):
        bonus.in_words()
        return
    for key, name in persona.NAMES.items():
        bonus.add(f"matrix:{key}", only_for=(name.key,))


def _lifestyle_cost(bonus: Bonus, reading: Reading) -> None:
    if not (name := bonus.node.element.get("lifestyle", "")):
        _add_large(bonus, PERCENT, bonus.node.own_text)
        return
    percent = max(-_LARGEST, min(_LARGEST, (bonus.values(bonus.node.own_text) or [0])[0]))
    if lifestyle := next((each for each in reading.core.named(name) if each.kind == "lifestyle"), None):
        # Its condition, “once”, is how every effect on one level of lifestyle works.
        bonus.draft.effects.append(Effect(target=f"{PERCENT}:{level_of(lifestyle)}", value=percent))
    else:
        bonus.by_hand(msg("a %(name)s lifestyle's cost changes by %(percent)s%%", name=name[:40], percent=percent))


def _trust_fund(bonus: Bonus, reading: Reading) -> None:
    bonus.add_values(f"{TRUST_FUND}:{_FUNDED.get(bonus.node.own_text, 'middle')}", [1])


READERS: Mapping[str, BonusReader] = {
    "essencepenalty": partial(_figure, "essence", "{}"),
    "essencepenaltyt100": partial(_figure, "essence_hundredths", "{}"),
    "essencepenaltymagonly": partial(_figure, ware.SPARES_MAGIC, "100 * ({})"),
    "essencepenaltymagonlyt100": partial(_figure, ware.SPARES_MAGIC, "{}"),
    "essencemax": _essence_maximum,
    "specialattburnmultiplier": partial(_figure, ware.MAGIC_LOSS, "{} - 100"),
    "prototypetranshuman": partial(_figure, ware.FREE_BIOWARE, "100 * ({})"),
    **{f"{sort}essmultiplier": partial(_figure, f"{sort}_grade_percent", "{} - 100") for sort in (CYBERWARE, BIOWARE)},
    **{
        f"{sort}totalessmultiplier": partial(_figure, f"{sort}_essence_percent", "{} - 100")
        for sort in (CYBERWARE, BIOWARE)
    },
    **{f"disable{sort}": partial(_switch, f"no_{sort}") for sort in (CYBERWARE, BIOWARE)},
    **{f"disable{sort}grade": partial(_no_grade, sort) for sort in (CYBERWARE, BIOWARE)},
    "adapsin": partial(_switch, ware.ADAPSIN),
    "reflexrecorderoptimization": partial(_switch, ware.RECORDED_GROUP),
    "cyberseeker": _seeker,
    "addlimb": _more_limbs,
    "skillwire": partial(_runs_softs, softs.WIRES),
    "skillsoftaccess": partial(_runs_softs, softs.JACK),
    **dict.fromkeys(("activesoft", "skillsoft", "hardwires"), _soft),
    "overclocker": _overclocker,
    **dict.fromkeys(("lifestylecost", "basiclifestylecost"), _lifestyle_cost),
    "trustfund": _trust_fund,
}
