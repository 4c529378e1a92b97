"""A save's metatype, attributes, talent and creation choices."""

import re
from collections.abc import Iterator

from rules.engine.base import limits
from rules.engine.base.errors import RuleError
from rules.engine.base.fields import Value
from rules.engine.base.text import msg
from rules.engine.building.priorities import LETTERS, choice_key
from rules.engine.catalogue.definition_checks import key_for
from rules.engine.content.definitions import Metatype, by_any_name
from rules.engine.content.entries import Entry
from rules.engine.content.library import Library
from rules.engine.content.possessions import Possession
from rules.files.chummer.effects.aims import effect, sort_of
from rules.files.chummer.effects.improvements import METATYPE, Improvements
from rules.files.chummer.goods.matching import stock_for
from rules.files.chummer.goods.stock import is_from_a_book, lacking
from rules.files.chummer.goods.unused import unused_paces
from rules.files.chummer.save.node import Node, clipped
from rules.files.chummer.save.tally import Tally
from rules.sr5.content.definitions import ATTRIBUTES, GIFTS
from rules.sr5.settings.house_rules import LEVELS
from rules.sr5.settings.methods import KARMA, METHODS, PRIORITY, SUM_TO_TEN
from rules.sr5.sheet.movement import SPRINT
from rules.sr5.sheet.talents import TALENTS
from rules.sr5.sheet.traditions import TRADITIONS, resisters
from rules.sr5_sra.sheet.magic.traditions import TRADITION

_METHODS = {"priority": PRIORITY, "sumtoten": SUM_TO_TEN, "karma": KARMA}
# Newer saves give only the id of their settings. These are the stock ones that are not at the standard level.
_LEVELS = {
    "507eef8e-eba8-41ea-84c4-4282258fe669": "street",
    "33e5317f-12aa-416e-816e-3b8b6ad95712": "prime",
    "8a9e7098-3568-42f2-a430-d264b64cc248": "prime",
    "ada01e21-258b-43cc-a515-acf72daba6f4": "prime",
    "332253d0-dc04-437d-91c6-4785ebc317c7": "prime",
}


def _is_enabled(save: Node, key: str) -> bool:
    """Whether the character has the attribute. A save may store Magic or Resonance as 1 on a mundane."""
    talents = ("adept", "magician") if key == "MAG" else ("technomancer",)
    return key not in GIFTS or save.flag(f"{key.lower()}enabled", default=any(map(save.flag, talents)))


def attribute_rows(save: Node) -> dict[str, Node]:
    """The save's attributes by key. A shapeshifter has a second set, for its other form."""
    rows: dict[str, Node] = {}
    for row in save.all("attributes/attribute"):
        if (key := row.name.upper()) in ATTRIBUTES and _is_enabled(save, key):
            rows.setdefault(key, row)
    if missing := [key for key in ATTRIBUTES if key not in rows and key not in GIFTS]:
        raise RuleError(msg("This save lacks the attribute %(name)s.", name=ATTRIBUTES[missing[0]].label))
    return rows


def natural(row: Node, improvements: Improvements) -> int:
    """An attribute's natural rating, with free ranks and any raised minimum.

    The sheet works out Essence loss itself.
    """
    if row.text("value"):
        return max(0, row.whole("value", -limits.RATING, limits.RATING))
    rating = sum(row.whole(tag, -limits.RATING, limits.RATING) for tag in ("metatypemin", "base", "karma"))
    rating += improvements.total(["attributelevel"], row.name)
    for node in improvements.enabled("attribute", row.name):
        rating += 0 if node.word("improvementsource").startswith("essenceloss") else node.whole("min")
    return max(0, min(limits.RATING, rating))


def as_possession(metatype: Metatype) -> Possession:
    return Possession(entry=Entry(kind="quality", name=metatype.name, effects=metatype.effects))


def level_of(save: Node) -> str:
    named = key_for(save.line("gameplayoption"))
    return _LEVELS.get(save.text("settings").lower()) or next((key for key in LEVELS if named.startswith(key)), "")


def metatype_named(library: Library, name: str) -> Metatype | None:
    """Of the core book or of another, in the table's version. A variant is named as in “Elf (Nocturna)”."""
    found = {key_for(alias): row.key for alias, row in by_any_name(library.stock.metatypes.values()).items()}
    key = found.get(key_for(name)) or found.get(key_for(name.removesuffix(" (Human)")))
    return library.metatypes[key] if key else None


