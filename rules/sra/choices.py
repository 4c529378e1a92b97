"""The builder's steps and decisions, and what follows from a change."""

from dataclasses import replace

from rules.core import limits
from rules.core.build import Build
from rules.core.changes import put
from rules.core.fields import Option
from rules.core.house_rules import HouseRules
from rules.core.sheet import Sheet
from rules.core.system import Choice, Step
from rules.core.text import msg
from rules.sra.attributes import bounds_of, specials_of
from rules.sra.definitions import ATTRIBUTES, SPECIAL
from rules.sra.paths import PATHS, path_of

STEPS = {
    step.key: step
    for step in (
        Step("concept", msg("Concept"), ("profile",)),
        Step("metatype", msg("Metatype"), ("builder/metatype",)),
        Step("attributes", msg("Attributes"), ("builder/attributes", "builder/choices")),
        Step("qualities", msg("Qualities"), ("possessions",)),
        Step("skills", msg("Skills"), ("builder/skills",)),
        Step("resources", msg("Resources"), ("possessions", "builder/choices")),
        Step("review", msg("Review"), ("builder/review",)),
    )
}

CHOICES = {
    choice.key: choice
    for choice in (
        Choice(
            key="favoured_special",
            step="attributes",
            label=msg("Favoured special attribute"),
            help=msg("For a human, this one runs from 2 to 7 and the other from 1 to 6. The free point moves with it."),
            type="choice",
            default="",
            options=tuple(
                Option(key, ATTRIBUTES[key].label, aliases=(ATTRIBUTES[key].name, *ATTRIBUTES[key].aliases))
                for key in SPECIAL
            ),
        ),
        Choice(
            key="path",
            step="attributes",
            label=msg("Magic path"),
            help=msg("Chosen with the first point of Magic, for good."),
            type="choice",
            default="",
            options=tuple(Option(path.key, path.name, aliases=path.aliases) for path in PATHS.values()),
        ),
        Choice(
            key="power_points",
            step="resources",
            label=msg("Power points bought"),
            help=msg("A mystic adept buys them with karma, up to Magic."),
            type="number",
            default=0,
            maximum=limits.RATING,
        ),
        Choice(
            key="cash_karma",
            step="resources",
            label=msg("Extra karma turned into cash"),
            help=msg("Karma becomes nuyen by itself as your purchases need it. Add more here to start with cash."),
            type="number",
            default=0,
            maximum=10_000,
        ),
    )
}


def choices_for(sheet: Sheet) -> list[Choice]:
    build = sheet.build
    specials = specials_of(build)
    path = path_of(build)
    asked = {
        "favoured_special": bool(specials.favoured),
        "path": "MAG" in specials.chosen,
        "power_points": path is not None and path.key == "mystic-adept",
        "cash_karma": build.is_draft,
    }
    choices = {key: replace(choice, default=build.choices.get(key, choice.default)) for key, choice in CHOICES.items()}
    favoured = choices["favoured_special"]
    choices["favoured_special"] = replace(
        favoured,
        default=specials.favoured,
        options=tuple(option for option in favoured.options if option.value in specials.chosen),
    )
    return [choice for key, choice in choices.items() if asked[key]]


def settle(before: Build, after: Build, rules: HouseRules) -> Build:
    """Keeps the steps bought above each minimum when a minimum moves, so that changing back loses nothing."""
    favoured = specials_of(after).favoured
    if favoured:
        # Pinned, or raising the other special past it would change the favourite.
        after = put(after, "choices", "favoured_special", favoured)
    old, new = bounds_of(before, rules), bounds_of(after, rules)
    for key, value in after.attributes.items():
        if key not in SPECIAL:
            shift = new[key][0] - old[key][0]
        else:
            shift = max(1, new[key][0]) - max(1, old[key][0]) if value else 0
        if shift and before.attributes.get(key) == value:
            after = put(after, "attributes", key, min(limits.RATING, max(1, value + shift)))
    return after
