"""The off and on examples of SR3's house rules that act on sheets and plain rolls, through the routes."""

from decimal import Decimal

import pytest

from characters.models import Character, OpenTest
from characters.storage.versions import version_of
from tests.cast import fresh, last_roll
from tests.moves.harness import Table
from tests.rules.helpers import implant, own, skill, stock
from tests.rules.sr3.helpers import MAGICIAN, target, worn

MERGED = "merged-firearm-skills"


@pytest.fixture
def table(db, loaded_dice):
    return Table("sr3", loaded_dice, hit=5, miss=2)


def switch(table, *keys, to="on"):
    table.row.refresh_from_db()
    version = version_of(table.row.house_rules)
    table.gm.do("save_house_rules", table.row, version=version, **dict.fromkeys(keys, to))
    table.row.refresh_from_db()


def typed(options):
    return {key if key == "open_test" else key.replace("_", "-"): value for key, value in options.items()}


def roll(runner, test, dice="", **options):
    runner.person.do("roll", runner, test=test, dice=dice, **typed(options))
    return last_roll().result


def preview(runner, test, **options):
    return runner.person.get("roll_options", runner, test=test, **typed(options)).context["test"]


def named(*totals):
    return {term.house_rule for total in totals for term in total.terms if term.house_rule}


def reading(test):
    """Dice, target number, and the house rules that their terms name."""
    return test.dice, target(test), named(test.pool, test.breakdowns[0].total)


def figure(runner, key):
    total = runner.sheet.figures[key].total
    assert ("house rule" in runner.person.read("figure", runner, key)) == bool(named(total))
    return total.amount, named(total)


def budget(table, draft, key, step="skills"):
    return table.player.get("step", draft, step).context["budgets"][key]


def bill(runner, **purchase):
    karma = runner.person.get("purchase_form", runner, **purchase).context["bill"].quote.karma
    return karma.value, named(karma)


def armour(ballistic, impact):
    return own("armour", f"Armour {ballistic}", stats={"ballistic": str(ballistic), "impact": str(impact)})


@pytest.mark.rule("HR-08")
def test_no_layering_rule(table):
    runner = table.add({"QUI": 4}, {"Pistols": 4}, worn("Armour jacket", "Armour vest"))
    assert (figure(runner, "ballistic"), figure(runner, "impact")[0]) == ((6, set()), 3)
    assert target(roll(runner, "skill:pistols").test) == 4 + 3
    switch(table, "no-layering-rule")
    assert (figure(runner, "ballistic"), figure(runner, "impact")[0]) == ((5, {"no-layering-rule"}), 3)
    assert target(roll(runner, "skill:pistols").test) == 4
    assert figure(runner, "combat_pool") == (3, {"no-layering-rule"})


@pytest.mark.rule("HR-08", "HR-23")
def test_no_armour_layering_is_the_same_switch(table):
    runner = table.add({}, {}, [*worn("Armour jacket", "Lined coat"), armour("+1", "+1")])
    assert [figure(runner, key) for key in ("ballistic", "impact")] == [(8, set()), (5, set())]
    table.house_rule("no-armour-layering")
    assert table.row.house_rules == {"no-layering-rule": True}
    assert [figure(runner, key) for key in ("ballistic", "impact")] == [(n, {"no-layering-rule"}) for n in (6, 4)]
    switch(table, "no-layering-rule", to="off")
    assert figure(runner, "ballistic") == (8, set())


def teamwork(members, throws, **options):
    """The first member calls for help, and rolls last."""
    members[0].person.do("roll", members[0], test="skill:electronics", start="team", **options)
    joining = {"open_test": OpenTest.objects.latest("pk").pk, **options}
    return [roll(m, "skill:electronics", dice, **joining) for m, dice in zip(members[::-1], throws[::-1], strict=True)][
        -1
    ]


