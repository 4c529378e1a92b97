"""An implant's grade, and the Essence that Chummer charges for it."""

from decimal import Decimal

from rules.engine.content.grades import Grade
from rules.files.chummer.save.formulas import worked_out
from rules.files.chummer.save.node import Node
from rules.sr5_sra.content.possession_kinds import GRADES

_GRADES = {grade.name: grade for grade in GRADES.values() if grade.key != "standard"}
_OTHER_FACTORS = {"gammaware": Decimal("0.4"), "greyware": Decimal("0.75")}
_OTHER_PRICES = {"gammaware": Decimal(5), "greyware": Decimal("1.3"), "omegaware": Decimal("0.75")}
_ADAPSIN, _BURNOUT = Decimal("0.1"), Decimal("0.2")
_SUITE = Decimal("0.1")


def grade_of(node: Node) -> Grade | None:
    return _GRADES.get(node.word("grade").partition(" (")[0])


def price_factor(node: Node) -> Decimal:
    grade = grade_of(node)
    return grade.nuyen if grade else _OTHER_PRICES.get(node.word("grade").partition(" (")[0], Decimal(1))


def has_other_grade(node: Node) -> bool:
    return node.word("grade") not in ("", "none", "standard", *_GRADES)


def essence_before_grade(node: Node, rating: int, *, is_part: bool) -> Decimal | None:
    """With any discount, and any grade that SR5 lacks, worked in. None if its formula cannot be read."""
    if node.flag("prototypetranshuman") or (is_part and not node.flag("addtoparentess")):
        return Decimal(0)
    if (cost := worked_out(node.text("ess"), rating)) is None:
        return None
    name, grade = node.word("grade"), grade_of(node)
    usual = grade.essence if grade else Decimal(1)
    factor = _OTHER_FACTORS.get(name.partition(" (")[0], usual)
    factor -= (_ADAPSIN * max(usual, Decimal(1)) if "adapsin" in name else 0) + (_BURNOUT if "burnout" in name else 0)
    factor += node.number("extraessadditivemultiplier", -100, 100) - (_SUITE if node.flag("suite") else 0)
    factor *= 1 - node.number("essdiscount", -1000, 100) / 100
    factor *= node.number("extraessmultiplicativemultiplier", 0, 100) or 1
    return round(max(Decimal(0), min(Decimal(100), cost * factor / usual)), 4)
