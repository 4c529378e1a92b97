"""The one way between rows and a frozen `Build`, in both directions."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import Any

from django.db import connection
from django.utils.translation import get_language

from characters.models import AttributeRow, Character, LedgerLine, PossessionRow, SkillRow
from characters.workings import Workings, workings_for
from rules.core.build import Build, Pin
from rules.core.changes import PROFILE, Change, restored
from rules.core.corrections import corrected_change
from rules.core.findings import Finding
from rules.core.house_rules import HouseRules
from rules.core.moves import MoveGroup
from rules.core.pricing import Pricing
from rules.core.rolls import Prepared
from rules.core.sheet import Sheet
from rules.core.system import System

_ROWS: dict[str, type[AttributeRow | SkillRow | PossessionRow]] = {
    "attributes": AttributeRow,
    "skills": SkillRow,
    "possessions": PossessionRow,
}
_PLAY_STATE = ("damage", "spent", "state", "pins")
_LONGEST_CACHED = 6_000
_CENT = Decimal("0.01")


@dataclass(frozen=True)
class Runner:
    """A character with its build loaded."""

    character: Character
    build: Build
    proposed_rules: HouseRules | None = None

    def under(self, rules: HouseRules) -> "Runner":
        return Runner(self.character, self.build, rules)

    @property
    def system(self) -> System:
        return self.character.table.system

    @cached_property
    def workings(self) -> Workings:
        rules = self.proposed_rules or self.character.table.rules
        return workings_for(self.character.pk, self.system, self.build, rules)

    @property
    def sheet(self) -> Sheet:
        return self.workings.sheet

    @property
    def pricing(self) -> Pricing:
        return self.workings.once("pricing", lambda: self.system.pricing(self.sheet))

    @property
    def findings(self) -> Sequence[Finding]:
        return self.workings.once("findings", lambda: self.system.findings(self.sheet, self.pricing))

    @property
    def moves(self) -> Sequence[MoveGroup]:
        """In the order of the reader's language."""
        return self.workings.once(f"moves:{get_language()}", lambda: self.system.fighting.moves(self.sheet))

    def usual_roll(self, test: str) -> Prepared:
        """With no options."""
        return self.workings.once(f"roll:{test}", lambda: self.system.prepare(self.sheet, test, {}))

    @property
    def karma(self) -> int:
        return self.pricing.karma_left if self.build.is_draft else self.build.karma - self.sheet.reserved_karma

    @property
    def nuyen(self) -> Decimal:
        return self.pricing.nuyen_left if self.build.is_draft else self.build.nuyen


def load_runner(character: Character) -> Runner:
    return load_runners([character])[0]


def load_runners(characters: Iterable[Character]) -> list[Runner]:
    """One query, however many characters there are and whatever they own."""
    characters = list(characters)
    sections: dict[int, dict[str, Any]] = defaultdict(lambda: {section: {} for section in _ROWS})
    for character_id, section, key, text in _stored_values([character.pk for character in characters]):
        if section in _ROWS:
            parse = _parsed if len(text) < _LONGEST_CACHED else _parsed.__wrapped__
            sections[character_id][section][key] = parse(section, text)
        else:
            # SQLite sums decimals as floats.
            sections[character_id] |= {"karma": int(key), "nuyen": Decimal(text).quantize(_CENT)}
    return [Runner(character, _build(character, sections[character.pk])) for character in characters]


def _stored_values(ids: list[int]) -> list[tuple[int, str, str, str]]:
    """Every row, then the ledger's two sums. Building this with the ORM takes longer than running it."""
    if not ids:
        return []
    theirs = f"WHERE character_id IN ({', '.join(map(str, ids))})"
    selects = [
        f"SELECT character_id, '{section}', key, CAST(value AS text), id FROM {model._meta.db_table} {theirs}"
        for section, model in _ROWS.items()
    ]
    sums = "CAST(SUM(karma) AS text), CAST(SUM(nuyen) AS text)"
    selects.append(f"SELECT character_id, '', {sums}, 0 FROM {LedgerLine._meta.db_table} {theirs} GROUP BY 1")
    with connection.cursor() as cursor:
        cursor.execute(" UNION ALL ".join(selects) + " ORDER BY 5")
        return [row[:4] for row in cursor.fetchall()]


@lru_cache(maxsize=4096)
def _parsed(section: str, text: str) -> Any:
    """Values are frozen and keyed by their own content, so the cache can never be stale."""
    return restored(section, json.loads(text))


def _build(character: Character, loaded: dict[str, Any]) -> Build:
    return Build(
        system=character.table.system_key,
        metatype=character.metatype,
        name=character.name,
        concept=character.concept,
        stage=character.stage,
        choices=character.choices,
        damage=character.damage,
        spent=character.spent,
        state=character.state,
        pins={key: Pin.model_validate(pin) for key, pin in character.pins.items()},
        **loaded,
    )


def revises(changes: Iterable[Change]) -> bool:
    """Whether they change the build, and not only how it stands in play."""
    return any(change.section not in _PLAY_STATE for change in changes)


def write_changes(character: Character, changes: Sequence[Change]) -> None:
    fields = set()
    for change in changes:
        if change.section == PROFILE:
            setattr(character, change.key, change.after)
            fields.add(change.key)
        elif change.section not in _ROWS:
            values = getattr(character, change.section) | {change.key: change.after}
            setattr(character, change.section, {key: value for key, value in values.items() if value is not None})
            fields.add(change.section)
    for section in _ROWS:
        _write_rows(character, section, [change for change in changes if change.section == section])
    if revises(changes):
        character.revision += 1
        fields.add("revision")
    character.save(update_fields=fields)


def _write_rows(character: Character, section: str, changes: Sequence[Change]) -> None:
    model: Any = _ROWS[section]
    # What a card gives back may have been copied before the catalogue was last corrected.
    changes = [corrected_change(character.table.system, change) for change in changes]
    if removed := [change.key for change in changes if change.after is None]:
        model.objects.filter(character=character, key__in=removed).delete()
    model.objects.bulk_create(
        [model(character=character, key=c.key, value=c.after) for c in changes if c.after is not None],
        update_conflicts=True,
        unique_fields=["character", "key"],
        update_fields=["value"],
    )
