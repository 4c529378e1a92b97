"""Qualities, their conditions and what they give, and martial arts, from made-up books."""

import pytest

from rules.engine.character.changes import put
from rules.engine.content.possessions import Possession
from rules.files.character.loaded import LoadedCharacter
from rules.files.character.writing import write_character
from rules.files.conversion import convert
from tests.rules.books.made_up import books_of, rules_with
from tests.rules.books.owning import owner
from tests.rules.helpers import (
    budget,
    figure,
    findings,
    implant,
    own,
    pricing,
    priorities,
    sheet_of,
    skill,
    spent,
    stock,
    system_of,
    talent,
)

IN_PLAY = "<condition>/character/created</condition>"
SURGED = "<metagenic>True</metagenic>"


def record(tag, name, more="", source="TB"):
    return f"<{tag}><id>{name}</id><name>{name}</name><source>{source}</source>{more}</{tag}>"


def quality(name, karma=5, more="", bonus=""):
    category = "Negative" if karma < 0 else "Positive"
    return record("quality", name, f"<karma>{karma}</karma><category>{category}</category><bonus>{bonus}</bonus>{more}")


def needs(tests, holder="required", group="oneof"):
    return f"<{holder}><{group}>{tests}</{group}></{holder}>"


def priced(tag, name, value, more=""):
    return f"<{tag}><name>{name}</name><val>{value}</val>{more}</{tag}>"


def style(name, *techniques, more=""):
    taught = "".join(f"<technique><name>{each}</name></technique>" for each in techniques)
    return record("martialart", name, f"<techniques>{taught}</techniques>{more}")


MOVES = ("Jab", "Kick", "Lock", "Roll", "Sweep", "Throw")
QUALITIES = [
    quality("Hardy", 4, "<limit>3</limit>", "<armor>1</armor>"),
    quality("Marked", -6, bonus="<notoriety>1</notoriety>"),
    quality(
        "Outlaw",
        -10,
        needs("<quality>Marked</quality>", "forbidden"),
        "<addqualities><addquality>Marked</addquality></addqualities>",
    ),
    quality("Heir", 1, bonus='<addqualities><addquality select="Docks">Outlaw</addquality></addqualities>'),
    quality("Avenger", 2, needs("<quality>Marked</quality>")),
    quality("Flawed", 3, bonus="<selectquality><quality>Marked</quality><quality>Hardy</quality></selectquality>"),
    quality(
        "Sage",
        5,
        needs(
            "<quality>Adept</quality><group><skill><name>Blades</name><val>6</val></skill><metatype>Elf</metatype></group>"
        ),
    ),
    quality("Born so", 5, "<chargenonly/>"),
    quality("Scarred", -2, "<careeronly/>"),
    quality("Noble", 30, "<contributetolimit>False</contributetolimit><doublecareer>False</doublecareer>"),
    quality("Sightless", -15, f"<costdiscount>{needs('<magenabled/>')}<value>-10</value></costdiscount>"),
    quality("Changed", 10, bonus="<metageniclimit>30</metageniclimit>"),
    quality("Horns", 6, SURGED),
    quality("Wings", 28, SURGED),
    quality("Scales", -5, SURGED),
    quality("Fleet", 6, bonus="<armor>2</armor>"),
    quality("Master", 10, "<canbuywithspellpoints>True</canbuywithspellpoints>"),
    quality(
        "Dabbler",
        2,
        bonus=priced("activeskillkarmacost", "", -1, f"<max>5</max>{IN_PLAY}")
        + priced("activeskillkarmacost", "", 2, f"<min>6</min>{IN_PLAY}"),
    ),
    quality(
        "Polyglot",
        4,
        bonus=priced("skillcategorypointcostmultiplier", "Language", 50)
        + priced("skillcategorykarmacost", "Language", -1, f"<min>3</min>{IN_PLAY}"),
    ),
    quality("Burly", 1, bonus=priced("attributekarmacost", "STR", -2)),
    quality("Clumsy", -1, bonus="<skilldisable>Blades</skilldisable>"),
    quality("Old", -7, bonus="<knowledgeskillpoints><val>5</val></knowledgeskillpoints>"),
    quality("Owing", -1, "<limit>15</limit>", "<nuyenamt>5000</nuyenamt><nuyenmaxbp>-1</nuyenmaxbp>"),
    quality(
        "Smuggler",
        10,
        "<limit>3</limit><chargenlimit>1</chargenlimit><nolevels/>",
        "<restrictedgear><availability>24</availability><amount>1</amount></restrictedgear>",
    ),
    quality("Fence", 10, bonus="<blackmarketdiscount/>"),
    quality("Chatty", 5, bonus="<contactkarma>-2</contactkarma>"),
    quality("Connected", 8, bonus="<friendsinhighplaces/>"),
    quality(
        "Initiate",
        5,
        bonus="<addcontact><connection>5</connection><forcedloyalty>3</forcedloyalty><group/></addcontact>",
    ),
    quality("Paroled", -15, bonus="<excon/>"),
    quality("Trick", 7, bonus="<martialart>Trick</martialart>"),
]
FILES = {
    "qualities": f"<qualities>{''.join(QUALITIES)}</qualities>",
    "cyberware": "<cyberwares>"
    + record(
        "cyberware",
        "Muscle Replacement",
        "<bonus><disablequality>Fleet</disablequality></bonus>" + needs("<quality>Hardy</quality>", "forbidden"),
        "SR5",
    )
    + record("cyberware", "Talons", "<limit>{arm}</limit><ess>0.1</ess><cost>1</cost>")
    + "</cyberwares>",
    "martialarts": f"<martialarts>{style('Crane', *MOVES)}{style('Ox', 'Jab', more='<cost>15</cost>')}"
    + style("Trick", more="<isquality>True</isquality><alltechniques/>")
    + f"</martialarts><techniques>{''.join(record('technique', name) for name in MOVES)}</techniques>",
}


