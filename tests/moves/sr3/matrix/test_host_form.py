"""The GM's form for a host: its generator, and the spellings of a sheaf."""

import re
from itertools import pairwise

import pytest
from django.utils import translation

from rules.sr3.moves.matrix.state.sheaf import CRIPPLING, EVENTS, IC, TriggerStep, read_sheaf
from rules.sr3.sheet.deck import PERSONA
from tests.moves.sr3.matrix.harness import add_host, facing

STEPS = [
    *(TriggerStep(4, sort) for sort in EVENTS),
    *(TriggerStep(4, sort, 5, victim) for sort in IC for victim in (PERSONA if sort in CRIPPLING else [""])),
]


@pytest.mark.rule("MAT-7")
@pytest.mark.parametrize("language", ["en", "fr"])
def test_every_step_reads_back_as_it_is_shown_and_as_it_is_stored(language):
    with translation.override(language):
        for step in STEPS:
            assert read_sheaf(f"4 {step.label}") == read_sheaf(step.written) == [step]


@pytest.mark.parametrize(
    ("language", "typed", "written"),
    [
        ("en", "4 Probe IC-4", "4 Probe-4"),
        ("en", "4: probe ic 4", "4 Probe-4"),
        ("en", "4 Tar Baby IC \N{EN DASH} 4", "4 Tar Baby-4"),
        ("en", "4 Killer IC Rating 6", "4 Killer-6"),
        ("en", "4 Black IC-6", "4 Lethal Black-6"),
        ("en", "4 Non-lethal Black IC-6", "4 Non-lethal Black-6"),
        ("en", "4 Ripper IC-5 sensor", "4 Ripper-5 (Sensor)"),
        ("fr", "4 CI Probe-4", "4 Probe-4"),
        ("fr", "4 Killer IC Indice 6", "4 Killer-6"),
        ("fr", "4\N{NO-BREAK SPACE}: CI noire-6", "4 Lethal Black-6"),
        ("fr", "4 Crippler-5 solidite", "4 Crippler-5 (Bod)"),
    ],
)
def test_ic_is_read_under_each_name_that_a_page_gives_it(language, typed, written):
    with translation.override(language):
        assert read_sheaf(typed)[0].written == written


def test_the_name_of_running_ic_can_be_written_into_a_sheaf(sr3):
    _, _, probe = facing(sr3, "Probe-4")
    assert add_host(sr3, sheaf=f"4 {probe.sheet.build.name}-4").state["host.sheaf"] == "4 Probe-4"


def test_a_sheaf_that_was_typed_in_french_runs_for_a_reader_of_english(sr3):
    sr3.gm.client.defaults["HTTP_ACCEPT_LANGUAGE"] = "fr"
    with translation.override("en"):
        add_host(sr3, sheaf="8 Alerte passive\n12 Crippler-5 (Masque)")
    assert "8 Passive alert 12 Crippler-5 (Masking)" in sr3.player.read("campaigns:matrix", sr3.row)


@pytest.mark.rule("MAT-4", "MAT-7")
@pytest.mark.parametrize(("difficulty", "colour", "gaps"), [("easy", "red", {2, 3, 4}), ("hard", "blue", {5, 6, 7})])
def test_the_generator_keeps_what_was_picked_and_spaces_the_sheaf_by_it(sr3, difficulty, colour, gaps):
    picked = {"colour": colour, "reach": "private", "reveal": "hidden", "hand": "gm"}
    typed = {"name": "Vault", "holds": "Paydata", "closed": "on", "value": "1"}
    page = sr3.gm.get("campaigns:host_form", sr3.row, generate=difficulty, **picked, **typed).content.decode()
    assert re.findall(r'<option value="([^"]+)" selected', page) == list(picked.values())
    sheaf, files = re.findall(r"<textarea[^>]*>([^<]*)<", page)
    assert {b - a for a, b in pairwise([0, *(step.trigger for step in read_sheaf(sheaf))])} <= gaps
    assert (files, 'value="Vault"' in page, 'name="closed" checked' in page) == ("Paydata", True, True)
    assert 'name="value" value="1"' not in page