def metatype_of(
    library: Library, save: Node, rows: dict[str, Node], improvements: Improvements, tally: Tally
) -> Metatype:
    name, variant = save.line("metatype"), save.line("metavariant")
    if not key_for(name):
        raise RuleError(msg("This save names no metatype."))
    stock, given = library.metatypes.get(key_for(name)), improvements.given_by(improvements.claim(METATYPE))
    name = name if key_for(variant) in ("", "none") else clipped(f"{name} ({variant})")
    if found := metatype_named(library, name):
        tally.matched.append(found.label)
        unread = given.not_computed(tally.targets, lacking(as_possession(found), given.effects))
        tally.unread(found.label, found.by_hand if found.book else [*unread, *unused_paces(save)])
        return found
    tally.custom.append(name)
    sprint = re.match(r"[0-9]{1,2}(?=/)", save.line("sprint"))
    inborn = {
        "sprint": int(sprint[0]) - SPRINT if sprint else 0,
        "initiative_dice": max(0, save.whole("initiativedice") - 1),
    }
    effects = (*given.effects, *(effect(*each) for each in inborn.items() if each[1]))
    tally.unread(name, [*given.not_computed(tally.targets, effects[limits.EFFECTS :]), *unused_paces(save)])
    bounds = {}
    for key in (key for key in ATTRIBUTES if key not in GIFTS):
        low = max(1, rows[key].whole("metatypemin", 0, limits.RATING))
        bounds[key] = (low, max(low, rows[key].whole("metatypemax", 0, limits.RATING)))
    figures = {letter: stock.figures.get(letter, -1) if stock else 0 for letter in LETTERS}
    # The table may have it from an earlier save, and it is the table's that the runner will have.
    return library.own.metatypes.get(key_for(name)) or Metatype(
        key=key_for(name), name=name, custom=True, bounds=bounds, effects=effects[: limits.EFFECTS], figures=figures
    )


def choices_of(library: Library, save: Node, improvements: Improvements, tally: Tally) -> dict[str, Value]:
    talent = _talent(save, improvements)
    grade = save.whole("submersiongrade" if talent == "technomancer" else "initiategrade", 0, limits.RATING)
    casts = talent not in ("", "adept", "technomancer")
    choices: dict[str, Value] = {
        **dict(_priorities(save, tally)),
        "level": level_of(save),
        "talent": talent,
        "grade": grade,
        "tradition": _tradition(save, tally) if casts and not book_tradition(library, save) else "",
        "power_points": save.whole("magsplitadept", 0, limits.RATING) if talent == "mystic-adept" else 0,
    }
    return {key: value for key, value in choices.items() if value}


def _priorities(save: Node, tally: Tally) -> Iterator[tuple[str, str]]:
    if not (method := _METHODS.get(save.word("buildmethod") or PRIORITY)):
        tally.notes.append(msg("Its build method, %(name)s, has no priorities.", name=save.line("buildmethod")))
        return
    yield "method", method
    for column in METHODS[method].columns:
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


def tradition_named(library: Library, name: str, drain: str = "") -> Possession | None:
    """None for one of the core book's, which is a choice."""
    entry = stock_for(library, Node.of(TRADITION, name=name))
    if not entry or not is_from_a_book(library, entry):
        return None
    subject = next((key for key in entry.subjects if key in drain.upper()), "")
    if entry.subject and not subject:
        return None
    return Possession(entry=entry, subject=subject, subject_name=ATTRIBUTES[subject].name if subject else "")


def book_tradition(library: Library, save: Node) -> Possession | None:
    """An adept's save may name a tradition that it never had."""
    if not save.flag("magician") and not save.flag("technomancer"):
        return None
    return tradition_named(library, save.first(TRADITION).name or save.line(TRADITION), _drain(save))


def _drain(save: Node) -> str:
    return save.first(TRADITION).line("drain") or save.line("traditiondrain")


def _tradition(save: Node, tally: Tally) -> str:
    drain = _drain(save)
    named = set(re.findall("[A-Z]{3}", drain.upper()))
    key = next((key for key, entry in TRADITIONS.items() if resisters(entry)[1] in named), "")
    if drain and not key:
        tally.notes.append(msg("No tradition here resists drain with %(pool)s. Pick the nearest.", pool=drain))
    return key


def edge_spent(save: Node, improvements: Improvements) -> int:
    uses = (node for node in improvements.nodes if node.word("improvementsource") == "edgeuse")
    return max(0, min(limits.RATING, save.whole("edgeused") or -sum(node.whole("aug") for node in uses)))
