"""A sheet as plain data, for programs."""

from typing import Any

from rules.engine.base.text import in_english
from rules.engine.character.sheet import Sheet
from rules.engine.content.possessions import Possession
from rules.engine.system import System


def summary_of(system: System, sheet: Sheet) -> dict[str, Any]:
    build = sheet.build
    pricing = system.creation.pricing(sheet)
    categories = system.content.skill_categories
    rated = [line for line in sheet.skills.values() if line.known and (line.skill.rating or line.skill.native)]
    known = [line for line in rated if not line.definition.is_group]
    weapons = (_weapon(system, sheet, key, item) for key, item in sheet.possessions.items() if item.entry.skill)
    return {
        "system": system.key,
        "name": build.name,
        "kind": build.kind.value,
        "metatype": build.metatype,
        "stage": build.stage,
        "attributes": {
            key: {
                "natural": line.natural,
                "value": line.value,
                "maximum": line.maximum,
                "augmented_maximum": line.augmented_maximum,
            }
            for key, line in sheet.attributes.items()
        },
        "skills": {
            in_english(line.name): line.skill.rating - line.given_up
            for line in known
            if categories[line.definition.category].active
        },
        "groups": {line.definition.name: line.skill.rating for line in rated if line.definition.is_group},
        "knowledge": {
            in_english(line.name): "native" if line.skill.native else line.skill.rating
            for line in known
            if not categories[line.definition.category].active
        },
        "pools": _pools(system, sheet),
        "weapons": sorted(weapons, key=lambda weapon: (weapon["name"], str(weapon))),
        "possessions": [in_english(item.label) for item in build.possessions.values()],
        "karma": pricing.karma_left if build.is_draft else build.karma - sheet.reserved_karma,
        "nuyen": f"{pricing.nuyen_left if build.is_draft else build.nuyen:f}",
        **system.summary(sheet, pricing),
        "findings": [
            {
                "rule": finding.rule,
                "severity": finding.severity.value,
                "message": f"{finding.message}. {finding.remedy}.",
            }
            for finding in system.creation.findings(sheet, pricing)
        ],
    }


def _pools(system: System, sheet: Sheet) -> dict[str, int]:
    categories = system.content.skill_categories
    tests = {
        in_english(line.name): system.rolling.prepare(sheet, f"skill:{line.key}", {})
        for line in sheet.skills.values()
        if categories[line.definition.category].active
        and not (line.definition.is_group or line.hidden)
        and (line.known or not line.definition.retired)
    }
    return {name: test.pool.value for name, test in tests.items() if not test.barred}


def _weapon(system: System, sheet: Sheet, key: str, item: Possession) -> dict[str, Any]:
    test = system.rolling.prepare(sheet, f"possession:{key}", {}) if item.entry.skill in sheet.skills else None
    pool = test.pool.value if test and not test.barred else None
    return {"name": in_english(item.label), "pool": pool, **system.weapon_summary(sheet, key, test)}
