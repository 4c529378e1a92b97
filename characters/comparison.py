"""Which numbers on a sheet differ between two states of a runner."""

from dataclasses import dataclass

from characters.store import Runner
from rules.core.text import Label, format_number, msg, nuyen_text


@dataclass(frozen=True, slots=True)
class Difference:
    name: Label
    before: Label
    after: Label


def differences(before: Runner, after: Runner) -> list[Difference]:
    old, new = _numbers(before), _numbers(after)
    return [
        Difference(name, old[key][1] if key in old else msg("new"), value)
        for key, (name, value) in new.items()
        if (old[key][1] != value if key in old else not key.startswith("bounds:"))
    ]


def _numbers(runner: Runner) -> dict[str, tuple[Label, Label]]:
    sheet, system = runner.sheet, runner.system
    numbers: dict[str, tuple[Label, Label]] = {}
    if runner.build.is_draft:
        numbers["karma"] = msg("Karma left"), format_number(runner.karma)
        numbers["nuyen"] = msg("Nuyen left"), nuyen_text(runner.nuyen)
    for key, budget in runner.pricing.budgets.items():
        if key not in ("karma", "nuyen") and (runner.build.is_draft or budget.holds_in_play):
            numbers[f"budget:{key}"] = msg("%(name)s left", name=budget.name), format_number(budget.left)
    toll = sheet.figures[system.content.toll_figure]
    numbers[system.content.toll_figure] = toll.name, format_number(toll.total.amount)
    for key, line in sheet.attributes.items():
        if line.natural and key.lower() not in sheet.other_figures:
            numbers[f"value:{key}"] = line.name, format_number(line.value)
            numbers[f"bounds:{key}"] = msg("%(name)s range", name=line.name), line.bounds_text
    for key in (
        *(f"{track}_boxes" for track in sheet.tracks),
        "wound_modifier",
        *sheet.headline_figures,
        *sheet.other_figures,
    ):
        figure = sheet.figures[key]
        numbers[key] = figure.name, figure.text or format_number(figure.total.amount)
    tests = [
        *(f"skill:{key}" for key, line in sheet.skills.items() if line.known and not line.definition.is_group),
        *(f"possession:{key}" for key, item in sheet.build.possessions.items() if item.entry.skill in sheet.skills),
        *system.general_tests(sheet),
    ]
    for key in tests:
        test = system.prepare(sheet, key, {})
        numbers[key] = test.name, test.notation
    for key, line in sheet.attributes.items():
        if line.value:
            numbers[f"roll:{key}"] = (
                msg("%(name)s roll", name=line.name),
                system.prepare(sheet, f"attribute:{key}", {}).notation,
            )
    return numbers