@pytest.fixture(scope="module")
def runner():
    tables = {system: rules_with(system, **FILES) for system in ("sr5", "sra")}

    def make(*possessions, system="sr5", **keys):
        owned = [stock("quality", each) if isinstance(each, str) else each for each in possessions]
        return owner(tables[system], *owned, system=system, **keys)

    return make


def errors(sheet):
    return [str(finding.message) for finding in findings(sheet)]


def entry(sheet, name):
    return next(each for each in sheet.rules.library.named(name) if not each.hidden)


def barred(sheet, name):
    return str(system_of(sheet).creation.why_barred(sheet, entry(sheet, name)))


def quote(sheet, section, key, value):
    return system_of(sheet).advancement.quote(sheet, put(sheet.build, section, key, value))


def buying(sheet, name, **keys):
    return quote(sheet, "possessions", "new", Possession(entry=entry(sheet, name), **keys))


def next_rank(sheet, key):
    held = sheet.skills[key].skill
    return quote(sheet, "skills", key, held.model_copy(update={"rating": held.rating + 1})).karma.value


def art(name, *techniques, kind="martial-art"):
    return stock(kind, name, parts=[stock("technique", each) for each in techniques])


def contact(connection, loyalty):
    return own("contact", f"C{connection}", connection=connection, loyalty=loyalty)


BOTH = pytest.mark.parametrize("system", ["sr5", "sra"])


@BOTH
def test_each_level_costs_and_gives_as_much_again(runner, system):
    sheet = runner(stock("quality", "Hardy", rating=3), system=system)
    assert (budget(sheet, "positive").spent.value, figure(sheet, "armour")) == (12, 3)