@pytest.mark.rule("HR-09")
def test_ranked_teamwork(table):
    team = [table.add({}, {"Electronics": rank}) for rank in (5, 4, 3)]
    throws = ["5 5 5 2 2", "5 5 5 2", "5 5 5"]
    assert roll(team[0], "skill:electronics", throws[0]).outcome.hits == 3
    assert "no teamwork" in table.player.refused("roll", team[0], test="skill:electronics", start="team")["start"]
    switch(table, "teamwork-tests")
    outcome = teamwork(team, throws).outcome
    assert (outcome.hits, [str(note) for note in outcome.notes]) == (5, ["By house rule, the team adds 2 successes."])
    assert teamwork(team[::-1], throws[::-1]).outcome.hits == 5
    assert "technical" in table.player.refused("roll", team[0], test="skill:pistols", start="team")["start"]


@pytest.mark.rule("HR-09")
def test_ranked_teamwork_in_an_open_test(table):
    team = [table.add({}, {"Electronics": 3}) for _ in range(2)]
    assert roll(team[0], "skill:electronics", "5 4 2", open="on").outcome.hits == 5
    switch(table, "teamwork-tests")
    outcome = teamwork(team, ["5 4 2", "6+5 6+2 3"], open="on").outcome
    assert (outcome.hits, "house rule" in " ".join(map(str, outcome.notes))) == (8, True)


@pytest.mark.rule("HR-10")
def test_complementary_as_dice(table):
    runner = table.add({}, {"Negotiation": 4, "Etiquette": 5})
    off = roll(runner, "skill:negotiation", support="etiquette")
    assert [die.added for die in off.outcome.dice] == [False] * 4 + [True] * 5
    switch(table, "complementary-as-dice")
    assert reading(roll(runner, "skill:negotiation", support="etiquette").test) == (6, 4, {"complementary-as-dice"})


@pytest.mark.rule("HR-11")
def test_no_knowledge_complement(table):
    runner = table.add({}, {"Negotiation": 2, "Etiquette": 2, "Knowledge (Psychology)": 2})
    assert roll(runner, "skill:negotiation", "5 5 5 5", support="knowledge:psychology").outcome.hits == 3
    switch(table, "no-knowledge-complement")
    on = roll(runner, "skill:negotiation", "5 5", support="knowledge:psychology")
    assert (on.outcome.hits, named(on.test.pool)) == (2, {"no-knowledge-complement"})
    assert roll(runner, "skill:negotiation", "5 5 5 5", support="etiquette").outcome.hits == 3


def new_draft(table, method="priority"):
    draft = table.player.runner(table=table.row)
    table.player.do("set_choice", draft, key="method", method=method)
    return draft


@pytest.mark.rule("HR-12")
def test_human_karma_parity(table):
    runner, draft = table.add({}), new_draft(table, "points")
    table.gm.do("ledger", runner, karma=40, income="on", reason="A job")
    assert (figure(runner, "karma_pool"), fresh(runner).karma) == ((5, set()), 36)
    assert budget(table, draft, "karma").size == 120
    switch(table, "human-karma-parity")
    assert (figure(runner, "karma_pool"), fresh(runner).karma) == ((3, {"human-karma-parity"}), 38)
    points = budget(table, draft, "karma")
    assert (points.size, points.house_rule) == (125, "human-karma-parity")
    table.player.do("set_metatype", draft, key="elf")
    assert budget(table, draft, "karma").size == 120


@pytest.mark.rule("HR-12")
def test_a_human_built_by_priority_starts_with_25_karma_outside_the_pool(solo):
    draft = solo.runner(system="sr3")
    solo.do("save_house_rules", draft.table, version=version_of({}), **{"human-karma-parity": "on"})
    for column, letter in zip(("resources", "attributes", "skills", "metatype", "magic"), "ABCDE", strict=True):
        solo.do("set_choice", draft, key=f"priorities.{column}", **{f"priorities.{column}": letter})
    solo.do("save_possession", draft, entry="lifestyle.street")
    solo.post("enter_play", draft, dice="1 1 1")
    runner = fresh(draft)
    assert (runner.build.stage, runner.karma, runner.sheet.points["karma"].size) == ("play", 25, 1)


