"""The builder steps and choices that the systems share, and how ratings follow a moved minimum."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from rules.core import limits
from rules.core.build import Build
from rules.core.changes import put
from rules.core.fields import Option
from rules.core.house_rules import HouseRules
from rules.core.priorities import LETTERS, choice_key
from rules.core.system import Choice, Step
from rules.core.text import Label, msg

CONCEPT = Step("concept", msg("Concept"), ("profile",))
PRIORITIES = Step("priorities", msg("Priorities"), ("builder/grid", "builder/choices"))
METATYPE = Step("metatype", msg("Metatype"), ("builder/metatype",))
LATER_STEPS = (
    Step("attributes", msg("Attributes"), ("builder/attributes", "builder/choices")),
    Step("qualities", msg("Qualities"), ("possessions",)),
    Step("skills", msg("Skills"), ("builder/choices", "builder/skills")),
    Step("magic", msg("Magic"), ("builder/choices", "possessions")),
    Step("resources", msg("Resources"), ("possessions", "builder/choices")),
    Step("contacts", msg("Contacts"), ("possessions",)),
    Step("review", msg("Review"), ("builder/review",)),
)
POWER_POINTS = Choice(
    key="power_points",
    step="magic",
    label=msg("Power points bought"),
    help=msg("A mystic adept buys them with karma, up to Magic."),
    type="number",
    default=0,
    maximum=limits.RATING,
)


def pick(key: str, step: str, label: Label, *options: Option, default: str | None = None, help: Label = "") -> Choice:
    """The first option is the usual one, unless there is a `default`."""
    usual = options[0].value if default is None else default
    return Choice(key=key, step=step, label=label, type="choice", default=usual, options=options, help=help)


def count(key: str, step: str, label: Label, help: Label = "", most: int = limits.RATING) -> Choice:
    return Choice(key=key, step=step, label=label, type="number", default=0, maximum=most, help=help)


def priority_choices(columns: Mapping[str, Label]) -> Iterator[Choice]:
    letters = [Option(letter, letter) for letter in LETTERS]
    for column, name in columns.items():
        yield replace(pick(choice_key(column), PRIORITIES.key, name, *letters, default=""), in_grid=True)


def metatype_table(rules: HouseRules) -> dict[str, list[tuple[str, Label]]]:
    return {
        metatype.key: [
            (key, msg("%(low)s–%(high)s", low=low, high=high)) for key, (low, high) in metatype.bounds.items()
        ]
        for metatype in rules.metatypes.values()
    }


def as_made(choice: Choice, build: Build) -> Choice:
    return replace(choice, default=build.choices.get(choice.key, choice.default))


def shifted(before: Build, after: Build, shifts: Mapping[str, int], lowest: int) -> Build:
    """Keeps the steps bought above each minimum when a minimum moves, so that changing back loses nothing."""
    for key, value in after.attributes.items():
        if shifts[key] and before.attributes.get(key) == value:
            after = put(after, "attributes", key, min(limits.RATING, max(lowest, value + shifts[key])))
    return after


def on_step(step: str, choices: Iterable[Choice]) -> list[Choice]:
    return [choice for choice in choices if step in ("", choice.step)]
