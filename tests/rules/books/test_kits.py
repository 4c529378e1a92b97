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
        ("Wick", "", 6),
    ]
    assert list(map(str, found.lacking)) == ["Forgotten is not in this table's catalogue."]


def things_of(lines, **lists):
    rules, system = rules_with(packs=f"<packs><pack><name>Bag</name>{lines}</pack></packs>", **lists), SYSTEMS["sr5"]
    found = unpacked(system, system.sheet(Build("sr5", "human"), rules), rules.library.named("Bag")[0].kit)
    assert found.lacking == []
    return [(str(item.counted_label), item.host) for item in found.things.values()]


def test_a_line_is_found_by_an_old_name_or_with_a_doubled_letter():
    lines = "<gears><gear><name>DocWagon Contract, Gold</name></gear><gear><name>Wicck</name></gear></gears>"
    assert things_of(lines, gear=GEAR) == [("DocWagon contract, gold (1 year)", ""), ("Wick", "")]


def test_an_implant_s_weapon_is_not_bought_again():
    ware = """<cyberwares><cyberware><id>1</id><name>Thorn</name><addweapon>Thorn</addweapon><ess>0.1</ess>
      <source>TB</source></cyberware></cyberwares>"""
    lines = """<cyberwares><cyberware><name>Thorn</name></cyberware></cyberwares>
      <weapons><weapon><name>Thorn</name></weapon><weapon><name>Knife</name></weapon></weapons>"""
    assert things_of(lines, cyberware=ware) == [("Knife", ""), ("Thorn", "")]


def test_a_part_listed_by_itself_goes_in_what_it_fits():
    lines = "<gears><gear><name>Goggles</name></gear><gear><name>Image link</name></gear></gears>"
    assert things_of(lines) == [("Goggles 1", ""), ("Image link", "1")]
