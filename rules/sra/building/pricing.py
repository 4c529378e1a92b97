"""Creation prices (SRA-GEN). A draft is priced afresh from its choices, so the order of purchases never matters."""

from dataclasses import replace
from decimal import Decimal
from math import ceil

from rules.all_systems.building import spent_and_next
from rules.engine.base.terms import Term, Total
from rules.engine.base.text import Label, karma_text, msg
from rules.engine.building.pricing import Budget, Prices, Pricing
from rules.engine.character.metatypes import metatype_of
from rules.engine.character.sheet import AttributeLine, Sheet, SkillLine
from rules.engine.content.possessions import Possession
from rules.sr5_sra.building.martial_arts import MARTIAL_ART, TECHNIQUE
from rules.sr5_sra.building.prices import (
    contact_budget,
    contacts_karma,
    free_spells_karma,
    goods_total,
    possession_karma,
    power_budget,
    price_text,
    pricing_from,
    starting_gift,
)
from rules.sr5_sra.building.qualities import balance_text, is_balanced, qualities_karma, quality_budgets
from rules.sr5_sra.sheet.learning import (
    RANKS,
    SPECIALIZATIONS,
    attribute_changes,
    price_factor,
    rank_changes,
    rank_prices,
)
from rules.sr5_sra.sheet.magic.spellwork import free_spells
from rules.sr5_sra.sheet.magic.targets import opened
from rules.sr5_sra.sheet.perks import KNOWLEDGE_POINTS
from rules.sr5_sra.sheet.ware import essence_terms
from rules.sra.content.from_sr5 import RANKS_IN_ONE
from rules.sra.sheet.attributes import metatype_cost
from rules.sra.sheet.gear_rules import SRA
from rules.sra.sheet.paths import path_of
from rules.sra.sheet.skills import is_active

APTITUDE = "quality.aptitude"


def attribute_cost(line: AttributeLine, sheet: Sheet) -> int:
    factor = sheet.rules.number("attribute-cost")
    return sum(rank_prices(line.minimum, line.natural, factor, attribute_changes(sheet, line.key)))


def skill_cost(line: SkillLine, sheet: Sheet) -> int:
    skill, rules, cost = line.skill, sheet.rules, 0
    if skill.rating and not skill.native:
        factor = rules.number("skill-cost" if is_active(line) else "knowledge-cost")
        usual = sum(rank_prices(0, skill.rating, factor, rank_changes(sheet, skill)))
        cost = ceil(usual * price_factor(sheet, skill, RANKS))
    if held := len(skill.specializations):
        cost += ceil(held * rules.number("specialization-cost") * price_factor(sheet, skill, SPECIALIZATIONS))
    return cost


def karma_of(sheet: Sheet, item: Possession) -> int:
    rules = sheet.rules
    is_ruled = item.entry.id == APTITUDE or (item.entry.replaces == APTITUDE and rules.changed("aptitude-cost"))
    return rules.number("aptitude-cost") if is_ruled else possession_karma(SRA, sheet, item)


def bought_power_points(sheet: Sheet) -> int:
    path = path_of(sheet.build)
    return int(sheet.build.choices.get("power_points", 0)) if path and path.key == "mystic-adept" else 0


def pricing_of(sheet: Sheet) -> Pricing:
    rules = sheet.rules
    budgets = _side_budgets(sheet)
    goods = goods_total(sheet)
    rate, gift = rules.number("nuyen-per-karma"), starting_gift(sheet)
    converted = ceil(Decimal(max(0, goods.amount - gift)) / rate) + int(sheet.build.choices.get("cash_karma", 0))
    nuyen = Budget(
        msg("Nuyen"),
        converted * rate + gift,
        goods,
        ("magic", "resources", "contacts"),
        rules.changed("nuyen-per-karma"),
    )
    karma = Budget(
        msg("Karma"),
        rules.number("creation-karma"),
        _karma_spent(sheet, budgets, converted),
        house_rule=rules.changed("creation-karma"),
    )
    return pricing_from(
        sheet, {"karma": karma, "nuyen": nuyen, **budgets}, _prices(sheet) if sheet.build.is_draft else Prices()
    )


def _side_budgets(sheet: Sheet) -> dict[str, Budget]:
    build, rules, attributes = sheet.build, sheet.rules, sheet.attributes
    budgets = quality_budgets(SRA, sheet, karma_of, "positive-quality-cap", "negative-quality-cap")
    free = (attributes["MEN"].natural + attributes["INT"].natural) * rules.number("free-knowledge-factor")
    budgets["knowledge"] = Budget(
        msg("Free knowledge"),
        max(0, free + sheet.bonuses.total(KNOWLEDGE_POINTS)),
        Total().plus(Term(line.name, skill_cost(line, sheet)) for line in sheet.skills.values() if not is_active(line)),
        ("skills",),
        rules.changed("free-knowledge-factor"),
        overflows=True,
    )
    budgets["contacts"] = contact_budget(sheet, "free-contact-factor")
    implants = Total(tuple(essence_terms(build, sheet.bonuses, "SRA-DRV-3")))
    if implants.terms or attributes["AUG"].natural:
        budgets["capacity"] = Budget(
            msg("Augmentation capacity"), attributes["AUG"].natural, implants, ("resources",), holds_in_play=True
        )
    path = path_of(build)
    if (path and "power" in path.opens) or opened(sheet.bonuses, "power"):
        points = bought_power_points(sheet) if path and path.key == "mystic-adept" else attributes["MAG"].natural
        budgets["powers"] = power_budget(sheet, points)
    return budgets


