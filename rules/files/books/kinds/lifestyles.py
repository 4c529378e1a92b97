"""Lifestyles and their options."""

from rules.engine.base.text import msg
from rules.engine.content.details.tenancy import ASPECTS
from rules.files.books.kinds.figures import read_price
from rules.files.books.reading import Draft, Reading, Section
from rules.files.books.source.folder import CORE
from rules.files.chummer.goods.lifestyles import home_stats, option_fields, period_of
from rules.files.chummer.save.node import Node, clipped
from rules.sr5_sra.content.lifestyle_stats import HOMES, OPTIONS

_HOMES, _OPTIONS = "lifestyles/lifestyles", "lifestyles/qualities"
_LEVELS = {"area": "neighborhoods/neighborhood", "comforts": "comforts/comfort", "security": "securities/security"}
_CATEGORIES = {
    "asset": msg("Lifestyle assets").key,
    "service": msg("Lifestyle services and outings").key,
    "contract": msg("Lifestyle contracts").key,
    "quality": OPTIONS,
}


def _lifestyle(draft: Draft, reading: Reading) -> None:
    node = draft.node
    read_price(draft)
    draft.fields["category"] = HOMES
    draft.stats |= {"points": "0"} | home_stats(node)
    if period := period_of(node):
        draft.stats["period"] = period
    if dice := node.whole("dice", 0, 99):
        draft.stats |= {"starting_dice": str(dice), "starting_factor": str(node.whole("multiplier", 0, 999_999))}
    if node.flag("allowbonuslp"):
        draft.stats["rolled_points"] = "1d6"
    for aspect, path in _LEVELS.items():
        if levels := reading.files.root("lifestyles").called(path, node.word("name")):
            draft.stats[aspect] = f"{levels.whole('minimum', 0, 99)}-{levels.whole('limit', 0, 99)}"
    grids = (grid.element.get("select", "") for grid in reversed(node.all("freegrids/freegrid")))
    if names := ", ".join(name.lower().removesuffix(" grid") for name in grids if name):
        draft.stats["grids"] = clipped(names)


def _option(draft: Draft, reading: Reading) -> None:
    node, fields = draft.node, option_fields(draft.node)
    draft.stats |= fields.pop("stats")
    draft.effects += fields.pop("effects")
    draft.fields |= fields | {"category": _CATEGORIES[draft.stats["option"]]}
    for aspect in ASPECTS:
        level, lowest, limit = (node.whole(aspect + end, -49, 49) for end in ("", "minimum", "maximum"))
        if lowest:
            # Beside a change to the minimum, the plain figure is the change to the limit.
            level, limit = lowest, limit + level
        for stat, change in ((aspect, level), (f"{aspect}_limit", limit)):
            if change:
                draft.stats[stat] = f"{change:+}"
    _read_company(draft, reading)
    if node.has("allowmultiple"):
        draft.stats["repeats"] = "yes"
    if draft.record.book == CORE and reading.core.named(node.name):
        # Our catalogue sells these contracts by the year. A save may still have one by the month.
        draft.fields["hidden"] = True


def _read_company(draft: Draft, reading: Reading) -> None:
    """The lifestyles that an option is for, and the options that it needs or cannot go with."""
    required, forbidden = draft.node.first("required"), draft.node.first("forbidden")

    def ids(tests: list[Node], section: str) -> list[str]:
        return [record.id for test in tests if (record := reading.records.find(test.own_text, section))]

    if homes := ids(required.all("lifestyle") + required.all("oneof/lifestyle"), _HOMES):
        draft.fields["fits"] = homes
    needed = "|".join(f"with={each}" for each in ids(required.all("oneof/lifestylequality"), _OPTIONS))
    barred = [f"!with={each}" for each in ids(forbidden.all("oneof/lifestylequality"), _OPTIONS)]
    draft.fields["fits_if"] = [needed, *barred] if needed else barred


SECTIONS = (
    Section(_HOMES, "lifestyle", _lifestyle),
    Section(_OPTIONS, "lifestyle", _option),
)
