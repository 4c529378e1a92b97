"""Tells the hubs that something was committed: this process's directly, and on PostgreSQL the others by NOTIFY."""

from functools import partial
from typing import Any

from django.contrib.sessions.models import Session
from django.db import connection, transaction

from campaigns.feed.hub import session_topic, signal, table_topic
from campaigns.feed.notices import notify_others
from characters.models import Event


def _publish(topic: str) -> None:
    transaction.on_commit(partial(signal, topic), robust=True)
    if connection.vendor == "postgresql":
        notify_others(topic)


def event_recorded(instance: Event, **_: Any) -> None:
    _publish(table_topic(instance.table_id))


def session_ended(instance: Session, **_: Any) -> None:
    _publish(session_topic(instance.session_key))
