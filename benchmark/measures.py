"""The measurements. Times are medians, in milliseconds."""

import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from itertools import product
from statistics import median

from websockets.sync.client import ClientConnection

from benchmark.client import Browser
from benchmark.scene import Scene
from rules.core.odds import binomial
from rules.core.system import house_rules_of
from rules.systems import DEFAULT_SYSTEM

_WARM_UP = 20
_MOST_DICE = 30
_ROLL = {"test": "skill:handguns", "threshold": 2}


def _timed(request: Callable[[], tuple[int, bytes]]) -> float:
    start = time.perf_counter()
    status, body = request()
    if status != 200:
        raise RuntimeError(f"A measured request was answered {status}: {body[:300]!r}")
    return (time.perf_counter() - start) * 1000


def pages(port: int, scene: Scene, rounds: int) -> dict[str, float]:
    """The requests take turns, so that a slow moment of the machine falls on all of them alike."""
    player, gm = Browser(port, scene.player_sessions[0]), Browser(port, scene.gm_session)
    draft = f"/runners/{scene.draft}/"
    times = defaultdict(list)
    for turn in range(-_WARM_UP, rounds):
        edit = {"key": "CHA", "step": 1 if turn % 2 else -1}
        requests = {
            "bare": partial(player.get, "/account/whoami/"),
            "roll": partial(player.post, f"/runners/{scene.runner}/roll/", _ROLL),
            "edit": partial(player.post, f"{draft}set/attribute/", edit, f"{draft}build/attributes/"),
            "sheet": partial(player.get, f"/runners/{scene.runner}/"),
            "recent": partial(player.get, f"/tables/{scene.table}/recent/"),
            "roster": partial(gm.get, f"/campaigns/{scene.table}/"),
        }
        for name, request in requests.items():
            times[name].append(_timed(request))
    return {name: median(taken[_WARM_UP:]) for name, taken in times.items()}


def _arrival(socket: ClientConnection) -> float:
    while "Handguns" not in str(socket.recv(timeout=30)):
        pass
    return time.perf_counter()


def fanout(port: int, scene: Scene, rounds: int) -> dict[str, float]:
    """From sending a roll until the last of six others has its card, and the same roll's own response time."""
    roller = Browser(port, scene.player_sessions[0])
    others = [Browser(port, session) for session in (scene.gm_session, *scene.player_sessions[1:])]
    answered, delivered = [], []
    with ExitStack() as stack, ThreadPoolExecutor(len(others)) as pool:
        sockets = [stack.enter_context(other.listen(f"/tables/{scene.table}/feed/")) for other in others]
        for _ in range(_WARM_UP + rounds):
            arrivals = [pool.submit(_arrival, socket) for socket in sockets]
            start = time.perf_counter()
            answered.append(_timed(partial(roller.post, f"/runners/{scene.runner}/roll/", _ROLL)))
            delivered.append((max(arrival.result() for arrival in arrivals) - start) * 1000)
    return {"heard_roll": median(answered[_WARM_UP:]), "fanout": median(delivered[_WARM_UP:])}


def slowest_odds() -> float:
    """Over every pool up to 30 dice, at each rating, with and without a risk and exploding 1s. No cache helps."""
    rules = house_rules_of(DEFAULT_SYSTEM)
    slowest = 0.0
    for dice, skill, edge, aside in product(range(1, _MOST_DICE + 1), range(8), (0, 1), (0, 1)):
        options = {"pool": dice - edge, "skill": skill, "push": edge, "set-aside": aside, "threshold": 3}
        test = DEFAULT_SYSTEM.prepare_free(options, rules)
        tries = []
        for _ in range(0 if test.barred else 3):
            binomial.cache_clear()
            start = time.perf_counter()
            DEFAULT_SYSTEM.odds(test)
            tries.append((time.perf_counter() - start) * 1000)
        slowest = max(slowest, median(tries or [0]))
    return slowest
