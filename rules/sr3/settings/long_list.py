"""SR3's long list of house rules, HR-01 to HR-52. With every switch off, the game is the printed one."""

from dataclasses import replace

from rules.engine.base.status import Status
from rules.engine.base.text import msg
from rules.engine.content.house_rules import Setting, SettingGroup

OPTIONAL = SettingGroup(msg("Optional rules in play"), Status.PRINTED)
DROPPED = SettingGroup(msg("Printed rules dropped"), Status.PRINTED)
NEW = SettingGroup(msg("New mechanics"), Status.PRINTED)
GENERAL = SettingGroup(msg("General"), Status.PRINTED)
COMBAT = SettingGroup(msg("Combat"), Status.PRINTED)
STEALTH = SettingGroup(msg("Stealth and perception"), Status.PRINTED)
MAGIC = SettingGroup(msg("Magic"), Status.PRINTED)
RIGGING = SettingGroup(msg("Rigging"), Status.PRINTED)
GEAR = SettingGroup(msg("Implants and gear"), Status.PRINTED)


def _reading(section: SettingGroup) -> SettingGroup:
    """The same heading, for a rule that the list leaves open to our reading."""
    return replace(section, status=Status.READING)


# fmt: off
HOUSE_RULES: tuple[Setting, ...] = (
    _reading(OPTIONAL).switch(
        "quick-decking", "HR-01", msg("Quick decking"),
        off=msg("A Matrix run is played one operation at a time."),
        on=msg("One Computer roll with the whole Hacking Pool settles a run. The host then rolls once to harm the "
               "persona."),
    ),
    OPTIONAL.switch(
        "quick-vehicle-combat", "HR-02", msg("Quick vehicle combat"),
        off=msg("Maneuver Scores are compared each turn, and the gap shifts the drivers' target numbers."),
        on=msg("Each driver gets one manoeuvre a turn: flee, pursue, position, ram or escape. A contest of vehicle "
               "skills decides it."),
    ),
    OPTIONAL.switch(
        "athletics-dodge", "HR-03", msg("Athletics helps a dodge"),
        off=msg("You dodge with Combat Pool dice alone."),
        on=msg("Spend a Complex action on Athletics at target 4. Each success is a dodge die, to use once before "
               "your next phase."),
    ),
    OPTIONAL.switch(
        "tactics-combat-pool", "HR-04", msg("Tactics can give Combat Pool"),
        off=msg("Every 2 successes on Small Unit Tactics give teammates +1 initiative next turn."),
        on=msg("A teammate may take each point of that bonus as a Combat Pool die instead."),
    ),
    OPTIONAL.switch(
        "advanced-remote-control", "HR-05", msg("Advanced remote control"),
        off=msg("Drones keep no stored orders, and each of the three channels carries only its own traffic."),
        on=msg("A rigger can store orders and set them off with a Free action. One channel can also carry a second."),
    ),
    OPTIONAL.switch(
        "advanced-electronic-warfare", "HR-06", msg("Advanced electronic warfare"),
        off=msg("A signal attack strikes one infiltrated channel, and the deck must be in range."),
        on=msg("It can strike any drone in range, and further channels at +3 each. Barrage jamming and jamming by "
               "plain radio are allowed."),
    ),

    DROPPED.switch(
        "no-permanent-damage", "HR-07", msg("No permanent damage"),
        off=msg("A Deadly wound calls for a Body test, which can cost an attribute point, a limb, an eye or an ear."),
        on=msg("A Deadly wound calls for no such test."),
    ),
    _reading(DROPPED).switch(
        "no-layering-rule", "HR-08,HR-23", msg("No armour layering"),
        off=msg("The second-best piece adds half its rating. Layers heavier than your Quickness hinder Quickness "
                "tests and movement."),
        on=msg("Only the best piece counts, with a helmet and a shield. Quickness tests and movement are not "
               "hindered."),
        aliases=("no-armour-layering",),
    ),

    _reading(NEW).switch(
        "teamwork-tests", "HR-09", msg("Ranked teamwork"),
        off=msg("There is no general roll for working together."),
        on=msg("On technical, social, Build/Repair and knowledge skills, the best member counts all their successes, "
               "the second half, the third a third, and so on."),
    ),

    _reading(GENERAL).switch(
        "complementary-as-dice", "HR-10", msg("Complementary skills add dice"),
        off=msg("A complementary skill is rolled apart, and every 2 of its successes add 1."),
        on=msg("Half the complementary rating joins the main roll as dice."),
    ),
    GENERAL.switch(
        "no-knowledge-complement", "HR-11", msg("Knowledge does not complement"),
        off=msg("A knowledge skill can back up an active skill."),
        on=msg("A knowledge skill cannot back up an active skill. Other pairs still work."),
    ),
    _reading(GENERAL).switch(
        "human-karma-parity", "HR-12", msg("Humans gain Karma Pool like everyone"),
        off=msg("A human's Karma Pool grows every 10 karma."),
        on=msg("It grows every 20 karma. In return a human starts with 5 more build points, or 25 karma if built by "
               "priority."),
    ),
    _reading(GENERAL).switch(
        "edges-add-dice", "HR-13", msg("Edges add dice"),
        off=msg("Aptitude, Friendly Face and Good Reputation lower the target number."),
        on=msg("They add dice equal to their points instead. Good Reputation works only on someone who has heard of "
               "you."),
    ),
    _reading(GENERAL).number(
        "aptitude-dice", "HR-13", 4, (1, 6), msg("Dice from Aptitude"),
        msg("What Aptitude adds to its skill, when edges add dice."),
    ),
    _reading(GENERAL).switch(
        "universal-range-bands", "HR-14", msg("One range table"),
        off=msg("Each weapon has its own bands, at targets 4, 5, 6 and 9. Distance does not affect spells or "
                "perception."),
        on=msg("Attacks, spells and perception all take +1 beyond 10 m, +2 beyond 30 m and +3 beyond 100 m."),
    ),
    _reading(GENERAL).switch(
        "unified-wound-modifier", "HR-15", msg("One wound modifier"),
        off=msg("Physical and Stun each give a modifier, and the two add up."),
        on=msg("Count the boxes of both tracks together. The modifier rises by 1 at 1, 3, 6, 10, 15 and 20 boxes."),
    ),

    _reading(COMBAT).switch(
        "uncapped-combat-pool", "HR-16", msg("Uncapped Combat Pool"),
        off=msg("Pool dice cannot outnumber the skill's, and defaulting to an attribute allows none."),
        on=msg("Add as many Combat Pool dice as you have. Without the skill, you may roll them alone at no penalty."),
    ),
    _reading(COMBAT).switch(
        "merged-firearm-skills", "HR-17", msg("Two firearm skills"),
        off=msg("Pistols, Submachine Guns, Rifles, Assault Rifles and Shotguns are five skills."),
        on=msg("Light Guns covers pistols and submachine guns. Medium Guns covers rifles, assault rifles and "
               "shotguns."),
    ),
    _reading(COMBAT).switch(
        "autofire-level-or-dodge", "HR-18", msg("Autofire: damage or harder dodge"),
        off=msg("Every 3 rounds raise both the damage level and the target to dodge."),
        on=msg("For every 3 rounds, the shooter picks one of the two. Each round still adds 1 Power."),
    ),
    _reading(COMBAT).switch(
        "recoil-minus-one", "HR-19", msg("The first round has no recoil"),
        off=msg("In burst or full-auto fire, every round of the phase adds 1 recoil."),
        on=msg("The first round of the phase adds none."),
    ),
    COMBAT.switch(
        "shot-no-tn-bonus", "HR-20", msg("Shot is no easier to hit with"),
        off=msg("Each step of spread lowers both the Power and the shooter's target number."),
        on=msg("Spread still lowers the Power, but leaves the shooter's target number alone."),
    ),
    _reading(COMBAT).switch(
        "armour-limit-strength", "HR-21", msg("Strength carries armour"),
        off=msg("Armour above your Quickness costs Combat Pool dice."),
        on=msg("It costs dice only above the higher of your Quickness and Strength."),
    ),
    _reading(COMBAT).switch(
        "armour-penalty-per-point", "HR-22", msg("Heavy armour costs a die a point"),
        off=msg("Every 2 points of excess armour cost a Combat Pool die."),
        on=msg("Every point of excess armour costs a Combat Pool die."),
    ),
    _reading(COMBAT).switch(
        "grenade-stage-first", "HR-24", msg("Grenades stage up first"),
        off=msg("All the attacker's successes cut the scatter, and all count again against the resistance roll."),
        on=msg("Successes go to cancel the scatter, and every 2 left over raise the level. The target then resists "
               "that damage."),
    ),
    COMBAT.switch(
        "melee-friends-split", "HR-25", msg("Friends in melee, split"),
        off=msg("The bonus for friends and the penalty for being outnumbered apply to every melee roll."),
        on=msg("You get the bonus only when you attack, and the penalty only when you defend."),
    ),
    _reading(COMBAT).switch(
        "dodge-blasts", "HR-26", msg("Diving from blasts"),
        off=msg("Nobody can dodge a blast."),
        on=msg("Roll Combat Pool dice at target 6. Each success takes you 1 m farther from the centre."),
    ),
    _reading(COMBAT).switch(
        "booby-trap-concealability", "HR-27", msg("Skill hides a booby trap"),
        off=msg("The GM decides a trap's Concealability."),
        on=msg("A trap's Concealability is the number of successes on the Demolitions roll to build it."),
    ),

    _reading(STEALTH).switch(
        "troll-sneak-penalty", "HR-28", msg("Trolls sneak badly"),
        off=msg("Size makes no difference to Stealth."),
        on=msg("A troll takes 2 off a Sneaking result."),
    ),
    _reading(STEALTH).switch(
        "heavy-weapon-sneak-penalty", "HR-29", msg("Heavy weapons hinder sneaking"),
        off=msg("What you carry makes no difference to Stealth."),
        on=msg("A heavy weapon takes 4 off a Sneaking result, or 2 for a troll."),
    ),

    _reading(MAGIC).switch(
        "force-caps-successes", "HR-30", msg("Force caps successes"),
        off=msg("Every success on a casting counts."),
        on=msg("A casting counts no more successes than its Force."),
    ),
    _reading(MAGIC).switch(
        "single-increase-reflexes", "HR-31", msg("One Increase Reflexes spell"),
        off=msg("Three separate spells give 1, 2 and 3 initiative dice."),
        on=msg("One spell, with drain +1(D), gives an initiative die for every 2 successes, up to 3 dice."),
    ),
    MAGIC.switch(
        "no-group-initiation-discount", "HR-32", msg("No discount for group initiation"),
        off=msg("A group makes initiation cheaper, and costs 3 karma to join."),
        on=msg("Initiation costs the same in a group as alone, and joining is free."),
    ),
    _reading(MAGIC).switch(
        "opposed-confusion", "HR-33", msg("Confusion is opposed"),
        off=msg("The victim adds the critter's Essence to every target number, and needs a Willpower test to make a "
                "decision."),
        on=msg("The critter's Essence opposes the victim's Intelligence. Each net success adds 1 to the victim's "
               "target numbers."),
    ),
    MAGIC.switch(
        "one-focus-per-test", "HR-34", msg("One focus for each test"),
        off=msg("Every active focus that suits the test adds its dice."),
        on=msg("Only one focus adds its dice. The largest is picked for you."),
    ),
    MAGIC.switch(
        "no-magic-loss-check", "HR-35", msg("Wounds do not cost Magic"),
        off=msg("A Deadly wound or astral disruption calls for a roll that can cost a point of Magic."),
        on=msg("Neither calls for that roll. Other causes, such as lost Essence, still lower Magic."),
    ),
    MAGIC.switch(
        "one-spell-defender", "HR-36", msg("One defender for each spell"),
        off=msg("Several magicians can combine their defence against a spell."),
        on=msg("Only one magician defends against each spell, chosen before the roll."),
    ),

    _reading(RIGGING).switch(
        "driving-by-difficulty", "HR-37", msg("Driving by difficulty"),
        off=msg("A driving test starts from Handling and adds a modifier for each circumstance."),
        on=msg("The GM names a difficulty, and Handling − 4 is added. A datajack takes off 1, or a rig its level."),
    ),
    _reading(RIGGING).switch(
        "terrain-in-vehicle-combat", "HR-38", msg("Terrain in vehicle combat"),
        off=msg("Quick vehicle combat ignores terrain, and the full rules give it separately for each action."),
        on=msg("Every vehicle combat test takes −1 in open terrain, +1 in restricted and +3 in tight."),
    ),
    _reading(RIGGING).switch(
        "assumed-vehicle-speed", "HR-39", msg("Assumed vehicle speed"),
        off=msg("You track speed, and change it with driving tests. Going above the Speed rating adds 1 to the "
                "target."),
        on=msg("A vehicle is taken to go at its Speed rating. Each quarter slower gives +1 in vehicle combat and −1 "
               "initiative; going faster forces a crash test each turn."),
    ),
    _reading(RIGGING).switch(
        "ram-pedestrians", "HR-40", msg("Ramming pedestrians"),
        off=msg("Running someone down is an ordinary ram, with Maneuver Scores."),
        on=msg("Roll against Handling, changed by terrain and the rig. The victim may dodge, and gets one more phase "
               "if they notice in time."),
    ),
    RIGGING.switch(
        "rigger-vehicle-skill-physical", "HR-41", msg("Riggers move with their vehicle skill"),
        off=msg("A rigger who is jumped in still rolls Athletics, Stealth or Diving."),
        on=msg("A rigger in direct control of one vehicle rolls its vehicle skill in their place."),
    ),

    _reading(GEAR).switch(
        "cyberlimb-natural-base", "HR-42", msg("Cyberlimbs match their owner"),
        off=msg("A limb starts at fixed attributes for the race, and its first 3 added points of Strength cost no "
                "Essence."),
        on=msg("A limb starts at the owner's natural attributes, and every added point costs Essence."),
    ),
    _reading(GEAR).number(
        "limb-essence", "HR-42", 4, (0, 10), msg("Essence for a cyberlimb point"),
        msg("In tenths of Essence for each added point, when cyberlimbs match their owner."),
    ),
    _reading(GEAR).switch(
        "mnemonic-knowledge-only", "HR-43", msg("Mnemonic Enhancer for knowledge only"),
        off=msg("The implant saves 1 karma whenever you learn or raise a skill."),
        on=msg("It saves karma only on knowledge skills."),
    ),
    _reading(GEAR).switch(
        "expert-driver-pool-access", "HR-44", msg("Expert Driver opens your pools"),
        off=msg("A Chipjack Expert Driver gives its chip a Task Pool equal to its rating."),
        on=msg("It gives no Task Pool, but lets you draw up to its rating in dice from the skill's usual pool."),
    ),
    GEAR.switch(
        "hearing-amp-bonus", "HR-45", msg("Hearing Amplification helps"),
        off=msg("Hearing Amplification gives no set modifier."),
        on=msg("Together with a Dampener, it takes 2 off the target to hear something."),
    ),
    _reading(GEAR).switch(
        "milder-shock-weapons", "HR-46", msg("Milder shock weapons"),
        off=msg("A shock adds 2 to the victim's target numbers for some turns."),
        on=msg("It adds only 1. The damage and the duration are the same."),
    ),
    GEAR.switch(
        "milder-neuro-stun", "HR-47", msg("Milder Neuro-Stun"),
        off=msg("Neuro-Stun VIII adds 2 to target numbers for an hour, even when its damage is resisted."),
        on=msg("It adds only 1."),
    ),
    _reading(GEAR).switch(
        "skillsoft-availability", "HR-48", msg("Skillsoft Availability by rating"),
        off=msg("Each kind of skillsoft has one Availability, whatever its rating."),
        on=msg("A skillsoft's Availability is twice its rating."),
    ),
    _reading(GEAR).switch(
        "overdrive-all-tests", "HR-49", msg("Overdrive hinders every test"),
        off=msg("An Overdrive chip adds its rating to the target of tests with other skills."),
        on=msg("It adds its rating to attribute and resistance tests too."),
    ),
    GEAR.switch(
        "ruthenium-cap", "HR-50", msg("Lower cap on ruthenium"),
        off=msg("Ruthenium adds up to 12 to the target to see its wearer."),
        on=msg("It adds up to 8."),
    ),
    _reading(GEAR).switch(
        "untrained-medkit", "HR-51", msg("Medkits are harder untrained"),
        off=msg("With a medkit, anyone heals a wound level on 1 success."),
        on=msg("Someone without Biotech needs 2 successes."),
    ),
    GEAR.switch(
        "easier-decryption", "HR-52", msg("Easier decryption"),
        off=msg("The target to decrypt is the Encryption rating + 4."),
        on=msg("The target is the Encryption rating. You need as many successes as before."),
    ),
)
# fmt: on
