"""The builder steps and choices that both systems have, and how ratings follow a moved minimum."""

from collections.abc import Mapping
from dataclasses import replace

from rules.core import limits
from rules.core.build import Build
from rules.core.changes import put
from rules.core.system import Choice, Step
from rules.core.text import msg

CONCEPT = Step("concept", msg("Concept"), ("profile",))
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


def as_made(choice: Choice, build: Build) -> Choice:
    return replace(choice, default=build.choices.get(choice.key, choice.default))


def shifted(before: Build, after: Build, shifts: Mapping[str, int], lowest: int) -> Build:
    """Keeps the steps bought above each minimum when a minimum moves, so that changing back loses nothing."""
    for key, value in after.attributes.items():
        if shifts[key] and before.attributes.get(key) == value:
            after = put(after, "attributes", key, min(limits.RATING, max(lowest, value + shifts[key])))
    return after
