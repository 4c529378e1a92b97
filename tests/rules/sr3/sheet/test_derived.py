import pytest

from rules.sr3.sheet.condition import BOXES
from rules.sr3.sheet.deck import deck_of
from rules.sr3.sheet.weapons import code_of
from tests.rules.helpers import broken, figure, implant, own, prepared, rebuilt, stock, summary
from tests.rules.sr3.helpers import MAGICIAN, SR3, acting_from, playing, target, worn

HYPERDECK = stock("deck", "Novatech Hyperdeck-6")


def pools(built):
    return {key: points.size for key, points in built.points.items()}


@pytest.mark.rule("SR3-ATT-1")
def test_reaction_and_movement():
    wired = playing({"QUI": 5, "INT": 4}, (), [implant("Wired reflexes", 2)])
    assert (wired.attributes["REA"].natural, wired.attributes["REA"].value) == (4, 8)
    strong = playing({"QUI": 4, "INT": 4}, (), [implant("Muscle replacement", 2)])
    assert (strong.attributes["QUI"].natural, strong.attributes["QUI"].value, strong.attributes["REA"].value) == (
        4,
        6,
        4,
    )
    assert (figure(wired, "walk"), figure(wired, "run")) == (5, 15)
    assert figure(playing({"QUI": 5}, metatype="dwarf"), "run") == 10


@pytest.mark.rule("SR3-INIT-1", "SR3-DMG-3")
def test_example_7_initiative():
    built = playing({"QUI": 6, "INT": 6}, (), [implant("Wired reflexes", 1)], damage={"stun": 3, "physical": 1})
    assert (figure(built, "initiative"), figure(built, "initiative_dice")) == (8, 2)
    assert figure(built, "initiative_now") + 6 + 5 == 16


@pytest.mark.rule("SR3-POOL-1", "SR3-POOL-2", "SR3-POOL-3", "SR3-POOL-4", "SR3-POOL-5", "MAT-2")
def test_pool_sizes_and_who_has_them():
    attributes = {"QUI": 4, "INT": 5, "WIL": 6, "CHA": 6}
    assert pools(playing(attributes)) == {"karma": 1, "combat": 7}
    mage = playing(attributes, choices=MAGICIAN)
    assert pools(mage) == {"karma": 1, "combat": 7, "spell": 5}
    assert pools(acting_from(mage, "astral"))["astral"] == 8
    assert pools(playing(attributes, (), [HYPERDECK]))["hacking"] == 3
    assert pools(playing(attributes, (), [implant("VCR", 2), implant("Reaction enhancer", 2)]))["control"] == 8


@pytest.mark.rule("SR3-POOL-1", "SR3-POOL-2", "SR3-POOL-3", "SR3-POOL-4", "SR3-POOL-5", "SR3-POOL-6", "MAT-2")
@pytest.mark.parametrize(
    ("test", "mode", "pool", "is_capped"),
    [
        ("skill:clubs", "", "combat", True),
        ("test:dodge", "", "combat", False),
        ("test:resist-damage", "", "combat", False),
        ("skill:sorcery", "", "spell", True),
        ("test:resist-drain", "", "spell", False),
        ("skill:computer", "", "hacking", True),
        ("skill:car", "rigging", "control", True),
        ("skill:clubs", "astral", "astral", True),
        ("skill:conjuring", "", None, None),
        ("skill:car", "", None, None),
        ("attribute:WIL", "", None, None),
        ("attribute:BOD", "", None, None),
    ],
)
def test_which_pool_a_test_takes_and_how_much(test, mode, pool, is_capped):
    skills = dict.fromkeys(("Clubs", "Sorcery", "Conjuring", "Computer", "Car"), 2)
    built = playing({"QUI": 6, "INT": 6, "WIL": 6}, skills, [HYPERDECK, implant("VCR", 1)], MAGICIAN)
    built = acting_from(built, mode)
    assert ("pool-dice" in [field.key for field in SR3.rolling.roll_fields(built, test)]) == bool(pool)
    if pool:
        two = prepared(built, test, pool_dice=2)
        assert (two.dice - prepared(built, test).dice, two.spend.pool, two.spend.points, two.barred) == (2, pool, 2, "")
        assert bool(prepared(built, test, pool_dice=3).barred) == is_capped


