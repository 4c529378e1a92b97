import pytest

from rules.engine.system import ruleset_of
from rules.files.character.reading import read_character
from tests.moves.people import mage, notes, person, score
from tests.rules.helpers import SR5, broken, figure, limit, sr5_sheet, stock, talent


def drain(card):
    return f"{card.number('toll.value')} {card.shown('toll.track')}"


@pytest.mark.rule("SR5-MAG-1", "SR5-MAG-4")
def test_force_sets_the_limit_and_the_drain(sr5):
    caster = mage(sr5, "Manabolt")
    for values, toll in [({"force": 1}, 2), ({"force": 12}, 9), ({"force": 6, "reckless": "on"}, 6)]:
        test = caster.preview("cast:Manabolt", **values)
        assert (test.dice, limit(test)) == (11, values["force"])
        assert f"Drain {toll}," in notes(test)
    assert caster.refused("cast:Manabolt", force=13)
    assert caster.refused("cast:Manabolt", force=0)


@pytest.mark.rule("SR5-MAG-2", "SR5-MAG-4")
def test_example_17_manabolt(sr5):
    caster, target = mage(sr5, "Manabolt", MAG=4), person(sr5, armour=12, WIL=3)
    card = caster.start("cast:Manabolt", "6 6 5 5 5 5 3 2 1", force=5, target=target).answer("resist", "5 2 2", target)
    assert (target.boxes, drain(card)) == ((4, 0), "2 Physical")
    card.answer("toll.resist", 1)
    assert (caster.boxes, card.prompts) == ((1, 0), [])


@pytest.mark.rule("SR5-MAG-2")
@pytest.mark.parametrize(
    ("spell", "dice", "boxes"),
    [("Powerbolt", "5 2", (2, 0)), ("Stunbolt", "52222", (0, 2)), ("Stunbolt", "55522", (0, 0))],
)
def test_a_direct_spell_is_opposed_by_body_or_willpower(sr5, spell, dice, boxes):
    target = person(sr5, BOD=2, WIL=5)
    mage(sr5, spell).start(f"cast:{spell}", 3, target=target).answer("resist", dice, target)
    assert target.boxes == boxes


@pytest.mark.rule("SR5-EDGE-8")
def test_a_smackdown_has_four_net_hits_on_a_spell_and_a_summoning(sr5):
    caster, target = mage(sr5, "Manabolt"), person(sr5)
    caster.start("cast:Manabolt", target=target, spend="smackdown").answer("resist", 3, target)
    assert target.boxes == (4, 0)
    sr5.script += [5, 5, 2]
    assert caster.start("summon:spirit", force=3, spend="smackdown").number("services") == 4


@pytest.mark.rule("SR5-MAG-3", "SR5-HR-7")
@pytest.mark.parametrize(("house_rule", "damage"), [(False, 8), (True, 10)])
def test_example_18_flamethrower(sr5, house_rule, damage):
    sr5.house_rule("indirect-counts-all-hits", house_rule)
    caster, target = mage(sr5, "Flamethrower"), person(sr5, armour=12, REA=3)
    card = caster.start("cast:Flamethrower", 4, force=6, target=target).answer("resist", "55 22222", target)
    assert (card.number("armour"), drain(card)) == (6, "3 Stun")
    card.answer("soak", 0)
    assert target.boxes == (damage, 0)
    card.correct("resist", 4)
    assert target.boxes == (0, 0)


@pytest.mark.rule("SR5-MAG-3")
def test_an_area_spell_rolls_against_three(sr5):
    caster, targets = mage(sr5, "Fireball"), [person(sr5), person(sr5)]
    card = caster.start("cast:Fireball", 4, force=5, **{f"on-{each.pk}": "on" for each in targets})
    assert [card.number("damage", each) for each in targets] == [6, 6]
    assert card.prompts == ["soak", "soak", "toll.resist"]
    assert "radius is 5 m" in card.notes


@pytest.mark.rule("SR5-MAG-4")
@pytest.mark.parametrize(("tradition", "dice"), [("hermetic", 6), ("shamanic", 9)])
def test_a_failed_spell_drains_and_the_tradition_resists(sr5, tradition, dice):
    caster = mage(sr5, "Manabolt", tradition=tradition, LOG=2, CHA=5, damage={"physical": 3})
    card = caster.start("cast:Manabolt", 0, force=8)
    assert card.preview("toll.resist").dice == dice
    card.answer("toll.resist", 2)
    assert caster.boxes == (3, 3)


@pytest.mark.rule("SR5-MAG-4")
@pytest.mark.parametrize(("force", "hits", "toll"), [(8, 6, "5 Stun"), (8, 7, "5 Physical"), (6, 9, "3 Stun")])
def test_drain_is_physical_when_counted_hits_pass_magic(sr5, force, hits, toll):
    assert drain(mage(sr5, "Manabolt").start("cast:Manabolt", hits, force=force)) == toll


@pytest.mark.rule("SR5-MAG-1", "SRA-CBT-2")
@pytest.mark.parametrize(("system", "pool"), [("sr5", 11), ("sra", 6)])
def test_sustained_spells_cost_two_dice_each_until_dropped(request, system, pool):
    table = request.getfixturevalue(system)
    caster, friend = mage(table, "Armor", "Invisibility"), person(table, armour=6)
    armour = caster.start("cast:Armor", 3, target=friend)
    card = caster.start("cast:Invisibility", 2)
    assert (caster.preview("cast:Armor").dice, figure(friend.sheet, "armour")) == (pool - 4, 9)
    assert card.preview("toll.resist").dice == 8
    table.player.do("remove_possession", caster, key=f"{armour.row.state.token}-sustained")
    assert (caster.preview("cast:Armor").dice, figure(friend.sheet, "armour")) == (pool - 2, 6)


