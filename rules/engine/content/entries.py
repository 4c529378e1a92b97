"""Things a character can own. Built-in and hand-made entries share this one schema."""

from decimal import Decimal
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, model_validator

from rules.engine.base import limits
from rules.engine.base.formulas import LONGEST
from rules.engine.base.parsing import read_decimal, read_integer, read_switch
from rules.engine.base.schema import Schema, decimal, switch, whole, words
from rules.engine.base.stored_words import StoredWords
from rules.engine.base.text import Label, book_name
from rules.engine.content.details.creatures import Creature
from rules.engine.content.details.kits import Kit
from rules.engine.content.details.talents import TalentOffer

Name = Annotated[str, words(limits.NAME)]
Key = Annotated[str, words(4 * limits.NAME)]
Sentences = Annotated[str, words(limits.SENTENCE)]
Note = Annotated[str, words(limits.NOTE, lines=True)]
Rating = Annotated[int, whole(0, limits.RATING)]
Switch = Annotated[bool, switch()]
Names = Annotated[tuple[Name, ...], Field(max_length=limits.NAMES)]
Subjects = Annotated[tuple[Name, ...], Field(max_length=limits.SUBJECTS)]
Requirements = Annotated[tuple[Annotated[str, words(limits.REQUIREMENT)], ...], Field(max_length=limits.NAMES)]
Clauses = Annotated[tuple[Annotated[str, words(10 * limits.NAME)], ...], Field(max_length=limits.NAMES)]
Phase = Literal["", "creation", "play"]
Price = Annotated[Decimal, decimal(0, limits.NUYEN, 2)]
Fraction = Annotated[Decimal, decimal(0, 100, 4)]

# A figure is one value, or a list with one value for each rating from the lowest.
_BY_RATING = BeforeValidator(lambda raw: raw if isinstance(raw, list | tuple) else [raw])
_ONE_EACH = Field(max_length=limits.RATING)
Wholes = Annotated[tuple[Annotated[int, whole(-1000, 1000)], ...], _ONE_EACH, _BY_RATING]
Fractions = Annotated[tuple[Fraction, ...], _ONE_EACH, _BY_RATING]
SignedFractions = Annotated[tuple[Annotated[Decimal, decimal(-100, 100, 4)], ...], _ONE_EACH, _BY_RATING]
Formulas = Annotated[tuple[Annotated[str, words(LONGEST)], ...], _ONE_EACH, _BY_RATING]
Prices = Annotated[tuple[Price, ...], _ONE_EACH, _BY_RATING]
Dependent = Literal["nuyen", "availability", "takes", "min_rating", "max_rating"]
BY_RATING = ("karma", "nuyen", "essence", "power_points", "availability", "capacity", "takes")

SUBJECT = "*"
"""In an effect's target, stands for the skill or attribute picked when the entry is taken."""
PICKS = "attributes"
"""The subject of an entry that is taken for several attributes. Each of its `subjects` offers one, as in `BOD|STR`."""
WIRELESS = "wireless"
"""Starts the condition of an effect that needs its possession's wireless, as in “wireless, sight”."""
TABLE_ENTRY = "table."
"""Starts the id of an entry that a table made."""


class Effect(Schema):
    target: Key
    value: Annotated[int, whole(-100, 100)]
    per_rating: Switch = False
    by_rating: Annotated[tuple[Annotated[int, whole(-100, 100)], ...], _ONE_EACH] = ()
    """In place of `value`, one for each rating from 1."""
    group: Name = ""
    """Of the bonuses in one group, only the best counts."""
    condition: Name = ""
    """A situation in words. It becomes a switch in the roll options."""
    only_for: Subjects = ()
    """The subjects for which it counts; all of them if empty."""
    linked: Switch = False
    """With wireless on, it adds up with the other linked bonuses of its group."""
    branch: Name = ""
    """Bonuses add up within a branch, and only a target's best branch counts."""
    improves: Switch = False
    """Such dice on one skill come to half of its rating at most, rounded up."""
    worn_with: Name = ""
    """It counts only while a possession of this name is in use. With `*`, over the armour that it is fitted to."""
    for_weapons: Key = ""
    """It goes to every weapon that meets this clause (see `fitting.py`), not to the one that it is on."""
    exclusive: Switch = False
    """It does not add to the other possessions' bonuses that have no group: the larger side counts."""
    pair: Name = ""
    """It counts once for each two possessions in use whose effects have this name here."""
    per_limb_pair: Switch = False
    """It counts once for every two full cyberarms or cyberlegs, and twice at most."""
    wireless_off: Switch = False
    """It counts only while the possession's wireless is off."""
    only_on: Key = ""
    """The target of the one skill to which it is narrowed."""
    not_on: Key = ""
    """The target of a skill that it leaves out."""
    from_rank: Rating = 0
    to_rank: Rating = 0
    """For the karma of a rank: the lowest and the highest that it changes; 0 for no bound."""
    only_in: Phase = ""
    """For a price: when it counts."""

    @property
    def needs_wireless(self) -> bool:
        return self.condition.partition(",")[0].casefold() == WIRELESS

    def situation(self, *, wireless: bool) -> str:
        """What is left of its condition, where the possession's wireless may settle a part."""
        return self.condition.partition(",")[2].strip() if wireless and self.needs_wireless else self.condition

    def value_at(self, rating: int) -> int:
        if self.by_rating:
            return self.by_rating[min(max(rating, 1), len(self.by_rating)) - 1]
        return self.value * (max(rating, 1) if self.per_rating else 1)


