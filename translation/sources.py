"""Every message in the code, the templates and the game content."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from django.utils.translation.template import templatize

from characters.facts import is_wording
from rules.core.system import System
from rules.systems import SYSTEMS

ROOT = Path(__file__).parents[1]
_PACKAGES = ("srasite", "transfers", "campaigns", "characters", "rules")
_SINGLE = ("msg", "Text", "_", "gettext", "gettext_lazy", "gettext_noop")
_PLURAL = ("plural", "ngettext", "ngettext_lazy")


@dataclass(frozen=True, slots=True)
class Message:
    text: str
    plural: str = ""


def _calls(tree: ast.AST) -> Iterator[Message]:
    for node in ast.walk(tree):
        if not isinstance(node, ast.Call):
            continue
        name = getattr(node.func, "id", getattr(node.func, "attr", ""))
        texts = [arg.value for arg in node.args[:2] if isinstance(arg, ast.Constant) and isinstance(arg.value, str)]
        if name in _SINGLE and texts:
            yield Message(texts[0])
        elif name in _PLURAL and len(texts) == 2:
            yield Message(*texts)


def _in_template(path: Path) -> Iterator[Message]:
    """Django blanks out all but the calls, each of which ends on the line where it starts."""
    for line in templatize(path.read_text()).splitlines():
        for piece in re.findall(
            r"""\b(?:n?gettext|_)\((?:(?:u?'(?:[^'\\]|\\.)*'|u?"(?:[^"\\]|\\.)*"|count)(?:, )?)+\)""", line
        ):
            yield from _calls(ast.parse(piece))


def _in_content(system: System) -> Iterator[str]:
    """The names of goods may stay in English."""
    content = system.content
    for rows in (content.attributes, content.metatypes, content.skill_categories, content.skills, content.grades):
        yield from (row.name for row in rows.values())
    yield from content.attributes
    yield from (metatype.note for metatype in content.metatypes.values())
    for skill in content.skills.values():
        yield from (skill.hint, *skill.specializations)
    for rule in content.reference.values():
        yield from (rule.chapter, rule.name, *(clause.text for clause in rule.clauses))
    for file in content.archetypes.values():
        yield from (file["concept"], file["story"])
    yield from (file["name"] for file in system.fighting.npcs(1).values())
    shown = {key for key, stat in content.stats.items() if stat.shown}
    for entry in content.catalogue.values():
        yield from (entry.category, *(effect.condition for effect in entry.effects))
        yield from (text for key, text in entry.stats.items() if key in shown and is_wording(text))
        if not content.kinds[entry.kind].is_sold or entry.kind == "focus":
            yield from (entry.name, *entry.subjects)


def messages() -> dict[Message, str]:
    """Each with the first place where it is found."""
    found: dict[Message, str] = {}
    for path in sorted(path for package in _PACKAGES for path in (ROOT / package).rglob("*.py")):
        for message in () if "migrations" in path.parts else _calls(ast.parse(path.read_text())):
            found.setdefault(message, str(path.relative_to(ROOT)))
    for path in sorted(path for path in (ROOT / "templates").rglob("*") if path.is_file()):
        for message in _in_template(path):
            found.setdefault(message, str(path.relative_to(ROOT)))
    for key, system in SYSTEMS.items():
        for text in filter(None, _in_content(system)):
            found.setdefault(Message(text), f"rules/{key}/content")
    # A catalogue knows a message by its singular alone.
    plurals = {message.text for message in found if message.plural}
    return {message: place for message, place in found.items() if message.plural or message.text not in plurals}
