"""A security sheaf: what a host does as the tally climbs (MAT-7, MAT-9, MX-18)."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from rules.engine.base.errors import RuleError
from rules.engine.base.parsing import fold, read_name
from rules.engine.base.text import Label, in_english, msg, qualified
from rules.sr3.sheet.deck import PERSONA

PASSIVE, ACTIVE, DECKER = "passive-alert", "active-alert", "decker"
EVENTS = {PASSIVE: msg("Passive alert"), ACTIVE: msg("Active alert"), DECKER: msg("Decker")}
REACTIVE = {"probe": msg("Probe"), "scramble": msg("Scramble"), "tar-baby": msg("Tar Baby"), "tar-pit": msg("Tar Pit")}
BLACK = {"lethal-black": msg("Lethal Black"), "non-lethal-black": msg("Non-lethal Black")}
CRIPPLING = {"crippler": msg("Crippler"), "ripper": msg("Ripper")}
PROACTIVE = {"killer": msg("Killer"), "blaster": msg("Blaster"), "sparky": msg("Sparky"), **CRIPPLING, **BLACK}
IC = REACTIVE | PROACTIVE
_NAMES = IC | EVENTS
_ALIASES = {"lethal-black": msg("Black IC")}
_STEP = re.compile(r"(\d{1,3})[\s:.]+(\D+)(?:(\d{1,2})(?:\s*\(?([^\W\d]+)\)?)?)?")
_MOST_STEPS, _HIGHEST_TRIGGER = 20, 200
FIELD = "sheaf"


@dataclass(frozen=True, slots=True)
class TriggerStep:
    trigger: int
    sort: str
    rating: int = 0
    victim: str = ""
    """The persona rating that a Crippler or Ripper goes for."""

    @property
    def key(self) -> str:
        return f"{self.trigger}-{self.sort}-{self.rating}"

    @property
    def name(self) -> Label:
        return _NAMES[self.sort]

    @property
    def label(self) -> Label:
        name = msg("%(name)s-%(rating)s", name=self.name, rating=self.rating) if self.rating else self.name
        return qualified(name, PERSONA[self.victim] if self.victim else "")

    @property
    def written(self) -> str:
        return f"{self.trigger} {in_english(self.label)}"


def _bare(name: str) -> str:
    """An IC's name without the words that a page puts around it, as in “Probe IC Rating 4”."""
    padding = {"ic", "ci", "rating", fold(str(msg("Rating")))}
    return " ".join(word for word in re.findall(r"[^\W_]+", name) if fold(word) not in padding)


def _spellings(*names: Mapping[str, Label]) -> dict[str, str]:
    """The names that a step may be typed under: English, as a sheaf is stored, and the reader's language."""
    return {_bare(word(name)): key for each in names for key, name in each.items() for word in (in_english, str)}


def _step(line: str, sorts: Mapping[str, str]) -> TriggerStep:
    if not (found := _STEP.fullmatch(line)):
        raise RuleError(msg("“%(line)s” should be a tally and what it sets off, as in “4 Probe-4”.", line=line[:60]))
    sort = read_name(_bare(found[2]) or found[2], sorts, msg("IC or alert"))
    if sort in IC and not 0 < int(found[3] or 0) <= 30:
        raise RuleError(msg("Give %(name)s a rating from 1 to 30, as in “%(name)s-5”.", name=_NAMES[sort]))
    if not 0 < int(found[1]) <= _HIGHEST_TRIGGER:
        raise RuleError(msg("A trigger step is from 1 to %(most)s.", most=_HIGHEST_TRIGGER))
    victim = read_name(found[4] or "bod", _spellings(PERSONA), msg("persona rating")) if sort in CRIPPLING else ""
    return TriggerStep(int(found[1]), sort, int(found[3] or 0) * (sort in IC), victim)


def read_sheaf(text: str) -> list[TriggerStep]:
    lines = [line.strip() for line in re.split(r"[\n,;]", text) if line.strip()]
    try:
        if len(lines) > _MOST_STEPS:
            raise RuleError(msg("A sheaf holds %(most)s steps at most.", most=_MOST_STEPS))
        sorts = _spellings(_NAMES, _ALIASES)
        steps = sorted((_step(line, sorts) for line in lines), key=lambda step: step.trigger)
        if len({step.key for step in steps}) < len(steps):
            raise RuleError(msg("The same IC is twice at one step. Move one to the next."))
    except RuleError as error:
        raise RuleError(error.message, FIELD) from None
    return steps


def generated_sheaf(colour: int, value: int, source: Random, *, four_types: bool) -> list[TriggerStep]:
    """`colour` counts from 0 for Blue. Ratings near the Security Value are our own choice."""
    watching = ["probe"] if four_types else ["probe", "scramble", "tar-baby"]
    hunting = ["killer", "sparky"] if four_types else ["killer", "crippler", "blaster", "ripper", "sparky"]
    sorts = [
        "probe",
        *source.choices(watching, k=source.randint(1, 2)),
        PASSIVE,
        "killer",
        *source.choices(hunting, k=source.randint(0, 1)),
        ACTIVE,
        "lethal-black" if colour > 1 or four_types else "non-lethal-black",
        DECKER,
    ]
    steps, trigger = [], 0
    for sort in sorts:
        trigger += source.randint(1, 3) + 4 - colour
        rating = max(1, value + source.randint(-1, 1)) * (sort in IC)
        steps.append(TriggerStep(trigger, sort, rating, source.choice(list(PERSONA)) if sort in CRIPPLING else ""))
    return steps
