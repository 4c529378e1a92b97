import pytest

from rules.engine.character.changes import put
from rules.engine.play.rolling import roll
from tests.rules.helpers import SRA, as_json, command, own, prepared, sheet, stock

THINGS = [
    own("vehicle-mod", requires=["rule:drone-mods"]),
    stock("quality", "Aptitude", subject="Handguns"),
    own("spell"),
    own("complex-form"),
    own("gear", nuyen=402_000, availability=13),
]
SKILLS = [
    {"name": "Handguns", "rating": 9, "specializations": ["tasers"]},
    {"name": "Jazz", "kind": "knowledge", "rating": 2},
]
ATTRIBUTES = {"CAR": 6, "AGI": 6, "MAG": 8, "AUG": 7, "CHC": 1}


def all_that_a_user_sees(house_rules):
    seen = []
    for metatype in SRA.content.library.metatypes:
        for stage in ("draft", "play"):
            choices = {"path": "mystic-adept", "power_points": 1, "cash_karma": 4}
            keys = {"metatype": metatype, "stage": stage, "choices": choices, "damage": {"stun": 15}}
            built = sheet(ATTRIBUTES, SKILLS, THINGS, house_rules=house_rules, **keys)
            pricing = SRA.creation.pricing(built)
            tests = ("skill:sorcery", "skill:acting", "attribute:CAR", "test:lift", "test:resist-damage")
            seen += [
                [(budget.size, budget.left) for budget in pricing.budgets.values()],
                pricing.opening_nuyen,
                SRA.creation.pricing(sheet(house_rules=house_rules)).opening_karma,
                [str(finding.message) for finding in SRA.creation.findings(built, pricing)],
                [figure.total.amount for figure in built.figures.values()],
                [track.filled for track in built.tracks.values()],
                [str(prepared(built, test, modifier=20).notation) for test in tests],
            ]
    playing = sheet({"CHC": 7, "AUG": 1, "AGI": 3}, {"Handguns": 3}, stage="play", house_rules=house_rules)
    seen.append(str(prepared(playing, "skill:handguns", spend="surpass").notation))
    seen.append(SRA.advancement.quote(playing, put(playing.build, "attributes", "CHC", 8)).karma.value)
    untrained = prepared(sheet({"AGI": 3}, house_rules=house_rules), "skill:archery", threshold=3)
    outcome = roll(SRA.rolling, untrained, "1 1 6", None).outcome
    return [*seen, outcome.hits, outcome.mishap]


@pytest.mark.parametrize("setting", SRA.content.settings.values(), ids=lambda setting: setting.key)
def test_every_house_rule_changes_something_that_a_user_sees(setting):
    other = True if setting.type == "switch" else 0 if setting.key == "native-languages" else setting.default + 1
    assert all_that_a_user_sees({setting.key: other}) != all_that_a_user_sees({})


def test_every_house_rule_is_explained_and_in_the_reference():
    for setting in SRA.content.settings.values():
        assert (setting.off and setting.on) if setting.type == "switch" else setting.help
        assert set(setting.rules) <= set(SRA.content.reference)


def test_the_command_lists_them():
    rows = {row["key"]: row for row in as_json("house_rules", "sra")}
    assert rows["uncanny-valley"] == {
        "key": "uncanny-valley",
        "rule": "SRA-ATT-6",
        "type": "switch",
        "default": False,
        "title": "Uncanny valley",
        "status": "printed",
    }
    assert (rows["creation-karma"]["default"], rows["creation-karma"]["status"]) == (650, "default")
    assert "Starting karma (Our default)" in command("house_rules", "sra")
