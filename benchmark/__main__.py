import argparse
import json
import os
import tempfile
from pathlib import Path

import django
from django.core.management import call_command

from benchmark.server import MANAGE, serving

# Key, what it measures, and its target.
_FIGURES = (
    ("roll_ratio", "a roll, over a bare view", 3),
    ("edit_ratio", "a builder change with re-validation, over a bare view", None),
    ("sheet_ratio", "a full sheet, over a bare view", 5),
    ("roster_ratio", "a roster of six, over a bare view", 6),
    ("recent_ratio", "the last eight events, which those two pages then load", None),
    ("fanout_ratio", "a roll reaching six listeners, over its own response time", 2),
    ("odds_ms", "the slowest odds up to 30 dice, in ms", 20),
)


def measure(folder: Path, rounds: int) -> dict[str, dict[str, float]]:
    """By system."""
    # The host's own settings must not point the benchmark at real data.
    for name in [name for name in os.environ if name.startswith("SAFEHOUSE_") or name == "DATABASE_URL"]:
        del os.environ[name]
    os.environ.update(
        DJANGO_SETTINGS_MODULE="srasite.settings", SAFEHOUSE_DATA=str(folder), SAFEHOUSE_ROLLS_PER_MINUTE="1000000"
    )
    django.setup()
    from benchmark import measures, scene
    from rules.systems import SYSTEMS

    call_command("migrate", verbosity=0)
    stages = {key: scene.set_the_scene(system) for key, system in SYSTEMS.items()}
    with serving(MANAGE, [], os.environ, folder) as server:
        times = {
            key: measures.pages(server.port, stage, rounds) | measures.fanout(server.port, stage, rounds)
            for key, stage in stages.items()
        }
    return {key: _figures(times[key] | {"odds": measures.slowest_odds(system)}) for key, system in SYSTEMS.items()}


def _figures(times: dict[str, float]) -> dict[str, float]:
    figures = {f"{name}_ratio": times[name] / times["bare"] for name in ("roll", "edit", "sheet", "roster", "recent")}
    figures["fanout_ratio"] = times["fanout"] / times["heard_roll"]
    figures |= {f"{name}_ms": taken for name, taken in times.items()}
    return {key: round(value, 2) for key, value in figures.items()}


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description="Measures the real server on SQLite.")
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument(
        "--rounds", type=int, default=300, choices=range(1, 5001), metavar="N", help="requests of each kind"
    )
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory(prefix="safehouse-bench-") as folder:
        systems = measure(Path(folder), arguments.rounds)
    worst = {key: max(figures[key] for figures in systems.values()) for key in next(iter(systems.values()))}
    if arguments.json:
        print(json.dumps(worst | {"systems": systems}))
        return
    print(f"A bare logged-in view takes {worst['bare_ms']} ms. Medians of {arguments.rounds} requests.")
    print(" " * 13, *(f"{system:>6}" for system in systems))
    for key, meaning, target in _FIGURES:
        verdict = f"at most {target}: {'met' if worst[key] <= target else 'MISSED'}" if target else ""
        print(f"{key:<13}", *(f"{figures[key]:>6.2f}" for figures in systems.values()), f" {meaning:<58} {verdict}")


main()
