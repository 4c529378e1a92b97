"""Undo is a new, compensating event. Each kind of event that can be undone registers a handler."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from characters.access import Right, listed_characters, visible_event
from characters.history import without_event
from characters.models import Character, Event
from characters.operations import sustaining, waivers
from characters.operations.base import Operation, character_operation, table_operation
from characters.operations.dependents import changes_of, orphans_of, resting_on
from characters.operations.rule_lines import from_former_minimums
from characters.store import Runner, load_runner, revises
from rules.core.build import Build
from rules.core.changes import Change, applied, section_of, stored
from rules.core.errors import RuleError
from rules.core.text import Label, dotted, msg

KIND = "undo"
_OF_PLAY = ("damage", "points", "spend", "effect", "share", sustaining.KIND)
"""These change what cards and rolls change too."""

Handler = Callable[[Operation, Event, Label], Event]
"""Reverses the event, and records that under the given summary with `undoes=event`."""

HANDLERS: dict[str, Handler] = {}


def undoes(*kinds: str) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        HANDLERS.update(dict.fromkeys(kinds, handler))
        return handler

    return register


@table_operation(gm=False)
def undo(operation: Operation, event_id: int) -> Event:
    return _undo(operation, visible_event(operation.user, event_id))


@character_operation(Right.BUILD)
def undo_last_edit(operation: Operation, runner: Runner) -> Event:
    edits = runner.character.events.filter(actor=operation.user, kind__in=("build", "profile"), undone_by=None)
    if not (event := edits.order_by("-pk").first()):
        raise RuleError(msg("You have no change to undo here."))
    return _undo(operation, event)


def _undo(operation: Operation, event: Event) -> Event:
    if not operation.is_gm and event.actor_id != operation.user.pk:
        raise PermissionDenied(_("Only the GM can undo someone else's change."))
    if event.roll_id:
        raise RuleError(msg("A roll cannot be undone. The GM can void it."))
    if event.kind not in HANDLERS:
        raise RuleError(msg("That cannot be undone."))
    if event.table_id != operation.table.pk:
        raise RuleError(msg("That happened at another table, and cannot be undone here."))
    if event.is_undone:
        raise RuleError(msg("That is already undone."))
    try:
        return HANDLERS[event.kind](operation, event, msg("Undid: %(what)s", what=event.summary))
    except _PreventedError as error:
        if Event.objects.visible_to(operation.user).filter(pk=error.later.pk).exists():
            raise
        raise prevented_by(None) from None


class _PreventedError(RuleError):
    """It names a later event, which the user may not be allowed to see."""

    def __init__(self, message: Label, later: Event) -> None:
        super().__init__(message)
        self.later = later


def prevented_by(later: Event | None) -> RuleError:
    if not later:
        return RuleError(msg("That cannot be undone: what it changed has changed again since."))
    who = later.actor.username if later.actor else msg("a deleted account")
    what = dotted(later.character_name, later.summary) if later.character_name else later.summary
    return _PreventedError(
        msg("That cannot be undone because of a later change: “%(what)s”, by %(who)s.", what=what, who=who), later
    )


def standing(character: Character, since: Event) -> Iterable[Event]:
    """What has happened to a character since, and has not been undone; newest first."""
    later = character.events.filter(pk__gt=since.pk, undone_by=None).exclude(kind=KIND).exclude(data={})
    return later.select_related("actor").order_by("-pk")


def _character_of(operation: Operation, event: Event) -> Character:
    character = listed_characters().get(pk=event.character_id or 0)
    # Entering play closes the books on creation, but not on what was played in a draft.
    barriers = ("move", "entered_play") if event.kind == "build" else ("move",)
    if barrier := character.events.filter(pk__gt=event.pk, kind__in=barriers).order_by("pk").first():
        raise prevented_by(barrier)
    if character.table_id != operation.table.pk:
        raise RuleError(msg("%(name)s has been deleted.", name=event.character_name))
    operation.require(Right.PLAY, character)
    if character.archived:
        raise RuleError(msg("%(name)s is archived. Restore it first.", name=character.name))
    return character


def closed_by_entering_play(events: list[Event]) -> frozenset[int]:
    """The ids of those that the barrier above would refuse, in one query for a whole page."""
    if not (edits := [event for event in events if event.kind == "build" and event.character_id]):
        return frozenset()
    entries = Event.objects.filter(kind="entered_play", character__in={edit.character_id for edit in edits})
    entered = dict(entries.order_by("pk").values_list("character", "pk"))
    return frozenset(edit.pk for edit in edits if edit.pk < entered.get(edit.character_id or 0, 0))


def reversal(operation: Operation, event: Event) -> tuple[Runner, Build]:
    """The runner, and its build without this event and its cost."""
    runner = load_runner(_character_of(operation, event))
    later = standing(runner.character, event)

    def last_to_change(is_involved: Callable[[Change], bool]) -> Event | None:
        return next((each for each in later if any(map(is_involved, changes_of(runner, each)))), None)

    changes = changes_of(runner, event)
    if moved := {
        (c.section, c.key) for c in changes if stored(section_of(runner.build, c.section).get(c.key)) != c.after
    }:
        raise prevented_by(last_to_change(lambda change: (change.section, change.key) in moved))
    build = applied(runner.build, (c.reversed() for c in from_former_minimums(runner.character, event, changes)))
    if event.kind in _OF_PLAY and changes:
        exact = without_event(runner, event)
        build = replace(build, damage=exact.damage, spent=exact.spent, state=exact.state, possessions=exact.possessions)
    if orphans := orphans_of(build):
        involved = orphans | {build.possessions[key].host for key in orphans}
        raise prevented_by(last_to_change(lambda change: change.key in involved))
    for line in event.ledger.all():
        build = replace(build, karma=build.karma - line.karma, nuyen=build.nuyen - line.nuyen)
        for currency in ("karma", "nuyen"):
            # In SR3 some of the karma that is held cannot be spent, and the runner knows how much.
            if getattr(line, currency) > 0 and getattr(Runner(runner.character, build), currency) < 0:
                spending = runner.character.events.filter(
                    pk__gt=event.pk, undone_by=None, **{f"ledger__{currency}__lt": 0}
                )
                raise prevented_by(spending.exclude(kind=KIND).order_by("-pk").first())
    if revises(changes) and not build.is_draft and (dependent := resting_on(event, runner, build, later)):
        raise prevented_by(dependent)
    return runner, build


@undoes(
    "build",
    "profile",
    "switch",
    "pin",
    "effect",
    "damage",
    "points",
    "spend",
    "advance",
    "ledger",
    "sale",
    "initiative",
)
def _undo_build_change(operation: Operation, event: Event, summary: Label) -> Event:
    if event.data.get("rolled") and not operation.is_gm:
        raise RuleError(msg("Dice were rolled for that, so only the GM can undo it."))
    runner, build = reversal(operation, event)
    waivers.take_back(event, runner, Runner(runner.character, build))
    return operation.commit(runner, build, KIND, summary, audience=event.audience, undoes=event)


@undoes("story")
def _undo_story(operation: Operation, event: Event, summary: Label) -> Event:
    character = _character_of(operation, event)
    if character.story != event.data["after"]:
        raise prevented_by(next((e for e in standing(character, event) if e.kind == event.kind), None))
    character.story = event.data["before"]
    character.save(update_fields=["story"])
    return operation.record(KIND, summary, character, audience=event.audience, undoes=event)
