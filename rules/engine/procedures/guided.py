"""Guided tests: small procedures that are declared as data, and played on a card like any other move."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from rules.core.fields import Field, Value, Values
from rules.core.moves import Ask, Check
from rules.core.reactions import while_able, why_defenceless
from rules.core.rolls import Tone
from rules.core.run import Run
from rules.core.sheet import Sheet
from rules.core.steps import ready
from rules.core.targeting import targets_in
from rules.core.terms import Total
from rules.core.text import Label


@dataclass(slots=True)
class Scene:
    """What is known so far: the inputs, the facts, and the result of each part, by key."""

    run: Run
    values: dict[str, Value] = field(default_factory=dict)

    def __getitem__(self, key: str) -> int:
        return int(self.values.get(key) or 0)

    def text(self, key: str) -> str:
        return str(self.values.get(key, ""))

    def on(self, house_rule: str) -> bool:
        return self.run.rules.on(house_rule)

    @property
    def sheet(self) -> Sheet:
        return self.run.sheet()

    @property
    def targets(self) -> list[int]:
        return targets_in(self.values)


def _always(_: object) -> bool:
    return True


@dataclass(frozen=True, slots=True)
class Roll:
    key: str
    check: Callable[[Scene], Check]
    when: Callable[[Scene], object] = _always
    by_target: bool = False
    is_passive: bool = False
    """Its target makes it even while down."""

    def play(self, scene: Scene) -> None:
        def ask() -> Ask:
            check = self.check(scene)
            made = Ask(check.name, lambda _: check, reacts=True)
            return while_able(run.sheet(who), made) if defends else made

        def why_not() -> Label:
            sheet = run.sheet(who)
            return (defends and why_defenceless(sheet)) or ready(run.system, sheet, ask(), {}).test.barred

        if self.by_target and not scene.targets:
            return
        run, who = scene.run, scene.targets[0] if self.by_target else scene.run.actor
        defends = self.by_target and not self.is_passive
        # A roll that cannot be made scores nothing, or the card would wait for ever.
        if why := run.keep(f"{self.key}-barred", Label, why_not):
            run.note(why)
        else:
            scene.values[self.key] = run.step(self.key, who, ask).hits


@dataclass(frozen=True, slots=True)
class Reckon:
    key: str
    label: Label
    total: Callable[[Scene], Total]
    when: Callable[[Scene], object] = _always
    unit: str = ""

    def play(self, scene: Scene) -> None:
        scene.values[self.key] = scene.run.number(self.key, self.label, self.total(scene), unit=self.unit)


@dataclass(frozen=True, slots=True)
class Say:
    text: Label
    when: Callable[[Scene], object] = _always
    tone: Tone = "plain"

    def play(self, scene: Scene) -> None:
        scene.run.note(self.text, self.tone)


@dataclass(frozen=True, slots=True)
class Apply:
    """Something that changes a sheet."""

    play: Callable[[Scene], object]
    when: Callable[[Scene], object] = _always


@dataclass(frozen=True, slots=True)
class Guide:
    key: str
    name: Label
    detail: Label
    inputs: Callable[[Run], Iterable[Field]]
    first: Callable[[Scene], Check]
    """Its result has the key `hits`."""
    parts: Sequence[Roll | Reckon | Say | Apply]
    facts: Callable[[Scene], Mapping[str, Value]] = lambda _: {}
    """Read from the sheets once, so that the card stands though they change."""
    is_offered: Callable[[Sheet], object] = _always
    gm_only: bool = False

    def _scene(self, run: Run, values: Values) -> Scene:
        return Scene(run, {**values, **self.facts(Scene(run, dict(values)))})

    def _ask(self, run: Run) -> Ask:
        return Ask(self.name, lambda values: self.first(self._scene(run, values)), list(self.inputs(run)))

    def play(self, run: Run) -> None:
        answer = run.step("test", run.actor, partial(self._ask, run))
        run.title(lambda: self.name)
        facts = run.keep("facts", dict[str, Value], lambda: dict(self.facts(Scene(run, dict(answer.values)))))
        scene = Scene(run, {**answer.values, **facts, "hits": answer.hits})
        for part in self.parts:
            if part.when(scene):
                part.play(scene)
