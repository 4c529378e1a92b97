"""Words for a bonus that no reader computes, whatever its tag."""

from rules.engine.base.text import Label, msg, qualified
from rules.files.chummer.effects.words import GUID, described
from rules.files.chummer.save.formulas import worked_out
from rules.files.chummer.save.node import Node, clipped

_VALUES = ("val", "value", "bonus")
_KEPT = ("condition", "min", "max")
_LONGEST = 300
# The improvement that a save holds for the tag, where their names differ.
_SORTS = {
    "specificskill": "skill",
    "selectskill": "skill",
    "allowskilldefaulting": "allowskilldefault",
    "blockskillcategorydefaulting": "blockskillcategorydefault",
    "replaceattributes": "replaceattribute",
}


def in_general_words(node: Node) -> Label:
    """Such as “dice +2 (Perception)”. A tag that is not known at all is named, with all that it holds."""
    formula = node.text(*_VALUES) or node.own_text
    first, second = (worked_out(formula, rating) for rating in (1, 2))
    is_by_rating = first is not None and first != 0 and second == 2 * first
    has_value = first is not None and (first == second or is_by_rating)
    used = {*_KEPT, *((*_VALUES, node.tag) if has_value else ())}
    details = (" ".join((each.text or "").split()) for each in node.element.iter() if each.tag not in used)
    improvement = Node.of(
        "improvement",
        improvementtype=node.element.tag,
        val=f"{first:f}" if has_value else "",
        condition=node.text("condition") or node.element.get("condition", ""),
        **{tag: node.text(tag) for tag in ("min", "max") if node.text(tag).isdecimal()},
    )
    words = described(_SORTS.get(node.tag, node.tag), improvement)
    words = msg("%(bonus)s for each rating", bonus=words) if is_by_rating else words
    legible = dict.fromkeys(text for text in details if text and not GUID.match(text))
    return qualified(words, clipped(", ".join(legible), _LONGEST))
