"""The measurements. Times are medians, in milliseconds."""

import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from itertools import product
from statistics import median

from websockets.sync.client import ClientConnection

from benchmark.client import Browser
from benchmark.scene import Scene
from rules.engine.dice.odds import binomial
from rules.engine.system import System, ruleset_of

WARM_UP = 20
_MOST_DICE = 30
# For each system, the options that make its odds costly, besides the pool.
_ODDS_OPTIONS: dict[str, dict[str, Sequence[int]]] = {
    "sra": {"skill": range(8), "push": (0, 1), "set-aside": (0, 1)},
    "sr5": {"limit": (0, 6), "push": (0, 1)},
    "sr3": {"target": (2, 4, 9, 20)},
}


def timed(request: Callable[[], tuple[int, bytes]]) -> float:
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
    for turn in range(-WARM_UP, rounds):
        edit = {"key": "CHA", "step": 1 if turn % 2 else -1}
        skill_edit = edit | {"key": scene.skill}
        requests = {
            "bare": partial(player.get, "/account/whoami/"),
            "roll": partial(player.post, f"/runners/{scene.runner}/roll/", {"test": scene.test}),
            "edit": partial(player.post, f"{draft}set/attribute/", edit, f"{draft}build/attributes/"),
            "long_edit": partial(player.post, f"{draft}set/skill/", skill_edit, f"{draft}build/skills/"),
            "sheet": partial(player.get, f"/runners/{scene.runner}/"),
            "recent": partial(player.get, f"/tables/{scene.table}/recent/"),
            "roster": partial(gm.get, f"/campaigns/{scene.table}/"),
        }
        for name, request in requests.items():
            times[name].append(timed(request))
    return {name: median(taken[WARM_UP:]) for name, taken in times.items()}


def _arrival(socket: ClientConnection) -> float:
    while "panel roll" not in str(socket.recv(timeout=30)):
        pass
    return time.perf_counter()


def fanout(port: int, scene: Scene, rounds: int) -> dict[str, float]:
    """From sending a roll until the last of six others has its card, and the same roll's own response time."""
    roller = Browser(port, scene.player_sessions[0])
    others = [Browser(port, session) for session in (scene.gm_session, *scene.player_sessions[1:])]
    answered, delivered = [], []
    with ExitStack() as stack, ThreadPoolExecutor(len(others)) as pool:
        sockets = [stack.enter_context(other.listen(f"/tables/{scene.table}/feed/")) for other in others]
        for _ in range(WARM_UP + rounds):
            arrivals = [pool.submit(_arrival, socket) for socket in sockets]
            start = time.perf_counter()
            answered.append(timed(partial(roller.post, f"/runners/{scene.runner}/roll/", {"test": scene.test})))
            delivered.append((max(arrival.result() for arrival in arrivals) - start) * 1000)
    return {"heard_roll": median(answered[WARM_UP:]), "fanout": median(delivered[WARM_UP:])}


def slowest_odds(system: System) -> float:
    """Over every pool up to 30 dice, with each mix of the costly options. No cache helps."""
    rules, varied = ruleset_of(system), _ODDS_OPTIONS[system.key]
    slowest = 0.0
    for dice, *values in product(range(1, _MOST_DICE + 1), *varied.values()):
        options = dict(zip(varied, values, strict=True))
        test = system.rolling.prepare_free({**options, "pool": dice - options.get("push", 0), "threshold": 3}, rules)
        tries = []
        for _ in range(0 if test.barred else 3):
            binomial.cache_clear()
            start = time.perf_counter()
            system.rolling.odds(test)
            tries.append((time.perf_counter() - start) * 1000)
        slowest = max(slowest, median(tries or [0]))
    return slowest
