"""Mentor spirits and paragons.

As in our own catalogue, all that a mentor asks is one choice, among options such as “Adept, Gymnastics”.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, product
from xml.etree.ElementTree import Element

from rules.engine.base import limits
from rules.engine.base.errors import RuleError
from rules.engine.base.text import Label, book_name, msg, titled
from rules.engine.catalogue.definition_checks import key_for
from rules.engine.content.details.requirements import any_of, owns, written
from rules.files.books.bonuses.reader import read_holder
from rules.files.books.kinds.magic.powers import sentences
from rules.files.books.reading import Draft, Reading
from rules.files.books.source.records import Records
from rules.files.chummer.save.node import Node, clipped
from rules.sr5.content.definitions import ATTRIBUTES

_TALENTS = ("Magician", "Adept")
_OTHER_TALENT = "Other talent"
"""Such as an Explorer, who gets only what a mentor gives to all."""
_POWERS = "powers/powers"
_LONGEST_PART = 30


@dataclass(frozen=True, slots=True)
class _Answer:
    """One way to answer a question, with the bonuses that follow. None of them asks anything more."""

    words: tuple[str, ...] = ()
    bonuses: tuple[Element, ...] = ()
    talent: str = ""

    def __add__(self, other: "_Answer") -> "_Answer":
        return _Answer(self.words + other.words, self.bonuses + other.bonuses, self.talent or other.talent)

    @property
    def subject(self) -> str:
        return clipped(", ".join(filter(None, (self.talent, *self.words))))


def read_mentor(draft: Draft, reading: Reading) -> None:
    _read(draft, reading, "Mentor spirits", "selectmentorspirit")


def read_paragon(draft: Draft, reading: Reading) -> None:
    _read(draft, reading, "Paragons", "selectparagon")
    if draft.node.first("bonus").is_filled:
        # The data has no bonuses for the limits that nearly all of them change.
        draft.by_hand.append(msg("any part of its advantage or drawback that is not listed here as a bonus"))


def _qualities_by_tag(records: Records) -> dict[str, list[str]]:
    found = defaultdict(list)
    for record in records.of("qualities/qualities"):
        for tag in record.node.first("bonus").tags:
            found[tag].append(record.id)
    return found


def _read(draft: Draft, reading: Reading, category: str, prompt: str) -> None:
    draft.fields["category"] = category
    _read_words(draft)
    if qualities := reading.records.derived(_qualities_by_tag).get(prompt):
        draft.fields["requires"] = written(any_of(map(owns, qualities)))
    sets: dict[str, list[Node]] = defaultdict(list)
    for choice in draft.node.all("choices/choice"):
        sets[choice.element.get("set", "1")].append(choice)
    questions = [_answers(draft.node.first("bonus"), reading), *(_picks(draft, s, reading) for s in sets.values())]
    options = {option.subject: option for option in _combined(questions)}
    if len(options) > 1:
        draft.fields.update(subject="choice", subjects=tuple(options))
    counts = {subject: Counter(map(_identity, option.bonuses)) for subject, option in options.items()}
    elements = {_identity(bonus): bonus for option in options.values() for bonus in option.bonuses}
    for identity, element in elements.items():
        for copy in range(max(count[identity] for count in counts.values())):
            subjects = tuple(subject for subject, count in counts.items() if count[identity] > copy)
            holder = Element("bonus")
            holder.append(element)
            read_holder(Node(holder), draft, reading, subjects if len(subjects) < len(options) else ())


def _read_words(draft: Draft) -> None:
    """Chummer's own summaries. Those of its French file are of an earlier edition, and are not read."""
    node = draft.node
    draft.fields["drawback"] = sentences(node, "disadvantage")
    advantage = sentences(node, "advantage").removeprefix("All:").strip(" .")
    is_chosen = any(choice.name.partition(":")[0] not in _TALENTS for choice in node.all("choices/choice"))
    if is_chosen or node.first("bonus").is_filled:
        draft.fields["summary"] = advantage
    elif advantage:
        draft.by_hand.append(advantage)


def _identity(element: Element) -> tuple[object, ...]:
    return tuple((each.tag, (each.text or "").strip(), *each.attrib.items()) for each in element.iter())


def _combined(questions: Iterable[list[_Answer]]) -> list[_Answer]:
    ways = list(islice(product(*questions), limits.SUBJECTS**2))
    # Two picks of the same sort must differ, and their order does not matter.
    answers: dict[frozenset[object], _Answer] = {}
    for answer in filter(_differ, (sum(way, _Answer()) for way in ways)):
        answers.setdefault(frozenset((answer.talent, *answer.words, *map(_identity, answer.bonuses))), answer)
    if len(answers) > limits.SUBJECTS or len(ways) == limits.SUBJECTS**2:
        raise RuleError(msg("It offers more than %(most)s options.", most=limits.SUBJECTS))
    return list(answers.values())


