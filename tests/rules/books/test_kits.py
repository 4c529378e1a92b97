from rules.engine.catalogue.unpacking import unpacked
from rules.engine.character.build import Build
from rules.systems import SYSTEMS
from tests.rules.books.made_up import rules_with

PACK = """<packs><pack><name>Night out</name><category>Test Packs</category><gears>
  <gear><name>Lamp</name><category>Lights</category><qty>3</qty><gears><gear><name>Wick</name></gear></gears></gear>
  <gear><name>Forgotten</name></gear>
</gears></pack></packs>"""
GEAR = """<gears>
  <gear><id>1</id><name>Lamp</name><category>Toys</category><cost>1</cost><source>TB</source></gear>
  <gear><id>2</id><name>Lamp</name><category>Lights</category><cost>20</cost><source>TB</source></gear>
  <gear><id>3</id><name>Wick</name><category>Lights</category><cost>2</cost><source>TB</source></gear>
</gears>"""


def test_a_pack_becomes_a_kit_that_names_what_it_lacks_and_loosens_what_does_not_fit():
    rules, system = rules_with(packs=PACK, gear=GEAR), SYSTEMS["sr5"]
    (entry,) = rules.library.named("Night out")
    found = unpacked(system, system.sheet(Build("sr5", "human"), rules), entry.kit)
    assert [(item.entry.name, item.host, item.nuyen) for item in found.things.values()] == [
        ("Lamp", "", 60),
        ("Wick", "", 2),
    ]
    assert list(map(str, found.lacking)) == ["Forgotten is not in this table's catalogue."]
