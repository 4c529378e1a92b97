"""The one protocol through which the product asks a game system anything."""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Protocol

from rules.core.advancement import Quote
from rules.core.build import Build
from rules.core.definitions import AttributeDefinition, Customs, Metatype, Rule, SkillCategory, SkillDefinition
from rules.core.dice import Dice, TypedDice, dice_for
from rules.core.entries import Entry
from rules.core.errors import RuleError
from rules.core.fields import Field, Option, Values
from rules.core.fighting import Fighting
from rules.core.findings import Finding
from rules.core.house_rules import HouseRules, Preset, Setting
from rules.core.joint import Joint, Mode, Progress
from rules.core.kinds import Kind, Stat
from rules.core.odds import Odds
from rules.core.possessions import Grade, Possession
from rules.core.pricing import Pricing
from rules.core.rolls import Amendment, Declaration, Offer, Outcome, Prepared, Result
from rules.core.sheet import Sheet
from rules.core.terms import Total
from rules.core.text import Label


@dataclass(frozen=True, slots=True)
class Step:
    """A page of the builder. Each panel is a template under `characters/`."""

    key: str
    name: Label
    panels: tuple[str, ...]


@dataclass(frozen=True, kw_only=True)
class Choice(Field):
    """A builder decision that is not a rating or a possession, such as a magic path."""

    step: str
    in_grid: bool = False
    """Its options are laid out side by side, with their details."""
    names_a_skill: bool = False
    """Its options depend on the build, so `System.choices` gives them."""
    advances: bool = False
    """It is a number that karma raises in play, a step at a time."""


@dataclass(frozen=True, slots=True)
class Content:
    """A system's fixed data."""

    settings: Mapping[str, Setting]
    attributes: Mapping[str, AttributeDefinition]
    metatypes: Mapping[str, Metatype]
    skill_categories: Mapping[str, SkillCategory]
    skills: Mapping[str, SkillDefinition]
    kinds: Mapping[str, Kind]
    stats: Mapping[str, Stat]
    damage: Stat
    """How an entry's damage is written."""
    grades: Mapping[str, Grade]
    """The first is the usual one."""
    catalogue: Mapping[str, Entry]
    choices: Mapping[str, Choice]
    steps: Mapping[str, Step]
    reference: Mapping[str, Rule]
    archetypes: Mapping[str, Mapping[str, Any]]
    """Character files, by key."""
    free_roll_fields: tuple[Field, ...]
    joint_fields: Mapping[Mode, tuple[Field, ...]]
    """What starting each kind of larger test asks for."""
    usual_test: str
    """The one that a GM most often asks of everyone."""
    toll_figure: str
    """The figure that implants use up."""
    seldom_tests: Collection[str] = ()
    """The general tests that are kept off the first page of the sheet."""
    presets: tuple[Preset, ...] = ()
    pools: Collection[str] = ()
    """The keys of the pools of points that are no attribute's."""


