"""Plays a move's procedure over a card's answers, from the top each time.

A procedure is a plain function that calls `step`, `number` and `change` in order. A step with no answer yet stops its
branch. So a late Edge spend, a voided roll, a corrected number and an undo all work in one way: play it again, take
back what no longer follows, and apply what now does.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from functools import cache
from random import Random
from typing import Any, TypeVar

from pydantic import TypeAdapter

from rules.core.build import Build
from rules.core.cards import NOBODY, CardState, Line
from rules.core.changes import put
from rules.core.dice import dice_term
from rules.core.errors import RuleError
from rules.core.fields import Value, Values
from rules.core.hosts import VIRTUAL
from rules.core.house_rules import HouseRules
from rules.core.moves import Ask, Check, Way
from rules.core.possessions import Possession
from rules.core.rolls import Result, Tone
from rules.core.sheet import Sheet
from rules.core.steps import NO_DICE, ready
from rules.core.system import System, roll
from rules.core.terms import Total
from rules.core.text import Label, msg
from rules.core.timeline import Applied, History, Timeline
from rules.core.turns import is_fighting

T = TypeVar("T")
ROLLED = "rolled"
"""In an answer, says that it has a roll. If that is voided, the step is open again."""


@dataclass(frozen=True, slots=True)
class Party:
    build: Build
    is_npc: bool = False
    is_listed: bool = True
    """Whether the one who is choosing may pick it as a target."""
    is_automatic: bool = False
    is_open: bool = True
    """Whether players may see its figures."""
    is_hidden: bool = False
    """Its name must be left on nobody else's sheet."""


class _Waiting(Exception):
    pass


class _Present(dict[int, T]):
    """By character. One that a card names may have left the table, or been deleted."""

    def __missing__(self, who: int) -> T:
        raise _GoneError(who)


class _GoneError(RuleError):
    def __init__(self, who: int) -> None:
        super().__init__(msg("Someone on that card has left the table."))
        self.who = who


@dataclass(frozen=True, slots=True)
class Answer:
    run: "Run"
    key: str
    values: Values

    @property
    def result(self) -> Result | None:
        return self.run.results.get(self.key) if self.values.get(ROLLED) else None

    @property
    def hits(self) -> int:
        return self.run.card.corrections.get(self.key, self.result.outcome.hits if self.result else 0)

    @property
    def mishap(self) -> str | None:
        return self.result.outcome.mishap if self.result else None

    def number(self, key: str) -> int:
        return int(self.values.get(key) or 0)

    def text(self, key: str) -> str:
        return str(self.values.get(key, ""))

    def spent(self, key: str) -> bool:
        return bool(self.result and any(spend.key == key for spend in self.result.test.spends))

    def amend(self, result: Result) -> None:
        self.run.results[self.key] = result


