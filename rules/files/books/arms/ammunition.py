"""What ammunition and accessories change in a weapon's figures, and what ammunition is fired from."""

import re

from rules.engine.base.text import msg
from rules.files.books.arms.sorts import guns_for, range_named
from rules.files.books.arms.stats import set_stat
from rules.files.books.reading import Draft, Reading
from rules.files.chummer.save.node import Node
from rules.sr5_sra.content.possession_kinds import DAMAGE

_PLAIN = {"ap": "ap", "modereplace": "modes", "ammoreplace": "ammo", "reach": "reach"}
_CHANGE = re.compile(r"([+-]?\d{1,2})(.*)")
_OTHER_HARM = {"(m)": msg("its damage is Matrix damage"), "acid": msg("its damage is acid damage")}


def read_ammunition(draft: Draft, reading: Reading) -> None:
    node = draft.node
    if sort := node.word("ammoforweapontype"):
        draft.fields["fits"] = guns_for(sort, reading)
        if sort == "gun" and not (node.flag("isflechetteammo") or node.has("flechetteweaponbonus")):
            draft.fields["fits_if"] = ["!damage~(f)"]
    if not node.has("weaponbonus"):
        return
    bonus, flechette = node.first("weaponbonus"), node.first("flechetteweaponbonus")
    read_changes(draft, bonus, reading)
    set_stat(draft, "accuracy_change", bonus.line("accuracy"))
    set_stat(draft, "accuracy", bonus.line("accuracyreplace"))
    set_stat(draft, "flechette_damage_change", flechette.line("damage"))
    set_stat(draft, "flechette_ap", flechette.line("ap"))
    if dice := bonus.line("smartlinkpool"):
        draft.by_hand.append(msg("+%(dice)s dice with a smartgun and a smartlink", dice=dice))


def read_changes(draft: Draft, node: Node, reading: Reading) -> None:
    for tag, key in _PLAIN.items():
        set_stat(draft, key, node.line(tag))
    if (becomes := node.line("apreplace")) == "0":
        draft.stats["ap_becomes"] = becomes
    set_stat(draft, "ap_becomes", becomes)
    becomes = node.line("damagereplace")
    set_stat(draft, "damage_becomes" if re.fullmatch(DAMAGE.pattern, becomes) else "special_damage", becomes)
    change = _CHANGE.fullmatch(node.line("damage"))
    set_stat(draft, "damage_change", f"{int(change[1]):+}" if change and int(change[1]) else "")
    deals = node.line("damagetype") or (change[2] if change else "")
    if deals.lower() in _OTHER_HARM:
        draft.by_hand.append(_OTHER_HARM[deals.lower()])
    else:
        set_stat(draft, "damage_type", "S" if deals == "(S)" else deals)
    if name := node.word("userange", "replacerange"):
        set_stat(draft, "range", range_named(name, reading))
