"""Markdown that is safe to show: raw HTML stays text, and there are no images and no script links."""

from django.utils.safestring import SafeString
from markdown_it import MarkdownIt

_MARKDOWN = MarkdownIt("js-default", {"breaks": True}).disable("image")
_HEADINGS_ABOVE = 2


def to_html(text: str) -> SafeString:
    tokens = _MARKDOWN.parse(text)
    for token in tokens:
        if token.type in ("heading_open", "heading_close"):
            token.tag = f"h{min(6, int(token.tag[1]) + _HEADINGS_ABOVE)}"
        # A table's alignment is an inline style, which the content security policy refuses.
        token.attrs.pop("style", None)
    return SafeString(_MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {}))
