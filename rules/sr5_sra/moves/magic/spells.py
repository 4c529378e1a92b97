"""Casting a spell or threading a complex form (SR5-MAG-1 to 4, SR5-MTX-6, SRA-CBT-2, SRA-SPD-11 and 13)."""

import re
from collections.abc import Iterator, Sequence

from rules.core.entries import SUBJECT
from rules.core.fields import Field, Option, Values, choice_field, number_field, switch_field
from rules.core.moves import Ask, Check
from rules.core.possessions import Possession
from rules.core.rolls import SPEND
from rules.core.run import Answer, Run
from rules.core.sheet import Sheet
from rules.core.sustaining import SUSTAINED, has_ended
from rules.core.targeting import TARGET, area_fields, patient_field, target_field, targets_in, without_target
from rules.core.temporary import leave_effect
from rules.core.terms import Term, Total
from rules.core.text import Label, msg
from rules.core.turns import COMPLEX, SIMPLE
from rules.core.typed import alphabetical
from rules.fifth.condition import STABLE, TREATED, is_alive
from rules.fifth.moves import care, counterspelling, drain, phases
from rules.fifth.moves.arms import Strike
from rules.fifth.moves.attack import land, scatter
from rules.fifth.moves.damage import finish, soak, track_picked
from rules.fifth.moves.drain import MAGIC, RESONANCE, Gift
from rules.fifth.moves.style import Style

SUSTAINING = -2
AREA_THRESHOLD = 3
HEAL, STABILIZE = "heal", "stabilize"
_ONLY_THE_LIVING = msg("This spell works only on the living.")
_RECKLESS_DRAIN = 3
_AREA_SCATTER_DICE = 2
_AGAINST_SPELLS = "test:resist-spells"
_ALL_HITS = "indirect-counts-all-hits"


def cast(style: Style, run: Run) -> None:
    _cast(style, run, run.keep("spell", Possession, lambda: run.possession), is_improvised=False)


def improvise(style: Style, run: Run) -> None:
    """The argument is the kind."""
    catalogue, name = run.system.content.catalogue, msg("Improvise")

    def ask() -> Ask:
        known = {item.entry.replaces or item.entry.id for item in run.sheet().build.possessions.values()}
        entries = (e for e in catalogue.values() if e.kind == run.argument and e.id not in known and not e.subject)
        options = [Option(entry.id, entry.label) for entry in sorted(entries, key=lambda e: alphabetical(e.label))]
        field = choice_field("entry", msg("Which one"), "", options, required=False)
        return Ask(name, lambda v: Check(msg("Go on"), barred="" if v["entry"] else msg("Pick one.")), [field])

    spell = Possession(entry=catalogue[run.step("pick", run.actor, ask).text("entry")])
    _cast(style, run, spell, is_improvised=True)


def _gift(spell: Possession) -> Gift:
    return RESONANCE if spell.entry.kind == "complex-form" else MAGIC


def _keywords(spell: Possession) -> set[str]:
    return {word.strip().casefold() for word in spell.entry.stats.get("keywords", "").split(",")}


def _is_area(spell: Possession) -> bool:
    return "(A)" in spell.entry.stats.get("reach_of", "")


def _toll(spell: Possession, values: Values) -> Total:
    code = spell.entry.stats.get("drain") or spell.entry.stats.get("fading", "")
    modifier = re.search(r"[+-]\d+", code)
    terms = (
        Term(spell.label, int(modifier[0]) if modifier else 0, "SR5-MAG-4"),
        Term(msg("Cast as a Simple action"), _RECKLESS_DRAIN * bool(values.get("reckless")), "SR5-MAG-1"),
    )
    return drain.at_least_two(Total.of(Term(_gift(spell).strength, int(values["force"]))).plus(terms))


def _fields(run: Run, spell: Possession, usual: int, most: int) -> Iterator[Field]:
    yield number_field("force", _gift(spell).strength, max(1, usual), 1, max(1, most))
    grants, is_combat = spell.entry.stats.get("grants", ""), "harm" in spell.entry.stats
    if is_combat or _is_resisted(spell):
        yield from area_fields(run) if _is_area(spell) else [target_field(run, msg("Nobody: just roll"))]
    elif grants in (HEAL, STABILIZE):
        yield patient_field(run, msg("Myself"), care.is_dying if grants == STABILIZE else None)
    elif grants:
        yield target_field(run, msg("Myself"), remembers=False)
    if _gift(spell) is MAGIC:
        yield switch_field("reckless", msg("As a Simple action, for 3 more drain"), seldom=True)


