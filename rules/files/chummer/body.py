"""A save's metatype, attributes, talent and creation choices."""

import re
from collections.abc import Iterator

from rules.core import limits
from rules.core.customs import key_for
from rules.core.definitions import Metatype
from rules.core.errors import RuleError
from rules.core.fields import Value
from rules.core.priorities import LETTERS, choice_key
from rules.core.text import msg
from rules.files.chummer.improvements import METATYPE, Improvements, given_by, sort_of
from rules.files.chummer.node import Node, clipped
from rules.files.chummer.tally import Tally
from rules.sr5.definitions import ATTRIBUTES, GIFTS, METATYPES
from rules.sr5.priorities import COLUMNS, PRIORITY, SUM_TO_TEN
from rules.sr5.settings import LEVELS
from rules.sr5.talents import TALENTS, TRADITIONS

_METHODS = {"priority": PRIORITY, "sumtoten": SUM_TO_TEN}


def _is_enabled(save: Node, key: str) -> bool:
    """Magic or Resonance may be stored as 1 on a mundane."""
    talents = ("adept", "magician") if key == "MAG" else ("technomancer",)
    return key not in GIFTS or save.flag(f"{key.lower()}enabled", default=any(map(save.flag, talents)))


def attribute_rows(save: Node) -> dict[str, Node]:
    """A shapeshifter has a second set, for its other form."""
    rows: dict[str, Node] = {}
    for row in save.all("attributes/attribute"):
        if (key := row.name.upper()) in ATTRIBUTES and _is_enabled(save, key):
            rows.setdefault(key, row)
    if missing := [key for key in ATTRIBUTES if key not in rows and key not in GIFTS]:
        raise RuleError(msg("This save lacks the attribute %(name)s.", name=ATTRIBUTES[missing[0]].label))
    return rows


def natural(row: Node) -> int:
    tags = ("value",) if row.text("value") else ("metatypemin", "base", "karma")
    return max(0, min(limits.RATING, sum(row.whole(tag, -limits.RATING, limits.RATING) for tag in tags)))


def metatype_of(save: Node, rows: dict[str, Node], improvements: Improvements, tally: Tally) -> Metatype:
    name, variant = save.line("metatype"), save.line("metavariant")
    if not key_for(name):
        raise RuleError(msg("This save names no metatype."))
    stock, nodes = METATYPES.get(key_for(name)), improvements.claim(METATYPE)
    if key_for(variant) not in ("", "none"):
        name = clipped(f"{name} ({variant})")
    elif stock:
        tally.matched.append(stock.label)
        return stock
    given = given_by(nodes)
    tally.custom.append(name)
    tally.unread(name, given.unread)
    bounds = {}
    for key in (key for key in ATTRIBUTES if key not in GIFTS):
        low = max(1, rows[key].whole("metatypemin", 0, limits.RATING))
        bounds[key] = (low, max(low, rows[key].whole("metatypemax", 0, limits.RATING)))
    figures = {letter: stock.figures.get(letter, -1) if stock else 0 for letter in LETTERS}
    return Metatype(key=key_for(name), name=name, custom=True, bounds=bounds, effects=given.effects, figures=figures)


def choices_of(save: Node, improvements: Improvements, tally: Tally) -> dict[str, Value]:
    talent = _talent(save, improvements)
    grade = save.whole("submersiongrade" if talent == "technomancer" else "initiategrade", 0, limits.RATING)
    level = key_for(save.line("gameplayoption"))
    choices: dict[str, Value] = {
        **dict(_priorities(save, tally)),
        "level": next((key for key in LEVELS if level.startswith(key)), ""),
        "talent": talent,
        "grade": grade,
        "tradition": _tradition(save, tally) if talent not in ("", "adept", "technomancer") else "",
        "power_points": save.whole("magsplitadept", 0, limits.RATING) if talent == "mystic-adept" else 0,
    }
    return {key: value for key, value in choices.items() if value}


def _priorities(save: Node, tally: Tally) -> Iterator[tuple[str, str]]:
    if not (method := _METHODS.get(save.word("buildmethod") or PRIORITY)):
        tally.notes.append(msg("Its build method, %(name)s, has no priorities.", name=save.line("buildmethod")))
        return
    yield "method", method
    for column in COLUMNS:
        letter = save.text("priorityspecial" if column == "magic" else f"priority{column}")[:1].upper()
        if letter and letter in LETTERS:
            yield choice_key(column), letter


def _talent(save: Node, improvements: Improvements) -> str:
    if save.flag("technomancer"):
        return "technomancer"
    if save.flag("adept"):
        return "mystic-adept" if save.flag("magician") else "adept"
    if not save.flag("magician"):
        return ""
    opened = {node.word("improvedname") for node in improvements.nodes if sort_of(node) == "specialskills"}
    for quality in save.all("qualities/quality"):
        opened |= {quality.word("extra")} if quality.word("name") == "aspected magician" else set()
    aspects = (talent.key for talent in TALENTS.values() if talent.aspect[len("group-") :] in opened - {""})
    return next(aspects, "magician")


def _tradition(save: Node, tally: Tally) -> str:
    drain = save.first("tradition").line("drain") or save.line("traditiondrain")
    named = set(re.findall("[A-Z]{3}", drain.upper()))
    key = next((key for key, (_, attribute) in TRADITIONS.items() if attribute in named), "")
    if drain and not key:
        tally.notes.append(msg("No tradition here resists drain with %(pool)s. Pick the nearest.", pool=drain))
    return key


def edge_spent(save: Node, improvements: Improvements) -> int:
    uses = (node for node in improvements.nodes if node.word("improvementsource") == "edgeuse")
    return max(0, min(limits.RATING, save.whole("edgeused") or -sum(node.whole("aug") for node in uses)))
