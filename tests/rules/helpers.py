"""Characters written as files and rolls given as commands: the entry points that outside programs use."""

import json
from io import StringIO

from django.core.management import call_command

from rules.engine.base.fields import read_fields
from rules.engine.character.changes import put
from rules.engine.dice.sources import TypedDice
from rules.engine.play.rolling import roll
from rules.files.character.reading import read_character
from rules.files.character.summary import summary_of
from rules.systems import SYSTEMS

SRA, SR5 = SYSTEMS["sra"], SYSTEMS["sr5"]
HEADER = {"format": "safehouse-character", "version": 1, "system": "sra", "metatype": "human"}
TWO_SPECIALS = {"CHC": 2, "AUG": 1}
COLUMNS = ("resources", "attributes", "skills", "metatype", "magic")


def command(*arguments):
    output = StringIO()
    call_command(*map(str, arguments), stdout=output)
    return output.getvalue()


def as_json(*arguments):
    return json.loads(command(*arguments, "--json"))


def sheet_of(file):
    loaded = read_character(file)
    return loaded.system.sheet(loaded.build, loaded.rules)


def sheet(attributes=None, skills=(), possessions=(), *, system="sra", **keys):
    """`skills` may map names to ratings. An SR5 runner has `priorities()` unless its choices give others."""
    if isinstance(skills, dict):
        skills = [{"name": name, "rating": rating} for name, rating in skills.items()]
    if attributes is None:
        attributes = TWO_SPECIALS if system == "sra" else {}
    if system == "sr5":
        keys["choices"] = priorities() | keys.get("choices", {})
    written = {"system": system, "attributes": attributes, "skills": skills, "possessions": possessions}
    return sheet_of(HEADER | written | keys)


def sr5_sheet(*parts, **keys):
    return sheet(*parts, system="sr5", **keys)


def priorities(**picked):
    """The letters that are not picked go to the other `COLUMNS`, best first."""
    spare = iter(letter for letter in "ABCDE" if letter not in picked.values())
    return {"priorities": {column: picked.get(column) or next(spare) for column in COLUMNS}}


def talent(name, letter, **choices):
    return priorities(magic=letter) | {"talent": name} | choices


def skill(name, rating=0, *specializations, **keys):
    return {"name": name, "rating": rating, "specializations": specializations, **keys}


def own(kind, name="Thing", rating=0, **entry):
    return {"kind": kind, "name": name, "rating": rating, "entry": entry}


def stock(kind, name, **keys):
    return {"kind": kind, "name": name, **keys}


def implant(name, rating=0, *parts, **keys):
    return stock("implant", name, rating=rating, parts=parts, **keys)


def bonus(target, value, name="Thing", **keys):
    return own("gear", name, effects=[{"target": target, "value": value, **keys}])


def system_of(built):
    return SYSTEMS[built.build.system]


def rebuilt(built, build):
    return system_of(built).sheet(build, built.rules)


def changed(built, section, key, value):
    """After one change in the builder."""
    return rebuilt(
        built, system_of(built).creation.follow_change(built.build, put(built.build, section, key, value), built.rules)
    )


def pricing(built):
    return system_of(built).creation.pricing(built)


def budget(built, key):
    return pricing(built).budgets[key]


def spent(built):
    return budget(built, "karma").spent.value


def summary(built):
    return summary_of(system_of(built), built)


def figure(built, key):
    return built.figures[key].total.amount


def findings(built, severity="error"):
    return [f for f in system_of(built).creation.findings(built, pricing(built)) if f.severity == severity]


def broken(built, severity="error"):
    return [finding.rule for finding in findings(built, severity)]


def prepared(built, test, joint=None, **options):
    system, typed = system_of(built), {key.replace("_", "-"): value for key, value in options.items()}
    fields = system.rolling.roll_fields(built, test, joint)
    assert set(typed) <= {field.key for field in fields}
    return system.rolling.prepare(built, test, read_fields(fields, typed), joint)


def rolled(built, test, dice, joint=None, **options):
    return roll(system_of(built).rolling, prepared(built, test, joint, **options), dice, None)


def offers(built, result):
    return {offer.key: offer for offer in system_of(built).rolling.offers(built, result)}


def followed(built, result, key, dice=""):
    source = TypedDice(dice)
    amendment = system_of(built).rolling.follow_up(result, offers(built, result)[key], source)
    source.finish()
    return amendment.result


def limit(test):
    return test.breakdowns[0].total.value if test.breakdowns else None


def terms(total):
    return [(str(term.label), term.value) for term in total.terms if not term.ignored]
