"""The builder steps and choices that the systems share, and how ratings follow a moved minimum."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from rules.engine.base import limits
from rules.engine.base.fields import Option
from rules.engine.base.text import Label, dotted, msg, plural
from rules.engine.building.creation import BuilderStep, Choice
from rules.engine.building.priorities import LETTERS, choice_key
from rules.engine.character.build import Build
from rules.engine.character.changes import put
from rules.engine.content.ruleset import Ruleset

CONCEPT = BuilderStep("concept", msg("Concept"), ("runners/profile",))
PRIORITIES = BuilderStep("priorities", msg("Priorities"), ("builder/grid", "builder/choices"))
METATYPE = BuilderStep("metatype", msg("Metatype"), ("builder/metatype",))
LATER_STEPS = (
    BuilderStep("attributes", msg("Attributes"), ("builder/attributes", "builder/choices")),
    BuilderStep("qualities", msg("Qualities"), ("possessions/shelves",)),
    BuilderStep("skills", msg("Skills"), ("builder/choices", "builder/skills")),
    BuilderStep("magic", msg("Magic"), ("builder/choices", "possessions/shelves")),
    BuilderStep("resources", msg("Resources"), ("possessions/shelves", "builder/choices")),
    BuilderStep("contacts", msg("Contacts"), ("possessions/shelves",)),
    BuilderStep("review", msg("Review"), ("builder/review",)),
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


def metatype_table(rules: Ruleset) -> dict[str, list[tuple[str, Label]]]:
    return {
        metatype.key: [
            (key, msg("%(low)s–%(high)s", low=low, high=high)) for key, (low, high) in metatype.bounds.items()
        ]
        for metatype in rules.metatypes.values()
    }


def points_text(points: int) -> Label:
    return plural("%(count)s point", "%(count)s points", points)


def spent_and_next(spent: Label, following: Label) -> Label:
    """What a rating has cost, and the price of its next rank. Either may be empty."""
    if not following:
        return spent
    following = msg("next %(next)s", next=following)
    return dotted(spent, following) if spent else following


def as_made(choice: Choice, build: Build) -> Choice:
    return replace(choice, default=build.choices.get(choice.key, choice.default))


def shifted(before: Build, after: Build, shifts: Mapping[str, int], lowest: int) -> Build:
    """Moves each bought attribute along with its minimum, so that changing back loses nothing."""
    for key, value in after.attributes.items():
        if shifts[key] and before.attributes.get(key) == value:
            after = put(after, "attributes", key, min(limits.RATING, max(lowest, value + shifts[key])))
    return after


def on_step(step: str, choices: Iterable[Choice]) -> list[Choice]:
    return [choice for choice in choices if step in ("", choice.step)]
