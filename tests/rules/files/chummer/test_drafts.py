"""An unfinished save as a draft. `test_unfinished.py` has the prices of its things."""

import pytest
from django.core.management import CommandError

from rules.files.chummer import read_chummer
from tests.rules.files.chummer.saves import PISTOLS, improvement, notes, save, sheet_of, xml
from tests.rules.files.chummer.test_unfinished import KEYS, STANDARD
from tests.rules.helpers import SR5, as_json, budget, changed, findings, pricing

LETTERS = {"prioritymetatype": "D,1", "priorityattributes": "B,3", "priorityspecial": "C,2", "priorityskills": "A,4"}
USUAL = LETTERS | {"priorityresources": "E,0", "startingnuyen": 6000, "created": False, "settings": STANDARD}


def attributes(least_magic=0, **bought):
    """`bought` has the ranks by points and by karma."""
    least = dict.fromkeys(KEYS, 1) | {"EDG": 2, "MAG": least_magic}
    ranks = dict.fromkeys(least, (0, 0)) | bought
    return [
        xml("attribute", name=key, metatypemin=low, metatypemax=6, base=ranks[key][0], karma=ranks[key][1])
        for key, low in least.items()
    ]


def unfinished_save(**fields):
    return save(**USUAL | {"attributes": attributes()} | fields).encode()


def draft(**fields):
    return sheet_of(read_chummer(unfinished_save(**fields), as_draft=True))


def faults(built):
    return {(finding.code, finding.severity) for finding in (*findings(built), *findings(built, "consent"))}


def test_it_keeps_how_its_ranks_were_paid_until_told_otherwise():
    built = draft(attributes=attributes(AGI=(2, 1)), nuyenbp=3)
    assert (pricing(built).karma_left, pricing(built).nuyen_left, faults(built)) == (25 - 20 - 3, 12_000, set())
    assert pricing(changed(built, "choices", "as_paid", None)).karma_left == 25 - 3


def test_a_talents_free_skill_is_picked():
    built = draft(
        adept=True,
        attributes=attributes(4),
        newskills=[xml("skills", xml("skill", suid=PISTOLS, base=1, karma=1))],
        improvements=[improvement("SkillBase", "", "Pistols", val=2, improvementsource="Heritage")],
    )
    assert (built.build.choices["free_skill_1"], built.skills["pistols"].skill.rating) == ("pistols", 4)
    assert (budget(built, "skills").spent.value, pricing(built).karma_left, faults(built)) == (1, 25 - 8, set())


def test_what_chummer_gave_beyond_our_rules_needs_consent():
    built = draft(
        newskills=[xml("skills", xml("skill", suid=PISTOLS, karma=1))],
        improvements=[improvement("SkillLevel", "q", "Pistols", val=2)],
    )
    assert (pricing(built).karma_left, faults(built)) == (25 - 6, {("given", "consent")})


def test_points_that_were_overspent_cost_no_karma_and_are_an_error():
    built = draft(attributes=attributes(**dict.fromkeys(KEYS[:7], (3, 0))))
    assert (pricing(built).karma_left, faults(built)) == (25, {("overspent", "error")})
    assert faults(changed(built, "attributes", "BOD", 3)) == set()


def test_by_the_karma_method():
    built = draft(
        buildmethod="Karma",
        metatype="Elf",
        metatypebp=40,
        nuyenbp=50,
        magician=True,
        attributes=attributes(1, MAG=(0, 2)),
        qualities=[xml("quality", name="Magician", bp=30)],
        spells=[xml("spell", name="Fizz")],
        newskills=[xml("skills", xml("skill", suid=PISTOLS, karma=2, specs=[xml("spec", name="Tasers")]))],
    )
    assert (pricing(built).karma_left, pricing(built).nuyen_left) == (800 - 40 - 30 - 50 - 25 - 5 - 6 - 7, 100_000)


@pytest.mark.parametrize("name", ["Apprentice", "Aspected Magician"])
def test_a_lesser_talent_is_paid_once(name):
    quality = xml("quality", name=name, bp=15, extra="Sorcery", contributetolimit=False)
    built = draft(buildmethod="Karma", magician=True, attributes=attributes(1), qualities=[quality])
    assert pricing(built).karma_left == 800 - 15


def test_life_modules_are_qualities_and_their_ranks_are_free():
    built = draft(
        buildmethod="LifeModule",
        qualities=[xml("quality", guid="q", name="Farm", bp=40, qualitytype="LifeModule", qualitysource="LifeModule")],
        improvements=[improvement("Attributelevel", "q", "BOD", val=1)],
    )
    assert (pricing(built).karma_left, built.attributes["BOD"].natural) == (750 - 40, 2)
    assert faults(built) == {("given", "consent")}


def test_the_saves_own_budgets_become_house_rules_and_figures():
    built = draft(buildkarma=40, startingnuyen=9000, metavariant="Odd", metatypebp=7, totalspecial=2)
    assert (pricing(built).karma_left, pricing(built).nuyen_left, budget(built, "special").size) == (33, 9000, 2)


def test_a_difference_from_the_stored_balances_is_noted():
    assert "Chummer had 7 karma" in notes(read_chummer(unfinished_save(buildkarma=25), as_draft=True))


