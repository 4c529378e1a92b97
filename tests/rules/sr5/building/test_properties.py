import json
from random import Random

import pytest

from rules.engine.character.build import Build
from rules.engine.character.changes import Change, applied, difference
from rules.engine.dice.rolls import Result
from rules.engine.dice.sources import RandomDice
from rules.engine.play.rolling import roll
from tests.rules.helpers import (
    COLUMNS,
    HEADER,
    SR5,
    budget,
    prepared,
    pricing,
    rebuilt,
    sheet_of,
    skill,
    stock,
    summary,
    terms,
)

CONTENT = SR5.content
ENTRIES = [e for e in CONTENT.library.entries.values() if not e.subject and (e.effects or e.karma or e.essence)]
SKILLS = [d.name + " group" * d.is_group for d in CONTENT.library.skills.values() if not d.named]
TALENTS = [option.value for option in SR5.creation.all_choices["talent"].options]


def random_file(seed):
    random = Random(seed)
    letters = dict(zip(COLUMNS, random.sample("ABCDE", 5), strict=True))
    things = [
        stock(e.kind, e.name, rating=random.randint(e.lowest_rating, e.max_rating), wireless=random.random() < 0.5)
        for e in random.sample(ENTRIES, 25)
    ]
    return HEADER | {
        "system": "sr5",
        "metatype": random.choice(list(CONTENT.library.metatypes)),
        "choices": {"priorities": letters, "talent": random.choice(TALENTS)},
        "attributes": {key: random.randint(1, 6) for key in list(CONTENT.attributes)[:9]},
        "skills": [
            *(
                skill(name, random.randint(1, 6), *["Alleys"] * random.randint(0, 1))
                for name in random.sample(SKILLS, 12)
            ),
            skill("English", kind="language", native=True),
        ],
        "possessions": things,
        "damage": {"physical": random.randint(0, 8)},
    }


def numbers(built):
    read = summary(built)
    read["findings"] = sorted((finding["rule"], finding["severity"]) for finding in read["findings"])
    return read | {"possessions": sorted(read["possessions"])}


@pytest.mark.parametrize("seed", range(15))
def test_the_order_of_purchases_changes_nothing(seed):
    file, random = random_file(seed), Random(seed)
    shuffled = {key: random.sample(file[key], len(file[key])) for key in ("skills", "possessions")}
    shuffled["attributes"] = dict(reversed(file["attributes"].items()))
    assert numbers(sheet_of(file | shuffled)) == numbers(sheet_of(file))


@pytest.mark.parametrize("seed", range(10))
def test_every_number_shown_is_the_sum_of_its_terms(seed):
    def added(total):
        return sum(value for _, value in terms(total))

    built = sheet_of(random_file(seed))
    for key in (
        *SR5.rolling.general_tests(built),
        *(f"skill:{key}" for key in ("pistols", "perception", "con", "running")),
    ):
        test = prepared(built, key)
        most = f" [{added(test.breakdowns[0].total)}]" if test.breakdowns else ""
        assert (test.dice, str(test.notation)) == (added(test.pool), f"{added(test.pool)}d{most}")
    assert all(line.value == added(line.total) for line in built.attributes.values())
    assert all(each.total.amount == added(each.total) for each in built.figures.values())
    assert summary(built)["karma"] == 25 - added(budget(built, "karma").spent)


@pytest.mark.parametrize("seed", range(10))
def test_a_build_and_a_roll_come_back_unchanged_from_their_stored_form(seed):
    built = sheet_of(random_file(seed))
    blank = Build(system="sr5", metatype="human")
    stored = json.dumps([[c.section, c.key, c.before, c.after] for c in difference(blank, built.build)])
    assert applied(blank, [Change(*row) for row in json.loads(stored)]) == built.build
    result = roll(SR5.rolling, prepared(built, "skill:perception", spend="push"), "", Random(seed))
    assert Result.restored(json.loads(json.dumps(result.stored()))) == result


@pytest.mark.parametrize("seed", range(10))
def test_entering_play_changes_no_rating(seed):
    draft = sheet_of(random_file(seed))
    playing = rebuilt(draft, SR5.creation.entering_play(draft, pricing(draft), RandomDice(Random(seed)))[0])
    for key in ("attributes", "skills", "knowledge", "derived", "essence"):
        assert summary(playing)[key] == summary(draft)[key]
