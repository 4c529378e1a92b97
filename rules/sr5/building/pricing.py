"""Creation prices (SR5-GEN). A draft is priced afresh from its choices, so the order of purchases never matters."""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal
from functools import cache, partial

from rules.all_systems.building import points_text
from rules.engine.base.terms import Term, Total
from rules.engine.base.text import Label, joined, karma_text, msg, plural
from rules.engine.building.pricing import Budget, Prices, Pricing
from rules.engine.character.sheet import Sheet
from rules.engine.content.definitions import Metatype
from rules.engine.content.possessions import Possession
from rules.sr5.building.advancement import grade_name, grade_price, karma_at_creation, karma_in_play
from rules.sr5.building.as_paid import GRADES, given_free
from rules.sr5.building.next_ranks import SkillPrices, attribute_prices
from rules.sr5.building.points import PointPool, own_offer, pools_of
from rules.sr5.settings.methods import KARMA, allowance, level_setting, metatype_offer, method_of, row_of
from rules.sr5.sheet.gear_rules import SR5
from rules.sr5.sheet.talents import grade_of, grant_of, talent_of
from rules.sr5_sra.building import prices
from rules.sr5_sra.building.martial_arts import MARTIAL_ART, TECHNIQUE
from rules.sr5_sra.building.prices import SERVANTS
from rules.sr5_sra.building.qualities import balance_text, is_balanced, qualities_karma, quality_budgets
from rules.sr5_sra.content.possession_kinds import LEARNT
from rules.sr5_sra.sheet.magic.spellwork import free_spells

_POWERS = ("power", "critter-power")


def bought_power_points(sheet: Sheet) -> int:
    talent = talent_of(sheet.build)
    return int(sheet.build.choices.get("power_points", 0)) if talent and talent.key == "mystic-adept" else 0


def pricing_of(sheet: Sheet) -> Pricing:
    if not sheet.build.is_draft:
        return Pricing(_powers(sheet), Prices(), 0, Decimal(0), 0, Decimal(0))
    build, rules = sheet.build, sheet.rules
    pools, method = pools_of(sheet), method_of(build)
    cap, setting = (level_setting(build, rules, key) for key in ("quality-cap", method.karma))
    contacts = prices.contact_budget(sheet, level_setting(build, rules, "free-contact-factor"))
    budgets = {
        **{key: pool.budget for key, pool in pools.items() if method.columns or pool.points},
        **quality_budgets(SR5, sheet, karma_at_creation, cap, cap),
        **_free_spells(sheet),
        **_powers(sheet),
        "contacts": replace(contacts, size=max(0, contacts.size + given_free(build, "contacts"))),
        "nuyen": _nuyen(sheet),
    }
    spent = _karma_spent(sheet, pools, budgets)
    karma = {"karma": Budget(msg("Karma"), rules.number(setting), spent, house_rule=rules.changed(setting))}
    budgets = budgets | karma if method.columns else karma | budgets
    pricing = prices.pricing_from(sheet, budgets, _prices(sheet, pools))
    if lifestyle := starting_lifestyle(sheet):
        dice, factor = starting_roll(lifestyle)
        return replace(pricing, opening_roll=msg("%(dice)sd6 × %(factor)s ¥", dice=dice, factor=factor))
    return pricing


def starting_lifestyle(sheet: Sheet) -> Possession | None:
    lifestyles = (item for item in sheet.build.owned("lifestyle") if "starting_dice" in item.entry.stats)
    return max(lifestyles, key=lambda item: item.list_price, default=None)


def starting_roll(lifestyle: Possession) -> tuple[int, int]:
    stats = lifestyle.entry.stats
    return int(stats["starting_dice"]), int(stats.get("starting_factor", 0))


def _nuyen(sheet: Sheet) -> Budget:
    build, rules = sheet.build, sheet.rules
    size, setting = allowance(rules, level_setting(build, rules, "nuyen"), row_of(build, "resources"))
    size += int(build.choices.get("cash_karma", 0)) * rules.number("nuyen-per-karma") + prices.starting_gift(sheet)
    changed = rules.changed(setting, "nuyen-per-karma")
    return Budget(msg("Nuyen"), size, prices.goods_total(sheet), ("magic", "resources", "contacts"), changed)


def _powers(sheet: Sheet) -> dict[str, Budget]:
    talent = talent_of(sheet.build)
    if "adept" not in SR5.traits(sheet) and not (talent and any(sheet.build.owned("power"))):
        return {}
    points = bought_power_points(sheet) if talent and talent.key == "mystic-adept" else sheet.attributes["MAG"].value
    return {"powers": prices.power_budget(sheet, points)}