class Entry(Schema):
    id: Name = ""
    """Empty on an entry that was written for one possession, and is in no catalogue."""
    replaces: Name = ""
    """The id of the stock entry that a table uses this one in place of."""
    kind: Name
    name: Name
    aliases: Names = ()
    category: Name = ""
    min_rating: Annotated[int, whole(1, limits.RATING)] = 1
    max_rating: Rating = 0
    karma: Wholes = ()
    karma_for: Annotated[dict[Name, Annotated[int, whole(-1000, 1000)]], Field(max_length=limits.SUBJECTS)] = {}
    """Added to its karma, by what it is taken for."""
    karma_if: Requirements = ()
    karma_change: Annotated[int, whole(-1000, 1000)] = 0
    """Added to its karma, for a runner who meets `karma_if`."""
    outside_cap: Switch = False
    """A quality that does not count towards the cap on qualities' karma, or a spirit towards that on spirits."""
    same_in_play: Switch = False
    """A quality that costs no more in play than at creation."""
    metagenic: Switch = False
    """A quality that a changeling balances against others, in place of paying for it."""
    mastery: Switch = False
    """A quality that a talent's unused free spells help to pay for."""
    talent: TalentOffer | None = None
    """A quality that is picked as a talent, in a system that has them."""
    nuyen: Prices = ()
    pack: Annotated[int, whole(1, limits.QUANTITY)] = 1
    """How many the price buys."""
    formulas: dict[Dependent, Formulas] = {}
    """For the figures that go by its host or its contents, such as `host_price * 0.2`: see `dependent_figures.py`."""
    open_price: Switch = False
    """The buyer names the price, from `nuyen` up."""
    essence: SignedFractions = ()
    power_points: Fractions = ()
    way_discount: Fraction = Decimal(0)
    """The power points that one of its `ways` takes off its price."""
    ways: Names = ()
    """The names of the qualities that give that discount."""
    availability: Wholes = ()
    adds_availability: Switch = False
    """Its availability raises its host's, instead of standing alone."""
    legality: Literal["", "R", "F"] = ""
    subject: Literal["", "skill", "group", "attribute", "choice", "text", "power", "armour", "attributes"] = ""
    subjects: Subjects = ()
    """The options of a choice, or what narrows the others: attribute keys, skill keys or skill categories."""
    subject_rating: Rating = 0
    """The least rating in the skill that it is taken for."""
    requires: Requirements = ()
    """What a runner must be or have, as `requirements.py` reads it."""
    excludes: Names = ()
    suspended_by: Names = ()
    """The ids of the entries beside which its effects do not count."""
    only_in: Phase = ""
    """When it can be taken."""
    limit: Rating = 0
    """How many a runner may have, where each level of a quality is one; 0 for any number."""
    limit_at_creation: Rating = 0
    limit_per: Name = ""
    """A limb, `host` or an attribute. The limit is then for each that the runner has, or for each natural point."""
    limit_with: Names = ()
    """The ids of the entries that count towards that too."""
    barred_grades: Names = ()
    fixed_grade: Name = ""
    """The only grade that it is made in, or `none`."""
    adds_essence: Switch = False
    """It costs its Essence even where it uses a host's capacity."""
    effects: Annotated[tuple[Effect, ...], Field(max_length=limits.EFFECTS)] = ()
    by_hand: Annotated[tuple[StoredWords, ...], Field(max_length=limits.NAMES)] = ()
    """What no rule here computes, for the table to apply."""
    summary: Sentences = ""
    """What it does, in its source's words."""
    drawback: Sentences = ""
    """What it asks of a runner in return, as a mentor does."""
    bounds: Annotated[dict[Name, tuple[Rating, Rating]], Field(max_length=limits.NAMES)] = {}
    """The lowest and highest ratings that it gives attributes, in place of the metatype's."""
    consumable: Switch = False
    """It is used up, and only then do its effects count."""
    capacity: Fractions = ()
    takes: SignedFractions = ()
    """The capacity that it uses in a host, where it costs no Essence."""
    fits: Names = ()
    """The hosts that it can go in, by kind, category or id."""
    fits_if: Clauses = ()
    """What else must be true of its host: see `fitting.py`."""
    counts_as: Names = ()
    """Other categories under which parts fit it."""
    holds: Names = ()
    """What can go in it besides the parts that say so, by kind, category or id."""
    holds_if: Clauses = ()
    """What must be true of any part in it."""
    needs_host: Switch = False
    mounts: Names = ()
    """The places on it for accessories."""
    mounted_on: Names = ()
    """It takes one of these places on its host."""
    also_mounted_on: Names = ()
    """And one of these."""
    includes: Annotated[tuple["Included", ...], Field(max_length=limits.EFFECTS)] = ()
    """What is built in or comes with it, at no cost in price, capacity or mounts."""
    skill: Key = ""
    specialization: Name = ""
    damage: Name = ""
    stats: Annotated[dict[Name, Name], Field(max_length=limits.NAMES)] = {}
    """The other figures, under the keys that the system declares."""
    creature: Creature | None = None
    """A spirit's or a sprite's figures."""
    lends: "Entry | None" = None
    """On a runner's focus, a copy of the power that it holds, unless that is the core book's."""
    connection: Rating = 0
    loyalty: Rating = 0
    kit: Kit | None = None
    hidden: Switch = False
    """Never offered: it only comes with something else."""
    book: Name = ""
    page: Annotated[int, whole(0, 9999)] = 0
    revision: Annotated[int, whole(0, 1_000_000)] = 0
    """The catalogue's revision that last changed the stock entry, as of when this copy was made."""

    @model_validator(mode="before")
    @classmethod
    def _spell_out_figures(cls, data: Any) -> Any:
        """`{each = 500, plus = 100}` stands for the list of 500 × rating + 100."""
        if not isinstance(data, dict):
            return data
        rules = {name: rule for name in BY_RATING if isinstance(rule := data.get(name), dict)}
        return data | {name: _by_rating(rule, data) for name, rule in rules.items() if "each" in rule}

    @model_validator(mode="before")
    @classmethod
    def _spell_out_price_of_host(cls, data: Any) -> Any:
        """`price_of_host` stands for the formula of a part that costs as much again as its host."""
        if not isinstance(data, dict) or "price_of_host" not in data:
            return data
        rest = {name: value for name, value in data.items() if name != "price_of_host"}
        return {"formulas": {"nuyen": "host_price"}} | rest if read_switch(data["price_of_host"]) else rest

    @model_validator(mode="before")
    @classmethod
    def _read_by_hand_as_a_stat(cls, data: Any) -> Any:
        """Released files and stored copies have it among the `stats`."""
        if not isinstance(data, dict) or not isinstance(stats := data.get("stats"), dict) or "by_hand" not in stats:
            return data
        others = {key: value for key, value in stats.items() if key != "by_hand"}
        return {"by_hand": [stats["by_hand"]]} | data | {"stats": others}

    @property
    def has_wireless(self) -> bool:
        """Whether switching its wireless on changes anything."""
        effects = (effect for entry in (self, *self.includes) for effect in entry.effects)
        return any(effect.linked or effect.wireless_off or effect.needs_wireless for effect in effects)

    @property
    def is_priced_by_host(self) -> bool:
        return "nuyen" in self.formulas and not self.nuyen

    @property
    def is_stock(self) -> bool:
        return bool(self.id) and not self.id.startswith(TABLE_ENTRY)

    def worded(self, text: str) -> Label:
        """Our own wording is translated, and a user's is not."""
        return book_name(text) if text and self.is_stock else text

    @property
    def label(self) -> Label:
        return book_name(self.name, self.kind) if self.name and self.is_stock else self.name

    @property
    def lowest_rating(self) -> int:
        return min(self.min_rating, self.max_rating)


