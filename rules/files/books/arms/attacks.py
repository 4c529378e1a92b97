"""The figures of an attack, for a weapon and for any other record that brings one."""

import re

from rules.engine.base.parsing import fold
from rules.engine.base.schema import read_schema
from rules.engine.base.text import msg
from rules.engine.catalogue.definition_checks import key_for
from rules.engine.content.entries import Effect, Entry, Included
from rules.files.books.arms.sorts import category_for, fires, range_named
from rules.files.books.arms.stats import set_stat
from rules.files.books.contents import contents_of
from rules.files.books.grants import as_included, filled, include, include_or_tell, included
from rules.files.books.reading import Draft, Reading
from rules.files.books.source.records import Record, Records
from rules.files.chummer.goods.figures import WEAPON_SORTS
from rules.files.chummer.save.node import Node
from rules.sr5_sra.content.possession_kinds import DAMAGE
from rules.sr5_sra.sheet.weapons import EITHER_SPECIALIZATION

WEAPONS, ACCESSORIES = "weapons/weapons", "weapons/accessories"
SIGHT = "sight"
_OF_THE_LOAD = ("grenade", "missile", "torpedo")
_BLAST = re.compile(r" ?\((?:(-\d{1,2}/m)|(\d{1,3}) ?m radius)\)", re.IGNORECASE)
_SPECIALIZATIONS = {
    "cyber implants": "cyber-implants",
    "holdouts": "hold-outs",
    "missile launchers": "rocket launchers",
    "shields": "shield",
    "batons": "clubs",
}
_ROLLED_ITSELF = ("implant", "armour", "gear", "ammunition", "quality")


def read_attack(draft: Draft, weapon: Node, reading: Reading) -> None:
    """Gives the entry the skill and the figures of that weapon."""
    _read_skill(draft, weapon, reading)
    read_damage(draft, weapon)
    _read_accuracy(draft, weapon.line("accuracy"))
    for key, tag in (("modes", "mode"), ("recoil", "rc"), ("reach", "reach"), ("conceal", "conceal")):
        set_stat(draft, key, weapon.line(tag))
    # Of several magazines, one is fired from at a time.
    ammo, magazines = weapon.line("ammo"), weapon.whole("ammoslots", 0, 99)
    ammo = f"{ammo}x{magazines}" if magazines > 1 and ammo.endswith(")") else ammo
    set_stat(draft, "ammo", re.sub(r"^(\d)x(\d+\(\w+\))", r"\2x\1", ammo))
    if weapon.word("type") == "ranged" or draft.fields["skill"] == "throwing-weapons":
        _read_range(draft, weapon, reading)
    if weapon.has("singleshot") or weapon.has("shortburst"):
        rounds = {"single": weapon.line("singleshot") or "1", "burst": weapon.line("shortburst") or "3"}
        draft.by_hand.append(msg("a single shot uses %(single)s rounds, and a burst %(burst)s", **rounds))


def _read_skill(draft: Draft, weapon: Node, reading: Reading) -> None:
    sort = weapon.word("category")
    if sort == "underbarrel weapons":
        sort = weapon.word("ammocategory", "useskillspec", "range")
    usual = "throwing-weapons" if weapon.word("type") == "ranged" else "unarmed-combat"
    skills, skill = reading.core.skills, key_for(weapon.line("useskill"))
    if skill not in skills or skills[skill].is_group:
        skill = WEAPON_SORTS[sort][1] if sort in WEAPON_SORTS else usual
    written = weapon.line("useskillspec", "spec").lower()
    if skills[skill].named:
        shared = sort if sort in ("flamethrowers", "laser weapons") else ""
        draft.fields["skill"] = f"{skill}:{fold(_SPECIALIZATIONS.get(written, written) or shared or weapon.name)}"
        return
    written = written or (sort if sort in WEAPON_SORTS else "")
    if skill == "throwing-weapons" and written == "blades":
        written = "throwing knives"
    names = (_SPECIALIZATIONS.get(name, name) for name in (written, weapon.line("spec2").lower()) if name)
    draft.fields |= {"skill": skill, "specialization": EITHER_SPECIALIZATION.join(dict.fromkeys(names))}


def plain_damage(written: str) -> str:
    return re.sub("[{}]", "", re.sub(r"^\{(\w+)\}", r"(\1)", written))


def read_damage(draft: Draft, weapon: Node) -> None:
    """With its AP and blast. A launcher has none: they are those of what it fires."""
    text = "" if weapon.word("damage") in _OF_THE_LOAD else plain_damage(weapon.line("damage"))
    if blast := _BLAST.search(text):
        draft.stats["blast"] = blast[1] or f"{blast[2]} m"
        text = text.replace(blast[0], "").strip()
    if plain := re.match(DAMAGE.pattern, text):
        draft.fields["damage"] = plain[0]
        if plain[0] != text:
            draft.by_hand.append(msg("its full damage is %(damage)s", damage=text))
    elif "number(" in text:
        _read_steps(draft, text)
    else:
        set_stat(draft, "special_damage", text)
    if weapon.word("ap") not in (*_OF_THE_LOAD, "special"):
        set_stat(draft, "ap", re.sub(r"\{(\w+)\}\*0\.5", r"(\1/2)", weapon.line("ap")).replace("//", "/"))


