"""A roll before its dice are thrown: whose it is, its options, and the open test that it starts or joins."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from characters.access import characters_at
from characters.models import Audience, OpenTest, Part, Table, TestState
from characters.play.requests import RollRequest
from characters.storage.store import Runner
from rules.engine.base.errors import RuleError
from rules.engine.base.fields import Answers, Field, Option, Value, choice_field, read_fields
from rules.engine.base.text import msg
from rules.engine.dice.joint import Joint, Mode
from rules.engine.dice.rolls import SPEND, PreparedTest

SIMPLE = "simple"
_OPPONENT = "opponent"
_NO_RUNNER = 0

AUDIENCE = Field(
    key="audience",
    label=msg("Who sees it"),
    type="choice",
    default=Audience.TABLE.value,
    seldom=True,
    options=(
        Option(Audience.TABLE.value, msg("Everyone")),
        Option(Audience.PRIVATE.value, msg("Roller and GM")),
        Option(Audience.GM.value, msg("GM only (blind)")),
    ),
)
_START = Field(
    key="start",
    label=msg("Kind of test"),
    type="choice",
    default=SIMPLE,
    seldom=True,
    options=(
        Option(SIMPLE, msg("Simple")),
        Option(Mode.OPPOSED.value, msg("Opposed")),
        Option(Mode.TEAM.value, msg("Teamwork")),
        Option(Mode.EXTENDED.value, msg("Extended")),
    ),
)
_WHO = Field(key="who", label=msg("Who or what for"), type="text", default="")


@dataclass(frozen=True, slots=True)
class PreparedRoll:
    """A `PreparedTest` outside any card, with its dialog's fields, its audience, and the open test that it joins."""

    test: PreparedTest
    fields: Sequence[Field]
    chosen: Mapping[str, Value]
    kept_options: dict[str, Value]
    """What a new try repeats: the options picked, less the defaults and any spend."""
    who: str
    audience: str
    joint: Joint | None
    joins: OpenTest | None
    part: Part | None

    @property
    def starts(self) -> Mode | None:
        return self.joint.mode if self.joint and not self.joins else None

    @property
    def opponents(self) -> list[int]:
        """Empty if anyone may answer."""
        return [int(chosen)] if (chosen := self.chosen.get(_OPPONENT)) else []

    @property
    def is_blind_request(self) -> bool:
        return self.joins is not None and self.audience == Audience.GM

    @property
    def pinned_options(self) -> dict[str, Value]:
        return self.kept_options | ({} if self.audience == AUDIENCE.default else {AUDIENCE.key: self.audience})

    @property
    def only_calls_for_help(self) -> bool:
        return self.starts is Mode.TEAM


def _audience_field(runner: Runner | None) -> Field:
    """A concealed NPC rolls in secret by default, but not blind if a player controls it."""
    if not (runner and runner.character.is_concealed):
        return AUDIENCE
    return replace(AUDIENCE, default=(Audience.PRIVATE if runner.character.controller_id else Audience.GM).value)


def prepare_roll(
    table: Table, runner: Runner | None, request: RollRequest, *, for_player: bool = False
) -> PreparedRoll:
    """With no runner, it is a free roll. One `for_player` is only to be shown: see `joint_of`."""
    system, key, answers = table.system, request.test, request.answers
    joins = None if request.open_test is None else _open_test(table, request.open_test)
    extra = [] if runner else [_WHO]
    joint: Joint | None
    if joins:
        joint = joint_of(joins, runner, for_player=for_player)
        key = joins.test if joint.leads or joint.mode is Mode.REQUEST else key
    else:
        start = _START if runner else replace(_START, options=_START.options[:2])
        joint = _starting(table, start.read(answers.get(start.key)), answers)
        extra += [
            _audience_field(runner),
            start,
            *([_opponent_field(table, runner)] if joint and joint.mode is Mode.OPPOSED else []),
            *(replace(f, seldom=True) for f in (system.rolling.joint_fields[joint.mode] if joint else ())),
        ]
    own = system.rolling.roll_fields(runner.sheet if runner else None, key, joint)
    chosen = read_fields([*own, *extra], {**answers, AUDIENCE.key: request.audience})
    options = {field.key: chosen[field.key] for field in own}
    if runner:
        test = system.rolling.prepare(runner.sheet, key, options, joint)
    else:
        test = system.rolling.prepare_free(options, table.rules, joint)
    if joint and not joins and chosen[AUDIENCE.key] != AUDIENCE.default:
        raise RuleError(msg("An opposed, teamwork or extended test is rolled in the open."), AUDIENCE.key)
    return PreparedRoll(
        test=test,
        fields=[*own, *extra],
        chosen=chosen,
        kept_options={f.key: options[f.key] for f in own if options[f.key] != f.default and f.key != SPEND},
        who=runner.build.name if runner else str(chosen[_WHO.key]),
        audience=joins.audience if joins else str(chosen.get(AUDIENCE.key, AUDIENCE.default)),
        joint=joint,
        joins=joins,
        part=_part(joint),
    )


