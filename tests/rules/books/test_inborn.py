"""What a metatype or a quality is born with, and being rid of it."""

from dataclasses import replace

import pytest

from rules.engine.base.text import in_english
from rules.engine.character.changes import put
from rules.engine.content.possessions import Possession
from rules.files.character.loaded import LoadedCharacter
from rules.files.chummer import read_chummer
from rules.files.conversion import convert
from tests.rules.books.made_up import rules_with
from tests.rules.books.owning import faults, owner, record
from tests.rules.books.test_metatypes import family, row
from tests.rules.files.chummer.saves import save, sheet_of, xml
from tests.rules.files.chummer.test_drafts import unfinished_save
from tests.rules.helpers import budget, figure, findings, rebuilt, spent, stock, system_of

BOTH = pytest.mark.parametrize("system", ["sr5", "sra"])
BORN = """<qualities><positive><quality removable="True">Shell</quality></positive>
    <negative><quality removable="True">Brittle</quality><quality>Loud</quality></negative></qualities>"""
TUSKS = record("naturalweapon", "Tusks", damage="({STR}+2)P", ap="-1", useskill="Unarmed Combat", accuracy="Physical")
PICKS = """<selectquality><quality contributetobp="True">Shell</quality><quality>Loud</quality>
    <discountqualities><quality discount="-2">Brittle</quality></discountqualities></selectquality>"""
QUALITIES = [
    record("quality", "Brittle", karma=-8, category="Negative", bonus="<armor>-1</armor>"),
    record("quality", "Loud", karma=-3, category="Negative"),
    record("quality", "Shell", karma=6, category="Positive", doublecareer=False, bonus="<armor>3</armor>"),
    record("quality", "Supple", karma=2, forbidden="<oneof><quality>Brittle</quality></oneof>"),
    record("quality", "Boarish", karma=20, naturalweapons=TUSKS, stagedpurchase=True),
    record("quality", "Lucky Dip", karma=0, bonus=PICKS),
]
BONUSES = {
    "Limp": "<replaceattributes><replaceattribute><name>AGI</name><min>0</min><max>0</max><aug>0</aug>"
    "</replaceattribute></replaceattributes>",
    "Caller": '<addspirit skill="Summoning" ratingdivisor="2"><addtoselected>False</addtoselected></addspirit>',
    "Twice Called": "<addspirit/><addspirit/>",
}
QUALITIES += [record("quality", name, karma=5, bonus=bonus) for name, bonus in BONUSES.items()]
QUALITIES += [record("quality", "Connected", bonus="<addcontact><forcedloyalty>3</forcedloyalty><group/></addcontact>")]
CLAWS = record(
    "weapon", "Rake", category="Unarmed", type="Melee", damage="({STR}+1)P", useskill="Unarmed Combat", hide=""
)
METATYPES = [
    family("Golem", "Metasapient", row("metavariant", "Clay"), more=f"{BORN}<addweapon>Rake</addweapon>", karma=50),
    family("Daemon", "Metasapient", more="<depmax>6</depmax><halveattributepoints/>", karma=50),
]
FILES = {
    "qualities": f"<qualities>{''.join(QUALITIES)}</qualities>",
    "metatypes": f"<metatypes>{''.join(METATYPES)}</metatypes>",
    "weapons": f"<weapons>{CLAWS}</weapons>",
}
BOUGHT_OFF = stock("quality", "Inborn flaw bought off", subject="Brittle")


def golem(*possessions, system="sr5", metatype="Golem"):
    choices = {"choices": {"method": "karma"}} if system == "sr5" else {}
    return owner(rules_with(system, **FILES), *possessions, system=system, metatype=metatype, **choices)


def names(sheet):
    return {item.entry.name for item in sheet.possessions.values()}


def price_in_play(sheet, name, subject):
    playing = rebuilt(sheet, replace(sheet.build, stage="play"))
    item = Possession(entry=sheet.rules.library.named(name)[0], subject=subject)
    return system_of(sheet).advancement.quote(playing, put(playing.build, "possessions", "new", item)).karma.value


@BOTH
def test_a_removable_flaw_is_bought_off_for_its_karma_outside_the_cap(system):
    born, rid = golem(system=system), golem(BOUGHT_OFF, system=system)
    assert (spent(rid) - spent(born), budget(rid, "positive").left, faults(rid)) == (8, 25, [])
    assert names(born) - names(rid) == {"Brittle"}
    assert figure(rid, "armour") - figure(born, "armour") == 1


def test_in_play_it_costs_double():
    assert price_in_play(golem(), "Inborn flaw bought off", "Brittle") == 16


