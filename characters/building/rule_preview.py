"""What a change to a table's house rules, books, skills or metatypes would do to each runner and NPC."""

from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from hashlib import blake2b
from typing import NamedTuple

from characters.access import listed_characters
from characters.building.comparison import Difference, all_differences
from characters.building.review import reviews_of
from characters.models import Character, Table, Waiver
from characters.models.library_cache import HOLDERS
from characters.storage.store import Runner, load_runners
from rules.engine.base.errors import RuleError
from rules.engine.base.text import Label, changed, joined, msg
from rules.engine.building.findings import Finding
from rules.engine.character.build import Build
from rules.engine.character.kinds import BODILESS
from rules.engine.character.ratings import former_minimums, held_at
from rules.engine.content.ruleset import Ruleset


@dataclass(frozen=True, slots=True)
class Impact:
    character: Character
    build: Build
    """As it is now."""
    minimums: Mapping[str, int]
    """Those that move under a runner in play, as they are now."""
    differences: list[Difference]
    new_errors: Sequence[Finding] = ()
    solved_errors: Sequence[Finding] = ()

    @property
    def is_felt(self) -> bool:
        return bool(self.differences or self.new_errors or self.solved_errors)

    @property
    def wording(self) -> str:
        """The same in every language."""
        return repr((self.differences, [[f.message for f in found] for found in (self.new_errors, self.solved_errors)]))


@dataclass(frozen=True)
class Preview:
    changes: Sequence[Label]
    """In words."""
    impacts: Sequence[Impact]
    exactly: object = None
    """What would be stored."""

    @cached_property
    def groups(self) -> list[tuple[Label, Impact]]:
        """The sheets that change, players' first. NPCs that fare alike are one group."""
        alike: dict[object, list[Impact]] = {}
        for impact in sorted(self.impacts, key=lambda impact: impact.character.is_npc):
            if impact.is_felt:
                alike.setdefault(impact.wording if impact.character.is_npc else impact.character.pk, []).append(impact)
        return [(some_of([each.character.name for each in group], 3), group[0]) for group in alike.values()]

    @cached_property
    def digest(self) -> str:
        """A save carries that of the preview which was on the screen."""
        felt = [(each.character.pk, each.wording) for each in self.impacts if each.is_felt]
        return blake2b(repr((self.changes, self.exactly, felt)).encode(), digest_size=8).hexdigest()


class UnseenError(RuleError):
    """The change is not the one that was previewed."""

    def __init__(self, preview: Preview) -> None:
        super().__init__(msg("Not saved: the preview was out of date. Check the new one, and save again."))
        self.preview = preview


def some_of(labels: Sequence[Label], most: int) -> Label:
    more = len(labels) - most
    return joined([*labels[:most], msg("and %(count)s more", count=more)] if more > 1 else labels)


def describe_changes(before: Ruleset, after: Ruleset) -> list[Label]:
    return [
        changed(setting.label, setting.describe(before[key]), setting.describe(after[key]))
        for key, setting in before.house_rules.settings.items()
        if before[key] != after[key]
    ]


class _Forecast(NamedTuple):
    question: tuple[int, Ruleset, Ruleset]
    known: dict[object, list[Impact]]


# So that a save, under the table's lock, works out only the sheets that have changed since its preview.
# An impact is used only for an equal build under equal rules, so it cannot be stale.
_forecasts: deque[_Forecast] = deque(maxlen=16)
HOLDERS.append(_forecasts.clear)


def _but_for_metatypes(rules: Ruleset) -> tuple[object, ...]:
    library = rules.library
    return rules.house_rules, rules.skills, library.own.entries, library.stock_packs, library.unticked


def impacts_at(table: Table, after: Ruleset) -> list[Impact]:
    before = table.rules
    if before == after:
        return []
    question = (table.pk, before, after)
    if not (forecast := next((each for each in _forecasts.copy() if each.question == question), None)):
        _forecasts.append(forecast := _Forecast(question, {}))
    everyone = listed_characters().filter(table=table).exclude(kind__in=BODILESS)  # A host or its IC has no sheet.
    if _but_for_metatypes(before) == _but_for_metatypes(after):
        everyone = everyone.filter(
            metatype__in=[key for key, row in before.metatypes.items() if row != after.metatypes[key]]
        )
    waived: dict[int, list[tuple[str, Decimal]]] = defaultdict(list)
    for waiver in Waiver.objects.filter(table=table).order_by("finding"):
        waived[waiver.character_id].append((waiver.finding, waiver.size))
    impacts = []
    for runner in load_runners(everyone.order_by("name", "pk")):
        # A large table is mostly copies, and those are worked out once.
        character, build = runner.character, replace(runner.build, name="")
        like = (character.is_npc, character.archived, *waived[character.pk], *sorted(build.attributes.items()))
        known = forecast.known.setdefault(like, [])
        if not (impact := next((each for each in known if each.build == build), None)):
            known.append(impact := impact_on(Runner(character, build, before), after))
        impacts.append(replace(impact, character=character, build=runner.build))
    return impacts


def impact_on(before: Runner, rules: Ruleset) -> Impact:
    character, after = before.character, before.under(rules)
    if minimums := former_minimums(before.sheet, after.sheet):
        after = Runner(character, held_at(before.build, minimums), rules)
    if character.archived and character.is_npc:
        return Impact(character, before.build, minimums, [])  # Nobody reads a removed NPC's sheet.
    was, now = (review.errors for review in reviews_of([before, after])) if not character.is_npc else ([], [])
    found = all_differences(before, after)
    return Impact(character, before.build, minimums, found, _only_in(now, was), _only_in(was, now))


def _only_in(these: list[Finding], those: list[Finding]) -> list[Finding]:
    keys = {finding.key for finding in those}
    return [finding for finding in these if finding.key not in keys]
