"""The figures of a lifestyle and of its options, which a save and a book write alike."""

from decimal import Decimal
from typing import Any

from rules.engine.base import limits
from rules.engine.content.details.tenancy import ASPECTS, MOST_ROOMMATES, MOST_SHARE, Tenancy
from rules.engine.content.entries import Effect, Entry
from rules.files.chummer.save.formulas import worked_out
from rules.files.chummer.save.node import Node
from rules.sr5_sra.building.lifestyles import BASE_PERCENT, PERCENT
from rules.sr5_sra.content.lifestyle_stats import DAYS, HOMES

EXTRAS = ("lifestylequalities/lifestylequality", "freegrids/lifestylequality")
# By a word of Chummer's category, the first that it has.
_SORTS = {"contracts": "contract", "service": "service", "outing": "service", "entertainment": "asset"}
_MOST_POINTS = 99


def period_of(node: Node) -> str:
    """The period that a lifestyle is paid by, or empty for a month."""
    return node.word("increment") if node.word("increment") in ("day", "week") else ""


def _cost(node: Node) -> Decimal:
    most = Decimal(limits.NUYEN // 2)
    return round(max(-most, min(most, worked_out(node.text("cost"), 0) or Decimal(0))), 2)


def _filled(stats: dict[str, object]) -> dict[str, str]:
    return {key: str(value) for key, value in stats.items() if value}


def home_stats(node: Node) -> dict[str, str]:
    prices = {f"{aspect}_price": node.whole(f"costfor{aspect}", 0, limits.QUANTITY) for aspect in ASPECTS}
    return _filled({"points": node.text("lp") and str(max(0, node.whole("lp", high=_MOST_POINTS))), **prices})


def option_fields(node: Node) -> dict[str, Any]:
    """Of its entry."""
    category, cost = node.word("category") or node.word("lifestylequalitytype"), _cost(node)
    sort = next((sort for word, sort in _SORTS.items() if word in category), "quality")
    percents = ((BASE_PERCENT, "multiplierbaseonly"), (BASE_PERCENT, "basemultiplier"), (PERCENT, "multiplier"))
    effects = ((target, node.whole(tag, -100, 1000)) for target, tag in percents)
    allowed = (name.strip() for name in node.line("allowed").split(",") if sort != "quality")
    stats = {
        "option": sort,
        "discount": max(Decimal(0), -cost),
        "uses_points": node.whole("lp", -_MOST_POINTS, _MOST_POINTS),
        "free_with": ",".join(allowed),
    }
    return {
        "nuyen": (cost,) if cost > 0 else (),
        "effects": tuple(
            Effect(target=target, value=min(100, percent - done))
            for target, percent in effects
            for done in range(0, abs(percent), 100)
        ),
        "stats": _filled(stats),
        "fits": (HOMES,),
        "needs_host": True,
    }


def saved_option(entry: Entry, node: Node) -> dict[str, Any]:
    """The fields of an option's entry as the save has them, which sets its price."""
    fields = option_fields(node)
    is_grid = node.flag("isfreegrid") or node.listed_in == "freegrids"
    if is_grid or node.flag("free") or node.word("lifestylequalitysource") == "builtin":
        fields |= {"nuyen": (), "effects": (), "stats": {"option": fields["stats"]["option"], "repeats": "yes"}}
    else:
        kept = {key: text for key, text in entry.stats.items() if key != "discount"}
        fields["stats"] = kept | fields["stats"]
    others = tuple(effect for effect in entry.effects if effect.target not in (PERCENT, BASE_PERCENT))
    return fields | {"effects": (*others, *fields["effects"])[: limits.EFFECTS], "fits": entry.fits or fields["fits"]}


def saved_home(entry: Entry, node: Node) -> dict[str, Any]:
    """The fields of a lifestyle's entry as the save has them. Its cost is for the period that it is paid by."""
    period, stats = period_of(node), entry.stats | home_stats(node)
    if "points" not in stats:
        # Older saves do not say, so it has what it spends.
        spent = sum(max(0, extra.whole("lp")) for extra in node.all(EXTRAS[0])) + sum(map(node.whole, ASPECTS))
        stats["points"] = str(max(0, min(spent, _MOST_POINTS)))
    fields: dict[str, Any] = {"category": HOMES, "stats": stats}
    usual = sum(entry.nuyen[:1], Decimal(0)) * DAYS[period or "month"] / DAYS[stats.get("period", "month")]
    if node.text("cost") and (cost := max(Decimal(0), _cost(node))) != round(usual, 2):
        stats.pop("period", None)
        fields |= {"nuyen": (cost,), "stats": stats | _filled({"period": period})}
    return fields


def tenancy_of(node: Node) -> Tenancy:
    if node.tag == "lifestylequality":
        return Tenancy(in_nuyen=not node.flag("uselpcost", default=True))
    roommates = node.whole("roommates", 0, MOST_ROOMMATES)
    return Tenancy.model_validate(
        {
            **{aspect: node.whole(aspect, 0, limits.RATING) for aspect in ASPECTS},
            "period": period_of(node),
            "extra_points": max(0, min(node.whole("bonuslp"), limits.RATING)),
            "roommates": roommates,
            "split": node.flag("splitcostwithroommates", default=not node.flag("primarytenant")) and bool(roommates),
            "share": round(node.number("percentage", 0, MOST_SHARE), 2) if node.text("percentage") else 100,
            "trust_fund": node.flag("trustfund"),
        }
    )
