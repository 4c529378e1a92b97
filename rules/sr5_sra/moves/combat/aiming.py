"""What an attacker chooses, and what that does to the roll (SR5-CBT-8 to 11)."""

from collections.abc import Iterator
from dataclasses import replace

from rules.all_systems.situations import conditions_in
from rules.engine.base.errors import RuleError
from rules.engine.base.fields import Field, Values, choice_field, number_field, one_of, switch_field
from rules.engine.base.terms import Term
from rules.engine.base.text import Label, msg, plural
from rules.engine.character.effects import local
from rules.engine.character.sheet import Sheet
from rules.engine.play.moves import Prompt, RollSpec
from rules.engine.play.turns import COMPLEX, SIMPLE
from rules.engine.procedures.magazines import magazine_of
from rules.engine.procedures.replay import CardReplay
from rules.engine.procedures.targeting import area_fields, blast_fields, target_field, without_target
from rules.sr5_sra.moves import phases, strikes
from rules.sr5_sra.moves.combat_rules import CombatRules, switches
from rules.sr5_sra.moves.strikes import FIRE_MODES, RECOIL, SUPPRESS, FireMode, Strike
from rules.sr5_sra.sheet.weapon_figures import compensation
from rules.sr5_sra.sheet.weapons import Armed, weapon_at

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


def band_of(sheet: Sheet, key: str, values: Values) -> int | None:
    return strikes.range_band(sheet, key, int(values["range"])) if "range" in values else None


def threshold(combat: CombatRules, strike: Strike, band: int | None) -> int:
    by_range = _RANGE_THRESHOLDS[band] if combat.range_is_a_threshold and band is not None else 0
    return by_range or BLAST_THRESHOLD * bool(strike.scatter_dice)


def prompt(combat: CombatRules, replay: CardReplay, *, suppresses: bool) -> Prompt:
    sheet, key = replay.sheet(), replay.argument
    name = replay.possession.label if key else msg("Unarmed attack")
    strike = strikes.strike_of(combat.gear_rules, sheet, key)
    if suppresses and (not key or SUPPRESS not in strikes.modes_of(sheet, key)):
        raise RuleError(msg("That takes a weapon with full auto."))

    def spec(values: Values) -> RollSpec:
        mode = FIRE_MODES.get(SUPPRESS if suppresses else str(values.get("mode")))
        recoil = list(_recoil(combat, sheet, key, mode, values))
        band = band_of(sheet, key, values)
        dice = (
            *_surroundings(combat, values, band),
            *recoil,
            *_situations(sheet, values),
            *_gyro(sheet, key, mode, values, recoil),
        )
        return RollSpec(
            name,
            f"possession:{key}" if key else combat.unarmed_test,
            dice=(*dice, Term(msg("Take Aim"), int(values.get("aim", 0)), RULE)),
            adjustments=(Term(msg("Take Aim"), int(values.get("aim-accuracy", 0)), RULE),),
            threshold=0 if suppresses else threshold(combat, strike, band),
            notes=(
                *without_target(replay, values),
                *phases.warnings(replay, action_size(strike, mode), attacks=True),
                *_rounds(sheet, key),
            ),
            barred=_why_barred(combat, sheet, key, mode, values),
        )

    return Prompt(name, spec, list(_fields(combat, replay, strike, suppresses=suppresses)))


def _rounds(sheet: Sheet, key: str) -> Iterator[Label]:
    if key and (magazine := magazine_of(sheet.build, key)).size:
        yield msg("Loaded: %(rounds)s", rounds=magazine.text)


