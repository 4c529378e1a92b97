"""Small Chummer saves, written for the tests."""

import re

from rules.engine.base.schema import read_schema
from rules.engine.catalogue.entry_checks import EntryChecker
from rules.engine.content.entries import Entry
from rules.files.character.summary import summary_of
from rules.files.chummer import read_chummer

PISTOLS = "adf31a50-b228-4e09-a09c-46ab9f5e59a1"
# A tag, a key, a formula or an id, where a player expects words.
RAW = re.compile(r"[a-z][A-Z][a-z]+[A-Z]|\w_\w|[{}]|\(/\w|\w:\w|FixedValues|number\(|[0-9a-f]{8}-|not known here")


def xml(tag, *children, **fields):
    inner = "".join(
        f"<{name}>{''.join(value) if isinstance(value, list) else value}</{name}>\n" for name, value in fields.items()
    )
    return f"<{tag}>{inner}{''.join(children)}</{tag}>\n"


def attribute(name, total=3):
    return xml("attribute", name=name, metatypemin=1, metatypemax=6, base=1, karma=1, totalvalue=total)


def improvement(sort, owner, name="", **fields):
    return xml("improvement", improvementttype=sort, sourcename=owner, improvedname=name, **fields)


def save(totals=None, **fields):
    """A human in play with every attribute at 3, but for the `totals` that Chummer came to."""
    totals = dict.fromkeys(("BOD", "AGI", "REA", "STR", "CHA", "INT", "LOG", "WIL", "EDG", "MAG"), 3) | (totals or {})
    usual = {
        **{"appversion": "5.225.0", "gameedition": "SR5", "metatype": "Human", "alias": "Zoë", "created": True},
        **{"karma": 7, "nuyen": "756.333333", "attributes": [attribute(*each) for each in totals.items()]},
    }
    return '<?xml version="1.0" encoding="utf-8"?>\n' + xml("character", **usual | fields)


def sheet_of(loaded):
    return loaded.system.sheet(loaded.build, loaded.rules)


def read(totals=None, **fields):
    return read_chummer(save(totals, **fields).encode())


def summary(content):
    loaded = read_chummer(content)
    return summary_of(loaded.system, sheet_of(loaded))


def named(loaded, name):
    return next((key, item) for key, item in loaded.build.possessions.items() if item.entry.name == name)


def not_computed(loaded):
    return list(map(str, loaded.report.not_computed))


def notes(loaded):
    return " ".join(map(str, loaded.report.notes))


def check_playable(loaded):
    system, sheet = loaded.system, sheet_of(loaded)
    checker = EntryChecker.under(system, loaded.rules, sheet)
    tests = [f"skill:{key}" for key, line in sheet.skills.items() if line.known and not line.definition.is_group]
    tests = [test for test in tests if not sheet.skills[test.removeprefix("skill:")].barred]
    for key, item in loaded.build.possessions.items():
        assert checker.checked(read_schema(Entry, item.entry.stored())) == item.entry
        system.describe_attack(sheet, key)
        line = sheet.skills.get(item.entry.skill)
        if line and (line.skill.rating or not line.definition.trained_only):
            tests.append(f"possession:{key}")
    for test in (*tests, *system.rolling.general_tests(sheet)):
        system.rolling.prepare(sheet, test, {})
    assert system.fighting.moves(sheet)
    summary_of(system, sheet)


FULL = save(
    {"AGI": 5},
    totaless="5.68",
    notes="Owes Ñ a favour.\nA big one.",
    newskills=[
        xml("skills", xml("skill", suid=PISTOLS, base=2, karma=1, specs=[xml("spec", name="Revolvers")])),
        xml("knoskills", xml("skill", name="Sperethiel", type="Language")),
        xml("groups", xml("group", name="Stealth", base=2)),
    ],
    qualities=[xml("quality", name="Gremlins", bp=-4)] * 2,
    cyberwares=[xml("cyberware", guid="w", name="Eel Muscle", rating=2, ess="Rating * 0.2", grade="Alphaware")],
    improvements=[improvement("Attribute", "w", "AGI", aug=2, rating=1, improvementsource="Cyberware")],
    weapons=[
        xml(
            "weapon",
            name="Pea Shooter",
            category="Holdouts",
            damage="6P",
            accuracy=4,
            mode="SA",
            ammo="6(c)",
            accessories=[xml("accessory", name="Fine Grip", accuracy=1, cost="100")],
        )
    ],
    armors=[xml("armor", name="Silk Coat", armor=9, cost="1200.5")],
    gears=[xml("gear", name="Ammo: APDS", category="Ammunition", qty="20.0")],
    vehicles=[xml("vehicle", name="Tuk-tuk", body=5, mods=[xml("mod", name="Horn", cost="Body * 10")])],
    contacts=[xml("contact", name="Forge", role="Fixer", connection=4, loyalty=2)],
    lifestyles=[xml("lifestyle", name="Loft", baselifestyle="Medium", months=2)],
    expenses=[
        xml("expense", date="2079-02-01T00:00:00", amount="-20.5", type="Nuyen", reason="Soy"),
        xml("expense", date="2079-01-01T00:00:00", amount=7, type="Karma", reason="Run"),
    ],
)
