"""What the GM does to the whole team at once. It is one event, with a share for each runner, and is undone whole."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from decimal import Decimal

from campaigns.access import team_of
from campaigns.payouts import Payout, shares_of
from characters.access import require_gm
from characters.models import Audience, Event, EventKind, OpenTest, TestState
from characters.operations.base import Operation, table_operation
from characters.operations.building.advancement import amounts, with_income
from characters.operations.play import open_tests
from characters.operations.undo.reversal import reversal
from characters.storage.store import Runner, load_runners
from rules.engine.base.errors import RuleError
from rules.engine.base.fields import Answers, read_fields
from rules.engine.base.text import Label, joined, msg, qualified, stored_label, titled
from rules.engine.character.build import Build
from rules.engine.dice.joint import Mode

NO_LONGER_IN_THE_TEAM = msg("One of these runners is no longer in the team. Close this and open it again.")


def _chosen(operation: Operation, ids: Sequence[int]) -> list[Runner]:
    runners = load_runners(team_of(operation.table).filter(pk__in=ids))
    if not ids:
        raise RuleError(msg("Tick at least one runner."))
    if len(runners) != len(set(ids)):
        raise RuleError(NO_LONGER_IN_THE_TEAM)
    return runners


def _for_team(
    operation: Operation,
    kind: EventKind,
    share_kind: EventKind,
    summary: Label,
    shares: Iterable[tuple[Runner, Build, Label]],
) -> Event:
    whole = operation.record(kind, summary)
    for runner, build, share in shares:
        if build != runner.build:
            operation.commit(runner, build, share_kind, share, part_of=whole)
    return whole


@table_operation(gm=True)
def pay(operation: Operation, payout: Payout) -> Event:
    shares = shares_of(payout)
    if not any(karma or nuyen for karma, nuyen in shares.values()):
        raise RuleError(msg("Give an amount of karma or nuyen."), "karma")
    reason = payout.reason or msg("Payout")
    runners = _chosen(operation, payout.runners)
    karma = sum(karma for karma, _ in shares.values())
    summary = msg(
        "%(reason)s: %(amounts)s in all, to %(names)s",
        reason=reason,
        amounts=amounts(karma, Decimal(payout.nuyen_in_all)),
        names=joined(runner.build.name for runner in runners),
    )
    paid = [(runner, shares[runner.character.pk]) for runner in runners]
    return _for_team(
        operation,
        EventKind.PAYOUT,
        EventKind.PAYOUT_SHARE,
        summary,
        [(r, with_income(r, *share).build, titled(reason, amounts(*share))) for r, share in paid],
    )


@table_operation(gm=True)
def refresh_points(operation: Operation) -> Event:
    runners = load_runners(team_of(operation.table))
    shares = [(runner, replace(runner.build, spent={}), msg("Points refreshed")) for runner in runners]
    return _for_team(operation, EventKind.REFRESH, EventKind.REFRESH_SHARE, msg("Refreshed everyone's points"), shares)


def undo_for_team(operation: Operation, event: Event, summary: Label) -> Event:
    require_gm(operation.is_gm)
    # A runner that was deleted has nothing to give back.
    parts = event.parts.exclude(character__owner=None).order_by("pk")
    reversals = [(part, *reversal(operation, part)) for part in parts]
    whole = operation.record(EventKind.UNDO, summary, undoes=event)
    for part, runner, build in reversals:
        operation.commit(
            runner, build, EventKind.UNDO_SHARE, msg("Undid: %(what)s", what=part.summary), undoes=part, part_of=whole
        )
    return whole


@table_operation(gm=True)
def ask_for_roll(
    operation: Operation, test: str, ids: Sequence[int], answers: Answers, audience: Audience | None = None
) -> Event:
    """`answers` set the system's terms for a request, such as a threshold."""
    rolling = operation.table.system.rolling
    if test not in operation.table.common_tests:
        raise RuleError(msg("Choose a test."), "test")
    runners = _chosen(operation, ids)
    # A new request ends the earlier ones that everyone has answered.
    operation.table.open_tests.filter(mode=Mode.REQUEST, state=TestState.DONE).update(state=TestState.ENDED)
    open_tests.check_room(operation)
    request = OpenTest.objects.create(
        table=operation.table,
        mode=Mode.REQUEST,
        test=test,
        shared_test=test,
        stored_name=stored_label(operation.table.common_tests[test]),
        opened_by=operation.user,
        values=read_fields(rolling.joint_fields[Mode.REQUEST], answers),
        asked=[runner.character.pk for runner in runners],
        audience=audience or Audience.TABLE,
    )
    names = joined(runner.build.name for runner in runners)
    return operation.record(
        EventKind.OPEN_TEST,
        msg("The GM asks %(names)s for %(test)s", names=names, test=qualified(request.name, request.terms_for_players)),
    )
