"""Reads who may have a record, when, and how often."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import Decimal

from rules.engine.base import limits
from rules.engine.base.errors import RuleError
from rules.engine.base.text import msg
from rules.engine.catalogue.definition_checks import key_for
from rules.engine.content.details.requirements import (
    NEVER,
    AllOf,
    AnyOf,
    Fact,
    Leaf,
    Not,
    Requirement,
    all_of,
    any_of,
    negated,
    owns,
    written,
)
from rules.files.books.host_tests import HOST_TESTS
from rules.files.books.reading import Draft, Reading
from rules.files.books.source.records import Record, Records
from rules.files.chummer.save.node import Node, as_number, clipped

QUALITIES = "qualities/qualities"
WARE = ("cyberware/cyberwares", "bioware/biowares")
TALENT_QUALITIES = {
    "magician": "magician",
    "mystic adept": "mystic-adept",
    "adept": "adept",
    "aspected magician": "aspected",
    "technomancer": "technomancer",
}
"""The qualities that stand for what is a runner's talent here."""
_TRADITIONS = "traditions/traditions"
_ARTS = ("metamagic/arts", "metamagic/metamagics")
_OWNED = {
    "quality": (QUALITIES,),
    "characterquality": (QUALITIES,),
    "cyberware": WARE,
    "bioware": WARE[::-1],
    "power": ("powers/powers",),
    "critterpower": ("critterpowers/powers",),
    "spell": ("spells/spells",),
    "metamagic": ("metamagic/metamagics",),
    "echo": ("echoes/echoes",),
    "art": ("metamagic/arts",),
    "tradition": (_TRADITIONS,),
    "martialart": ("martialarts/martialarts",),
    "martialtechnique": ("martialarts/techniques",),
    "gear": ("gear/gears",),
    "program": ("gear/gears", "programs/programs"),
}
_ARMS = ("weapons/", "armor/mods", "vehicles/")
"""The sections whose conditions are all about a host, and are read with what their parts fit."""
_ABOUT_A_HOST = (*HOST_TESTS, "lifestyle", "lifestylequality")
_ONCE_UNLESS_SAID = (QUALITIES, *WARE, "martialarts/martialarts", "martialarts/techniques", "echoes/echoes")
_EACH = re.compile(r"\{(\w+?)(?:Unaug)?\}(?: ?\* ?([0-9]{1,2}))?")
_OUR_WORDS = {"Aura Reading": "auras", "Astral Barriers": "mana barriers", "Prestidigitation": "sleight of hand"}
_DEEPEST = 8


def read_conditions(draft: Draft, reading: Reading) -> None:
    node, fields = draft.node, draft.fields
    _read_limit(draft, reading)
    if node.has("chargenonly") or node.has("careeronly"):
        fields["only_in"] = "creation" if node.has("chargenonly") else "play"
    if suspended_by := reading.records.derived(_suspenders).get(draft.record):
        fields["suspended_by"] = suspended_by[: limits.NAMES]
    if not draft.record.section.startswith(_ARMS):
        _read_requirements(draft, reading)


def _read_requirements(draft: Draft, reading: Reading) -> None:
    node, fields = draft.node, draft.fields
    rivals = reading.records.derived(_core_rivals).get(draft.record, ())
    barring = any_of([_forbidden(node, reading), *map(owns, rivals)])
    bars = barring.parts if isinstance(barring, AnyOf) else (barring,)
    plain = [bar.key for bar in bars if isinstance(bar, Leaf) and bar == owns(bar.key)][: limits.NAMES]
    others = any_of(bar for bar in bars if not (isinstance(bar, Leaf) and bar.key in plain))
    fields["excludes"] = (*fields.get("excludes", ()), *plain)
    fields["requires"] = (*fields.get("requires", ()), *_stored(all_of([_required(node, reading), negated(others)])))


