"""The shape of a character file. docs/files.md describes it for people."""

from decimal import Decimal
from typing import Annotated, Any

from pydantic import Field, StrictBool, StrictInt, StrictStr

from rules.engine.base import limits
from rules.engine.base.schema import decimal, whole
from rules.engine.character.build import Pin
from rules.engine.content.details.tenancy import Tenancy
from rules.engine.content.entries import Key, Name, Note, Price, Rating, Switch
from rules.engine.content.grades import Grade
from rules.files.table.table_file import Ticks
from rules.files.text.sizes import LEDGER_LINES
from rules.files.written import Definitions, Written, tidy_entry

FORMAT = "safehouse-character"
VERSION = 1

# Far past what can be typed: refunds, sales and an opening balance can all go beyond that.
MOST_KARMA, MOST_NUYEN = 20_000 * limits.KARMA, 100 * limits.NUYEN
Karma = Annotated[int, whole(-MOST_KARMA, MOST_KARMA)]
Nuyen = Annotated[Decimal, decimal(-MOST_NUYEN, MOST_NUYEN, 2)]
StateValue = (
    StrictBool
    | Annotated[StrictInt, Field(ge=-limits.ID, le=limits.ID)]
    | Annotated[StrictStr, Field(max_length=2_000, pattern=r"^[^\x00]*$")]
    | Annotated[int, whole(-limits.ID, limits.ID)]  # Such as 2.0.
)


class WrittenSkill(Written):
    name: Key
    kind: Name = ""
    rating: Rating = 0
    specializations: Annotated[tuple[Name, ...], Field(max_length=limits.SPECIALIZATIONS)] = ()
    attribute: Name = ""
    native: Switch = False
    base: Key = ""
    """With `detail`, says exactly which skill it is. Then `name` is only for the reader."""
    detail: Key = ""


class WrittenPossession(Written):
    kind: Name
    name: Key
    rating: Rating = 0
    quantity: Annotated[int, whole(1, limits.QUANTITY)] | None = None
    subject: Key = ""
    grade: Name | Grade = ""
    price: Price | None = None
    tenancy: Tenancy = Tenancy()
    active: Switch = True
    wireless: Switch = False
    bonded: Switch = True
    notes: Note = ""
    entry: dict[str, Any] | None = None
    key: Key = ""
    """What pins and play state call it. With a key and an entry, it is taken exactly as written."""
    socket: Key = ""
    subject_name: Key = ""
    once: Switch = False
    turns: Annotated[int, whole(0, 1000)] = 0
    waits: Switch = False
    link: Name = ""
    sustained: Switch = False
    parts: Annotated[tuple["WrittenPossession", ...], Field(max_length=limits.POSSESSIONS)] = ()

    def own_entry(self) -> dict[str, Any]:
        """The fields of the `Entry` that it carries."""
        return {"kind": self.kind, "name": self.name, **tidy_entry(self.entry or {})}


class WrittenExpense(Written):
    when: Name = ""
    reason: Note = ""
    karma: Karma = 0
    nuyen: Nuyen = Decimal(0)


class CharacterFile(Written):
    format: Name
    version: Annotated[int, whole(1, 1_000_000)]
    system: Name
    metatype: Name
    """May be empty, unless it is a person."""
    kind: Name = ""
    """Left out, it is a runner."""
    name: Name = ""
    concept: Name = ""
    stage: Name = "draft"
    story: Note = ""
    attributes: dict[str, Rating] = Field(default_factory=dict)
    skills: Annotated[tuple[WrittenSkill, ...], Field(max_length=limits.SKILLS)] = ()
    possessions: Annotated[tuple[WrittenPossession, ...], Field(max_length=limits.POSSESSIONS)] = ()
    choices: dict[str, Any] = Field(default_factory=dict)
    damage: dict[str, Annotated[int, whole(0, limits.DAMAGE)]] = Field(default_factory=dict)
    spent: dict[str, Annotated[int, whole(0, 1000)]] = Field(default_factory=dict)
    pinned: Annotated[tuple[Key, ...], Field(max_length=limits.PINS)] = ()
    house_rules: dict[str, Any] = Field(default_factory=dict)
    books: Ticks = ()
    karma: Karma = 0
    nuyen: Nuyen = Decimal(0)
    exported: Switch = False
    """Safehouse wrote it, so nothing that it leaves out is to be guessed."""
    state: Annotated[dict[Key, StateValue], Field(max_length=limits.POSSESSIONS)] = Field(default_factory=dict)
    pins: Annotated[dict[Key, Pin], Field(max_length=limits.PINS)] = Field(default_factory=dict)
    custom_skills: Definitions = ()
    custom_metatypes: Definitions = ()
    ledger: Annotated[tuple[WrittenExpense, ...], Field(max_length=LEDGER_LINES)] = ()
    portrait: str = ""
    """A picture, in base64."""
    creation_record: dict[str, Any] = Field(default_factory=dict)
