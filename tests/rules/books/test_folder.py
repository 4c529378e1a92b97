import io
import struct
import zipfile

import pytest

from rules.engine.base.errors import RuleError
from rules.files.books.source import archive, folder
from rules.files.books.source.folder import open_path, open_uploads
from tests.rules.books.made_up import data_files

FILES = data_files(armor="<armors><armor><name>Côte</name></armor></armors>")
FRENCH = {"fr-fr_data.xml": b"<chummer><version>1</version></chummer>"}


def zipped(files, method=zipfile.ZIP_DEFLATED):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", method) as packed:
        for name, data in files.items():
            packed.writestr(name, data)
    return {"chummer.zip": content.getvalue()}


def under(prefix, files=FILES):
    return {prefix + name: data for name, data in files.items()}


def armours(files):
    return [each.name for each in files.root("armor").all("armors/armor")]


def refusal(uploads):
    with pytest.raises(RuleError) as error:
        open_uploads(uploads)
    return str(error.value)


@pytest.mark.parametrize(
    "uploads",
    [
        FILES,
        FILES | {"notes.txt": b"\xff\x00", "armor.xsd": b"<x"},
        {name.upper(): data for name, data in FILES.items()},
        {name: data.decode().encode("utf-16") for name, data in FILES.items()},
        zipped(FILES),
        zipped(FILES, zipfile.ZIP_STORED),
        zipped(under("data/")),
        zipped(under("Chummer5.225\\data\\")),
        zipped(under("Chummer/data/") | under("__MACOSX/Chummer/data/._") | {"Chummer/customdata/x/armor.xml": b"<a"}),
        zipped(under("data/") | under("backup/old/data/", data_files())),
    ],
    ids=lambda uploads: next(iter(uploads)),
)
def test_the_data_is_found_however_it_comes(uploads):
    assert armours(open_uploads(uploads)) == ["Côte"]


def test_the_language_file_may_come_beside_a_zip():
    assert "fr-fr_data.xml" in open_uploads(zipped(FILES)).absent
    assert "fr-fr_data.xml" not in open_uploads(zipped(FILES) | FRENCH).absent


@pytest.mark.parametrize("path", ["", "data", "all.zip"])
def test_a_path_is_a_folder_its_data_or_a_zip(tmp_path, path):
    files = under("data/") | under("lang/", FRENCH)
    for name, data in (files | {"all.zip": zipped(files)["chummer.zip"]}).items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(data)
    found = open_path(tmp_path / path)
    assert armours(found) == ["Côte"]
    assert "fr-fr_data.xml" not in found.absent


def test_a_missing_path_is_named(tmp_path):
    with pytest.raises(RuleError, match=r"Cannot read .*nowhere: No such file"):
        open_path(tmp_path / "nowhere")


def without(*names):
    return {name: data for name, data in FILES.items() if name not in names}


@pytest.mark.parametrize(
    ("uploads", "cause"),
    [
        ({}, "None of Chummer's data files"),
        (zipped({"holiday.jpg": b"x"}), "None of Chummer's data files"),
        ({"runner.chum5": b"<character/>"}, "None of Chummer's data files"),
        (FRENCH, "None of Chummer's data files"),
        (without("gear.xml", "books.xml"), "missing: books.xml, gear.xml."),
        ({"books.xml": b"<chummer><books><book><code>SR4</code></book></books></chummer>"}, "not for SR5"),
        (FILES | {"gear.xml": b"<html/>"}, "gear.xml: This is not one of Chummer's data files"),
        (FILES | {"gear.xml": b"name,cost"}, "gear.xml: This is not one of Chummer's data files"),
        (FILES | {"gear.xml": b""}, "gear.xml: The file is empty"),
        (FILES | {"gear.xml": b"<chummer><gears>"}, "gear.xml: The file is cut short"),
        (FILES | {"gear.xml": b"<chummer>\n<a></b></chummer>"}, "gear.xml: The file is not valid XML: see line 2"),
        (FILES | {"gear.xml": b'<!DOCTYPE c [<!ENTITY a "b">]><chummer/>'}, "gear.xml: The file declares a DTD"),
        ({"chummer.zip": zipped(FILES)["chummer.zip"][:-200]}, "chummer.zip: The zip is damaged or cut short"),
        ({"chummer.zip": b""}, "The zip is damaged or cut short"),
        (zipped(FILES, zipfile.ZIP_BZIP2), "rare sort of compression"),
        *(
            (zipped(FILES | {path: b""}), "leads outside it")
            for path in ("../a", "data/../../a", "/a", "C:\\a", "..\\a")
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_upload_is_refused_with_its_cause(uploads, cause):
    assert cause in refusal(uploads)


def patched(offset, layout, value):
    """A zip whose list says something else of its first file, `books.xml`."""
    content = bytearray(zipped(FILES)["chummer.zip"])
    struct.pack_into(layout, content, content.index(b"PK\x01\x02") + offset, value)
    return {"chummer.zip": bytes(content)}


FLAGS, UNPACKED_SIZE = 8, 24


def test_a_zip_that_unpacks_to_too_much_is_refused_unread():
    assert "more than 20 MB" in refusal(patched(UNPACKED_SIZE, "<I", 21 << 20))
    assert "Unpacked, the file is larger than 1,024 MB" in refusal(patched(UNPACKED_SIZE, "<I", 2 << 30))


def test_a_file_is_not_unpacked_past_the_size_that_the_zip_states():
    assert "books.xml: The zip is damaged" in refusal(patched(UNPACKED_SIZE, "<I", 10))


def test_a_password_is_named():
    assert "has a password" in refusal(patched(FLAGS, "<H", 1))


@pytest.mark.parametrize(
    ("module", "limit", "cause"),
    [
        (archive, "ZIP_BYTES", "The file is larger than"),
        (archive, "MOST_FILES", "The zip has more than 10 files"),
        (archive, "_LONGEST_READ", "The zip has more than"),
        (folder, "MOST_TAGS", "more than 10 XML tags"),
    ],
)
def test_each_limit_is_named(monkeypatch, module, limit, cause):
    monkeypatch.setattr(module, limit, 10)
    assert cause in refusal(zipped(FILES))
