"""Walks the lists of a save, and places each thing in its host."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from rules.engine.base import limits
from rules.engine.base.errors import RuleError
from rules.engine.base.parsing import fold
from rules.engine.base.text import Label, joined, msg
from rules.engine.character.metatypes import metatype_of
from rules.engine.character.nesting import DEEPEST, hosts_of, is_built_in, refigured
from rules.engine.content.entries import Effect, Entry
from rules.engine.content.possessions import Possession
from rules.files.chummer.goods import placing
from rules.files.chummer.goods.costs import PARTS
from rules.files.chummer.goods.given import Untwinned
from rules.files.chummer.goods.inborn import qualities_in
from rules.files.chummer.goods.items import ItemMaker
from rules.files.chummer.goods.lifestyles import EXTRAS
from rules.files.chummer.goods.matching import entry_for, rating_of
from rules.files.chummer.goods.stock import is_from_a_book, stock_id
from rules.files.chummer.save.node import Node
from rules.files.chummer.save.prose import prose
from rules.files.chummer.save.tally import once
from rules.sr5.sheet.talents import TALENTS
from rules.sr5_sra.content.possession_kinds import POSSESSION_KINDS

# Weapons come last, since other things give some of them.
_LISTS = (
    *("critterpowers/critterpower", "martialarts/martialart"),
    *("cyberwares/cyberware", "armors/armor", "gears/gear", "drugs/drug", "vehicles/vehicle", "spells/spell"),
    *("powers/power", "enhancements/enhancement", "complexforms/complexform", "aiprograms/aiprogram"),
    *("spirits/spirit", "metamagics/metamagic", "arts/art", "contacts/contact", "lifestyles/lifestyle"),
    "weapons/weapon",
)
_TECHNIQUES = "martialarttechniques/martialarttechnique"
_OF_A_MOUNT = "weaponmountoptions/weaponmountoption"
_GOODS = ("gear", "armor", "armormod")
_DEEPEST_IN_A_SAVE = 30
_TALENTS = {fold(name) for talent in TALENTS.values() for name in (talent.key, *talent.aliases)}


def standing_effect(name: str, effects: tuple[Effect, ...], notes: str = "") -> Possession:
    return Possession(entry=Entry(kind="effect", name=name, effects=effects), notes=notes)


class Belongings:
    def __init__(self, save: Node, maker: ItemMaker, tradition: Possession | None) -> None:
        self.possessions: dict[str, Possession] = {}
        self.sources: dict[str, list[Node]] = defaultdict(list)
        """By a possession's key, the elements that it stands for: its own first, then those of what it includes."""
        self._maker, self._tally = maker, maker.tally
        self._by_guid: dict[str, str] = {}
        self._givers: dict[str, str] = {}
        """By a weapon's guid, the key of the thing that gives it."""
        self._read = 0
        qualities = qualities_in(save, maker.sheet)
        for mentor in _mentors(save, qualities):
            self._add(mentor)
        self._qualities(qualities)
        for path in _LISTS:
            for node in save.all(path):
                self._add(node)
        if tradition:
            self._keep(tradition)
            self._tally.matched.append(tradition.label)
            maker.improvements.claim(save.first("tradition").word("guid"))
        self._loose_effects()
        self._count_once()

    def _count_once(self) -> None:
        sheet, listed = self._maker.sheet, self.possessions
        left = Untwinned(self._maker.library, listed, metatype_of(sheet.build, sheet.rules), listed.keys())
        self.possessions = dict(refigured(left.possessions))
        for key, giver in left.folded_into.items():
            self.sources[giver] += (nodes := self.sources.pop(key))
            if not stock_id(listed[key].entry):
                self._tally.custom.remove(listed[key].label)
                self._tally.matched.append(listed[key].label)
            if not giver:
                self._tally.aside(nodes[0].name, prose(nodes[0], "notes"))

    def _qualities(self, nodes: list[Node]) -> None:
        """Chummer lists a quality once for each of its levels."""
        alike = defaultdict(list)
        for node in nodes:
            alike[node.word("name"), node.word("extra")].append(node)
        for (name, _), levels in alike.items():
            stock = entry_for(self._maker.library, levels[0])
            if name in _TALENTS and "talent" in self._maker.sheet.build.choices and not (stock and stock.talent):
                for node in levels:
                    self._absorb(node)
            elif 1 < len(levels) <= (stock.max_rating if stock else limits.RATING):
                self._add(levels[0], levels=levels)
            else:
                for node in levels:
                    self._add(node)

    def _absorb(self, node: Node) -> None:
        """Counts a thing as read without making a possession of it, since the sheet has it in another form."""
        self._count()
        given = self._maker.improvements.given_by(self._maker.improvements.claim(node.word("guid")))
        self._tally.unread(node.name, [] if node.tag == "power" else given.not_computed(self._tally.targets))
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

    def _add(self, node: Node, parents: tuple[Node, ...] = (), host: str = "", *, levels: Sequence[Node] = ()) -> None:
        if len(parents) > _DEEPEST_IN_A_SAVE:
            raise RuleError(msg("The things in this save are nested too deeply."))
        giver = self._giver(node)
        if self._is_covered(node, giver, host):
            self._absorb(node)
            self.sources[key := giver or host].append(node)
        else:
            in_vehicle = bool(parents) and parents[0].tag == "vehicle"
            kind = "vehicle-mod" if in_vehicle and node.tag == "cyberware" and not self._fits_in(node, host) else ""
            item = self._maker.made(node, self._room_in(giver or host), levels=levels, kind=kind)
            if not POSSESSION_KINDS[item.entry.kind].nests:
                # Each of several clips holds that many rounds.
                copies = self.possessions[host].quantity if host and item.entry.kind == "ammunition" else 1
                item = item.model_copy(update={"host": "", "quantity": min(item.quantity * copies, limits.QUANTITY)})
            if item.host:
                came_with_it = node.flag("included") or bool(node.text("parentid"))
                item = placing.fitted(item, self.possessions[item.host], came_with_it=came_with_it)
            if item.host and not stock_id(item.entry) and _takes_room(node):
                self._tally.notes.append(msg("Custom parts use no capacity, slots or mounts here."))
            item = placing.aboard(item) if in_vehicle else item
            key = self._by_guid[node.word("guid")] = self._givers[node.word("weaponguid")] = self._keep(item)
            self.sources[key] += levels or [node]
        for path in (*PARTS, *EXTRAS):
            for part in node.all(path):
                self._add(part, (*parents, node), key)
        for part in node.all(_TECHNIQUES):
            self._add(part, (node,), key if entry_for(self._maker.library, part) else "")
        for part in () if node.flag("included") else node.all(_OF_A_MOUNT):
            if (option := entry_for(self._maker.library, part)) and any((*option.nuyen, *option.takes)):
                self._add(part, (*parents, node), key)

    def _fits_in(self, node: Node, host: str) -> bool:
        """Whether it is ware for a drone's limb."""
        entry = entry_for(self._maker.library, node)
        return bool(entry and host and placing.is_drone_ware(entry, self.possessions[host].entry))

    def _giver(self, node: Node) -> str:
        if node.tag != "weapon":
            return ""
        guid, parent = node.word("guid"), node.word("parentid")
        return (guid and self._givers.get(guid)) or (parent and self._by_guid.get(parent)) or ""

    def _is_covered(self, node: Node, giver: str, host: str) -> bool:
        if node.tag == "weapon":
            # A drone's limb lists it beside the implant. One that is in its giver is a second barrel.
            is_listed_for_it = giver not in ("", host) and not node.flag("included")
            is_its_attack = is_listed_for_it and placing.is_rolled_itself(self.possessions[giver].entry)
            return is_its_attack or (node.word("name") == "unarmed attack" and not node.all("accessories/accessory"))
        if node.word("name") == "living persona" or (node.tag == "power" and self._maker.powers.is_only_lent(node)):
            return True
        stock = entry_for(self._maker.library, node) if host else None
        if not stock or node.all("cyberwares/cyberware") or rating_of(node) > max(stock.lowest_rating, 1):
            return False  # It may be more than what is built in, which is settled once all is read.
        holder = self.possessions[host].entry
        # A book's parts and a vehicle's sensors are counted off one by one later, since a second may have been bought.
        is_counted_later = is_from_a_book(self._maker.library, holder) or (holder.kind == "vehicle" and stock.capacity)
        return is_built_in(stock, holder) and not is_counted_later

    def _room_in(self, host: str) -> str:
        """The host to put a part in. A part that would lie deeper than a sheet allows goes beside its host instead."""
        if host and len(list(hosts_of(self.possessions, self.possessions[host]))) >= DEEPEST:
            return self.possessions[host].host
        return host

    def _loose_effects(self) -> None:
        """The improvements that nothing owns, such as those made by hand."""
        lost: list[Label] = []
        for nodes in self._maker.improvements.unclaimed():
            is_on = any(node.flag("enabled", default=True) for node in nodes)
            given, targets = self._maker.improvements.given_by(nodes, is_on=is_on), self._tally.targets
            if nodes[0].word("improvementsource") in _GOODS:
                lost += given.not_computed(targets, given.effects)
                continue
            name = nodes[0].line("customname", "customgroup") or str(msg("Bonus from Chummer"))
            self._tally.unread(name, given.not_computed(targets, given.effects[limits.EFFECTS :]))
            if given.effects:
                self._keep(standing_effect(name, given.effects[: limits.EFFECTS]).model_copy(update={"active": is_on}))
                self._tally.custom.append(name)
        if lost:
            note = msg("Left out, as the gear that gave them is gone: %(bonuses)s.", bonuses=joined(once(lost)))
            self._tally.notes.append(note)


def _takes_room(node: Node) -> bool:
    sizes = (node.word(tag).rpartition("/")[2] for tag in ("capacity", "armorcapacity"))
    is_sized = any("[" in size and size not in ("[0]", "[*]") for size in sizes)
    return is_sized or node.word("slots", "mount") not in ("", "0", "none", "internal")


def _mentors(save: Node, qualities: list[Node]) -> Iterator[Node]:
    """Older saves name the mentor only on its quality, which then holds its improvements."""
    if mentors := save.all("mentorspirits/mentorspirit"):
        yield from mentors
        return
    for node in qualities:
        if node.word("name") == "mentor spirit" and node.text("extra"):
            yield Node.of("mentorspirit", name=node.text("extra"), guid=node.text("guid"))
