"""The standing cast of the web tests. They act through the same routes as a browser."""

import html
import re
from functools import cached_property

from asgiref.sync import async_to_sync
from django.test import Client
from django.urls import reverse

from campaigns.operations import approvals, membership
from characters.access import seat_at, viewer_at
from characters.models import Character, Roll
from characters.operations.base import Actor
from characters.operations.runners import lifecycle
from characters.storage.store import load_runner
from rules.systems import SYSTEMS
from srasite.accounts.models import User

PASSWORD = "neon-rain-2075"


def text_of(response):
    """What a reader sees, on one line."""
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.content.decode())).split())


def errors_of(response):
    found = re.findall(r'data-field="([^"]*)"[^>]*>([^<]*)', response.content.decode())
    return {field: html.unescape(message) for field, message in found}


def fresh(character):
    return load_runner(Character.objects.get(pk=character.pk))


def last_roll():
    return Roll.objects.latest("pk")


class Person:
    def __init__(self, name):
        self.user = User.objects.create_user(name, password=PASSWORD)
        self.actor = Actor(self.user)

    @cached_property
    def client(self):
        client = Client()
        client.force_login(self.user)
        return client

    def get(self, route, *args, **query):
        return self.client.get(url(route, *args), query)

    def read(self, route, *args, **query):
        response = self.get(route, *args, **query)
        assert response.status_code == 200
        return text_of(response)

    def post(self, route, *args, page="/runners/", action_key="", **data):
        headers = {"HX-Request": "true", "HX-Current-URL": f"http://testserver{page}", "X-Action-Key": action_key}
        return self.client.post(url(route, *args), data, headers=headers)

    def do(self, route, *args, **data):
        response = self.post(route, *args, **data)
        assert response.status_code == 200, text_of(response)
        return response

    def refused(self, route, *args, status=422, **data):
        response = self.post(route, *args, **data)
        assert response.status_code == status, text_of(response)
        return errors_of(response)

    def viewer(self, table):
        return viewer_at(seat_at(self.user, table.pk))

    @property
    def session_key(self):
        return self.client.cookies["sessionid"].value

    def export(self, table):
        @async_to_sync
        async def read(response):
            return b"".join([chunk async for chunk in response.streaming_content])

        return read(self.get("campaigns:export_log", table)).decode("utf-8-sig")

    def runner(self, archetype="", table=None, name="", system="sra"):
        system = table.system if table else SYSTEMS[system]
        return lifecycle.create_runner(self.actor, system, name, archetype, table and table.pk).character


def url(route, *args):
    return reverse(route if ":" in route else f"characters:{route}", args=[getattr(a, "pk", a) for a in args])


class Cast:
    """A campaign with a GM and two players. `owner` has a runner in play, Vesper in SRA, and a draft."""

    def __init__(self, system="sra", archetype="infiltrator"):
        self.gm, self.owner, self.fellow, self.outsider = map(Person, ("gina", "olive", "felix", "oscar"))
        self.table = membership.create_campaign(self.gm.actor, "Rain City", SYSTEMS[system]).table
        self.invitation = self.table.campaign.invitations.get()
        for player in (self.owner, self.fellow):
            membership.join(player.actor, self.invitation.token)
        self.runner = self.approved(self.owner, archetype)

    def approved(self, player, archetype):
        character = player.runner(archetype, self.table)
        approvals.submit(player.actor, character.pk)
        approvals.approve(self.gm.actor, character.pk)
        return character

    @cached_property
    def draft(self):
        return self.owner.runner("face", self.table)
