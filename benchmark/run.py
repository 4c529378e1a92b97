"""All the measurements on one database. Django cannot change databases, so each gets a process of its own."""

import os
import resource
import tempfile
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import django
from django.core.management import call_command
from django.db import connection

from benchmark.client import Browser
from benchmark.server import MANAGE, serving

_GROWING = ("sheet", "roll", "roster", "recent")


@dataclass(frozen=True)
class Size:
    rounds: int
    tables: int = 200
    rolls_each: int = 3
    runners: int = 10_000
    events: int = 1_000_000
    imported_events: int = 100_000
    tables_with_books: int = 50


def measure(database_url: str, size: Size, save: Path | None, chummer: Path | None, only: str) -> dict[str, Any]:
    """The worst figure among the systems under each key, and each system's own under `systems`."""
    # The host's own settings must not point the benchmark at real data.
    for name in [name for name in os.environ if name.startswith("SAFEHOUSE_")]:
        del os.environ[name]
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 10_000), most_files))
    with tempfile.TemporaryDirectory(prefix="safehouse-bench-") as folder:
        os.environ.update(DJANGO_SETTINGS_MODULE="srasite.settings", DATABASE_URL=database_url)
        os.environ.update(SAFEHOUSE_DATA=folder, SAFEHOUSE_ROLLS_PER_MINUTE="1000000")
        django.setup()
        call_command("migrate", verbosity=0)
        try:
            parts = {
                "books": partial(_books, Path(folder), size, chummer),
                "pages": partial(_measured, Path(folder), size, save),
                "waits": partial(_waits, Path(folder), size),
            }
            return {key: value for name, part in parts.items() if only in ("", name) for key, value in part().items()}
        finally:
            connection.close()
            getattr(connection, "close_pool", lambda: None)()


def _measured(folder: Path, size: Size, save: Path | None) -> dict[str, Any]:
    # These need Django set up.
    from benchmark import crowd, fairness, growth, importing, measures, scene, weight
    from rules.systems import DEFAULT_SYSTEM, SYSTEMS

    stages, systems = {key: scene.set_the_scene(system, key) for key, system in SYSTEMS.items()}, {}
    usual = stages[DEFAULT_SYSTEM.key]
    with serving(MANAGE, [], os.environ, folder) as server:
        for key, stage in stages.items():
            times = measures.pages(server.port, stage, size.rounds) | measures.fanout(server.port, stage, size.rounds)
            systems[key] = _ratios(times) | {f"{name}_ms": taken for name, taken in times.items()}
            player = Browser(server.port, stage.player_sessions[0])
            systems[key]["first_load_kb"] = weight.first_load_kb(player, f"/runners/{stage.runner}/")
            if connection.vendor == "sqlite":
                systems[key]["odds_ms"] = measures.slowest_odds(SYSTEMS[key])
        figures = {"import_ms": importing.import_ms(Browser(server.port, usual.gm_session), save)}
    seatings = crowd.seat_the_crowd(size.tables)
    with serving(MANAGE, [], os.environ, folder) as server:
        figures |= crowd.under_load(server, seatings, size.rolls_each)
        growth.grow(usual, size.runners, size.events)
        large, small = _ratios(measures.pages(server.port, usual, size.rounds)), systems[DEFAULT_SYSTEM.key]
    figures["growth_ratio"] = max(large[f"{name}_ratio"] / small[f"{name}_ratio"] for name in _GROWING)
    worst = {name: max(each[name] for each in systems.values()) for name in small}
    return _rounded(worst | figures | fairness.dice_figures()) | {
        "systems": {k: _rounded(v) for k, v in systems.items()}
    }


def _waits(folder: Path, size: Size) -> dict[str, float]:
    from benchmark import scene, waiting
    from rules.systems import DEFAULT_SYSTEM

    stage = scene.set_the_scene(DEFAULT_SYSTEM, "waiting")
    with serving(MANAGE, [], os.environ, folder) as server:
        return _rounded(waiting.longest_waits(server.port, stage, size.imported_events))


def _books(folder: Path, size: Size, chummer: Path | None) -> dict[str, float]:
    from benchmark import books

    content = books.zipped_books(chummer)
    with serving(MANAGE, [], os.environ, folder) as server:
        figures = books.speed(server.port, content, size.rounds)
    with serving(MANAGE, [], os.environ, folder) as server:
        return _rounded(figures | books.memory(server, content, size.tables_with_books))


def _ratios(times: dict[str, float]) -> dict[str, float]:
    ratios = {f"{name}_ratio": times[name] / times["bare"] for name in ("edit", "long_edit", *_GROWING)}
    return ratios | ({"fanout_ratio": times["fanout"] / times["heard_roll"]} if "fanout" in times else {})


def _rounded(figures: dict[str, float]) -> dict[str, float]:
    return {key: round(value, 4 if key == "dice_p" else 2) for key, value in figures.items()}