@cache
def _adapter(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


class Run:
    def __init__(
        self,
        system: System,
        rules: HouseRules,
        card: CardState,
        parties: Mapping[int, Party],
        results: Mapping[str, Result],
        source: Random,
        history: History = lambda _who, _at: (),
        now: int = 0,
    ) -> None:
        """`now` is the number of the table's last event."""
        self.system, self.rules, self.card, self.parties = system, rules, card, _Present(parties)
        self.actor = card.actor
        self.results = dict(results)
        self.builds = _Present({who: party.build for who, party in parties.items()})
        self.asks: dict[str, tuple[int, Ask]] = {}
        """The steps that wait, each with who is to answer."""
        self.rolled_for: dict[str, int] = {}
        """The steps that it has just rolled by itself."""
        self.paid: dict[str, Applied] = {}
        """What those rolls cost."""
        self._source, self._scope, self._history, self._now = source, "", history, now
        self._sheets: dict[int, Sheet] = {}
        self._reached: set[str] = set()
        self._stale: set[str] = set()
        """Changes that built on one that has been made again."""
        self._may_ask = True

    def play(self) -> "Run":
        if any(map(self.is_void, self.card.answers)):
            # What followed from a voided roll goes first, so that its step is asked for as it first was.
            self._play(may_ask=False)
        self._play(may_ask=True)
        self.card.lines = [self._with_hits(line) for line in self.card.lines]
        return self

    def _play(self, *, may_ask: bool) -> None:
        self.card.lines, self._reached, self._may_ask = [], set(), may_ask
        with self.branch(""):
            self.system.fighting.procedures[self.card.procedure].play(self)
        for key in self._unreached():
            self._take_back(key)

    def _unreached(self) -> list[str]:
        """Of the changes that stand, the latest first."""
        keys = (key for key in self.card.standing if key not in self._reached)
        return sorted(keys, key=lambda key: -self.card.applied[key].order)

    def is_void(self, full_key: str) -> bool:
        return bool(self.card.answers[full_key].get(ROLLED)) and full_key not in self.results

    def has_applied(self, key: str) -> bool:
        return self._scope + key in self.card.standing

    @property
    def argument(self) -> str:
        """What the move is made with: the part of its key after the colon."""
        return self.card.move.partition(":")[2]

    @property
    def possession(self) -> Possession:
        """The one that the argument names."""
        if not (item := self.sheet().build.held(self.argument)):
            raise RuleError(msg("This runner no longer has that. Reload the page."))
        return item

    def sheet(self, who: int | None = None) -> Sheet:
        who = self.actor if who is None else who
        if who not in self.builds:
            raise _GoneError(who)
        if who not in self._sheets or self._sheets[who].build is not self.builds[who]:
            self._sheets[who] = self.system.sheet(self.builds[who], self.rules)
        return self._sheets[who]

    def others(self) -> dict[int, str]:
        """The names of those whom the actor can pick. In a fight, that is those who are in it."""
        actor = self.parties[self.actor]
        listed = [
            (who, party)
            for who, party in self.parties.items()
            if who != self.actor
            and VIRTUAL not in party.build.state
            and party.is_listed
            and (is_fighting(party.build) or not is_fighting(actor.build))
        ]
        listed.sort(key=lambda pair: pair[1].is_npc == actor.is_npc)
        return {who: party.build.name for who, party in listed}

    @contextmanager
    def branch(self, name: str) -> Iterator[None]:
        """What follows the block goes on, even if a step in it has to wait."""
        outer, self._scope = self._scope, f"{self._scope}{name}." if name else self._scope
        with suppress(_Waiting):
            yield
        self._scope = outer

    @contextmanager
    def shared(self) -> Iterator[None]:
        """For what belongs to the whole card, though a branch comes upon it."""
        outer, self._scope = self._scope, ""
        try:
            yield
        finally:
            self._scope = outer

    @contextmanager
    def against(self, who: int) -> Iterator[None]:
        with self.branch(str(who)):
            self.heading(who)
            scope = self._scope
            try:
                yield
            except _GoneError as error:
                if error.who != who:
                    raise
                # The other targets go on, and what was done here stands.
                self._reached.update(key for key in self.card.standing if key.startswith(scope))
                self.note(msg("No longer at the table."))

    def heading(self, who: int) -> None:
        self._add(Line("party", "party", who=who))

    def title(self, make: Callable[[], Label]) -> None:
        self.card.title = self.card.title or make()

    def keep(self, key: str, shape: Any, make: Callable[[], T]) -> T:
        """What `make` gave the first time, though the sheets have changed since."""
        key = self._scope + key
        if key not in self.card.kept:
            self.card.kept[key] = _adapter(shape).dump_python(make(), mode="json", exclude_defaults=True)
        value: T = _adapter(shape).validate_python(self.card.kept[key])
        return value

    def faces(self, key: str, count: int) -> list[int]:
        return self.keep(key, list[int], lambda: [self._source.randint(1, 6) for _ in range(count)])

    def thrown(self, key: str, label: Label, count: int, rule: str, who: int = NOBODY) -> int:
        """The sum of some dice. The GM can correct it to a real throw."""
        term = dice_term(self.faces(f"{key}-dice", count), rule)
        return self.number(key, label, Total.of(term), who)

    def is_answered(self, key: str) -> bool:
        values = self.card.answers.get(key := self._scope + key)
        return values is not None and (not values.get(ROLLED) or key in self.results)

    def step(self, key: str, who: int, make: Callable[[], Ask], *, secret: bool = False) -> Answer:
        """`make` is called only while there is no answer, so it may rely on what the answer then uses up."""
        if not self.is_answered(key):
            if not self._may_ask:
                raise _Waiting
            self._ask(key, who, make(), secret)
        return self._answer(key, who, secret)

    def opposition(self, key: str, name: Label, options: Values, *, secret: bool = False) -> Answer:
        """A free roll, made at once, for something that has no sheet."""
        if not self.is_answered(key):
            test = replace(self.system.prepare_free(options, self.rules, Check(name).joint), name=name)
            self.card.answers[self._scope + key] = {ROLLED: not test.barred}
            if not test.barred:
                self._rolled(key, NOBODY, roll(self.system, test, "", self._source))
        return self._answer(key, NOBODY, secret)

    def _answer(self, key: str, who: int, secret: bool) -> Answer:
        answer = Answer(self, self._scope + key, self.card.answers[self._scope + key])
        if answer.result:
            self._add(Line(key, "roll", answer.result.test.name, who, secret=secret))
        elif answer.number(NO_DICE):
            self._add(Line(key, "note", msg("No dice are left to resist or defend with."), who, secret=secret))
        return answer

    def _rolled(self, key: str, who: int, result: Result) -> None:
        self.results[self._scope + key], self.rolled_for[self._scope + key] = result, who

    def _ask(self, key: str, who: int, ask: Ask, secret: bool) -> None:
        sheet, ways = self.sheet(who), ask.ways or [Way(ask.name)]
        if ask.reacts and self.parties[who].is_automatic:
            step = ready(self.system, sheet, ask, ways[0].values)
            if not step.test.barred:
                self.card.answers[self._scope + key] = step.values | {ROLLED: step.rolls}
                if step.rolls:
                    self._rolled(key, who, roll(self.system, step.test, "", self._source))
                self.builds[who] = sheet.after_rolling(step.test)
                self.paid[self._scope + key] = Applied.between(who, sheet.build, self.builds[who], self._now)
                return
        tests = ((way, ready(self.system, sheet, ask, way.values).test) for way in ways if self.card.answers)
        open_ways = tuple(replace(way, notation=test.notation) for way, test in tests if not test.barred)
        self.asks[self._scope + key] = who, ask
        self._add(Line(key, "ask", ask.name, who, ways=open_ways, optional=ask.optional, secret=secret))
        raise _Waiting

    def _with_hits(self, line: Line) -> Line:
        if line.kind != "roll":
            return line
        hits = Answer(self, line.key, {ROLLED: True}).hits
        return replace(
            line,
            value=hits,
            text=self.results[line.key].outcome.counting(hits),
            corrected=line.key in self.card.corrections,
        )

    def _add(self, line: Line) -> None:
        self.card.lines.append(replace(line, key=self._scope + line.key))

    def number(
        self, key: str, label: Label, total: Total, who: int = NOBODY, *, unit: str = "", secret: bool = False
    ) -> int:
        """A figure that the GM can correct. `who` is the sheet that it would tell a player about."""
        corrected = self._scope + key in self.card.corrections
        value = self.card.corrections.get(self._scope + key, total.value)
        text = f"{value}{unit}" if unit else ""
        self._add(Line(key, "number", label, who, value, text, total, corrected=corrected, secret=secret))
        return value

    def pick(self, key: str, label: Label, options: tuple[Label, ...], usual: int, total: Total | None = None) -> int:
        """Like `number`, for the position of one of `options`."""
        corrected = self._scope + key in self.card.corrections
        value = max(0, min(len(options) - 1, self.card.corrections.get(self._scope + key, usual)))
        self._add(Line(key, "number", label, NOBODY, value, options[value], total or Total(), options, corrected))
        return value

    def note(self, label: Label, tone: Tone = "plain", *, secret: bool = False) -> None:
        self._add(Line("note", "note", label, tone=tone, secret=secret))

    def note_waiting(self, label: Label) -> None:
        """For those who may not see the step. It goes if the card is dropped."""
        self._add(Line("note", "note", label, optional=True))

    def change(
        self,
        key: str,
        who: int,
        make: Callable[[Sheet], Build],
        label: Label = "",
        amount: int = 0,
        *,
        tone: Tone = "plain",
        secret: bool = False,
    ) -> bool:
        """Applies `make` once, and afresh if `amount` changes. One with a label can be undone, and is then False."""
        full = self._scope + key
        undone = full in self.card.undone
        if label:
            self._add(Line(key, "effect", label, who, undone=undone, tone=tone, secret=secret))
        if undone:
            return False
        self._reached.add(full)
        old = self.card.applied.get(full)
        if old and old.stands and (old.who, old.amount) == (who, amount) and full not in self._stale:
            return True
        if old and old.who == who:
            self._make_again(full, make, amount)
            return True
        if old:
            self._take_back(full)
        before = self.sheet(who)
        self.builds[who] = make(before)
        order = 1 + max((applied.order for applied in self.card.applied.values()), default=0)
        made = Applied.between(who, before.build, self.builds[who], self._now)
        self.card.applied[full] = replace(made, amount=amount, order=order)
        return True

    def _make_again(self, key: str, make: Callable[[Sheet], Build], amount: int) -> None:
        """In its first place, so that what has happened since stays on top of it."""
        old, timeline = self.card.applied[key], self._timeline(key)
        made = Applied.between(old.who, timeline.past, make(self.system.sheet(timeline.past, self.rules)), old.at)
        self.card.applied[key] = replace(made, amount=amount).in_place_of(old)
        self.builds[old.who] = timeline.with_instead(self.card.applied[key])
        self._stale.discard(key)
        self._stale.update(other for other, each in self.card.standing.items() if each.builds_on(old))

    def remember(self, key: str, who: int, values: Mapping[str, Value | None]) -> None:
        """Sets some of a runner's play state, once."""

        def with_values(sheet: Sheet) -> Build:
            build = sheet.build
            for name, value in values.items():
                build = put(build, "state", name, value)
            return build

        self.change(key, who, with_values)

    def take_all_back(self) -> "Run":
        self._reached = set()
        for key in self._unreached():
            self._take_back(key)
        return self

    def _timeline(self, key: str) -> Timeline:
        old = self.card.applied[key]
        own = (each for other, each in self.card.applied.items() if other != key and each.who == old.who)
        others = [*self._history(old.who, old.at), *own]
        return Timeline(self.system, self.rules, self.builds[old.who], old, others)

    def _take_back(self, key: str) -> None:
        old = self.card.applied[key]
        new = replace(old, stands=False)
        if old.changes and old.who in self.builds:
            self.builds[old.who] = self._timeline(key).with_instead(new)
        self.card.applied[key] = new
