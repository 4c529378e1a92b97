"""Lets a part stay where Chummer put it."""

from rules.engine.character.effects import LOCAL
from rules.engine.character.fitting import fits
from rules.engine.character.nesting import SLOTTED, Possessions, holder_in, hosts_of, seated
from rules.engine.content.entries import Entry
from rules.engine.content.possessions import Possession
from rules.files.chummer.goods.stock import adapted


def fitted(part: Possession, host: Possession, *, came_with_it: bool = False) -> Possession:
    """The part, adapted to fit. One that came with its host takes no capacity."""
    part = seated(part, host)
    host = holder_in(host, part)
    if not fits(part.entry, host.entry):
        part = adapted(part, fits=(*part.entry.fits, host.entry.kind), fits_if=())
    if part.takes and (came_with_it or not (host.capacity or part.entry.kind == SLOTTED)):
        part = adapted(part, takes=(), essence=())
    return part


def is_aboard(possessions: Possessions, part: Possession) -> bool:
    return any(host.entry.kind == "vehicle" for host in hosts_of(possessions, part))


def aboard(part: Possession) -> Possession:
    """A drone's sensors do nothing for its owner's eyes."""
    is_local = all(effect.target.startswith(LOCAL) for effect in part.entry.effects)
    return part if is_local else part.model_copy(update={"active": False})


def is_drone_ware(ware: Entry, host: Entry) -> bool:
    """Whether it is in a drone's limb, where it costs nobody Essence."""
    return "drone_limb" in host.stats and bool(ware.takes or not ware.essence)


def is_rolled_itself(entry: Entry) -> bool:
    """Whether the weapon that Chummer lists for it would repeat it."""
    return bool(entry.skill or (entry.id and entry.kind == "ammunition"))