@pytest.mark.parametrize(
    ("marks", "karma"),
    [({}, 1), ({"family": True}, 2), ({"group": True}, 4), ({"free": True}, 0), ({"type": "Pet"}, 0)],
)
def test_contacts(marks, karma):
    built = draft(contacts=[xml("contact", name="Forge", connection=2, loyalty=2, **marks)])
    assert pricing(built).karma_left == 25 - karma


def test_an_initiation_with_its_discounts():
    built = draft(initiationgrades=[xml("initiationgrade", grade=1, ordeal=True, schooling=True)])
    assert (pricing(built).karma_left, pricing(built).nuyen_left) == (25 - 11, -4000)


def test_a_stock_thing_keeps_the_saves_price():
    built = draft(gears=[xml("gear", name="Medkit", rating=2, cost="Rating * 100")])
    [item] = built.build.possessions.values()
    assert (bool(item.entry.id), pricing(built).nuyen_left) == (True, 5800)


def test_it_enters_play_as_any_draft_does():
    built = draft(attributes=attributes(AGI=(2, 1)))
    playing, _ = SR5.creation.entering_play(built, pricing(built), None)
    assert (playing.stage, playing.karma, playing.nuyen, playing.attributes["AGI"]) == ("play", 5, 5000, 4)


def test_the_command_refuses_a_finished_save(tmp_path):
    (path := tmp_path / "zoe.chum5").write_bytes(unfinished_save())
    assert [as_json("sheet", path, *flag)["stage"] for flag in ([], ["--as-draft"])] == ["play", "draft"]
    path.write_text(save())
    with pytest.raises(CommandError, match="already in play"):
        as_json("sheet", path, "--as-draft")


def test_a_draft_s_notes_do_not_say_that_a_kept_price_is_the_catalogue_s():
    content = unfinished_save(gears=[xml("gear", name="Medkit", rating=2, cost="Rating * 100")])
    assert "catalogue's figures" not in notes(read_chummer(content, as_draft=True))
    assert "catalogue's figures" in notes(read_chummer(content))


@pytest.mark.parametrize(("stored", "is_the_cause"), [(50, True), (49, False)])
def test_negative_qualities_above_the_cap_are_named_if_they_explain_the_karma(stored, is_the_cause):
    content = unfinished_save(buildkarma=25, karma=stored, nuyen=6000, qualities=[xml("quality", name="Woe", bp=-30)])
    told = notes(read_chummer(content, as_draft=True))
    assert ("above the cap of 25" in told, "may explain" in told) == (is_the_cause, not is_the_cause)


def discounted(name, karma, value, *needs):
    required = xml("required", xml("oneof", *needs))
    sort = "Positive" if karma > 0 else "Negative"
    return xml("quality", xml("costdiscount", required, value=value), name=name, bp=karma, qualitytype=sort)


@pytest.mark.parametrize(
    ("quality", "karma"),
    [
        (discounted("Boon", 10, -4, "<quality>Other</quality>", "<quality>Adept</quality>"), 6),
        (discounted("Boon", 10, -4, "<quality>Other</quality>"), 10),
        (discounted("Woe", -15, -10, "<power>Long Sight</power>"), -5),
    ],
)
def test_a_quality_has_the_discount_whose_condition_the_save_meets(quality, karma):
    adept = xml("quality", name="Adept", bp=20, qualitysource="Heritage")
    built = draft(
        adept=True, attributes=attributes(4), qualities=[adept, quality], powers=[xml("power", name="Long Sight")]
    )
    assert pricing(built).karma_left == 25 - karma


@pytest.mark.parametrize(
    ("giver", "improvements"),
    [("Path", [improvement("FreeQuality", "q", name)]) for name in ("Mentor Spirit", "ab-12")]
    + [("The Beast's Way", [])],
)
def test_a_quality_that_another_makes_free(giver, improvements):
    qualities = [
        xml("quality", guid="q", name=giver, bp=20),
        xml("quality", name="Mentor Spirit", sourceid="ab-12", bp=5),
    ]
    assert pricing(draft(qualities=qualities, improvements=improvements)).karma_left == 25 - 20


def test_a_talent_that_comes_with_the_metatype_is_free():
    quality = xml("quality", name="Magician", bp=30, qualitysource="Metatype")
    built = draft(buildmethod="Karma", magician=True, attributes=attributes(1), qualities=[quality])
    assert pricing(built).karma_left == 800


def test_a_lifestyle_s_share_keeps_its_decimals():
    built = draft(lifestyles=[xml("lifestyle", baselifestyle="Low", cost=2000, months=3, percentage="33.35")])
    assert pricing(built).nuyen_left == 6000 - 2001


@pytest.mark.parametrize(("level", "karma"), [(1, 3), (2, 6), (3, 6 + 4)])
def test_another_level_of_a_quality_that_has_the_saves_price(level, karma):
    built = draft(qualities=[xml("quality", name="Gremlins", bp=-3)] * 2)
    [(key, item)] = built.build.possessions.items()
    assert (
        pricing(changed(built, "possessions", key, item.model_copy(update={"rating": level}))).karma_left == 25 + karma
    )
