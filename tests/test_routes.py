"""Every route, tried as each kind of user and with bad input. A route that is not listed here fails."""

import pytest
from django.apps import apps
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver

from campaigns.operations import approvals
from characters.operations.runners import profile
from tests.cast import url
from tests.route_table import OWN_ACCOUNT, PUBLIC, routes_of

JUNK = ["", " ", "-1", "9" * 40, "abc", "<script>alert(1)</script>", "%(x)s %", "\x00", "x" * 100_001]
PARTS = 6


def names_in(patterns, prefix=""):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            yield from names_in(pattern.url_patterns, f"{pattern.namespace}:" if pattern.namespace else prefix)
        else:
            yield prefix + pattern.name


def everything_stored():
    models = [m for m in apps.get_models() if m._meta.app_label in ("characters", "campaigns")]
    return [list(model.objects.order_by("pk").values_list()) for model in models]


@pytest.fixture
def routes(cast):
    approvals.submit(cast.owner.actor, cast.draft.pk)
    profile.set_portrait(cast.owner.actor, cast.runner.pk, b"picture")
    return routes_of(cast)


def send(client, route, before, data=None):
    """Leaves the database as it was, and says whether the request had changed it."""
    request = client.post if route.method == "POST" else client.get
    headers = {"HX-Request": "true", "HX-Current-URL": "http://testserver/runners/"}
    with transaction.atomic():
        response = request(url(route.name, *route.args), route.data if data is None else data, headers=headers)
        wrote = everything_stored() != before
        transaction.set_rollback(True)
    return response, wrote


def test_every_route_is_listed(routes):
    assert set(names_in(get_resolver().url_patterns)) == {route.name for route in routes} | PUBLIC | OWN_ACCOUNT


@pytest.mark.parametrize("role", ["gm", "owner", "fellow", "outsider", "anonymous"])
def test_each_role_gets_what_it_may_and_a_refusal_changes_nothing(cast, routes, role):
    client = Client() if role == "anonymous" else getattr(cast, role).client
    wrong, before = [], everything_stored()
    for route in routes:
        response, wrote = send(client, route, before)
        expected = route.status_for(role)
        if response.status_code != expected or (wrote and (expected != 200 or route.method == "GET")):
            wrong.append((route.name, response.status_code, expected, wrote))
    assert wrong == []


def test_actions_refuse_get_and_need_the_csrf_token(cast, routes):
    strict = Client(enforce_csrf_checks=True)
    strict.force_login(cast.gm.user)
    for route in (route for route in routes if route.method == "POST"):
        address = url(route.name, *route.args)
        assert (strict.get(address).status_code, strict.post(address, route.data).status_code) == (405, 403)


def test_account_pages_need_a_login(client, db):
    assert {
        client.get(url(name) if ":" in name else "/").status_code for name in OWN_ACCOUNT - {"accounts:logout"}
    } == {302}


@pytest.mark.slow
@pytest.mark.parametrize("part", range(PARTS))
def test_bad_input_is_answered_and_stays_text(cast, routes, settings, part):
    """In parts, since PostgreSQL slows down as one transaction grows."""
    settings.ROLLS_PER_MINUTE, before = 100_000, everything_stored()
    for route in routes[part::PARTS]:
        client = getattr(cast, route.allowed[0]).client
        for field in route.data:
            for junk in JUNK:
                response, wrote = send(client, route, before, route.data | {field: junk})
                place = (route.name, field, junk[:20], response.status_code)
                assert response.status_code in (200, 404, 409, 422), place
                assert response.status_code == 200 or not wrote, place
                assert "html" not in response["Content-Type"] or b"<script>alert" not in response.content, place


def test_a_huge_id_is_not_found(cast):
    for number in (10**17, 10**30):
        assert cast.gm.client.get(f"/runners/{number}/").status_code == 404
        assert cast.gm.client.post(f"/campaigns/{number}/leave/").status_code == 404
