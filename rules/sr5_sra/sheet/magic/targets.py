"""The effect targets of magic and Resonance.

Most are narrowed by an effect's condition, which names a spell or its sort, a spirit or a focus.
"""

from collections.abc import Mapping

from rules.all_systems.effect_targets import Groups, each
from rules.engine.base.fields import Option
from rules.engine.base.parsing import fold
from rules.engine.base.text import Label, msg
from rules.engine.character.bonus import Bonus, switch_key
from rules.engine.character.effects import Bonuses
from rules.sr5_sra.content.possession_kinds import POSSESSION_KINDS

OPENS = "opens"
"""A family: it gives Magic or Resonance, a magical skill, or a kind of possession, whatever the talent."""
ONLY_SPELLS, NO_SPELLS, ONLY_SPIRITS, CALLS = "only_spells", "no_spells", "only_spirits", "calls"
DRAIN, FADING, SPELL_DAMAGE = "drain", "fading", "spell_damage"
SPELL_KARMA, FREE_SPELLS, BONDING, QI_BONDING = "spell_karma", "free_spells", "bonding_karma", "qi_bonding"
ANY_WAY, OPTIONAL_POWER, OWN_SPELL = "any_way", "optional_power", "own_spell"
STANDARD_WARE = "standard_essence_percent"
GIFTS = {"MAG": msg("Magic"), "RES": msg("Resonance")}
AWAKENED = "awakened"
# What is opened together: kinds of possession, and skills under their keys in either system.
_BUNDLES = {
    AWAKENED: (msg("foci, mentors, traditions and initiation"), ("mentor", "focus", "metamagic", "art", "tradition")),
    "all-sorcery": (msg("sorcery and its spells"), ("group-sorcery", "sorcery", "spell", "ritual")),
    "all-conjuring": (msg("conjuring and its spirits"), ("group-conjuring", "conjuring", "spirit")),
    "all-enchanting": (msg("enchanting and its preparations"), ("group-enchanting", "enchanting", "preparation")),
    "all-tasking": (msg("tasking, forms and echoes"), ("group-tasking", "tasking", "complex-form", "sprite", "echo")),
}
SKILLS = ("assensing", "astral-combat", "spellcasting", "counterspelling", "sorcery")
"""Those that can be opened alone."""
_IN_BUNDLE = {key: bundle for bundle, (_, keys) in _BUNDLES.items() for key in keys}


def magic_targets(skills: Mapping[str, Label]) -> Groups:
    kinds = {key: kind.heading for key, kind in POSSESSION_KINDS.items() if kind.needs_talent}
    bundles = {key: name for key, (name, _) in _BUNDLES.items()}
    arts = {key: skills[key] for key in SKILLS if key in skills}
    return [
        (
            msg("Magic and Resonance"),
            [
                Option(DRAIN, msg("Drain")),
                Option(FADING, msg("Fading")),
                Option(SPELL_DAMAGE, msg("Damage of spells")),
                Option(SPELL_KARMA, msg("Karma for each spell")),
                Option(f"{FREE_SPELLS}:skill", msg("Free spells for each rank of Spellcasting")),
                Option(f"{FREE_SPELLS}:magic", msg("Free spells for each 2 points of Magic")),
                Option(BONDING, msg("Karma to bond a focus")),
                *each(QI_BONDING, msg("Karma to bond a Qi focus for %(name)s").key, skills),
                Option(ANY_WAY, msg("A way's discount on any power")),
                Option(STANDARD_WARE, msg("Standard-grade implants' toll, in percent")),
            ],
        ),
        (
            msg("What can be learnt"),
            [
                *each(OPENS, msg("Gives %(name)s").key, GIFTS),
                *each(OPENS, msg("Opens %(name)s").key, bundles | kinds | arts),
                Option(OPTIONAL_POWER, msg("Optional power")),
                Option(OWN_SPELL, msg("The spell that it is taken for can be added for free")),
                Option(ONLY_SPELLS, msg("Only some spells")),
                Option(NO_SPELLS, msg("No such spells")),
                Option(CALLS, msg("One more sort of spirit or sprite")),
                Option(ONLY_SPIRITS, msg("Only some spirits")),
            ],
        ),
    ]


def is_for(bonus: Bonus, *names: str) -> bool:
    """Whether its condition is one of these names. With no condition it is for anything."""
    return not bonus.condition or bonus.condition in map(switch_key, names)


def names_one_of(bonus: Bonus, *names: str) -> bool:
    """Whether its condition is one of these names. With no condition, its subject must list one."""
    if bonus.condition:
        return is_for(bonus, *names)
    return not set(map(fold, bonus.subject.split(","))).isdisjoint(filter(None, map(fold, names)))


def opened(bonuses: Bonuses, *keys: str) -> list[Bonus]:
    """The effects that open any of these."""
    return bonuses.on(f"{OPENS}:{name}" for key in keys for name in (key, _IN_BUNDLE.get(key)) if name)
