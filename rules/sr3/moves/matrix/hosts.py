"""SR3's hosts behind the Hosts protocol: the GM's form, the generator, and the IC that is running (MAT-4, MX-22)."""

from collections.abc import Mapping
from dataclasses import replace
from random import Random

from rules.core.build import PLAY, Build
from rules.core.cards import CardState
from rules.core.fields import Field, Value, Values, number_field, one_of, switch_field
from rules.core.hosts import GUARD, HOST, POST, SERVES, VIRTUAL, Guard, HostView
from rules.core.house_rules import HouseRules
from rules.core.text import Label, dotted, in_english, msg
from rules.core.turns import SECRET, counted, forgetting, noted, raised
from rules.sr3.condition import SIZE
from rules.sr3.icons import HOST_ID, IC_COLOUR, IC_RATING, IC_SORT
from rules.sr3.matrix import damage, link, sheaf
from rules.sr3.matrix.host import COLOURS, NOTICED, OWN, QUICK, REACHES, RUNS, SUBSYSTEMS, TALLY, Host
from rules.sr3.matrix.tally import AUTO_NOTICE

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


def _is_noticed(host: Host, step: sheaf.Step) -> bool:
    return host.rules.on(AUTO_NOTICE) or NOTICED + step.key in host.build.state


class Sr3Hosts:
    difficulties: Mapping[str, Label] = {"easy": msg("Easy"), "average": msg("Average"), "hard": msg("Hard")}
    cut_off = staticmethod(link.cut_off)
    is_exposed = staticmethod(link.is_exposed)

    def fields(self, rules: HouseRules) -> list[Field]:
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
        return {key.removeprefix(OWN): value for key, value in build.state.items() if key.startswith(OWN)}

    def generated(self, difficulty: str, picked: Values, rules: HouseRules, source: Random) -> dict[str, Value]:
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
        for key, value in {**values, sheaf.FIELD: steps}.items():
            build = noted(build, OWN + key, value)
        return noted(build, VIRTUAL, HOST)

    def view(self, build: Build, rules: HouseRules) -> HostView:
        host = Host(build, rules)
        code = msg("%(name)s-%(rating)s", name=list(COLOURS.values())[host.colour], rating=host.value)
        summary = dotted(code, REACHES[host.text("reach")])
        return HostView(
            summary=dotted(summary, _METHODS["quick" if host.is_quick else "steps"]) if rules.on(QUICK) else summary,
            ratings=[(name, host.rating(key).value) for key, name in SUBSYSTEMS.items()],
            steps=[(step.trigger, step.label) for step in host.sheaf],
            tallies=host.tallies,
            alert=host.alert,
            files=host.files,
        )

    def reminders(self, rules: HouseRules) -> list[Label]:
        return list(link.rulings(rules, "wireless-access", "skip-iconography", "players-roll-opposition", FOUR_TYPES))

    def with_tally(self, build: Build, who: int, tally: int) -> Build:
        return noted(build, f"{TALLY}{who}", tally)

    def at_rest(self, build: Build) -> Build:
        return raised(forgetting(build, SECRET), RUNS, 1)

    def ends_with_the_run(self, card: CardState, host_id: int) -> bool:
        return link.is_about(card, host_id) and not all(map(damage.is_dump_shock, card.awaited))

    def guards(self, host_id: int, build: Build, rules: HouseRules) -> dict[str, Guard]:
        host = Host(build, rules)
        guards = {}
        for step in (step for step in host.reached if step.sort in sheaf.IC):
            state: dict[str, Value] = {VIRTUAL: GUARD, POST: step.key, SERVES: host_id}
            state |= {IC_SORT: step.sort, IC_RATING: step.rating, IC_COLOUR: host.colour}
            is_down = step not in host.running
            guards[step.key] = Guard(
                Build(
                    build.system,
                    build.metatype,
                    f"{in_english(step.name)} IC",
                    stage=PLAY,
                    state=state,
                    damage={"physical": SIZE} if is_down else {},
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
            if counted(build, HOST_ID) == host_id
        }

    def sightings(self, build: Build, builds: Mapping[int, Build], rules: HouseRules) -> list[Label]:
        if (who := counted(build, HOST_ID)) not in link.hosts_in(builds):
            return []
        host = link.host_now(builds, who, rules)
        seen = (msg("%(name)s IC is running", name=step.name) for step in host.running if _is_noticed(host, step))
        held = [msg("Held by black IC")] * bool(link.holders(build, builds, rules))
        return [*held, *[msg("The host is on alert")] * bool(host.alert), *seen]
