"""What a campaign writes down: journal entries and shared contacts. Both are saved, and undone, in one way."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404
from django.utils.translation import gettext as _

from campaigns.access import contacts_of, journal_of
from campaigns.models import JournalEntry, SharedContact
from characters.access import require_gm
from characters.models import Audience, Event
from characters.operations import undo
from characters.operations.base import Operation, table_operation
from characters.versions import check_version
from rules.core.errors import RuleError
from rules.core.text import Label, msg, titled

Record = JournalEntry | SharedContact
_KINDS: dict[str, type[Record]] = {"journal": JournalEntry, "contact": SharedContact}


def _audience(record: Record) -> str:
    return Audience.GM if isinstance(record, JournalEntry) and record.gm_only else Audience.TABLE


def _write(record: Record, content: dict[str, Any]) -> None:
    for name, value in content.items():
        setattr(record, name, value)
    record.save()


def _save(
    operation: Operation, kind: str, record: Record, changes: dict[str, Any], read_at: str | None
) -> Event | None:
    before = record.content if record.pk else None
    if before and before == before | changes:
        return None
    if before:
        check_version(before, read_at)
    was_shown = bool(before) and _audience(record) == Audience.TABLE
    _write(record, changes)
    name = str(record)
    summary = msg("Changed “%(name)s”", name=name) if before else msg("Added “%(name)s”", name=name)
    if record.removed:
        summary = msg("Removed “%(name)s”", name=name)
    place = msg("Journal") if kind == "journal" else msg("Contacts")
    data = {"id": record.pk, "before": before or record.content | {"removed": True}, "after": record.content}
    event = operation.record(kind, titled(place, summary), audience=_audience(record), data=data)
    if was_shown and event.audience == Audience.GM:
        operation.record("share", msg("A journal entry is no longer shared"))
    return event


def _check_may_write(operation: Operation, record: Record) -> None:
    if not operation.is_gm and (
        not isinstance(record, JournalEntry) or record.author_id != operation.user.pk or record.gm_only
    ):
        raise PermissionDenied(_("Only its author or the GM can change this."))


@table_operation(gm=False)
def save_entry(
    operation: Operation, entry_id: int, changes: dict[str, Any], read_at: str | None = None
) -> Event | None:
    """An `entry_id` of 0 adds one."""
    entry: JournalEntry | None = JournalEntry(campaign_id=operation.table.pk, author=operation.user)
    if entry_id:
        entry = journal_of(operation.table, is_gm=operation.is_gm).filter(pk=entry_id).first()
    if not entry:
        raise Http404
    _check_may_write(operation, entry)
    if changes.get("gm_only"):
        require_gm(operation.is_gm)
    if not changes.get("title", entry.title):
        raise RuleError(msg("Give it a title."), "title")
    return _save(operation, "journal", entry, changes, read_at)


@table_operation(gm=True)
def save_contact(
    operation: Operation, contact_id: int, changes: dict[str, Any], read_at: str | None = None
) -> Event | None:
    """A `contact_id` of 0 adds one."""
    contact = (
        contacts_of(operation.table).filter(pk=contact_id).first()
        if contact_id
        else SharedContact(campaign_id=operation.table.pk)
    )
    if not contact:
        raise Http404
    if not changes.get("name", contact.name):
        raise RuleError(msg("Give it a name."), "name")
    # A runner who is away from the team keeps their tie.
    changes = changes | {"loyalties": contact.loyalties | changes.get("loyalties", {})}
    return _save(operation, "contact", contact, changes, read_at)


@undo.undoes(*_KINDS)
def _undo_record(operation: Operation, event: Event, summary: Label) -> Event:
    record = _KINDS[event.kind].objects.get(pk=event.data["id"])
    _check_may_write(operation, record)
    if record.content != event.data["after"]:
        later = operation.table.events.visible_to(operation.user).filter(
            kind=event.kind, data__id=record.pk, pk__gt=event.pk
        )
        raise undo.prevented_by(later.filter(undone_by=None).order_by("-pk").first())
    _write(record, event.data["before"])
    return operation.record(undo.KIND, summary, audience=event.audience, undoes=event)
