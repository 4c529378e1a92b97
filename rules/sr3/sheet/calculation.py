"""Works out the sheet of an SR3 person from a build."""

from collections.abc import Iterator, Mapping

from rules.engine.base.terms import Term, Total
from rules.engine.base.text import format_signed, msg, number_text, qualified
from rules.engine.character.build import Build
from rules.engine.character.effects import Bonuses
from rules.engine.character.metatypes import innate_of, metatype_of
from rules.engine.character.sheet import AttributeLine, Figure, Figures, Sheet
from rules.engine.content.ruleset import Ruleset
from rules.sr3.content.entries import RUTHENIUM, identity
from rules.sr3.sheet import condition
from rules.sr3.sheet.armour import BALLISTIC, IMPACT, Worn
from rules.sr3.sheet.attributes import attribute_lines, bio_index, essence_of
from rules.sr3.sheet.deck import deck_of
from rules.sr3.sheet.dice_pools import karma_in_pool, points_of, pool_figures
from rules.sr3.sheet.skills import skill_lines
from rules.sr3.sheet.talents import chosen, talent_of

RUTHENIUM_CAP = "ruthenium-cap"
_RUN = 3


def sheet_of(build: Build, rules: Ruleset) -> Sheet:
    metatype = metatype_of(build, rules)
    bonuses, worn = Bonuses(build.possessions, innate_of(build, rules)), Worn.by(build, rules)
    essence = essence_of(build, rules)
    attributes = attribute_lines(build, rules, bonuses, essence)
    tracks = condition.tracks_of(build, attributes["BOD"].value, max(0, bonuses.total("ignored_boxes")))
    figures = {
        "wound_modifier": condition.wound_figure(tracks, rules),
        **{
            f"{key}_boxes": Figure(track.name, Total.of(Term(msg("Boxes"), track.size, "SR3-DMG-1")))
            for key, track in tracks.items()
        },
        "overflow_boxes": Figure(
            msg("Overflow"), Total.of(Term(attributes["BOD"].name, attributes["BOD"].value, "SR3-DMG-2"))
        ),
        BALLISTIC: Figure(msg("Ballistic"), worn.protection(BALLISTIC, bonuses)),
        IMPACT: Figure(msg("Impact"), worn.protection(IMPACT, bonuses)),
        "essence": Figure(msg("Essence"), essence, number_text(essence.amount)),
        **pool_figures(build, rules, bonuses, attributes, worn),
    }
    figures |= _initiative(attributes, bonuses, figures)
    others = dict(_others(build, rules, bonuses, attributes, worn))
    wounds, talent, grade = -figures["wound_modifier"].total.value, talent_of(build), chosen(build, "grade")
    return Sheet(
        build=build,
        rules=rules,
        bonuses=bonuses,
        metatype=metatype.label,
        attributes=attributes,
        skills=skill_lines(build, rules),
        tracks=tracks,
        points=points_of(build, figures),
        figures=Figures(figures | others),
        headline_figures=("initiative_now", BALLISTIC, IMPACT, "overflow_boxes"),
        wound_text=msg("TN %(amount)s", amount=format_signed(wounds)) if wounds else "",
        condition=condition.condition_of(build, tracks),
        role=qualified(talent.name, msg("grade %(grade)s", grade=grade) if grade else "") if talent else "",
        other_figures=("essence", *others),
        reserved_karma=int(karma_in_pool(build, rules, bonuses).value),
    )


def _initiative(
    attributes: Mapping[str, AttributeLine], bonuses: Bonuses, figures: Mapping[str, Figure]
) -> dict[str, Figure]:
    score = attributes["REA"].total.plus(bonuses.terms("initiative"))
    dice = Total.of(Term(msg("Base"), 1, "SR3-INIT-1")).plus(bonuses.terms("initiative_dice"))
    dice, now = dice.at_least(1, msg("There is always one die")), score.plus([condition.wound_term(figures, -1)])
    text = msg("%(score)s + %(dice)sd6", score=now.value, dice=dice.value)
    return {
        "initiative": Figure(msg("Initiative before wounds"), score),
        "initiative_dice": Figure(msg("Initiative dice"), dice),
        "initiative_now": Figure(msg("Initiative"), now, text, see_also=("initiative_dice",)),
    }


def capped_ruthenium(bonus: Total, rules: Ruleset) -> Total:
    cap = 8 if rules.on(RUTHENIUM_CAP) else 12
    return bonus.plus(
        [Term(msg("%(most)s at most", most=cap), min(0, cap - bonus.value), "HR-50", rules.changed(RUTHENIUM_CAP))]
    )


def _others(
    build: Build, rules: Ruleset, bonuses: Bonuses, attributes: Mapping[str, AttributeLine], worn: Worn
) -> Iterator[tuple[str, Figure]]:
    if talent_of(build):
        yield "mag", Figure(attributes["MAG"].name, attributes["MAG"].total)
    if deck := deck_of(build):
        speed = deck.initiative(attributes["REA"].natural)
        yield "detection", Figure(msg("Detection Factor"), deck.detection)
        yield "matrix_initiative", Figure(msg("Matrix initiative"), speed.base, speed.notation)
    if (index := bio_index(build)).terms:
        yield "bio_index", Figure(msg("Bio Index"), index, number_text(index.amount))
    layers = Term(msg("Layered armour"), worn.on_quickness(attributes), "SR3-ARM-3")
    if layers.value:
        yield (
            "burden",
            Figure(
                msg("Quickness tests"),
                Total.of(layers),
                msg("TN %(amount)s", amount=format_signed(layers.value)),
                note=msg("Layered armour causes it. Switch off “In use” beside a piece, on the sheet's Gear tab."),
            ),
        )
    walk = Total.of(Term(attributes["QUI"].name, attributes["QUI"].value, "SR3-ATT-1")).plus(
        [Term(layers.label, -layers.value)]
    )
    walk, times = walk.at_least(0, msg("It stops at 0")), _RUN + bonuses.total("run")
    run = walk.plus([Term(msg("Times %(times)s", times=times), walk.value * (times - 1), "SR3-ATT-1")])
    for key, name, total in (("walk", msg("Walk"), walk), ("run", msg("Run"), run)):
        yield key, Figure(name, total, msg("%(metres)s m", metres=total.value))
    for suit in (item for item in build.owned("armour") if item.active and identity(item.entry) == RUTHENIUM):
        total = capped_ruthenium(Total.of(Term(suit.label, suit.rating)), rules)
        yield "ruthenium", Figure(msg("To be seen"), total, msg("TN %(amount)s", amount=format_signed(total.value)))
