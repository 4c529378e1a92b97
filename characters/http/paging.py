"""Shows a long list a page at a time. These lists have limits; the log, which has none, pages by position."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from django.core.paginator import Paginator
from django.http import HttpRequest

from characters.http.responses import Parameters

T = TypeVar("T")
PAGE_SIZE = 30


@dataclass(frozen=True, slots=True)
class Page(Generic[T]):
    rows: list[T]
    number: int
    pages: int
    total: int
    """The rows on all pages."""
    previous: str
    next: str
    """Addresses, or empty."""
    was_asked_for: bool


def position_in(request: HttpRequest) -> int:
    """For a list that pages by position: its page starts before this one, or at the newest for 0."""
    return Parameters(request.GET).id("before", default=0)


def page_of(request: HttpRequest, rows: Any, name: str) -> Page[Any]:
    """`rows` is an ordered query set or a list. `name` is both the list's query parameter and its id in the page."""
    paginator = Paginator(rows, PAGE_SIZE)
    page = paginator.get_page(request.GET.get(name))

    def address(number: int) -> str:
        query = request.GET.copy()
        query[name] = str(number)
        return f"?{query.urlencode()}#{name}" if 1 <= number <= paginator.num_pages else ""

    number = page.number
    return Page(
        list(page),
        number,
        paginator.num_pages,
        paginator.count,
        address(number - 1),
        address(number + 1),
        name in request.GET,
    )
