"""Puts the parts of a save together as an SR5 runner."""

from dataclasses import replace

from rules.engine.base import limits
from rules.engine.catalogue.entry_checks import target_names
from rules.engine.character.build import PLAY, Build
from rules.engine.content.library import Pack
from rules.engine.system import ruleset_of
from rules.files.character.loaded import LibraryFor, LoadedCharacter, core_library
from rules.files.chummer import body, story
from rules.files.chummer.drafts.unfinished import UnfinishedSave
from rules.files.chummer.effects.improvements import Improvements
from rules.files.chummer.goods.belongings import Belongings
from rules.files.chummer.goods.items import ItemMaker
from rules.files.chummer.goods.powers import Powers, with_way_discounts
from rules.files.chummer.house_rules import house_rules_for
from rules.files.chummer.remainders import reconciled
from rules.files.chummer.save.container import open_save
from rules.files.chummer.save.node import clipped
from rules.files.chummer.save.prose import prose
from rules.files.chummer.save.tally import Tally
from rules.files.chummer.skills import SkillReader
from rules.sr5.sheet.talents import with_owned_talent
from rules.systems import SYSTEMS


def read_chummer(content: bytes, library_for: LibraryFor = core_library, *, as_draft: bool = False) -> LoadedCharacter:
    """A metatype or skill that the library lacks is among the result's rules, as a custom one.

    With `as_draft`, a save that is still being built comes as a draft. A finished one is in play either way.
    """
    save, system = open_save(content), SYSTEMS["sr5"]
    rules = ruleset_of(system, library=library_for(system))
    tally = Tally(target_names(system, rules))
    improvements, rows = Improvements(rules.library, save), body.attribute_rows(save)
    metatype = body.metatype_of(rules.library, save, rows, improvements, tally)
    skills = SkillReader(rules.library, save, improvements, tally)
    own_metatypes = {metatype.key: metatype} if metatype != rules.metatypes.get(metatype.key) else {}
    rules = rules.adding(Pack(skills=skills.definitions, metatypes=own_metatypes))
    edge = body.edge_spent(save, improvements)
    build = Build(
        system=system.key,
        metatype=metatype.key,
        name=save.line("alias", "name"),
        concept=clipped(" ".join(prose(save, "concept").partition("\n")[0].split())),
        stage=PLAY,
        attributes={key: body.natural(row, improvements) for key, row in rows.items()},
        skills=skills.skills,
        choices=body.choices_of(rules.library, save, improvements, tally),
        spent={"EDG": edge} if edge else {},
        karma=save.whole("karma", -limits.KARMA, limits.KARMA),
        nuyen=story.in_cents(save.number("nuyen")),
    )
    bare = system.sheet(build, rules)
    is_unfinished = not save.flag("created")
    maker = ItemMaker(bare, improvements, Powers(bare, improvements), tally, keeps_prices=as_draft and is_unfinished)
    belongings = Belongings(save, maker, body.book_tradition(rules.library, save))
    build = with_owned_talent(replace(build, possessions=belongings.possessions))
    sheet = system.sheet(build, rules)
    build = reconciled(replace(build, possessions=with_way_discounts(sheet)), rules, save, rows, tally)
    rules = rules.updated(house_rules_for(build))
    unfinished, budgets = UnfinishedSave(save, rows, improvements, skills, belongings.sources, tally), {}
    if is_unfinished and as_draft:
        build, own_rules = unfinished.as_draft(build, rules)
        budgets, rules = dict(unfinished.budgets(build, rules)), own_rules
    elif is_unfinished:
        build = unfinished.in_play(build, rules)
    for track in ("stun", "physical"):
        if boxes := save.whole(f"{track}cmfilled", 0, limits.DAMAGE):
            build = system.damaged(system.sheet(build, rules), track, boxes)
    text, portrait, ledger = story.story_of(save, tally), story.portrait_of(save, tally), story.expenses_of(save, tally)
    return LoadedCharacter(
        system,
        build,
        rules,
        text,
        portrait=portrait,
        ledger=ledger,
        report=tally.report(),
        is_unfinished=is_unfinished,
        budgets=budgets,
    )
