import pytest

from rules.sr3.content import entries
from tests.rules.helpers import prepared, stock
from tests.rules.sr3.helpers import MAGICIAN, SR3, playing

BY_NAME = {entry.name: entry for entry in SR3.content.library.entries.values()}
NAMED = {
    *entries.EDGES_AS_DICE,
    *entries.SKILLSOFTS,
    *entries.HEARING,
    entries.OVERDRIVE,
    entries.SKILLWIRES,
    entries.EXPERT_DRIVER,
    entries.DATAJACK,
    entries.MNEMONIC,
    entries.LIMB_STRENGTH,
    entries.MEDKIT,
    entries.RUTHENIUM,
    entries.DECRYPTION,
    entries.REMOTE_DECK,
    entries.PAST_THE_LIMIT,
}


def test_it_has_150_entries_and_all_that_the_house_rules_name():
    names = (
        "Aptitude; Friendly Face; Good Reputation; Bad Karma; Trauma patch; Remote-control deck; Jammer; Shot rounds; "
        "Security helmet; Small riot shield; Offensive grenade; Ingram Valiant; Increase Reflexes; "
        "Vehicle control rig; Increase Reflexes +1; "
        "Increase Reflexes +2; Increase Reflexes +3; Reflecting; Shielding; Power focus; Datajack; "
        "Obvious cyberarm; Mnemonic Enhancer; Chipjack Expert Driver; Hearing Amplification; Dampener; Stun baton; "
        "Defiance Super Shock; Neuro-Stun VIII gas grenade; Activesoft; Knowsoft; Linguasoft; Overdrive chip option; "
        "Ruthenium suit; Medkit; Broadcast encryption; Broadcast decryption"
    )
    assert len(SR3.content.library.entries) >= 150
    assert set(names.split("; ")) - BY_NAME.keys() == NAMED - SR3.content.library.entries.keys() == set()


@pytest.mark.parametrize("name", ["Ruthenium suit", "Overdrive chip option"])
def test_a_price_that_was_not_found_is_marked_and_left_to_the_user(name):
    assert BY_NAME[name].open_price
    assert "price" in BY_NAME[name].stats["unconfirmed"]


def test_every_effect_has_a_target_that_sheets_know():
    known = {option.value for _, options in SR3.target_groups(playing().rules, None) for option in options}
    targets = {
        effect.target
        for entry in SR3.content.library.entries.values()
        for effect in entry.effects
        if "*" not in effect.target
    }
    assert targets - known == set()


def test_every_weapon_can_be_rolled_and_shows_its_damage():
    weapons = [entry for entry in SR3.content.library.entries.values() if entry.kind == "weapon"]
    built = playing({"STR": 5, "QUI": 5}, (), [stock("weapon", entry.name) for entry in weapons], MAGICIAN)
    tests = {item.entry.name: prepared(built, f"possession:{key}") for key, item in built.build.possessions.items()}
    assert {name: test.dice for name, test in tests.items()} == {entry.name: 5 for entry in weapons}
    codes = {"Ares Predator": "9M", "Ares Viper Slivergun": "9S(f)", "Katana": "8M", "Club": "6M Stun", "Knife": "5L"}
    assert {name: str(tests[name].detail) for name in codes} == codes
