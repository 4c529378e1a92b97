"""What a campaign writes down: journal entries and shared contacts. Both are saved, and undone, in one way."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from campaigns.access import journal_entry, shared_contact
from campaigns.models import JournalEntry, SharedContact
from campaigns.operations.secrecy import withdraw_lines
from characters.access import require_gm
from characters.models import Audience, Event, EventKind
from characters.operations.base import Operation, table_operation
from characters.operations.undo.refusals import prevented_by
from characters.storage.versions import check_version
from rules.engine.base import limits
from rules.engine.base.errors import RuleError
from rules.engine.base.text import Label, msg, titled

Record = JournalEntry | SharedContact


@dataclass(frozen=True, slots=True, kw_only=True)
class EntryChanges:
    """None leaves that part as it is."""

    title: str | None = None
    body: str | None = None
    gm_only: bool | None = None
    removed: bool | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class ContactChanges:
    """None leaves that part as it is."""

    name: str | None = None
    connection: int | None = None
    notes: str | None = None
    gm_notes: str | None = None
    loyalties: Mapping[int, int] | None = None
    """By runner. One that is left out keeps theirs, as does a runner who is away from the team."""
    removed: bool | None = None


def _given(changes: EntryChanges | ContactChanges) -> dict[str, Any]:
    return {name: value for name, value in asdict(changes).items() if value is not None}


def _for_players(content: dict[str, Any]) -> dict[str, Any] | None:
    """The content as players see it, or None if it is hidden from them."""
    return None if content["removed"] or content.get("gm_only") else content | {"gm_notes": ""}


def _audience(before: dict[str, Any], after: dict[str, Any]) -> str:
    """Players are told only of a change to what they can read."""
    is_news = _for_players(before) != _for_players(after) and not after.get("gm_only")
    return Audience.TABLE if is_news else Audience.GM


def _write(record: Record, content: dict[str, Any]) -> None:
    if not content.get("removed") and (record.removed or not record.pk):
        _check_room(record)
    for name, value in content.items():
        setattr(record, name, value)
    record.save()


def _check_room(record: Record) -> None:
    count = type(record).objects.filter(campaign=record.campaign_id, removed=False).count()
    if isinstance(record, JournalEntry) and count >= limits.JOURNAL_ENTRIES:
        raise RuleError(msg("A journal holds %(most)s entries at most. Remove some.", most=limits.JOURNAL_ENTRIES))
    if isinstance(record, SharedContact) and count >= limits.SHARED_CONTACTS:
        raise RuleError(msg("A campaign shares %(most)s contacts at most. Remove some.", most=limits.SHARED_CONTACTS))


def _follow_secrecy(operation: Operation, record: Record, before: dict[str, Any]) -> None:
    if isinstance(record, JournalEntry) and record.gm_only and not before["gm_only"]:
        withdraw_lines(operation, record)


def _save(
    operation: Operation, kind: EventKind, record: Record, changes: dict[str, Any], read_at: str | None
) -> Event | None:
    is_new = not record.pk
    if changes.get("removed"):
        if is_new:
            return None
        changes = {"removed": True}  # What is typed in the form is not being published.
    before = record.content
    if is_new:
        before |= changes | {"removed": True}  # What undoing it goes back to.
    elif before == before | changes:
        return None
    else:
        check_version(before, read_at)
    _write(record, changes)
    name = str(record)
    summary = msg("Added “%(name)s”", name=name) if is_new else msg("Changed “%(name)s”", name=name)
    if record.removed:
        summary = msg("Removed “%(name)s”", name=name)
    place = msg("Journal") if kind == EventKind.JOURNAL else msg("Contacts")
    data = {"id": record.pk, "before": before, "after": record.content}
    event = operation.record(kind, titled(place, summary), audience=_audience(before, record.content), data=data)
    _follow_secrecy(operation, record, before)
    return event


def _check_may_write(operation: Operation, record: Record) -> None:
    if not operation.is_gm and (
        not isinstance(record, JournalEntry) or record.author_id != operation.user.pk or record.gm_only
    ):
        raise PermissionDenied(_("Only its author or the GM can change this."))


@table_operation(gm=False)
def save_entry(operation: Operation, entry_id: int, changes: EntryChanges, read_at: str | None = None) -> Event | None:
    """An `entry_id` of 0 adds one."""
    entry = JournalEntry(campaign_id=operation.table.pk, author=operation.user)
    if entry_id:
        entry = journal_entry(operation.table, entry_id, is_gm=operation.is_gm)
    _check_may_write(operation, entry)
    if changes.gm_only:
        require_gm(operation.is_gm)
    content = _given(changes)
    if not (content.get("title", entry.title) or changes.removed):
        raise RuleError(msg("Give it a title."), "title")
    return _save(operation, EventKind.JOURNAL, entry, content, read_at)


@table_operation(gm=True)
def save_contact(
    operation: Operation, contact_id: int, changes: ContactChanges, read_at: str | None = None
) -> Event | None:
    """A `contact_id` of 0 adds one."""
    contact = SharedContact(campaign_id=operation.table.pk, connection=1)
    if contact_id:
        contact = shared_contact(operation.table, contact_id)
    content = _given(changes)
    if not (content.get("name", contact.name) or changes.removed):
        raise RuleError(msg("Give it a name."), "name")
    content["loyalties"] = contact.loyalties | {str(pk): loyalty for pk, loyalty in (changes.loyalties or {}).items()}
    return _save(operation, EventKind.CONTACT, contact, content, read_at)


def undo_record(operation: Operation, event: Event, summary: Label) -> Event:
    model = JournalEntry if event.kind == EventKind.JOURNAL else SharedContact
    record = model.objects.get(pk=event.data["id"])
    _check_may_write(operation, record)
    if record.content != event.data["after"]:
        later = operation.table.events.visible_to(operation.user).filter(
            kind=event.kind, data__id=record.pk, pk__gt=event.pk
        )
        raise prevented_by(later.filter(undone_by=None).order_by("-pk").first())
    after, before = event.data["after"], event.data["before"]
    _write(record, before)
    # Its summary has the title as it was after the event, which players may never have seen.
    is_known = event.audience == Audience.TABLE and _audience(after, before) == Audience.TABLE
    undone = operation.record(
        EventKind.UNDO, summary, audience=Audience.TABLE if is_known else Audience.GM, undoes=event
    )
    _follow_secrecy(operation, record, after)
    if not is_known and _for_players(before) != _for_players(after):
        operation.record(EventKind.SYNC, "")
    return undone
