"""Adept powers and their enhancements, metamagics, arts, echoes and critter powers."""

from rules.engine.base import limits
from rules.engine.base.text import msg
from rules.engine.content.details.requirements import Fact, Leaf, owns, written
from rules.files.books.kinds.magic.spells import TYPES
from rules.files.books.reading import Draft, Reading
from rules.files.chummer.save.node import Node, clipped

HIGHEST = 12
"""Where the list of levels or Forces ends, if only a runner's Magic bounds them."""
_ENHANCEMENT_KARMA = 2


def sentences(node: Node, tag: str) -> str:
    return clipped(" ".join(node.text(tag).split()), limits.SENTENCE)


def read_power(draft: Draft, reading: Reading) -> None:
    node = draft.node
    levels = (node.whole("maxlevels", 0, limits.RATING) or HIGHEST) if node.flag("levels") else 0
    each, extra = node.number("points", 0, 100), node.number("extrapointcost", -100, 100)
    points = [each * level + extra for level in range(1, max(1, levels) + 1)]
    draft.fields.update(category="Adept powers", max_rating=levels, power_points=points)
    if action := node.line("action"):
        draft.stats["action"] = action
    if discount := node.number("adeptway", 0, 100):
        ways = [way.own_text for way in node.all("adeptwayrequires/required/oneof/quality")]
        draft.fields.update(way_discount=discount, ways=ways)
        if node.first("adeptwayrequires").has("magicianswayforbids"):
            draft.by_hand.append(msg("A way that lowers the price of any power does not lower this one's"))


def read_enhancement(draft: Draft, reading: Reading) -> None:
    draft.fields.update(category="Enhancements", karma=_ENHANCEMENT_KARMA)
    if name := draft.node.line("power"):
        power = reading.records.find(name, "powers/powers")
        draft.fields["requires"] = written(owns(power.id) if power else Leaf(Fact.NAME, name))


def read_metamagic(draft: Draft, reading: Reading) -> None:
    _learnt_by_grade(draft, "Metamagics")
    if len(talents := [talent for talent in ("adept", "magician") if draft.node.flag(talent)]) == 1:
        draft.fields["requires"] = talents


def read_art(draft: Draft, reading: Reading) -> None:
    _learnt_by_grade(draft, "Arts")


def read_echo(draft: Draft, reading: Reading) -> None:
    _learnt_by_grade(draft, "Echoes")


def _learnt_by_grade(draft: Draft, category: str) -> None:
    draft.fields["category"] = category
    if not draft.node.text("limit"):
        draft.fields["limit"] = 1


def read_critter_power(draft: Draft, reading: Reading) -> None:
    node = draft.node
    draft.fields.update(category=node.line("category"), summary=sentences(node, "notes"))
    on_skills = (*node.all("bonus/specificskill"), *node.all("bonus/selectskill"))
    if any(each.flag("applytorating") and each.text("bonus", "val").isdecimal() for each in on_skills):
        draft.by_hand.append(msg("its dice count as ranks, so the skill is never rolled untrained"))
    if karma := node.whole("karma", -1000, 1000):
        draft.fields["karma"] = karma
    if node.text("rating").isdecimal():
        draft.fields["max_rating"] = node.whole("rating", 0, limits.RATING)
    elif node.flag("rating") or "rating" in "".join(node.first("bonus").element.itertext()).lower():
        draft.fields["max_rating"] = limits.RATING
    stats = {
        "type": TYPES.get(node.line("type"), ""),
        "action": node.line("action"),
        "reach_of": node.line("range"),
        "duration": node.line("duration"),
    }
    draft.stats |= {key: value for key, value in stats.items() if value}
