"""The situation that an improvement depends on, in words. Newer saves store a key or an XPath test instead."""

import re

from rules.files.chummer.save.node import Node

_KEY = "LimitCondition_"
_OWN = tuple(_KEY + sort for sort in ("Cyberware", "Gear", "Quality"))
"""Such a key only names the thing. Its wording is not among the data."""
_FILING = re.compile(r"^(?:SkillsActive|SkillsKnowledge|SkillGroup|Tests?|Cyberware|Gear|Quality)(?=[A-Z])")
_XPATH = re.compile(r"(?:^|[( ])/\w|[@=\[]")
_AT_CREATION = ("create", "/character/created = false", "not(/character/created)")
# A bonus to Spellcasting never reaches a preparation here.
_ALWAYS = ("career", "/character/created", "/character/created = true", "not(/spell/alchemical)")
_SPELT_OUT = {
    "AttribSkillINT": "Intuition skills",
    "AttribSkillLOG": "Logic skills",
    "ExcludeFansGangers": "not with fans or gangers",
    "ExcludeIntimidation": "not Intimidation",
    "FirstAidMedicine": "First Aid or Medicine",
    "DisguiseImpersonation": "Disguise or Impersonation",
    "ScientificTechnical": "scientific or technical knowledge",
    "Academic": "academic knowledge",
    "EscapeArtistGrappleLoose": "Escape Artist, or slipping a grapple",
    "GymnasticsClimbing": "climbing",
    "NationalLanguageRanks": "with ranks in the national language",
    "PerceptionHearing": "hearing",
    "PerceptionVisual": "sight",
    "PerceptionSpatialRecognizer": "locating a sound",
    "PerformanceSinging": "singing",
    "PerformanceSynthtrument": "playing a synthtrument",
    "ShieldPhysicalPenalty": "carrying the shield",
    "SneakingThermal": "against heat sensing",
    "SneakingNaked": "Sneaking, with no clothes on",
    "StealthNaked": "stealth, with no clothes on",
    "Corporation": "with the corporation",
    "Gang": "with the gang",
    "Public": "with the public",
}


def spaced(name: str) -> str:
    """“HydraulicJacks” becomes “hydraulic jacks”."""
    return re.sub("(?<=[a-z])(?=[A-Z])|_", " ", name).lower()


def is_for_creation(node: Node) -> bool:
    return node.word("condition") in _AT_CREATION


def is_for_play(node: Node) -> bool:
    return node.word("condition") in _ALWAYS


def phase_of(node: Node) -> str:
    return "creation" if is_for_creation(node) else "play" if is_for_play(node) else ""


def in_words(condition: str) -> str | None:
    """Empty if it always holds, and None for a test that only Chummer can read."""
    if condition.lower() in (*_ALWAYS, *_AT_CREATION):
        return ""
    if not condition.startswith(_KEY):
        return None if _XPATH.search(condition) else condition
    key = _FILING.sub("", condition.removeprefix(_KEY))
    subject = key.removesuffix("Visible")
    if condition.startswith(_OWN):
        return f"{spaced(subject)}, where its book says"
    return ", ".join(filter(None, [_SPELT_OUT.get(subject, spaced(subject)), "when visible" * (subject != key)]))