def test_once_bought_off_it_bars_nothing():
    supple = stock("quality", "Supple")
    assert (len(faults(golem(supple))), faults(golem(supple, BOUGHT_OFF))) == (1, [])


def test_it_stays_bought_off_in_sra():
    rid = golem(BOUGHT_OFF)
    loaded = convert(LoadedCharacter(system_of(rid), rid.build, rid.rules, "")).loaded
    assert {"Loud", "Brittle"} & names(loaded.system.sheet(loaded.build, loaded.rules)) == {"Loud"}


@pytest.mark.parametrize("metatype", ["Human", "Clay"])
def test_only_one_who_is_born_with_it_can_buy_it_off(metatype):
    assert len(faults(golem(BOUGHT_OFF, metatype=metatype))) == 1


def test_only_what_the_data_marks_can_be_removed():
    removable = [part.name for part in golem().rules.metatypes["golem"].includes if part.removed_by]
    assert removable == ["Shell", "Brittle"]


def test_a_gift_that_is_given_up_earns_karma_only_at_creation():
    rid = golem(stock("quality", "Inborn gift given up", subject="Shell"))
    assert (spent(rid), "Shell" in names(rid)) == (50 - 6, False)
    assert price_in_play(golem(), "Inborn gift given up", "Shell") == 0


@BOTH
def test_the_weapons_of_a_metatype_and_of_a_quality_are_attacks(system):
    sheet = golem(stock("quality", "Boarish"), system=system)
    attacks = {item.entry.name: item.entry.damage[4:] for item in sheet.possessions.values() if item.entry.skill}
    assert attacks == {"Rake": "+1)P", "Tusks": "+2)P"}


def test_a_quality_that_is_picked_is_paid_for_where_the_data_says_so():
    prices = [spent(golem(stock("quality", "Lucky Dip", subject=each), metatype="Clay")) for each in ("Shell", "Loud")]
    assert (prices, price_in_play(golem(metatype="Clay"), "Lucky Dip", "Shell")) == ([6, 0], 6)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("Lucky Dip", "Brittle (−2)"),
        ("Boarish", "paid for in stages"),
        ("Caller", "each 2 ranks in Summoning"),
        ("Twice Called", "2 more sorts"),
        ("Connected", "Connection"),
        ("Limp", "augmented maximum 0 (Agility)"),
    ],
)
def test_the_table_is_told_what_is_not_computed(name, words):
    (line,) = golem().rules.library.named(name)[0].by_hand
    assert words in in_english(line)


def test_a_contact_that_is_given_is_free_and_buys_gear():
    sheet = golem(stock("quality", "Connected"))
    advancement = system_of(sheet).advancement
    _, contact = advancement.sale_fields(sheet)[0].options
    assert (budget(sheet, "contacts").spent.value, advancement.sale_share(sheet, {"to": contact.value}).value) == (
        0,
        15,
    )


def listed(name, source, karma=0):
    return xml("quality", name=name, qualitysource=source, bp=karma, guid=name, contributetolimit=False)


def imported(content, **how):
    library = rules_with(**FILES).library
    return sheet_of(read_chummer(content, lambda _: library, **how))


@pytest.mark.parametrize(
    "flaw", [[], [listed("Brittle", "MetatypeRemovedAtChargen", 8)]], ids=["in-play", "at-creation"]
)
def test_a_save_without_the_flaw_has_bought_it_off(flaw):
    sheet = imported(save(metatype="Golem", qualities=[listed("Shell", "MetatypeRemovable"), *flaw]).encode())
    assert {"Shell", "Brittle", "Inborn flaw bought off"} & names(sheet) == {"Shell", "Inborn flaw bought off"}


def test_an_unfinished_save_pays_for_the_flaw_that_it_removed():
    kept, rid = (
        imported(unfinished_save(metatype="Golem", qualities=[flaw]), as_draft=True)
        for flaw in (listed("Brittle", "MetatypeRemovable", -8), listed("Brittle", "MetatypeRemovedAtChargen", 8))
    )
    assert (spent(rid) - spent(kept), names(kept) - names(rid)) == (8, {"Brittle"})


@pytest.mark.parametrize(("metatype", "rules"), [("Golem", ["SR5-GEN-5"]), ("Human", [])])
def test_only_a_metahuman_can_be_a_technomancer(metatype, rules):
    sheet = owner(rules_with(**FILES), metatype=metatype, choices={"method": "karma", "talent": "technomancer"})
    assert [each.rule for each in findings(sheet) if each.subject == "choice:talent"] == rules
