"""What an attacker chooses, and what that does to the roll (SR5-CBT-8 to 11)."""

from collections.abc import Iterator
from dataclasses import replace

from rules.common.situations import conditions_in
from rules.core.effects import local
from rules.core.errors import RuleError
from rules.core.fields import Field, Values, choice_field, number_field, one_of, switch_field
from rules.core.magazines import magazine_of
from rules.core.moves import Ask, Check
from rules.core.run import Run
from rules.core.sheet import Sheet
from rules.core.targeting import area_fields, blast_fields, target_field, without_target
from rules.core.terms import Term
from rules.core.text import Label, msg, plural
from rules.core.turns import COMPLEX, SIMPLE, counted
from rules.fifth.moves import arms, phases
from rules.fifth.moves.arms import FIRE_MODES, RECOIL, SUPPRESS, FireMode, Strike
from rules.fifth.moves.style import Style, switches
from rules.fifth.weapons import weapon_at

RULE = "SR5-CBT-10"
EARLIER = "earlier"
BLAST_THRESHOLD = 3
_STEPS = (0, -1, -3, -6, -10)
_RANGE_THRESHOLDS = (1, 2, 4, 6)
_CONDITIONS = {
    "visibility": (msg("Visibility"), (msg("Clear air"), msg("Light haze"), msg("Moderate haze"), msg("Heavy haze"))),
    "light": (msg("Lighting"), (msg("Full light"), msg("Partial light"), msg("Dim light"), msg("Darkness"))),
    "wind": (msg("Wind"), (msg("Calm"), msg("Light wind"), msg("Moderate wind"), msg("Strong wind"))),
}
_SITUATIONS = {
    "running": (msg("At a run"), -2),
    "off-hand": (msg("Off hand"), -2),
    "in-melee": (msg("Firing in melee"), -3),
    "called-shot": (msg("Called shot"), -4),
    "blind": (msg("Blind fire"), -6),
}
_IN_MELEE_TOO = ("off-hand", "called-shot")


def action_size(strike: Strike, mode: FireMode | None) -> int:
    return COMPLEX if strike.is_melee or (mode and mode.is_complex) else SIMPLE


def threshold(style: Style, strike: Strike, values: Values) -> int:
    by_range = _RANGE_THRESHOLDS[int(values["range"])] if style.range_is_a_threshold and "range" in values else 0
    return by_range or BLAST_THRESHOLD * bool(strike.scatter_dice)


def ask(style: Style, run: Run, *, suppresses: bool) -> Ask:
    sheet, key = run.sheet(), run.argument
    name = run.possession.label if key else msg("Unarmed attack")
    strike = arms.strike_of(style.edition, sheet, key)
    if suppresses and (not key or SUPPRESS not in arms.modes_of(sheet, key)):
        raise RuleError(msg("That takes a weapon with full auto."))

    def check(values: Values) -> Check:
        mode = FIRE_MODES.get(SUPPRESS if suppresses else str(values.get("mode")))
        recoil = list(_recoil(style, sheet, key, mode, values))
        dice = (*_surroundings(style, values), *recoil, *_situations(values), *_gyro(sheet, key, mode, values, recoil))
        return Check(
            name,
            f"possession:{key}" if key else style.unarmed_test,
            dice=(*dice, Term(msg("Take Aim"), int(values.get("aim", 0)), RULE)),
            adjustments=(Term(msg("Take Aim"), int(values.get("aim-accuracy", 0)), RULE),),
            threshold=0 if suppresses else threshold(style, strike, values),
            notes=(
                *without_target(run, values),
                *phases.warnings(run, action_size(strike, mode), attacks=True),
                *_rounds(sheet, key),
            ),
            barred=_why_barred(style, sheet, key, mode, values),
        )

    return Ask(name, check, list(_fields(style, run, strike, suppresses=suppresses)))


def _rounds(sheet: Sheet, key: str) -> Iterator[Label]:
    if key and (magazine := magazine_of(sheet.build, key)).size:
        yield msg("Loaded: %(rounds)s", rounds=magazine.text)


