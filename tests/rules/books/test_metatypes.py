import pytest

from rules.files.character.loaded import LoadedCharacter
from rules.files.conversion import convert
from tests.rules.books.made_up import books_of, rules_with
from tests.rules.books.owning import owner
from tests.rules.helpers import SR5, SRA, broken, budget, pricing, priorities, spent, stock

KEYS = ("bod", "agi", "rea", "str", "wil", "log", "int", "cha", "edg")


def row(tag, name, more="", *, karma=0, source="TB", **bounds):
    pairs = dict.fromkeys(KEYS, (1, 6)) | bounds
    figures = "".join(f"<{k}min>{low}</{k}min><{k}max>{high}</{k}max>" for k, (low, high) in pairs.items())
    return f"<{tag}><name>{name}</name><karma>{karma}</karma><source>{source}</source>{figures}{more}</{tag}>"


def family(name, category, *variants, more="", **keys):
    inside = f"<category>{category}</category>{more}<metavariants>{''.join(variants)}</metavariants>"
    return row("metatype", name, inside, **keys)


def offer(tag, name, points, karma=0, variants=""):
    figures = f"<value>{points}</value><karma>{karma}</karma>"
    return f"<{tag}><name>{name}</name>{figures}<metavariants>{variants}</metavariants></{tag}>"


HIDE = "<qualities><positive><quality>Thick Hide</quality><quality>Thick Hide</quality></positive></qualities>"
CRAG = row("metavariant", "Crag", f"{HIDE}<bonus><reach>1</reach></bonus>", karma=110, bod=(6, 11), str=(3, 8))
FORMS = [row("metavariant", "Human", "<initiativedice>2</initiativedice>", karma=100, source="SR5")]
FORMS += [row("metavariant", "Elf", karma=105, source="SR5", cha=(3, 8))]
WINGS = "<walk>1/1/2</walk><run>2/5/6</run><bonus><enableattribute><name>MAG</name></enableattribute></bonus>"
METATYPES = [
    family("Troll", "Metahuman", CRAG, more="<sprint>1/1/0</sprint>", source="SR5"),
    family("Wisp", "Metasapient", more=WINGS, karma=70, source="OB"),
    family("Shapeshifter: Otter", "Shapeshifter", *FORMS, agi=(3, 8)),
    family("Broken", "Metasapient", bod=(5, 2)),
]
OFFERS = {
    "A": offer("metatype", "Troll", 5, variants=offer("metavariant", "Crag", 4, 7)),
    "B": offer("metatype", "Troll", 0, variants=offer("metavariant", "Crag", 0, -4)),
    "C": offer("metatype", "Wisp", 2, 15),
}
FILES = {
    "metatypes": f"<metatypes>{''.join(METATYPES)}</metatypes>",
    "priorities": "<priorities>{}</priorities>".format(
        "".join(
            f"<priority><category>Heritage</category><value>{letter}</value><metatypes>{rows}</metatypes></priority>"
            for letter, rows in OFFERS.items()
        )
    ),
    "qualities": """<qualities>
        <quality><name>Thick Hide</name><karma>6</karma><limit>3</limit><category>Positive</category>
          <source>TB</source><bonus><armor>1</armor></bonus></quality>
        <quality><name>Big Boots</name><karma>1</karma><category>Positive</category><source>TB</source>
          <required><oneof><metatype>Troll</metatype></oneof></required></quality>
    </qualities>""",
}


@pytest.fixture(scope="module")
def rules():
    return rules_with(**FILES)


@pytest.mark.parametrize(("letter", "points", "karma"), [("A", 4, 7), ("B", 0, -4)])
def test_a_variant_has_its_own_points_and_price_outside_the_cap(rules, letter, points, karma):
    built = owner(rules, metatype="Crag", choices=priorities(metatype=letter))
    assert (budget(built, "special").size, spent(built), budget(built, "positive").left) == (points, karma, 25)


def test_a_letter_that_does_not_list_it_does_not_offer_it(rules):
    assert broken(owner(rules, metatype="Wisp", choices=priorities(metatype="A"))) == ["SR5-GEN-1"]


def test_a_variant_brings_its_bounds_bonuses_and_free_qualities(rules):
    built = owner(rules, metatype="Troll (Crag)", choices={"method": "karma"})
    assert (spent(built), built.attributes["BOD"].maximum, built.figures["armour"].total.value) == (110, 11, 2)
    assert "adds 1 for each hit" in str(built.figures["run"].note)


def test_a_variant_counts_as_its_parent(rules):
    def faults(metatype):
        return broken(owner(rules, stock("quality", "Big Boots"), metatype=metatype, choices={"method": "karma"}))

    assert (faults("Crag"), len(faults("Wisp"))) == ([], 1)


def test_a_metasapient_moves_in_its_own_way_and_is_born_with_magic(rules):
    built = owner(rules, metatype="Wisp", attributes={"AGI": 3, "STR": 3}, choices={"method": "karma"})
    paces = [built.figures[key].total.value for key in ("walk", "run", "swim_run", "fly", "fly_run")]
    assert (paces, built.attributes["MAG"].value, broken(built)) == ([3, 6, 15, 6, 18], 1, [])


def test_a_shapeshifter_keeps_the_animals_bounds_and_book_in_any_form(rules):
    elf = rules.metatypes["shapeshifter-otter-elf"]
    assert (elf.bounds["AGI"], elf.bounds["CHA"], elf.book, elf.figures) == ((3, 8), (1, 6), "TB", {"karma": 105})
    built = owner(rules, metatype="Shapeshifter: Otter (Human)")
    assert (built.build.metatype, built.figures["initiative_dice"].total.value) == ("shapeshifter-otter", 2)


def test_a_bad_one_is_skipped_by_name_and_ours_is_not_loaded_again():
    loaded = books_of(**FILES)
    assert [each.name for each in loaded.report.skipped] == ["Broken"]
    assert "troll" not in {metatype.key for book in loaded.books for metatype in book.metatypes}


@pytest.mark.rule("SRA-GEN-2")
def test_sra_has_them_in_its_own_terms():
    built = owner(rules_with("sra", **FILES), system="sra", metatype="Crag")
    assert (built.attributes["CAR"].minimum, built.attributes["CAR"].maximum) == (5, 10)
    assert str(pricing(built).prices["metatype:crag"]) == "110 karma"
    assert (built.bonuses.total("armour"), built.bonuses.total("reach")) == (2, 0)


def test_a_converted_runner_has_the_same_metatype_as_sras_book(rules):
    new = convert(LoadedCharacter(SR5, owner(rules, metatype="Crag").build, rules, "")).loaded
    ours, books = new.rules.metatypes["crag"], rules_with("sra", **FILES).metatypes["crag"]
    assert (ours.bounds, ours.figures, ours.includes) == (books.bounds, books.figures, books.includes)
    assert SRA.sheet(new.build, new.rules).bonuses.total("armour") == 2