def _read_limit(draft: Draft, reading: Reading) -> None:
    node, fields, section = draft.node, draft.fields, draft.record.section
    if "limit" in fields:
        return
    limit = node.text("limitwithinclusions", "limit") or ("1" if section in _ONCE_UNLESS_SAID else "")
    if limit.isdecimal() and len(limit) < 3 and int(limit) <= limits.RATING:
        fields["limit"] = int(limit)
    elif limit.lower() == "false" and section == QUALITIES and not fields.get("subject"):
        fields["limit"] = limits.RATING
    elif each := _EACH.fullmatch(limit):
        fields.update(limit=each[2] or 1, limit_per="" if each[1] in ("torso", "skull") else each[1])
    fields["limit_at_creation"] = node.whole("chargenlimit", 0, limits.RATING)
    shared = (reading.records.find(name.own_text, section) for name in node.all("includeinlimit/name"))
    fields["limit_with"] = tuple(record.id for record in shared if record and record is not draft.record)


def _core_rivals(records: Records) -> Mapping[Record, list[str]]:
    """The core entries that bar each record. Ours stand for them, and know of no other book."""
    rivals = defaultdict(list)
    for section in (QUALITIES, *WARE, "powers/powers"):
        for record in (each for each in records.of(section) if each.core):
            barred = record.node.first("forbidden").first("oneof")
            for node in (node for tag in barred.tags if tag in _OWNED for node in barred.all(tag)):
                if rival := records.find(node.own_text, *_OWNED[node.tag]):
                    rivals[rival].append(record.id)
    return rivals


def _suspenders(records: Records) -> Mapping[Record, list[str]]:
    """What switches each quality off. The quality says so, since most of those are core entries."""
    suspenders = defaultdict(list)
    for record in (record for section in (QUALITIES, *WARE) for record in records.of(section)):
        for node in record.node.all("bonus/disablequality"):
            if quality := records.find(node.own_text, QUALITIES):
                suspenders[quality].append(record.id)
    return suspenders


def requirement_of(holder: Node, reading: Reading) -> tuple[str, ...]:
    """What an element's `required` and `forbidden` ask, as an entry stores it."""
    return _stored(all_of([_required(holder, reading), negated(_forbidden(holder, reading))]))


def _stored(requirement: Requirement) -> tuple[str, ...]:
    if requirement == NEVER:
        raise RuleError(msg("No runner can meet its conditions."))
    return written(requirement)


def _required(holder: Node, reading: Reading) -> Requirement:
    return all_of(_tests(holder.first("required"), reading))


def _forbidden(holder: Node, reading: Reading) -> Requirement:
    return any_of(_tests(holder.first("forbidden"), reading))


def _tests(group: Node, reading: Reading, depth: int = 0) -> Iterator[Requirement]:
    if depth > _DEEPEST:
        raise RuleError(msg("This is nested too deeply."))
    for node in (node for tag in group.tags for node in group.all(tag)):
        if node.tag in ("allof", "group", "oneof", "grouponeof"):
            if tests := list(_tests(node, reading, depth + 1)):
                yield any_of(tests) if node.tag.endswith("oneof") else all_of(tests)
        elif node.tag not in _ABOUT_A_HOST:
            test = _test(node, reading)
            yield negated(test) if "NOT" in node.element.attrib else test


def _test(node: Node, reading: Reading) -> Requirement:
    name = clipped(node.own_text)
    if node.tag == "quality" and (talent := TALENT_QUALITIES.get(name.casefold())):
        return Leaf(Fact.TALENT, talent)
    if node.tag in _OWNED:
        return _owning(node, reading)
    if node.tag not in _TESTS:
        raise RuleError(msg("It has a condition of an unknown sort, “%(tag)s”.", tag=clipped(node.tag)))
    return _TESTS[node.tag](node, reading)


def _owning(node: Node, reading: Reading) -> Requirement:
    name, subject = clipped(node.own_text), clipped(node.element.get("extra", ""))
    # The mentor is an entry of its own here, and not what its quality is taken for.
    if subject and (mentor := reading.records.find(subject, "mentors/mentors")):
        return owns(mentor.id)
    if not (record := reading.records.find(name, *_OWNED[node.tag])):
        # Such as “Wicca”, for each of its branches.
        return _owning_any(reading.records.derived(_branches, *_OWNED[node.tag]).get(name, ()), name)
    return Leaf(Fact.ENTRY, record.id, subject, _amount(node.element.get("minrating", "0")))


def _branches(records: Records, *sections: str) -> Mapping[str, list[Record]]:
    branches = defaultdict(list)
    for record in (record for section in sections for record in records.of(section)):
        for comma in re.finditer(",", record.name):
            branches[record.name[: comma.start()]].append(record)
    return branches