@pytest.mark.rule("SR5-MAG-5")
@pytest.mark.parametrize(
    ("force", "script", "services", "toll"),
    [(6, [6, 5, 5, 3, 2, 1], [1], "6 Physical"), (5, [2] * 5, [4], "2 Stun"), (5, [5, 5, 5, 5, 2], [], "8 Stun")],
)
def test_example_19_summoning(sr5, force, script, services, toll):
    summoner = mage(sr5, MAG=5)
    sr5.script += script
    card = summoner.start("summon:spirit", 4, force=force)
    assert ([spirit.quantity for spirit in summoner.owned("spirit")], drain(card)) == (services, toll)


@pytest.mark.rule("SR5-MAG-5")
def test_one_unbound_spirit_serves_until_its_services_run_out(sr5):
    summoner = mage(sr5)
    sr5.script += [2] * 5
    summoner.start("summon:spirit", 3, force=3)
    key = summoner.start("summon:spirit", 2, force=2).row.state.token
    for left in ([(2, 1)], []):
        summoner.start(f"service:{key}")
        assert [(spirit.rating, spirit.quantity) for spirit in summoner.owned("spirit")] == left


@pytest.mark.rule("SR5-MAG-6")
def test_example_33_spell_defence(sr5):
    caster, guard, friend = mage(sr5, "Manabolt"), mage(sr5, MAG=2), person(sr5)
    sr5.fight(guard, caster, friend, score=9)
    assert "1 others at most" in guard.refused("guard", **{f"on-{each.pk}": "on" for each in (caster, friend)})
    guard.start("guard", interrupt="on", **{f"on-{friend.pk}": "on"})
    assert score(guard) == 4
    caster.start("cast:Manabolt", 2, target=friend).answer("resist", "55 22222", friend, **{f"counter-{guard.pk}": 3})

    def left():
        return next(str(move.detail) for move in guard.groups["magic"].moves if move.key == "guard")

    assert left() == "2 dice left"
    for each in (caster, friend):
        sr5.gm.do("campaigns:leave_fight", each)
    sr5.end_phase(guard)
    assert left() == "5 dice left"


@pytest.mark.rule("SR5-MAG-7")
@pytest.mark.parametrize(
    ("name", "karma"),
    [
        ("Power focus", 18),
        ("Weapon focus", 9),
        ("Alchemical focus", 9),
        ("Masking focus", 9),
        ("Spellcasting focus, combat", 6),
    ],
)
def test_example_34_bonding_a_focus(name, karma):
    built = sr5_sheet({"MAG": 6}, possessions=[stock("focus", name, rating=3)], choices=talent("magician", "A"))
    assert [item.karma for item in built.build.possessions.values()] == [karma]


@pytest.mark.rule("SR5-MAG-7")
@pytest.mark.parametrize(("forces", "legal"), [((5, 5), True), ((6, 5), False), ((1, 1, 1), False)])
def test_magic_caps_the_number_and_force_of_foci(forces, legal):
    names = ("Power focus", "Weapon focus", "Masking focus")
    foci = [stock("focus", name, rating=force) for name, force in zip(names, forces, strict=False)]
    built = sr5_sheet({"MAG": 2}, possessions=foci, choices=talent("adept", "D"), stage="play")
    assert ("SR5-MAG-7" not in broken(built) + broken(built, "warning")) == legal


@pytest.mark.rule("SR5-MAG-8")
@pytest.mark.parametrize(
    ("sort", "force", "attributes", "initiative"),
    [
        ("fire", 5, [6, 7, 8, 3, 5, 6, 5, 5, 5, 3], 13),
        ("air", 2, [1, 5, 6, 1, 2, 2, 2, 2, 2, 1], 8),
        ("beasts", 4, [6, 5, 4, 6, 4, 4, 4, 4, 4, 2], 8),
        ("earth", 8, [12, 6, 7, 12, 7, 8, 8, 8, 8, 4], 15),
        ("man", 4, [5, 4, 6, 2, 4, 5, 4, 4, 4, 2], 10),
        ("water", 4, [4, 5, 6, 4, 4, 4, 4, 4, 4, 2], 10),
    ],
)
def test_example_35_spirits(sort, force, attributes, initiative):
    loaded = read_character(SR5.fighting.npcs(ruleset_of(SR5), force)[f"spirit-of-{sort}"])
    built = SR5.sheet(loaded.build, loaded.rules)
    keys = ("BOD", "AGI", "REA", "STR", "LOG", "INT", "WIL", "CHA", "MAG", "EDG")
    assert [built.attributes[key].value for key in keys] == attributes
    assert str(SR5.fighting.initiative(built).notation) == f"{initiative} + 2d6"


@pytest.mark.rule("SR5-SORC-7")
def test_a_boost_that_only_a_qi_focus_gives_can_be_switched_on(sr5):
    focus = stock("focus", "Qi focus", rating=2, subject="Adrenaline Boost")
    adept = person(sr5, None, focus, choices=talent("adept", "B"), MAG=4)
    before = adept.sheet.figures["initiative"].total.value
    adept.start("boost:Qi focus")
    assert adept.sheet.figures["initiative"].total.value == before + 2 * 2
