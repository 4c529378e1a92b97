"""What Chummer charges for a quality. A save stores its list price, whatever has changed that."""

from rules.engine.base.parsing import fold
from rules.files.chummer.effects.improvements import Improvements
from rules.files.chummer.goods.inborn import REMOVED
from rules.files.chummer.save.node import Node

_PAID_FOR = ("", "selected", "lifemodule", REMOVED)
_LISTS = {"quality": "qualities/quality", "power": "powers/power"}
# Older saves have no improvement that says so.
_FREE_WITH = {"mentor spirit": ("the beast's way", "the spiritual way")}


def karma_paid(save: Node, improvements: Improvements, quality: Node) -> int:
    is_paid = quality.word("qualitysource") in _PAID_FOR and quality.flag("contributetobp", default=True)
    if not is_paid or _is_made_free(save, improvements, quality):
        return 0
    discount = quality.first("costdiscount")
    change = discount.whole("value") if _meets(save, discount.first("required")) else 0
    return quality.whole("bp") + (-change if quality.word("qualitytype") == "negative" else change)


def _is_made_free(save: Node, improvements: Improvements, quality: Node) -> bool:
    names = filter(None, (quality.name, quality.line("sourceid", "id")))
    givers = _FREE_WITH.get(quality.word("name"), ())
    return any(improvements.enabled("freequality", name) for name in names) or any(
        save.called(_LISTS["quality"], giver) for giver in givers
    )


def _meets(save: Node, required: Node) -> bool:
    def held(group: Node) -> list[bool]:
        wanted = ((tag, fold(each.own_text)) for tag in group.tags for each in group.all(tag))
        return [tag in _LISTS and bool(save.called(_LISTS[tag], name)) for tag, name in wanted]

    return all(any(held(group)) for group in required.all("oneof")) and all(
        all(held(group)) for group in required.all("allof")
    )
