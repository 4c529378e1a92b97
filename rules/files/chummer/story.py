"""What a save tells besides its figures: the story, the portrait and the expenses."""

import base64
from collections.abc import Iterator, Mapping
from decimal import ROUND_HALF_UP, Decimal

from rules.engine.base import limits
from rules.engine.base.text import msg
from rules.files.character.loaded import Expense
from rules.files.chummer.save.node import Node, clipped
from rules.files.chummer.save.prose import paragraphs, prose
from rules.files.chummer.save.tally import Tally

MOST_EXPENSES = 5_000
_LONGEST_REASON = 200
_FACTS = {
    **{"name": "Name", "playername": "Player", "sex": "Sex", "gender": "Gender", "age": "Age", "height": "Height"},
    **{"weight": "Weight", "eyes": "Eyes", "hair": "Hair", "skin": "Skin", "groupname": "Group"},
    **{"streetcred": "Street cred", "burntstreetcred": "Burnt street cred", "notoriety": "Notoriety"},
    **{"publicawareness": "Public awareness", "primaryarm": "Main hand"},
    **{"baseastralreputation": "Astral reputation", "basewildreputation": "Wild reputation"},
}
_SPIRITS = [f"spirit{sort}" for sort in ("form", "combat", "detection", "health", "illusion", "manipulation")]
_TEXTS = {
    **{"concept": "Concept", "description": "Description", "background": "Background", "notes": "Notes"},
    **{"gamenotes": "Game notes", "groupnotes": "Group notes"},
}


def facts(node: Node, labels: Mapping[str, str]) -> Iterator[str]:
    return (f"{label}: {text}" for tag, label in labels.items() if (text := node.text(tag)) not in ("", "0"))


def story_of(save: Node, tally: Tally) -> str:
    tradition = save.first("tradition").name or save.text("tradition")
    spirits = ", ".join(filter(None, (save.first("tradition").text(tag) or save.text(tag) for tag in _SPIRITS)))
    tradition += f" ({spirits})" if tradition and spirits else ""
    parts = [
        "\n".join([*facts(save, _FACTS), *([f"Tradition: {tradition}"] if tradition else [])]),
        *(f"{heading}\n{text}" for tag, heading in _TEXTS.items() if (text := prose(save, tag))),
        *(
            f"{week.text('year')}, week {week.text('week')}\n{text}"
            for week in save.all("calendar/week")
            if (text := prose(week, "notes"))
        ),
        *(
            f"Grade {grade.text('grade')}\n{text}"
            for grade in save.all("initiationgrades/initiationgrade")
            if (text := prose(grade, "notes"))
        ),
        *tally.asides,
    ]
    story = paragraphs(parts, "\n\n")
    if len(story) == limits.NOTE:
        tally.notes.append(msg("The story was cut at %(most)s characters.", most=limits.NOTE))
    return story


def portrait_of(save: Node, tally: Tally) -> bytes:
    pictures = [text for node in save.all("mugshots/mugshot") + save.all("mugshot") if (text := node.own_text)]
    if not pictures:
        return b""
    if len(pictures) > 1:
        tally.notes.append(msg("Of %(count)s pictures, only the main one is kept.", count=len(pictures)))
    main = save.whole("mainmugshotindex")
    try:
        return base64.b64decode("".join(pictures[main if 0 <= main < len(pictures) else 0].split()), validate=True)
    except ValueError:
        tally.notes.append(msg("The portrait is damaged, and was left out."))
        return b""


def in_cents(amount: Decimal) -> Decimal:
    return Decimal(f"{amount.quantize(Decimal('0.01'), ROUND_HALF_UP).normalize() + 0:f}")


def expenses_of(save: Node, tally: Tally) -> tuple[Expense, ...]:
    nodes = sorted(save.all("expenses/expense"), key=lambda node: node.text("date"))
    if len(nodes) > MOST_EXPENSES:
        tally.notes.append(msg("Only the latest %(most)s expenses are kept.", most=MOST_EXPENSES))
    return tuple(map(_expense, nodes[-MOST_EXPENSES:]))


def _expense(node: Node) -> Expense:
    is_nuyen = node.word("type") == "nuyen"
    return Expense(
        when=node.line("date"),
        reason=clipped(" ".join(node.text("reason").split()), _LONGEST_REASON),
        karma=0 if is_nuyen else node.whole("amount", -limits.KARMA, limits.KARMA),
        nuyen=in_cents(node.number("amount")) if is_nuyen else Decimal(0),
    )
