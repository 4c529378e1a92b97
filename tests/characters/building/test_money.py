"""Money is whole, or has both digits of its cents, wherever it is written."""

import re
from decimal import Decimal

import pytest
from django.utils import translation

from rules.engine.base.text import nuyen_text, restored_label
from tests.characters.helpers import form_of, held
from tests.characters.paper.test_paper import words_in


def plain(text):
    return " ".join(str(text).split())


@pytest.mark.parametrize(
    ("amount", "english", "french"),
    [
        ("4000.5", "4,000.50", "4 000,50"),
        ("4000.00", "4,000", "4 000"),
        ("-0.05", "−0.05", "−0,05"),
        ("0.125", "0.13", "0,13"),
        ("-0.001", "0", "0"),
        ("999999999.99", "999,999,999.99", "999 999 999,99"),
    ],
)
def test_an_amount_is_written_in_each_language(amount, english, french):
    assert plain(nuyen_text(Decimal(amount))) == f"{english} ¥"
    with translation.override("fr"):
        assert plain(nuyen_text(Decimal(amount))) == f"{french} ¥"


def test_a_stored_log_line_gets_its_cents():
    stored = {"key": "%(amount)s\N{NO-BREAK SPACE}¥", "args": {"amount": 4000.5}}
    assert plain(restored_label(stored)) == "4,000.50 ¥"


@pytest.mark.parametrize(("language", "cents"), [("en", r"\d\.5"), ("fr", r"\d,5")])
def test_pages_the_pdf_and_the_csv_have_both_digits(sr5, language, cents):
    player, runner = sr5.owner, sr5.runner
    sr5.gm.do("ledger", runner, nuyen="4000.5", reason="Tip")
    player.client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    texts = {
        "sheet": player.read("contacts", runner),
        "advance": player.read("advance", runner),
        "history": player.read("history", runner),
        "terms": player.read("figure", runner, "nuyen"),
        "pdf": words_in(player.get("pdf", runner)),
        "csv": player.export(sr5.table),
    }
    assert [name for name, text in texts.items() if not re.search(f"{cents}0", text)] == []
    assert [name for name, text in texts.items() if re.search(rf"\d\d{cents}(?!\d)", text)] == []


def test_the_builder_s_budget_and_forms_have_both_digits(solo):
    draft = solo.runner(system="sr3")
    solo.do("save_possession", draft, kind="gear", name="Gum", nuyen="0.5")
    words = solo.read("step", draft, "resources")
    assert re.search(r"\d\.50 left of", words)
    assert not re.search(r"\d\.5(?!\d)", words)
    (key,) = held(draft)
    assert form_of(solo.get("possession_form", draft, key=key))["nuyen"] == ["0.50"]
