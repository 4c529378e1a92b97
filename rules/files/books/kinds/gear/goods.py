"""Reads one piece of gear, whatever its category."""

from rules.engine.catalogue.definition_checks import key_for
from rules.engine.content.details.requirements import Fact
from rules.files.books.arms.stats import set_stat
from rules.files.books.bonuses.reader import read_holder
from rules.files.books.kinds.figures import read_availability, read_capacity, read_price, read_ratings
from rules.files.books.kinds.gear.categories import GEAR, category_for, read_place, takes_armour_capacity
from rules.files.books.kinds.gear.devices import read_device
from rules.files.books.kinds.gear.drugs import read_dose
from rules.files.books.kinds.gear.foci import read_focus
from rules.files.books.reading import Draft, Reading
from rules.files.books.source.folder import CORE
from rules.files.chummer.save.node import as_number

_KINDS = {
    "Cyberterminals": "electronics",
    **dict.fromkeys(("Commlink Apps", "PI-Tac Programs", "Software Tweaks"), "program"),
}
_USED_UP = ("Ammunition", "Explosives", "Food", "Magical Compounds", "Alchemical Preperations")
# Their capacity is the money that they hold.
_MONEY = ("Currency", "ID/Credsticks")
_AMMUNITION = {
    **dict.fromkeys(("bow", "crossbow"), "Arrows and bolts"),
    "glauncher": "Minigrenades",
    "mlauncher": "Rockets and missiles",
}
_ADVANCED_PROGRAM_KARMA = 8


def read_gear(draft: Draft, reading: Reading) -> None:
    node, fields, category = draft.node, draft.fields, draft.node.line("category")
    read_ratings(draft)
    read_price(draft)
    read_availability(draft)
    if category not in _MONEY:
        read_capacity(draft)
        _fill_with_contents(draft)
    elif category != "Currency":
        set_stat(draft, "credit", node.line("capacity"))
    set_stat(draft, "kilograms", node.line("weight"))
    if takes_armour_capacity(node):
        read_capacity(draft, "armorcapacity")
    read_place(draft, reading)
    read_device(draft)
    fields |= {"kind": _KINDS.get(category, fields["kind"]), "category": _category(draft)}
    fields["consumable"] = category in _USED_UP or fields["kind"] == "drug"
    # A drug's grades are grades here, and what our catalogue leaves out of the core book is Chummer's bookkeeping.
    fields["hidden"] |= category == "Drug Grades" or draft.record.book == CORE
    if fields["kind"] == "focus":
        read_focus(draft, reading)
    if fields["kind"] == "drug" and (dose := reading.records.find(node.name, "drugcomponents/drugs")):
        read_dose(draft, dose.node)
        if not node.first("bonus").is_filled:
            read_holder(dose.node.first("bonus"), draft, reading)


def _fill_with_contents(draft: Draft) -> None:
    """What is built in uses no capacity here, so any that the record gives it comes off the host's."""
    written = (child.text("capacity").partition("[")[2].rstrip("]") for child in draft.node.all("gears/usegear"))
    if (used := sum(max(0, as_number(each) or 0) for each in written)) and "capacity" in draft.fields:
        draft.fields["capacity"] = [round(max(0, size - used), 4) for size in draft.fields["capacity"]]


def _category(draft: Draft) -> str:
    node, category = draft.node, draft.node.line("category")
    if category == "Ammunition":
        return _AMMUNITION.get(node.word("ammoforweapontype"), "Rounds and darts")
    if category == "Formulae":
        return "Focus formulae" if "focus" in node.word("name") else "Spell formulae"
    return category_for(category)


def read_listed_again(draft: Draft, reading: Reading) -> None:
    """Chummer lists programs and drugs apart as well as among the gear. Only the gear is offered."""
    record, fields = draft.record, draft.fields
    twin = reading.records.find(record.name, GEAR)
    if twin and twin.id == record.id:
        draft.record = twin
    read_gear(draft, reading)
    if twin and twin.id != record.id:
        fields["hidden"] = True
    if record.node.line("category") == "Advanced Programs":
        fields |= {"karma": _ADVANCED_PROGRAM_KARMA, "requires": [f"{Fact.METATYPE}:{key_for('A.I.')}"]}
