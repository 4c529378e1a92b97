"""What sort of implant a record is, in our catalogue's words."""

from rules.engine.base.text import msg
from rules.files.books.source.records import Record
from rules.sr5_sra.content.possession_kinds import JOINTS

BIOWARE = "bioware/biowares"
LIMBS = "Cyberlimbs"
_CATEGORIES = {
    "Cyberlimb Enhancement": "Cyberlimb enhancements",
    "Cyberlimb Accessory": "Cyberlimb accessories",
    "Cyber Implant Weapon": "Implant weapons",
    "Cyber Implant Weapon Accessory": "Implant weapon accessories",
    "Basic": "Bioware",
    "Cultured": "Cultured bioware",
}
# Only its name tells which part of a limb a record is. The first that it has counts.
_LIMB_NAMES = {
    **{"lower arm": "lower arm", "lower leg": "lower leg", "hand": "hand", "foot": "foot"},
    **{"skull": "skull", "torso": "torso", "arm": "arm", "leg": "leg"},
}


def category_for(written: str) -> str:
    return _CATEGORIES.get(written, written)


def category_of(record: Record) -> str:
    """Only a limb that takes implants is among the cyberlimbs, since the core book's parts fit all of those."""
    node = record.node
    if node.line("category") != "Cyberlimb":
        return category_for(node.line("category"))
    if node.has("modularmount"):
        return msg("Modular connectors").key
    if is_a_set(record):
        return msg("Sets of cyberlimbs").key
    return LIMBS if node.has("allowsubsystems") else msg("Prosthetics").key


def is_a_set(record: Record) -> bool:
    """Whether its attributes and its capacity are those of the implants that it is made of."""
    return record.node.has("inheritattributes") and record.node.has("subsystems")


def limb_of(record: Record) -> str:
    """The part of a body that it takes the place of."""
    node = record.node
    if node.line("category") != "Cyberlimb" or is_a_set(record):
        return ""
    if node.word("limbslotcount") == "all":
        return "legs"
    if joint := node.word("modularmount", "mountsto"):
        return JOINTS.get(joint, "")
    if (slot := node.word("limbslot")) in _LIMB_NAMES:
        return slot
    return next((limb for word, limb in _LIMB_NAMES.items() if word in node.word("name")), "")


def connector_for(joint: str) -> str:
    """The name under which a modular limb fits its connector."""
    return f"{joint[:20]} connector"
