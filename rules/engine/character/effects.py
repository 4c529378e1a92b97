"""Turns the effects of a character's possessions into terms."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace

from rules.engine.base import limits
from rules.engine.base.terms import Term
from rules.engine.base.text import Label, msg
from rules.engine.character.bonus import Bonus, beaten_among, bonuses_of
from rules.engine.character.fitting import holds_of
from rules.engine.character.limbs import is_unplugged, limb_pairs
from rules.engine.character.nesting import hosts_of
from rules.engine.content.entries import SUBJECT, Entry
from rules.engine.content.links.grants import given_by, with_given
from rules.engine.content.links.lending import LENT_QUARTERS, Loan, loans
from rules.engine.content.possessions import Possession

WORN = "worn"
LOCAL = ("weapon:", "limb:", "limb_base:", "vehicle:", "vehicle_base:")
"""Targets that belong to one possession: the one that has the effect, or its host."""
_AIMED = ("weapon:accuracy", "weapon:dice", "weapon:recoil", "weapon:reach")
"""The targets that an effect can aim at weapons of a sort."""


def local(target: str, key: str) -> str:
    return f"{target}@{key}"


def suspender(ids: Collection[str], possessions: Mapping[str, Possession]) -> Possession | None:
    """The possession beside which an entry's effects do not count, even while it is switched off."""
    return next((i for i in possessions.values() if (i.entry.replaces or i.entry.id) in ids), None) if ids else None