@pytest.mark.rule("HR-13")
def test_edges_add_dice(table):
    edges = [stock("quality", "Good Reputation", rating=2), stock("quality", "Aptitude", subject="Pistols")]
    runner = table.add({}, {"Negotiation": 4, "Pistols": 4}, edges)
    known = {"tn": 5, "when-they-have-heard-of-the-runner": "on"}
    assert reading(roll(runner, "skill:negotiation", **known).test) == (4, 3, set())
    assert reading(preview(runner, "skill:pistols")) == (4, 3, set())
    switch(table, "edges-add-dice")
    assert reading(roll(runner, "skill:negotiation", **known).test) == (6, 5, {"edges-add-dice"})
    assert reading(preview(runner, "skill:negotiation", tn=5)) == (4, 5, set())
    assert reading(preview(runner, "skill:pistols")) == (8, 4, {"edges-add-dice"})


@pytest.mark.rule("HR-14")
def test_universal_range_bands_for_perception(table):
    runner = table.add({"INT": 4})
    assert reading(roll(runner, "test:perception", metres=45).test) == (4, 4, set())
    switch(table, "universal-range-bands")
    assert reading(roll(runner, "test:perception", metres=45).test) == (4, 6, {"universal-range-bands"})
    assert [target(preview(runner, "test:perception", metres=m)) for m in (10, 11, 30, 100, 101)] == [4, 5, 5, 6, 7]


@pytest.mark.rule("HR-15")
def test_unified_wound_modifier(table):
    runner = table.add({"INT": 4})
    runner.hurt("physical", 3)
    runner.hurt("stun", 3)
    assert reading(roll(runner, "test:perception").test) == (4, 4 + 4, set())
    switch(table, "unified-wound-modifier")
    assert reading(roll(runner, "test:perception").test) == (4, 4 + 3, {"unified-wound-modifier"})
    assert figure(runner, "initiative_now") == (2 - 3, {"unified-wound-modifier"})


@pytest.mark.rule("HR-16")
def test_uncapped_combat_pool(table):
    runner = table.add({"QUI": 5, "INT": 5, "WIL": 4}, {"Clubs": 2})
    assert reading(preview(runner, "skill:clubs", pool_dice=2)) == (4, 4, set())
    assert (
        "2 from the pool" in table.player.refused("roll", runner, test="skill:clubs", **{"pool-dice": 3})["pool-dice"]
    )
    assert reading(roll(runner, "skill:pistols").test) == (5, 8, set())
    switch(table, "uncapped-combat-pool")
    assert reading(preview(runner, "skill:clubs", pool_dice=7)) == (9, 4, {"uncapped-combat-pool"})
    assert reading(preview(runner, "skill:pistols", via="attribute")) == (5, 8, set())
    assert reading(roll(runner, "skill:pistols", via="pool", pool_dice=7).test) == (7, 4, {"uncapped-combat-pool"})
    assert runner.sheet.points["combat"].left == 0


def ranks(character):
    return {key: row.rating for key, row in fresh(character).build.skills.items()}


@pytest.mark.rule("HR-17")
def test_merged_firearm_skills_in_the_builder_lose_nothing(table):
    draft = new_draft(table)
    table.player.do("set_attribute", draft, key="QUI", value=4)
    for key in ("pistols", "submachine-guns"):
        table.player.do("set_skill", draft, key=key, value=4)
    assert budget(table, draft, "skills").spent.value == 8
    switch(table, MERGED)
    spent, shown = budget(table, draft, "skills").spent, table.player.read("step", draft, "skills")
    assert (spent.value, named(spent), "Light Guns" in shown, "Submachine Guns" in shown) == (4, {MERGED}, True, False)
    table.player.do("set_skill", draft, key="light-guns", step=1)
    table.player.do("set_skill", draft, key="medium-guns", value=2)
    table.player.do("add_specialization", draft, key="light-guns", name="Predator")
    switch(table, MERGED, to="off")
    assert ranks(draft) == {"pistols": 5, "submachine-guns": 4, "rifles": 2}
    assert fresh(draft).build.skills["pistols"].specializations == ("Predator",)
    assert "Light Guns" not in table.player.read("step", draft, "skills")


