from random import Random

import pytest

from rules.sr5.building.next_ranks import SkillPrices
from rules.sr5.building.points import pools_of
from tests.rules.helpers import SR5, changed, own, pricing, priorities, sheet, skill, spent, sr5_sheet, stock, talent

pytestmark = pytest.mark.rule("SR5-GEN-6", "SR5-GEN-8")


def shown(built, subject):
    return str(pricing(built).prices[subject])


def test_a_rank_costs_a_point_while_there_are_points():
    built = sr5_sheet({"AGI": 4}, {"Pistols": 2})
    assert shown(built, "attribute:AGI") == "3 points · next 1 point"
    assert shown(built, "skill:pistols") == "2 points · next 1 point"
    assert shown(built, "skill:group-athletics") == "next 1 point"
    assert shown(built, "specialization:pistols") == "1 point"


def test_once_points_run_out_it_costs_what_the_cheapest_rank_then_would():
    built = sr5_sheet({"AGI": 5, "BOD": 5, "REA": 4, "CHA": 2}, choices=priorities(attributes="E"))
    assert shown(built, "attribute:AGI") == "4 points · next 10 karma"
    assert spent(changed(built, "attributes", "AGI", 6)) - spent(built) == 10


def test_by_the_karma_method():
    built = sr5_sheet({"AGI": 4, "BOD": 6}, {"Pistols": 2}, choices={"method": "karma"})
    assert shown(built, "attribute:AGI") == "45 karma · next 25 karma"
    assert shown(built, "attribute:BOD") == "100 karma"
    assert shown(built, "specialization:pistols") == "7 karma"


def test_magic_is_priced_from_what_implants_have_left_of_it():
    built = sr5_sheet({"MAG": 4}, (), [own("implant", essence=1)], choices={"method": "karma", "talent": "adept"})
    assert shown(built, "attribute:MAG") == "30 karma · next 20 karma · priced as 3, after Essence loss"
    assert spent(changed(built, "attributes", "MAG", 5)) - spent(built) == 20


def test_sra_and_sr3_show_it_too():
    built = sheet(skills={"Handguns": 2})
    assert (shown(built, "skill:handguns"), shown(built, "specialization:handguns")) == (
        "15 karma · next 15 karma",
        "7 karma",
    )
    built = sheet({"QUI": 3}, {"Pistols": 3}, system="sr3")
    assert shown(built, "skill:pistols") == "3 points · next 2 points"
    assert shown(built, "attribute:QUI") == "3 points · next 1 point"


@pytest.mark.parametrize("seed", range(16))
def test_the_price_shown_is_what_the_change_then_costs(seed):
    random = Random(seed)
    names = [row.name + " group" * row.is_group for row in SR5.content.library.skills.values() if not row.named]
    skills = [skill(name, random.randint(1, 5)) for name in random.sample(names, random.randint(3, 16))]
    skills += [skill(name, random.randint(1, 4), kind="street") for name in ("Gangs", "Bars")]
    choices = random.choice([priorities(skills="B"), priorities(skills="E"), talent("adept", "B"), {"method": "karma"}])
    built = sr5_sheet({}, skills, [stock("quality", "Uncouth")] * (seed % 3 == 0), choices=choices)
    prices = SkillPrices(built, pools_of(built))
    labels = prices.ranks()
    for key, line in built.skills.items():
        raised = line.skill.model_copy(update={"rating": line.skill.rating + 1})
        assert prices.next_rank(line).karma == spent(changed(built, "skills", key, raised)) - spent(built), key
        if not line.barred:
            karma = prices.next_rank(line).karma
            assert not karma or str(labels[key]).replace("−", "-").endswith(f" {karma} karma")
        if line.known and not line.definition.is_group:
            more = line.skill.model_copy(update={"specializations": ("One",)})
            assert prices.next_specialization(line).karma == spent(changed(built, "skills", key, more)) - spent(built)
