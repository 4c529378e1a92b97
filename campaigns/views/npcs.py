"""The dialogs in which the GM adds NPCs, and says what players see of one."""

from secrets import SystemRandom

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from campaigns.access import campaign_seat
from campaigns.models import Encounter
from campaigns.operations import npcs
from characters.access import Right, grant_for, listed_characters
from characters.models import Reveal
from characters.store import load_runner
from characters.web import Typed, action, actor_of, fragment
from rules.core import limits
from rules.core.hosts import VIRTUAL
from rules.core.text import Text, msg
from rules.core.turns import is_fighting
from rules.core.typed import read_name
from rules.files.stat_block import EXTRAS

_USUAL_FORCE = 4
_MOST_AT_ONCE = 20


@fragment
def form(request: HttpRequest, pk: int) -> HttpResponse:
    table = campaign_seat(request.user, pk, gm=True).table
    system = table.system
    sheets = listed_characters().filter(
        Q(table=table) | Q(owner=request.user), archived=False, table__system_key=system.key
    )
    context = {
        "table": table,
        "is_block": Typed(request.GET).switch("block"),
        "ready": [(key, Text(file["name"])) for key, file in system.fighting.npcs(_USUAL_FORCE).items()],
        "archetypes": [(key, Text(file["concept"])) for key, file in system.content.archetypes.items()],
        "sheets": sheets.exclude(state__has_key=VIRTUAL).order_by("name", "pk"),
        "force": _USUAL_FORCE,
        "metatypes": table.rules.metatypes.values(),
        "extras": EXTRAS,
        "reveals": Reveal,
        "chosen": Reveal.NAMED,
        "is_fighting": Encounter.objects.filter(pk=pk).exists(),
    }
    return render(request, "campaigns/npc_form.html", context)


def _reveal(typed: Typed) -> Reveal:
    return read_name(typed.text("reveal") or Reveal.HIDDEN, {each.value: each for each in Reveal}, msg("choice"))


@action
def add(request: HttpRequest, pk: int) -> None:
    campaign_seat(request.user, pk, gm=True)
    typed = Typed(request.POST)
    count = typed.integer("count", 1, _MOST_AT_ONCE, default=1)
    arrival = npcs.Arrival(count, _reveal(typed), typed.switch("joins"), typed.text("name"))
    if typed.switch("block"):
        npcs.add_stat_block(actor_of(request), pk, request.POST.dict(), arrival, SystemRandom())
    else:
        force = typed.integer("force", 1, limits.RATING - 6, default=_USUAL_FORCE)
        npcs.add_ready(actor_of(request), pk, typed.key("npc"), force, arrival, SystemRandom())


@fragment
def menu(request: HttpRequest, pk: int) -> HttpResponse:
    """All that the GM does with one character, in the dock."""
    runner = load_runner(grant_for(request.user, pk, Right.RULE).character)
    context = {
        "runner": runner,
        "character": runner.character,
        "moves": [group for group in runner.moves if not group.folded],
        "reveals": Reveal,
        "is_fighting": is_fighting(runner.build),
    }
    return render(request, "campaigns/npc_menu.html", context)


@action
def configure(request: HttpRequest, pk: int) -> None:
    typed = Typed(request.POST)
    reveal = None if typed.text("only") == "automatic" else _reveal(typed)
    automatic = None if typed.text("only") == "reveal" else typed.switch("automatic")
    npcs.configure(actor_of(request), pk, reveal, automatic=automatic)
