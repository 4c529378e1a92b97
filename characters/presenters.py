"""Finished values for templates, which do no arithmetic and no look-ups by key."""

import json
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlencode

from characters.store import Runner
from rules.core.catalogue import target_names
from rules.core.definitions import SkillCategory
from rules.core.effects import bonuses_of
from rules.core.entries import Kind, Possession
from rules.core.errors import RuleError
from rules.core.fields import Value, Values
from rules.core.rolls import Prepared
from rules.core.sheet import SkillLine
from rules.core.text import Label, dotted, format_signed, joined, msg, qualified, rated


@dataclass(frozen=True, slots=True)
class Pool:
    """A roll button with its row."""

    test: Prepared
    name: Label
    detail: Label
    options: Values
    pin: str = ""

    @property
    def values(self) -> str:
        return json.dumps({"test": self.test.key, **self.options})

    @property
    def query(self) -> str:
        return urlencode({"test": self.test.key, **self.options, **({"pin": self.pin} if self.pin else {})})

    @property
    def roll_label(self) -> Label:
        return msg("Roll %(name)s: %(pool)s", name=self.test.name, pool=self.test.notation)

    @property
    def options_label(self) -> Label:
        return msg("Options for %(name)s", name=self.test.name)


def pool_of(runner: Runner, key: str) -> Pool:
    test = runner.system.prepare(runner.sheet, key, {})
    return Pool(test, test.name, test.detail, {})


def skill_pool(runner: Runner, line: SkillLine) -> Pool:
    test = runner.system.prepare(runner.sheet, f"skill:{line.key}", {})
    detail = test.detail
    if line.definition.trained_only and not line.skill.rating:
        detail = dotted(detail, msg("trained only"))
    if line.specializations:
        names = joined(label for _, label in line.specializations)
        detail = dotted(detail, names)
    return Pool(test, rated(line.name, line.rating_text) if line.known else line.name, detail, {})


def pinned_pools(runner: Runner) -> list[Pool]:
    """A pin outlives changes to the runner: an option or a test that is gone is passed over."""
    pools = []
    for key, pin in sorted(runner.build.pins.items(), key=lambda item: item[1].position):
        with suppress(RuleError):
            options, described = still_offered(runner, pin.test, pin.options)
            test = runner.system.prepare(runner.sheet, pin.test, options)
            pools.append(Pool(test, test.name, joined([test.detail, *described]), options, key))
    return pools


def still_offered(runner: Runner, test: str, pinned: Values) -> tuple[dict[str, Value], list[Label]]:
    options: dict[str, Value] = {}
    described: list[Label] = []
    for field in runner.system.roll_fields(runner.sheet, test) if pinned else ():
        if field.key in pinned:
            with suppress(RuleError):
                options[field.key] = value = field.read(pinned[field.key])
                shown = field.label if field.type == "switch" else field.describe(value)
                described.append(rated(field.label, shown) if isinstance(shown, int) else shown)
    return options, described


def skills_by_category(runner: Runner) -> list[tuple[SkillCategory, list[SkillLine]]]:
    lines = runner.sheet.skills.values()
    return [
        (category, [line for line in lines if line.definition.category == key])
        for key, category in runner.system.content.skill_categories.items()
    ]


@dataclass(frozen=True, slots=True)
class Owned:
    key: str
    item: Possession
    facts: list[Label]
    price: Label
    pool: Pool | None


def facts_of(item: Possession, targets: dict[str, Label]) -> list[Label]:
    """What an item does, in short phrases."""
    entry = item.entry
    facts: list[Label] = [entry.damage] if entry.damage else []
    for bonus in bonuses_of("", item):
        target = targets.get(bonus.target, bonus.target.rpartition(":")[2])
        effect = msg("%(value)s %(target)s", value=format_signed(bonus.value), target=target)
        facts.append(qualified(effect, bonus.situation if bonus.condition else ""))
    if entry.connection or entry.loyalty:
        facts += [rated(msg("Connection"), entry.connection), rated(msg("Loyalty"), entry.loyalty)]
    if item.essence:
        facts.append(msg("%(amount)s capacity", amount=item.essence))
    if item.availability:
        facts.append(msg("availability %(value)s", value=item.availability))
    if item.once:
        facts.append(msg("next roll only"))
    if entry.book:
        facts.append(msg("%(book)s p. %(page)s", book=entry.book, page=entry.page))
    return facts


def possessions_by_kind(runner: Runner, kinds: Iterable[Kind]) -> list[tuple[Kind, list[Owned]]]:
    targets = target_names(runner.system, runner.sheet)
    groups: dict[str, tuple[Kind, list[Owned]]] = {kind.key: (kind, []) for kind in kinds}
    for key, item in sorted(
        runner.build.possessions.items(), key=lambda pair: (pair[1].entry.name.casefold(), pair[0])
    ):
        if item.entry.kind in groups:
            pool = pool_of(runner, f"possession:{key}") if item.entry.skill in runner.sheet.skills else None
            price = runner.system.price_of(item, runner.sheet.rules)
            groups[item.entry.kind][1].append(Owned(key, item, facts_of(item, targets), price, pool))
    return list(groups.values())