def _karma_spent(sheet: Sheet, budgets: dict[str, Budget], converted: int) -> Total:
    build, rules = sheet.build, sheet.rules
    attributes = sum(attribute_cost(line, sheet) for line in sheet.attributes.values())
    skills = sum(skill_cost(line, sheet) for line in sheet.skills.values() if line.known and is_active(line))
    qualities = qualities_karma(sheet, karma_of, budgets)
    arts = sum(karma_of(sheet, item) for kind in (MARTIAL_ART, TECHNIQUE) for item in build.owned(kind))
    others = sum(
        karma_of(sheet, item)
        for item in build.possessions.values()
        if item.entry.kind not in ("quality", "contact", MARTIAL_ART, TECHNIQUE)
    )
    if free := free_spells(sheet, RANKS_IN_ONE * sheet.skills["sorcery"].skill.rating):
        spells = [karma_of(sheet, item) for item in build.owned("spell")]
        others -= free_spells_karma(sheet, spells, min(free, len(spells)))
    powers = sum(karma_of(sheet, item) for kind in ("power", "critter-power") for item in build.owned(kind))
    power_points = bought_power_points(sheet) * rules.number("power-point-cost")
    metatype = f"{build.metatype}-cost"
    return Total().plus(
        (
            Term(
                msg("Metatype"),
                metatype_cost(metatype_of(build, rules), rules),
                "SRA-GEN-2",
                rules.changed(metatype),
            ),
            Term(msg("Attributes"), attributes, "SRA-GEN-3", rules.changed("attribute-cost")),
            Term(msg("Qualities"), qualities, "SRA-GEN-4", rules.changed("aptitude-cost")),
            Term(msg("Martial arts"), arts, "SRA-GEN-4"),
            Term(msg("Skills"), skills, "SRA-GEN-3", rules.changed("skill-cost", "specialization-cost")),
            Term(msg("Knowledge"), max(0, -budgets["knowledge"].left), "SRA-GEN-3", rules.changed("knowledge-cost")),
            Term(msg("Contacts"), contacts_karma(sheet, budgets["contacts"]), "SRA-GEN-4"),
            Term(
                msg("Spells, forms, foci and spirits"),
                others - powers,
                "SRA-GEN-4",
                rules.changed("spell-cost", "complex-form-cost"),
            ),
            Term(msg("Enhancements and critter powers"), powers, "SRA-GEN-4"),
            Term(msg("Power points"), power_points, "SRA-GEN-4", rules.changed("power-point-cost")),
            Term(msg("Turned into nuyen"), converted, "SRA-GEN-5", rules.changed("nuyen-per-karma")),
        )
    )


def _prices(sheet: Sheet) -> Prices:
    rules = sheet.rules

    def in_karma(spent: int, following: int | None) -> Label:
        return spent_and_next(karma_text(spent) if spent else "", "" if following is None else karma_text(following))

    def attribute(line: AttributeLine) -> Label:
        if line.natural < line.minimum:
            return msg("free to take")
        spent = attribute_cost(line, sheet)
        return in_karma(spent, attribute_cost(replace(line, natural=line.natural + 1), sheet) - spent)

    def more(line: SkillLine, **change: object) -> int:
        return skill_cost(replace(line, skill=line.skill.model_copy(update=change)), sheet) - skill_cost(line, sheet)

    def skill(line: SkillLine) -> Label:
        return in_karma(
            skill_cost(line, sheet), None if line.skill.native else more(line, rating=line.skill.rating + 1)
        )

    return Prices(
        metatype=lambda: {key: karma_text(metatype_cost(each, rules)) for key, each in rules.metatypes.items()},
        attribute=lambda: {key: attribute(line) for key, line in sheet.attributes.items()},
        skill=lambda: {key: skill(line) for key, line in sheet.skills.items()},
        specialization=lambda: {
            key: karma_text(more(line, specializations=(*line.skill.specializations, "")))
            for key, line in sheet.skills.items()
            if line.known
        },
    )


def possession_price(sheet: Sheet, item: Possession) -> Label:
    if is_balanced(sheet, item):
        return balance_text(SRA, sheet, item)
    return price_text(sheet, item, karma_of(sheet, item))
