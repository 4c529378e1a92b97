"""What is in a gun, and reloading it. A gun that was never reloaded counts as full."""

import re
from dataclasses import dataclass

from rules.engine.base.fields import Option, Values, choice_field
from rules.engine.base.text import Label, msg, plural
from rules.engine.character.build import Build
from rules.engine.character.changes import put
from rules.engine.character.nesting import fits
from rules.engine.character.state import CountKey, KeyFamily, TextKey, with_state
from rules.engine.content.possessions import Possession
from rules.engine.play.moves import Prompt, RollSpec
from rules.engine.procedures.harm import cannot_act
from rules.engine.procedures.replay import CardReplay

UNCOUNTED = "uncounted"
_LOAD = KeyFamily(TextKey("load:"))
"""By weapon: the key of the ammunition in it, or `UNCOUNTED`."""
_FIRED = KeyFamily(CountKey("fired:"))
"""By weapon: the rounds fired since it was loaded."""
_SHORT = KeyFamily(CountKey("short:"))
"""By weapon: the rounds that it lacked of being full when it was loaded."""


@dataclass(frozen=True, slots=True)
class Magazine:
    key: str
    size: int
    """The rounds that it holds, or 0 for a weapon with no magazine."""
    left: int
    load: str
    """The key of the ammunition in it; empty for ordinary rounds."""
    ammunition: Possession | None

    @property
    def text(self) -> Label:
        count = msg("%(left)s/%(size)s", left=self.left, size=self.size)
        return msg("%(count)s %(name)s", count=count, name=self.ammunition.label) if self.ammunition else count

    def why_short(self, rounds: int) -> Label:
        if not self.size or rounds <= self.left:
            return ""
        return plural("%(count)s round is left: reload.", "%(count)s rounds are left: reload.", self.left)


def stock_for(build: Build, weapon: Possession) -> dict[str, Possession]:
    owned = build.possessions.items()
    return {key: item for key, item in owned if item.entry.kind == "ammunition" and fits(item.entry, weapon.entry)}


def magazine_of(build: Build, key: str) -> Magazine:
    weapon = build.held(key)
    assert weapon
    # A belt or a drum takes the magazine's place.
    feeds = (part for part in build.possessions.values() if part.host == key and part.active and not part.entry.skill)
    own = weapon.entry.stats.get("ammo", "")
    ammo = next((part.entry.stats["ammo"] for part in feeds if own and "ammo" in part.entry.stats), own)
    written = re.match(r"\d{1,4}", ammo)
    size = int(written[0]) if written else 0
    load = _LOAD[key].of(build)
    if not load and size and not weapon.entry.damage:
        # A launcher has no ordinary round.
        load = next(iter(stock_for(build, weapon)), "")
    ammunition = build.possessions.get(load)
    left = max(0, size - _FIRED[key].of(build) - _SHORT[key].of(build))
    if load and load != UNCOUNTED:
        # The stock may have gone into another gun, or been sold.
        left = min(left, ammunition.quantity if ammunition else 0)
    return Magazine(key, size, left, load if ammunition else "", ammunition)


def fired(build: Build, key: str, rounds: int) -> Build:
    """Rounds leave the runner's stock as they are fired, so changing a load loses none."""
    weapon, magazine = build.held(key), magazine_of(build, key)
    assert weapon
    if weapon.entry.consumable:
        return fewer(build, key, 1)
    if not magazine.size:
        return build
    build = fewer(build, magazine.load, rounds) if magazine.load else build
    # A bow is loaded as it is drawn.
    is_drawn = weapon.entry.stats["ammo"] == "1"
    return build if is_drawn else _FIRED[key].raised(build, rounds)


def fewer(build: Build, key: str, count: int) -> Build:
    if not (item := build.possessions.get(key)):
        return build
    left = item.model_copy(update={"quantity": item.quantity - count}) if item.quantity > count else None
    return put(build, "possessions", key, left)


def reload(replay: CardReplay) -> None:
    def prompt() -> Prompt:
        weapon, build = replay.possession, replay.sheet().build
        stock = stock_for(build, weapon)
        options = [
            *(Option(key, msg("%(name)s ×%(count)s", name=a.label, count=a.quantity)) for key, a in stock.items()),
            Option(UNCOUNTED, msg("Ordinary rounds, not counted")),
        ]
        usual = magazine_of(build, replay.argument).load or options[0].value
        name = msg("Reload %(name)s", name=weapon.label)
        spec = RollSpec(msg("Reload"), notes=cannot_act(replay.sheet()))
        return Prompt(name, lambda _: spec, [choice_field("load", msg("With"), usual, options)])

    answer = replay.step("reload", replay.actor, prompt)
    replay.title(lambda: msg("Reload %(name)s", name=replay.possession.label))
    replay.change("loaded", replay.actor, lambda sheet: _loaded(sheet.build, replay.argument, answer.values))
    replay.note(replay.keep("text", Label, lambda: magazine_of(replay.sheet().build, replay.argument).text))


def _loaded(build: Build, key: str, values: Values) -> Build:
    size, stock = magazine_of(build, key).size, build.possessions.get(str(values["load"]))
    missing = max(0, size - stock.quantity) if stock else 0
    return with_state(build, _LOAD[key].to(str(values["load"])), _FIRED[key].to_nothing, _SHORT[key].to(missing))
