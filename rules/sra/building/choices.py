"""The builder's steps and decisions, and what follows from a change."""

from dataclasses import replace

from rules.all_systems.building import CONCEPT, LATER_STEPS, METATYPE, POWER_POINTS, as_made, on_step, shifted
from rules.engine.base.fields import Option
from rules.engine.base.text import msg
from rules.engine.building.creation import Choice
from rules.engine.character.build import Build
from rules.engine.character.changes import put
from rules.engine.character.sheet import Sheet
from rules.engine.content.ruleset import Ruleset
from rules.sra.content.definitions import ATTRIBUTES, SPECIAL
from rules.sra.sheet.attributes import bounds_of, specials_of
from rules.sra.sheet.paths import PATHS, path_of

STEPS = {step.key: step for step in (CONCEPT, METATYPE, *LATER_STEPS)}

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
        POWER_POINTS,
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


def choices_for(sheet: Sheet, step: str = "") -> list[Choice]:
    return on_step(step, _choices(sheet))


def _choices(sheet: Sheet) -> list[Choice]:
    build = sheet.build
    specials = specials_of(build, sheet.rules)
    path = path_of(build)
    asked = {
        "favoured_special": bool(specials.favoured),
        "path": "MAG" in specials.chosen,
        "power_points": path is not None and path.key == "mystic-adept",
        "cash_karma": build.is_draft,
    }
    choices = {key: as_made(choice, build) for key, choice in CHOICES.items()}
    favoured = choices["favoured_special"]
    choices["favoured_special"] = replace(
        favoured,
        default=specials.favoured,
        options=tuple(option for option in favoured.options if option.value in specials.chosen),
    )
    return [choice for key, choice in choices.items() if asked.get(key)]


def follow_change(before: Build, after: Build, rules: Ruleset) -> Build:
    favoured = specials_of(after, rules).favoured
    if favoured:
        # Pinned, or raising the other special past it would change the favourite.
        after = put(after, "choices", "favoured_special", favoured)
    old, new = bounds_of(before, rules), bounds_of(after, rules)
    shifts = {key: new[key][0] - old[key][0] for key in new}
    for key in SPECIAL:
        shifts[key] = max(1, new[key][0]) - max(1, old[key][0]) if after.attributes.get(key) else 0
    return shifted(before, after, shifts, lowest=1)
