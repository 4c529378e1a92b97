"""Markdown that is safe to show: raw HTML stays text, and there are no images and no script links.

Brackets, nesting, tables and reused links can each make a short text cost far more than its length. So the parser
counts its work, and a text that overruns its allowance is shown as it was typed.
"""

from dataclasses import dataclass
from functools import lru_cache

from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline

_HEADINGS_ABOVE = 2
_LEAST_STEPS, _STEPS_A_CHARACTER, _MOST_STEPS = 5_000, 5, 150_000
_LEAST_LINK_TEXT, _LINK_TEXT_A_CHARACTER = 50_000, 10
_LONG = 2_000


class _TooCostlyError(Exception):
    pass


@dataclass(slots=True)
class _Allowance:
    steps: int
    tokens_paid: int = 0

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise _TooCostlyError


def _count_block(state: StateBlock, _start: int, _end: int, _silent: bool) -> bool:
    """Tokens count too, since one short row of a table makes a cell for every column."""
    # At its deepest level the parser would drop the rest of the text. A list goes down two at once.
    if state.level + 2 >= state.md.options["maxNesting"]:
        raise _TooCostlyError
    allowance = state.env["allowance"]
    allowance.spend(1 + len(state.tokens) - allowance.tokens_paid)
    allowance.tokens_paid = len(state.tokens)
    return False


def _count_inline(state: StateInline, _silent: bool) -> bool:
    """Each bracket that is still open will read this place again."""
    state.env["allowance"].spend(1 + state.level)
    return False


_MARKDOWN = MarkdownIt("js-default", {"breaks": True}).disable("image")
# Each is its parser's first rule and matches nothing. `alt` also runs it wherever a block looks for its own end.
_MARKDOWN.block.ruler.before("table", "count", _count_block, {"alt": ["paragraph", "reference", "blockquote", "list"]})
_MARKDOWN.inline.ruler.before("text", "count", _count_inline)


def to_html(text: str) -> SafeString:
    html = _remembered(text) if len(text) > _LONG else _rendered(text)
    if html is None:
        html = render_to_string("campaigns/journal/too_complex.html", {"text": text}).strip()
    return SafeString(html)


def _rendered(text: str) -> str | None:
    allowance = _Allowance(min(_LEAST_STEPS + _STEPS_A_CHARACTER * len(text), _MOST_STEPS))
    try:
        tokens = _MARKDOWN.parse(text, {"allowance": allowance})
    except _TooCostlyError:
        return None
    inline = (child for token in tokens for child in token.children or ())
    link_text = sum(len(str(value)) for child in inline for value in child.attrs.values())
    if link_text > _LEAST_LINK_TEXT + _LINK_TEXT_A_CHARACTER * len(text):
        return None
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(6, int(token.tag[1]) + _HEADINGS_ABOVE)}"
        # A table's alignment is an inline style, which the content security policy refuses.
        token.attrs.pop("style", None)
    return str(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))


_remembered = lru_cache(maxsize=32)(_rendered)
