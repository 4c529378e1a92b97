import pytest

from characters.models import Character
from tests.browser.visitor import PHONE
from tests.rules.files.chummer.test_drafts import attributes, unfinished_save

pytestmark = pytest.mark.slow


def test_an_unfinished_save_is_imported_as_a_draft_and_enters_play(cast, visit, tmp_path):
    (path := tmp_path / "zoe.chum5").write_bytes(unfinished_save(attributes=attributes(AGI=(2, 1))))
    player = visit(cast.owner, PHONE)
    player.open("transfers:import").locator("#files").set_input_files(path)
    player.sees("A draft, with 5 karma", "#preview")
    player.choose("An unfinished save comes in", "play")
    player.sees("Left to spend: 5 karma", "#preview")
    player.choose("An unfinished save comes in", "draft")
    assert player.faults() == []
    with player.page.expect_navigation():
        player.press("Save the runner")
    player.open("step", Character.objects.latest("pk").pk, "priorities")
    player.click(player.page.get_by_label("Keep Chummer's payments"))
    player.sees("25", "#budget-bar")
    player.follow("Review")
    with player.page.expect_navigation():
        player.press("Enter play")
    assert not Character.objects.latest("pk").is_draft
