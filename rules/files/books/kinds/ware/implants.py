"""An implant's own figures."""

import re
from math import ceil

from rules.engine.base import limits
from rules.engine.base.errors import RuleError
from rules.engine.base.text import msg
from rules.engine.content.entries import Effect
from rules.engine.content.grades import BIOWARE as BIOWARE_SORT
from rules.engine.content.grades import UNGRADED
from rules.engine.content.possession_kinds import ENLARGES, MODULAR
from rules.files.books.arms.sorts import category_for
from rules.files.books.conditions import QUALITIES
from rules.files.books.grants import grant
from rules.files.books.kinds.figures import by_rating, read_figures
from rules.files.books.kinds.gear.categories import held_by
from rules.files.books.kinds.gear.devices import read_device
from rules.files.books.kinds.ware.hosts import read_hosts
from rules.files.books.kinds.ware.sorts import BIOWARE, category_of, is_a_set, limb_of
from rules.files.books.reading import Draft, Reading
from rules.files.books.source.folder import CORE
from rules.files.books.source.records import Records
from rules.files.chummer.goods.grade_keys import grade_key
from rules.files.chummer.save.node import clipped
from rules.sr5_sra.content.possession_kinds import BLOCKS, JOINTS

# Only their names say what these do to the limb that they are in.
_LIMB_FIGURE = re.compile(r"(?:(customiz)|enhance|augment).*\b(strength|agility)\b")


def read_implant(draft: Draft, reading: Reading) -> None:
    node, record, fields = draft.node, draft.record, draft.fields
    read_figures(draft)
    _read_essence(draft)
    _read_grades(draft)
    _read_limb(draft)
    read_hosts(draft, reading)
    if node.has("addtoparentcapacity"):
        _read_enlarging(draft)
    read_device(draft)
    fields["category"] = category_of(record)
    if record.section == BIOWARE:
        draft.stats["ware"] = BIOWARE_SORT
        fields["excludes"] = reading.records.derived(_rejecting_bioware)
    weapons = (clipped(category_for(name)) for name in node.text("weaponcategories").split(",") if name)
    fields["holds"] = [*held_by(node, reading), *weapons, *fields.get("holds", ())][: limits.NAMES]
    for tag, section in (("addvehicle", "vehicles/vehicles"), ("addparentweaponaccessory", "weapons/accessories")):
        for name in node.all(tag):
            grant(draft, reading, name.own_text, section)
    if price := node.line("removalcost"):
        draft.by_hand.append(msg("taking it out costs %(price)s nuyen", price=price))
    # What our catalogue leaves out of the core book is Chummer's own bookkeeping.
    fields["hidden"] |= record.book == CORE


def _read_essence(draft: Draft) -> None:
    if (costs := by_rating(draft, draft.node.text("ess") or "0")) is None:
        raise RuleError(msg("“%(formula)s” is not a formula that can be worked out.", formula=draft.node.line("ess")))
    if any(costs):
        draft.fields |= {
            "essence": [round(cost, 4) for cost in costs],
            "adds_essence": draft.node.has("addtoparentess"),
        }


def _read_enlarging(draft: Draft) -> None:
    """The capacity that it states is not its host's, but that of the limb which its host is in."""
    takes = draft.fields.pop("takes", None) or [0]
    draft.stats[ENLARGES] = str(max(0, min(ceil(takes[0]), 99)))
    if len(takes) > 1:
        draft.by_hand.append(msg("at a higher rating it uses more of a cyberlimb's capacity"))


def _read_grades(draft: Draft) -> None:
    """Geneware escapes what changes the toll of cyberware or bioware, as all ware without a grade does."""
    if forced := draft.node.word("forcegrade") or ("none" if draft.node.has("isgeneware") else ""):
        draft.fields["fixed_grade"] = UNGRADED if forced == "none" else grade_key(forced)
    barred = (grade_key(grade.own_text.partition("(")[0]) for grade in draft.node.all("bannedgrades/grade"))
    draft.fields["barred_grades"] = list(dict.fromkeys(barred))


def _read_limb(draft: Draft) -> None:
    node = draft.node
    if limb := limb_of(draft.record):
        draft.stats["limb"] = limb
    if is_a_set(draft.record):
        draft.fields.pop("capacity", None)
    if node.has("mountsto") or node.has("modularmount"):
        draft.stats[MODULAR] = "limb" if node.has("mountsto") else "connector"
    blocked = {joint.strip() for joint in node.word("blocksmounts").split(",")}
    # A limb, or a suite that has some, is counted against the body's limbs.
    if blocked & JOINTS.keys() and (node.has("modularmount") or not (limb or node.has("subsystems"))):
        draft.stats[BLOCKS] = ", ".join(joint for joint in JOINTS if joint in blocked)
    if node.has("requireparent") and (figure := _LIMB_FIGURE.search(node.word("name"))):
        target = f"{'limb_base' if figure[1] else 'limb'}:{figure[2][:3].upper()}"
        draft.effects.append(Effect(target=target, value=1, per_rating=True))


def _rejecting_bioware(records: Records) -> tuple[str, ...]:
    """The core qualities that bar it. As in our catalogue, it is the bioware that says so."""
    return tuple(each.id for each in records.of(QUALITIES) if each.core and each.node.all("bonus/disablebioware"))
