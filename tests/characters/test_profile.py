from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from characters.storage.versions import version_of
from tests.cast import fresh, text_of


def picture(size=(900, 600), mode="RGB", kind="JPEG", **options):
    output = BytesIO()
    Image.new(mode, size).save(output, kind, **options)
    return output.getvalue()


def upload(content):
    return {"portrait": SimpleUploadedFile("me.png", content)}


def test_the_second_of_two_tabs_is_told_and_can_still_save(solo):
    character = solo.runner()
    solo.do("set_story", character, text="First tab", version=version_of(""))
    response = solo.post("set_story", character, text="Second tab", version=version_of(""))
    assert (response.status_code, fresh(character).character.story) == (409, "First tab")
    assert "First tab" in text_of(response)
    assert version_of("First tab") in response.content.decode()
    solo.do("set_story", character, text="Second tab", version=version_of("First tab"))
    assert fresh(character).character.story == "Second tab"


def test_a_note_holds_its_limit_and_no_more(solo):
    character = solo.runner()
    assert (
        "1 character too long" in solo.refused("set_story", character, text="é" * 100_001, version=version_of(""))[""]
    )
    solo.do("set_story", character, text="é" * 100_000, version=version_of(""))


def test_a_portrait_is_stored_small_and_without_its_metadata(solo):
    character = solo.runner()
    exif = Image.Exif()
    exif[0x010E] = "my address"
    solo.do("upload_portrait", character, **upload(picture(exif=exif)))
    served = solo.get("portrait", character).content
    assert (Image.open(BytesIO(served)).size, b"my address" in served) == ((512, 512), False)
    solo.do("remove_portrait", character)
    assert solo.get("portrait", character).status_code == 404


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"<svg/>", "not a whole"), (picture()[:700], "not a whole"), (picture((8000, 8000), "1", "PNG"), "megapixels")],
    ids=["svg", "truncated", "bomb"],
)
def test_a_bad_picture_is_refused(solo, content, cause):
    assert cause in solo.refused("upload_portrait", solo.runner(), **upload(content))["portrait"]


def test_a_copy_is_whole_and_independent(cast):
    cast.gm.do("save_house_rules", cast.table, version=version_of({}), **{"wound-step": 4})
    cast.owner.do("upload_portrait", cast.runner, **upload(picture()))
    cast.owner.do("copy", cast.runner)
    copy, original = fresh(cast.owner.user.characters.latest("pk")), fresh(cast.runner)
    assert (copy.build.name, copy.character.table.is_solo) == ("Vesper (copy)", True)
    for section in ("attributes", "skills", "possessions", "pins", "karma", "nuyen", "stage"):
        assert getattr(copy.build, section) == getattr(original.build, section)
    assert (copy.character.story, copy.sheet.rules["wound-step"]) == (original.character.story, 4)
    assert cast.owner.get("portrait", copy.character).status_code == 200
    cast.owner.do("damage", copy.character, key="stun", boxes=2)
    assert fresh(cast.runner).build.damage == {}


def test_an_archived_runner_leaves_the_roster_and_comes_back_unchanged(cast):
    before = fresh(cast.runner).build
    cast.owner.do("archive", cast.runner)
    assert "No runner is approved" in cast.gm.read("campaigns:table", cast.table)
    assert "archived" in cast.owner.refused("damage", cast.runner, key="stun", boxes=1)[""]
    cast.owner.do("restore", cast.runner)
    assert fresh(cast.runner).build == before
    assert "Vesper Elf" in cast.gm.read("campaigns:table", cast.table)
