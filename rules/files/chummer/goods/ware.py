"""An implant's grade, and the Essence that Chummer charges for it."""

from dataclasses import replace
from decimal import Decimal

from rules.engine.base.parsing import fold
from rules.engine.catalogue.corrections import REMAINDER
from rules.engine.character.build import Build
from rules.engine.character.sheet import Sheet
from rules.engine.character.sheet_rules import SheetRules
from rules.engine.content.grades import Grade
from rules.engine.content.library import Library
from rules.engine.content.possessions import Possession
from rules.engine.content.ruleset import Ruleset
from rules.files.chummer.save.formulas import worked_out
from rules.files.chummer.save.node import Node
from rules.sr5_sra.content.possession_kinds import GRADES

GRADE = "Grade: "
"""Starts the line of its notes that names a grade which the library lacks."""
_HUNDREDTH = Decimal("0.01")
_GRADES = {grade.name: grade for grade in GRADES.values() if grade.key != "standard"}
_OTHER_FACTORS = {"gammaware": Decimal("0.4"), "greyware": Decimal("0.75")}
_OTHER_PRICES = {"gammaware": Decimal(5), "greyware": Decimal("1.3"), "omegaware": Decimal("0.75")}
_ADAPSIN, _BURNOUT = Decimal("0.1"), Decimal("0.2")
_SUITE = Decimal("0.1")


def grade_named(library: Library, name: str) -> Grade | None:
    """None for the usual one. Without its book, “Alphaware (Adapsin)” is alphaware."""
    grades = {fold(grade.name): grade for grade in library.grades.values() if grade.key != "standard"}
    name = fold(name).replace(" (burnout's way)", "")
    return grades.get(name) or grades.get(name.partition(" (")[0])


def price_factor(node: Node) -> Decimal:
    name = node.word("grade").partition(" (")[0]
    return _GRADES[name].nuyen if name in _GRADES else _OTHER_PRICES.get(name, Decimal(1))


def essence_before_grade(node: Node, rating: int, grade: Grade | None, *, is_part: bool) -> Decimal | None:
    """With any discount, and any grade that the library lacks, worked in. None if its formula cannot be read."""
    if node.flag("prototypetranshuman") or (is_part and not node.flag("addtoparentess")):
        return Decimal(0)
    if (cost := worked_out(node.text("ess"), rating)) is None:
        return None
    name, usual = node.word("grade"), grade.essence if grade else Decimal(1)
    factor = usual if grade else _OTHER_FACTORS.get(name.partition(" (")[0], usual)
    factor -= _ADAPSIN * max(usual, Decimal(1)) if "adapsin" in name and not (grade and grade.needs) else 0
    factor -= _BURNOUT if "burnout" in name else 0
    factor += node.number("extraessadditivemultiplier", -100, 100) - (_SUITE if node.flag("suite") else 0)
    factor *= 1 - node.number("essdiscount", -1000, 100) / 100
    factor *= node.number("extraessmultiplicativemultiplier", 0, 100) or 1
    return round(max(Decimal(0), min(Decimal(100), cost * factor / usual)), 4)


def essence_of(sheet: Sheet) -> Decimal:
    return Decimal(sheet.figures["essence"].total.amount) if "essence" in sheet.figures else Decimal(0)


def with_usual_essence(system: SheetRules, build: Build, rules: Ruleset, essence: Decimal) -> Build:
    """Takes out the discounts that were worked into implants' costs, where the sheet now gives them itself.

    That shows in the total: without them it is no further from `essence`.
    """

    def gap(candidate: Build) -> Decimal:
        listed = {key: item for key, item in candidate.possessions.items() if key != REMAINDER}
        return abs(essence_of(system.sheet(replace(candidate, possessions=listed), rules)) - essence).quantize(
            _HUNDREDTH
        )

    usual = {key: each for key, item in build.possessions.items() if (each := _at_usual_cost(rules.library, item))}
    for is_free in (True, False):
        if group := {key: item for key, item in usual.items() if is_free != bool(build.possessions[key].essence)}:
            build = min(replace(build, possessions={**build.possessions, **group}), build, key=gap)
    return build


def _at_usual_cost(library: Library, item: Possession) -> Possession | None:
    stock = library.entries.get(item.entry.replaces)
    if not stock or stock.kind != "implant" or item.host or item.entry.essence == stock.essence:
        return None
    noted = next((line.removeprefix(GRADE) for line in item.notes.splitlines() if line.startswith(GRADE)), "")
    entry = item.entry.model_copy(update={"essence": stock.essence, "takes": stock.takes})
    is_stock = entry.model_copy(update={"id": stock.id, "replaces": stock.replaces}) == stock
    grade = grade_named(library, noted) or item.grade
    return item.model_copy(update={"entry": stock if is_stock else entry, "grade": grade})
