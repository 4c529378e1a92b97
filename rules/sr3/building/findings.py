"""What is wrong with an SR3 character, at any time and as a draft."""

from collections.abc import Iterator
from decimal import Decimal

from rules.all_systems import goods
from rules.all_systems.findings import bounds_findings, by_severity, grade_findings, retired_findings
from rules.engine.base.text import Label, joined, msg, rated, titled
from rules.engine.building.findings import Finding, Severity
from rules.engine.building.pricing import Pricing
from rules.engine.building.priorities import LETTERS, choice_key, letter_of, picked, worth
from rules.engine.character.metatypes import metatype_of
from rules.engine.character.sheet import Sheet
from rules.engine.content.entries import Entry
from rules.sr3.building.choices import COLUMNS
from rules.sr3.building.pricing import MOST_SPELL_POINTS
from rules.sr3.content.definitions import BOUGHT
from rules.sr3.content.entries import LIMB_STRENGTH, RUTHENIUM, identity, size_of
from rules.sr3.sheet.armour import Worn
from rules.sr3.sheet.attributes import bio_index, natural_maximum
from rules.sr3.sheet.deck import PERSONA, deck_of
from rules.sr3.sheet.foci import is_active
from rules.sr3.sheet.gear_rules import SR3
from rules.sr3.sheet.skills import is_specialization, parent_of
from rules.sr3.sheet.talents import chosen, talent_of, uses_points

_BUDGET_RULES = {
    **dict.fromkeys(("attributes", "skills"), "SR3-GEN-1"),
    **dict.fromkeys(("karma", "attribute-cap", "skill-cap", "edges"), "SR3-GEN-2"),
    **dict.fromkeys(("knowledge", "languages"), "SR3-SKL-4"),
}
_LOST_IF_UNSPENT = ("attributes", "skills", "karma", "knowledge", "languages", "spells")
_LOWER, _REMOVE = msg("Lower it"), msg("Remove something, or lower a rating")


def _fault(
    rule: str, code: str, step: str, subject: str, message: Label, remedy: Label, size: int | Decimal = 1
) -> Finding:
    return Finding(rule=rule, code=code, step=step, subject=subject, message=message, remedy=remedy, size=size)


def _above(what: Label, most: int | Decimal) -> Label:
    return msg("%(what)s is above the cap of %(cap)s", what=what, cap=most)


def findings_of(sheet: Sheet, pricing: Pricing) -> list[Finding]:
    return by_severity(
        (
            *_attributes(sheet),
            *_skills(sheet),
            *_budgets(pricing),
            *_body(sheet),
            *_deck(sheet),
            *_layers(sheet),
            *goods.goods_findings(SR3, sheet),
            *grade_findings(SR3, sheet, chosen(sheet.build, "grade")),
            *retired_findings(SR3, sheet),
            *(_creation(sheet, pricing) if sheet.build.is_draft else ()),
        )
    )


def why_barred(sheet: Sheet, entry: Entry) -> Label:
    grants, is_single = entry.stats.get("grants", ""), sheet.rules.on("single-increase-reflexes")
    if grants.startswith("reflexes") and (grants == "reflexes") != is_single:
        return msg("a house rule makes these one spell") if is_single else msg("it takes a house rule")
    return goods.why_barred(SR3, sheet, entry)


def _attributes(sheet: Sheet) -> Iterator[Finding]:
    is_draft = sheet.build.is_draft
    for line in (sheet.attributes[key] for key in BOUGHT):
        yield from bounds_findings(sheet, line, "SR3-GEN-3", has_minimum=True, has_maximum=is_draft)
        if not is_draft and line.natural > (most := natural_maximum(line.maximum)):
            message = _above(rated(line.name, line.natural), most)
            yield _fault("SR3-ADV-1", "maximum", "attributes", f"attribute:{line.key}", message, _LOWER, line.natural)


