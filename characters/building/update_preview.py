"""What an update would change, as its player and the GM read it."""

from collections.abc import Iterator
from dataclasses import dataclass

from characters.building.comparison import Difference, differences
from characters.building.purchases import new_findings
from characters.building.rule_preview import describe_changes
from characters.building.updates import Update
from characters.storage.store import Runner
from rules.engine.base.text import Label, changed, in_english, joined, msg, number_text, nuyen_text, qualified
from rules.engine.building.creation import Choice
from rules.engine.building.findings import Finding
from rules.engine.catalogue.corrections import REMAINDER
from rules.engine.character.build import Build
from rules.engine.content.possessions import Possession
from rules.files.updating.rematch import is_custom

_NOTHING = "–"


@dataclass(frozen=True, slots=True)
class UpdatePreview:
    update: Update
    sections: list[tuple[Label, list[Difference]]]
    lists: list[tuple[Label, list[Label]]]
    """The things that are gained, lost and changed."""
    moves: list[Difference]
    """The sheet's figures and pools."""
    findings: list[Finding]


def preview_of(runner: Runner, update: Update) -> UpdatePreview:
    after = update.applied_to(runner)
    old, new = runner.build, after.build
    sections = (
        (msg("Runner"), _profile(runner, after)),
        (msg("Priorities and talent"), _choices(runner, after)),
        (msg("Attributes"), _attributes(runner, after)),
        (msg("Skills"), _skills(runner, after)),
    )
    gained, lost = _only_in(new, old), _only_in(old, new)
    pairs = [(was, now) for key, now in new.possessions.items() if (was := old.possessions.get(key, now)) != now]
    matched = [now.label for was, now in pairs if _is_matched(was, now)]
    altered = [_altered(old, was, new, now) for was, now in pairs if not (update.is_rematch and _is_matched(was, now))]
    lists: list[tuple[Label, list[Label]]] = [(msg("Gained"), gained), (msg("Lost"), lost), (msg("Changed"), altered)]
    if update.is_rematch:
        lists[:2] = (msg("Matched in the catalogue"), [*matched, *gained]), (msg("Now part of what gives it"), lost)
        left = [item.label for item in new.possessions.values() if is_custom(item)]
        lists.append((msg("Still custom"), left))
    repriced = [msg("%(name)s has the save's price", name=update.repriced.label)] if update.repriced else []
    lists.append((msg("House rules"), [*describe_changes(runner.sheet.rules, after.sheet.rules), *repriced]))
    told = [line.name for line in after.sheet.attributes.values()]
    return UpdatePreview(
        update,
        [(name, real) for name, rows in sections if (real := [row for row in rows if row.is_real])],
        [(name, rows) for name, rows in lists if rows],
        [each for each in differences(runner, after) if each.name not in told],
        new_findings(runner, after),
    )


def _profile(before: Runner, after: Runner) -> Iterator[Difference]:
    yield Difference(msg("Name"), before.build.name, after.build.name)
    yield Difference(msg("Metatype"), before.sheet.metatype, after.sheet.metatype)
    if before.build.is_draft:  # What it has left is among the figures that move.
        return
    yield Difference(msg("Karma"), number_text(before.karma), number_text(after.karma))
    yield Difference(msg("Nuyen"), nuyen_text(before.nuyen), nuyen_text(after.nuyen))


def _choices(before: Runner, after: Runner) -> Iterator[Difference]:
    for key, choice in before.system.creation.all_choices.items():
        if before.build.choices.get(key) != after.build.choices.get(key) and choice.label:
            yield Difference(choice.label, _chosen(before.build, choice), _chosen(after.build, choice))


def _chosen(build: Build, choice: Choice) -> Label:
    """A possession may stand for a choice, as a book's tradition does."""
    if not (value := build.choices.get(choice.key)):
        return next((item.label for item in build.owned(choice.key)), _NOTHING)
    shown = choice.describe(value)
    return number_text(shown) if isinstance(shown, int) else shown


def _attributes(before: Runner, after: Runner) -> Iterator[Difference]:
    def shown(runner: Runner, key: str) -> Label:
        line = runner.sheet.attributes[key]
        return qualified(number_text(line.natural), number_text(line.value) if line.value != line.natural else "")

    for key, line in after.sheet.attributes.items():
        yield Difference(line.name, shown(before, key), shown(after, key))


def _skills(before: Runner, after: Runner) -> Iterator[Difference]:
    def shown(runner: Runner, key: str) -> Label:
        line = runner.sheet.skills.get(key)
        if not (line and (line.skill.rating or line.skill.native or line.specializations)):
            return _NOTHING
        rating = msg("native") if line.skill.native else number_text(line.skill.rating)
        return qualified(rating, joined(label for _, label in line.specializations))

    for key, line in {**before.sheet.skills, **after.sheet.skills}.items():
        yield Difference(line.name, shown(before, key), shown(after, key))


def _placed(build: Build, item: Possession) -> Label:
    if not (host := build.possessions.get(item.host)):
        return item.counted_label
    return msg("%(name)s, in %(host)s", name=item.counted_label, host=host.entry.label)


def _only_in(build: Build, other: Build) -> list[Label]:
    """A remainder is no thing: the figures say what it does."""
    keys = (key for key in build.possessions if key not in other.possessions and key != REMAINDER)
    return [_placed(build, build.possessions[key]) for key in keys]


def _altered(old: Build, was: Possession, new: Build, now: Possession) -> Label:
    before, after = (
        (_placed(old, was), _placed(new, now)) if was.host != now.host else (was.counted_label, now.counted_label)
    )
    is_relabelled = in_english(before) != in_english(after)
    name = msg("%(before)s → %(after)s", before=before, after=after) if is_relabelled else after
    details = joined(_details(was, now))
    return qualified(name, details if details or is_relabelled else msg("other figures"))


def _is_matched(was: Possession, now: Possession) -> bool:
    return is_custom(was) and not is_custom(now)


def _details(was: Possession, now: Possession) -> Iterator[Label]:
    if _is_matched(was, now):
        yield msg("now from the catalogue")
    elif was.entry.effects != now.entry.effects:
        yield msg("other effects")
    for name, figure in ((msg("Connection"), "connection"), (msg("Loyalty"), "loyalty")):
        if (before := getattr(was.entry, figure)) != (after := getattr(now.entry, figure)):
            yield changed(name, before, after)
    if was.active != now.active:
        yield msg("switched on") if now.active else msg("switched off")
    if was.bonded != now.bonded:
        yield msg("bonded") if now.bonded else msg("not bonded")
    if was.notes != now.notes:
        yield msg("other notes")
