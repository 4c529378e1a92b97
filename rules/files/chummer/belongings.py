"""Walks the lists of a save, and places each thing in its host."""

from collections import Counter
from collections.abc import Iterator

from rules.core import limits
from rules.core.effects import LOCAL
from rules.core.entries import Effect, Entry
from rules.core.errors import RuleError
from rules.core.nesting import DEEPEST, fits, hosts_of, is_built_in
from rules.core.possessions import Possession
from rules.core.text import msg
from rules.core.typed import fold
from rules.fifth.kinds import KINDS
from rules.files.chummer.improvements import given_by
from rules.files.chummer.items import ItemMaker, adapted
from rules.files.chummer.matching import stock_for
from rules.files.chummer.node import Node
from rules.files.chummer.prose import prose
from rules.sr5.talents import TALENTS

# Weapons come last, since other things give some of them.
_LISTS = (
    *(
        "critterpowers/critterpower",
        "martialarts/martialart",
        "martialarts/martialart/martialarttechniques/martialarttechnique",
    ),
    *("cyberwares/cyberware", "armors/armor", "gears/gear", "drugs/drug", "vehicles/vehicle", "spells/spell"),
    *("powers/power", "enhancements/enhancement", "complexforms/complexform", "aiprograms/aiprogram"),
    *("spirits/spirit", "metamagics/metamagic", "arts/art", "contacts/contact", "lifestyles/lifestyle"),
    "weapons/weapon",
)
_PARTS = (
    *("children/cyberware", "cyberwares/cyberware", "armormods/armormod", "accessories/accessory", "mods/mod"),
    *("weaponmounts/weaponmount", "children/gear", "gears/gear", "underbarrel/weapon", "weapons/weapon"),
    *("lifestylequalities/lifestylequality", "freegrids/lifestylequality"),
)
_GOODS = ("gear", "armor", "armormod")
_DEEPEST_IN_A_SAVE = 30
_TALENTS = {fold(name) for talent in TALENTS.values() for name in (talent.key, *talent.aliases)}


def standing_effect(name: str, effects: tuple[Effect, ...], notes: str = "") -> Possession:
    return Possession(entry=Entry(kind="effect", name=name, effects=effects), notes=notes)


