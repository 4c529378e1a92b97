"""A cast that can make NPCs and run a fight."""

from campaigns.models import Encounter
from campaigns.order import Order
from rules.systems import SYSTEMS
from tests.cast import Cast


class Fight(Cast):
    def __init__(self, system="sr5", archetype="street-samurai"):
        super().__init__(system, archetype)
        self.system = SYSTEMS[system]

    @property
    def npcs(self):
        return self.table.characters.filter(owner=None).order_by("pk")

    def add(self, npc="security-guard", reveal="named", **typed):
        self.gm.do("campaigns:add_npcs", self.table, npc=npc, reveal=reveal, **typed)
        return self.npcs.last()

    def block(self, name, reveal="named", **typed):
        """Reaction and Intuition are 3 unless given. The GM rolls for it."""
        npc = self.add("", reveal, block="on", name=name, **{"REA": 3, "INT": 3, **typed})
        self.gm.do("campaigns:configure_npc", npc, reveal=reveal)
        return npc

    def bring_in(self, *fighters):
        self.gm.do("campaigns:bring_in", self.table, runner=[fighter.pk for fighter in fighters])

    def start(self, dice):
        """`dice` has each fighter's real dice."""
        self.bring_in(*dice)
        self.roll(dice)

    def roll(self, dice, **typed):
        for fighter, faces in dice.items():
            self.gm.do("campaigns:roll_initiative", fighter, dice=faces, **typed)

    @property
    def order(self):
        return Order.at(self.table)

    @property
    def scores(self):
        return {each.runner.build.name: each.score and each.score.value for each in self.order.fighters}

    @property
    def place(self):
        """The turn and the pass, as the page counts them."""
        encounter = Encounter.objects.filter(pk=self.table.pk).first()
        return encounter and (encounter.turn, encounter.passes_gone + 1)

    @property
    def acting(self):
        return (fighter := self.order.acting) and fighter.runner.build.name

    def next(self):
        self.gm.do("campaigns:advance_fight", self.table, acting=self.order.acting.id)

    def rest_of_turn(self):
        """Who acts, with a comma between passes."""
        turn, passes = self.place[0], {}
        while self.place[0] == turn:
            passes.setdefault(self.place, []).append(self.acting)
            self.next()
        return ", ".join(" ".join(names) for names in passes.values())

    def last_event(self, kind):
        return self.table.events.filter(kind=kind, undone_by=None).latest("pk").pk

    def last_card(self):
        return self.table.cards.latest("pk")
