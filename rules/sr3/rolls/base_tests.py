"""What a sheet can roll, and the ways to get dice for it: the skill, a chip, or defaulting (SR3-SKL-5, SR3-POOL)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.engine.base.errors import RuleError
from rules.engine.base.parsing import fold
from rules.engine.base.terms import Term
from rules.engine.base.text import Label, msg, qualified
from rules.engine.character.effects import local
from rules.engine.character.sheet import Sheet, SkillLine
from rules.engine.play.moves import PLAIN, PLAIN_RESISTANCE
from rules.engine.play.turns import MODE
from rules.sr3.content.definitions import ASTRAL, RIGGING
from rules.sr3.content.entries import ACTIVESOFT, SKILLWIRES, in_use
from rules.sr3.rolls.effect_targets import GENERAL_NAMES
from rules.sr3.sheet.dice_pools import COMBAT, CONTROL, HACKING, INITIATE, SPELL
from rules.sr3.sheet.skills import MERGED, is_specialization, line_for, parent_of, rank_of, specializations_of
from rules.sr3.sheet.weapons import describe_attack

PERCEPTION, DODGE, SOAK, DRAIN, SPELLS, UNARMED = (
    f"test:{key}" for key in ("perception", "dodge", "resist-damage", "resist-drain", "resist-spells", "unarmed")
)
UNCAPPED, AS_VEHICLE = "uncapped-combat-pool", "rigger-vehicle-skill-physical"
CHIP = "chip"
_POOLS = {"sorcery": SPELL, "computer": HACKING, "aura-reading": INITIATE, "small-unit-tactics": ""}
_DRIVEN = ("athletics", "stealth", "diving")


@dataclass(frozen=True, slots=True)
class BaseTest:
    """A test before its options are applied."""

    name: Label
    attribute: str = ""
    key: str = ""
    """What its effect targets are named after."""
    skill: SkillLine | None = None
    specialization: str = ""
    weapon: str = ""
    detail: Label = ""
    pool: str = ""
    """The dice pool that can add to it."""
    resists: bool = False

    @property
    def dice_targets(self) -> tuple[str, ...]:
        return tuple(f"skill:{key}" for key in self._keys) if self.skill else (f"test:{self.key}",)

    @property
    def _keys(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((self.key, self.skill.key, self.skill.skill.base))) if self.skill else (self.key,)

    def tn_targets(self, sheet: Sheet) -> tuple[str, ...]:
        targets = [f"tn:{key}" for key in self._keys] + ["tn_all"] * (not self.resists)
        if self.skill:
            targets.append(f"tn_category:{self.skill.definition.category}")
        if self.weapon:
            targets += [
                local("weapon:tn", self.weapon),
                *["smartlink"] * bool(sheet.bonuses.on([local("weapon:smartgun", self.weapon)])),
            ]
        return tuple(targets)


@dataclass(frozen=True, slots=True)
class Basis:
    """One way to get the dice of a test."""

    dice: tuple[Term, ...]
    most_from_pool: int
    penalty: Term | None = None
    rank: int = 0

    @property
    def size(self) -> int:
        return int(sum(term.value for term in self.dice if not term.ignored))


_GENERAL = {
    PERCEPTION: BaseTest("", "INT"),
    DODGE: BaseTest("", pool=COMBAT),
    SOAK: BaseTest("", "BOD", pool=COMBAT, resists=True),
    DRAIN: BaseTest("", "WIL", pool=SPELL, resists=True),
    SPELLS: BaseTest("", "WIL", resists=True),
    "test:resist-toxins": BaseTest("", "BOD", resists=True),
    "test:memory": BaseTest("", "INT"),
}
SELDOM_TESTS = frozenset((DODGE, SPELLS, "test:resist-toxins", "test:memory"))


def general_tests(sheet: Sheet) -> list[str]:
    if not sheet.build.kind.has_body:
        return []
    return [key for key in _GENERAL if key != DRAIN or sheet.attributes["MAG"].value]


def base_test_of(sheet: Sheet, test: str) -> BaseTest:
    base = _base_test(sheet, test)
    return replace(base, pool=ASTRAL) if base.pool == COMBAT and ASTRAL in sheet.points else base


def _base_test(sheet: Sheet, test: str) -> BaseTest:
    family, _, key = test.partition(":")
    if family == "skill" and key in sheet.skills:
        return _skill_test(sheet, key)
    if family == "attribute" and key in sheet.attributes:
        return BaseTest(sheet.attributes[key].name, key)
    if test in _GENERAL:
        return replace(_GENERAL[test], name=GENERAL_NAMES[test], key=key)
    if test in (PLAIN, PLAIN_RESISTANCE):
        return BaseTest("", resists=test == PLAIN_RESISTANCE)
    if test == UNARMED:
        return replace(_skill_test(sheet, "unarmed-combat"), name=msg("Unarmed attack"))
    item = sheet.build.possessions.get(key) if family == "possession" else None
    if item and item.entry.skill in sheet.skills:
        base = _skill_test(sheet, item.entry.skill)
        assert base.skill
        names = {fold(item.entry.name), fold(item.entry.specialization)}
        better = (name for name, n in specializations_of(sheet, base.skill).items() if n > rank_of(base.skill))
        fitting = next((name for name in better if fold(name) in names), "")
        return replace(base, name=item.label, weapon=key, specialization=fitting, detail=describe_attack(sheet, key))
    raise RuleError(msg("This runner has no such test any more. Reload the sheet."))


def _skill_test(sheet: Sheet, key: str) -> BaseTest:
    asked = line_for(sheet, key)
    line = parent_of(sheet, asked)
    by_category = {"combat": COMBAT, "vehicle": CONTROL if MODE.of(sheet.build) == RIGGING else ""}
    pool = _POOLS.get(line.key, by_category.get(line.definition.category, ""))
    specialization = asked.skill.detail.rpartition(" / ")[2] if is_specialization(asked) else ""
    return BaseTest(asked.name, line.attribute, key.partition(":")[0], line, specialization, pool=pool)


def bases_of(sheet: Sheet, base: BaseTest) -> dict[str, Basis]:
    """The ways to get dice for a test, the usual one first."""
    if not base.skill:
        terms = sheet.attributes[base.attribute].total.terms if base.attribute else ()
        return {"": Basis(terms, most_from_pool=1000)}
    bases = dict(_own(sheet, base, base.skill))
    if not base.skill.definition.trained_only:
        bases |= sorted(_defaults(sheet, base, base.skill), key=lambda pair: _worth(pair[1]), reverse=True)
    usual = next((key for key in bases if key.startswith("vehicle:")), f"own:{base.specialization}")
    return {usual: bases[usual], **bases} if usual in bases else bases


def _worth(basis: Basis) -> tuple[bool, int, int]:
    return bool(basis.size), -int(basis.penalty.value if basis.penalty else 0), basis.size


def _trained(label: Label, rank: int, rule: str = "SR3-TEST-1", house_rule: str = "") -> Basis:
    return Basis((Term(label, rank, rule, house_rule),), rank, rank=rank)


def _own(sheet: Sheet, base: BaseTest, line: SkillLine) -> Iterator[tuple[str, Basis]]:
    if line.key in _DRIVEN and sheet.rules.on(AS_VEHICLE) and MODE.of(sheet.build) == RIGGING:
        vehicles = (each for each in sheet.skills.values() if each.definition.category == "vehicle" and each.known)
        for each in sorted(vehicles, key=lambda each: -rank_of(each)):
            yield f"vehicle:{each.key}", _trained(each.name, rank_of(each), "HR-41", AS_VEHICLE)
    wires = max((item.rating for item in in_use(sheet, SKILLWIRES)), default=0)
    chips = [chip for chip in in_use(sheet, ACTIVESOFT) if chip.subject in (line.key, base.key)]
    if chips and wires:
        yield CHIP, replace(_trained(chips[0].label, min(wires, chips[0].rating)), most_from_pool=0)
    if rank := rank_of(line):
        merged = sheet.rules.changed("merged-firearm-skills") * (line.key in MERGED)
        yield "own:", _trained(line.name, rank, house_rule=merged)
    # The best comes last, so that a step which several fit takes it.
    for name, rating in sorted(specializations_of(sheet, line).items(), key=lambda pair: pair[1]):
        yield f"own:{name}", _trained(qualified(line.name, name), rating, "SR3-SKL-3")


def _defaults(sheet: Sheet, base: BaseTest, line: SkillLine) -> Iterator[tuple[str, Basis]]:
    def defaulting(label: Label, dice: int, penalty: int, most: int) -> Basis:
        return Basis((Term(label, dice, "SR3-SKL-5"),), most, Term(msg("Defaulting"), penalty, "SR3-SKL-5"))

    group = line.definition.group
    related = (each for each in sheet.skills.values() if group and each.definition.group == group and each.known)
    for other in (each for each in related if each is not line and not each.skill.detail):
        if rank := rank_of(other):
            yield f"skill:{other.key}", defaulting(other.name, rank, 2, rank // 2)
        for name, rating in specializations_of(sheet, other).items():
            yield f"skill:{other.key}:{name}", defaulting(qualified(other.name, name), rating, 3, rank // 2)
    attribute = sheet.attributes[line.attribute]
    yield "attribute", defaulting(attribute.name, attribute.value, 4, 0)
    if base.pool == COMBAT and not rank_of(line) and sheet.rules.on(UNCAPPED):
        yield "pool", Basis((Term(msg("Combat Pool alone"), 0, "HR-16", UNCAPPED),), 1000)
