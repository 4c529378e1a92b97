"""Casting a spell, and what it does (SR3-MAG, HR-14, HR-30, HR-31)."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rules.common.phases import phase_warnings
from rules.core.build import Build
from rules.core.fields import Field, Value, Values, number_field, one_of
from rules.core.harm import BEYOND_HELP, heal, is_dead
from rules.core.magazines import fewer
from rules.core.moves import Ask, Check
from rules.core.run import Answer, Run
from rules.core.sheet import Sheet
from rules.core.sustaining import HOLDS, has_ended
from rules.core.targeting import area_fields, patient_field, target_field, targets_in, without_target
from rules.core.temporary import leave_effect
from rules.core.terms import Term, Total
from rules.core.text import Label, msg
from rules.core.turns import COMPLEX
from rules.sr3 import foci
from rules.sr3.actions import DRAIN, SPELLS
from rules.sr3.condition import CODES, LEVELS, level_of
from rules.sr3.moves import care, phases, spell_defence, wounds
from rules.sr3.moves.checks import COVER, VISIBILITY, base, halved
from rules.sr3.moves.drain import Drain, as_resisted, drain_of, resist_drain
from rules.sr3.terms import UNIVERSAL, distance_field, distance_term
from rules.sr3.weapons import Code

CAPPED, ONE_REFLEXES = "force-caps-successes", "single-increase-reflexes"
_HELPFUL = ("heal", "attribute", "reflexes", "combat-pool", "armour")
_RESISTED = ("WIL", "BOD")
_SUSTAINING, _HELD = 2, "held-by"


@dataclass(frozen=True, slots=True)
class Spell:
    name: Label
    category: str
    subject: str
    stats: dict[str, str]
    drain_rule: str

    def stat(self, key: str) -> str:
        return self.stats.get(key, "")

    @property
    def grants(self) -> str:
        return self.stat("grants").partition(" ")[0]

    @property
    def is_helpful(self) -> bool:
        return self.grants in _HELPFUL

    @property
    def is_elemental(self) -> bool:
        return "Elemental" in self.stat("keywords")


def _spell(run: Run) -> Spell:
    item = run.possession
    entry = run.system.ruled(item.entry, run.rules)
    # Without the Force that it was learnt at, since it may be cast at less.
    name = entry.label if entry is not item.entry else item.model_copy(update={"rating": 0}).label
    return Spell(
        name, entry.category.casefold(), item.subject, dict(entry.stats), ONE_REFLEXES * (entry is not item.entry)
    )


def _subjects(run: Run, spell: Spell, values: Values) -> list[int]:
    return targets_in(values) or [run.actor] * spell.is_helpful


def _target_number(spell: Spell, sheet: Sheet | None, values: Values) -> Term:
    against = spell.subject if spell.stat("against") == "subject" else spell.stat("against")
    if against.isdecimal():
        return Term(msg("Base"), int(against), "SR3-MAG-1")
    if sheet and against == "essence":
        return Term(msg("10 less Essence"), 10 - sheet.figures["essence"].total.value, "SR3-MAG-1")
    if sheet and against in sheet.attributes:
        return Term(sheet.attributes[against].name, sheet.attributes[against].value, "SR3-MAG-1")
    return Term(msg("Base"), int(values.get("resistance", 4)), "SR3-MAG-1")


def _target_numbers(run: Run, spell: Spell, values: Values) -> dict[int, Term]:
    subjects = _subjects(run, spell, values)
    return {who: _target_number(spell, run.sheet(who), values) for who in subjects} or {
        0: _target_number(spell, None, values)
    }


def _level(run: Run, spell: Spell, values: Values) -> int:
    if spell.grants == "heal":
        return max(1, level_of(run.sheet(_subjects(run, spell, values)[0]).tracks["physical"].filled))
    return CODES.index(str(values.get("level", "M")))


def _drain(run: Run, spell: Spell, values: Values) -> Drain:
    force, level = int(values["force"]), _level(run, spell, values)
    return drain_of(run.sheet(), spell.stat("drain") or "(M)", force, level, spell.name, spell.drain_rule)


def _fields(run: Run, spell: Spell) -> Iterator[Field]:
    force = max(1, run.possession.rating)
    yield number_field("force", msg("Force"), force, 1, force)
    yield from _holder_field(run, spell, force)
    if "DL" in spell.stat("drain") and spell.grants != "heal":
        yield replace(one_of("level", msg("Damage level"), dict(zip(CODES[1:], LEVELS[1:], strict=True))), default="M")
    if "Area" in spell.stat("keywords"):
        yield from area_fields(run)
    elif spell.grants == "heal":
        yield patient_field(run, msg("The caster"))
    else:
        yield target_field(
            run, msg("The caster") if spell.is_helpful else msg("No target"), remembers=not spell.is_helpful
        )
    if not spell.is_helpful and not spell.stat("against").isdecimal():
        hint = msg("Its attribute, or for an object 3, 5, 8 or 10, from natural to highly processed.")
        yield number_field("resistance", msg("Target number, with no target"), 4, 2, 30, help=hint, seldom=True)
    if "Touch" not in spell.stat("keywords"):
        if run.rules.on(UNIVERSAL):
            yield distance_field()
        yield from (COVER.field(), VISIBILITY.field())


def _holder_field(run: Run, spell: Spell, force: int) -> Iterator[Field]:
    if spell.stat("duration") == "Sustained" and (free := foci.free_to_hold(run.sheet().build)):
        names = {"caster": msg("The caster"), **{key: item.label for key, item in free.items()}}
        usual = next((key for key, item in free.items() if item.rating >= force and spell.is_helpful), "caster")
        yield replace(one_of(_HELD, msg("Sustained by"), names), default=usual)


def _why_barred(run: Run, spell: Spell, values: Values) -> Label:
    sheet = run.sheet()
    for subject in map(run.sheet, _subjects(run, spell, values) * spell.is_helpful):
        if spell.grants == "heal" and (why := care.why_not_healed(subject)):
            return why
        if is_dead(subject):
            return BEYOND_HELP
    holder = sheet.build.possessions.get(str(values.get(_HELD)))
    if holder and holder.rating < int(values["force"]):
        return msg("%(focus)s holds a spell of Force %(force)s at most.", focus=holder.label, force=holder.rating)
    return ""


def _for_foci(run: Run, spell: Spell) -> dict[str, Value]:
    known = run.sheet().build.possessions.get(run.argument)
    return {"category": spell.category, **({"spell": known.entry.name.casefold()} if known else {})}


def _notes(run: Run, spell: Spell, values: Values) -> Iterator[Label]:
    sheet, drain = run.sheet(), _drain(run, spell, values)
    test = run.system.prepare(sheet, DRAIN, {foci.FOCI: "none"}, Check("", bar=drain.power.terms).joint)
    yield from without_target(run, values) if spell.stat("harm") else ()
    code = Code(as_resisted(drain.power).value, drain.level, drain.is_stun).text
    yield msg("Drain is %(code)s, resisted with %(dice)s and the Spell Pool.", code=code, dice=test.notation)
    if foci.draw(sheet, "resist-drain", _for_foci(run, spell)).marks:
        yield msg("Focus dice that the casting does not take are added to that.")
    if "Area" in spell.stat("keywords"):
        yield msg("It fills a radius of %(metres)s m.", metres=sheet.attributes["MAG"].value)
    yield from phase_warnings(run.sheet(), COMPLEX)


def _ask(run: Run) -> Ask:
    spell, sheet, known_as = _spell(run), run.sheet(), run.possession.entry.name

    def check(values: Values) -> Check:
        cap = int(values["force"]) * run.rules.on(CAPPED)
        return Check(
            spell.name,
            "skill:sorcery",
            _for_foci(run, spell) | {"cap": cap},
            concerns=("spellcasting", spell.category, f"{spell.category} spell", known_as),
            dice=tuple(sheet.bonuses.terms(f"spells:{spell.category}")),
            # Against several, the dice are thrown for the hardest, and each reads them at its own number.
            bar=(max(_target_numbers(run, spell, values).values(), key=lambda term: term.value),),
            adjustments=(
                COVER.term(values),
                VISIBILITY.term(values),
                distance_term(sheet, int(values.get("metres", 0))),
            ),
            notes=tuple(_notes(run, spell, values)),
            barred=_why_barred(run, spell, values),
        )

    return Ask(spell.name, check, list(_fields(run, spell)))


def cast(run: Run) -> None:
    casting = run.step("cast", run.actor, lambda: _ask(run))
    spell, force = run.keep("spell", Spell, lambda: _spell(run)), casting.number("force")
    run.title(lambda: msg("%(name)s, Force %(force)s", name=spell.name, force=force))
    drain = run.keep("drain", Drain, lambda: _drain(run, spell, casting.values))
    numbers = run.keep("numbers", dict[int, Term], lambda: _target_numbers(run, spell, casting.values))
    hardest = max(int(term.value) for term in numbers.values())
    penalty = run.keep("penalty", int, lambda: _SUSTAINING + run.sheet().bonuses.total("sustaining"))
    phases.act(run, COMPLEX)
    if expended := casting.text(foci.EXPEND):
        _use_up(run, expended)
    subjects = _subjects(run, spell, casting.values)
    scored = {who: _scored(casting, hardest - int(numbers[who].value)) for who in subjects}
    with run.branch(""):
        cancelled = {} if spell.is_helpful else spell_defence.cancelled(run, scored, force)
        for who in subjects:
            with run.against(who):
                _affect(run, who, spell, casting, Total.of(scored[who]).plus(cancelled.get(who, ())))
    if spell.stat("duration") == "Sustained" and casting.hits:
        _sustain(run, spell, casting, penalty)
    with run.branch("drain"):
        run.heading(run.actor)
        options = {**_for_foci(run, spell), **foci.after(casting.result.test if casting.result else None)}
        resist_drain(run, drain, options, is_botched=bool(casting.mishap))


def _use_up(run: Run, key: str) -> None:
    def without_it(sheet: Sheet) -> Build:
        return fewer(sheet.build, key, 1) if key in sheet.build.possessions else sheet.build

    run.change("expended", run.actor, without_it, msg("uses up an expendable focus"))


def _sustain(run: Run, spell: Spell, casting: Answer, penalty: int) -> None:
    is_held = casting.text(_HELD) not in ("", "caster")
    effects = {} if is_held else {"tn_all": penalty}
    leave_effect(run, "sustained", run.actor, spell.name, effects, rating=casting.number("force"), sustained=True)
    if is_held:
        run.remember("held", run.actor, {HOLDS + casting.text(_HELD): f"{run.card.token}-sustained"})
        run.note(msg("A focus holds it, so it adds nothing to target numbers."))


def _scored(casting: Answer, easier_by: int) -> Term:
    """Its successes at a target number that is this much lower than the one it was rolled at."""
    more = 0
    if casting.result and easier_by:
        test, dice = casting.result.test, casting.result.outcome.dice
        target, cap = int(test.parameters["target"]), int(test.parameters["cap"])
        more = sum(max(2, target - easier_by) <= die.face < target for die in dice if not die.added)
        more = min(more, max(0, cap - casting.hits)) if cap else more
    return Term(
        msg("Sorcery"),
        casting.hits + more,
        "SR3-MAG-1",
        CAPPED * bool(casting.result and casting.result.test.parameters["cap"]),
    )


def _affect(run: Run, who: int, spell: Spell, casting: Answer, margin: Total) -> None:
    force, level = casting.number("force"), Total.of(wounds.level_term(CODES.index(casting.text("level") or "M")))
    is_stun = spell.stat("harm") == "Stun"
    if spell.is_elemental:
        blow = wounds.Blow(Total.of(Term(msg("Force"), force, "SR3-MAG-2")), level, is_stun, wounds.HALF_IMPACT)
        wounds.hit_from_afar(run, who, blow, Term(msg("Sorcery"), run.number("through", msg("Successes"), margin)))
        return
    if margin.value > 0 and spell.stat("against") in _RESISTED and not spell.is_helpful:
        if wounds.is_past_harm(run, who):
            return
        check = Check(
            msg("Resist the spell"),
            SPELLS,
            {"attribute": spell.stat("against")},
            bar=base(force, "SR3-MAG-2", msg("Force")),
        )
        answer = run.step("resist", who, lambda: Ask(check.name, lambda _: check, reacts=True))
        margin = margin.plus([Term(check.name, -answer.hits, "SR3-MAG-2")])
    if (net := run.number("net", msg("Net successes"), margin)) <= 0:
        run.note(msg("The spell has no effect."))
    elif spell.stat("harm"):
        wounds.wound(run, who, wounds.staged(level, net, msg("Net successes"), "SR3-MAG-2"), is_stun=is_stun)
    elif spell.grants == "heal":
        hurt = run.keep("hurt", int, lambda: run.sheet(who).tracks["physical"].filled)
        heal(run, who, "physical", min(net, force, hurt))
    elif not spell.grants:
        run.note(msg("It works. The GM says what it does."), "good")
    elif not run.has_applied(f"granted-{who}") and has_ended(run):
        run.note(msg("The spell has ended already."))
    elif any((effects := _effects(run, spell, net, force)).values()):
        leave_effect(run, f"granted-{who}", who, spell.name, effects)
    else:
        run.note(msg("That is too few successes to give anything."))


def _effects(run: Run, spell: Spell, net: int, force: int) -> dict[str, int]:
    if spell.grants == "reflexes":
        fixed = spell.stat("grants").partition(" ")[2]
        scaled = Term(
            msg("One for each 2 successes, 3 at most"), min(3, halved(net)), "HR-31", run.rules.changed(ONE_REFLEXES)
        )
        total = Total.of(Term(spell.name, int(fixed), "HR-31") if fixed else scaled)
        return {"initiative_dice": run.number("dice", msg("More initiative dice"), total)}
    return {
        "attribute": {f"attribute:{spell.subject}": min(force, halved(net))},
        "combat-pool": {"pool:combat": min(force, halved(net))},
        "armour": {"armour": force},
        "confusion": {"tn_all": min(force, net)},
    }[spell.grants]
