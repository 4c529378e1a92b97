"""A whole campaign as one file. docs/files.md describes it for people."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Annotated, Any, Literal

from pydantic import Field

from rules.core import limits
from rules.core.build import Build
from rules.core.entries import Key, Name, Note, Rating, Switch
from rules.core.errors import RuleError
from rules.core.hosts import GUARD, VIRTUAL
from rules.core.schema import at, decimal, read_schema, whole
from rules.core.system import System, house_rules_of
from rules.core.text import msg
from rules.files.character import read_character
from rules.files.format import FORMAT as CHARACTER
from rules.files.format import Written, check_header
from rules.files.json_text import read_json
from rules.files.loaded import LoadedCharacter
from rules.files.table import TableContent, read_table
from rules.files.writing import portable
from rules.systems import find_system

FORMAT = "safehouse-campaign"
VERSION = 2
_MOST_CHARACTERS, _MOST_NOTES = 1_000, 5_000


class WrittenWaiver(Written):
    finding: Key
    size: Annotated[Decimal, decimal(-(10**18), 10**18, 4)]


class Seat(Written):
    """A character, and how it stands at the table."""

    sheet: dict[str, Any]
    npc: Switch = False
    player: Key = ""
    reveal: Literal["hidden", "named", "open"] = "open"
    automatic: Switch = False
    approval: Literal["none", "submitted", "returned", "approved"] = "none"
    review_comment: Note = ""
    archived: Switch = False
    waivers: Annotated[tuple[WrittenWaiver, ...], Field(max_length=limits.POSSESSIONS)] = ()


class WrittenEntry(Written):
    title: Name
    body: Note = ""
    when: Name = ""
    gm_only: Switch = False


class WrittenContact(Written):
    name: Name
    connection: Rating = 1
    notes: Note = ""
    gm_notes: Note = ""
    loyalties: Annotated[dict[Name, Rating], Field(max_length=_MOST_CHARACTERS)] = Field(default_factory=dict)
    """By position among the characters, from 1."""


class LogLine(Written):
    text: Note
    when: Name = ""
    audience: Literal["table", "private", "gm"] = "table"
    who: Key = ""
    character: Annotated[int, whole(0, _MOST_CHARACTERS)] = 0
    roll: Switch = True
    """Version 1 does not say, and a roll is the more secret."""


class CampaignFile(Written):
    format: Name
    version: Annotated[int, whole(1, 1_000_000)]
    system: Name
    name: Name
    table: dict[str, Any] | None = None
    """A table file: house rules and custom content."""
    characters: Annotated[tuple[Seat, ...], Field(max_length=_MOST_CHARACTERS)] = ()
    journal: Annotated[tuple[WrittenEntry, ...], Field(max_length=_MOST_NOTES)] = ()
    contacts: Annotated[tuple[WrittenContact, ...], Field(max_length=_MOST_NOTES)] = ()
    log: Annotated[tuple[LogLine, ...], Field(max_length=limits.LOG_LINES)] = ()


@dataclass(frozen=True, slots=True)
class LoadedCampaign:
    system: System
    file: CampaignFile
    content: TableContent
    characters: Sequence[LoadedCharacter]


def read_campaign_file(content: bytes) -> LoadedCampaign:
    data = read_json(content)
    if isinstance(data, dict) and data.get("format") == CHARACTER:
        raise RuleError(msg("This is not a Safehouse campaign but a runner. Import it from the list of runners."))
    check_header(data, FORMAT, VERSION, msg("This is not a Safehouse campaign"))
    file = read_schema(CampaignFile, data)
    if not file.name:
        raise RuleError(msg("A campaign needs a name."))
    system = find_system(file.system)
    rules = house_rules_of(system)
    with at("table"):
        own = read_table(file.table, system, rules) if file.table else TableContent({}, {}, {}, {})
    rules = replace(
        rules,
        skills={**rules.skills, **own.skills},
        metatypes={**rules.metatypes, **own.metatypes},
        changes=own.house_rules,
    )
    characters = []
    for number, seat in enumerate(file.characters, start=1):
        with at(f"characters.{number}"):
            if find_system(seat.sheet.get("system", system.key)) is not system:
                raise RuleError(msg("That campaign plays %(system)s.", system=system.name))
            loaded = read_character(seat.sheet, rules)
            if (loaded.rules.skills, loaded.rules.metatypes) != (rules.skills, rules.metatypes):
                raise RuleError(msg("Put its custom skills and metatypes under “table”."))
            characters.append(replace(loaded, build=portable(system, _checked_host(loaded, seat))))
    return LoadedCampaign(system, file, own, characters)


def _checked_host(loaded: LoadedCharacter, seat: Seat) -> Build:
    """A host goes through its own form again."""
    build, hosts = loaded.build, loaded.system.fighting.hosts
    if VIRTUAL not in build.state:
        return build
    if not (hosts and seat.npc) or build.state[VIRTUAL] == GUARD:
        raise RuleError(msg("This is not a host."))
    written = hosts.values(build)
    values = {field.key: field.read(written.get(field.key)) for field in hosts.fields(loaded.rules)}
    return hosts.written(hosts.at_rest(build), values)