def _amount(text: str) -> Decimal:
    if (amount := as_number(text or "0")) is None or abs(amount) > limits.DICE:
        raise RuleError(msg("“%(typed)s” is not a number.", typed=clipped(text)))
    return Decimal(f"{abs(amount):.4f}".rstrip("0").rstrip("."))


def _owning_any(records: Iterable[Record], otherwise: str) -> Requirement:
    found = any_of(owns(record.id) for record in records)
    return Leaf(Fact.NAME, clipped(otherwise)) if found == NEVER else found


def _art(node: Node, reading: Reading) -> Requirement:
    return _owning_any(filter(None, (reading.records.find(node.own_text, each) for each in _ARTS)), node.own_text)


def _ware_called(node: Node, reading: Reading) -> Requirement:
    return reading.records.derived(_owning_ware_called, node.own_text)


def _owning_ware_called(records: Records, text: str) -> Requirement:
    return _owning_any((record for section in WARE for record in records.of(section) if text in record.name), text)


def _tradition_of_form(node: Node, reading: Reading) -> Requirement:
    return reading.records.derived(_owning_tradition_of_form, node.own_text)


def _owning_tradition_of_form(records: Records, form: str) -> Requirement:
    return _owning_any((each for each in records.of(_TRADITIONS) if each.node.line("spiritform") == form), form)


def _skill(node: Node, reading: Reading) -> Requirement:
    key, least, specialization = key_for(node.name), _amount(node.text("val")), node.line("spec")
    if node.word("type") == "knowledge" or key not in reading.core.skills:
        return Leaf(Fact.KNOWLEDGE, re.sub(r" \((Academic|Street)\)$", "", node.name), least=least)
    # Such a one stands for any of a sort.
    specialization = "" if specialization.startswith("[") else _OUR_WORDS.get(specialization, specialization)
    return Leaf(Fact.SKILL, key, specialization, least)


def _attribute(node: Node, reading: Reading) -> Requirement:
    fact = Fact.NATURAL if node.has("natural") else Fact.ATTRIBUTE
    return Leaf(fact, node.name.upper(), least=_amount(node.text("total")))


def _essence(node: Node, reading: Reading) -> Requirement:
    least, grades = _amount(node.own_text), node.element.get("grade", "").split(",")
    keys = ",".join(key_for(grade).removesuffix("ware") for grade in grades)
    leaf = Leaf(Fact.WARE, keys, least=least) if keys else Leaf(Fact.ESSENCE, least=least)
    return Not(leaf) if node.own_text.startswith("-") else leaf


def _grade(node: Node, reading: Reading) -> Requirement:
    gift = Leaf(Fact.TRAIT, "magic" if node.tag == "initiategrade" else "resonance")
    return AllOf((gift, Leaf(Fact.GRADE, least=_amount(node.own_text))))


def _spells(node: Node, reading: Reading) -> Requirement:
    return Leaf(Fact.SPELLS, node.name, least=_amount(node.text("count")))


def _metatype(node: Node, reading: Reading) -> Requirement:
    key = key_for(node.own_text)
    return Leaf(Fact.METATYPES if node.tag == "metatypecategory" else Fact.METATYPE, key)


_TESTS: Mapping[str, Callable[[Node, Reading], Requirement]] = {
    "magenabled": lambda *_: Leaf(Fact.TRAIT, "magic"),
    "resenabled": lambda *_: Leaf(Fact.TRAIT, "resonance"),
    "depenabled": lambda *_: Leaf(Fact.METATYPE, key_for("A.I.")),
    "gameplayoption": lambda node, _: Leaf(Fact.LEVEL, key_for(node.own_text).partition("-")[0]),
    "metamagicart": _art,
    "traditionspiritform": _tradition_of_form,
    "skill": _skill,
    "attribute": _attribute,
    "ess": _essence,
    **dict.fromkeys(("cyberwarecontains", "biowarecontains"), _ware_called),
    **dict.fromkeys(("initiategrade", "submersiongrade"), _grade),
    **dict.fromkeys(("spellcategory", "spelldescriptor"), _spells),
    **dict.fromkeys(("metatype", "metavariant", "metatypecategory"), _metatype),
}
