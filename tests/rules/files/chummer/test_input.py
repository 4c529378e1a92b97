import lzma
import re
from contextlib import suppress
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.engine.base import limits
from rules.engine.base.errors import RuleError
from rules.files.chummer import is_chummer, read_chummer
from tests.rules.files.chummer.saves import FULL, check_playable, save, summary

CLEAN = FULL.encode()


def packed(content):
    return lzma.compress(content, lzma.FORMAT_ALONE, preset=0)


SAME = {
    "bom": FULL.encode("utf-8-sig"),
    "utf-16": FULL.encode("utf-16"),
    "utf-16 without a bom": FULL.encode("utf-16-be"),
    "windows-1252": FULL.encode("cp1252"),
    "crlf": CLEAN.replace(b"\n", b"\r\n"),
    "compressed": packed(CLEAN),
    "compressed with the smallest dictionary": b"\x5d\x00\x01\x00\x00"
    + b"\xff" * 8
    + lzma.compress(CLEAN, lzma.FORMAT_ALONE, filters=[{"id": lzma.FILTER_LZMA1, "dict_size": 4096}])[13:],
    "upper-case tags": re.sub(r"</?\w+>", lambda tag: tag[0].upper(), FULL).encode(),
    "upper-case names": re.sub("Gremlins|Human|Stealth|Alphaware|True|Language", lambda m: m[0].upper(), FULL).encode(),
    "decimal commas": re.sub(r"(?<!=\"1)(?<=\d)\.(?=\d)", ",", FULL).encode(),
}
REFUSED = {
    "cut short": CLEAN[:-200],
    "compressed save is cut short": packed(CLEAN)[:-20],
    "damaged": packed(CLEAN)[:13] + b"\xff" * 50,
    "not a Chummer save": b"<html><body/></html>",
    "not valid XML": b"<character></attributes>",
    "newer Chummer": save(appversion="6.0.1").encode(),
    "not for SR5": save(gameedition="SR6").encode(),
    "entities": b'<!DOCTYPE c [<!ENTITY a "aa">]><character>&a;</character>',
    "karma: “lots” is not a number": save(karma="lots").encode(),
    "nested too deeply": save(gears="<gear><children>" * 2000 + "</children></gear>" * 2000).encode(),
    "things at most": save(gears="<gear/>" * 2001).encode(),
    "more than 10,?000 times": save(improvements="<improvement/>" * 10_001).encode(),
}


@pytest.mark.parametrize("variant", SAME)
def test_a_file_as_people_save_it_gives_the_same_runner(variant):
    assert is_chummer(SAME[variant])
    assert summary(SAME[variant]) == summary(CLEAN)


@pytest.mark.parametrize("cause", REFUSED)
def test_a_bad_file_is_refused_with_its_cause(cause):
    assert is_chummer(REFUSED[cause])
    with pytest.raises(RuleError, match=cause):
        read_chummer(REFUSED[cause])


@pytest.mark.parametrize("wrapped", [bytes, packed])
def test_an_oversized_file_or_a_bomb_is_refused(wrapped, monkeypatch):
    monkeypatch.setattr(limits, "FILE_BYTES", 1 << 20)
    with pytest.raises(RuleError, match="larger than 1 MB"):
        read_chummer(wrapped(b"<" * (2 << 20)))


@pytest.mark.parametrize("content", [b"", b'{"format": 1}', b"]", b"\x89PNG"])
def test_other_files_are_not_taken_for_saves(content):
    assert not is_chummer(content)


@given(st.sampled_from([CLEAN, SAME["compressed"], SAME["utf-16"]]), st.integers(0, 9000), st.binary(max_size=8))
def test_damaged_bytes_give_a_runner_or_a_rule_error(content, place, noise):
    place %= len(content)
    with suppress(RuleError):
        read_chummer(content[:place] + noise + content[place + len(noise) :])


_ODD = st.sampled_from(["", "-1", "0", "31", "1e99", "NaN", "9" * 40, "999999999", "½", "ß" * 99, "{\\rtf\\u-10000"])
_TAGS = st.sampled_from(sorted(set(re.findall(r"<(\w+)>", FULL)) | {"extra", "qty", "useskill", "specific", "unique"}))


@settings(max_examples=150)
@given(st.lists(st.tuples(st.integers(0, 999), st.none() | _TAGS, _ODD | st.text(max_size=9)), min_size=1, max_size=4))
def test_odd_values_give_a_playable_runner_or_a_rule_error(changes):
    root = ElementTree.fromstring(FULL)
    elements = list(root.iter())
    for place, tag, text in changes:
        element = elements[place % len(elements)]
        element.tag, element.text = tag or element.tag, text
    try:
        loaded = read_chummer(ElementTree.tostring(root))
    except RuleError:
        return
    check_playable(loaded)