@pytest.mark.rule("HR-17")
def test_merged_firearm_skills_in_play_lose_nothing(table):
    skills = [skill("Pistols", 3, "Predator"), skill("Submachine Guns", 4)]
    runner = table.add_file(
        {"attributes": {"QUI": 4}, "skills": skills, "possessions": [stock("weapon", "Ares Predator")]}
    )
    table.gm.do("ledger", runner, karma=30, income="on", reason="A job")
    gun, before = f"possession:{runner.key('Ares Predator')}", ranks(runner)
    assert reading(roll(runner, gun).test) == (2, 4, set())
    switch(table, MERGED)
    assert reading(roll(runner, gun).test) == (4, 4, {MERGED})
    assert reading(preview(runner, "skill:medium-guns"))[:2] == (4, 6)
    assert bill(runner, what="skill", key="light-guns", rating=5)[0] == 10
    table.player.do("buy", runner, what="skill", key="light-guns", rating=5)
    switch(table, MERGED, to="off")
    assert ranks(runner) == before | {"submachine-guns": 5}


@pytest.mark.rule("HR-21", "HR-22")
@pytest.mark.parametrize(
    ("rule", "strength", "piece", "off", "on"),
    [("armour-limit-strength", 6, armour(7, 5), -2, 0), ("armour-penalty-per-point", 3, armour(6, 4), -1, -3)],
)
def test_armour_and_the_combat_pool(table, rule, strength, piece, off, on):
    runner = table.add({"QUI": 3, "STR": strength, "INT": 5, "WIL": 4}, {}, [piece])
    assert figure(runner, "combat_pool") == (6 + off, set())
    switch(table, rule)
    assert figure(runner, "combat_pool") == (6 + on, {rule})


SIZE, LOAD = "troll-sneak-penalty", "heavy-weapon-sneak-penalty"


@pytest.mark.rule("HR-28", "HR-29")
@pytest.mark.parametrize(
    ("race", "rules", "result"),
    [("troll", {SIZE}, 7), ("human", {LOAD}, 5), ("troll", {LOAD}, 7), ("troll", {SIZE, LOAD}, 5)],
)
def test_sneaking_penalties(table, race, rules, result):
    runner = table.add({}, {"Stealth": 2}, [stock("weapon", "Ingram Valiant")], metatype=race)
    assert roll(runner, "skill:stealth", "6+3 2").outcome.hits == 9
    switch(table, *rules)
    on = roll(runner, "skill:stealth", "6+3 2")
    assert (on.outcome.hits, named(on.test.breakdowns[0].total)) == (result, rules)
    assert roll(runner, "skill:stealth", "3 2").outcome.hits == 2


@pytest.mark.rule("HR-28")
def test_a_trolls_size_does_not_hinder_theft(table):
    runner = table.add_file({"skills": [skill("Stealth", 1, "Theft")]}, metatype="troll")
    switch(table, SIZE)
    assert roll(runner, "skill:stealth:theft", "6+3 2").outcome.hits == 9


@pytest.mark.rule("HR-32")
def test_no_group_initiation_discount(table):
    runner, rule = table.add({}, choices=MAGICIAN), "no-group-initiation-discount"
    grade = {"what": "choice", "key": "grade", "rating": 1, "choice": "initiation_way", "initiation_way": "group"}
    joining = {"what": "choice", "key": "magical_group", "rating": 1}
    assert (bill(runner, **grade), bill(runner, **joining)) == ((12, set()), (3, set()))
    switch(table, rule)
    assert (bill(runner, **grade), bill(runner, **joining)) == ((18, {rule}), (0, {rule}))
    table.gm.do("ledger", runner, karma=19, income="on", reason="A job")
    table.player.do("buy", runner, **joining)
    table.player.do("buy", runner, **grade)
    assert (fresh(runner).karma, runner.sheet.attributes["MAG"].value) == (0, 7)
    assert table.player.refused("buy", runner, **joining | {"rating": 2})


