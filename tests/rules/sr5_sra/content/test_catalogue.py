from dataclasses import replace
from itertools import product

import pytest

from rules.all_systems.entry_files import load_entries
from rules.engine.base.errors import RuleError
from rules.engine.catalogue.entry_checks import check_catalogue, subjects
from rules.engine.character.build import Skill
from rules.engine.character.changes import put
from rules.engine.content.definitions import read_toml
from rules.engine.content.entries import Entry
from rules.engine.content.library import Library
from rules.engine.content.possessions import Possession
from rules.engine.system import ruleset_of
from rules.sr5_sra.content import entries
from tests.rules.helpers import SR5, SRA, findings, prepared, rebuilt, sheet, stock

BOTH = pytest.mark.parametrize("system", [SRA, SR5], ids=lambda system: system.key)


def test_ids_are_unique_and_both_systems_offer_them_all():
    ids = [row["id"] for path in entries.CONTENT.glob("*.toml") for row in read_toml(path)["entry"]]
    assert len(ids) == len(set(ids))
    in_sra = {key for key, entry in SRA.content.library.entries.items() if not (entry.kit and entry.kit.has_ratings)}
    assert set(ids) <= set(SR5.content.library.entries) == in_sra


@BOTH
def test_what_an_entry_fits_exists(system):
    entries = system.content.library.entries.values()
    hosts = {name.casefold() for entry in entries for name in (entry.id, entry.kind, entry.category)}
    # No core armour comes with a free liner: the category is there for a table's own.
    in_other_books = {"lined armour", "laser weapons", *(f"lined armour ({rating})" for rating in range(1, 7))}
    assert {name.casefold() for entry in entries for name in entry.fits} - hosts == in_other_books


@BOTH
def test_what_an_entry_requires_exists(system):
    entries = system.content.library.entries.values()
    known = {*system.content.library.entries, "magic", "resonance", "adept", "magician", "mundane"}
    known |= {f"metatype:{key}" for key in SR5.content.library.metatypes}
    assert {part for entry in entries for each in entry.requires for part in each.split("|")} - known == set()


def with_entry(blank, entry, rating):
    subject = next((option.value for option in subjects(blank, entry)), "Anything") if entry.subject else ""
    build = put(blank.build, "possessions", "it", Possession(entry=entry, rating=rating, subject=subject))
    base, _, detail = entry.skill.partition(":")
    if entry.subject_rating:
        build = put(build, "skills", subject, Skill(base=subject, rating=entry.subject_rating))
    if detail:
        build = put(build, "skills", entry.skill, Skill(base=base, detail=detail, rating=1))
    return rebuilt(blank, build)


@pytest.mark.rule("SRA-GEN-4", "SRA-GEN-5", "SRA-DRV-3", "SR5-GEN-9", "SR5-GEN-10")
@BOTH
@pytest.mark.parametrize("kind", sorted({entry.kind for entry in SR5.content.library.entries.values()}))
def test_every_entry_is_usable_or_barred_with_the_reason_that_its_finding_gives(system, kind):
    blank = sheet(system=system.key)
    for entry in (entry for entry in system.content.library.entries.values() if entry.kind == kind):
        built = with_entry(blank, entry, entry.lowest_rating)
        errors = [str(f.message) for f in findings(built) if f.subject == "possession:it" and f.code != "fit"]
        reason = str(system.creation.why_barred(blank, entry))
        assert errors[0].endswith(f": {reason}") if errors else not reason, entry.id
        if entry.skill:
            assert prepared(built, "possession:it").shared_key == f"skill:{entry.skill}"
            assert not any(word in str(system.describe_attack(built, "it")) for word in ("STR", "CAR", "Rating")), (
                entry.id
            )


@BOTH
def test_every_entry_is_found_by_its_kind_and_name(system):
    entries = [entry for entry in system.content.library.entries.values() if not (entry.subject or entry.kit)]
    built = sheet(possessions=[stock(entry.kind, entry.name) for entry in entries], system=system.key)
    assert [item.entry.id for item in built.build.possessions.values()] == [entry.id for entry in entries]


@BOTH
def test_every_subject_makes_a_target_that_the_system_knows(system):
    blank = sheet(system=system.key)
    targets = {option.value for _, options in system.target_groups(blank.rules, blank) for option in options}
    for entry in (entry for entry in system.content.library.entries.values() if entry.subject not in ("", "text")):
        options = subjects(blank, entry)
        assert options, entry.id
        for effect, option in product(entry.effects, options):
            if not effect.only_for or option.value in effect.only_for:
                assert effect.target.replace("*", option.value) in targets, entry.id


@pytest.mark.parametrize(
    ("fields", "cause"),
    [('includes = ["gear.nothing"]', "gear.nothing"), ('nuyen = "cheap"', "nuyen"), ("colour = 3", "colour")],
)
def test_a_badly_written_row_fails_on_load_by_name(tmp_path, fields, cause):
    (tmp_path / "bad.toml").write_text(f'[[entry]]\nid = "gear.jetpack"\nkind = "gear"\nname = "Jetpack"\n{fields}')
    with pytest.raises(RuleError, match=f"Jetpack.*{cause}"):
        load_entries(tmp_path)


@BOTH
@pytest.mark.parametrize(
    ("update", "cause"),
    [
        ({"kind": "gizmo"}, "gizmo"),
        ({"skill": "juggling"}, "juggling"),
        ({"stats": {"modes": "fast"}}, "Modes"),
        ({"effects": [{"target": "attribute:LUCK", "value": 1}]}, "effect target"),
        ({"max_rating": 3, "nuyen": [1, 2]}, "one for each rating"),
    ],
)
def test_an_entry_that_a_system_cannot_use_fails_at_start_up_by_name(system, monkeypatch, update, cause):
    entry = Entry.model_validate({"id": "gear.jetpack", "kind": "gear", "name": "Jetpack"} | update)
    library = Library((replace(system.content.library.core, entries={entry.id: entry}),))
    monkeypatch.setattr(system, "content", replace(system.content, library=library))
    with pytest.raises(RuleError, match=f"Jetpack.*{cause}"):
        check_catalogue(system, ruleset_of(system))
