"""Prices a changed possession so that changing it never costs less, or needs less consent, than replacing it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from rules.engine.base.errors import RuleError
from rules.engine.base.parsing import fold
from rules.engine.base.terms import Total
from rules.engine.base.text import Label, msg, titled
from rules.engine.building.advancement import Advancement, Quote
from rules.engine.catalogue.entry_checks import completed
from rules.engine.character.build import Build
from rules.engine.character.sheet import Sheet
from rules.engine.content.possessions import Possession

_CHOSEN_FOR_GOOD = ("power", "metamagic", "echo", "mentor")
"""These need the GM's consent to give up, since that frees what paid for them: power points, a grade or a quality."""


def _changed(before: Build, after: Build) -> Iterator[tuple[str, Possession | None, Possession | None]]:
    for key in {**before.possessions, **after.possessions} if before.possessions is not after.possessions else ():
        if (old := before.possessions.get(key)) != (new := after.possessions.get(key)):
            yield key, old, new


def _subject_of(sheet: Sheet, item: Possession) -> str:
    """The possession's subject, folded. Empty if it has none, or if its entry no longer offers that one."""
    try:
        return fold(completed(sheet, item.model_copy(update={"rating": 0, "price": None})).subject)
    except RuleError:
        return ""


def _is_another(sheet: Sheet, old: Possession, new: Possession) -> bool:
    return (
        old.entry.id != new.entry.id
        or (old.grade and old.grade.key) != (new.grade and new.grade.key)
        or (old.subject != new.subject and _subject_of(sheet, old) not in ("", fold(new.subject)))
    )


def _stages(sheet: Sheet, after: Build) -> list[Build]:
    """The builds on the way to `after`: losses first, then alterations, then gains, so that no loss pays for a gain."""
    before = sheet.build
    fewer, altered = dict(before.possessions), dict(before.possessions)
    for key, old, new in _changed(before, after):
        if old and new and _is_another(sheet, old, new):
            del fewer[key], altered[key]
        elif old and new:
            lower = {
                name: min(getattr(old.entry, name), getattr(new.entry, name)) for name in ("connection", "loyalty")
            }
            count = {"quantity": min(old.quantity, new.quantity)}
            fewer[key] = old.model_copy(update={**count, "entry": old.entry.model_copy(update=lower)})
            altered[key] = new.model_copy(update=count)
    stages = [before]
    for possessions in (fewer, altered):
        if possessions not in (stages[-1].possessions, after.possessions):
            stages.append(replace(before, possessions=possessions))
    return [*stages, after]


def quote_for(advancement: Advancement, sheet: Sheet, after: Build) -> Quote:
    first, *rest = (advancement.quote(replace(sheet, build=old), new) for old, new in pairwise(_stages(sheet, after)))
    quotes = (first, *rest)
    return replace(
        quotes[-1],
        karma=Total().plus(term for quote in quotes for term in quote.karma.terms) if rest else first.karma,
        nuyen=Total().plus(term for quote in quotes for term in quote.nuyen.terms) if rest else first.nuyen,
        findings=tuple({finding.key: finding for quote in quotes for finding in quote.findings}.values()),
    )


def reasons_to_ask(sheet: Sheet, after: Build) -> list[Label]:
    """Why the GM must agree, though no rule is broken."""
    reasons: list[Label] = []
    library = sheet.rules.library
    for _, old, new in _changed(sheet.build, after):
        if new and not new.entry.id and _what_it_does(old) != _what_it_does(new):
            reasons.append(msg("Effects entered by hand need the GM's consent."))
        if new and library.is_unticked(new.entry) and _is_more(sheet, old, new):
            reasons.append(titled(new.label, library.why_unticked(new.entry.book)))
        elif new and new.grade and new.grade.book in library.unticked and _is_more(sheet, old, new):
            reasons.append(titled(new.grade.label, library.why_unticked(new.grade.book)))
        if old and old.entry.kind in _CHOSEN_FOR_GOOD and _is_given_up(sheet, old, new):
            reasons.append(
                msg("%(name)s was chosen for good, so going back on it needs the GM's consent.", name=old.label)
            )
    return reasons


def _is_more(sheet: Sheet, old: Possession | None, new: Possession) -> bool:
    return not old or _is_another(sheet, old, new) or new.rating > old.rating or new.quantity > old.quantity


def _what_it_does(item: Possession | None) -> object:
    """A possession's effects, with its rating, subject and cost in Essence or power points.

    None if it has no effects.
    """
    if item and item.entry.effects:
        return item.entry.effects, item.rating, item.subject, item.entry.essence, item.entry.power_points
    return None


def _is_given_up(sheet: Sheet, old: Possession, new: Possession | None) -> bool:
    return not new or _is_another(sheet, old, new) or new.rating < old.rating or new.power_points < old.power_points