def _steps(formula: str) -> list[tuple[str, str]]:
    """What it gains at each Strength."""
    return re.findall(r"(?:(\d)\*)?number\(\{?STR\}? >= (\d{1,2})\)", formula)


def _read_steps(draft: Draft, text: str) -> None:
    if base := re.match(r"\(STR\+\d", text):
        draft.fields["damage"] = f"{base[0]}){'S' if text.endswith('S') else 'P'}"
    for gain, least in _steps(text):
        draft.by_hand.append(msg("+%(gain)s damage from Strength %(least)s", gain=gain or "1", least=least))


def _read_accuracy(draft: Draft, text: str) -> None:
    if shifted := re.fullmatch(r"(?:physical|missile) ?([+-]\d{1,2})?", text, re.IGNORECASE):
        draft.stats["accuracy"] = "Physical"
        draft.effects += [Effect(target="weapon:accuracy", value=int(shifted[1]))] if shifted[1] else []
        return
    steps = _steps(text)
    set_stat(draft, "accuracy", text.partition("+")[0] if steps else text)
    for gain, least in steps:
        draft.by_hand.append(msg("+%(gain)s Accuracy from Strength %(least)s", gain=gain or "1", least=least))


def _read_range(draft: Draft, weapon: Node, reading: Reading) -> None:
    name = weapon.word("range", "category") or "thrown knife"
    explodes = "blast" in draft.stats or weapon.word("damage") in _OF_THE_LOAD or "grenade" in weapon.word("name")
    set_stat(draft, "range", range_named(name, reading, may_scatter=explodes))
    if "underwater" in weapon.word("alternaterange"):
        bands = range_named(weapon.word("alternaterange"), reading)
        draft.by_hand.append(msg("under water, its range is %(range)s", range=bands))
    if "ammo" in draft.stats and (name := fires(weapon, reading)) and name != draft.fields.get("category"):
        draft.stats["fires"] = name


def _built_in_accessory(draft: Draft, listed: Node, reading: Reading) -> Included | None:
    part = included(reading.records.find(listed.name, ACCESSORIES), reading, rating=listed.whole("rating", 0, 30))
    return part and filled(part, contents_of(draft, listed, reading))


def read_built_in(draft: Draft, weapon: Node, reading: Reading) -> None:
    """The accessories and underbarrels that a weapon comes with."""
    smartguns = []
    for each in weapon.all("accessories/accessory"):
        include_or_tell(draft, part := _built_in_accessory(draft, each, reading), each.name)
        if part and any(effect.target == "weapon:smartgun" for effect in part.effects):
            smartguns.append(part)
    for name in weapon.all("underbarrels/underbarrel"):
        if underbarrel := built_in_weapon(reading.records.find(name.own_text, WEAPONS), reading):
            is_smart = any(part.id == smartgun.id for part in underbarrel.includes for smartgun in smartguns)
            shared = () if is_smart else smartguns[:1]
            underbarrel = underbarrel.model_copy(update={"includes": (*underbarrel.includes, *shared)})
        include_or_tell(draft, underbarrel, name.own_text)


def _as_weapon(draft: Draft) -> Included:
    fields = draft.fields | {"kind": "weapon", "stats": draft.stats, "effects": draft.effects}
    return as_included(read_schema(Entry, fields | {"by_hand": draft.by_hand}))


def built_in_weapon(record: Record | None, reading: Reading) -> Included | None:
    """It is read afresh, since the entry that stands for a shield is armour. Its own underbarrels are left out."""
    if not record:
        return None
    draft = Draft(
        record, {"id": record.id, "name": record.name, "category": category_for(record.node.line("category"))}
    )
    read_attack(draft, record.node, reading)
    for each in record.node.all("accessories/accessory"):
        if part := _built_in_accessory(draft, each, reading):
            include(draft, part)
    return _as_weapon(draft)


def natural_weapon(node: Node, reading: Reading) -> Included:
    """Of a `naturalweapon` bonus."""
    draft = Draft(Record(WEAPONS, node, "weapon", "", None), {"name": node.name})
    read_attack(draft, node, reading)
    return _as_weapon(draft)


def weapons_added(node: Node, records: Records, path: str = "addweapon") -> list[Record]:
    return list(filter(None, (records.find(name.own_text, WEAPONS) for name in node.all(path))))


def read_added_weapons(draft: Draft, reading: Reading) -> None:
    """An implant or a grenade that brings one weapon is rolled itself. Anything else has its weapons built in."""
    records = weapons_added(draft.node, reading.records) if draft.node.has("addweapon") else []
    # A metatype is read as a quality, but keeps only its effects and what it includes.
    is_metatype = draft.record.section.startswith("metatypes/")
    if len(records) != 1 or is_metatype or draft.fields["kind"] not in _ROLLED_ITSELF:
        for part in filter(None, (built_in_weapon(record, reading) for record in records)):
            include(draft, part)
        return
    weapon = records[0].node
    if draft.node.has("ammoforweapontype") and weapon.word("useskill") != "throwing weapons":
        read_damage(draft, weapon)
        return
    read_attack(draft, weapon, reading)
    read_built_in(draft, weapon, reading)
    if draft.fields["kind"] == "ammunition" and not draft.node.has("ammoforweapontype"):
        is_grenade = draft.stats.get("range", "").endswith("grenade")
        category = "Grenades" if is_grenade else "Throwing weapons"
        draft.fields |= {"kind": "weapon", "category": category, "consumable": is_grenade}