class System(Hashable, Protocol):
    key: str
    name: Label
    short_name: str
    converts_to: str
    """The key of the system that a copy of its runners can be converted to, if any."""
    credit: Label
    dice_hint: Label
    """How to read a pool's button."""
    bounds_hint: Label
    """How to read `metatype_table`."""
    essence_name: Label
    """What an implant uses up."""
    content: Content
    fighting: Fighting

    def sheet(self, build: Build, rules: HouseRules) -> Sheet: ...

    def pricing(self, sheet: Sheet) -> Pricing: ...

    def price_of(self, sheet: Sheet, item: Possession) -> Label: ...

    def why_barred(self, sheet: Sheet, entry: Entry) -> Label:
        """Why taking it would raise a finding, at its lowest rating; empty if it would not."""

    def ruled(self, entry: Entry, rules: HouseRules) -> Entry:
        """With the figures that house rules give it."""

    def earned(self, build: Build, karma: int) -> Build:
        """With whatever else earning that much changes."""

    def describe_attack(self, sheet: Sheet, key: str) -> Label:
        """The damage of a possession, worked out for this runner."""

    def sale_fields(self, sheet: Sheet) -> Sequence[Field]: ...

    def sale_share(self, sheet: Sheet, values: Values) -> Total:
        """What a buyer pays, in percent of the list price."""

    def findings(self, sheet: Sheet, pricing: Pricing) -> list[Finding]: ...

    def summary(self, sheet: Sheet, pricing: Pricing) -> dict[str, Any]:
        """The `essence` and `derived` keys of `sheet --json`."""

    def weapon_summary(self, sheet: Sheet, key: str, test: Prepared | None) -> dict[str, Any]:
        """The `limit`, `damage` and `ap` of one of its `weapons`. `test` is the usual roll, if there is one."""

    def choices(self, sheet: Sheet, step: str = "") -> Sequence[Choice]:
        """The choices that this build is asked to make, on one step or on all. Each default is its present value."""

    def metatype_table(self, rules: HouseRules) -> Mapping[str, Sequence[tuple[str, Label]]]:
        """For each metatype, its bounds in words by attribute."""

    def metatype_fields(self, rules: HouseRules, metatype: Metatype) -> Sequence[Field]:
        """What describes a metatype besides its bounds, each with its present value as the default."""

    def common_tests(self, rules: HouseRules) -> Mapping[str, Label]:
        """The tests that every character at a table has, by key."""

    def from_file(self, build: Build, rules: HouseRules) -> Build:
        """Fills in what a character file may leave unsaid."""

    def entering_play(self, sheet: Sheet, pricing: Pricing, source: Dice) -> tuple[Build, Label]:
        """The draft as it starts play, with its balances, and what was rolled for that."""

    def effect_targets(self, rules: HouseRules, sheet: Sheet | None) -> Sequence[tuple[Label, Sequence[Option]]]:
        """What an effect can change, in groups. A sheet adds its freely named skills."""

    def settle(self, before: Build, after: Build, rules: HouseRules) -> Build:
        """Follows a builder change through, such as moving attributes with a new metatype's minimums."""

    def damaged(self, sheet: Sheet, track: str, boxes: int) -> Build:
        """The build after taking `boxes` of damage, or healing if that is negative."""

    def general_tests(self, sheet: Sheet) -> Sequence[str]:
        """The keys of the tests that are no `attribute:`, `skill:` or `possession:` test."""

    def roll_fields(self, sheet: Sheet | None, test: str, joint: Joint | None = None) -> Sequence[Field]:
        """With no sheet, those of a free roll."""

    def prepare(self, sheet: Sheet, test: str, options: Values, joint: Joint | None = None) -> Prepared:
        """An option that is left out has its default. An unknown test is a RuleError."""

    def prepare_free(self, options: Values, rules: HouseRules, joint: Joint | None = None) -> Prepared:
        """A test with no character behind it, from `content.free_roll_fields`."""

    def odds(self, test: Prepared) -> Odds: ...

    def resolve(self, test: Prepared, dice: Dice) -> Outcome: ...

    def offers(self, sheet: Sheet | None, result: Result) -> Iterable[Offer]: ...

    def follow_up(self, result: Result, offer: Offer, source: Dice) -> Amendment:
        """Takes one of `offers`. The caller pays its spend."""

    def retry_options(self, result: Result) -> Values | None: ...

    def opposed(self, result: Result, other: Result | None) -> Result:
        """One side of an opposed test, judged against the other as it now stands."""

    def progress(self, joint: Joint) -> Progress:
        """Of an extended test."""

    def declarations(self, sheet: Sheet) -> Sequence[Declaration]: ...

    def declared(self, sheet: Sheet, declaration: Declaration, values: Values) -> tuple[Build, Label]:
        """The build once it is paid for and done, and its line in the log."""

    def quote(self, sheet: Sheet, after: Build) -> Quote:
        """The price, in play, of becoming `after`."""

    def advance(self, sheet: Sheet, after: Build, source: Dice) -> tuple[Build, Result | None]:
        """`after` with what follows from buying it, and the roll that it called for."""


def house_rules_of(system: System, changes: Values | None = None, customs: Customs | None = None) -> HouseRules:
    content = system.content
    skills, metatypes = content.skills, content.metatypes
    if customs:
        skills = {**skills, **{row.key: row.in_place_of(skills.get(row.key)) for row in customs.skills}}
        metatypes = {**metatypes, **{row.key: row.in_place_of(metatypes.get(row.key)) for row in customs.metatypes}}
    return HouseRules(content.settings, skills, metatypes, changes or {})


def roll(system: System, test: Prepared, typed_dice: str, source: Random) -> Result:
    if test.barred:
        raise RuleError(test.barred, test.barred_field)
    dice = dice_for(typed_dice, source)
    outcome = system.resolve(test, dice)
    dice.finish()
    return Result(test, outcome, typed=isinstance(dice, TypedDice))
