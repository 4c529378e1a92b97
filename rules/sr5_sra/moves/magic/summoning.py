"""Summoning a spirit or compiling a sprite, and the adept powers that are switched on by a roll (SR5-MAG-5)."""

from dataclasses import replace

from rules.core.build import Build
from rules.core.fields import Field, Option, Values, choice_field, number_field
from rules.core.harm import cannot_act
from rules.core.magazines import fewer
from rules.core.moves import Ask, Check
from rules.core.possessions import Possession
from rules.core.run import Run
from rules.core.sheet import Sheet
from rules.core.temporary import leave_effect
from rules.core.terms import Term, Total
from rules.core.text import Label, msg, plural
from rules.core.turns import COMPLEX, SIMPLE
from rules.fifth.moves import drain, phases
from rules.fifth.moves.drain import MAGIC, RESONANCE
from rules.fifth.moves.style import Style
from rules.fifth.spirits import spirit_figures

BOOSTS = ("power.attribute-boost", "power.adrenaline-boost")
_ADRENALINE = 2


def summon(style: Style, run: Run) -> None:
    """The argument is the kind."""
    kind, catalogue = run.argument, run.system.content.catalogue
    gift, skill = (RESONANCE, "compiling") if kind == "sprite" else (MAGIC, "summoning")
    name = msg("Compile a sprite") if gift is RESONANCE else msg("Summon a spirit")

    def ask() -> Ask:
        rating = style.value(run.sheet(), gift.attribute)
        sorts = [
            Option(e.id, e.label) for e in catalogue.values() if e.kind == ("sprite" if gift is RESONANCE else "spirit")
        ]

        def check(values: Values) -> Check:
            force = int(values["force"])
            rule: Label = msg("%(toll)s is twice its hits, at least 2, and stun.", toll=gift.toll)
            if force > rating:
                rule = msg("%(toll)s is twice its hits, at least 2, and physical.", toll=gift.toll)
            notes = (rule, *phases.warnings(run, COMPLEX))
            concerns, limit = (skill, catalogue[str(values["sort"])].name), Term(gift.strength, force, "SR5-MAG-5")
            return Check(name, style.test(skill), concerns=concerns, bar=(limit,), notes=notes)

        force = number_field("force", gift.strength, max(1, rating), 1, max(1, 2 * rating))
        return Ask(name, check, [choice_field("sort", msg("Which one"), sorts[0].value, sorts), force])

    call = run.step("call", run.actor, ask)
    run.title(lambda: name)
    rating, force, entry = drain.rating_of(style, run, gift), call.number("force"), catalogue[call.text("sort")]
    phases.act(run, COMPLEX)
    struggle = run.opposition("struggle", entry.label, style.free_options(force))
    margin = style.compare(call, struggle)
    services = run.number("services", msg("Services"), margin.at_least(0, msg("It stops at 0")))
    if services > 0:
        servant = Possession(entry=entry, rating=force + call.spent("more-power"), quantity=services, bonded=False)
        label = plural(
            "is owed %(count)s service by %(name)s",
            "is owed %(count)s services by %(name)s",
            services,
            name=servant.label,
        )
        run.change("servant", run.actor, lambda s: _with(s, run.card.token, servant), label, services, tone="good")
    else:
        run.note(msg("Nothing comes."))
    toll = drain.at_least_two(Total.of(Term(msg("Twice its hits"), 2 * struggle.hits, "SR5-MAG-5")))
    drain.suffer(style, run, gift, toll, is_physical=force > rating)


def _with(sheet: Sheet, key: str, servant: Possession) -> Build:
    """There is one unbound servant at a time."""
    owned = sheet.build.possessions.items()
    kept = {k: item for k, item in owned if item.bonded or item.entry.kind != servant.entry.kind}
    return replace(sheet.build, possessions=kept | {key: servant})


def boost(style: Style, run: Run) -> None:
    def as_lent() -> Possession:
        return run.sheet().bonuses.as_lent({run.argument: run.possession})[run.argument]

    power = run.keep("power", Possession, as_lent)
    run.title(lambda: power.label)
    level, notes = max(1, power.rating), tuple(drain.forecast(style, run, MAGIC, max(1, power.rating)))
    notes += cannot_act(run.sheet())
    if power.subject:

        def check(values: Values) -> Check:
            more = [Term(power.label, level)]
            return replace(style.unskilled(run.sheet(), power.label, ["MAG"], values, more=more), notes=notes)

        hits = run.step("boost", run.actor, lambda: Ask(power.label, check)).hits
        phases.act(run, SIMPLE)
        effects, turns = {f"attribute:{power.subject}": hits}, 2 * hits
    else:
        run.step("boost", run.actor, lambda: Ask(power.label, lambda _: Check(msg("Switch it on"), notes=notes)))
        effects, turns = {"initiative": _ADRENALINE * level}, 1
    if turns:
        leave_effect(run, "boosted", run.actor, power.entry.label, effects, turns=turns, group=power.entry.name)
    drain.suffer(style, run, MAGIC, Total.of(Term(msg("Level"), level)), is_physical=False)


def service(style: Style, run: Run) -> None:
    servant = run.keep("servant", Possession, lambda: run.possession)
    run.title(lambda: servant.label)
    what = Field(key="what", label=msg("What it does"), type="text", default="")
    notes = (*spirit_figures(servant), *cannot_act(run.sheet()))
    answer = run.step(
        "ask", run.actor, lambda: Ask(servant.label, lambda _: Check(msg("Use a service"), notes=notes), [what])
    )
    if answer.text("what"):
        run.note(answer.text("what"))
    label = plural("has %(count)s service left", "has %(count)s services left", servant.quantity - 1)
    run.change("used", run.actor, lambda sheet: fewer(sheet.build, run.argument, 1), label)
