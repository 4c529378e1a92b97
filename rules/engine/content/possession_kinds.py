"""The sorts of possession that a system knows, and the figures that describe them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from rules.engine.base.text import Label, msg
from rules.engine.content.details.kits import KIT
from rules.engine.content.entries import Effect
from rules.engine.content.possessions import Possession

UNCONFIRMED = "unconfirmed"
"""The stat that names those of an entry's figures that no source confirms."""
MODULAR = "modular"
"""The stat of a `limb` that works only while it is in a `connector`, and of that."""
ENLARGES = "enlarges"
"""The stat of a part that adds to the capacity which its host uses, and costs Essence only where its host does."""


@dataclass(frozen=True, slots=True)
class Stat:
    """One of an entry's `stats`."""

    key: str
    label: Label
    example: str
    pattern: str = ""
    """What its value must match, where a rule reads it."""
    shown: bool = True
    """Whether lists of possessions mention it."""
    phrase: Callable[[Possession], Label] | None = None
    """The words that lists show in place of the stat's label and value."""
    sets_price: bool = False
    """A correction of the catalogue leaves it alone, as it does any price."""


@dataclass(frozen=True, slots=True)
class PossessionKind:
    key: str
    name: Label
    heading: Label
    add_label: Label
    fields: tuple[str, ...]
    """What its forms offer: fields of `Entry` and `Possession`, and keys of stats."""
    step: str
    tab: str
    switchable: bool = False
    temporary: bool = False
    """Costs nothing, and comes and goes in play."""
    is_part: bool = False
    """Added from the thing that it goes in."""
    nests: bool = True
    """If not, `fits` says what it is used with, not what it goes in."""
    unique: bool = False
    """An entry is owned once, or once for each subject."""
    needs_talent: bool = False
    seldom: bool = False
    """With none owned, it is listed only for a runner who can have one, where the table has more than the core's."""
    aliases: tuple[str, ...] = ()
    rating_label: Label = ""
    quantity_label: Label = ""
    periods: Mapping[str, Label] = field(default_factory=dict, compare=False)
    """In place of `quantity_label`, by a possession's `period`."""
    usual_effect: Effect | None = None
    """What a new hand-made entry starts with."""

    def counted_in(self, item: Possession) -> Label:
        return self.periods.get(item.period, self.quantity_label)

    @property
    def is_sold(self) -> bool:
        return "nuyen" in self.fields and self.tab == "gear"


KIT_KIND = PossessionKind(KIT, msg("Kit"), msg("Kits"), msg("Add a kit"), fields=(), step="", tab="")
"""Every system has it, for the picker and the table's catalogue. No runner owns one."""
