"""Bonuses to the dice of skills."""

from collections.abc import Mapping

from rules.engine.base.text import book_name, msg
from rules.engine.catalogue.definition_checks import key_for
from rules.engine.content.definitions import KNOWLEDGE
from rules.files.books.bonuses.bonus import Bonus, BonusReader
from rules.files.books.reading import Reading
from rules.files.chummer.effects.targets import category_target, linked_target
from rules.sr5.content.definitions import ATTRIBUTES
from rules.sr5_sra.sheet.skill_use import ROLL_WITH, STYLE

_MATRIX_ACTION_DICE = "2"


def _dice(bonus: Bonus, target: str, condition: str = "") -> None:
    node = bonus.node
    left_out = f"skill:{key_for(node.line('exclude'))}" if node.text("exclude") else ""
    bonus.add(target, node.text("bonus", "val"), condition=condition, not_on=left_out)


def _skill(bonus: Bonus, reading: Reading) -> None:
    name, skills = bonus.node.name, reading.core.skills
    if (key := key_for(name)) in skills:
        _dice(bonus, f"skill:{key}")
    elif f"group-{key}" in skills:
        _group(bonus, reading)
    else:
        # A runner names their own knowledge.
        _dice(bonus, f"category:{KNOWLEDGE}", name)


def _group(bonus: Bonus, reading: Reading) -> None:
    node, key = bonus.node, key_for(bonus.node.name)
    members = [skill.key for skill in reading.core.skills.values() if skill.group == f"group-{key}"]
    if not members:
        bonus.in_words()
    elif left_out := key_for(node.line("exclude")):
        for skill in (member for member in members if member != left_out):
            bonus.add(f"skill:{skill}", node.text("bonus"))
    else:
        _dice(bonus, f"group:{key}")


def _category(bonus: Bonus, reading: Reading) -> None:
    if target := category_target(bonus.node.name):
        _dice(bonus, target)
    else:
        bonus.in_words()


def _linked(bonus: Bonus, reading: Reading) -> None:
    if (key := bonus.node.name.upper()) in ATTRIBUTES:
        _dice(bonus, linked_target(key))
    else:
        bonus.in_words()


def _swap(bonus: Bonus, reading: Reading) -> None:
    node = bonus.node
    attribute = ATTRIBUTES.get(node.line("attribute").upper())
    skill = reading.core.skills.get(key_for(node.line("limittoskill")))
    if not attribute or not skill:
        bonus.in_words()
    elif specialization := node.line("spec"):
        words = msg(
            "for %(specialization)s, pick %(attribute)s in the options of the %(skill)s roll",
            specialization=book_name(specialization),
            attribute=attribute.label,
            skill=skill.label,
        )
        bonus.by_hand(words)
    else:
        bonus.add(f"{ROLL_WITH}:{attribute.key}", only_on=f"skill:{skill.key}", per_rating=False)


def _style(bonus: Bonus, reading: Reading) -> None:
    node = bonus.node
    keys = [key_for(skill.own_text) for skill in (*node.all("skill"), *node.all("skills/skill"))]
    if not keys or not node.text("spec") or not all(key in reading.core.skills for key in keys):
        bonus.in_words()
        return
    for key in keys:
        bonus.add(f"{STYLE}:{key}", condition=node.line("spec"), per_rating=False)


def _action(bonus: Bonus, reading: Reading) -> None:
    node = bonus.node
    if node.name:
        bonus.add("tests", node.text("val") or _MATRIX_ACTION_DICE, condition=node.name.lower())
    else:
        bonus.ask("text")
        situation = msg("favoured matrix action").key
        bonus.add("category:technical", node.text("val") or _MATRIX_ACTION_DICE, condition=situation)


READERS: Mapping[str, BonusReader] = {
    "specificskill": _skill,
    "skillgroup": _group,
    "skillcategory": _category,
    "skillattribute": _linked,
    "skilllinkedattribute": _linked,
    "swapskillattribute": _swap,
    "swapskillspecattribute": _swap,
    "addskillspecializationoption": _style,
    "actiondicepool": _action,
}
