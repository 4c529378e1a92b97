"""What an effect can change about implants and lifestyles."""

from rules.all_systems.effect_targets import Groups, each
from rules.engine.base.fields import Option
from rules.engine.base.text import msg
from rules.engine.content.grades import BIOWARE, CYBERWARE
from rules.sr5_sra.content.lifestyle_stats import LEVELS
from rules.sr5_sra.content.possession_kinds import GRADES
from rules.sr5_sra.sheet import ware

GRADE_NAMES = {key: grade.label for key, grade in GRADES.items()} | {
    "omega": msg("omegaware"),
    "gamma": msg("gammaware"),
    "grey": msg("greyware"),
}


def ware_targets() -> Groups:
    return [
        (
            msg("Implants"),
            [
                Option("cyberware_essence_percent", msg("Cyberware's toll, in percent")),
                Option("bioware_essence_percent", msg("Bioware's toll, in percent")),
                Option("cyberware_grade_percent", msg("Cyberware's toll, in percent of the standard grade's")),
                Option("bioware_grade_percent", msg("Bioware's toll, in percent of the standard grade's")),
                Option("essence", msg("Essence")),
                Option("essence_hundredths", msg("Essence, in hundredths")),
                Option(ware.FREE_BIOWARE, msg("Hundredths of bioware's toll that are free")),
                Option(ware.ADAPSIN, msg("New cyberware can be of an Adapsin grade")),
                Option("limbs:arm", msg("Arms")),
                Option("limbs:leg", msg("Legs")),
                Option("no_cyberware", msg("No cyberware")),
                Option("no_bioware", msg("No bioware")),
                *each(f"{ware.NO_GRADE}:{CYBERWARE}", msg("No %(name)s cyberware").key, GRADE_NAMES),
                *each(f"{ware.NO_GRADE}:{BIOWARE}", msg("No %(name)s bioware").key, GRADE_NAMES),
            ],
        ),
        (
            msg("Lifestyles"),
            [
                Option("lifestyle_percent", msg("Lifestyle cost, in percent")),
                Option("lifestyle_base_percent", msg("Lifestyle's base cost, in percent")),
                *each("lifestyle_percent", msg("Cost of one %(name)s lifestyle, in percent").key, LEVELS),
                *each("trust_fund", msg("A trust fund can pay for a %(name)s lifestyle").key, LEVELS),
            ],
        ),
    ]
