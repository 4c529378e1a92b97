"""Bonuses to a sheet's figures and general tests: attributes, limits, boxes, resistance and movement."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from rules.engine.base.text import format_signed, msg, qualified, rated
from rules.engine.catalogue.definition_checks import key_for
from rules.files.books.bonuses.bonus import Bonus, BonusReader
from rules.files.books.reading import Reading
from rules.files.chummer.effects.conditions import in_words
from rules.files.chummer.effects.targets import AMOUNTS, LIMITS, PARTS, SWITCHES, pace_aims
from rules.sr5.content.definitions import ATTRIBUTES, GIFTS

_AUGMENTATION = 4
_BOXES = {
    "physical": "physical_boxes",
    "stun": "stun_boxes",
    "overflow": "overflow_boxes",
    "threshold": "wound_step",
    "thresholdoffset": "ignored_boxes",
    "sharedthresholdoffset": "ignored_boxes",
}
# A limit's situation that names skills, as those skills and what is left of it.
_OF_SKILLS = {
    "sight": (("perception",), "sight"),
    "hearing": (("perception",), "hearing"),
    "locating a sound": (("perception",), "locating a sound"),
    "climbing": (("gymnastics",), "climbing"),
    "singing": (("performance",), "singing"),
    "playing a synthtrument": (("performance",), "playing a synthtrument"),
    "against heat sensing": (("sneaking",), "against heat sensing"),
    "First Aid or Medicine": (("first-aid", "medicine"), ""),
    "Disguise or Impersonation": (("disguise", "impersonation"), ""),
}


def _plain(bonus: Bonus, reading: Reading) -> None:
    node, is_switch = bonus.node, bonus.node.tag in SWITCHES
    target, situation = (SWITCHES if is_switch else AMOUNTS)[node.tag]
    parts = PARTS.get(target, {})
    if parts and all(bonus.holder.has(tag) and bonus.holder.text(tag) == node.own_text for tag in parts):
        # The same in every situation, so it needs no switch.
        if node.tag != next(iter(parts)):
            return
        situation = ""
    if is_switch:
        bonus.add(target, condition=situation, per_rating=False)
    else:
        bonus.add(target, node.text("val", "bonus") or node.own_text, condition=situation)


def _reach(bonus: Bonus, reading: Reading) -> None:
    weapon = bonus.node.element.get("name")
    if weapon and weapon == bonus.draft.node.line("addweapon"):
        bonus.add("weapon:reach", bonus.node.own_text, for_weapons=f"id={bonus.draft.record.id}")
    elif weapon:
        bonus.by_hand(qualified(rated(msg("Reach"), format_signed(bonus.holder.whole("reach"))), weapon[:200]))
    else:
        _plain(bonus, reading)


def shift_attribute(bonus: Bonus, key: str) -> None:
    """Reads what the bonus does to the attribute `key`, which may be the subject."""
    node = bonus.node
    raised = "total" if key in ATTRIBUTES and ATTRIBUTES[key].special else "attribute"
    for tag, family in (("val", raised), ("min", "minimum"), ("max", "maximum")):
        if formula := node.text(tag):
            bonus.add(f"{family}:{key}", formula, **({} if tag == "val" else {"group": ""}))
    # The sheet lifts the cap by itself for implants that are linked by wireless.
    if node.text("aug") and not bonus.is_wireless:
        bonus.by_hand(qualified(rated(msg("augmented maximum"), node.line("aug")), key))


def _attribute(bonus: Bonus, reading: Reading) -> None:
    if (key := bonus.node.name.upper()) in ATTRIBUTES:
        shift_attribute(bonus, key)
    else:
        bonus.by_hand(qualified(msg("a change to an attribute that is not played here"), key))


def _clamp(bonus: Bonus, reading: Reading) -> None:
    if attribute := ATTRIBUTES.get(bonus.node.own_text.upper()):
        bonus.by_hand(msg("no augmentation takes %(name)s past its natural maximum", name=attribute.label))
    else:
        bonus.in_words()


def _bounds(bonus: Bonus, reading: Reading) -> None:
    if bonus.only_for:
        return bonus.in_words()
    rows = {row.name.upper(): row for row in bonus.node.all("replaceattribute")}
    bonus.draft.fields["bounds"] = {
        key: (row.whole("min"), row.whole("max")) for key, row in rows.items() if key in ATTRIBUTES and key not in GIFTS
    }
    for key, (_, highest) in bonus.draft.fields["bounds"].items():
        if rows[key].text("aug") and (most := rows[key].whole("aug")) != highest + _AUGMENTATION:
            bonus.by_hand(qualified(rated(msg("augmented maximum"), most), ATTRIBUTES[key].label))
    return None


def _limit(bonus: Bonus, reading: Reading) -> None:
    node = bonus.node
    limit, words = node.word("limit"), in_words(node.line("condition"))
    if limit not in LIMITS or words is None:
        return bonus.in_words()
    named, _, rest = words.partition(", ")
    skills, situation = _OF_SKILLS.get(words) or ((key_for(named),), rest)
    bare = replace(bonus, node=node.changed(condition=""))
    if not all(skill in reading.core.skills for skill in skills):
        return bare.add(f"limit:{limit}", node.text("value"), condition=words)
    for skill in skills:
        bare.add(f"skill_limit:{skill}", node.text("value"), condition=situation)
    return None


def _boxes(bonus: Bonus, reading: Reading) -> None:
    node = bonus.node
    if not set(node.tags) <= _BOXES.keys():
        bonus.in_words()
    for tag in filter(node.has, _BOXES):
        if tag == "physical" and bonus.is_for_a_pair:
            # As our own lower limbs, so that they pair with those too.
            bonus.add("half_boxes", node.text(tag), pair="")
        else:
            bonus.add(_BOXES[tag], node.text(tag))


def _pace(bonus: Bonus, reading: Reading) -> None:
    node, replaces = bonus.node, bonus.node.tag == "movementreplace"
    speed = node.word("speed") if replaces else node.tag.removesuffix("multiplier").removesuffix("bonus")
    for tag in filter(node.text, ("val", "percent")):
        aims_at = partial(pace_aims, node.word("category"), speed or "walk", replaces=replaces, is_percent=tag != "val")
        ratings = [aims_at(value) for value in bonus.values(node.text(tag)) or ()]
        if not ratings or not ratings[0] or len(set(map(len, ratings))) > 1:
            bonus.in_words()
            continue
        for aims in zip(*ratings, strict=True):
            bonus.add_values(aims[0][0], [value for _, value in aims])


READERS: Mapping[str, BonusReader] = {
    **dict.fromkeys((*AMOUNTS, *SWITCHES), _plain),
    **dict.fromkeys(("walkmultiplier", "runmultiplier", "sprintbonus", "movementreplace"), _pace),
    "reach": _reach,
    "specificattribute": _attribute,
    "attributemaxclamp": _clamp,
    "replaceattributes": _bounds,
    "limitmodifier": _limit,
    "conditionmonitor": _boxes,
}
