"""Hosts, connections and system tests."""

from itertools import pairwise
from random import Random

import pytest

from rules.engine.play.turns import is_fighting
from rules.sr3.moves.matrix.state.sheaf import read_sheaf
from tests.moves.sr3.matrix.harness import (
    HOST,
    add_host,
    deck,
    decker,
    facing,
    icon,
    inside,
    is_connected,
    log_on,
    moves,
    operate,
    play,
    running,
    set_tally,
    simplify,
    tally,
)
from tests.moves.sr3.people import tn
from tests.rules.helpers import stock


def claim(runner, name):
    return {"utility": runner.key(name)}


def test_the_worked_run_ends_at_tally_10_with_a_passive_alert(sr3):
    """MX-5, MX-7, MX-10, MX-23, MAT-7 and MAT-9's Probe."""
    simplify(sr3)
    runner, host = decker(sr3), add_host(sr3)
    runner.start("connect", host=host)
    for key, utility, target, rolls, hits, after in (
        ("logon", "Deception", 4, ("1 2 3 4 5 6", "2 3 3 5 6"), 3, 2),
        ("locate-file", "Browse", 5, ("2 2 3 4 4 5", "1 2 4 6 6"), 1, 4),
        ("open", "Deception", 4, ("1 1 3 4 4 5", "1 2 3 4 5", "2 3 5 6"), 3, 7),
        ("download", "Read/Write", 5, ("2 3 3 4 5 5", "2 2 4 5 6", "1 3 4 4"), 2, 8),
        ("logoff", "Deception", 6, ("1 2 3 4 5 6", "1 3 3 4 5", "2 2 5 6"), 1, 10),
    ):
        card = operate(runner, key, *rolls, **claim(runner, utility))
        assert (card.number("target"), card.number("test"), card.shown("passes")) == (target, hits, "It works")
        assert (tally(host, runner), card.prompts) == (after, [])
    assert runner.key("Paydata")
    assert ("matrix.host" in runner.state, runner.boxes) == (False, (0, 0))
    assert [ic.sheet.build.name for ic in running(sr3)] == ["Probe IC"]
    assert str(sr3.system.fighting.hosts.view(host.sheet.build, sr3.row.rules).alert) == "Passive alert"


def test_as_printed_the_worked_run_fails_at_its_second_step(sr3):
    """MAT-5 and MAT-6, with MX-5, MX-7 and MX-8 off."""
    runner, host = decker(sr3), add_host(sr3)
    runner.start("connect", host=host)
    assert operate(runner, "logon", "1 2 3 4 5 6", "2 3 3 5 6").shown("passes") == "It works"
    card = operate(runner, "locate-file", "2 2 3 4 4 5", "1 2 4 6 6")
    assert (card.number("target"), card.shown("passes"), tally(host, runner)) == (5, "It fails", 3)


def test_quick_decking(sr3):
    """HR-01: off, one operation and a tally of 1; on, 2 goals and a box, unless the GM picks the long way."""
    runner, host = decker(sr3), add_host(sr3, colour="green")
    runner.start("connect", host=host)
    assert "quick" not in moves(runner)
    operate(runner, "logon", 4, 1)
    assert tally(host, runner) == 1
    sr3.gm.do("campaigns:end_run", host)
    sr3.house_rule("quick-decking")
    runner.start("connect", host=host)
    assert (runner.preview("quick").dice, tn(runner.preview("quick"))) == (9, 5)
    card = play(runner.start("quick", 4), 1)
    assert (card.number("goals"), icon(runner), tally(host, runner)) == (2, 1, 0)
    page = sr3.gm.read("sheet", runner.pk)
    assert ("Connected to" in page, "Outside" in page) == (True, False)
    runner.start("jack-out")
    sr3.gm.do("campaigns:edit_host", host, **HOST, method="steps")
    runner.start("connect", host=host)
    assert moves(runner) & {"quick", "operate:logon"} == {"operate:logon"}


def test_a_grid_takes_a_logon_unless_it_is_open(sr3):
    """MX-1."""
    runner = decker(sr3)
    for is_on, closed, first in ((False, "", "grid"), (True, "", "logon"), (True, "on", "grid")):
        sr3.house_rule("open-grids", is_on)
        host = add_host(sr3, reach="public", closed=closed)
        runner.start("connect", host=host)
        assert f"operate:{first}" in moves(runner)
        runner.start("jack-out")
    runner.start("connect", host=host)
    assert operate(runner, "grid", 2, 1).number("target") == 2
    assert ("operate:logon" in moves(runner), tally(host, runner), runner.boxes) == (True, 0, (0, 0))


def test_a_wireless_link_takes_its_rule_its_gear_and_a_host_in_reach(sr3):
    """MX-2 and MX-3."""
    runner = decker(sr3, stock("gear", "Radio link"), stock("gear", "Jackpoint adapter"))
    wired, wireless = add_host(sr3), add_host(sr3, reach="wireless")
    assert runner.refused("connect", host=wireless, link="radio")
    assert runner.refused("connect", host=wired, link="adapter")
    simplify(sr3)
    assert "does not reach" in runner.refused("connect", host=wired, link="radio")
    assert "has no" in runner.refused("connect", host=wired, link="cellular")
    runner.start("connect", host=wireless, link="radio")
    runner.start("jack-out")
    log_on(runner, wired, "adapter")
    assert runner.refused("pull-adapter")
    runner.person = sr3.gm
    play(runner.start("pull-adapter"), 0)
    assert (is_connected(runner), runner.boxes) == (False, (0, 6))