def _most_aim(combat: CombatRules, sheet: Sheet) -> int:
    return -(-combat.value(sheet, "WIL") // 2)


def _why_barred(combat: CombatRules, sheet: Sheet, key: str, mode: FireMode | None, values: Values) -> Label:
    if int(values.get("aim", 0)) + int(values.get("aim-accuracy", 0)) > _most_aim(combat, sheet):
        return msg("This runner can take aim %(most)s times at most.", most=_most_aim(combat, sheet))
    return magazine_of(sheet.build, key).why_short(mode.rounds if mode else 1) if key else ""


def _fields(combat: CombatRules, replay: CardReplay, strike: Strike, *, suppresses: bool) -> Iterator[Field]:
    sheet, key = replay.sheet(), replay.argument
    if strike.scatter_dice:
        yield from blast_fields(replay)
    else:
        yield from area_fields(replay) if suppresses else [target_field(replay, msg("Nobody: just roll"))]
    if not strike.is_melee:
        modes = {k: mode for k, mode in strikes.modes_of(sheet, key).items() if k != SUPPRESS and not suppresses}
        if modes:
            yield choice_field(
                "mode", msg("Fire mode"), next(iter(modes)), (strikes.mode_option(*m) for m in modes.items())
            )
        yield choice_field("range", msg("Range"), "0", strikes.range_options(combat.gear_rules, sheet, key))
        if any(mode.has_recoil for mode in modes.values()):
            yield number_field(EARLIER, msg("Rounds just fired"), RECOIL.of(sheet.build), 0, 1000, seldom=True)
            yield from switches(sheet, local("weapon:recoil", key))
        yield number_field("aim", msg("Take Aim, for dice"), 0, 0, 20, seldom=True)
        if not combat.range_is_a_threshold:
            yield number_field("aim-accuracy", msg("Take Aim, for Accuracy"), 0, 0, 20, seldom=True)
    for name, (label, steps) in _CONDITIONS.items():
        if not strike.is_melee or name != "wind":
            options = {str(step): text for step, text in enumerate(steps)}
            yield replace(one_of(name, label, options), seldom=name != "visibility")
    for name, (label, dice) in _SITUATIONS.items():
        if not strike.is_melee or name in _IN_MELEE_TOO:
            yield switch_field(name, msg("%(name)s: %(dice)s dice", name=label, dice=dice), seldom=True)


def _surroundings(combat: CombatRules, values: Values, band: int | None) -> Iterator[Term]:
    """The environmental modifier. Only the worst condition counts; if two are equally bad, it is one step worse."""
    steps = [(int(values[key]), names[int(values[key])]) for key, (_, names) in _CONDITIONS.items() if key in values]
    if band and not combat.range_is_a_threshold:
        steps.insert(0, (band, msg("%(band)s range", band=strikes.BANDS[band])))
    steps = sorted((pair for pair in steps if pair[0]), key=lambda pair: -pair[0])
    for position, (step, name) in enumerate(steps):
        yield Term(name, _STEPS[step], RULE, ignored=msg("only the worst counts") if position else "")
    if len(steps) > 1 and (worst := steps[0][0]) == steps[1][0]:
        yield Term(msg("Two are as bad"), _STEPS[worst + 1] - _STEPS[worst], RULE)


def _situations(sheet: Sheet, values: Values) -> Iterator[Term]:
    for key, (name, dice) in _SITUATIONS.items():
        if values.get(key):
            spared = sheet.bonuses.on(["ambidextrous"]) if key == "off-hand" else []
            yield Term(name, dice, RULE, ignored=spared[0].label if spared else "")


def carried(values: Values, rounds: int) -> int:
    """The earlier rounds that still cause recoil. Taking aim is a pause in firing, so it resets them."""
    return 0 if values.get("aim") or values.get("aim-accuracy") else rounds


def _recoil(combat: CombatRules, sheet: Sheet, key: str, mode: FireMode | None, values: Values) -> Iterator[Term]:
    if mode and mode.has_recoil:
        rounds = carried(values, int(values.get(EARLIER, 0))) + mode.rounds
        held = compensation(combat.gear_rules, Armed.of(sheet, key), conditions_in(values)).value
        label = plural(
            "Recoil: %(count)s round, %(held)s compensated",
            "Recoil: %(count)s rounds, %(held)s compensated",
            rounds,
            held=held,
        )
        yield Term(label, min(0, held - rounds), "SR5-CBT-9")


def _gyro(sheet: Sheet, key: str, mode: FireMode | None, values: Values, recoil: list[Term]) -> Iterator[Term]:
    """The dice that gyro stabilization gives back. It offsets both recoil and running."""
    if mode and weapon_at(sheet, key).entry.stats.get("range") != "bow":
        penalty = sum(int(term.value) for term in recoil) + _SITUATIONS["running"][1] * bool(values.get("running"))
        yield from strikes.gyro_terms(sheet, key, conditions_in(values), -penalty)
