"""The options that a roll offers, on the sheet and on the command line."""

from collections.abc import Iterator
from dataclasses import replace

from rules.common.situations import POOL, TARGET, situation_fields
from rules.core import limits
from rules.core.fields import Field, Option, Values, choice_field, number_field, one_of, switch_field
from rules.core.joint import Joint, Mode
from rules.core.sheet import Sheet, SkillLine
from rules.core.text import Label, format_signed, msg, rated
from rules.sr3 import foci
from rules.sr3.actions import CHIP, PERCEPTION, UNCAPPED, Action, Basis, action_of, bases_of
from rules.sr3.catalogue import EXPERT_DRIVER, in_use
from rules.sr3.dice_pools import COMBAT, KARMA
from rules.sr3.joint import TEAMWORK, check_teamwork
from rules.sr3.skills import rank_of
from rules.sr3.terms import POOL_ACCESS, UNIVERSAL, distance_field

VIA, FROM_POOL, KARMA_DICE, SUPPORT, OPEN = "via", "pool-dice", "karma-dice", "support", "open"
BLIND, FOREIGN, POOL_CAP = "blind", "foreign", "pool-cap"
"""What a card can say of a step: its target number is secret; it is rolled for something else; its pool's limit."""
NO_KNOWLEDGE = "no-knowledge-complement"
_SCALE = msg("2 simple, 3 routine, 4 average, 5 challenging, 6 difficult, 8 strenuous, 9 extreme")
TN = number_field("tn", msg("Target number"), 4, 2, limits.DICE, help=_SCALE)
_THRESHOLD = number_field("threshold", msg("Successes needed"), 1, 1, limits.DICE, seldom=True)
FREE_ROLL_FIELDS = (POOL, replace(TN, key="target"), switch_field(OPEN, msg("An open test")), _THRESHOLD)
JOINT_FIELDS = {
    Mode.REQUEST: (TN, replace(_THRESHOLD, seldom=False)),
    Mode.OPPOSED: (),
    Mode.TEAM: (),
    Mode.EXTENDED: (replace(TARGET, label=msg("Successes needed"), default=5),),
}


def roll_fields(sheet: Sheet | None, test: str, joint: Joint | None = None) -> list[Field]:
    if joint and joint.settings.get(FOREIGN):
        return []
    fields = list(_sheet_fields(sheet, with_step(action_of(sheet, test), joint), joint) if sheet else FREE_ROLL_FIELDS)
    if not joint or (joint.mode is Mode.TEAM and joint.leads):
        return fields
    dropped = {_THRESHOLD.key, *([TN.key, OPEN] if joint.mode in (Mode.STEP, Mode.REQUEST) else [])}
    is_step = joint.mode is Mode.STEP
    at_hand = (FROM_POOL, foci.KEPT, foci.EXPEND)
    return [replace(f, seldom=True) if is_step and f.key not in at_hand else f for f in fields if f.key not in dropped]


def with_step(action: Action, joint: Joint | None) -> Action:
    """A card's step can name the attribute and the pool."""
    settings: Values = joint.settings if joint and joint.mode is Mode.STEP else {}
    return (
        replace(
            action,
            attribute=str(settings.get("attribute", action.attribute)),
            pool=str(settings.get("pool", action.pool)),
        )
        if settings
        else action
    )


def is_usually_open(action: Action, joint: Joint | None) -> bool:
    """Stealth is, unless a larger test counts its successes."""
    return action.key == "stealth" and not (joint and (joint.threshold or joint.mode in (Mode.OPPOSED, Mode.EXTENDED)))


def most_from_pool(sheet: Sheet, action: Action, via: str, basis: Basis) -> tuple[int, str]:
    """With the key of the house rule that allows it."""
    if via == CHIP:
        rule = sheet.rules.changed(POOL_ACCESS)
        return max((driver.rating for driver in in_use(sheet, EXPERT_DRIVER)), default=0) * bool(rule), rule
    is_lifted = action.pool == COMBAT and action.skill and sheet.rules.on(UNCAPPED)
    return (limits.DICE, UNCAPPED) if is_lifted else (basis.most_from_pool, "")


def supporting(sheet: Sheet, action: Action) -> dict[str, SkillLine]:
    lines = (line for line in sheet.skills.values() if line.known and line is not action.skill and rank_of(line))
    return {line.key: line for line in sorted(lines, key=lambda line: line.definition.category != "knowledge")}


def why_no_support(sheet: Sheet, action: Action, line: SkillLine) -> Label:
    is_active = action.skill and action.skill.definition.category != "knowledge"
    is_barred = is_active and line.definition.category == "knowledge" and sheet.rules.on(NO_KNOWLEDGE)
    return msg("by house rule, knowledge cannot support an active skill") if is_barred else ""


def _described(basis: Basis) -> Label:
    name = rated(basis.dice[0].label, basis.size)
    return (
        msg("%(name)s, TN %(amount)s", name=name, amount=format_signed(basis.penalty.value)) if basis.penalty else name
    )


def _sheet_fields(sheet: Sheet, action: Action, joint: Joint | None) -> Iterator[Field]:
    if joint and joint.mode is Mode.TEAM:
        check_teamwork(sheet.rules.on(TEAMWORK), action.skill)
    yield TN
    if points := sheet.points.get(action.pool):
        label = msg("%(name)s (%(left)s left)", name=points.name, left=points.left)
        yield number_field(FROM_POOL, label, 0, 0, max(points.size, 1))
    if len(bases := bases_of(sheet, action)) > 1:
        usual = next(iter(bases))
        better = {key for key, basis in bases.items() if key.startswith("own:") and basis.size > bases[usual].size}
        vias = (
            Option(k, _described(basis), concern=k.removeprefix("own:") * (k in better)) for k, basis in bases.items()
        )
        yield choice_field(VIA, msg("Rolled with"), usual, vias)
    yield from _situational(sheet, action, joint)
    yield from situation_fields(sheet, (*action.dice_targets, *action.tn_targets(sheet)))
    kinds = {"off": msg("Against a target number"), "on": msg("An open test")}
    is_open = is_usually_open(action, joint)
    yield replace(one_of(OPEN, msg("Result"), kinds, seldom=not is_open), default="on" if is_open else "off")
    yield number_field("modifier", msg("Modifier to the TN"), 0, -limits.DICE, limits.DICE, seldom=True)
    yield number_field("more-dice", msg("More dice"), 0, -limits.DICE, limits.DICE, seldom=True)
    if sheet.points[KARMA].size:
        yield number_field(
            KARMA_DICE, msg("Karma dice"), 0, 0, 20, help=msg("1 Karma, then 2 more, then 3 more."), seldom=True
        )
    if action.skill and (lines := supporting(sheet, action)):
        options = (
            Option(k, rated(line.name, rank_of(line)), why_no_support(sheet, action, line)) for k, line in lines.items()
        )
        yield choice_field(SUPPORT, msg("Complementary skill"), "", (Option("", msg("None")), *options), seldom=True)
    yield _THRESHOLD


def _situational(sheet: Sheet, action: Action, joint: Joint | None) -> Iterator[Field]:
    yield from foci.fields(sheet, action.key, joint.settings if joint else {})
    if f"test:{action.key}" == PERCEPTION:
        yield one_of("sense", msg("Sense"), {"sight": msg("Sight"), "hearing": msg("Hearing")})
        if sheet.rules.on(UNIVERSAL):
            yield distance_field()
        yield number_field("ruthenium", msg("Its ruthenium bonus"), 0, 0, limits.RATING, seldom=True)
