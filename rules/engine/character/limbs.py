"""Which implants are in a character's body, and which cyberlimbs it has on."""

from collections.abc import Iterator, Mapping

from rules.engine.character.nesting import hosts_of
from rules.engine.content.links.grants import given_by
from rules.engine.content.possession_kinds import MODULAR
from rules.engine.content.possessions import Possession

BOTH_LEGS = "legs"
"""As a `limb`: a body that takes the place of all of them."""
_FULL = {"arm": 1, "leg": 1, BOTH_LEGS: 2}
_MOST_PAIRS = 2


def is_unplugged(item: Possession) -> bool:
    return not item.host and item.entry.stats.get(MODULAR) == "limb"


def is_in_a_drone(possessions: Mapping[str, Possession], implant: Possession) -> bool:
    return bool(implant.host) and any(host.entry.kind == "vehicle" for host in hosts_of(possessions, implant))


def implanted(possessions: Mapping[str, Possession]) -> Iterator[Possession]:
    implants = (item for item in possessions.values() if item.entry.kind == "implant")
    return (item for item in implants if not is_in_a_drone(possessions, item))


def fitted_limbs(possessions: Mapping[str, Possession]) -> dict[str, Possession]:
    """Those that have Agility and Strength of their own, with those of a suite."""
    found = {}
    for key, item in possessions.items():
        if "limb" in item.entry.stats:
            found[key] = item
        elif item.entry.includes and item.entry.kind == "implant":
            found |= given_by(key, item)
    return {
        key: item
        for key, item in found.items()
        if item.entry.stats.get("limb", "skull") != "skull"
        and item.entry.stats.get(MODULAR) != "connector"
        and not is_unplugged(item)
        and not is_in_a_drone(possessions, item)
    }


def limb_pairs(possessions: Mapping[str, Possession]) -> int:
    limbs = fitted_limbs(possessions).values()
    return min(_MOST_PAIRS, sum(_FULL.get(item.entry.stats["limb"], 0) * item.quantity for item in limbs) // 2)