@pytest.mark.rule("SR3-POOL-6", "SR3-KP-1")
def test_spent_dice_are_gone_until_a_new_turn_which_leaves_karma_spent():
    built = playing({"QUI": 4, "INT": 4, "WIL": 4}, spent={"combat": 5, "karma": 1})
    assert prepared(built, "test:dodge", pool_dice=2).barred
    (new_turn,) = SR3.rolling.declarations(built)
    refilled = rebuilt(built, SR3.rolling.declared(built, new_turn, {})[0])
    assert {key: points.left for key, points in refilled.points.items()} == {"combat": 6, "karma": 0}


@pytest.mark.rule("SR3-KP-1")
@pytest.mark.parametrize(
    ("race", "earned", "burnt", "pool"),
    [("human", 9, 0, 1), ("human", 10, 0, 2), ("elf", 19, 0, 1), ("elf", 40, 0, 3), ("human", 32, 1, 3)],
)
def test_the_karma_pool(race, earned, burnt, pool):
    assert pools(playing(choices={"karma_earned": earned, "karma_burnt": burnt}, metatype=race))["karma"] == pool


@pytest.mark.rule("SR3-DMG-1")
def test_a_code_is_power_and_a_level_of_boxes():
    built = playing({}, (), [own("weapon", level, damage=f"9{level}", skill="pistols") for level in "LMSD"])
    codes = [code_of(built, key) for key in built.build.possessions]
    assert [(code.power, BOXES[code.level]) for code in codes] == [(9, 1), (9, 3), (9, 6), (9, 10)]


@pytest.mark.rule("SR3-DMG-1", "SR3-DMG-2")
@pytest.mark.parametrize(
    ("damage", "boxes", "condition"),
    [
        ({"physical": 9, "stun": 9}, [9, 9], ""),
        ({"stun": 13}, [3, 10], "Unconscious"),
        ({"physical": 14}, [14, 0], "Dying"),
        ({"physical": 15}, [15, 0], "Dead"),
    ],
)
def test_tracks_fill_and_overflow(damage, boxes, condition):
    built = playing({"BOD": 4}, damage=damage)
    assert ([track.filled for track in built.tracks.values()], str(built.condition)) == (boxes, condition)


@pytest.mark.rule("SR3-DMG-3")
def test_wounds_raise_every_target_but_those_of_resistance():
    modifiers = [summary(playing(damage={"stun": boxes}))["derived"]["wound_modifier"] for boxes in range(10)]
    assert modifiers == [0, 1, 1, 2, 2, 2, 3, 3, 3, 3]
    built = playing({}, {"Pistols": 3}, (), MAGICIAN, damage={"physical": 6, "stun": 1})
    assert [target(prepared(built, test)) for test in ("skill:pistols", "test:dodge", "test:perception")] == [8] * 3
    assert [target(prepared(built, f"test:resist-{what}")) for what in ("damage", "spells", "drain")] == [4] * 3


@pytest.mark.rule("SR3-ARM-1", "SR3-ARM-2")
@pytest.mark.parametrize(
    ("things", "ratings"),
    [
        (worn("Armour jacket"), (5, 3)),
        (worn("Armour vest", "Lined coat", "Armour jacket"), (7, 4)),
        (worn("Armour clothing", "Armour vest"), (4, 1)),
        (worn("Armour jacket", "Security helmet", "Small riot shield"), (7, 7)),
        ([stock("armour", "Armour jacket", active=False)], (0, 0)),
    ],
)
def test_layers_are_counted_for_each_rating(things, ratings):
    built = playing({}, (), things)
    assert (figure(built, "ballistic"), figure(built, "impact")) == ratings


