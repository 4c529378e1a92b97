"""Creation prices (SRA-GEN). A draft is priced afresh from its choices, so the order of purchases never matters."""

from decimal import Decimal
from math import ceil

from rules.core.entries import Possession
from rules.core.house_rules import HouseRules
from rules.core.pricing import Budget, Pricing
from rules.core.sheet import AttributeLine, Sheet, SkillLine
from rules.core.terms import Term, Total
from rules.core.text import Label, karma_text, msg, nuyen_text
from rules.sra.definitions import KINDS, METATYPES
from rules.sra.paths import path_of
from rules.sra.skills import is_active

APTITUDE = "quality.aptitude"


def steps_cost(start: int, end: int, factor: int) -> int:
    return factor * sum(range(start + 1, end + 1))


def attribute_cost(line: AttributeLine, rules: HouseRules) -> int:
    return steps_cost(line.minimum, line.natural, rules.number("attribute-cost"))


def skill_factor(line: SkillLine, rules: HouseRules) -> int:
    return rules.number("skill-cost" if is_active(line) else "knowledge-cost")


def skill_cost(line: SkillLine, rules: HouseRules) -> int:
    ranks = 0 if line.skill.native else steps_cost(0, line.skill.rating, skill_factor(line, rules))
    return ranks + len(line.skill.specializations) * rules.number("specialization-cost")


def possession_karma(item: Possession, rules: HouseRules) -> int:
    entry = item.entry
    if entry.id == APTITUDE:
        return rules.number("aptitude-cost")
    if entry.kind in ("spell", "complex-form"):
        return rules.number(f"{entry.kind}-cost")
    if entry.kind == "contact":
        return entry.connection + entry.loyalty
    return item.karma


def bought_power_points(sheet: Sheet) -> int:
    path = path_of(sheet.build)
    return int(sheet.build.choices.get("power_points", 0)) if path and path.key == "mystic-adept" else 0


def pricing_of(sheet: Sheet) -> Pricing:
    rules = sheet.rules
    budgets = _side_budgets(sheet)
    goods = Total().plus(
        Term(kind.heading, sum(item.nuyen for item in sheet.build.owned(key))) for key, kind in KINDS.items()
    )
    rate = rules.number("nuyen-per-karma")
    converted = ceil(Decimal(goods.amount) / rate) + int(sheet.build.choices.get("cash_karma", 0))
    nuyen = Budget(msg("Nuyen"), converted * rate, goods, ("resources",), rules.changed("nuyen-per-karma"))
    karma = Budget(
        msg("Karma"),
        rules.number("creation-karma"),
        _karma_spent(sheet, budgets, converted),
        house_rule=rules.changed("creation-karma"),
    )
    return Pricing(
        budgets={"karma": karma, "nuyen": nuyen, **budgets},
        prices=_prices(sheet),
        karma_left=int(karma.left),
        nuyen_left=Decimal(nuyen.left),
        opening_karma=max(0, min(int(karma.left), rules.number("karma-carry-over"))),
        opening_nuyen=Decimal(min(nuyen.left, rules.number("nuyen-carry-over"))),
    )


def _side_budgets(sheet: Sheet) -> dict[str, Budget]:
    build, rules, attributes = sheet.build, sheet.rules, sheet.attributes

    def budget(name: Label, size: int, setting: str, step: str, terms: list[Term], *, free: bool = False) -> Budget:
        return Budget(name, size, Total().plus(terms), (step,), rules.changed(setting), overflows=free)

    def karma_terms(kind: str) -> list[Term]:
        return [Term(item.label, possession_karma(item, rules)) for item in build.owned(kind)]

    qualities = karma_terms("quality")
    budgets = {
        "positive": budget(
            msg("Positive qualities"),
            rules.number("positive-quality-cap"),
            "positive-quality-cap",
            "qualities",
            [term for term in qualities if term.value > 0],
        ),
        "negative": budget(
            msg("Negative qualities"),
            rules.number("negative-quality-cap"),
            "negative-quality-cap",
            "qualities",
            [Term(term.label, -term.value) for term in qualities if term.value < 0],
        ),
        "knowledge": budget(
            msg("Free knowledge"),
            (attributes["MEN"].natural + attributes["INT"].natural) * rules.number("free-knowledge-factor"),
            "free-knowledge-factor",
            "skills",
            [Term(line.name, skill_cost(line, rules)) for line in sheet.skills.values() if not is_active(line)],
            free=True,
        ),
        "contacts": budget(
            msg("Free contacts"),
            attributes["CHA"].natural * rules.number("free-contact-factor"),
            "free-contact-factor",
            "resources",
            karma_terms("contact"),
            free=True,
        ),
    }
    implants = [Term(item.label, item.essence) for item in build.owned("implant")]
    if implants or attributes["AUG"].natural:
        budgets["capacity"] = budget(msg("Augmentation capacity"), attributes["AUG"].natural, "", "resources", implants)
    path = path_of(build)
    if path and "power" in path.opens:
        size = attributes["MAG"].natural if path.key == "adept" else bought_power_points(sheet)
        powers = [Term(item.label, item.power_points) for item in build.owned("power")]
        budgets["powers"] = budget(msg("Power points"), size, "", "resources", powers)
    return budgets


