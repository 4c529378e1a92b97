"""Files out and in through the routes."""

import json
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.operations import membership
from characters.models import Table
from tests.fetching import body_of

VERSION_1 = Path(__file__).with_name("campaign-version-1.json")
"""As the first release wrote it."""


def upload(content, name="runner.json"):
    return SimpleUploadedFile(name, content if isinstance(content, bytes) else json.dumps(content).encode())


def content_of(response):
    assert response.status_code == 200, response.content
    return body_of(response)


def exported(gm, table):
    return content_of(gm.get("transfers:export_campaign", table))


def imported(gm, content):
    gm.do("transfers:import_campaign", file=upload(content))
    return Table.objects.latest("pk")


def join(person, table):
    membership.join(person.actor, table.campaign.invitations.get().token)


def campaign(**more):
    return {"format": "safehouse-campaign", "version": 2, "system": "sra", "name": "Old town"} | more


def runner(**more):
    return {"format": "safehouse-character", "version": 1, "system": "sra", "metatype": "human", "stage": "play"} | more


def lines(count):
    return [{"text": f"Line {number} " + "of the log " * 10} for number in range(count)]
