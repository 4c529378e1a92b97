"""Creation prices, by priority or by points (SR3-GEN, SR3-SKL-2 and 4). A draft is priced afresh from its choices."""

from collections.abc import Iterable
from dataclasses import replace
from decimal import Decimal

from rules.all_systems.building import points_text, spent_and_next
from rules.engine.base.terms import Term, Total
from rules.engine.base.text import Label, joined, karma_text, msg, nuyen_text
from rules.engine.building.pricing import Budget, Prices, Pricing
from rules.engine.building.priorities import LETTERS, letter_of
from rules.engine.character.metatypes import metatype_of
from rules.engine.character.sheet import Sheet, SkillLine
from rules.engine.content.possessions import Possession
from rules.sr3.content.definitions import BOUGHT, SKILL_CATEGORIES
from rules.sr3.content.entries import PAST_THE_LIMIT, identity
from rules.sr3.content.possession_kinds import POSSESSION_KINDS
from rules.sr3.sheet.attributes import limb_points, limb_price, modifier
from rules.sr3.sheet.dice_pools import PARITY
from rules.sr3.sheet.skills import MERGED, MERGING
from rules.sr3.sheet.talents import chosen, talent_of, uses_points

BY_PRIORITY = {
    "attributes": dict(zip(LETTERS, (30, 27, 24, 21, 18), strict=True)),
    "skills": dict(zip(LETTERS, (50, 40, 34, 30, 27), strict=True)),
    "resources": dict(zip(LETTERS, (1_000_000, 400_000, 90_000, 20_000, 5_000), strict=True)),
}
FUNDS = {5_000: 0, 500: -5, 20_000: 5, 90_000: 10, 200_000: 15, 400_000: 20, 650_000: 25, 1_000_000: 30}
ATTRIBUTE_POINT, SPELL_POINT, MOST_SPELL_POINTS = 2, 25_000, 50
HUMAN_POINTS, HUMAN_KARMA = 5, 25
_CONTACTS, _FREE_CONTACTS = (5_000, 10_000, 200_000), 2


def nuyen_of(sheet: Sheet, item: Possession) -> Decimal:
    if item.entry.kind == "contact":
        return Decimal(_CONTACTS[min(max(item.rating, 1), len(_CONTACTS)) - 1] if sheet.build.is_draft else 0)
    return item.nuyen + limb_price(limb_points(sheet.build, sheet.rules, item)) * (
        item.grade.nuyen if item.grade else 1
    )


def magic_cost(item: Possession) -> int:
    """In spell points at creation, and in karma later."""
    return {"spell": item.rating, "focus": item.karma}.get(item.entry.kind, 0)


def possession_price(sheet: Sheet, item: Possession) -> Label:
    kind, written = item.entry.kind, points_text if sheet.build.is_draft else karma_text
    if kind == "power":
        return msg("%(points)s PP", points=item.power_points)
    if kind == "quality":
        return points_text(item.karma)
    is_bought = "nuyen" in POSSESSION_KINDS[kind].fields or (kind == "contact" and sheet.build.is_draft)
    return joined(
        [*[nuyen_text(nuyen_of(sheet, item))] * is_bought, *([written(cost)] if (cost := magic_cost(item)) else [])]
    )


def skill_points(sheet: Sheet, line: SkillLine) -> int:
    return line.skill.rating + max(0, line.skill.rating - sheet.attributes[line.attribute].natural)


def _skills(sheet: Sheet, lines: Iterable[SkillLine]) -> Total:
    return Total().plus(
        Term(line.name, skill_points(sheet, line), "SR3-SKL-2", MERGING * (line.key in MERGED)) for line in lines
    )


