"""What changes during a session: damage, points and pinned rolls."""

import secrets
from collections.abc import Mapping

from characters.access import Right
from characters.attempts import attempt_from
from characters.models import Audience, Event
from characters.operations import sustaining, undo
from characters.operations.base import Operation, character_operation
from characters.operations.building import Adjustment
from characters.store import Runner, load_runner
from rules.core import limits
from rules.core.build import Pin
from rules.core.changes import put
from rules.core.errors import RuleError
from rules.core.shared_track import by_kind, ticked
from rules.core.sustaining import let_go_by, sustained_by
from rules.core.text import Label, changed, dotted, msg, plural
from rules.core.typed import read_name


@character_operation(Right.PLAY)
def take_damage(
    operation: Operation, runner: Runner, track_key: str, boxes: int, *, up_to: bool = False
) -> Event | None:
    """Negative boxes heal. With `up_to`, the track is filled to that many boxes instead."""
    track = read_name(track_key, {**by_kind(runner.sheet), **runner.sheet.tracks}, msg("damage track"))
    boxes = boxes - track.filled if up_to else max(boxes, -track.filled)
    if not boxes:
        return None
    summary: Label = plural(
        "Took %(count)s box (%(track)s)", "Took %(count)s boxes (%(track)s)", boxes, track=track.name
    )
    if boxes < 0:
        summary = plural(
            "Healed %(count)s box (%(track)s)", "Healed %(count)s boxes (%(track)s)", -boxes, track=track.name
        )
    build = runner.build
    for kind, count in ticked(track, boxes):
        build = runner.system.damaged(Runner(runner.character, build).sheet, kind, count)
    if sustained_by(build) and (links := let_go_by(Runner(runner.character, build).sheet)):
        return sustaining.end_spells(operation, runner, build, links, dotted(summary, msg("Stops sustaining")))
    return operation.save(runner, build, "damage", summary, audience=Audience.TABLE)


@undo.undoes(sustaining.KIND)
def _sustain_again(operation: Operation, event: Event, summary: Label) -> Event:
    caster, build = undo.reversal(operation, event)
    undoing = operation.commit(caster, build, undo.KIND, summary, audience=event.audience, undoes=event)
    sustaining.restore_on_others(operation, event, undoing)
    sustaining.let_go_if_down(operation, load_runner(caster.character))
    return undoing


@character_operation(Right.PLAY)
def set_points(operation: Operation, runner: Runner, key: str, adjustment: Adjustment) -> Event | None:
    points = read_name(key, runner.sheet.points, msg("pool of points"))
    left = adjustment.applied_to(points.left, points.size)
    if left == points.left:
        return None
    build = put(runner.build, "spent", points.key, points.size - left or None)
    summary = changed(msg("%(name)s points", name=points.name), points.left, left)
    return operation.save(runner, build, "points", summary, audience=Audience.TABLE)


@character_operation(Right.PLAY)
def pin_roll(operation: Operation, runner: Runner, typed: Mapping[str, object]) -> Event | None:
    attempt = attempt_from(operation.table, runner, typed)
    test, options = attempt.test.key, attempt.pinned_options
    pins = runner.build.pins.values()
    if any((pin.test, pin.options) == (test, options) for pin in pins):
        return None
    if len(pins) >= limits.PINS:
        raise RuleError(msg("A runner can pin %(most)s rolls at most.", most=limits.PINS))
    pin = Pin(test=test, options=options, position=max((pin.position for pin in pins), default=0) + 1)
    build = put(runner.build, "pins", secrets.token_hex(6), pin)
    return operation.save(runner, build, "pin", msg("Pinned %(name)s", name=attempt.test.name))


@character_operation(Right.PLAY)
def unpin_roll(operation: Operation, runner: Runner, key: str) -> Event | None:
    return operation.save(runner, put(runner.build, "pins", key, None), "pin", msg("Unpinned a roll"))
