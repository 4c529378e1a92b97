"""A change to a whole runner at once, from a newer save or from its table's books. Nothing here writes."""

from base64 import b64encode
from collections.abc import Collection, Iterator
from dataclasses import astuple, dataclass, replace
from decimal import Decimal
from typing import Any

from characters.models import Character, EventKind
from characters.storage.portraits import version_of as portrait_version
from characters.storage.store import Runner
from characters.storage.versions import version_of
from rules.engine.base.errors import RuleError
from rules.engine.base.fields import Value
from rules.engine.base.schema import Schema
from rules.engine.base.text import Label, msg, restored_label, stored_label
from rules.engine.character.build import Build
from rules.engine.character.changes import PROFILE, Change, applied, difference
from rules.engine.content.definitions import Customs, Metatype
from rules.engine.content.library import Pack
from rules.engine.content.ruleset import Ruleset
from rules.files.character.loaded import LoadedCharacter
from rules.files.chummer.house_rules import house_rules_for
from rules.files.updating.merging import Touched, doubts, is_left_by_play, merged, touched_by
from rules.files.updating.rematch import has_matches, rematched

NAME, STORY, PORTRAIT = "name", "story", "portrait"
"""The parts of a save that a player may leave. Under the last two, an update's event has those before and after."""
OF_A_DRAFT = "draft"
"""A key of an update's event."""
_EDITS = (EventKind.BUILD, EventKind.ADVANCE, EventKind.SWITCH, EventKind.PROFILE)


class Update(Schema):
    """As it waits for the GM, in a `Proposal`."""

    basis: str
    """Of the runner that it was worked out for."""
    changes: tuple[tuple[str, str, Any, Any], ...] = ()
    karma: int = 0
    nuyen: Decimal = Decimal(0)
    """What the balances move by."""
    story: str = ""
    portrait: str = ""
    """In base64. Like the story, it is empty if the runner keeps its own."""
    customs: Customs = Customs()
    """The skills and the metatype that the table lacks."""
    budgets: dict[str, Value] = {}
    repriced: Metatype | None = None
    """For a solo draft: the house rules that its save states otherwise, and its metatype at the save's price."""
    stored_doubts: tuple[Any, ...] = ()
    is_rematch: bool = False
    """It comes from the table's books, so nothing is gained or lost."""

    @classmethod
    def to(cls, runner: Runner, build: Build, **more: Any) -> "Update":
        old, changes = runner.build, tuple(map(astuple, difference(runner.build, build)))
        basis = _basis(runner, with_story=bool(more.get(STORY)), with_portrait=bool(more.get(PORTRAIT)))
        return cls(basis=basis, changes=changes, karma=build.karma - old.karma, nuyen=build.nuyen - old.nuyen, **more)

    @property
    def is_empty(self) -> bool:
        return not any((self.changes, self.karma, self.nuyen, self.story, self.portrait, self.budgets, self.repriced))

    @property
    def doubts(self) -> list[Label]:
        return list(map(restored_label, self.stored_doubts))

    @property
    def version(self) -> str:
        """Of what a preview shows, apart from the parts that its reader ticks."""
        changes = sorted((change[:2], version_of(change[2:])) for change in self.changes if change[0] != PROFILE)
        return version_of([changes, self.karma, f"{self.nuyen:.2f}", self.budgets, version_of(self.repriced)])

    def is_for(self, runner: Runner) -> bool:
        """Whether the runner is as it was. Damage, effects and what is switched on may have changed."""
        return self.basis == _basis(runner, with_story=bool(self.story), with_portrait=bool(self.portrait))

    def applied_to(self, runner: Runner) -> Runner:
        build = applied(runner.build, (Change(*change) for change in self.changes))
        build = replace(build, karma=build.karma + self.karma, nuyen=build.nuyen + self.nuyen)
        table = runner.character.table
        rules = table.rules
        if table.is_solo:  # Its books are ticked for it, and the house rules that it needs are switched on.
            rules = replace(rules, library=table.library.all_ticked).updated(house_rules_for(build, runner.build))
        own = lacking(rules, Pack.of(self.customs)) | self.repricing
        return Runner(runner.character, build, (rules.adding(own) if own else rules).updated(self.budgets))

    @property
    def repricing(self) -> Pack:
        return Pack(metatypes={self.repriced.key: self.repriced} if self.repriced else {})


def lacking(held: Ruleset, brought: Pack) -> Pack:
    """The skills and metatypes that a table does not have. Its own versions of the others stay."""
    return Pack(
        skills={key: row for key, row in brought.skills.items() if key not in held.skills},
        metatypes={key: row for key, row in brought.metatypes.items() if key not in held.metatypes},
    )