def pricing_of(sheet: Sheet) -> Pricing:
    build, rules = sheet.build, sheet.rules
    if not build.is_draft:
        return Pricing(_powers(sheet), Prices(), 0, Decimal(0), 0, Decimal(0))
    metatype, known = metatype_of(build, rules), [line for line in sheet.skills.values() if line.known]
    bought = {key: sheet.attributes[key].natural - modifier(metatype, key) for key in BOUGHT}
    attributes = Total(tuple(Term(sheet.attributes[key].name, points, "SR3-GEN-3") for key, points in bought.items()))
    skills = _skills(sheet, (line for line in known if SKILL_CATEGORIES[line.definition.category].active))
    edges = Total().plus(Term(item.label, item.karma) for item in build.owned("quality"))
    budgets = (
        _by_points(sheet, attributes, skills, edges)
        if uses_points(build)
        else _by_priority(sheet, attributes, skills, edges)
    )
    budgets |= {**_learning(sheet, known), **_spell_points(sheet), **_powers(sheet), "nuyen": _nuyen(sheet)}
    karma = HUMAN_KARMA * (rules.on(PARITY) and build.metatype == "human" and not uses_points(build))
    left, nuyen = int(budgets["karma"].left) if uses_points(build) else karma, Decimal(budgets["nuyen"].left)
    return Pricing(
        budgets,
        _prices(sheet, bought),
        left,
        nuyen,
        karma,
        max(nuyen, Decimal(0)) // 10,
        msg("%(dice)sd6 × %(factor)s ¥", dice=3, factor=100),
    )


def _prices(sheet: Sheet, bought: dict[str, int]) -> Prices:
    """`bought` has the ranks bought of each attribute."""
    by_points = uses_points(sheet.build)
    each = ATTRIBUTE_POINT if by_points else 1

    def race(figures: dict[str, int]) -> Label:
        if by_points:
            return points_text(figures.get("points", 0))
        return msg("priority %(letter)s", letter=LETTERS[-1 - figures.get("priority", 0)])

    def skill(line: SkillLine) -> Label:
        spent = skill_points(sheet, line)
        raised = replace(line, skill=line.skill.model_copy(update={"rating": line.skill.rating + 1}))
        following = "" if line.barred else points_text(skill_points(sheet, raised) - spent)
        return spent_and_next(points_text(spent) if spent else "", following)

    return Prices(
        metatype=lambda: {key: race(metatype.figures) for key, metatype in sheet.rules.metatypes.items()},
        attribute=lambda: {key: spent_and_next(points_text(n * each), points_text(each)) for key, n in bought.items()},
        skill=lambda: {key: skill(line) for key, line in sheet.skills.items()},
        specialization=lambda: {key: msg("free") for key, line in sheet.skills.items() if line.known},
    )


def _by_priority(sheet: Sheet, attributes: Total, skills: Total, edges: Total) -> dict[str, Budget]:
    sizes = {column: BY_PRIORITY[column][letter_of(sheet.build, column)] for column in ("attributes", "skills")}
    return {
        "attributes": Budget(msg("Attribute points"), sizes["attributes"], attributes, ("priorities", "attributes")),
        "skills": Budget(msg("Skill points"), sizes["skills"], skills, ("priorities", "skills")),
        "edges": Budget(msg("Points for edges"), 0, edges, ("qualities",)),
    }


def _by_points(sheet: Sheet, attributes: Total, skills: Total, edges: Total) -> dict[str, Budget]:
    build, rules, talent = sheet.build, sheet.rules, talent_of(sheet.build)
    spent = Total().plus(
        (
            Term(sheet.metatype, metatype_of(build, rules).figures.get("points", 0), "SR3-GEN-2"),
            Term(msg("Magic"), talent.points if talent else 0, "SR3-GEN-2"),
            Term(msg("Attributes"), ATTRIBUTE_POINT * attributes.value, "SR3-GEN-2"),
            Term(msg("Skills"), skills.value, "SR3-SKL-2", rules.changed(MERGING)),
            Term(msg("Nuyen"), FUNDS[_funds(sheet)], "SR3-GEN-2"),
            Term(msg("Edges and flaws"), edges.value, "SR3-GEN-2"),
        )
    )
    is_favoured = rules.on(PARITY) and build.metatype == "human"
    size = rules.number("build-points") + HUMAN_POINTS * is_favoured
    on_attributes = Total.of(Term(msg("Attributes"), ATTRIBUTE_POINT * attributes.value))
    return {
        "karma": Budget(
            msg("Build points"), size, spent, house_rule=PARITY if is_favoured else rules.changed("build-points")
        ),
        "attribute-cap": Budget(
            msg("Cap on attributes"), rules.number("attribute-point-cap"), on_attributes, ("attributes",)
        ),
        "skill-cap": Budget(msg("Cap on skills"), rules.number("skill-point-cap"), skills, ("skills",)),
    }