class Bonuses:
    """The effects of everything that is switched on, by target."""

    def __init__(
        self,
        possessions: Mapping[str, Possession],
        innate: Possession | None = None,
        powers: Collection[Entry] = (),
        accessory_cap: Callable[["Bonuses"], int] | None = None,
    ) -> None:
        """`powers` are the library's, which a focus can hold.

        `accessory_cap` gives the most armour that accessories can add, in a system that has such a rule.
        """
        self.powers, self._possessions = powers, possessions
        self._by_target: dict[str, list[Bonus]] = defaultdict(list)
        for bonus in bonuses_of("", innate) if innate else ():
            if not suspender(bonus.suspended_by, possessions):
                self._by_target[bonus.target].append(bonus)
        self._halves: dict[tuple[str, ...], list[Bonus]] = defaultdict(list)
        self._fitted: list[Bonus] = []
        for key, item in possessions.items():
            if (
                item.entry.effects or item.entry.includes or (item.grade and item.grade.effects)
            ) and not item.entry.consumable:
                self._add(key, item, possessions)
        for (target, *_), halves in self._halves.items():
            # A pair is worth its weaker half.
            if pairs := sorted(halves, key=lambda bonus: -abs(bonus.value))[1::2]:
                self._by_target[target] += pairs
        self.loans: dict[str, Loan] = {}
        if points := {bonus.owner: bonus.value for bonus in self.on([LENT_QUARTERS]) if bonus.owner}:
            self._lend(possessions, points)
        if self._fitted:
            room = accessory_cap(self) - self.total("armour_accessory") if accessory_cap else limits.DICE
            self._stack(possessions, max(0, room))
        if aimed := [bonus for target in _AIMED for bonus in self._by_target.pop(target, ()) if bonus.for_weapons]:
            self._aim(aimed, with_given(possessions, innate))

    def _stack(self, possessions: Mapping[str, Possession], room: int) -> None:
        """Fitted armour counts only over its own piece, and only if they are the best outfit that is worn.

        It can add `room` at most. Of two outfits that protect as well, the lighter is the better.
        """
        pieces = self._by_target["armour"]
        worth: dict[str, int] = defaultdict(int)
        for bonus in (bonus for bonus in pieces if bonus.side and not bonus.condition):
            worth[bonus.side] += bonus.value
        over = {
            key: [b for b in self._fitted if b.subject == possessions[key].entry.name and b.owner != key]
            for key in worth
        }
        backing = {key: sum(bonus.value for bonus in bonuses) for key, bonuses in over.items()}
        best = max(worth, key=lambda key: (worth[key] + min(room, backing[key]), -backing[key]), default="")
        if backing.get(best):
            place = next(place for place, bonus in enumerate(pieces) if bonus.side == best and not bonus.condition)
            pieces[place] = replace(pieces[place], backing=min(room, backing[best]))
            for bonus in over[best]:
                self._by_target[bonus.target].append(bonus)

    def _aim(self, bonuses: list[Bonus], possessions: Mapping[str, Possession]) -> None:
        for key, item in possessions.items():
            for bonus in bonuses if item.entry.skill else ():
                if holds_of(bonus.for_weapons, item.entry):
                    self._by_target[local(bonus.target, key)].append(bonus)

    def _arm(self, key: str, item: Possession) -> None:
        """A built-in weapon has its own accessories."""
        for weapon_key, weapon in given_by(key, item).items():
            for bonus in bonuses_of(key, weapon) if weapon.entry.skill else ():
                if bonus.target.startswith(LOCAL):
                    self._by_target[local(bonus.target, weapon_key)].append(bonus)

    def _lend(self, possessions: Mapping[str, Possession], points: Mapping[str, int]) -> None:
        self.loans = loans(possessions, points, self.powers)
        raised = self.loans.keys() - points.keys()
        for bonuses in self._by_target.values():
            bonuses[:] = (bonus for bonus in bonuses if bonus.owner not in raised)
        for key, loan in self.loans.items():
            for bonus in bonuses_of(key, loan.power) if loan.power.active else ():
                self._by_target[bonus.target].append(replace(bonus, label=loan.label))

    def _add(self, key: str, item: Possession, possessions: Mapping[str, Possession]) -> None:
        is_on = item.active and item.bonded and all(_passes_on(host, item) for host in hosts_of(possessions, item))
        is_on = is_on and not is_unplugged(item)
        if any(part.skill and (part.effects or part.includes) for part in item.entry.includes):
            self._arm(key, item)
        for bonus in bonuses_of(key, item):
            if bonus.worn_with == SUBJECT:
                self._fitted += [bonus] * is_on
                continue
            if bonus.worn_with and not any(i.active and i.entry.name == bonus.worn_with for i in possessions.values()):
                continue
            if bonus.is_idle or (bonus.pair and not is_on) or suspender(bonus.suspended_by, possessions):
                continue
            if bonus.per_limb_pair:
                bonus = replace(bonus, value=bonus.value * limb_pairs(possessions))
            is_local = bonus.target.startswith(LOCAL) and not bonus.for_weapons
            if bonus.pair and not is_local:
                copies = range(min(item.quantity, limits.RATING))
                self._halves[bonus.target, bonus.pair, bonus.condition] += (replace(bonus) for _ in copies)
            elif not is_local:
                if is_on:
                    tied = _with_its_piece(bonus, possessions)
                    self._by_target[tied.target].append(tied)
            elif item.entry.skill or not item.host:
                # A holstered gun keeps its sights.
                self._by_target[local(bonus.target, key)].append(bonus)
            elif item.active:
                self._by_target[local(bonus.target, item.holder)].append(bonus)

    def as_lent(self, possessions: Mapping[str, Possession]) -> Mapping[str, Possession]:
        """The possessions, with each power at the level that foci raise it to.

        A power that comes only from a focus is listed under that focus's key.
        """
        return {**possessions, **{key: loan.power for key, loan in self.loans.items()}} if self.loans else possessions

    @property
    def targets(self) -> Iterable[str]:
        return self._by_target.keys()

    def on(self, targets: Iterable[str]) -> list[Bonus]:
        return [bonus for target in targets for bonus in self._by_target.get(target, ())]

    def terms(self, *targets: str, conditions: Collection[str] | None = None) -> list[Term]:
        """A bonus that is beaten is listed but not counted.

        So is one that depends on the situation, unless `conditions` say which situations hold: a roll shows the
        others as switches.
        """
        if not (bonuses := self.on(targets)):
            return []
        bonuses = [bonus for bonus in bonuses if bonus.reaches(targets)]
        holding = [bonus for bonus in bonuses if not bonus.condition or bonus.condition in (conditions or ())]
        beaten = beaten_among(holding)
        terms = []
        for bonus in bonuses if conditions is None else holding:
            ignored: Label = ""
            if bonus.condition and conditions is None:
                ignored = msg("only: %(situation)s", situation=bonus.situation)
            elif winner := beaten.get(bonus):
                ignored = msg("does not stack with %(other)s", other=winner.label)
            terms.append(Term(bonus.label, bonus.value, ignored=ignored))
        return terms

    def attribute_terms(self, key: str, natural: int, conditions: Collection[str]) -> list[Term]:
        """A spell or an injury can take an attribute to 0, but a quality cannot."""
        if not (terms := self.terms(f"attribute:{key}", conditions=conditions)):
            return []
        penalties = (bonus for bonus in self.on([f"attribute:{key}"]) if bonus.value < 0 and not bonus.condition)
        owned = ((self._possessions.get(bonus.owner), bonus.value) for bonus in penalties)
        lost = -sum(value for item, value in owned if item and item.entry.kind == "quality")
        room = max(0, natural - 1) + sum(term.value for term in terms if term.value > 0 and not term.ignored)
        return [*terms, Term(msg("A quality cannot take it below 1"), lost - room)] if lost > room else terms

    def dice(self, targets: Collection[str], conditions: Collection[str]) -> list[Term]:
        """The terms that a pool gets.

        Armour bonuses compete only with each other, not with the pool's other bonuses.
        """
        armour = self.terms("armour", conditions=conditions) if "armour" in targets else []
        return [*self.terms(*(target for target in targets if target != "armour"), conditions=conditions), *armour]

    def total(self, target: str, conditions: Collection[str] = ()) -> int:
        if target not in self._by_target:
            return 0
        return int(sum(term.value for term in self.terms(target, conditions=conditions) if not term.ignored))


def _passes_on(host: Possession, part: Possession) -> bool:
    """What is in a drone's arm or its sensors does nothing for its owner, nor does what is in an unplugged limb."""
    is_fixture = part.entry.kind == "implant" or (part.entry.kind == "gear" and part.entry.needs_host)
    return host.active and not is_unplugged(host) and not (is_fixture and host.entry.kind == "vehicle")


def _with_its_piece(bonus: Bonus, possessions: Mapping[str, Possession]) -> Bonus:
    """Ties an armour bonus to its piece, so that only the best piece and its own modifications count."""
    if bonus.target != "armour" or bonus.group not in ("", WORN) or bonus.value <= 0:
        return bonus
    item = possessions[bonus.owner]
    for key in (bonus.owner, item.host):
        if key in possessions and any(effect.group == WORN for effect in possessions[key].entry.effects):
            return replace(bonus, group=WORN, side=key)
    if item.entry.kind != "armour-mod" or not (host := possessions.get(item.host)):
        return bonus
    # Its host is an accessory, or has no armour of its own.
    targets = [effect.target for effect in host.entry.effects if effect.target in ("armour", "armour_accessory")]
    return replace(bonus, target=targets[0]) if targets else replace(bonus, group=WORN, side=item.host)