@pytest.mark.rule("SR3-ARM-2", "SR3-ARM-3")
def test_example_8_armour():
    built = playing({"QUI": 4, "INT": 4, "WIL": 4}, {"Pistols": 3, "Clubs": 3}, worn("Armour jacket", "Armour vest"))
    assert [figure(built, key) for key in ("ballistic", "impact", "combat_pool", "walk")] == [6, 3, 6 - 1, 4 - 3]
    assert [target(prepared(built, test)) for test in ("skill:pistols", "attribute:QUI", "skill:clubs")] == [7, 7, 4]


@pytest.mark.rule("SR3-ARM-3")
def test_one_heavy_piece_costs_pool_dice_only():
    built = playing({"QUI": 2, "INT": 4, "WIL": 4}, {"Pistols": 3}, worn("Armour jacket"))
    assert (figure(built, "combat_pool"), figure(built, "walk"), target(prepared(built, "skill:pistols"))) == (4, 2, 4)


@pytest.mark.rule("SR3-MAG-6")
def test_a_focus_adds_its_force_while_active_and_intelligence_limits_their_number():
    def mage(*foci):
        return playing({"INT": 1}, {"Sorcery": 4}, foci, MAGICIAN)

    power, idle = stock("focus", "Power focus", rating=3), stock("focus", "Power focus", rating=2, active=False)
    assert (prepared(mage(power, idle), "skill:sorcery").dice, broken(mage(power, idle))) == (7, [])
    assert prepared(mage(power | {"bonded": False}), "skill:sorcery").dice == 4
    assert broken(mage(power, power)) == ["SR3-MAG-6"]


@pytest.mark.rule("MAT-1")
@pytest.mark.parametrize(
    ("name", "figures"),
    [
        ("Allegiance Sigma", (3, 1, 200, 500, 100, 0)),
        ("Novatech Hyperdeck-6", (6, 4, 500, 1000, 240, 1)),
        ("Renraku Kraftwerk-8", (8, 4, 1000, 2000, 360, 2)),
    ],
)
def test_stock_decks(name, figures):
    built = playing({}, (), [stock("deck", name)])
    deck = deck_of(built.build)
    io = int(built.build.possessions[deck.key].entry.stats["io"])
    assert (deck.mpcp, deck.hardening, deck.active_memory, deck.storage, io, deck.response) == figures
    assert not broken(built)


def utilities(count, rating=6, **keys):
    """108 Mp each at rating 6."""
    return [stock("program", "Sleaze", rating=rating, **keys)] * count


@pytest.mark.rule("MAT-1")
@pytest.mark.parametrize(
    ("persona", "programs", "is_legal"),
    [
        ((6, 6, 3, 3), [*utilities(4), *utilities(5, active=False)], True),
        ((7, 3, 3, 3), [], False),
        ((6, 6, 4, 3), [], False),
        ((4, 4, 4, 4), utilities(1, 7), False),
        ((4, 4, 4, 4), utilities(5), False),
        ((4, 4, 4, 4), utilities(10, active=False), False),
    ],
)
def test_what_a_deck_can_hold(persona, programs, is_legal):
    choices = {"persona": dict(zip(("bod", "evasion", "masking", "sensor"), persona, strict=True))}
    assert broken(playing({}, (), [HYPERDECK, *programs], choices)) == ([] if is_legal else ["MAT-1"])


@pytest.mark.rule("MAT-1")
def test_response_increase_is_a_quarter_of_mpcp_at_most():
    decks = [own("deck", stats={"mpcp": mpcp, "response": "2"}) for mpcp in ("8", "7")]
    assert [broken(playing({}, (), [deck])) for deck in decks] == [[], ["MAT-1"]]


@pytest.mark.rule("MAT-2")
@pytest.mark.parametrize(
    ("programs", "factor"), [(utilities(1, 4), 5), (utilities(1, 5), 5), (utilities(1, active=False), 3)]
)
def test_the_detection_factor_rounds_up(programs, factor):
    assert deck_of(playing({}, (), [HYPERDECK, *programs], {"persona": {"masking": 5}}).build).detection.value == factor
