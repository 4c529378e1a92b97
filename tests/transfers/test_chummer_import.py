"""A Chummer save through the command, the preview and the history."""

import json
from io import StringIO

import pytest
from django.core.management import call_command

from characters.models import Character
from tests.cast import text_of
from tests.rules.files.chummer.saves import FULL, improvement, save, xml
from tests.transfers.files import upload

ODD = save(
    {"STR": 4},
    qualities=[xml("quality", guid="q", name="Long Arm")],
    improvements=[improvement("ThrowRange", "q", val=6)],
).encode()
PLAIN = b'{"format": "safehouse-character", "version": 1, "system": "sr5", "metatype": "human"}'


def printed(path, content, *flags):
    path.write_bytes(content)
    call_command("sheet", str(path), *flags, stdout=(output := StringIO()))
    return output.getvalue()


@pytest.mark.parametrize(
    ("content", "lists"),
    [(ODD, [["Long Arm"], ["Long Arm: throwing range +6"], ["Strength +1, as in Chummer"]]), (PLAIN, [[], [], []])],
    ids=["a save", "a character file"],
)
def test_the_command_lists_what_did_not_come_across(tmp_path, content, lists):
    result = json.loads(printed(tmp_path / "runner", content, "--json"))
    assert [result[key] for key in ("custom", "not_computed", "remainders")] == lists


def test_the_command_prints_pools_weapons_and_what_is_not_computed(tmp_path):
    assert "Not computed: Long Arm: throwing range +6\n" in printed(tmp_path / "odd", ODD)
    lines = printed(tmp_path / "full", FULL.encode())
    assert "Pistols 8" in lines.partition("Pools: ")[2]
    assert "Pea Shooter: dice 8, limit 5, damage 6P\n" in lines


def test_the_preview_names_what_is_not_computed(solo):
    assert "Long Arm: throwing range +6" in text_of(solo.do("transfers:preview", file=upload(ODD)))


def test_imported_ledger_lines_show_their_amounts_in_the_history(solo):
    solo.do("transfers:save", file=upload(FULL.encode()))
    entries = solo.get("history", Character.objects.get()).content.decode().split('class="panel event')
    assert "−20.5" in next(entry for entry in entries if ">Soy<" in entry.replace(" · ", ">"))
    assert "+7 karma" in next(entry for entry in entries if ">Run<" in entry.replace(" · ", ">"))
