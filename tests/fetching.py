"""Everything that one visitor can get from the server, as text."""

import html
import re
from io import BytesIO
from urllib.parse import parse_qsl, urlsplit
from zipfile import ZipFile

from asgiref.sync import async_to_sync
from django.contrib.sessions.models import Session
from django.urls import URLResolver, get_resolver
from pypdf import PdfReader

from campaigns.feed.messages import Ticket, deliveries
from campaigns.models import JournalEntry, SharedContact
from characters.models import Card, Character, OpenTest, Table

_LINK = re.compile(r'(?:href|hx-get|formaction|src)="([/?][^"#]*)')
# These are the same for all.
_NOT_FOLLOWED = ("/static/", "/rules/", "/schemas/")
_CATALOGUE = re.compile(r"entry=[a-z]|host=[0-9a-f]{12}")
# Of a sheet's hundreds of links that differ in other ways, one of each kind is followed.
_TOLD_APART = ("open_test", "card", "step", "runner", "before", "page", "host", "contact", "entry")


def addresses_in(patterns, prefix="/"):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from addresses_in(pattern.url_patterns, prefix + str(pattern.pattern))
        else:
            yield prefix + str(pattern.pattern)


def _guessed_addresses():
    """Every route with every id, whether or not a page links to it."""
    ids = {"runners": Character, "hosts": Character, "tables": Table, "campaigns": Table}
    for pattern in addresses_in(get_resolver().url_patterns):
        if "<" not in pattern:
            yield pattern
        elif pattern.count("<") == 1 and "<id:pk>" in pattern:
            for pk in ids[pattern.split("/")[1]].objects.values_list("pk", flat=True):
                yield pattern.replace("<id:pk>", str(pk))
    for character in Character.objects.all():
        options = f"/runners/{character.pk}/roll/options/"
        yield from (f"{options}?open_test={test.pk}" for test in OpenTest.objects.all())
        yield from (f"{options}?card={c.pk}&step={line.key}" for c in Card.objects.all() for line in c.state.lines)
        yield from (f"/runners/{character.pk}/figure/{key}/" for key in ("karma", "nuyen"))
        yield f"/campaigns/{character.table_id}/hosts/form/?host={character.pk}"
        yield f"/campaigns/{character.table_id}/log/?runner={character.pk}"
    yield from (f"/campaigns/{each.campaign_id}/journal/form/?entry={each.pk}" for each in JournalEntry.objects.all())
    yield from (f"/campaigns/{c.campaign_id}/contacts/form/?contact={c.pk}" for c in SharedContact.objects.all())


@async_to_sync
async def _streamed(response):
    return b"".join([chunk async for chunk in response])


def body_of(response):
    if not response.streaming:
        return response.content
    return _streamed(response) if response.is_async else b"".join(response)


def _text(body):
    if body.startswith(b"%PDF"):
        return " ".join(page.extract_text() for page in PdfReader(BytesIO(body)).pages)
    if body.startswith(b"PK"):
        archive = ZipFile(BytesIO(body))
        return " ".join(_text(archive.read(name)) for name in archive.namelist())
    return html.unescape(body.decode(errors="replace"))


def _kind_of(address):
    parts = urlsplit(address)
    told_apart = [(name, value) for name, value in parse_qsl(parts.query) if name in _TOLD_APART]
    return re.sub(r"/figure/(?!karma|nuyen).*", "/figure/", parts.path), *told_apart


def pages_for(client, *more):
    """Each with its address."""
    waiting, seen = [*more, *_guessed_addresses()], set()
    while waiting:
        address = waiting.pop(0)
        if (kind := _kind_of(address)) in seen or address.startswith(_NOT_FOLLOWED) or _CATALOGUE.search(address):
            continue
        seen.add(kind)
        text = _text(body_of(client.get(address, headers={"HX-Request": "true"})))
        yield address, text
        waiting += [urlsplit(address).path * link.startswith("?") + link for link in _LINK.findall(text)]


def feeds_for(person):
    """Each table's, from its first event."""
    session = Session.objects.get(pk=person.session_key)
    for table_id in Table.objects.values_list("pk", flat=True):
        ticket, cursor, messages = Ticket(table_id, person.user.pk, session.pk, person.user.password, "en"), 0, []
        while delivery := deliveries(table_id, [(ticket, cursor)])[0]:
            cursor, messages = delivery.cursor, messages + delivery.messages
            if not delivery.has_more:
                break
        yield f"the feed of table {table_id}", " ".join(messages)