def can_be_rematched(runner: Runner) -> bool:
    """Whether the table's books have any of its custom things, or its custom metatype."""
    table = runner.character.table
    if not (table.books_version and runner.build.kind.has_body):
        return False
    return runner.cached.once("has matches", lambda: has_matches(runner.sheet))


def rematch_of(runner: Runner) -> Update:
    told = runner.character.story
    build, story = rematched(runner.system, runner.sheet, told) if can_be_rematched(runner) else (runner.build, told)
    return Update.to(runner, build, story="" if story == told else story, is_rematch=True)


def _basis(runner: Runner, *, with_story: bool, with_portrait: bool) -> str:
    build, character = runner.build, runner.character
    things = {
        key: item.model_copy(update={"active": True, "wireless": False})
        for key, item in build.possessions.items()
        if not is_left_by_play(runner.system.content.possession_kinds, key, item)
    }
    lasting = replace(build, possessions=things, damage={}, spent={}, state={}, pins={})
    values = {f"{change.section} {change.key}": change.after for change in difference(Build("", ""), lasting)}
    texts = [with_story and character.story, with_portrait and character.portrait_version]
    return version_of([values, build.karma, f"{build.nuyen:.2f}", *texts])


@dataclass(frozen=True, slots=True)
class Offer:
    """A part of a save that differs, and that the player may leave."""

    key: str
    label: Label
    is_own: bool
    """The runner's was set here, so it stays unless the player says otherwise."""


def check_takes_saves(character: Character) -> None:
    if not character.takes_saves:
        raise RuleError(msg("Only an SR5 runner can be updated from a save. For a converted one, update the original."))


@dataclass(frozen=True, slots=True)
class Comparison:
    """A runner beside a newer save of it."""

    runner: Runner
    loaded: LoadedCharacter
    touched: Touched

    @classmethod
    def of(cls, runner: Runner, loaded: LoadedCharacter) -> "Comparison":
        check_takes_saves(runner.character)
        if runner.build.is_draft != loaded.build.is_draft:
            raise RuleError(msg("This runner is a draft, and that save is in play. Import it as a new runner."))
        return cls(runner, loaded, set(_touched(runner.character)))

    @property
    def offers(self) -> list[Offer]:
        character, loaded = self.runner.character, self.loaded
        name = loaded.build.name
        parts = (
            (NAME, name, character.name, msg("Take the name %(name)s", name=name)),
            (STORY, loaded.story, character.story, msg("Take the save's story")),
            (PORTRAIT, portrait_version(loaded.portrait), character.portrait_version, msg("Take the save's portrait")),
        )
        return [
            Offer(key, label, (PROFILE, key) in self.touched) for key, new, old, label in parts if new and new != old
        ]

    def update(self, taken: Collection[str] | None = None) -> Update:
        """`taken` has keys of `offers`. By default, those that were not set here."""
        runner, loaded, table = self.runner, self.loaded, self.runner.character.table
        parts = {each.key for each in self.offers if (not each.is_own if taken is None else each.key in taken)}
        build = merged(runner.build, loaded.build, self.touched, runner.character.revision)
        concept = loaded.build.concept if STORY in parts and (PROFILE, "concept") not in self.touched else ""
        build = replace(
            build, name=loaded.build.name if NAME in parts else build.name, concept=concept or build.concept
        )
        own = lacking(table.rules, loaded.rules.library.own)
        # They are not offered to a campaign's other runners.
        retired = {"retired": not table.is_solo}
        customs = Customs(
            skills=tuple(row.model_copy(update=retired) for row in own.skills.values()),
            metatypes=tuple(row.model_copy(update=retired) for row in own.metatypes.values()),
        )
        signs = doubts(runner.sheet, loaded.system.sheet(loaded.build, loaded.rules), self.touched)
        return Update.to(
            runner,
            build,
            story=loaded.story if STORY in parts else "",
            portrait=b64encode(loaded.portrait).decode() if PORTRAIT in parts else "",
            customs=customs,
            stored_doubts=tuple(map(stored_label, signs)),
            **(self._own_rules() if table.is_solo and build.is_draft else {}),
        )

    def _own_rules(self) -> dict[str, Any]:
        loaded, held = self.loaded, self.runner.character.table.rules
        metatype = loaded.rules.metatypes[loaded.build.metatype]
        return {
            "budgets": {key: figure for key, figure in loaded.budgets.items() if figure != held[key]},
            "repriced": None if held.metatypes.get(metatype.key, metatype) == metatype else metatype,
        }


def _touched(character: Character) -> Iterator[tuple[str, str]]:
    standing = character.events.filter(undone_by=None)
    for data in standing.filter(kind__in=_EDITS).values_list("data", flat=True):
        yield from touched_by(Change(*change) for change in data.get("changes", ()))
    for kind, part in ((EventKind.STORY, STORY), (EventKind.PORTRAIT, PORTRAIT)):
        if standing.filter(kind=kind).exists():
            yield PROFILE, part