def _differ(answer: _Answer) -> bool:
    named = [_identity(each) for each in answer.bonuses if each.findtext("subject")]
    return len(named) == len(set(named))


def _picks(draft: Draft, choices: list[Node], reading: Reading) -> list[_Answer]:
    talents = [talent if (talent := choice.name.partition(":")[0]) in _TALENTS else "" for choice in choices]
    picks = []
    for choice, talent in zip(choices, talents, strict=True):
        answers = _answers(choice.first("bonus"), reading)
        needs_words = (talents.count(talent) > 1 or not talent) and not answers[0].words
        picks += [_Answer((_gist(choice),) * needs_words, talent=talent) + answer for answer in answers]
        if not choice.first("bonus").is_filled and not draft.record.core:
            draft.by_hand.append(_in_its_own_words(choice))
    return picks + [_Answer(talent=_OTHER_TALENT)] * all(talents)


def _in_its_own_words(choice: Node) -> Label:
    talent, _, words = (part.strip() for part in " ".join(choice.text("name").split()).partition(":"))
    return titled(book_name(talent), clipped(words, 4 * limits.NAME)) if words else choice.name


def _gist(choice: Node) -> str:
    """A few words that tell a choice from the others of its talent."""
    holder = choice.first("bonus")
    nodes = [node for tag in holder.tags for node in holder.all(tag)]
    names = [name for node in nodes if (name := node.line("condition", "name"))]
    return " + ".join(dict.fromkeys(names)) or clipped(choice.name.rpartition(":")[2].strip(), _LONGEST_PART)


def _answers(holder: Node, reading: Reading) -> list[_Answer]:
    nodes = (node for tag in holder.tags for node in holder.all(tag))
    return _combined([list(_settled(node, reading)) or [_Answer(bonuses=(node.element,))] for node in nodes])


def _settled(node: Node, reading: Reading) -> Iterator[_Answer]:
    """The answers to a bonus that asks something."""
    if node.tag == "selectskill" and not node.flag("applytorating"):
        for _, name in _skills(node, (), reading):
            yield _Answer((name,), (Node.of("specificskill", name=name, bonus=node.text("val")).element,))
    elif node.tag == "selectpowers":
        pick = node.first("selectpower")
        for name in _listed(pick, "limittopowers"):
            yield _Answer((name,), (Node.of("specificpower", name=name, val=pick.text("val")).element,))
    elif node.tag == "specificpower":
        subjects = _subjects_of_power(node, reading)
        for key, name in subjects:
            power = Node.of("specificpower", name=node.name, val=node.text("val"), subject=key, subjectname=name)
            yield _Answer((name,) * (len(subjects) > 1), (power.element,))


def _subjects_of_power(node: Node, reading: Reading) -> list[tuple[str, str]]:
    record = reading.records.find(node.name, _POWERS)
    if not (power := record and (record.core or reading.entry_of(record))):
        return []
    narrowed = node.first("bonusoverride")
    if power.subject == "skill":
        return _skills(narrowed.first("selectskill"), power.subjects, reading)
    if power.subject == "attribute":
        keys = [each.own_text for each in narrowed.all("selectattribute/attribute")] or power.subjects
        return [(key, ATTRIBUTES[key].name) for key in keys if key in ATTRIBUTES]
    return [(name, name) for name in power.subjects if power.subject == "choice"]


def _listed(node: Node, mark: str) -> list[str]:
    return [clipped(name.strip()) for name in node.element.get(mark, "").split(",") if name.strip()]


def _skills(prompt: Node, otherwise: Iterable[str], reading: Reading) -> list[tuple[str, str]]:
    """The keys and names of the skills that a prompt offers."""
    categories = (*_listed(prompt, "skillcategory"), *(c.own_text for c in prompt.all("skillcategories/category")))
    wanted = {
        *map(key_for, _listed(prompt, "limittoskill")),
        *(key_for(name).removesuffix("-active") for name in categories),
        *(f"group-{key_for(name)}" for name in _listed(prompt, "skillgroup")),
    } or set(otherwise)
    skills = (skill for skill in reading.core.skills.values() if not skill.is_group)
    return sorted((skill.key, skill.name) for skill in skills if wanted & {skill.key, skill.category, skill.group})