@BOTH
def test_what_is_given_is_free_works_and_counts_at_any_depth(runner, system):
    sheet = runner("Heir", system=system)
    assert [str(item.label) for item in sheet.possessions.values()] == ["Heir", "Outlaw (Docks)", "Marked"]
    assert (spent(sheet) - spent(runner(system=system)), figure(sheet, "notoriety")) == (1, 1)
    assert (barred(sheet, "Avenger"), barred(runner(system=system), "Avenger")) == ("", "needs Marked")
    assert barred(sheet, "Marked") == "already comes with something else"


def test_a_quality_is_not_barred_by_what_it_gives_itself(runner):
    assert errors(runner("Outlaw")) == []
    assert barred(runner("Marked"), "Outlaw") == "does not go with Marked"


def test_a_copy_of_what_is_given_earns_nothing(runner):
    assert spent(runner("Heir", "Marked")) == 1


def test_only_the_quality_picked_is_given(runner):
    sheet = runner(stock("quality", "Flawed", subject="Hardy"))
    assert (figure(sheet, "armour"), "notoriety" in sheet.figures) == (1, False)


def test_nested_conditions_are_put_in_each_systems_terms(runner):
    assert barred(runner(), "Sage") == "needs one of the adept talent, Blades 6 with Elf"
    assert barred(runner(system="sra"), "Sage") == "needs one of the adept talent, Melee 3 with Elf"
    assert barred(runner(choices=talent("adept", "B")), "Sage") == ""
    assert barred(runner(choices=talent("mystic-adept", "B")), "Sage")
    assert barred(runner(metatype="elf", skills=[skill("Blades", 6)]), "Sage") == ""


@BOTH
def test_some_qualities_belong_to_one_phase(runner, system):
    draft, playing = runner(system=system), runner(system=system, stage="play")
    assert (barred(draft, "Born so"), barred(draft, "Scarred")) == ("", "can be taken only in play")
    assert (barred(playing, "Born so"), barred(playing, "Scarred")) == ("can be taken only at creation", "")
    assert [str(f.message) for f in buying(playing, "Born so").findings] == ["Born so: can be taken only at creation"]
    assert errors(runner("Born so", system=system, stage="play")) == []


def test_a_core_entry_bars_and_suspends_a_books_quality(runner):
    sheet = runner("Fleet", implant("Muscle replacement", 1))
    assert barred(sheet, "Hardy") == "does not go with Muscle replacement"
    assert (figure(runner("Fleet"), "armour"), figure(sheet, "armour")) == (2, 0)
    assert "Fleet: does nothing beside Muscle replacement 1" in [str(f.message) for f in findings(sheet, "note")]


def test_a_limit_can_go_by_limbs(runner):
    assert barred(runner(implant("Talons")), "Talons") == ""
    assert barred(runner(implant("Talons"), implant("Talons")), "Talons") == "2 at most can be taken"


@pytest.mark.rule("SR5-GEN-9")
def test_a_quality_can_be_outside_the_cap_and_not_doubled(runner):
    sheet = runner("Noble")
    assert (budget(sheet, "positive").spent.value, spent(sheet)) == (0, 30)
    assert [buying(runner(stage="play"), name).karma.value for name in ("Noble", "Fleet")] == [30, 12]


def test_a_price_can_depend_on_the_runner(runner):
    assert (spent(runner("Sightless")), spent(runner("Sightless", choices=talent("adept", "B")))) == (-15, -5)


@BOTH
@pytest.mark.rule("SR5-GEN-9")
def test_a_changeling_balances_metagenic_qualities(runner, system):
    sheet = runner("Changed", "Horns", "Scales", system=system)
    assert (spent(sheet) - spent(runner(system=system)), errors(sheet)) == (11, [])
    assert budget(sheet, "positive").spent.value == 10
    assert str(system_of(sheet).creation.price_of(sheet, list(sheet.build.possessions.values())[1])) == "worth 6 karma"
    assert errors(runner("Changed", "Horns", "Wings", system=system)) == [
        "Positive metagenic qualities come to 34 karma, and the most is 30",
        "Metagenic qualities come to 34 positive karma and 0 negative",
    ]
    assert spent(runner("Horns", system=system)) - spent(runner(system=system)) == 6