def _skills(sheet: Sheet) -> Iterator[Finding]:
    is_draft = sheet.build.is_draft
    for line in (line for line in sheet.skills.values() if line.known):
        rating, subject = line.skill.rating, f"skill:{line.key}"
        if is_draft and rating > (cap := sheet.rules.number("creation-skill-cap")):
            yield _fault("SR3-SKL-2", "cap", "skills", subject, _above(rated(line.name, rating), cap), _LOWER, rating)
        if is_draft and len(line.skill.specializations) > min(1, rating):
            message = msg("%(name)s can start with one specialization, once it has a rank", name=line.name)
            yield _fault("SR3-SKL-3", "specializations", "skills", subject, message, msg("Remove the others"))
        if is_specialization(line) and rating > (cap := max(3, 2 * parent_of(sheet, line).skill.rating)):
            yield _fault(
                "SR3-ADV-3",
                "cap",
                "skills",
                subject,
                _above(rated(line.name, rating), cap),
                msg("Raise its skill first"),
                rating,
            )
        if line.barred:
            yield _fault("SR3-GEN-1", "talent", "skills", subject, titled(line.name, line.barred), msg("Lower it to 0"))


def _budgets(pricing: Pricing) -> Iterator[Finding]:
    for key, budget in pricing.budgets.items():
        step = {"nuyen": "resources"}.get(key, budget.steps[-1] if budget.steps else "review")
        rule, subject = _BUDGET_RULES.get(key, "SR3-GEN-4"), f"budget:{key}"
        if budget.left < 0:
            message = msg("%(name)s: %(over)s over", name=budget.name, over=-budget.left)
            severity = Severity.CONSENT if key == "attribute-cap" else Severity.ERROR
            yield Finding(
                rule=rule,
                code="over",
                step=step,
                subject=subject,
                severity=severity,
                message=message,
                remedy=_REMOVE,
                size=-budget.left,
            )
        elif budget.left and key in _LOST_IF_UNSPENT:
            message, remedy = (
                msg("%(name)s: %(left)s unspent", name=budget.name, left=budget.left),
                msg("They do not carry into play"),
            )
            yield Finding(
                rule=rule,
                code="unspent",
                step=step,
                subject=subject,
                severity=Severity.NOTE,
                message=message,
                remedy=remedy,
            )


def _body(sheet: Sheet) -> Iterator[Finding]:
    essence, remedy = sheet.figures["essence"].total.amount, msg("Remove an implant, or take a better grade")
    if essence <= 0:
        message = msg("Essence is %(value)s, and must stay above 0", value=essence)
        yield _fault("SR3-ATT-2", "essence", "resources", "kind:implant", message, remedy, 1 - essence)
    if (index := bio_index(sheet.build).amount) > max(essence, 0) + 3:
        yield _fault(
            "SR3-ATT-2",
            "bio-index",
            "resources",
            "kind:implant",
            _above(msg("The Bio Index"), essence + 3),
            remedy,
            index,
        )
    foci = sum(map(is_active, sheet.build.possessions.values()))
    if foci > (most := sheet.attributes["INT"].value):
        excess = _above(msg("The number of active foci"), most)
        yield _fault("SR3-MAG-6", "foci", "magic", "kind:focus", excess, msg("Switch one off"), foci)