def _is_resisted(spell: Possession) -> bool:
    return spell.entry.stats.get("grants", "").startswith("-") or "mental" in _keywords(spell)


def _takes_no_hold(spell: Possession, subject: Sheet) -> bool:
    return (spell.entry.stats.get("type") == "Mana" or spell.entry.category == "Health") and not is_alive(subject)


def _why_futile(run: Run, spell: Possession, values: Values) -> Label:
    """Of a spell that is meant to help."""
    if not (grants := spell.entry.stats.get("grants")) or _is_resisted(spell):
        return ""
    subject = run.sheet(int(values.get(TARGET, 0)) or run.actor)
    if grants in (HEAL, STABILIZE):
        return care.why_not_healed(subject) if grants == HEAL else care.why_not_stabilized(subject)
    return _ONLY_THE_LIVING if _takes_no_hold(spell, subject) else ""


def _ask(style: Style, run: Run, spell: Possession, *, is_improvised: bool) -> Ask:
    gift = _gift(spell)
    rating = style.value(run.sheet(), gift.attribute)

    def check(values: Values) -> Check:
        force, size = int(values["force"]), SIMPLE if values.get("reckless") else COMPLEX
        options = {"attribute": style.attribute_key(gift.attribute)}
        skill, sort = ("spellcasting", spell.entry.category) if gift is MAGIC else ("software", "complex form")
        return Check(
            spell.label,
            style.test(skill),
            concerns=(skill, sort, f"{sort} spell", spell.entry.name),
            options=options | ({SPEND: f"improvise:{force}"} if is_improvised and rating > 1 else {}),
            bar=(Term(gift.strength, force, "SR5-MAG-1"),),
            threshold=AREA_THRESHOLD * ("indirect" in _keywords(spell) and _is_area(spell)),
            notes=(
                *(without_target(run, values) if "harm" in spell.entry.stats else ()),
                *drain.forecast(style, run, gift, _toll(spell, values).value),
                msg("It is physical with more than %(rating)s hits, else stun.", rating=rating),
                *phases.warnings(run, size, attacks="harm" in spell.entry.stats),
            ),
            barred=msg("This runner's Magic or Resonance is too low.")
            if rating < 1 + is_improvised
            else _why_futile(run, spell, values),
        )

    usual, most = (rating // 2, rating // 2) if is_improvised else (rating, 2 * rating)
    return Ask(spell.label, check, list(_fields(run, spell, usual, most)))


def _cast(style: Style, run: Run, spell: Possession, *, is_improvised: bool) -> None:
    run.title(lambda: spell.label)
    gift = _gift(spell)
    casting = run.step("cast", run.actor, lambda: _ask(style, run, spell, is_improvised=is_improvised))
    rating, is_combat = drain.rating_of(style, run, gift), "harm" in spell.entry.stats
    phases.act(run, SIMPLE if casting.number("reckless") else COMPLEX, attacks=is_combat)
    chosen = Total.of(Term(gift.strength, casting.number("force")))
    force = run.number("force", gift.strength, chosen.plus([Term(msg("More power"), int(casting.spent("more-power")))]))
    if not casting.hits:
        run.note(msg("It fails."))
    elif not is_combat:
        _other(style, run, spell, casting, force)
    elif "indirect" in _keywords(spell):
        _indirect(style, run, spell, casting, force)
    else:
        _direct(style, run, spell, casting)
    drain.suffer(style, run, gift, _toll(spell, casting.values), is_physical=casting.hits > rating)


def _net_hits(
    style: Style, run: Run, spell: Possession, target: int, casting: Answer, attributes: Sequence[str]
) -> int:
    if not run.is_answered("resist") and run.keep("lifeless", bool, lambda: _takes_no_hold(spell, run.sheet(target))):
        run.note(_ONLY_THE_LIVING)
        return 0
    resisted = counterspelling.resist(style, run, target, attributes, _AGAINST_SPELLS)
    net = run.number("net", msg("Net hits"), style.compare(casting, resisted))
    if net <= 0:
        run.note(msg("Resisted."), "good")
    return net


def _direct(style: Style, run: Run, spell: Possession, casting: Answer) -> None:
    stats = spell.entry.stats
    resister = "WIL" if stats.get("type") == "Mana" else "BOD"
    for target in targets_in(casting.values):
        with run.against(target):
            if (net := _net_hits(style, run, spell, target, casting, [resister])) > 0:
                finish(style, run, target, track_picked(run, is_stun=stats["harm"] == "S"), net)


def _indirect(style: Style, run: Run, spell: Possession, casting: Answer, force: int) -> None:
    base = Total.of(Term(msg("Force"), force, "SR5-MAG-3"))
    strike = Strike(base, Total.of(Term(msg("AP: Force"), -force, "SR5-MAG-3")), spell.entry.stats["harm"] == "S")
    all_hits = Term(msg("All hits"), casting.hits, "SR5-HR-7", _ALL_HITS) if _ALL_HITS in run.rules.changes else None
    if _is_area(spell):
        off, net = scatter(run, casting, _AREA_SCATTER_DICE, AREA_THRESHOLD), casting.hits - AREA_THRESHOLD
        run.note(msg("Its radius is %(metres)s m.", metres=force))
        damage = base.plus([all_hits or Term(msg("Net hits"), net)] if net >= 0 else [])
        for target in targets_in(casting.values) if off <= force else ():
            with run.against(target):
                soak(style, run, target, strike, damage)
        return
    for target in targets_in(casting.values):
        with run.against(target):
            _dodged(style, run, target, strike, casting, all_hits)


def _dodged(style: Style, run: Run, target: int, strike: Strike, casting: Answer, all_hits: Term | None) -> None:
    answer = counterspelling.dodge(style, run, target, strike)
    net = style.compare(casting, answer)
    land(style, run, target, strike, net if net.value else None, all_hits)


def _is_held_for_free(sheet: Sheet, spell: Possession, force: int) -> bool:
    """Focused Concentration and a sustaining focus each hold one, up to their rating."""
    able = ("quality.focused-concentration", f"focus.sustaining-focus-{spell.entry.category.casefold()}")
    owned = sheet.build.possessions.values()
    holders = sorted(i.rating for i in owned if (i.entry.replaces or i.entry.id) in able and i.active and i.bonded)
    for held in (item.rating for item in owned if item.sustained and not item.active):
        if taken := next((rating for rating in holders if rating >= held), 0):
            holders.remove(taken)
    return any(rating >= force for rating in holders)


def _other(style: Style, run: Run, spell: Possession, casting: Answer, force: int) -> None:
    grants = spell.entry.stats.get("grants", "")
    if spell.entry.stats.get("duration", "").casefold() == "sustained":
        held = run.keep("held", bool, lambda: _is_held_for_free(run.sheet(), spell, force))
        penalty = {"tests": SUSTAINING}
        leave_effect(run, SUSTAINED, run.actor, spell.entry.label, penalty, rating=force, sustained=True, off=held)
        if held:
            run.note(msg("Concentration or a focus holds it, so it costs no dice."), "good")
    resisters = ("WIL", "LOG") if spell.entry.stats.get("type") == "Mana" else ("INT", "LOG")
    for target in targets_in(casting.values) or [run.actor] * bool(grants and not _is_resisted(spell)):
        with run.against(target):
            hits = _net_hits(style, run, spell, target, casting, resisters) if _is_resisted(spell) else casting.hits
            if hits > 0 and grants:
                _grant(style, run, spell, target, hits)


def _grant(style: Style, run: Run, spell: Possession, target: int, hits: int) -> None:
    grants = spell.entry.stats["grants"]
    if grants == HEAL:
        care.mend(run, target, "physical", Total.of(Term(msg("Hits"), hits)))
        run.remember("treated", target, {TREATED: True})
    elif grants == STABILIZE:
        run.remember("stable", target, {STABLE: True})
        run.note(msg("Stabilized."), "good")
    elif has_ended(run) and not run.has_applied(f"granted-{target}"):
        run.note(msg("The spell has ended already."))
    else:
        effects = {}
        for sign, name, halved in re.findall(r"([+-])([^,/\s]+)(/2)?", grants):
            name = style.defence if name == "defence" else name.replace(SUBJECT, spell.subject)
            effects[name] = int(f"{sign}{hits // 2 if halved else hits}")
        leave_effect(run, f"granted-{target}", target, spell.entry.label, effects, group=spell.entry.name)