def _open_test(table: Table, test_id: int) -> OpenTest:
    found = table.open_tests.prefetch_related("rolls").filter(pk=test_id).first()
    if not found:
        raise RuleError(msg("That test is over."))
    return found


def _opponent_field(table: Table, runner: Runner | None) -> Field:
    others = characters_at(table).exclude(pk=runner.character.pk if runner else 0)
    options = (
        Option("", msg("Whoever answers")),
        *([Option(str(_NO_RUNNER), msg("The GM"))] if runner else []),
        *(Option(str(character.pk), character.name) for character in others),
    )
    return choice_field(_OPPONENT, msg("Against"), "", options, seldom=True, picks_someone=True)


def _starting(table: Table, start: Value, answers: Answers) -> Joint | None:
    if start == SIMPLE:
        return None
    mode = Mode(str(start))
    return Joint(mode, read_fields(table.system.rolling.joint_fields[mode], answers), leads=mode is not Mode.OPPOSED)


def joint_of(open_test: OpenTest, runner: Runner | None = None, *, for_player: bool = False) -> Joint:
    """A player is shown a blind request as if the GM had left its terms as usual."""
    mode = Mode(open_test.mode)
    if for_player and open_test.audience == Audience.GM:
        return Joint(mode, read_fields(open_test.table.system.rolling.joint_fields[mode], {}))
    leads = runner is not None and runner.character.pk == open_test.leader_id and mode in (Mode.TEAM, Mode.EXTENDED)
    # The answers to a request may be hidden, and none of them bears on another.
    earlier = () if mode is Mode.REQUEST else tuple((roll.who, roll.result) for roll in open_test.counted_rolls)
    return Joint(mode, open_test.values, earlier, leads)


def _part(joint: Joint | None) -> Part | None:
    if not joint:
        return None
    if joint.mode is Mode.TEAM:
        return Part.LEAD if joint.leads else Part.HELP
    return {Mode.REQUEST: Part.ANSWER, Mode.OPPOSED: Part.SIDE, Mode.EXTENDED: Part.INTERVAL}[joint.mode]


def why_not_joined(open_test: OpenTest, character_id: int | None, *, is_gm: bool) -> RuleError | None:
    """`character_id` is None for a free roll, with which a GM plays someone who has no sheet."""
    if open_test.state != TestState.OPEN:
        paused = open_test.state == TestState.PAUSED
        return RuleError(msg("That test is paused.") if paused else msg("That test is over."))
    if open_test.mode == Mode.EXTENDED:
        return None if character_id == open_test.leader_id else RuleError(msg("That is another runner's test."))
    if open_test.mode == Mode.REQUEST and character_id not in open_test.asked:
        return RuleError(msg("The GM did not ask this runner."))
    if character_id is None:
        return None if is_gm else RuleError(msg("Join this test from your runner's sheet."))
    if any(roll.character_id == character_id for roll in open_test.counted_rolls):
        return RuleError(msg("This runner has already rolled for that test."))
    if open_test.asked and character_id not in (*open_test.asked, open_test.leader_id):
        return RuleError(msg("That test is against someone else."))
    return None