def test_rulings_are_reminders_on_the_matrix_page(sr3):
    """MX-2, MX-4, MX-12 and MX-18."""
    add_host(sr3)
    assert "Table ruling" not in sr3.gm.read("campaigns:matrix", sr3.row)
    simplify(sr3)
    assert sr3.gm.read("campaigns:matrix", sr3.row).count("Table ruling") == 4


def test_the_cybercombat_rules_switch_together(sr3):
    """MX-13 to MX-17 and MX-20."""
    for typed, rules in (("on", ["MX-13", "MX-14", "MX-15", "MX-16", "MX-17", "MX-20"]), ("off", [])):
        page = sr3.gm.get("house_rules", sr3.row).content.decode()
        version = page.split('name="version" value="')[1].split('"')[0]
        sr3.gm.do("save_house_rules", sr3.row, version=version, **{"flee-host": typed})
        table = type(sr3.row).objects.get(pk=sr3.row.pk)
        assert sorted(table.rules.house_rules.settings[key].rules[0] for key in table.house_rules) == rules
    assert page.count("switch together") == 6


@pytest.mark.parametrize("is_on", [False, True])
def test_the_rules_of_a_system_test(sr3, is_on):
    """MX-5, MX-6, MX-7, MX-8, MX-9, MX-10 and MX-23, each by itself."""
    runner, _ = inside(sr3, sheaf="")

    def under(key, *rolls, **values):
        sr3.house_rule(key, is_on)
        card = operate(runner, *rolls, **values)
        sr3.house_rule(key, False)
        return card

    assert under("unopposed-tests", "upload", 1, 2).number("passes") == is_on
    assert under("harder-hosts", "upload", 6, 0).number("target") == 5 + 3 * is_on
    assert under("ones-add-tally", "upload", 4, 1).number("gain") == 1 + 2 * is_on
    assert under("subsystem-checks", "upload", 6, 0, subsystem="access").number("target") == (4 if is_on else 5)
    assert ("Found: Paydata" in under("no-interrogation", "locate-file", 3, 0).notes) == is_on
    if not is_on:
        assert "Found: Paydata" in operate(runner, "locate-file", 2, 2).notes
    sr3.house_rule("five-step-run", is_on)
    assert ("operate:open" in moves(runner), "operate:download" in moves(runner)) == (is_on, not is_on)
    sr3.house_rule("all-simple-actions", is_on)
    for key, size in (("logoff", "Complex"), ("analyze-icon", "Free")):
        assert f"A {'Simple' if is_on else size} action" in str(runner.preview("operate:", operation=key).notes[-1])


def test_utilities_must_fit_active_memory(sr3):
    """MAT-1 and MAT-6."""
    runner = decker(sr3, stock("program", "Attack (Deadly)", rating=6, active=False))
    big, other = (f"load-{runner.key(name)}" for name in ("Attack (Deadly)", "Attack (Serious)"))
    assert "does not fit" in runner.refused("load", **{big: "on"})
    runner.start("load", **{big: "on", other: "off"})
    assert deck(runner).program("attack")[1].entry.name == "Attack (Deadly)"


@pytest.mark.parametrize(("is_on", "sensor", "is_seen"), [(False, 2, False), (False, 5, True), (True, 2, True)])
def test_noticing_ic(sr3, is_on, sensor, is_seen):
    """MX-11."""
    runner, _ = inside(sr3, reveal="named")
    sr3.house_rule("auto-notice", is_on)
    sr3.script += [sensor] * 4
    operate(runner, "upload", 6, 4)
    assert ("Probe" in sr3.player.read("campaigns:matrix", sr3.row)) == is_seen


def test_scramble_guards_a_file_and_wipes_it_after_a_failed_decrypt(sr3):
    """MAT-9."""
    runner, _, _ = facing(sr3, "Scramble-5", holds="First\nSecond")
    operate(runner, "locate-file", 6, 0)
    assert "scrambled" in operate(runner, "download", 6, 0).notes
    card = operate(runner, "decrypt", 1, 2)
    assert (card.preview(card.lines("ask")[0].key).dice, "wipes" in play(card, 1).notes) == (5, True)
    assert "wiped" in operate(runner, "download", 6, 0).notes
    for key in ("locate-file", "decrypt", "download"):
        operate(runner, key, 6, 0)
    assert runner.key("Second")


@pytest.mark.parametrize(("ic", "burn", "copies"), [("Tar Baby-5", (), 1), ("Tar Pit-5", (1,), 0)])
def test_tar_crashes_with_a_utility(sr3, ic, burn, copies):
    """MAT-9."""
    runner, _, tar = facing(sr3, ic)
    sr3.script += [2] * 3
    card = operate(runner, "upload", 6, 0, 1, *burn)
    assert (deck(runner).utility("read-write"), bool(tar.sheet.condition)) == (0, True)
    assert sum(item.entry.name == "Read/Write" for item in runner.owned("program")) == copies
    card.void("test")
    assert (deck(runner).utility("read-write"), bool(tar.sheet.condition)) == (3, False)


