"""The campaign that is measured: a GM, the archetypes in play, and one draft. One runner owns 150 things."""

from dataclasses import dataclass, replace
from itertools import cycle
from secrets import SystemRandom

from django.test import Client

from campaigns.operations import approvals, membership
from characters.models import Character
from characters.operations.base import Actor, write
from characters.operations.play import rolling
from characters.operations.runners import lifecycle
from characters.play.requests import RollRequest
from characters.storage.store import load_runner
from rules.engine.content.possessions import Possession
from rules.engine.system import System
from srasite.accounts.models import User

_EARLIER_ROLLS = 50
_POSSESSIONS = 150
_TEAM = 6


@dataclass(frozen=True)
class Scene:
    table: int
    runner: int
    draft: int
    test: str
    """What `runner` rolls: a weapon."""
    skill: str
    """One that `draft` has."""
    gm_session: str
    player_sessions: list[str]
    """The first is the owner of `runner` and `draft`."""


def session_of(actor: Actor) -> str:
    client = Client()
    client.force_login(actor.user)
    return client.cookies["sessionid"].value


def create_runner(player: Actor, system: System, archetype: str, table_id: int) -> int:
    return Character.objects.get(events=lifecycle.create_runner(player, system, "", archetype, table_id)).pk


def _load_up(system: System, runner: int) -> str:
    """With entries from all over the catalogue. Returns the test of a weapon that it already had."""
    loaded = load_runner(Character.objects.get(pk=runner))
    owned = loaded.build.possessions
    kinds = system.content.possession_kinds
    goods = [
        entry
        for entry in system.content.library.entries.values()
        if kinds[entry.kind].is_sold and not (entry.subject or entry.needs_host or entry.essence or entry.karma)
    ]
    wanted = _POSSESSIONS - len(owned)
    picked = (Possession(entry=goods[number * len(goods) // wanted]) for number in range(wanted))
    more = {
        f"more{number}": item.model_copy(update={"rating": item.entry.lowest_rating})
        for number, item in enumerate(picked)
    }
    write(loaded, replace(loaded.build, possessions={**owned, **more}))
    return next(f"possession:{key}" for key, item in owned.items() if item.entry.skill)


def set_the_scene(system: System, name: str) -> Scene:
    """The names of its accounts start with `name`."""
    gm = Actor(User.objects.create_user(f"{name}-gm"))
    table = membership.create_campaign(gm, "Benchmark", system).table
    archetypes = sorted(system.content.archetypes, key=lambda key: key != "street-samurai")
    players = [Actor(User.objects.create_user(f"{name}-{number}")) for number in range(_TEAM)]
    runners = []
    for player, archetype in zip(players, cycle(archetypes)):
        membership.join(player, table.campaign.invitations.get().token)
        runners.append(create_runner(player, system, archetype, table.pk))
        approvals.submit(player, runners[-1])
        approvals.approve(gm, runners[-1])
    draft = create_runner(players[0], system, archetypes[0], table.pk)
    _load_up(system, draft)
    test = _load_up(system, runners[0])
    for number in range(_EARLIER_ROLLS):
        rolling.roll_test(gm, runners[number % _TEAM], RollRequest(system.rolling.usual_test), SystemRandom())
    skill = next(
        key for key, held in load_runner(Character.objects.get(pk=draft)).build.skills.items() if held.rating > 1
    )
    return Scene(table.pk, runners[0], draft, test, skill, session_of(gm), [session_of(player) for player in players])