@pytest.mark.rule("HR-34")
def test_one_focus_per_test(table):
    foci = [stock("focus", "Power focus", rating=force) for force in (2, 3)]
    runner = table.add({"INT": 4}, {"Sorcery": 4}, foci, choices=MAGICIAN)
    assert reading(roll(runner, "skill:sorcery").test) == (4 + 5, 4, set())
    switch(table, "one-focus-per-test")
    assert reading(roll(runner, "skill:sorcery").test) == (4 + 3, 4, {"one-focus-per-test"})


@pytest.mark.rule("HR-41")
def test_a_rigger_sneaks_with_the_vehicle_skill(table):
    runner, rule = table.add({}, {"Car": 6, "Stealth": 2}, [implant("VCR", 1)]), "rigger-vehicle-skill-physical"
    switch(table, rule)
    assert preview(runner, "skill:stealth").dice == 2
    table.gm.do("campaigns:bring_in", table.row, runner=[runner.pk])
    table.gm.do("campaigns:roll_initiative", runner, dice="", mode="rigging")
    on = roll(runner, "skill:stealth").test
    assert (on.dice, named(on.pool)) == (6, {rule})
    switch(table, rule, to="off")
    assert roll(runner, "skill:stealth").test.dice == 2


@pytest.mark.rule("HR-42")
def test_cyberlimb_natural_base(table):
    runner = table.add({"STR": 6}, {}, [implant("Obvious cyberarm", 0, implant("Limb Strength", 7))])
    assert figure(runner, "essence") == (5, set())
    switch(table, "cyberlimb-natural-base")
    assert figure(runner, "essence") == (Decimal("4.6"), {"cyberlimb-natural-base"})


@pytest.mark.rule("HR-43")
def test_mnemonic_knowledge_only(table):
    skills = {"Pistols": 3, "Knowledge (Law)": 3, "Language (Latin)": 3}
    runner, rule = table.add({"QUI": 4, "INT": 4}, skills, [implant("Mnemonic Enhancer", 1)]), "mnemonic-knowledge-only"

    def bills():
        return [bill(runner, what="skill", key=key, rating=4) for key in ("pistols", "knowledge:law", "language:latin")]

    assert bills() == [(5, set()), (3, set()), (3, set())]
    assert bill(runner, what="skill", key="clubs", rating=1)[0] == 1
    switch(table, rule)
    assert bills() == [(6, {rule}), (3, set()), (4, {rule})]


@pytest.mark.rule("HR-44")
def test_expert_driver_pool_access(table):
    chip = stock("gear", "Activesoft", rating=4, subject="Pistols")
    runner = table.add({"QUI": 2}, {}, [chip, implant("Skillwires", 4), implant("Chipjack Expert Driver", 3)])
    assert reading(roll(runner, "skill:pistols").test) == (7, 4, set())
    assert table.player.refused("roll", runner, test="skill:pistols", **{"pool-dice": 1})
    switch(table, "expert-driver-pool-access")
    assert reading(roll(runner, "skill:pistols", pool_dice=2).test) == (6, 4, {"expert-driver-pool-access"})
    assert runner.sheet.points["combat"].left == 0


EARS = [implant("Hearing Amplification"), implant("Dampener")]
OVERDRIVE = [stock("gear", "Overdrive chip option", rating=2, subject="Pistols", price=100)]