def _most_aim(style: Style, sheet: Sheet) -> int:
    return -(-style.value(sheet, "WIL") // 2)


def _why_barred(style: Style, sheet: Sheet, key: str, mode: FireMode | None, values: Values) -> Label:
    if int(values.get("aim", 0)) + int(values.get("aim-accuracy", 0)) > _most_aim(style, sheet):
        return msg("This runner can take aim %(most)s times at most.", most=_most_aim(style, sheet))
    return magazine_of(sheet.build, key).why_short(mode.rounds if mode else 1) if key else ""


def _fields(style: Style, run: Run, strike: Strike, *, suppresses: bool) -> Iterator[Field]:
    sheet, key = run.sheet(), run.argument
    if strike.scatter_dice:
        yield from blast_fields(run)
    else:
        yield from area_fields(run) if suppresses else [target_field(run, msg("Nobody: just roll"))]
    if not strike.is_melee:
        modes = {k: mode for k, mode in arms.modes_of(sheet, key).items() if k != SUPPRESS and not suppresses}
        if modes:
            yield choice_field(
                "mode", msg("Fire mode"), next(iter(modes)), (arms.mode_option(*m) for m in modes.items())
            )
        yield choice_field("range", msg("Range"), "0", arms.range_options(style.edition, sheet, key))
        if any(mode.has_recoil for mode in modes.values()):
            yield number_field(EARLIER, msg("Rounds just fired"), counted(sheet.build, RECOIL), 0, 1000, seldom=True)
            yield from switches(sheet, local("weapon:recoil", key))
        yield number_field("aim", msg("Take Aim, for dice"), 0, 0, 20, seldom=True)
        if not style.range_is_a_threshold:
            yield number_field("aim-accuracy", msg("Take Aim, for Accuracy"), 0, 0, 20, seldom=True)
    for name, (label, steps) in _CONDITIONS.items():
        if not strike.is_melee or name != "wind":
            options = {str(step): text for step, text in enumerate(steps)}
            yield replace(one_of(name, label, options), seldom=name != "visibility")
    for name, (label, dice) in _SITUATIONS.items():
        if not strike.is_melee or name in _IN_MELEE_TOO:
            yield switch_field(name, msg("%(name)s: %(dice)s dice", name=label, dice=dice), seldom=True)


def _surroundings(style: Style, values: Values) -> Iterator[Term]:
    """Only the worst counts, a step worse if two share it."""
    steps = [(int(values[key]), names[int(values[key])]) for key, (_, names) in _CONDITIONS.items() if key in values]
    if "range" in values and not style.range_is_a_threshold:
        steps.insert(0, (band := int(values["range"]), msg("%(band)s range", band=arms.BANDS[band])))
    steps = sorted((pair for pair in steps if pair[0]), key=lambda pair: -pair[0])
    for position, (step, name) in enumerate(steps):
        yield Term(name, _STEPS[step], RULE, ignored=msg("only the worst counts") if position else "")
    if len(steps) > 1 and (worst := steps[0][0]) == steps[1][0]:
        yield Term(msg("Two are as bad"), _STEPS[worst + 1] - _STEPS[worst], RULE)


def _situations(values: Values) -> Iterator[Term]:
    return (Term(name, dice, RULE) for key, (name, dice) in _SITUATIONS.items() if values.get(key))


def carried(values: Values, rounds: int) -> int:
    """Taking aim is an action spent on something other than firing."""
    return 0 if values.get("aim") or values.get("aim-accuracy") else rounds


def _recoil(style: Style, sheet: Sheet, key: str, mode: FireMode | None, values: Values) -> Iterator[Term]:
    if mode and mode.has_recoil:
        rounds = carried(values, int(values.get(EARLIER, 0))) + mode.rounds
        held = arms.compensation(style.edition, sheet, key, conditions_in(values)).value
        label = plural(
            "Recoil: %(count)s round, %(held)s compensated",
            "Recoil: %(count)s rounds, %(held)s compensated",
            rounds,
            held=held,
        )
        yield Term(label, min(0, held - rounds), "SR5-CBT-9")


def _gyro(sheet: Sheet, key: str, mode: FireMode | None, values: Values, recoil: list[Term]) -> Iterator[Term]:
    """It offsets recoil and running alike."""
    if mode and weapon_at(sheet, key).entry.stats.get("range") != "bow":
        penalty = sum(int(term.value) for term in recoil) + _SITUATIONS["running"][1] * bool(values.get("running"))
        yield from arms.gyro_terms(sheet, key, conditions_in(values), -penalty)
