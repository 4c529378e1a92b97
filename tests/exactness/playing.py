"""Random moves, answers, spends, corrections, undos and voids on cards, through the real operations."""

from contextlib import suppress
from dataclasses import replace

from campaigns.operations import team
from characters.models import Card, Roll
from characters.operations.play import card_rulings, condition, follow_ups
from characters.operations.play.cards import take_step
from characters.play.card_table import CardTable, waiting_step
from characters.play.requests import MoveRequest, StepRequest
from rules.engine.base.errors import RuleError
from tests.cast import fresh
from tests.moves import people
from tests.moves.sr3 import people as sr3_people


class Evening:
    """A gunner, a magician and an NPC, each with a twin who takes only the boxes that are ticked by hand."""

    def __init__(self, table, random):
        self.table, self.random, self.gm = table, random, table.gm.actor
        self.fighters, self.twins = self._cast(), self._cast()
        for twin in self.twins:
            twin.table.row.characters.filter(pk=twin.pk).update(approval="submitted")
        self.targets, self.done = [*self.fighters], []

    def _cast(self):
        table = self.table
        if table.system.key == "sr3":
            magician = sr3_people.mage(table, "Manabolt", "Heal", "Armor", force=3)
            return [sr3_people.gunner(table, impact=2), magician, sr3_people.gunner(table, automatic=True, ballistic=4)]
        rounds = people.stock("ammunition", "APDS", quantity=20)
        magician = people.mage(table, "Manabolt", "Stunbolt", "Heal", "Armor", armour=6)
        return [people.gunner(table, rounds, armour=12), magician, people.gunner(table, armour=9, automatic=True)]

    def act(self):
        actions = [self.start, self.answer] * 4 + [self.correct, self.undo, self.spend, self.hurt] * 2
        action = self.random.choice([*actions, self.void, self.refresh])
        with suppress(RuleError):
            if action():
                self.done.append(action.__name__)

    @property
    def cards(self):
        return [card for card in Card.objects.order_by("pk") if not card.state.is_void]

    def _take_step(self, who, request):
        runner = fresh(next(fighter for fighter in self.targets if fighter.pk == who))
        typed = {}
        for field in waiting_step(runner, request, is_gm=True).step.fields:
            if field.key == "target" and (others := [o for o in field.options if o.value not in ("0", "")]):
                typed[field.key] = self.random.choice(others).value
            elif field.key in ("spend", "mode", "load", "way") and self.random.random() < 0.4:
                typed[field.key] = self.random.choice(field.options).value
            elif field.key == "pool-dice":
                typed[field.key] = str(self.random.randint(0, min(2, field.maximum)))
        return take_step(self.gm, who, replace(request, answers=typed), self.random)

    def start(self):
        fighter = self.random.choice(self.fighters)
        moves = [move for group in fighter.groups.values() for row in group.moves for move in (row, *row.also)]
        harmful = [move for move in moves if move.key.startswith(("attack", "cast"))]
        return self._take_step(fighter.pk, MoveRequest(self.random.choice(moves + harmful * 2).key))

    def _pick(self, *kinds):
        lines = [(card, line) for card in self.cards for line in card.state.lines if line.kind in kinds]
        return self.random.choice(lines) if lines else (None, None)

    def answer(self):
        card, line = self._pick("ask")
        return card and self._take_step(line.who, StepRequest(card.pk, line.key))

    def correct(self):
        card, line = self._pick("roll", "number")
        value = None if not card or line.corrected else max(0, line.value + self.random.randint(-3, 3))
        return card and card_rulings.correct(self.gm, card.table_id, card.pk, line.key, value, self.random)

    def undo(self):
        card, line = self._pick("effect")
        return card and card_rulings.set_undone(
            self.gm, card.table_id, card.pk, line.key, self.random, undone=not line.undone
        )

    def _rolls(self):
        return list(Roll.objects.filter(voided=False).exclude(card=None).order_by("pk"))

    def spend(self):
        if offers := [(roll, offer) for roll in self._rolls() for offer in roll.result.offers]:
            roll, offer = self.random.choice(offers)
            return follow_ups.follow_up(self.gm, roll.table_id, roll.pk, offer.key, "", self.random)
        return None

    def void(self):
        return (rolls := self._rolls()) and follow_ups.void(self.gm, self.table.row.pk, self.random.choice(rolls).pk)

    def hurt(self):
        index, track = self.random.randrange(len(self.fighters)), self.random.choice(["physical", "stun"])
        fighter, boxes = self.fighters[index], self.random.randint(1, 2)
        # Or the twins would go down, and their spells with them.
        if sum(self.twins[index].boxes) + boxes > 9:
            return None
        condition.take_damage(self.gm, self.twins[index].pk, track, boxes)
        return condition.take_damage(self.gm, fighter.pk, track, boxes)

    def refresh(self):
        return team.refresh_points(self.gm, self.table.row.pk)

    def check(self):
        """Playing a card again changes nothing, and no roll offers what cannot be paid for."""
        for card in self.cards[-3:]:
            run = CardTable.of(card, is_gm=True).as_it_stands()
            assert run.card.standing == card.state.standing, card
        sheets = {fighter.pk: fighter.sheet for fighter in self.targets}
        for roll in self._rolls():
            assert all(sheets[roll.character_id].can_pay(offer.spend) for offer in roll.result.offers if offer.spend)

    def void_all(self):
        """In any order."""
        for card in self.random.sample(self.cards, len(self.cards)):
            card_rulings.void(self.gm, card.table_id, card.pk)
