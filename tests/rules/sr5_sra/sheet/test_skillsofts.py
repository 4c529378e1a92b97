"""Skillsofts, and the implants that run them."""

import pytest

from rules.engine.base.fields import read_fields
from tests.rules.helpers import (
    findings,
    implant,
    offers,
    own,
    prepared,
    rolled,
    sheet,
    skill,
    spent,
    sr5_sheet,
    stock,
    summary,
    system_of,
    terms,
)

pytestmark = pytest.mark.rule("SR5-WARE-4")

WIRED = (implant("Skilljack", 4), implant("Skillwires", 3))


def soft(sort, rating, subject, **keys):
    return stock("program", sort, rating=rating, subject=subject, **keys)


def runner(*possessions, skills=(), stage="play"):
    return sr5_sheet({"AGI": 5, "LOG": 3, "INT": 2, "EDG": 3}, skills, possessions, stage=stage)


@pytest.mark.parametrize(
    ("possessions", "own_rating", "dice"),
    [
        ([*WIRED, soft("Activesoft", 2, "Blades")], 0, 7),
        ([*WIRED, soft("Activesoft", 2, "Blades")], 1, 7),
        ([*WIRED, soft("Activesoft", 2, "Blades")], 4, 9),
        ([*WIRED, soft("Activesoft", 3, "Blades"), soft("Activesoft", 1, "Blades")], 0, 8),
        ([*WIRED, soft("Activesoft", 2, "Blades", active=False)], 0, 4),
        ([*WIRED, soft("Activesoft", 2, "Clubs")], 0, 4),
        ([implant("Skilljack", 1), implant("Skillwires", 3), soft("Activesoft", 3, "Blades")], 0, 6),
        ([implant("Skilljack", 4), soft("Activesoft", 2, "Blades")], 0, 4),
        ([implant("Skillwires", 4), soft("Activesoft", 2, "Blades")], 0, 4),
    ],
)
def test_an_activesoft_replaces_a_lower_rating_as_far_as_the_implants_run_it(possessions, own_rating, dice):
    built = runner(*possessions, stock("weapon", "Katana"), skills={"Blades": own_rating})
    weapon = f"possession:p{len(possessions) + 1}"
    assert prepared(built, "skill:blades").pool.value == prepared(built, weapon).pool.value == dice


def test_the_terms_say_what_holds_it_back():
    pool = prepared(runner(*WIRED, soft("Activesoft", 4, "Blades")), "skill:blades").pool
    assert terms(pool) == [("Agility", 5), ("Activesoft 4 (Blades)", 4), ("Held to Skillwires 3", -1)]


def test_it_opens_a_skill_that_cannot_be_defaulted():
    test = prepared(runner(*WIRED, soft("Activesoft", 2, "Medicine")), "skill:medicine")
    assert (test.barred, test.pool.value) == ("", 5)


def test_it_takes_no_edge_before_or_after_the_roll():
    built = runner(*WIRED, soft("Activesoft", 2, "Blades"), skills={"Clubs": 2})
    system = system_of(built)
    fields = {key: system.rolling.roll_fields(built, f"skill:{key}") for key in ("blades", "clubs")}
    assert ["spend" in [field.key for field in each] for each in fields.values()] == [False, True]
    forced = system.rolling.prepare(built, "skill:blades", read_fields(fields["clubs"], {"spend": "push"}))
    assert str(forced.barred) == "Edge cannot be used with a skillsoft."
    assert not offers(built, rolled(built, "skill:blades", "2 2 2 2 2 2 5"))
    assert offers(built, rolled(built, "skill:clubs", "2 2 2 2 2 2 5"))


def test_knowsofts_and_linguasofts_need_only_a_skilljack():
    softs = [soft("Knowsoft", 3, "Tax law"), soft("Knowsoft", 3, "gangs"), soft("Linguasoft", 6, "Or'zet")]
    built = runner(implant("Skilljack", 4), *softs, skills=[skill("Gangs", 1, kind="street")])
    pools = {
        str(line.name): prepared(built, f"skill:{key}").pool.value for key, line in built.skills.items() if line.soft
    }
    assert pools == {"Tax law": 6, "Gangs": 5, "Or'zet": 6}


def test_the_rating_is_neither_the_runners_own_nor_paid_for():
    softs = [soft("Activesoft", 2, "Blades"), soft("Knowsoft", 2, "Tax law")]
    built = runner(*WIRED, *softs, stage="draft")
    assert not summary(built)["skills"]
    assert not [line for line in built.skills.values() if line.known]
    assert spent(built) == 0


def test_a_hardwired_skill_needs_no_other_implant():
    wires = own("implant", "Wires", 2, subject="skill", effects=[{"target": "hardwire", "value": 2}])
    assert prepared(runner(wires | {"subject": "Blades"}), "skill:blades").pool.value == 7


def test_notes_say_what_cannot_run():
    idle = runner(implant("Skilljack", 1), soft("Activesoft", 1, "Blades"))
    crowded = runner(implant("Skilljack", 1), *(soft("Knowsoft", 1, name) for name in "abcd"))
    assert [[str(note.message) for note in findings(built, "note")] for built in (idle, crowded)] == [
        ["Activesoft 1 (Blades): does nothing without skillwires"],
        ["Skilljack 1 runs 3 ratings at once, not 4"],
    ]


@pytest.mark.rule("SRA-DRV-3")
def test_in_sra_it_gives_half_its_rating_and_takes_no_edge():
    built = sheet({"AGI": 4, "AUG": 2, "CHC": 2}, possessions=[*WIRED, soft("Activesoft", 3, "Handguns")], stage="play")
    assert str(prepared(built, "skill:handguns").notation) == "4d ≤2"
    spends = [field for field in system_of(built).rolling.roll_fields(built, "skill:handguns") if field.key == "spend"]
    assert not [option for field in spends for option in field.options if "Edge" in str(option.label)]
    assert "second-chance" not in offers(built, rolled(built, "skill:handguns", "1 4 4 4"))