class Included(Entry):
    """An entry as another one gives it."""

    rating: Rating = 0
    quantity: Annotated[int, whole(1, limits.QUANTITY)] = 1
    taken_for: Key = ""
    """Its subject."""
    subject_name: Key = ""
    """The name of that, where it is a key."""
    only_for: Subjects = ()
    """The giver's subjects for which it is given; all of them if empty."""
    removed_by: Name = ""
    """Where a metatype gives it: the id of the entry whose owner no longer has it."""

    @model_validator(mode="before")
    @classmethod
    def _from_entry(cls, data: Any) -> Any:
        return {name: getattr(data, name) for name in data.model_fields_set} if type(data) is Entry else data


Entry.model_rebuild()


def picks_in(subject: str) -> list[str]:
    """The attributes in a subject such as `BOD, BOD, WIL`."""
    return subject.replace(",", " ").split()


def _by_rating(rule: dict[str, Any], entry: dict[str, Any]) -> list[Decimal]:
    each, plus = (read_decimal(rule.get(part, 0), -limits.NUYEN, limits.NUYEN, 4) for part in ("each", "plus"))
    low, high = (read_integer(entry.get(bound, 1), 0, limits.RATING) for bound in ("min_rating", "max_rating"))
    return [each * rating + plus for rating in range(low, max(low, high) + 1)]