def _deck(sheet: Sheet) -> Iterator[Finding]:
    if not (deck := deck_of(sheet.build)):
        return
    programs = list(sheet.build.owned("program"))
    limits: list[tuple[str, Label, int, int]] = [
        *((key, rated(name, deck.persona[key]), deck.persona[key], deck.mpcp) for key, name in PERSONA.items()),
        *((item.entry.name, item.label, item.rating, deck.mpcp) for item in programs),
        ("persona", msg("The sum of the persona ratings"), sum(deck.persona.values()), 3 * deck.mpcp),
        ("response", rated(msg("Response Increase"), deck.response), deck.response, min(3, deck.mpcp // 4)),
    ]
    for code, what, value, most in limits:
        if value > most:
            remedy = msg("Lower it, or get a better deck")
            yield _fault("MAT-1", code, "resources", "kind:deck", _above(what, most), remedy, value)
    if (size := sum(map(size_of, deck.loaded.values()))) > (most := deck.active_memory):
        message = msg("The loaded utilities take %(size)s Mp, and active memory holds %(most)s", size=size, most=most)
        remedy = msg("Unload one: switch off “In use” beside it, on the sheet's Gear tab")
        yield _fault("MAT-1", "active", "resources", "kind:deck", message, remedy, size)
    if (size := sum(map(size_of, programs))) > (most := deck.storage):
        message = msg("The utilities take %(size)s Mp, and storage holds %(most)s", size=size, most=most)
        yield _fault("MAT-1", "storage", "resources", "kind:deck", message, _REMOVE, size)


def _layers(sheet: Sheet) -> Iterator[Finding]:
    worn = Worn.by(sheet.build, sheet.rules)
    if not (burden := worn.on_quickness(sheet.attributes)):
        return
    for key, item in sheet.build.possessions.items():
        if any(item is piece for piece in worn.pieces[1:]):
            yield Finding(
                rule="SR3-ARM-3",
                code="layered",
                step="resources",
                subject=f"possession:{key}",
                severity=Severity.NOTE,
                message=msg(
                    "%(name)s is worn with %(other)s: Quickness tests have TN +%(burden)s, and Walk is %(metres)s m",
                    name=item.label,
                    other=worn.pieces[0].label,
                    burden=burden,
                    metres=sheet.figures["walk"].total.value,
                ),
                remedy=msg("Take one off: switch off “In use” beside it, on the sheet's Gear tab"),
            )


def _creation(sheet: Sheet, pricing: Pricing) -> Iterator[Finding]:
    build, cap = sheet.build, sheet.rules.number("rating-cap")
    yield from () if uses_points(build) else _priorities(sheet)
    if not any(build.owned("lifestyle")):
        yield _fault(
            "SR3-GEN-4",
            "lifestyle",
            "contacts",
            "kind:lifestyle",
            msg("No lifestyle yet"),
            msg("Add one, if only the street"),
        )
    for key, item in build.possessions.items():
        most = 3 if item.entry.kind == "contact" else cap
        if item.rating > most and identity(item.entry) not in (LIMB_STRENGTH, RUTHENIUM):
            step = SR3.kinds[item.entry.kind].step or "review"
            yield _fault(
                "SR3-GEN-4", "rating", step, f"possession:{key}", _above(item.label, most), _LOWER, item.rating
            )
    if (spells := pricing.budgets.get("spells")) and spells.size > MOST_SPELL_POINTS:
        message = _above(rated(spells.name, int(spells.size)), MOST_SPELL_POINTS)
        yield _fault("SR3-GEN-4", "spell-points", "magic", "choice:spell_points", message, _LOWER, spells.size)


def _priorities(sheet: Sheet) -> Iterator[Finding]:
    build, talent = sheet.build, talent_of(sheet.build)
    letters = [picked(build, column) for column in COLUMNS]
    if missing := [name for column, name in COLUMNS.items() if not picked(build, column)]:
        message = msg("No priority yet for %(names)s", names=joined(missing))
        yield _fault("SR3-GEN-1", "missing", "priorities", "choice:priorities", message, msg("Pick a letter for each"))
    elif len(set(letters)) < len(letters):
        message, size = msg("A priority letter is used twice"), sum(map(worth, letters))
        yield _fault("SR3-GEN-1", "repeated", "priorities", "choice:priorities", message, msg("Use each once"), size)
    race = sheet.metatype, LETTERS[-1 - metatype_of(build, sheet.rules).figures.get("priority", 0)]
    for column, (name, letter) in {
        "metatype": race,
        **({"magic": (talent.name, talent.letter)} if talent else {}),
    }.items():
        if worth(letter_of(build, column)) < worth(letter):
            message = msg("%(name)s needs priority %(letter)s", name=name, letter=letter)
            yield _fault(
                "SR3-GEN-1",
                letter,
                "priorities",
                f"choice:{choice_key(column)}",
                message,
                msg("Change that priority, or the choice"),
            )
