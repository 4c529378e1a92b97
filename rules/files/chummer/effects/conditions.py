"""The situation that an improvement depends on, in words. Newer saves store a key or an XPath test instead."""

import re

from rules.engine.base.text import msg
from rules.files.chummer.save.node import Node

_KEY = "LimitCondition_"
_OWN = tuple(_KEY + sort for sort in ("Cyberware", "Gear", "Quality"))
"""Such a key only names the thing. Its wording is not among the data."""
_FILING = re.compile(r"^(?:SkillsActive|SkillsKnowledge|SkillGroup|Tests?|Cyberware|Gear|Quality)(?=[A-Z])")
_XPATH = re.compile(r"(?:^|[( ])/\w|[@=\[]")
_AT_CREATION = ("create", "/character/created = false", "not(/character/created)")
# A bonus to Spellcasting never reaches a preparation here.
_ALWAYS = ("career", "/character/created", "/character/created = true", "not(/spell/alchemical)")
_WHEN_VISIBLE = msg("when visible").key
_AS_ITS_BOOK_SAYS = msg("where its book says").key
_SPELT_OUT = {
    "AttribSkillINT": msg("Intuition skills").key,
    "AttribSkillLOG": msg("Logic skills").key,
    "ExcludeFansGangers": msg("not with fans or gangers").key,
    "ExcludeIntimidation": msg("not Intimidation").key,
    "FirstAidMedicine": msg("First Aid or Medicine").key,
    "DisguiseImpersonation": msg("Disguise or Impersonation").key,
    "ScientificTechnical": msg("scientific or technical knowledge").key,
    "Academic": msg("academic knowledge").key,
    "EscapeArtistGrappleLoose": msg("Escape Artist or slipping a grapple").key,
    "GymnasticsClimbing": msg("climbing").key,
    "NationalLanguageRanks": msg("with ranks in the national language").key,
    "PerceptionHearing": msg("hearing").key,
    "PerceptionVisual": msg("sight").key,
    "PerceptionSpatialRecognizer": msg("locating a sound").key,
    "PerformanceSinging": msg("singing").key,
    "PerformanceSynthtrument": msg("playing a synthtrument").key,
    "ShieldPhysicalPenalty": msg("carrying the shield").key,
    "SneakingThermal": msg("against heat sensing").key,
    "SneakingNaked": msg("Sneaking, with no clothes on").key,
    "StealthNaked": msg("stealth, with no clothes on").key,
    "Corporation": msg("with the corporation").key,
    "Gang": msg("with the gang").key,
    "Public": msg("with the public").key,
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
        return f"{spaced(subject)}, {_AS_ITS_BOOK_SAYS}"
    return ", ".join(filter(None, [_SPELT_OUT.get(subject, spaced(subject)), _WHEN_VISIBLE * (subject != key)]))
