"""The simplified Matrix, MX-1 to MX-23. Whatever these do not change stays as printed."""

from dataclasses import replace

from rules.engine.base.status import Status
from rules.engine.base.text import msg
from rules.engine.content.house_rules import Setting, SettingGroup

SIMPLIFIED = SettingGroup(msg("Simplified Matrix"), Status.PRINTED)
_READING = replace(SIMPLIFIED, status=Status.READING)

CYBERCOMBAT = ("action-dodge-budget", "no-manoeuvres", "flat-attack-tn", "relocate-dodge", "action-parry", "flee-host")

# fmt: off
MATRIX_RULES: tuple[Setting, ...] = (
    SIMPLIFIED.switch(
        "open-grids", "MX-1", msg("Open grids"),
        off=msg("Each grid on the way takes a logon test."),
        on=msg("A valid account gets you onto a grid with no test, unless it is one of the few closed ones."),
    ),
    SIMPLIFIED.switch(
        "wireless-access", "MX-2", msg("Wireless access"),
        off=msg("A decker enters through a jackpoint."),
        on=msg("A cellular link reaches the grids, and a radio link a nearby host. A secure host still takes a "
               "cable, on site."),
        is_ruling=True,
    ),
    SIMPLIFIED.switch(
        "jackpoint-adapter", "MX-3", msg("Jackpoint adapters"),
        off=msg("The deck is cabled to the jackpoint."),
        on=msg("A wireless adapter can replace the cable. If someone pulls it out, the decker suffers dump shock."),
    ),
    SIMPLIFIED.switch(
        "skip-iconography", "MX-4", msg("Skip the iconography"),
        off=msg("The table describes what icons look like."),
        on=msg("Nobody describes what icons look like."),
        is_ruling=True,
    ),
    _READING.switch(
        "unopposed-tests", "MX-5", msg("Unopposed system tests"),
        off=msg("The decker needs a success, and at least as many as the host."),
        on=msg("One success is enough. The host's roll only adds to the tally."),
    ),
    _READING.switch(
        "harder-hosts", "MX-6", msg("Harder hosts"),
        off=msg("A host's subsystems are as rated."),
        on=msg("All five subsystems are 3 to 5 higher."),
    ),
    _READING.number(
        "harder-hosts-bonus", "MX-6", 3, (3, 5), msg("How much harder"),
        msg("What harder hosts add to each subsystem."),
    ),
    _READING.switch(
        "ones-add-tally", "MX-7", msg("Ones add to the tally"),
        off=msg("A 1 is only a miss."),
        on=msg("Each 1 on the decker's first roll of a system test adds 1 to the tally."),
    ),
    SIMPLIFIED.switch(
        "subsystem-checks", "MX-8", msg("Subsystem checks"),
        off=msg("Each task is a named operation, with its own subsystem and utility."),
        on=msg("The GM names a subsystem, and it is up to the player to claim a utility."),
    ),
    SIMPLIFIED.switch(
        "all-simple-actions", "MX-9", msg("Matrix actions are Simple"),
        off=msg("An operation is a Free, Simple or Complex action."),
        on=msg("Complex actions become Simple, and so does anything with a roll, except a knowledge roll."),
    ),
    SIMPLIFIED.switch(
        "no-interrogation", "MX-10", msg("Searches take one test"),
        off=msg("A search gathers successes over several tests."),
        on=msg("One Index test settles a search. Browse helps, and the tally rises as usual."),
    ),
    SIMPLIFIED.switch(
        "auto-notice", "MX-11", msg("Icons are noticed at once"),
        off=msg("Noticing an icon takes a Sensor test."),
        on=msg("You notice every icon, except a decker who is hiding."),
    ),
    SIMPLIFIED.switch(
        "players-roll-opposition", "MX-12", msg("Players roll the opposition"),
        off=msg("The GM rolls for the host, its IC and enemy deckers."),
        on=msg("Players with nothing to do roll for the host, its IC and enemy deckers."),
        is_ruling=True,
    ),
    _READING.switch(
        "action-dodge-budget", "MX-13", msg("Actions and dodges from initiative"),
        off=msg("Each pass gives two Simple actions."),
        on=msg("Deckers and IC get an action and a dodge for every 10 initiative, rounded up: one of each in a pass."),
        together=CYBERCOMBAT,
    ),
    SIMPLIFIED.switch(
        "no-manoeuvres", "MX-14", msg("No combat manoeuvres"),
        off=msg("Icons can evade, parry and position, with Evasion against Sensor."),
        on=msg("Those manoeuvres are gone. You fight, dodge, parry, leave or jack out."),
        together=CYBERCOMBAT,
    ),
    SIMPLIFIED.switch(
        "flat-attack-tn", "MX-15", msg("One target for attacks"),
        off=msg("The target to hit an icon depends on the host's colour."),
        on=msg("The target is 4 on every host."),
        together=CYBERCOMBAT,
    ),
    _READING.switch(
        "relocate-dodge", "MX-16", msg("Dodge with Relocate"),
        off=msg("A Matrix attack cannot be dodged."),
        on=msg("Spend a dodge to roll Relocate at target 4; IC rolls its rating. Each success cancels one of the "
               "attacker's."),
        together=CYBERCOMBAT,
    ),
    _READING.switch(
        "action-parry", "MX-17", msg("Parry with an action"),
        off=msg("A parry raises the attacker's target number."),
        on=msg("A parry is a further dodge that costs an action. IC never parries."),
        together=CYBERCOMBAT,
    ),
    SIMPLIFIED.switch(
        "four-ic-types", "MX-18", msg("Four kinds of IC"),
        off=msg("Hosts use every kind of IC."),
        on=msg("The GM favours Killer, Probe, Sparky and Lethal Black IC. Their damage is unchanged."),
        is_ruling=True,
    ),
    SIMPLIFIED.switch(
        "cloak-defence", "MX-19", msg("Cloak as a defence"),
        off=msg("Cloak lowers your target for manoeuvres."),
        on=msg("Cloak adds to the target of attacks on you. Each attack wears it down by 1 for the rest of the fight."),
    ),
    _READING.switch(
        "flee-host", "MX-20", msg("Fleeing a host"),
        off=msg("The safe way out is a Graceful Logoff."),
        on=msg("You can also flee for a whole turn, with no attacks and two dodges a pass. IC follows only within a "
               "private grid."),
        together=CYBERCOMBAT,
    ),
    _READING.switch(
        "simple-jack-out", "MX-21", msg("Jacking out is Simple"),
        off=msg("Jacking out is a Free action, or Complex once black IC has hit you."),
        on=msg("Jacking out is always a Simple action."),
    ),
    SIMPLIFIED.switch(
        "instant-ic", "MX-22", msg("IC engages at once"),
        off=msg("Newly triggered IC waits for the next pass."),
        on=msg("Triggered IC and deckers join the fight straight away."),
    ),
    SIMPLIFIED.switch(
        "five-step-run", "MX-23", msg("The five-step run"),
        off=msg("Stealing a file takes four tests: log on, locate, download and log off."),
        on=msg("It takes five, with an Access test to open the file."),
    ),
)
# fmt: on