@pytest.mark.rule("HR-45", "HR-49", "HR-50")
@pytest.mark.parametrize(
    ("rule", "things", "test", "options", "off", "on"),
    [
        ("hearing-amp-bonus", EARS, "test:perception", {"tn": 6, "sense": "hearing"}, 6, 4),
        ("hearing-amp-bonus", EARS[:1], "test:perception", {"tn": 6, "sense": "hearing"}, 6, 6),
        ("hearing-amp-bonus", EARS, "test:perception", {"tn": 6}, 6, 6),
        ("overdrive-all-tests", OVERDRIVE, "test:perception", {}, 4, 6),
        ("overdrive-all-tests", OVERDRIVE, "test:resist-damage", {}, 4, 6),
        ("overdrive-all-tests", OVERDRIVE, "skill:clubs", {}, 6, 6),
        ("overdrive-all-tests", OVERDRIVE, "skill:pistols", {}, 4, 4),
        ("ruthenium-cap", [], "test:perception", {"ruthenium": 10}, 14, 12),
    ],
)
def test_gear_that_moves_a_target_number(table, rule, things, test, options, off, on):
    runner = table.add({}, {"Pistols": 3, "Clubs": 3}, things)
    assert reading(roll(runner, test, **options).test)[1:] == (off, set())
    switch(table, rule)
    assert reading(roll(runner, test, **options).test)[1:] == (on, {rule} if on != off else set())


@pytest.mark.rule("HR-48")
def test_skillsoft_availability(table):
    draft = new_draft(table)
    table.player.do("save_possession", draft, entry="gear.activesoft", rating=5, subject="pistols")

    def faults():
        review = table.player.get("step", draft, "review").context["review"]
        return [str(each.message) for each in review.errors if each.subject.startswith("possession:")]

    assert faults() == []
    switch(table, "skillsoft-availability")
    (fault,) = faults()
    assert "10" in fault
    switch(table, "skillsoft-availability", to="off")
    assert faults() == []


def test_the_preset_switches_on_the_whole_list_and_off_again_loses_nothing(table):
    runner = table.player.runner(next(iter(table.system.content.archetypes)), table.row)
    before, preset = fresh(runner).build, table.system.content.presets[0]
    assert str(preset.name) in table.gm.read("house_rules", table.row)
    table.gm.do("preview_house_rules", table.row, **dict.fromkeys(preset.values, "on"))
    switch(table, *preset.values)
    rules = fresh(runner).sheet.rules
    assert {rule for key in rules.house_rules.changes for rule in rules.house_rules.settings[key].rules} == {
        f"HR-{n:02}" for n in range(1, 53)
    }
    switch(table, *preset.values, to="off")
    assert (table.row.house_rules, fresh(runner).build) == ({}, before)


@pytest.mark.parametrize(("method", "budget_name"), [("priority", "Attribute points"), ("points", "Build points")])
def test_every_builder_step_renders(table, method, budget_name):
    draft = new_draft(table, method)
    table.player.do("set_choice", draft, key="talent", talent="magician")
    pages = {key: table.player.read("step", draft, key) for key in table.system.creation.steps}
    assert (budget_name in pages["attributes"], "Spell points" in pages["magic"], "Troll" in pages["metatype"]) == (
        True,
    ) * 3
    assert "No lifestyle yet" in pages["review"]
    assert "Combat Pool" in table.player.read("sheet", draft)


@pytest.mark.parametrize(("method", "is_ruled"), [("priority", False), ("points", True)])
def test_every_page_of_a_runner_in_play_renders(table, method, is_ruled):
    things = [stock("weapon", "Katana"), stock("spell", "Manabolt", rating=4), own("contact", "Fixer", 1)]
    things += [implant("Obvious cyberarm"), stock("deck", "Allegiance Sigma"), *worn("Armour jacket", "Armour vest")]
    skills = [skill("Pistols", 4, "Predator"), skill("Sorcery", 4), skill("Knowledge (Gangs)", 3, "Halloweeners")]
    runner = table.add_file({"skills": skills, "possessions": things, "choices": MAGICIAN | {"method": method}})
    if is_ruled:
        switch(table, *table.system.content.presets[0].values)
    expected = {
        "sheet": "Spell Pool",
        "skills": "Halloweeners",
        "gear": "Katana",
        "contacts": "Fixer",
        "advance": "Initiation grade",
    }
    assert [route for route, text in expected.items() if text not in table.player.read(route, runner)] == []
    name = Character.objects.get(pk=runner.pk).name
    assert all(name in table.gm.read("step", runner, key) for key in table.system.creation.steps)
