from rules.engine.base.text import Text
from rules.engine.content.entries import Entry
from rules.engine.content.library import Library, Pack
from rules.engine.system import ruleset_of
from rules.files.character.reading import read_character
from tests.rules.helpers import HEADER, SR5, stock

KNIFE = Entry(id="knife", kind="weapon", name="Knife", aliases=("Couteau",))
ROPE = Entry(id="rope", kind="gear", name="Rope")
SWORD = Entry(id="sword", kind="weapon", name="Épée")


def pack(*entries):
    return Pack({entry.id: entry for entry in entries})


def test_entries_are_found_by_id_kind_and_name_in_every_pack():
    library = Library((pack(KNIFE, ROPE),), pack(SWORD))
    assert dict(library.entries) == {"knife": KNIFE, "rope": ROPE, "sword": SWORD}
    assert library.offered() == [KNIFE, ROPE, SWORD]
    assert library.offered("weapon") == [KNIFE, SWORD]
    assert (library.named("COUTEAU"), library.named("epee"), library.named("Axe")) == ([KNIFE], [SWORD], [])
    assert library.stock.offered() == [KNIFE, ROPE]


def test_a_later_pack_overrides_an_id():
    tool = Entry(id="knife", kind="gear", name="Penknife")
    library = Library((pack(KNIFE, ROPE), pack(tool)))
    assert library.entries["knife"] is tool
    assert (library.offered("weapon"), library.offered("gear")) == ([], [ROPE, tool])
    assert library.named("Knife") == []


def test_a_replaced_entry_is_found_but_not_offered():
    better = Entry(id="table.knife", replaces="knife", kind="weapon", name="Knife")
    library = Library((pack(KNIFE),), pack(better))
    assert library.offered() == library.offered("weapon") == [better]
    assert library.entries["knife"] is KNIFE
    assert library.named("knife") == [better, KNIFE]


def test_a_later_skill_keeps_the_place_and_the_translation_of_the_one_it_overrides():
    usual = SR5.content.library
    pistols = usual.skills["pistols"].model_copy(update={"custom": True, "attribute": "REA"})
    parkour = pistols.model_copy(update={"key": "parkour", "name": "Parkour"})
    skills = usual.with_own(Pack(skills={"parkour": parkour, "pistols": pistols})).skills
    assert list(skills) == [*usual.skills, "parkour"]
    assert (skills["pistols"].attribute, skills["pistols"].label) == ("REA", Text("Pistols"))
    assert (skills["pistols"].is_added, skills["parkour"].is_added) == (False, True)


def test_a_shared_pack_is_indexed_once():
    indexed = []

    def by_kind(entry):
        indexed.append(entry)
        return [entry.kind]

    core = pack(KNIFE)
    assert Library((core,), pack(SWORD)).find(by_kind, "weapon") == [SWORD, KNIFE]
    assert Library((core,), pack(ROPE)).find(by_kind, "weapon") == [KNIFE]
    assert indexed.count(KNIFE) == 1


def test_a_file_names_the_entries_of_the_ruleset_that_it_is_read_under():
    katana = Entry(id="table.katana", kind="weapon", name="Katana")
    file = HEADER | {"system": "sr5", "possessions": [stock("gear", "katana")]}
    tables = (ruleset_of(SR5).adding(pack(katana)), ruleset_of(SR5))
    read = [read_character(file, rules).build.possessions["p1"].entry.id for rules in tables]
    assert read == ["table.katana", "weapon.katana"]
