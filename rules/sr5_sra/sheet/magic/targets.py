"""The effect targets of magic and Resonance.

Most are narrowed by an effect's condition, which names a spell or its sort, a spirit or a focus.
"""

from rules.all_systems.effect_targets import Groups, each
from rules.engine.base.fields import Option
from rules.engine.base.parsing import fold
from rules.engine.base.text import Label, msg
from rules.engine.character.effects import Bonus, Bonuses, switch_key
from rules.engine.content.ruleset import Ruleset
from rules.sr5_sra.content.possession_kinds import POSSESSION_KINDS

OPENS = "opens"
"""A family: it gives Magic or Resonance, a magical skill, or a kind of possession, whatever the talent."""
ONLY_SPELLS, NO_SPELLS, ONLY_SPIRITS, CALLS = "only_spells", "no_spells", "only_spirits", "calls"
DRAIN, FADING, SPELL_DAMAGE = "drain", "fading", "spell_damage"
SPELL_KARMA, FREE_SPELLS, BONDING, QI_BONDING = "spell_karma", "free_spells", "bonding_karma", "qi_bonding"
ANY_WAY, OPTIONAL_POWER = "any_way", "optional_power"
LIVING_PERSONA = "persona"
GIFTS = {"MAG": msg("Magic"), "RES": msg("Resonance")}


def magic_targets(rules: Ruleset, skills: dict[str, Label], persona: dict[str, Label]) -> Groups:
    kinds = {key: kind.heading for key, kind in POSSESSION_KINDS.items() if kind.needs_talent}
    arts = {key: skill.label for key, skill in rules.skills.items() if skill.needs_magic}
    return [
        (
            msg("Magic and Resonance"),
            [
                Option(DRAIN, msg("Drain")),
                Option(FADING, msg("Fading")),
                Option(SPELL_DAMAGE, msg("Damage of spells")),
                *each(LIVING_PERSONA, msg("Living persona's %(name)s").key, persona),
                Option(SPELL_KARMA, msg("Karma for each spell")),
                Option(f"{FREE_SPELLS}:skill", msg("Free spells for each rank of Spellcasting")),
                Option(f"{FREE_SPELLS}:magic", msg("Free spells for each 2 points of Magic")),
                Option(BONDING, msg("Karma to bond a focus")),
                *each(QI_BONDING, msg("Karma to bond a Qi focus for %(name)s").key, skills),
                Option(ANY_WAY, msg("A way's discount on any power")),
            ],
        ),
        (
            msg("What can be learnt"),
            [
                *each(OPENS, msg("Gives %(name)s").key, GIFTS),
                *each(OPENS, msg("Opens %(name)s").key, kinds | arts),
                Option(OPTIONAL_POWER, msg("One optional power")),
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
    """Whether its condition is one of these names. With no condition, what it was taken for must be."""
    return is_for(bonus, *names) if bonus.condition else fold(bonus.subject) in map(fold, names)


def opened(bonuses: Bonuses, *keys: str) -> list[Bonus]:
    return bonuses.on(f"{OPENS}:{key}" for key in keys)
