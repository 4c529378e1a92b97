"""Many tables at once on one process: every feed open, and each table rolling."""

import asyncio
from dataclasses import dataclass

from websockets.asyncio.client import ClientConnection, connect
from websockets.typing import Origin

from benchmark.client import Browser
from benchmark.scene import create_runner, session_of
from benchmark.server import Served
from campaigns.operations import approvals, membership
from characters.operations.base import Actor
from rules.systems import SYSTEMS
from srasite.accounts.models import User

FEEDS_EACH, SECONDS_APART = 5, 10


@dataclass(frozen=True)
class Seating:
    table: int
    runner: int
    test: str
    sessions: list[str]
    """The first is the runner's player."""


def seat_the_crowd(tables: int) -> list[Seating]:
    """The same few people sit at every table. Each feed is a socket of its own all the same."""
    people = [Actor(User.objects.create_user(f"crowd-{number}")) for number in range(FEEDS_EACH)]
    sessions, seatings, (gm, *others) = [session_of(person) for person in people], [], people
    for number in range(tables):
        system = list(SYSTEMS.values())[number % len(SYSTEMS)]
        table = membership.create_campaign(gm, "Crowd", system).table
        token = table.campaign.invitations.get().token
        for person in others:
            membership.join(person, token)
        runner = create_runner(gm, system, "street-samurai", table.pk)
        approvals.submit(gm, runner)
        approvals.approve(gm, runner)
        seatings.append(Seating(table.pk, runner, system.rolling.usual_test, sessions))
    return seatings


async def _open(served: Served, seating: Seating, session: str) -> ClientConnection:
    address = f"ws://127.0.0.1:{served.port}/tables/{seating.table}/feed/"
    return await connect(
        address, origin=Origin(served.url), additional_headers={"Cookie": f"sessionid={session}"}, proxy=None
    )


async def _play(served: Served, seating: Seating, feeds: list[ClientConnection], delay: float, rolls: int) -> int:
    """The number of errors: a roll refused, or one that a feed did not bring."""
    errors, clock = 0, asyncio.get_running_loop().time
    start = clock() + delay
    for turn in range(rolls):
        await asyncio.sleep(start + turn * SECONDS_APART - clock())
        browser = Browser(served.port, seating.sessions[0])
        status, _ = await asyncio.to_thread(browser.post, f"/runners/{seating.runner}/roll/", {"test": seating.test})
        browser.close()
        errors += status != 200
        for feed in feeds if status == 200 else ():
            try:
                async with asyncio.timeout(SECONDS_APART):
                    while "panel roll" not in str(await feed.recv()):
                        pass
            except TimeoutError:
                errors += 1
    return errors


async def _evening(served: Served, seatings: list[Seating], rolls: int) -> int:
    feeds = [await asyncio.gather(*(_open(served, each, session) for session in each.sessions)) for each in seatings]
    step = SECONDS_APART / len(seatings)
    errors = await asyncio.gather(*(_play(served, each, feeds[n], n * step, rolls) for n, each in enumerate(seatings)))
    await asyncio.gather(*(feed.close() for table in feeds for feed in table))
    return sum(errors)


def under_load(served: Served, seatings: list[Seating], rolls: int) -> dict[str, float]:
    errors = asyncio.run(_evening(served, seatings, rolls)) + served.output().count("Traceback")
    return {"memory_mb": served.megabytes("VmHWM"), "crowd_errors": errors}
