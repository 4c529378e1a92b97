"""Bonuses that ask what the entry is taken for."""

import re
from collections.abc import Mapping
from dataclasses import replace

from rules.engine.base import limits
from rules.engine.base.text import Label, book_name, format_signed, joined, msg, qualified, rated
from rules.engine.catalogue.definition_checks import key_for
from rules.engine.content.entries import PICKS, SUBJECT
from rules.files.books.bonuses.bonus import Bonus, BonusReader
from rules.files.books.bonuses.tags.figures import shift_attribute
from rules.files.books.reading import Reading
from rules.files.books.source.records import Records
from rules.files.chummer.effects.targets import category_target
from rules.files.chummer.save.node import Node, clipped
from rules.sr5.content.definitions import ATTRIBUTES
from rules.sr5_sra.sheet.learning import NO_SPECIALIZATION

_LIST = re.compile(r"/chummer/(\w+/\w+)(?:\[(\w+) = '([^']*)'\])?(?:/name)?")
_LIMITS = ("Physical", "Mental", "Social")
_FEW = 6


def _text(bonus: Bonus, reading: Reading) -> None:
    """Chummer's list becomes suggestions, where it is a plain and short one."""
    marks = bonus.node.element.attrib
    if not bonus.draft.fields.get("subject"):
        bonus.ask("text", reading.records.derived(_suggestions, marks.get("xml", ""), marks.get("xpath", "")))


def _suggestions(records: Records, file: str, xpath: str) -> list[str]:
    if not (listed := _LIST.fullmatch(xpath)):
        return []
    path, tag, value = listed.groups()
    rows = records.files.root(file.removesuffix(".xml")).all(path)
    names = [row.name for row in rows if row.name and not row.has("hide") and (not tag or row.text(tag) == value)]
    return names if len(names) <= limits.NAMES else []


def _side(bonus: Bonus, reading: Reading) -> None:
    bonus.ask("text", (msg("left").key, msg("right").key))


def _listed(node: Node, mark: str) -> list[str]:
    return [name.strip() for name in node.element.get(mark, "").split(",") if name.strip()]


def _skills_offered(node: Node, reading: Reading) -> list[str]:
    """As targets. Empty if any skill will do."""
    skills = reading.core.skills
    if named := [key for key in map(key_for, _listed(node, "limittoskill")) if key in skills]:
        return [f"skill:{key}" for key in named]
    categories = [*_listed(node, "skillcategory"), *(each.own_text for each in node.all("skillcategories/category"))]
    if targets := list(filter(None, map(category_target, categories))):
        return targets
    attributes = _listed(node, "limittoattribute")
    return [f"skill:{key}" for key, skill in skills.items() if skill.attribute in attributes and not skill.is_group]


def _skill(bonus: Bonus, reading: Reading) -> None:
    node, marks = bonus.node, bonus.node.element.attrib
    offered, dice = _skills_offered(node, reading), node.text("val")
    is_knowledge = marks.get("knowledgeskills", "").lower() == "true"
    if is_knowledge and not dice:
        _text(bonus, reading)
    elif is_knowledge and node.flag("applytorating"):
        named = ", ".join(_listed(node, "limittoskill")) or marks.get("prompt", "")
        words = msg("a free knowledge skill at rating %(rating)s", rating=node.line("val"))
        bonus.by_hand(qualified(words, clipped(named)))
    elif not bonus.only_for and _ask_for_a_skill(bonus, offered):
        _on_the_skill(bonus)
    elif dice:
        # The entry is taken for something else, so the player says at each roll whether this is the skill.
        for target in offered if 0 < len(offered) <= _FEW else ["tests"]:
            bonus.add(target, dice, condition=msg("the skill picked").key)


def _ask_for_a_skill(bonus: Bonus, offered: list[str]) -> bool:
    """A record that asks twice means the same skill."""
    keys = [target.partition(":")[2] for target in offered[: limits.NAMES]]
    return bonus.draft.fields.get("subject") == "skill" or bonus.ask("skill", keys)


def _on_the_skill(bonus: Bonus) -> None:
    node = bonus.node
    if (least := node.element.get("minimumrating", "")).isdecimal():
        bonus.draft.fields["subject_rating"] = least
    if (dice := node.text("val")) in ATTRIBUTES:
        bonus.by_hand(msg("the skill's rating equals %(attribute)s", attribute=ATTRIBUTES[dice].label))
    elif dice:
        bonus.add(f"skill:{SUBJECT}", dice)
    if node.text("max"):
        bonus.add(f"aptitude:{SUBJECT}", node.text("max"))
    if node.has("disablespecializationeffects"):
        bonus.add(f"{NO_SPECIALIZATION}:{SUBJECT}", per_rating=False)


def _attributes_offered(node: Node) -> list[str]:
    named, barred = ({each.own_text.upper() for each in node.all(tag)} for tag in ("attribute", "excludeattribute"))
    return [key for key in ATTRIBUTES if (key in named or not named) and key not in barred]


def _attribute(bonus: Bonus, reading: Reading) -> None:
    picks = bonus.node.all("selectattribute") or [bonus.node]
    if len(picks) == 1 and not bonus.only_for and bonus.ask("attribute", _attributes_offered(picks[0])):
        shift_attribute(replace(bonus, node=picks[0]), SUBJECT)
        return
    offers = ["|".join(_attributes_offered(pick)) for pick in picks]
    is_alike = len({tuple(map(pick.text, ("val", "min", "max", "aug"))) for pick in picks}) == 1
    if is_alike and not bonus.only_for and bonus.ask(PICKS):
        bonus.draft.fields["subjects"] = offers
        shift_attribute(replace(bonus, node=picks[0]), SUBJECT)
        return
    written = [(_change(pick), tuple(_attributes_offered(pick))) for pick in picks]
    for position, (change, keys) in enumerate(written):
        if (change, keys) not in written[:position]:
            names = joined(ATTRIBUTES[key].label for key in keys)
            words = msg("%(change)s to one of %(attributes)s", change=change, attributes=names)
            times = written.count((change, keys))
            bonus.by_hand(qualified(words, msg("%(times)s times", times=times) if times > 1 else ""))


def _change(pick: Node) -> Label:
    return format_signed(pick.whole("val")) if pick.text("val") else rated(msg("maximum"), pick.line("max"))


def _limit(bonus: Bonus, reading: Reading) -> None:
    if bonus.only_for or not bonus.ask("choice", _LIMITS):
        bonus.by_hand(rated(msg("a limit of your choice"), book_name(bonus.node.line("val"))))
        return
    for limit in _LIMITS:
        bonus.add(f"limit:{limit.lower()}", bonus.node.text("val"), only_for=(limit,))


READERS: Mapping[str, BonusReader] = {
    **dict.fromkeys(("selecttext", "selectweapon", "selectrestricted", "selectcyberware"), _text),
    "selectside": _side,
    "selectskill": _skill,
    "selectattribute": _attribute,
    "selectattributes": _attribute,
    "selectlimit": _limit,
}
