"""SR3's hosts behind the Hosts protocol: the GM's form, the generator, and the IC that is running (MAT-4, MX-22)."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random

from rules.engine.base.fields import Field, Value, Values, number_field, one_of, switch_field
from rules.engine.base.text import Label, dotted, in_english, msg
from rules.engine.character.build import PLAY, Build
from rules.engine.character.kinds import CharacterKind
from rules.engine.character.state import StateKeys, Until, with_state
from rules.engine.content.ruleset import Ruleset
from rules.engine.play.cards import CardState
from rules.engine.play.hosts import POST, SERVES, Guard, HostView
from rules.sr3.moves.matrix import damage
from rules.sr3.moves.matrix.state import link, sheaf
from rules.sr3.moves.matrix.state.host import (
    BY_FIELD,
    COLOURS,
    NOTICED,
    QUICK,
    REACHES,
    RUNS,
    SUBSYSTEMS,
    TALLY,
    Host,
)
from rules.sr3.moves.matrix.tally import AUTO_NOTICE
from rules.sr3.sheet.condition import SIZE
from rules.sr3.sheet.icons import HOST_ID, IC_COLOUR, IC_RATING, IC_SORT

FOUR_TYPES = "four-ic-types"
_DICE = {"easy": ((1, 3, 3), (1, 3, 7)), "average": ((1, 3, 6), (2, 3, 9)), "hard": ((2, 3, 6), (1, 6, 12))}
"""For the Security Value and for a subsystem: how many dice, their sides, and what is added."""
_FILES = ("Personnel records", "Project notes", "Accounts", "Door logs", "Shipping schedule", "Private mail")
_SHEAF_HINT = msg(
    "One step to a line, as in “4 Probe-4”, “8 Passive alert” or “12 Crippler-5 Masking”. The others are Killer, "
    "Scramble, Tar Baby, Tar Pit, Blaster, Sparky, Ripper, Lethal Black, Non-lethal Black, Active alert "
    "and Decker."
)
_COLOUR = replace(one_of("colour", msg("Colour"), COLOURS), default="green")
_METHODS = {"quick": msg("Quick decking: one roll"), "steps": msg("Operation by operation")}


def _is_noticed(host: Host, step: sheaf.TriggerStep) -> bool:
    return host.rules.on(AUTO_NOTICE) or NOTICED[step.key].is_set(host.build)


class Sr3Hosts:
    difficulties: Mapping[str, Label] = {"easy": msg("Easy"), "average": msg("Average"), "hard": msg("Hard")}
    is_exposed = staticmethod(link.is_exposed)

    def __init__(self, keys: StateKeys) -> None:
        self._keys = keys

    def fields(self, rules: Ruleset) -> list[Field]:
        return [
            _COLOUR,
            number_field("value", msg("Security Value"), 5, 1, 30),
            *(number_field(key, name, 8, 2, 30) for key, name in SUBSYSTEMS.items()),
            one_of("reach", msg("Reached by"), REACHES),
            *[one_of("method", msg("Method, for the next run"), _METHODS)] * rules.on(QUICK),
            Field(key=sheaf.FIELD, label=msg("Security sheaf"), type="lines", default="", help=_SHEAF_HINT),
            Field(key="holds", label=msg("Files, in the order that they are found"), type="lines", default=""),
            number_field("grid-access", msg("The grid's Access"), 6, 2, 30, seldom=True),
            number_field("grid-value", msg("The grid's Security Value"), 4, 1, 30, seldom=True),
            switch_field("closed", msg("The grid is closed, and always takes a logon"), seldom=True),
        ]

    def values(self, build: Build) -> Values:
        return {field: key.of(build) for field, key in BY_FIELD.items() if key.is_set(build)}

    def generated(self, difficulty: str, picked: Values, rules: Ruleset, source: Random) -> dict[str, Value]:
        def thrown(count: int, sides: int, more: int) -> int:
            return sum(source.randint(1, sides) for _ in range(count)) + more

        value, colour = thrown(*_DICE[difficulty][0]), list(COLOURS).index(str(_COLOUR.read(picked.get("colour"))))
        steps = sheaf.generated_sheaf(colour, value, source, four_types=rules.on(FOUR_TYPES))
        return {
            **{key: thrown(*_DICE[difficulty][1]) for key in SUBSYSTEMS},
            "value": value,
            "holds": picked.get("holds") or "\n".join(source.sample(_FILES, 2)),
            sheaf.FIELD: "\n".join(step.written for step in steps),
        }

    def written(self, build: Build, values: Values) -> Build:
        steps = "\n".join(step.written for step in sheaf.read_sheaf(str(values[sheaf.FIELD])))
        return with_state(
            build, *(BY_FIELD[field].to(value) for field, value in {**values, sheaf.FIELD: steps}.items())
        )

    def view(self, build: Build, rules: Ruleset) -> HostView:
        host = Host(build, rules)
        code = msg("%(name)s-%(rating)s", name=list(COLOURS.values())[host.colour], rating=host.value)
        summary = dotted(code, REACHES[host.reach])
        return HostView(
            summary=dotted(summary, _METHODS["quick" if host.is_quick else "steps"]) if rules.on(QUICK) else summary,
            ratings=[(name, host.rating(key).value) for key, name in SUBSYSTEMS.items()],
            steps=[(step.trigger, step.label) for step in host.sheaf],
            tallies=host.tallies,
            alert=host.alert,
            files=host.files,
        )

    def reminders(self, rules: Ruleset) -> list[Label]:
        return list(link.rulings(rules, "wireless-access", "skip-iconography", "players-roll-opposition", FOUR_TYPES))

    def with_tally(self, build: Build, who: int, tally: int) -> Build:
        return TALLY[who].set(build, tally)

    def at_rest(self, build: Build) -> Build:
        return RUNS.raised(self._keys.expired(build, Until.RUN_ENDS), 1)

    def cut_off(self, build: Build) -> Build:
        return link.cut_off(build, self._keys)

    def ends_with_the_run(self, card: CardState, host_id: int) -> bool:
        return link.is_about(card, host_id) and not all(map(damage.is_dump_shock, card.awaited))

    def guards(self, host_id: int, build: Build, rules: Ruleset) -> dict[str, Guard]:
        host = Host(build, rules)
        guards = {}
        for step in (step for step in host.reached if step.sort in sheaf.IC):
            is_down = step not in host.running
            name, boxes = f"{in_english(step.name)} IC", {"physical": SIZE} if is_down else {}
            guards[step.key] = Guard(
                with_state(
                    Build(build.system, "", name, stage=PLAY, kind=CharacterKind.IC, damage=boxes),
                    POST.to(step.key),
                    SERVES.to(host_id),
                    IC_SORT.to(step.sort),
                    IC_RATING.to(step.rating),
                    IC_COLOUR.to(host.colour),
                ),
                is_noticed=_is_noticed(host, step),
                attacks=step.sort in sheaf.PROACTIVE and not is_down,
                waits=not rules.on("instant-ic"),
            )
        return guards

    def intruders(self, host_id: int, builds: Mapping[int, Build]) -> dict[int, Label]:
        return {
            who: dotted(link.standing(build), msg("Icon %(filled)s/%(size)s", filled=link.icon_boxes(build), size=SIZE))
            for who, build in builds.items()
            if HOST_ID.of(build) == host_id
        }

    def known_dangers(self, build: Build, builds: Mapping[int, Build], rules: Ruleset) -> list[Label]:
        if (who := HOST_ID.of(build)) not in link.hosts_in(builds):
            return []
        host = link.host_now(builds, who, rules)
        seen = (msg("%(name)s IC is running", name=step.name) for step in host.running if _is_noticed(host, step))
        held = [msg("Held by black IC")] * bool(link.holders(build, builds, rules))
        return [*held, *[msg("The host is on alert")] * bool(host.alert), *seen]
