"""What Markdown may cost, and that ordinary Markdown is not touched by that."""

from html import escape

import pytest
from markdown_it import MarkdownIt
from markdown_it.parser_inline import ParserInline

from campaigns.markdown import to_html
from campaigns.models import JournalEntry

RECAP = """We met **Mr Johnson** at [the bar][bar], and he paid *well* [sic] :-[ ~~twice~~.
Then `it` rained & we left for <https://example.org/docks>.

> He said:
> 1. no names
>    - not even [Ares](https://example.org/ares "A corporation")

| Who | Owes |
|---|---|
| [Vesper][bar] | 4 250 ¥ |
| Doc |

[bar]: https://example.org/seattle/redmond/the-bar?table=3

"""
ORDINARY = {
    "a recap": RECAP,
    "the longest entry": RECAP * (100_000 // len(RECAP)),
    "short lines": "A line\n" * 14_000,
    "a long table": "|Name|Cost|Where|\n|-|-|-|\n" + "|Stim patch|25 ¥|Redmond|\n" * 3_500,
    "a deep list": "".join(f"{'  ' * depth}- deeper\n" for depth in range(20)),
    "one link used often": f"[map]: https://example.org/{'x' * 200}\n\n" + "See the [map].\n" * 150,
}
COSTLY = {
    "brackets": "[" * 100_000,
    "unclosed references": "[a][" * 25_000,
    "brackets before emphasis": "[" * 90 + "a" + "*" * 99_000,
    "a reused link": f"[a]: https://example.org/{'x' * 20_000}\n\n" + "[a] " * 5_000,
    "a reused title": f"[a]: b '{'x' * 20_000}'\n\n" + "[a] " * 5_000,
    "short rows": "|a" * 200 + "\n" + "|-" * 200 + "\n" + "a\n" * 300,
    "lazy quotes": ">" * 90 + "a\n" + "b\n" * 5_000,
    "deep quotes": ">" * 200 + " <script>kept</script>",
    "deep lists": "1. " * 60 + "kept",
}


@pytest.mark.parametrize("case", ORDINARY)
def test_ordinary_markdown_is_rendered_in_full(case):
    assert to_html(ORDINARY[case]) == MarkdownIt("js-default", {"breaks": True}).render(ORDINARY[case])


@pytest.mark.parametrize("case", COSTLY)
def test_costly_markdown_is_shown_as_typed(case):
    html = to_html(COSTLY[case])
    assert html.endswith(f"<pre>{escape(COSTLY[case])}</pre>")
    assert "too complex" in html


def test_brackets_are_read_a_bounded_number_of_times_and_only_for_the_first_view(monkeypatch):
    reads, skip = [], ParserInline.skipToken
    monkeypatch.setattr(ParserInline, "skipToken", lambda *args: reads.append(skip(*args)))
    to_html("[" * 99_999)
    first = len(reads)
    to_html("[" * 99_999)
    assert 0 < first == len(reads) < 500_000


def test_a_stored_entry_makes_a_page_of_about_its_own_size(cast):
    cast.owner.do("campaigns:save_entry", cast.table, title="Links", body="soon")
    JournalEntry.objects.update(body=COSTLY["a reused link"])
    assert 40_000 < len(cast.gm.get("campaigns:journal", cast.table).content) < 80_000