def _funds(sheet: Sheet) -> int:
    if uses_points(sheet.build):
        return int(sheet.build.choices.get("funds", next(iter(FUNDS))))
    return BY_PRIORITY["resources"][letter_of(sheet.build, "resources")]


def _learning(sheet: Sheet, known: list[SkillLine]) -> dict[str, Budget]:
    wits = sheet.attributes["INT"].natural
    learnt = [line for line in known if not SKILL_CATEGORIES[line.definition.category].active]
    languages = _skills(sheet, (line for line in learnt if line.definition.key == "language"))
    knowledge = _skills(sheet, (line for line in learnt if line.definition.key != "language"))
    return {
        "knowledge": Budget(msg("Knowledge points"), 5 * wits, knowledge, ("skills",)),
        "languages": Budget(msg("Language points"), 3 * wits // 2, languages, ("skills",)),
    }


def _bought_spell_points(sheet: Sheet) -> int:
    """The spell points bought. They count as 0 for a mundane, who has no field in which to take them back."""
    return chosen(sheet.build, "spell_points") if talent_of(sheet.build) else 0


def _spell_points(sheet: Sheet) -> dict[str, Budget]:
    talent = talent_of(sheet.build)
    spent = Total().plus(
        Term(item.label, cost) for item in sheet.build.possessions.values() if (cost := magic_cost(item))
    )
    size = (talent.spell_points if talent else 0) + _bought_spell_points(sheet)
    return {"spells": Budget(msg("Spell points"), size, spent, ("magic",))} if size or spent.terms else {}


def _powers(sheet: Sheet) -> dict[str, Budget]:
    if not (talent := talent_of(sheet.build)) or "power" not in talent.opens:
        return {}
    terms = [Term(item.label, item.power_points) for item in sheet.build.owned("power")]
    for key in BOUGHT:
        line = sheet.attributes[key]
        raising = [
            (b, sheet.build.possessions[b.owner].entry) for b in sheet.bonuses.on([f"attribute:{key}"]) if b.owner
        ]
        # Levels bought as past the limit have the surcharge in their price.
        levels = sum(b.value for b, entry in raising if entry.kind == "power" and identity(entry) != PAST_THE_LIMIT)
        beyond = min(levels, max(0, line.natural + levels - line.maximum))
        terms.append(Term(msg("%(name)s past the racial limit", name=line.name), Decimal(beyond) / 2))
    size = sheet.attributes["MAG"].value + sheet.bonuses.total("power_points")
    return {"powers": Budget(msg("Power points"), size, Total().plus(terms), ("magic",), holds_in_play=True)}


def _nuyen(sheet: Sheet) -> Budget:
    spent = dict.fromkeys(POSSESSION_KINDS, Decimal(0))
    for item in sheet.build.possessions.values():
        spent[item.entry.kind] += nuyen_of(sheet, item)
    free = min(_FREE_CONTACTS, sum(item.rating <= 1 for item in sheet.build.owned("contact")))
    terms = (
        *(Term(POSSESSION_KINDS[kind].heading, amount) for kind, amount in spent.items()),
        Term(msg("Two contacts are free"), -free * _CONTACTS[0], "SR3-GEN-4"),
        Term(msg("Spell points"), SPELL_POINT * _bought_spell_points(sheet), "SR3-GEN-4"),
    )
    return Budget(msg("Nuyen"), _funds(sheet), Total().plus(terms), ("priorities", "magic", "resources", "contacts"))
