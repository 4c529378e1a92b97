"""How much of the books is read. A field that no reader asks for would be a rule dropped in silence."""

import pytest

from rules.files.books import loading
from rules.files.books.kinds.metatypes import SECTION as METATYPES
from rules.files.books.source.folder import open_path
from rules.files.chummer.save.node import Node
from tests.conformance.books import loaded_books
from tests.conformance.chummer_data import chummer_folder

pytestmark = pytest.mark.conformance


def of_metatypes(tags):
    return " ".join(f"{parent}/{tag}" for parent in ("metatype", "metavariant") for tag in tags.split())


_REASONS = {
    "It serves Chummer's own windows": """
        addspirit/addtoselected bioware/notes cyberware/notes gear/allowrename power/toxic quality/nameonpage
    """,
    "It narrows a look-up that the name settles": "addgear/category addware/type child/category usegear/category",
    "The page shown is that of whatever gives it": "naturalweapon/page naturalweapon/source",
    "No side or mount is asked for": "accessory/mount bioware/selectside cyberware/selectside",
    "Whatever is given is free, ungraded and fixed": """
        addcontact/forcegroup addcontact/free addware/grade usegear/capacity usegear/maxrating
    """,
    "Another field of the record says the same": """
        addcontact/loyalty bioware/isgeneware flechetteweaponbonus/damagetype metavariant/category
        quality/onlyprioritygiven
    """,
    "It concerns hidden weapons, which are never offered": "cyberware/weaponfilter weapon/cyberware",
    "It is only on core records, which our catalogue stands for": "power/doublecost quality/mutant",
    "It says what our rules do anyway": """
        bonus/enableattribute knowledgeskillkarmacostmin/condition knowledgeskillkarmacostmin/max mentor/category
        metavariant/forms selectpower/ignorerating spirit/dep spirit/ess tradition/limitspiritchoices
    """,
    "The sheet works it out, except for an A.I., which is left to the table": of_metatypes("""
        agiaug bodaug chaaug depaug depmin edgaug essaug essmax essmin iniaug inimax inimin intaug logaug magaug magmax
        magmin reaaug resaug resmax resmin straug wilaug
    """),
    "A metatype is keyed by its name": of_metatypes("id"),
    "A kit costs what its things cost": "pack/nuyenbp",
    "No rule here uses it: a drone has no sheet, and there is no carrying limit": """
        mod/useownattributesforweapon weapon/weight
    """,
}


def asked_for(files, monkeypatch):
    asked, start = set(), Node.__init__

    class Watched(dict):
        def __contains__(self, tag):
            return bool(self.get(tag))

        def get(self, tag, default=None):
            asked.update(super().get(tag, ()))
            return super().get(tag, default)

    def watch(node, *given, **named):
        start(node, *given, **named)
        node._children = Watched(node._children)

    monkeypatch.setattr(Node, "__init__", watch)
    loading.read_books(files)
    return asked


def fields_of(element, asked):
    """Each as its parent's tag and its own, and whether it was asked for."""
    for child in element:
        yield f"{element.tag}/{child.tag}".lower(), child in asked
        # One whose children are never asked for by name is walked as a whole.
        if child in asked and not asked.isdisjoint(child):
            yield from fields_of(child, asked)


def test_every_field_is_read_or_has_a_reason_not_to_be(monkeypatch):
    files = open_path(chummer_folder())
    asked, found = asked_for(files, monkeypatch), set()
    for file, listed in (section.split("/") for section in (*loading._SECTIONS, METATYPES)):
        for record in files.root(file).first(listed).element:
            found |= {(file, *field) for field in fields_of(record, asked)}
    unread = {field for file, field, _ in found if (file, field, True) not in found}
    assert unread == {field for fields in _REASONS.values() for field in fields.split()}


def test_every_record_loads_and_nine_in_ten_are_computed():
    report = loaded_books().report
    assert (report.skipped, report.loaded) == ([], report.records)
    assert report.computed >= 0.9 * report.with_effects > 0
