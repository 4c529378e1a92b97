"""The shape of a character file. docs/files.md describes it for people."""

from decimal import Decimal
from typing import Annotated, Any

from pydantic import Field, StrictBool, StrictInt, StrictStr, model_validator

from rules.core import limits
from rules.core.build import Pin
from rules.core.entries import BY_RATING, Key, Name, Note, Price, Rating, Switch
from rules.core.errors import RuleError
from rules.core.nesting import DEEPEST
from rules.core.possessions import Grade
from rules.core.schema import Schema, at, decimal, whole
from rules.core.text import Label, msg
from rules.core.typed import fold, once, read_integer
from rules.files.sizes import LEDGER_LINES

FORMAT = "safehouse-character"
VERSION = 1

# Far past what can be typed: refunds, sales and an opening balance can all go beyond that.
MOST_KARMA, MOST_NUYEN = 20_000 * limits.KARMA, 100 * limits.NUYEN
Karma = Annotated[int, whole(-MOST_KARMA, MOST_KARMA)]
Nuyen = Annotated[Decimal, decimal(-MOST_NUYEN, MOST_NUYEN, 2)]
Definitions = Annotated[tuple[dict[str, Any], ...], Field(max_length=limits.TABLE_DEFINITIONS)]
StateValue = (
    StrictBool
    | Annotated[StrictInt, Field(ge=-limits.ID, le=limits.ID)]
    | Annotated[StrictStr, Field(max_length=2_000, pattern=r"^[^\x00]*$")]
)


class Written(Schema):
    """Written by a person: keys may be in any case, and null means left out."""

    @model_validator(mode="before")
    @classmethod
    def _tidy_keys(cls, data: Any) -> Any:
        return tidy_keys(data) if isinstance(data, dict) else data


def tidy_keys(data: dict[str, Any]) -> dict[str, Any]:
    return once((fold(key).replace(" ", "_"), value) for key, value in data.items() if value is not None)


def tidy_entry(data: dict[str, Any], depth: int = 0) -> dict[str, Any]:
    if depth > DEEPEST:
        raise RuleError(msg("Things can be %(most)s deep inside each other at most.", most=DEEPEST))
    entry = tidy_keys(data)
    entry |= {name: tidy_keys(entry[name]) for name in ("stats", *BY_RATING) if isinstance(entry.get(name), dict)}
    for name, usual_case in (("legality", str.upper), ("subject", str.lower)):
        if isinstance(entry.get(name), str):
            entry[name] = usual_case(entry[name].strip())
    if isinstance(effects := entry.get("effects"), list):
        entry["effects"] = [tidy_keys(effect) if isinstance(effect, dict) else effect for effect in effects]
    if isinstance(parts := entry.get("includes"), list):
        entry["includes"] = [tidy_entry(part, depth + 1) if isinstance(part, dict) else part for part in parts]
    return entry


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
    active: Switch = True
    wireless: Switch = False
    bonded: Switch = True
    notes: Note = ""
    entry: dict[str, Any] | None = None
    key: Key = ""
    """What pins and play state call it. With a key and an entry, it is taken exactly as written."""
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


def check_header(data: Any, name: str, known: int, refusal: Label) -> None:
    """Comes first, since a newer file may hold keys that this version would call mistakes."""
    header = tidy_keys(data) if isinstance(data, dict) else {}
    if fold(str(header.get("format"))) != fold(name):
        raise RuleError(msg("%(refusal)s: its “format” key must be “%(format)s”.", refusal=refusal, format=name))
    with at("version"):
        version = read_integer(header.get("version", ""), 1, 1_000_000)
    if version > known:
        raise RuleError(
            msg(
                "This file has version %(version)s, and this Safehouse reads up to %(known)s. Upgrade Safehouse.",
                version=version,
                known=known,
            )
        )
