"""Temporary effects that a card or a roll leaves on a sheet."""

from collections.abc import Mapping

from rules.core.catalogue import target_names
from rules.core.changes import put
from rules.core.entries import Effect, Entry
from rules.core.possessions import Possession
from rules.core.run import Run
from rules.core.text import Label, Text, format_signed, in_english, joined, msg, qualified, rated

UNEXPLAINED = "effect.unexplained"
_LARGEST = 100


def unexplained(effect: Possession) -> Possession:
    """Everyone can read a sheet, so what a hidden roll leaves there must not say how the roll went."""
    entry = effect.entry.model_copy(update={"id": UNEXPLAINED, "name": msg("Circumstances").key})
    return effect.model_copy(update={"entry": entry})


def leave_effect(
    run: Run,
    key: str,
    who: int,
    name: Label,
    effects: Mapping[str, int],
    *,
    turns: int = 0,
    rating: int = 0,
    sustained: bool = False,
    waits: bool = False,
    off: bool = False,
    group: str = "",
) -> None:
    """Dropping a `sustained` one also ends all the others of its card."""
    entry = Entry(
        id="effect.card" if isinstance(name, Text) and not name.args else "",
        kind="effect",
        name=in_english(name)[:80],
        effects=tuple(
            Effect(target=target, value=max(-_LARGEST, min(_LARGEST, value)), group=group)
            for target, value in effects.items()
            if value
        ),
    )
    item = Possession(
        entry=entry,
        rating=rating,
        turns=turns,
        link=run.card.token,
        sustained=sustained,
        waits=waits,
        active=not (waits or off),
    )
    place = f"{run.card.token}-{key}"
    label: Label = msg("sustains %(name)s", name=item.label) if sustained else msg("has %(name)s", name=item.label)
    if not sustained and entry.effects:
        names = target_names(run.system, run.rules)
        label = qualified(label, joined(rated(format_signed(e.value), names.get(e.target, "")) for e in entry.effects))
    amount = sum(abs(value) for value in effects.values()) + 1000 * (turns + 100 * rating)
    run.change(key, who, lambda sheet: put(sheet.build, "possessions", place, item), label, amount, tone="edge")
