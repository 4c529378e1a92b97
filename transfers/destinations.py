"""Where imported characters go, which decides the books that their files are read against."""

from dataclasses import dataclass

from campaigns.access import campaign_seat
from characters.building.updates import lacking
from characters.models import Membership, Table
from characters.models.book_packs import server_library
from characters.models.table import User
from rules.engine.base import limits
from rules.engine.base.errors import RuleError
from rules.engine.base.parsing import read_integer
from rules.engine.base.text import Label, msg
from rules.engine.content.library import Library
from rules.engine.content.ruleset import Ruleset
from rules.engine.system import System
from rules.files.character.loaded import LoadedCharacter

_NPC = "npc-"


@dataclass(frozen=True, slots=True)
class Destination:
    table: Table | None = None
    """A campaign's. Without one, each runner gets a table of its own."""
    as_npcs: bool = False

    @classmethod
    def named(cls, user: User, key: str) -> "Destination":
        if not key:
            return cls()
        as_npcs, table_id = key.startswith(_NPC), read_integer(key.removeprefix(_NPC), 0, limits.ID)
        return cls(campaign_seat(user, table_id, gm=as_npcs).table, as_npcs)

    @property
    def key(self) -> str:
        return f"{_NPC * self.as_npcs}{self.table.pk}" if self.table else ""

    @property
    def label(self) -> Label:
        if not self.table:
            return msg("My runners, in no campaign")
        if self.as_npcs:
            return msg("%(campaign)s, as hidden NPCs", campaign=self.table.name)
        return msg("%(campaign)s, as my runners", campaign=self.table.name)

    def library_for(self, system: System) -> Library:
        """With every book ticked: what the table does not play with is for its GM to settle."""
        if not self.table:
            return server_library(system)
        if self.table.system is not system:
            raise RuleError(msg("That campaign plays %(system)s.", system=self.table.system.name))
        return self.table.library.all_ticked

    def rules_for(self, loaded: LoadedCharacter) -> Ruleset:
        """A draft is priced afresh under its campaign's house rules, whatever its file has."""
        if not (self.table and loaded.build.is_draft):
            return loaded.rules
        return self.table.rules.adding(lacking(self.table.rules, loaded.rules.library.own))


def destinations_of(user: User) -> list[Destination]:
    seats = Membership.objects.filter(user=user, table__is_solo=False).select_related("table")
    return [
        Destination(),
        *(
            Destination(seat.table, as_npcs)
            for seat in seats.order_by("table__name", "table")
            for as_npcs in (False, True)[: 1 + seat.is_gm]
        ),
    ]
