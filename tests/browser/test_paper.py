"""Printing the web sheet, and handing out a link to it."""

from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from characters.operations.runners import profile
from tests.browser.visitor import PHONE
from tests.characters.paper.test_paper import words_on

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def test_the_sheet_prints_without_its_controls(cast, visit):
    profile.set_story(cast.owner.actor, cast.runner.pk, "Rain.\n" * 90 + "Finis")
    owner = visit(cast.owner)
    play, story = (
        words_on(*PdfReader(BytesIO(owner.open(tab, cast.runner).pdf())).pages) for tab in ("sheet", "story")
    )
    assert all(word in play for word in ("Vesper", "Handguns", "Physical"))
    assert not [word for word in ("SAFEHOUSE", "Free roll", "History", "Spend") if word in play]
    assert "Finis" in story


def test_a_link_is_made_read_and_revoked(cast, visit):
    owner, guest = visit(cast.owner), visit(size=PHONE)
    owner.open("sheet", cast.runner).get_by_label("More", exact=True).click()
    owner.press("Share a link…")
    owner.press("Make a link")
    link = owner.page.get_by_label("Share link").input_value()
    guest.page.goto(link)
    expect(guest.page.get_by_role("heading", name="Vesper")).to_be_visible()
    owner.press("Revoke")
    expect(owner.button("Make a link")).to_be_visible()
    assert guest.page.goto(link).status == 404
