"""The decker and the host of the worked run in sr3-matrix.md."""

from characters.models import Character
from rules.engine.play.hosts import SERVES
from rules.sr3.sheet.deck import deck_of
from tests.moves.harness import Fighter
from tests.moves.sr3.people import person
from tests.rules.helpers import stock

SHEAF = "4 Probe-4\n8 Passive alert\n12 Killer-6"
HOST = {"name": "Vault", "colour": "orange", "value": 5, "access": 8, "control": 8, "index": 9, "files": 8, "slave": 8}
HOST |= {"sheaf": SHEAF, "holds": "Paydata", "hand": "gm", "reveal": "open"}
_UTILITIES = {"Sleaze": 5, "Deception": 4, "Browse": 4, "Read/Write": 3, "Cloak": 2, "Relocate": 3, "Armor": 2}
_PERSONA = {"persona.bod": "4", "persona.evasion": "4", "persona.masking": "6", "persona.sensor": "4"}


def simplify(table):
    for key in next(preset for preset in table.system.content.presets if preset.key == "simplified-matrix").values:
        table.house_rule(key)


def faces(hits, dice):
    """Whatever the target number."""
    return " ".join(["6+6+6+6+6+5"] * hits + ["1"] * (dice - hits))


def decker(table, *things, **keys):
    """MPCP 6, Hardening 4, Detection Factor 6 and a Hacking Pool of 3."""
    programs = (stock("program", name, rating=n) for name, n in (_UTILITIES | {"Attack (Serious)": 6}).items())
    deck = stock("deck", "Novatech Hyperdeck-6")
    return person(table, {"Computer": 6}, deck, *programs, *things, choices=_PERSONA, **keys)


def add_host(table, **values):
    table.gm.do("campaigns:add_host", table.row, **HOST | values)
    return Fighter(table, Character.objects.latest("pk"))


def inside(table, *things, **values):
    """A decker who has logged on unseen, and the host."""
    runner, host = decker(table, *things), add_host(table, **values)
    log_on(runner, host)
    return runner, host


def log_on(runner, host, link="cable"):
    runner.start("connect", host=host, link=link)
    if "matrix.grid_ahead" in runner.state:
        operate(runner, "grid", 6, 0)
    operate(runner, "logon", 6, 0)


def operate(runner, key, roll, *answers, **values):
    """A roll is its faces or its successes. The answers are the host's, then its IC's."""
    offered = [move.key for move in runner.groups["matrix"].moves]
    move = f"operate:{key}" if f"operate:{key}" in offered else "operate:"
    thrown = faces(roll, 6) if isinstance(roll, int) else roll
    return play(runner.start(move, thrown, operation=key, **values), *answers)


def play(card, *rolls):
    """Answers the steps as they come. A dictionary is a choice with no roll."""
    for roll in rolls:
        key = card.lines("ask")[0].key
        if isinstance(roll, dict):
            card.answer(key, **roll)
        elif isinstance(roll, int):
            card.answer(key, faces(roll, card.preview(key).dice))
        else:
            card.answer(key, roll)
    return card


def tally(host, runner):
    return host.state.get(f"gm.tally:{runner.pk}", 0)


def set_tally(host, runner, value):
    host.person.do("campaigns:set_tally", host, runner=runner.pk, value=value)


def running(table):
    rows = Character.objects.filter(archived=False, state__has_key=SERVES.name).order_by("pk")
    return [Fighter(table, row) for row in rows]


def facing(table, ic, *things, **values):
    """A decker, the host, and the IC that it has just started."""
    runner, host = inside(table, *things, sheaf=f"12 {ic}", **values)
    set_tally(host, runner, 12)
    return runner, host, running(table)[0]


def icon(runner):
    return runner.state.get("matrix.icon", 0)


def moves(runner):
    return {each.key for move in runner.groups["matrix"].moves for each in (move, *move.also)}


def is_connected(runner):
    return "matrix.host" in runner.state


def deck(runner):
    return deck_of(runner.sheet.build)
