"""What loading some books did, for people and for programs."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import Field

from rules.engine.base.text import Label


@dataclass(frozen=True, slots=True)
class Skipped:
    name: str
    reason: Label
    is_option: Annotated[bool, Field(exclude=True)] = True
    """Critters and hidden records are named when they are skipped, but are not among the `records`."""


@dataclass(slots=True)
class BookReport:
    """It counts the records that Chummer offers to a player."""

    records: int = 0
    loaded: int = 0
    with_effects: int = 0
    computed: int = 0
    skipped: list[Skipped] = field(default_factory=list)


def total_of(reports: Iterable[BookReport]) -> BookReport:
    total = BookReport()
    for report in reports:
        total.records += report.records
        total.loaded += report.loaded
        total.with_effects += report.with_effects
        total.computed += report.computed
        total.skipped += report.skipped
    return total


def report_json(report: BookReport) -> dict[str, Any]:
    counts = {key: getattr(report, key) for key in ("records", "loaded", "with_effects", "computed")}
    skipped: dict[str, list[dict[str, str]]] = {"skipped": []}
    for each in report.skipped:
        listed = skipped.setdefault("skipped" if each.is_option else "others_skipped", [])
        listed.append({"name": each.name, "reason": str(each.reason)})
    return counts | skipped


def report_lines(report: BookReport) -> Iterator[str]:
    yield f"{report.loaded} of {report.records} options load."
    yield f"{report.computed} of the {report.with_effects} that have effects are fully computed."
    yield from (f"Skipped {each.name}: {each.reason}" for each in report.skipped)
