"""The budgets that a save was built under, as house rules and as its metatype's figures."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from rules.engine.base import limits
from rules.engine.base.fields import Value
from rules.engine.base.text import Label, karma_text, msg
from rules.engine.character.build import Build
from rules.engine.character.changes import put
from rules.engine.character.metatypes import metatype_of
from rules.engine.content.library import Pack
from rules.engine.content.ruleset import Ruleset
from rules.files.chummer.drafts.qualities import karma_paid
from rules.files.chummer.effects.improvements import Improvements
from rules.files.chummer.effects.words import GUID
from rules.files.chummer.save.node import Node
from rules.sr5.settings import methods
from rules.sr5.settings.methods import KARMA, SUM_TO_TEN, allowance, level_number, level_setting, method_of, row_of
from rules.sr5.sheet.talents import grade_of, talent_of, talent_qualities

_LIFE_MODULE_KARMA = 750
# Chummer's stock settings whose letters are not one of each, or do not add up to ten.
_SUMS = {
    "4c34a8ed-2888-410c-afda-024475fa3c76": 6,
    "9da22725-0596-4d68-ba2b-54f701e75e74": 6,
    "9e1c2dec-d2fa-42a0-a842-8bf575943780": 15,
    "2ef9b098-4cd2-4c2b-8f3d-76164e3f4f8e": 14,
    "c1af7214-e718-491e-82d2-e32408939c4a": 14,
    "559f8285-d36e-4e2e-b16d-f6fd8e0cb8d1": 14,
}


def with_method(build: Build, save: Node) -> Build:
    """Life modules are qualities that the karma method pays for."""
    if save.word("buildmethod") == "lifemodule":
        build = put(build, "choices", "method", KARMA)
    elif save.word("settings") in _SUMS:
        build = put(build, "choices", "method", SUM_TO_TEN)
    grades = min(limits.RATING, len(save.all("initiationgrades/initiationgrade")))
    build = put(build, "choices", "grade", max(grade_of(build), grades) or None)
    return put(build, "choices", "cash_karma", save.whole("nuyenbp", 0, 1000) or None)


def budgets_of(
    build: Build, rules: Ruleset, save: Node, improvements: Improvements, sources: Mapping[str, Sequence[Node]]
) -> dict[str, Value]:
    """The house rules that the save states, usual ones included."""
    method, skills = method_of(build), save.first("newskills")

    def at_level(key: str) -> str:
        return level_setting(build, rules, key)

    def in_row(key: str, column: str) -> str:
        return allowance(rules, key, row_of(build, column)).setting

    stored = {
        at_level(method.karma): (save, "buildkarma"),
        at_level("availability-cap"): (save, "maxavail"),
        at_level("free-contact-factor"): (save, "contactmultiplier"),
        at_level(method.conversion) if method.columns else "": (save, "maxnuyen"),
        "priority-sum" if method.key == SUM_TO_TEN else "": (save, "sumtoten"),
        in_row(at_level("nuyen"), "resources"): (save, "startingnuyen"),
        in_row("attribute-points", "attributes"): (save, "totalattributes"),
        in_row("skill-points", "skills"): (skills, "skillptsmax"),
        in_row("group-points", "skills"): (skills, "skillgrpsmax"),
    }
    figures = {at_level(method.karma): rules.number(at_level(method.karma))} if _has_stock_settings(save) else {}
    figures |= {at_level(method.karma): _LIFE_MODULE_KARMA} if save.word("buildmethod") == "lifemodule" else {}
    figures |= {"priority-sum": total} if (total := _SUMS.get(save.word("settings"))) else {}
    figures |= {key: figure for key, (node, tag) in stored.items() if key and (figure := node.whole(tag, 0))}
    figures |= _talent_price(build, save, improvements, sources)
    settings = rules.house_rules.settings
    bounded = {key: min(figure, settings[key].maximum) for key, figure in figures.items()}
    return {"power-level": methods.level_of(build, rules), **bounded}


def _has_stock_settings(save: Node) -> bool:
    return bool(GUID.fullmatch(save.text("settings")))


def assumptions(build: Build, rules: Ruleset, save: Node) -> Iterator[Label]:
    if not save.has("buildkarma") and not _has_stock_settings(save):
        karma = karma_text(level_number(build, rules, method_of(build).karma))
        yield msg("Its Chummer settings are not in the save, so it is taken to start with %(karma)s.", karma=karma)


def _talent_price(
    build: Build, save: Node, improvements: Improvements, sources: Mapping[str, Sequence[Node]]
) -> dict[str, int]:
    """By the karma method a talent is a quality. One that the library lacks stays one, and is paid as one."""
    if not (talent := talent_of(build)) or method_of(build).columns or not (listed := save.all("qualities/quality")):
        return {}
    own = dict(talent_qualities(build))
    kept = {node.element for key, nodes in sources.items() if key not in own for node in nodes}
    return {
        talent.price: max(0, sum(karma_paid(save, improvements, node) for node in listed if node.element not in kept))
    }


def with_metatypes_offer(build: Build, rules: Ruleset, save: Node) -> Ruleset:
    """A save has the special points and the price of its metatype, at the one priority that it picked."""
    metatype, row = metatype_of(build, rules), row_of(build, "metatype")
    usual = methods.metatype_offer(metatype, rules, row)
    offer = usual or methods.MetatypeOffer()
    if save.text("metatypebp"):
        offer = replace(offer, karma=save.whole("metatypebp", 0 if row == KARMA else -100, 1000))
    if save.text("totalspecial") and row != KARMA:
        offer = replace(offer, special_points=save.whole("totalspecial", 0, 30))
    if offer == usual or not (usual or metatype.custom):
        return rules
    figures = metatype.figures | {row: offer.special_points} | {methods.price_figure(row): offer.karma}
    own = metatype.model_copy(update={"custom": True, "figures": figures})
    return rules.adding(Pack(metatypes={own.key: own}))