def test_a_corrected_or_undone_step_takes_its_ic_away_and_brings_it_back(sr3):
    runner, host = inside(sr3)

    def now():
        return tally(host, runner), [ic.sheet.build.name for ic in running(sr3)]

    card = operate(runner, "upload", 6, 4)
    assert now() == (4, ["Probe IC"])
    card.correct("host", 3)
    assert now() == (3, [])
    card.correct("host", 5)
    assert now() == (5, ["Probe IC"])
    card.undo("tally")
    assert now() == (0, [])
    card.undo("tally", again="on")
    operate(runner, "upload", 6, 1, 1)
    assert now() == (7, ["Probe IC"])
    card.correct("gain", 2)
    assert now() == (4, ["Probe IC"])
    card.void("test")
    assert now() == (2, [])


def test_a_corrected_target_number_reads_the_dice_again(sr3):
    runner, _ = inside(sr3)
    card = operate(runner, "locate-file", "4 4 4 4 4 2", 0)
    card.correct("target", 4)
    assert "operate:download" in moves(runner)


def test_a_host_rolls_at_once_and_serves_again(sr3):
    """MAT-7: a Green host's tally falls slowly after an alert."""
    runner, host = decker(sr3), add_host(sr3, hand="at-once", colour="green")
    for _ in range(2):
        runner.start("connect", host=host)
        sr3.script[:] = [2] * 5
        assert operate(runner, "logon", 1).prompts == []
        assert (tally(host, runner), running(sr3)) == (0, [])
        set_tally(host, runner, 12)
        assert [(ic.sheet.build.name, ic.boxes[0]) for ic in running(sr3)] == [("Probe IC", 0), ("Killer IC", 0)]
        running(sr3)[1].hurt("physical", 3)
        assert "every 5 minutes" in operate(runner, "logoff", 6).notes
        sr3.gm.do("campaigns:end_run", host)
    sr3.gm.do("campaigns:end_run", host, remove="on")
    assert "No host" in runner.refused("connect")


def test_ic_that_starts_as_the_decker_logs_off_starts_no_fight(sr3):
    runner, _ = inside(sr3, sheaf="1 Killer-6")
    assert "clears in" in operate(runner, "logoff", 6, 1).notes
    assert not is_fighting(runner.sheet.build)


def test_generated_hosts_keep_to_their_bounds(sr3):
    """MAT-4, MAT-7 and MX-18."""
    hosts, source = sr3.system.fighting.hosts, Random(1)
    bounds = {"easy": ((4, 6), (8, 10)), "average": ((7, 9), (11, 15)), "hard": ((8, 12), (13, 18))}
    for is_on in (False, True):
        sr3.house_rule("four-ic-types", is_on)
        sorts = set()
        for difficulty, (value, subsystem) in bounds.items():
            picks = [{"colour": colour} for colour in ("blue", "green", "orange", "red")] * 15
            made = [picked | hosts.generated(difficulty, picked, sr3.row.rules, source) for picked in picks]
            for key, ends in (("value", value), ("index", subsystem)):
                assert (min(host[key] for host in made), max(host[key] for host in made)) == ends
            for host in made:
                steps, more = read_sheaf(host["sheaf"]), 4 - ["blue", "green", "orange", "red"].index(host["colour"])
                gaps = {b - a for a, b in pairwise([0, *(step.trigger for step in steps)])}
                passive, active = (n for n, step in enumerate(steps, 1) if "alert" in step.sort)
                assert gaps <= {more + 1, more + 2, more + 3}
                assert (passive in (3, 4), active - passive in (2, 3)) == (True, True)
                sorts |= {step.sort for step in steps if step.rating}
        assert (sorts == {"killer", "probe", "sparky", "lethal-black"}) == is_on
    assert "Probe-" in sr3.gm.read("campaigns:host_form", sr3.row, generate="hard")


def test_a_sheaf_that_makes_no_sense_is_refused_at_its_field(sr3):
    many = "\n".join(f"{n} Probe-4" for n in range(1, 22))
    for sheaf in (
        "Probe",
        "4 Probe",
        "4 Probe-31",
        "0 Probe-4",
        "4 Dragon-4",
        "4 Ripper-4 Toes",
        "4 Probe-4, 4 Probe-4",
        many,
    ):
        assert list(sr3.gm.refused("campaigns:add_host", sr3.row, **HOST | {"sheaf": sheaf})) == ["sheaf"]
    host = add_host(sr3, sheaf="9: non-lethal black 5; 3 crippler-4 masking")
    assert "3 Crippler-4 (Masking) 9 Non-lethal Black-5" in sr3.gm.read("campaigns:host_form", sr3.row, host=host.pk)
    assert sr3.player.post("campaigns:add_host", sr3.row, **HOST).status_code == 403