def test_unused_free_spells_pay_for_a_mastery_quality(runner):
    spells = [stock("spell", name) for name in ("Fireball", "Manabolt", "Heal", "Armor")]
    assert [spent(runner("Master", *spells[:held], choices=talent("magician", "C"))) for held in (3, 4)] == [0, 5]


def test_a_ranks_karma_changes_within_a_range_and_only_in_play(runner):
    sheet = runner("Dabbler", stage="play", skills=[skill("Blades", 4), skill("Clubs", 5)])
    assert [next_rank(sheet, key) for key in ("archery", "blades", "clubs", "group-firearms")] == [1, 9, 14, 5]
    keys = {"choices": {"method": "karma"}, "skills": [skill("Blades", 4)]}
    assert spent(runner("Dabbler", **keys)) == spent(runner(**keys)) + 2


def test_half_price_points_round_up_once_for_a_skill(runner):
    skills = [skill("Language (Sperethiel)", 3, "Poetry"), skill("Language (Or'zet)", 3)]
    assert budget(runner("Polyglot", skills=skills), "knowledge").spent.value == 2 + 2
    assert next_rank(runner("Polyglot", skills=skills, stage="play"), "language:sperethiel") == 3


def test_sra_halves_the_karma_where_sr5_halves_the_points(runner):
    keys = {"system": "sra", "skills": [skill("Language (Sperethiel)", 2)]}
    usual, halved = (budget(runner(*owned, **keys), "knowledge").spent.value for owned in ((), ["Polyglot"]))
    assert halved == -(-usual // 2) < usual


@pytest.mark.parametrize(("system", "key"), [("sr5", "STR"), ("sra", "CAR")])
def test_an_attribute_can_cost_less(runner, system, key):
    usual, less = (
        quote(runner(*owned, system=system, stage="play"), "attributes", key, 2) for owned in ((), ["Burly"])
    )
    assert usual.karma.value - less.karma.value == 2


def test_one_skill_can_be_barred(runner):
    sheet = runner("Clumsy", skills=[skill("Blades", 1), skill("Clubs", 1)])
    assert errors(sheet) == ["Blades: Clumsy"]
    assert str(runner("Clumsy").skills["blades"].barred) == "Clumsy"


@BOTH
def test_qualities_add_to_budgets(runner, system):
    plain, sheet = runner(system=system), runner("Old", stock("quality", "Owing", rating=3), system=system)
    assert budget(sheet, "knowledge").size - budget(plain, "knowledge").size == 5
    assert pricing(sheet).nuyen_left - pricing(plain).nuyen_left == 15_000


def test_debt_lowers_the_karma_that_can_become_nuyen(runner):
    sheet = runner(stock("quality", "Owing", rating=3), choices=priorities() | {"cash_karma": 8})
    assert errors(sheet) == ["8 karma go into nuyen, and the most is 7"]


def test_restricted_gear_lifts_the_cap_for_one_thing(runner):
    rare, rarest = own("gear", "Rare", availability=20), own("gear", "Rarest", availability=25)
    assert errors(runner("Smuggler", rare)) == []
    assert len(errors(runner("Smuggler", rare, rare))) == len(errors(runner("Smuggler", rarest))) == 1
    assert (barred(runner("Smuggler"), "Panther XXL"), bool(barred(runner("Smuggler", rare), "Panther XXL"))) == (
        "",
        True,
    )
    assert barred(runner("Smuggler"), "Smuggler") == "1 at most can be taken at creation"
    assert errors(runner("Smuggler", "Smuggler", stage="play")) == []


def test_a_discount_reaches_one_sort_of_goods(runner):
    goods = own("weapon", nuyen=1000), own("armour", nuyen=500)
    assert budget(runner(stock("quality", "Fence", subject="Weapons"), *goods), "nuyen").spent.value == 1400
    ware = implant("Muscle toner", 1), implant("Datajack")
    assert budget(runner(stock("quality", "Fence", subject="Bioware"), *ware), "nuyen").spent.value == 28_800 + 1000


def test_contacts_can_cost_less_or_have_points_of_their_own(runner):
    assert budget(runner("Chatty", contact(1, 2), contact(4, 2)), "contacts").spent.value == 2 + 4
    sheet = runner("Connected", contact(8, 2), contact(2, 1), attributes={"CHA": 2})
    assert (budget(sheet, "contacts").spent.value, errors(sheet)) == (10 - 8 + 3, [])


def test_a_given_contact_costs_no_points(runner):
    sheet = runner("Initiate")
    given = [item.entry for item in sheet.possessions.values() if item.entry.kind == "contact"]
    assert ([(each.connection, each.loyalty) for each in given], budget(sheet, "contacts").spent.value) == ([(5, 3)], 0)


def test_an_ex_convict_starts_with_legal_implants_only(runner):
    assert (barred(runner("Paroled"), "Wired reflexes"), barred(runner("Paroled"), "Datajack")) == (
        "does not go with Paroled",
        "",
    )


@BOTH
@pytest.mark.rule("SR5-GEN-18")
def test_a_style_comes_with_one_technique(runner, system):
    arts = art("Crane"), art("Crane", "Kick"), art("Crane", "Kick", "Jab", "Lock"), art("Ox", "Jab")
    assert [spent(runner(each, system=system)) - spent(runner(system=system)) for each in arts] == [7, 7, 17, 15]
    for known, price in (((), 0), (["Kick"], 5)):
        sheet = runner(art("Crane", *known), system=system, stage="play")
        assert buying(sheet, "Jab", host=next(iter(sheet.build.possessions))).karma.value == price


@pytest.mark.rule("SR5-GEN-18")
def test_the_limits_on_martial_arts(runner):
    assert "A runner starts with 5 techniques at most" in errors(runner(art("Crane", *MOVES)))
    assert errors(runner(art("Crane"), art("Ox"))) == ["A runner starts with one martial art at most"]
    assert errors(runner(art("Crane", *MOVES), art("Ox"), stage="play")) == []
    assert errors(runner(art("Ox", "Kick"))) == ["Kick: does not fit in Ox"]


def test_a_quality_can_teach_one_technique_of_any_style(runner):
    sheet = runner(art("Trick", "Throw", kind="quality"), art("Ox"))
    assert (spent(sheet), errors(sheet)) == (22, [])
    assert errors(runner(art("Trick", "Throw", "Jab", kind="quality"))) == ["Trick: teaches one technique only"]


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        (needs("<horoscope>Leo</horoscope>"), "unknown sort, “horoscope”"),
        (needs("<ess>lots</ess>"), "“lots” is not a number"),
        (needs("<group>" * 20 + "</group>" * 20), "nested too deeply"),
    ],
)
def test_a_record_with_a_bad_condition_is_skipped_by_name(more, cause):
    report = books_of(qualities=f"<qualities>{quality('Bad', 1, more)}{quality('Good')}</qualities>").report
    assert (report.loaded, [each.name for each in report.skipped]) == (1, ["Bad"])
    assert cause in str(report.skipped[0].reason)


def test_styles_and_gifts_survive_a_file_and_a_conversion(runner):
    sheet = runner("Heir", "Dabbler", art("Crane", "Kick", "Jab"))
    loaded = LoadedCharacter(system_of(sheet), sheet.build, sheet.rules, "")
    again = sheet_of(write_character(loaded))
    assert (spent(again), figure(again, "notoriety"), errors(again)) == (15, 1, [])
    converted = convert(loaded).loaded
    in_sra = converted.system.sheet(converted.build, converted.rules)
    paid = {str(term.label): term.value for term in budget(in_sra, "karma").spent.terms}
    assert (paid["Qualities"], paid["Martial arts"], figure(in_sra, "notoriety")) == (3, 12, 1)
