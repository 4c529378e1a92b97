"""The karma and nuyen left in a save that is still being built. Only older versions of Chummer store them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from math import ceil

from rules.engine.base import limits
from rules.engine.base.parsing import fold
from rules.engine.base.text import karma_text, msg, nuyen_text
from rules.engine.character.build import Build
from rules.engine.character.sheet import Sheet
from rules.engine.content.definitions import KNOWLEDGE, SkillDefinition
from rules.engine.content.library import Library
from rules.files.chummer.body import level_of, natural
from rules.files.chummer.effects.aims import sort_of
from rules.files.chummer.effects.conditions import is_for_play
from rules.files.chummer.effects.improvements import Improvements
from rules.files.chummer.effects.words import GUID
from rules.files.chummer.goods.costs import total_cost
from rules.files.chummer.save.node import Node
from rules.files.chummer.save.tally import Tally
from rules.files.chummer.skills import SkillReader
from rules.files.chummer.story import in_cents
from rules.sr5_sra.building.lifestyles import homes_of

_GOODS = ("cyberwares/cyberware", "armors/armor", "weapons/weapon", "gears/gear", "drugs/drug", "vehicles/vehicle")
_NUYEN_FOR_KARMA, _SCHOOLING = 2_000, 10_000
# By Chummer's stock settings: for a build method, and for one at a power level.
_BUDGETS = {
    **{("karma", ""): 800, ("karma", "prime"): 1000, ("lifemodule", ""): 750},
    **{("", ""): 25, ("", "street"): 13, ("", "prime"): 35},
}
_BONDING = {"power": 6, "weapon": 3, "alchemical": 3, "disenchanting": 3}
_METAMAGIC_FOCI = ("centering", "flexible", "masking", "spell shaping")


def with_balances(
    sheet: Sheet,
    save: Node,
    rows: dict[str, Node],
    improvements: Improvements,
    skills: SkillReader,
    tally: Tally,
) -> Build:
    build = sheet.build
    if save.flag("created"):
        return build
    tally.notes.insert(0, msg("It was still being built in Chummer. It enters play with the karma and nuyen left."))
    if save.has("buildkarma") or not save.has("startingnuyen"):
        return build
    bill = CreationCosts(sheet.rules.library, save, rows, improvements, skills)
    karma, nuyen = bill.karma_left(), bill.nuyen_left() - sum(home.price for home in homes_of(sheet).values())
    if not GUID.fullmatch(save.text("settings")):
        note = msg(
            "Its Chummer settings are not in the save, so it is taken to start with %(karma)s.",
            karma=karma_text(bill.budget),
        )
        tally.notes.append(note)
    for left, worded in ((karma, karma_text), (nuyen, nuyen_text)):
        if left < 0:
            tally.notes.append(msg("It has spent %(amount)s too much, and so has none left.", amount=worded(-left)))
    nuyen = in_cents(max(Decimal(0), min(nuyen, Decimal(limits.NUYEN))))
    return replace(build, karma=max(0, min(karma, limits.KARMA)), nuyen=nuyen)


@dataclass(slots=True)
class CreationCosts:
    """At Chummer's standard prices, whatever the table's house rules."""

    library: Library
    save: Node
    rows: dict[str, Node]
    improvements: Improvements
    skills: SkillReader

    @property
    def _method(self) -> str:
        return self.save.word("buildmethod") if self.save.word("buildmethod") in ("karma", "lifemodule") else ""

    @property
    def budget(self) -> int:
        return _BUDGETS.get((self._method, level_of(self.save)), _BUDGETS[self._method, ""])

    def nuyen_left(self) -> Decimal:
        """Before its lifestyles."""
        save = self.save
        given = self.improvements.total(["nuyen"], "") + self.improvements.total(["nuyen"], "stolen")
        left = save.number("startingnuyen") + _NUYEN_FOR_KARMA * save.number("nuyenbp") + given
        left -= sum(total_cost(node) for path in _GOODS for node in save.all(path))
        left -= _SCHOOLING * sum(grade.flag("schooling") for grade in save.all("initiationgrades/initiationgrade"))
        return left

    def karma_left(self) -> int:
        spent = (*self._attributes(), *self._skills(), *self._qualities(), *self._contacts(), *self._magic())
        return self.budget - self.save.whole("metatypebp") - self.save.whole("nuyenbp") - sum(spent)

    def _changes(self, sort: str, names: tuple[str, ...]) -> list[Node]:
        nodes = (node for name in {*names, ""} for node in self.improvements.listed(sort, name))
        return [node for node in nodes if node.flag("enabled", default=True) and not is_for_play(node)]

    def _priced(self, ratings: range, factor: int, sorts: tuple[str, ...], names: tuple[str, ...]) -> int:
        """`sorts` and `names` say which improvements change the price."""
        cost = Decimal(factor * sum(ratings))
        for node in (node for sort in sorts if ratings for node in self._changes(f"{sort}karmacost", names)):
            low, high = node.whole("min"), node.whole("max") or limits.RATING
            cost += node.number("val") * sum(low <= rating <= high for rating in ratings)
        for node in (node for sort in sorts if ratings for node in self._changes(f"{sort}karmacostmultiplier", names)):
            cost = min(cost * node.number("val", 0, 1000) / 100, Decimal(limits.KARMA))
        return ceil(cost)

    def _attributes(self) -> Iterator[int]:
        for key, row in self.rows.items():
            lost = sum(
                node.whole("min", -limits.RATING, limits.RATING)
                for node in self.improvements.enabled("attribute", key)
                if node.word("improvementsource").startswith("essenceloss")
            )
            rating = natural(row, self.improvements) + max(lost, -row.whole("metatypemin"))
            yield self._priced(_top(rating, row), 5, ("attribute",), (key,))

    def _skills(self) -> Iterator[int]:
        for node, skill, rating in self.skills.rows:
            category = fold(node.line("type", "skillcategory") or _category_of(skill))
            names = (node.name or skill.name, category)
            if skill.is_group:
                yield self._priced(_top(rating, node), 5, ("skillgroup", "skillgroupcategory"), names)
                continue
            sort, factor = ("knowledgeskill", 1) if skill.category == KNOWLEDGE else ("activeskill", 2)
            yield self._priced(_top(rating, node), factor, (sort, "skillcategory"), names)
            if node.flag("buywithkarma") or (self._method and skill.category != KNOWLEDGE):
                bought = sum(not spec.flag("free") for spec in node.all("specs/spec"))
                yield bought * self._priced(range(1, 2), 7, ("skillcategoryspecialization",), names)

    def _qualities(self) -> Iterator[int]:
        is_changeling = any(sort_of(node) == "metageneticlimit" for node in self.improvements.nodes)
        metagenic = 0
        for node in self.save.all("qualities/quality"):
            if node.word("qualitysource") in ("", "selected", "lifemodule") and node.flag(
                "contributetobp", default=True
            ):
                if is_changeling and (node.flag("metagenic") or node.flag("metagenetic")):
                    metagenic += node.whole("bp")
                else:
                    yield node.whole("bp")
        yield int(metagenic == 1)
        for art in self.save.all("martialarts/martialart"):
            techniques = len(art.all("martialarttechniques/martialarttechnique"))
            yield 0 if art.flag("isquality") else (art.whole("cost") or 7) + 5 * max(0, techniques - 1)

    def _contacts(self) -> Iterator[int]:
        save, points = self.save, 0
        free = {node.word("improvedname") for node in self.improvements.nodes if sort_of(node) == "contactmakefree"}
        for node in save.all("contacts/contact"):
            is_free = node.flag("free") or node.word("guid") in free
            if node.word("type") in ("", "contact") and not is_free:
                cost = (
                    node.whole("connection") + node.whole("loyalty") + node.flag("family") + 2 * node.flag("blackmail")
                )
                if node.flag("group"):
                    yield cost
                else:
                    points += cost
        usual = natural(self.rows["CHA"], self.improvements) * (6 if level_of(save) == "prime" else 3)
        yield max(0, points - (save.whole("contactpoints") or usual))

    def _magic(self) -> Iterator[int]:
        save = self.save
        for path, limit, price in (("spells/spell", "spelllimit", 5), ("complexforms/complexform", "cfplimit", 4)):
            learnt = sum(not node.flag("freebonus") and node.whole("grade") == 0 for node in save.all(path))
            yield price * max(0, learnt - save.whole(limit))
        yield 5 * save.whole("magsplitadept") * (save.flag("adept") and save.flag("magician"))
        yield sum(spirit.whole("services") for spirit in save.all("spirits/spirit"))
        for grade in save.all("initiationgrades/initiationgrade"):
            tenths = 10 - sum(map(grade.flag, ("group", "ordeal", "schooling")))
            yield ceil(Decimal(10 + 3 * grade.whole("grade")) * tenths / 10)
        for path in ("gears/gear", "gears/gear/children/gear", "armors/armor/gears/gear"):
            for focus in (node for node in save.all(path) if node.flag("bonded")):
                name = focus.word("name")
                factor = 3 if name.startswith(_METAMAGIC_FOCI) else _BONDING.get(name.partition(" ")[0], 2)
                yield factor * focus.whole("rating")


def _top(rating: int, node: Node) -> range:
    """The ratings that were bought with karma."""
    return range(max(0, rating - node.whole("karma", -limits.RATING, limits.RATING)) + 1, rating + 1)


def _category_of(skill: SkillDefinition) -> str:
    return skill.key if skill.category == KNOWLEDGE else f"{skill.category} active"