class Belongings:
    def __init__(self, save: Node, maker: ItemMaker) -> None:
        self.possessions: dict[str, Possession] = {}
        self._maker, self._tally = maker, maker.tally
        self._by_guid: dict[str, str] = {}
        self._givers: dict[str, str] = {}
        """By a weapon's guid, the key of the thing that gives it."""
        self._read = 0
        qualities = save.all("qualities/quality")
        for mentor in _mentors(save, qualities):
            self._add(mentor)
        self._qualities(qualities)
        for path in _LISTS:
            for node in save.all(path):
                self._add(node)
        self._loose_effects()

    def _qualities(self, nodes: list[Node]) -> None:
        """Chummer lists a quality once for each of its levels."""
        levels, seen = Counter((node.word("name"), node.word("extra")) for node in nodes), set()
        for node in nodes:
            identity, stock = (node.word("name"), node.word("extra")), stock_for(node)
            if identity[0] in _TALENTS and "talent" in self._maker.sheet.build.choices:
                self._absorb(node)
            elif not stock or levels[identity] > stock.max_rating:
                self._add(node)
            elif identity in seen:
                self._absorb(node)
            else:
                seen.add(identity)
                self._add(node, levels=levels[identity])

    def _absorb(self, node: Node) -> None:
        """The sheet already has it in another form."""
        self._count()
        self._maker.improvements.claim(node.word("guid"))
        self._tally.matched.append(node.name)
        self._tally.aside(node.name, prose(node, "notes"))

    def _count(self) -> None:
        self._read += 1
        if self._read >= limits.POSSESSIONS:
            raise RuleError(msg("A runner can own %(most)s things at most.", most=limits.POSSESSIONS))

    def _keep(self, item: Possession) -> str:
        self._count()
        key = f"p{len(self.possessions) + 1}"
        self.possessions[key] = item
        return key

    def _add(self, node: Node, parents: tuple[Node, ...] = (), host: str = "", *, levels: int = 0) -> None:
        if len(parents) > _DEEPEST_IN_A_SAVE:
            raise RuleError(msg("The things in this save are nested too deeply."))
        giver = self._giver(node)
        if self._is_covered(node, giver, host):
            self._absorb(node)
            key = giver or host
        else:
            in_vehicle = bool(parents) and parents[0].tag == "vehicle"
            kind = "vehicle-mod" if in_vehicle and node.tag == "cyberware" else ""
            parent = parents[-1] if parents else None
            item = self._maker.made(node, parent, self._room_in(giver or host), levels=levels, kind=kind)
            if not KINDS[item.entry.kind].nests:
                item = item.model_copy(update={"host": ""})
            if item.host:
                item = _fitted(item, self.possessions[item.host], node)
            if in_vehicle and any(not each.target.startswith(LOCAL) for each in item.entry.effects):
                # A drone's sensors do nothing for its owner's eyes.
                item = item.model_copy(update={"active": False})
            key = self._by_guid[node.word("guid")] = self._givers[node.word("weaponguid")] = self._keep(item)
        for path in _PARTS:
            for part in node.all(path):
                self._add(part, (*parents, node), key)

    def _giver(self, node: Node) -> str:
        if node.tag != "weapon":
            return ""
        guid, parent = node.word("guid"), node.word("parentid")
        return (guid and self._givers.get(guid)) or (parent and self._by_guid.get(parent)) or ""

    def _is_covered(self, node: Node, giver: str, host: str) -> bool:
        if node.tag == "weapon":
            entry = self.possessions[giver].entry if giver else None
            is_its_attack = bool(
                entry
                and (entry.skill or (entry.id and entry.kind == "ammunition"))
                and not host
                and not node.flag("included")
            )
            return is_its_attack or (node.word("name") == "unarmed attack" and not node.all("accessories/accessory"))
        stock = stock_for(node) if host else None
        return bool(stock and is_built_in(stock, self.possessions[host].entry))

    def _room_in(self, host: str) -> str:
        """What lies deeper than a sheet allows goes beside its host."""
        if host and len(list(hosts_of(self.possessions, self.possessions[host]))) >= DEEPEST:
            return self.possessions[host].host
        return host

    def _loose_effects(self) -> None:
        """The improvements that nothing owns, such as those made by hand."""
        for nodes in self._maker.improvements.unclaimed():
            name = nodes[0].line("customname", "unique", "improvementsource") or "?"
            if nodes[0].word("improvementsource") in _GOODS:
                self._tally.notes.append(msg("%(name)s: its bonus was left out, as the thing is gone.", name=name))
                continue
            is_on = any(node.flag("enabled", default=True) for node in nodes)
            given = given_by(nodes, is_on=is_on)
            self._tally.unread(name, given.unread)
            if given.effects:
                self._keep(standing_effect(name, given.effects).model_copy(update={"active": is_on}))
                self._tally.custom.append(name)


def _fitted(part: Possession, host: Possession, node: Node) -> Possession:
    """Chummer let it go there, and what came with its host takes no capacity."""
    if not fits(part.entry, host.entry):
        part = adapted(part, fits=(*part.entry.fits, host.entry.kind))
    if part.takes and (not host.capacity or node.flag("included") or node.text("parentid")):
        part = adapted(part, takes=(), essence=())
    return part


def _mentors(save: Node, qualities: list[Node]) -> Iterator[Node]:
    """Older saves name the mentor only on its quality, which then holds its improvements."""
    if mentors := save.all("mentorspirits/mentorspirit"):
        yield from mentors
        return
    for node in qualities:
        if node.word("name") == "mentor spirit" and node.text("extra"):
            yield Node.of("mentorspirit", name=node.text("extra"), guid=node.text("guid"))
