"""Characters written as files and rolls given as commands: the entry points that outside programs use."""

import json
from io import StringIO

from django.core.management import call_command

from rules.core.fields import read_fields
from rules.files.character import read_character
from rules.systems import SYSTEMS

SRA = SYSTEMS["sra"]
HEADER = {"format": "safehouse-character", "version": 1, "system": "sra", "metatype": "human"}
TWO_SPECIALS = {"CHC": 2, "AUG": 1}


def command(*arguments):
    output = StringIO()
    call_command(*map(str, arguments), stdout=output)
    return output.getvalue()


def as_json(*arguments):
    return json.loads(command(*arguments, "--json"))


def sheet(attributes=None, skills=(), possessions=(), **keys):
    """`skills` may map names to ratings."""
    if isinstance(skills, dict):
        skills = [{"name": name, "rating": rating} for name, rating in skills.items()]
    attributes = TWO_SPECIALS if attributes is None else attributes
    loaded = read_character(HEADER | {"attributes": attributes, "skills": skills, "possessions": possessions} | keys)
    return SRA.sheet(loaded.build, loaded.rules)


def own(kind, name="Thing", rating=0, **entry):
    return {"kind": kind, "name": name, "rating": rating, "entry": entry}


def stock(kind, name, **keys):
    return {"kind": kind, "name": name, **keys}


def bonus(target, value, name="Thing", **keys):
    return own("gear", name, effects=[{"target": target, "value": value, **keys}])


def findings(built, severity="error"):
    return [f for f in SRA.findings(built, SRA.pricing(built)) if f.severity == severity]


def broken(built, severity="error"):
    return [finding.rule for finding in findings(built, severity)]


def spent(built):
    return SRA.pricing(built).budgets["karma"].spent.value


def prepared(built, test, **options):
    typed = {key.replace("_", "-"): value for key, value in options.items()}
    return SRA.prepare(built, test, read_fields(SRA.roll_fields(built, test), typed))


def terms(total):
    return [(str(term.label), term.value) for term in total.terms if not term.ignored]
