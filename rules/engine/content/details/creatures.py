"""The figures of spirits, sprites and critters, which may go by their Force."""

from typing import Annotated

from pydantic import Field

from rules.engine.base import limits
from rules.engine.base.schema import Schema, switch, whole, words

_Name = Annotated[str, words(limits.NAME)]
_Key = Annotated[str, words(4 * limits.NAME)]
_MOST = 100


class ByForce(Schema):
    """So many halves of the Force, rounded up, and a fixed part."""

    halves: Annotated[int, whole(-20, 20)] = 0
    plus: Annotated[int, whole(-100, 100)] = 0

    def at(self, force: int) -> int:
        return -(-force * self.halves // 2) + self.plus


class CreatureSkill(Schema):
    key: _Key
    rating: ByForce
    detail: _Name = ""
    """Its specialization, or the name of a freely named skill."""


class Trait(Schema):
    """A power, quality, implant or complex form that it is born with."""

    name: _Name
    entry_id: _Name = ""
    subject: _Key = ""
    rating: ByForce | None = None


class NaturalWeapon(Schema):
    name: _Name
    damage: ByForce
    adds_strength: Annotated[bool, switch()] = False
    harm: _Name = "P"
    ap: ByForce = ByForce()
    reach: Annotated[int, whole(-10, 10)] = 0


class Creature(Schema):
    attributes: Annotated[dict[_Name, ByForce], Field(max_length=limits.NAMES)]
    initiative: ByForce | None = None
    """Its score before the dice, where that is not Reaction + Intuition."""
    initiative_dice: Annotated[int, whole(1, 5)] = 1
    armour: ByForce = ByForce()
    reach: Annotated[int, whole(-10, 10)] = 0
    movement: Annotated[dict[_Name, _Name], Field(max_length=limits.NAMES)] = {}
    """Under `walk`, `run` and `sprint`, its rates on the ground, in water and in the air, such as `2/1/0`."""
    skills: Annotated[tuple[CreatureSkill, ...], Field(max_length=_MOST)] = ()
    traits: Annotated[tuple[Trait, ...], Field(max_length=_MOST)] = ()
    optional_traits: Annotated[tuple[Trait, ...], Field(max_length=_MOST)] = ()
    weapons: Annotated[tuple[NaturalWeapon, ...], Field(max_length=limits.NAMES)] = ()

    @property
    def has_force(self) -> bool:
        return any(figure.halves for figure in self.attributes.values())

    def attributes_at(self, force: int) -> dict[str, int]:
        """An attribute that it has at all is never below 1."""
        return {key: min(limits.RATING, max(1, figure.at(force))) for key, figure in self.attributes.items()}

    def initiative_at(self, force: int) -> int:
        attributes = self.attributes_at(force)
        return self.initiative.at(force) if self.initiative else attributes.get("REA", 0) + attributes.get("INT", 0)


class Critter(Schema):
    """A creature that a GM can add as an NPC."""

    id: _Name
    name: _Name
    category: _Name = ""
    book: _Name = ""
    page: Annotated[int, whole(0, 9999)] = 0
    figures: str
    """A `Creature` as JSON. Hundreds are loaded and few are ever met, and text takes a tenth of the memory."""

    @property
    def creature(self) -> Creature:
        return Creature.model_validate_json(self.figures)
