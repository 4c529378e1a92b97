"""What a change of house rules would do to each runner at the table."""

from dataclasses import dataclass

from characters.access import characters_at
from characters.comparison import Difference, differences
from characters.models import Character, Table
from characters.review import reviews_of
from characters.store import load_runners
from rules.core.findings import Finding
from rules.core.house_rules import HouseRules
from rules.core.text import Label, changed


@dataclass(frozen=True, slots=True)
class Impact:
    character: Character
    differences: list[Difference]
    new_errors: list[Finding]
    solved_errors: list[Finding]


def describe_changes(before: HouseRules, after: HouseRules) -> list[Label]:
    return [
        changed(setting.label, setting.describe(before[key]), setting.describe(after[key]))
        for key, setting in before.settings.items()
        if before[key] != after[key]
    ]


def impacts_of(table: Table, proposed: HouseRules) -> list[Impact]:
    present = load_runners(characters_at(table))
    proposals = [runner.under(proposed) for runner in present]
    impacts = []
    for before, after, old, new in zip(present, proposals, reviews_of(present), reviews_of(proposals), strict=True):
        impact = Impact(
            before.character,
            differences(before, after),
            _only_in(new.errors, old.errors),
            _only_in(old.errors, new.errors),
        )
        if impact.differences or impact.new_errors or impact.solved_errors:
            impacts.append(impact)
    return impacts


def _only_in(these: list[Finding], those: list[Finding]) -> list[Finding]:
    keys = {finding.key for finding in those}
    return [finding for finding in these if finding.key not in keys]