def _karma_spent(sheet: Sheet, budgets: dict[str, Budget], converted: int) -> Total:
    build, rules = sheet.build, sheet.rules
    attributes = sum(attribute_cost(line, rules) for line in sheet.attributes.values())
    skills = sum(skill_cost(line, rules) for line in sheet.skills.values() if line.known and is_active(line))
    qualities = budgets["positive"].spent.value - budgets["negative"].spent.value
    others = sum(
        possession_karma(item, rules)
        for item in build.possessions.values()
        if item.entry.kind not in ("quality", "contact")
    )
    power_points = bought_power_points(sheet) * rules.number("power-point-cost")
    metatype = f"{build.metatype}-cost"
    return Total().plus(
        (
            Term(msg("Metatype"), rules.number(metatype), "SRA-GEN-2", rules.changed(metatype)),
            Term(msg("Attributes"), attributes, "SRA-GEN-3", rules.changed("attribute-cost")),
            Term(msg("Qualities"), qualities, "SRA-GEN-4", rules.changed("aptitude-cost")),
            Term(msg("Skills"), skills, "SRA-GEN-3", rules.changed("skill-cost", "specialization-cost")),
            Term(msg("Knowledge"), max(0, -budgets["knowledge"].left), "SRA-GEN-3", rules.changed("knowledge-cost")),
            Term(msg("Contacts"), max(0, -budgets["contacts"].left), "SRA-GEN-4"),
            Term(msg("Spells and forms"), others, "SRA-GEN-4", rules.changed("spell-cost", "complex-form-cost")),
            Term(msg("Power points"), power_points, "SRA-GEN-4", rules.changed("power-point-cost")),
            Term(msg("Turned into nuyen"), converted, "SRA-GEN-5", rules.changed("nuyen-per-karma")),
        )
    )


def _prices(sheet: Sheet) -> dict[str, Label]:
    rules = sheet.rules

    def spent_and_next(spent: int, following: int) -> Label:
        if not spent:
            return msg("next %(next)s", next=following)
        return msg("%(spent)s karma · next %(next)s", spent=spent, next=following)

    prices: dict[str, Label] = {f"metatype:{key}": karma_text(rules.number(f"{key}-cost")) for key in METATYPES}
    for key, attribute in sheet.attributes.items():
        following = (attribute.natural + 1) * rules.number("attribute-cost")
        free = attribute.natural < attribute.minimum
        prices[f"attribute:{key}"] = (
            msg("free to take") if free else spent_and_next(attribute_cost(attribute, rules), following)
        )
    for key, line in sheet.skills.items():
        spent = skill_cost(line, rules)
        following = (line.skill.rating + 1) * skill_factor(line, rules)
        prices[f"skill:{key}"] = karma_text(spent) if line.skill.native else spent_and_next(spent, following)
    return prices


def possession_price(item: Possession, rules: HouseRules) -> Label:
    if item.entry.kind == "power":
        return msg("%(points)s PP", points=item.power_points)
    if "nuyen" in KINDS[item.entry.kind].fields:
        return nuyen_text(item.nuyen)
    return karma_text(possession_karma(item, rules))
