"""Which foci add dice to a test, how many each has left, and which can hold a spell (SR3-MAG-6, HR-34)."""

from collections.abc import Iterator
from dataclasses import dataclass

from rules.engine.base.fields import Field, Values, number_field, one_of
from rules.engine.base.terms import Term
from rules.engine.base.text import Label, msg
from rules.engine.character.build import Build
from rules.engine.character.sheet import Sheet
from rules.engine.character.state import FlagKey, KeyFamily, Until
from rules.engine.content.possessions import Possession
from rules.engine.dice.rolls import PreparedTest
from rules.engine.play.turns import is_fighting
from rules.engine.procedures.sustaining import HOLDS
from rules.sr3.content.entries import identity

RULE, ONE_FOCUS = "SR3-MAG-6", "one-focus-per-test"
FOCI, KEPT, EXPEND = "foci", "focus-dice-kept", "expend"
DRAWN = "focus-dice-drawn"
"""The option that says which focus dice a card's earlier roll took. Outside a fight, no turn records that."""
_USED = KeyFamily(FlagKey("turn.focus.", Until.NEXT_TURN))
"""By a focus's key, once it has given all its dice; by that key and a number, for a single die."""
_POWER, _SPIRIT, _EXPENDABLE, _SUSTAINING = "focus.power", "focus.spirit", "focus.expendable-spell", "focus.sustaining"
_TESTS = {_POWER: ("sorcery", "conjuring", "resist-drain"), _SPIRIT: ("conjuring",)}
_SPELL_FOCI = ("focus.specific-spell", "focus.spell-category")


@dataclass(frozen=True, slots=True)
class Focus:
    key: str
    item: Possession
    free: tuple[str, ...]
    """The name of a `_USED` flag for each die that it has left."""

    @property
    def sort(self) -> str:
        return identity(self.item.entry)

    @property
    def is_weapon(self) -> bool:
        return self.sort.startswith("focus.weapon")

    def marks(self, dice: int) -> tuple[str, ...]:
        """The names of the flags that record giving so many dice. A weapon focus is never used up."""
        if self.is_weapon or not dice:
            return ()
        return (_USED[self.key].name,) if dice == self.item.rating else self.free[:dice]


@dataclass(frozen=True, slots=True)
class Draw:
    """What foci give to one test."""

    terms: tuple[Term, ...]
    marks: tuple[str, ...]


def is_active(item: Possession) -> bool:
    """Whether it is a bonded focus that is switched on. An expendable focus never is: it is only carried."""
    return item.entry.kind == "focus" and item.active and item.bonded and identity(item.entry) != _EXPENDABLE


def _fits(item: Possession, test: str, options: Values) -> bool:
    sort = identity(item.entry)
    if sort in _SPELL_FOCI:
        return item.subject.casefold() in (options.get("spell"), options.get("category"))
    return bool(options.get("melee")) if sort.startswith("focus.weapon") else test in _TESTS.get(sort, ())


def _fitting(build: Build, test: str, options: Values) -> list[Focus]:
    """The one with most dice left first. A card says which `spell` is cast, and of what `category`."""
    foci = []
    drawn = str(options.get(DRAWN, "")).split("\n")
    for key, item in build.possessions.items():
        if is_active(item) and _fits(item, test, options):
            whole = _USED[key]
            dice = (
                () if whole.is_set(build) or whole.name in drawn else (_USED[f"{key}.{n}"] for n in range(item.rating))
            )
            foci.append(
                Focus(key, item, tuple(die.name for die in dice if not die.is_set(build) and die.name not in drawn))
            )
    return sorted(foci, key=lambda focus: -len(focus.free))


def _expendable(build: Build, test: str, options: Values) -> dict[str, Possession]:
    owned = build.possessions.items() if test == "sorcery" and "spell" in options else ()
    return {key: item for key, item in owned if item.active and identity(item.entry) == _EXPENDABLE}


def fields(sheet: Sheet, test: str, options: Values) -> Iterator[Field]:
    if foci := _fitting(sheet.build, test, options):
        together = {"all": msg("All that fit")} if len(foci) > 1 and not sheet.rules.on(ONE_FOCUS) else {}
        yield one_of(FOCI, msg("Foci"), {**together, **{f.key: f.item.label for f in foci}, "none": msg("None")})
    if most := sum(focus.item.rating for focus in foci if not focus.is_weapon):
        yield number_field(KEPT, msg("Focus dice to keep"), 0, 0, most, help=msg("For drain, or a later test."))
    if spare := _expendable(sheet.build, test, options):
        names = {key: item.label for key, item in spare.items()}
        yield one_of(EXPEND, msg("Use up a focus"), {"": msg("None"), **names})


def _why_left_out(focus: Focus, first: Focus) -> Label:
    if focus.is_weapon and focus is not first:
        return msg("a blow is struck with one weapon")
    is_rival = focus.sort == _SPIRIT and focus.item.subject.casefold() != first.item.subject.casefold()
    return msg("it is for another type of spirit") if is_rival else ""


def draw(sheet: Sheet, test: str, options: Values) -> Draw:
    foci, is_single = _fitting(sheet.build, test, options), sheet.rules.on(ONE_FOCUS)
    expended = _expendable(sheet.build, test, options).get(str(options.get(EXPEND)))
    picked = options.get(FOCI, foci[0].key if foci and is_single else "all")
    terms = [Term(expended.label, expended.rating, RULE)] if expended else []
    marks: list[str] = []
    to_keep = int(options.get(KEPT, 0))
    # Dice are kept in a power focus first, since those suit the most tests.
    for focus in sorted(foci, key=lambda focus: focus.sort != _POWER):
        label, left = focus.item.label, len(focus.free)
        first = next(each for each in foci if each.sort == focus.sort or (each.is_weapon and focus.is_weapon))
        if not left:
            terms.append(Term(label, focus.item.rating, RULE, ignored=msg("already used this turn")))
        elif is_single and picked != "none" and (expended or picked != focus.key):
            terms.append(Term(label, left, "HR-34", ONE_FOCUS, msg("one focus for each test")))
        elif picked == "all" and (cause := _why_left_out(focus, first)):
            terms.append(Term(label, left, RULE, ignored=cause))
        elif picked in (focus.key, "all"):
            kept = 0 if focus.is_weapon else min(left, to_keep)
            to_keep -= kept
            terms += [Term(label, left, RULE), Term(msg("Kept in %(focus)s", focus=label), -kept, RULE)]
            marks += focus.marks(left - kept)
    return Draw(tuple(terms), tuple(marks))


def lasting(build: Build, drawn: Draw) -> tuple[str, ...]:
    """The flags to store for the dice drawn. They last a turn, so none is stored outside a fight."""
    return drawn.marks if is_fighting(build) else ()


def after(test: PreparedTest | None) -> Values:
    """The options of a card's next roll, so that it cannot take the same dice."""
    return {DRAWN: "\n".join(test.traits)} if test and test.traits else {}


def free_to_hold(build: Build) -> dict[str, Possession]:
    """The empty sustaining foci, the smallest first."""
    foci = (
        (key, item)
        for key, item in build.possessions.items()
        if is_active(item) and identity(item.entry) == _SUSTAINING and HOLDS[key].of(build) not in build.possessions
    )
    return dict(sorted(foci, key=lambda pair: pair[1].rating))