def _free_spells(sheet: Sheet) -> dict[str, Budget]:
    size, has_forms = grant_of(sheet.build, sheet.rules).spells, "resonance" in SR5.traits(sheet)
    size += 0 if has_forms else free_spells(sheet, sheet.skills["spellcasting"].skill.rating)
    if (size := size + given_free(sheet.build, "spells")) <= 0:
        return {}
    name, kinds = (msg("Free forms"), ("complex-form",)) if has_forms else (msg("Free spells"), LEARNT)
    known = (Term(item.label, 1) for item in sheet.build.possessions.values() if item.entry.kind in kinds)
    spent = Total(tuple(known))
    mastery = sum(karma_at_creation(sheet, item) for item in sheet.build.owned("quality") if item.entry.mastery)
    if mastery > 0 and not has_forms and (each := sheet.rules.number("spell-cost")):
        spent = spent.plus([Term(msg("Mastery qualities"), max(0, min(size - spent.value, mastery // each)))])
    return {"spells": Budget(name, size, spent, ("magic",), overflows=True)}


def _karma_spent(sheet: Sheet, pools: Mapping[str, PointPool], budgets: Mapping[str, Budget]) -> Total:
    build, rules = sheet.build, sheet.rules

    def cost_of(*kinds: str) -> int:
        return sum(karma_at_creation(sheet, item) for item in build.possessions.values() if item.entry.kind in kinds)

    spells = cost_of(*LEARNT, "complex-form")
    if free := budgets.get("spells"):
        kinds = ("complex-form",) if "resonance" in SR5.traits(sheet) else LEARNT
        known = (karma_at_creation(sheet, item) for kind in kinds for item in build.owned(kind))
        spells -= prices.free_spells_karma(sheet, known, min(int(free.size), free.spent.value))
    counted = (*LEARNT, *SERVANTS, "complex-form", "quality", "contact", "focus", MARTIAL_ART, TECHNIQUE, *_POWERS)
    others = cost_of(*{item.entry.kind for item in build.possessions.values()}.difference(counted))
    power_points = bought_power_points(sheet) * rules.number("power-point-cost")
    grades = sum(grade_price(rules, grade) for grade in range(1, grade_of(build) + 1))
    attributes = pools["attributes"].karma + pools["special"].karma
    talent, rule = talent_of(build), method_of(build).rule
    return Total().plus(
        (
            Term(msg("Metatype"), own_offer(sheet).karma, rule),
            Term(msg("Talent"), grant_of(build, rules).karma, rule, rules.changed(talent.price) if talent else ""),
            Term(msg("Qualities"), qualities_karma(sheet, karma_at_creation, budgets), "SR5-GEN-9"),
            Term(msg("Martial arts"), cost_of(MARTIAL_ART, TECHNIQUE), "SR5-GEN-18"),
            Term(msg("Attributes"), attributes, "SR5-ADV-1", rules.changed("attribute-cost")),
            Term(msg("Skills"), pools["skills"].karma, "SR5-ADV-1", rules.changed("skill-cost", "specialization-cost")),
            Term(msg("Skill groups"), pools["groups"].karma, "SR5-ADV-1", rules.changed("group-cost")),
            Term(msg("Knowledge"), pools["knowledge"].karma, "SR5-ADV-1", rules.changed("knowledge-cost")),
            Term(msg("Contacts"), prices.contacts_karma(sheet, budgets["contacts"]), "SR5-GEN-13"),
            Term(msg("Spells and forms"), spells, "SR5-ADV-1", rules.changed("spell-cost", "complex-form-cost")),
            Term(msg("Power points"), power_points, "SR5-GEN-15", rules.changed("power-point-cost")),
            Term(msg("Enhancements and critter powers"), cost_of(*_POWERS), "SR5-MAG-11"),
            Term(grade_name(build), max(0, grades - given_free(build, GRADES)), "SR5-ADV-1"),
            Term(msg("Spirits and sprites"), cost_of(*SERVANTS), "SR5-GEN-14"),
            Term(msg("Bonding foci"), cost_of("focus"), "SR5-MAG-7"),
            Term(msg("Other"), others, "SR5-GEN-9"),
            Term(msg("Turned into nuyen"), int(build.choices.get("cash_karma", 0)), "SR5-GEN-10"),
        )
    )


def metatype_price(sheet: Sheet, metatype: Metatype) -> Label:
    row = row_of(sheet.build, "metatype")
    if not (offer := metatype_offer(metatype, sheet.rules, row)):
        return msg("not by the karma method") if row == KARMA else msg("not at priority %(letter)s", letter=row)
    if row == KARMA:
        return karma_text(offer.karma)
    points = plural("%(count)s special point", "%(count)s special points", offer.special_points)
    return joined([points, karma_text(offer.karma)]) if offer.karma else points


def _prices(sheet: Sheet, pools: Mapping[str, PointPool]) -> Prices:
    skills = cache(partial(SkillPrices, sheet, pools))
    return Prices(
        metatype=lambda: {key: metatype_price(sheet, metatype) for key, metatype in sheet.rules.metatypes.items()},
        attribute=partial(attribute_prices, sheet, pools),
        skill=lambda: skills().ranks(),
        specialization=lambda: skills().specializations(),
    )


def possession_price(sheet: Sheet, item: Possession) -> Label:
    if is_balanced(sheet, item):
        return balance_text(SR5, sheet, item)
    rules, kind = sheet.rules, item.entry.kind
    if not sheet.build.is_draft:
        return prices.price_text(sheet, item, 0 if kind in SERVANTS else karma_in_play(sheet, item))
    if kind == "contact":
        return points_text(karma_at_creation(sheet, item))
    if kind in (*LEARNT, "complex-form") and grant_of(sheet.build, rules).spells:
        return ""
    return prices.price_text(sheet, item, karma_at_creation(sheet, item))
