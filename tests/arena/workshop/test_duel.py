import json

import pytest

from arena.model.match import Limits
from arena.workshop.duel import Duel
from ladder.sprt import Sprt
from tests.support import HONEY, arena, bundled, eventually, unruly_command
from tests.support.terminal import in_terminal


def test_the_new_bot_takes_each_seat_in_turn():
    duel = Duel(bundled("greedy"), bundled("random"), HONEY, Limits(), 4, "seed", 8, Sprt(0, 20, 0.05, 0.05))
    tables = [[program.name for program in each.programs] for each in duel.requests()]
    assert [(table.index("greedy"), table.count("random")) for table in tables] == [(seat % 4, 3) for seat in range(8)]


def duel(*words, status):
    return json.loads(arena("duel", "--json", "--seed", "duel", *words, status=status).stdout)


@pytest.mark.slow
def test_a_verdict_either_way_whatever_the_jobs():
    won = duel("greedy", "random", "--players", 3, status=0)
    assert (won["verdict"], won["matches"] % 3) == ("better", 0)
    assert 0 < won["low"] < won["elo"] < won["high"]
    assert duel("greedy", "random", "--players", 3, "-j", 3, status=0) == won
    assert "random is not better than greedy" in arena("duel", "random", "greedy", status=1).stdout


@pytest.mark.slow
def test_the_cap_leaves_it_undecided():
    capped = duel("random", "random", "-n", 7, status=3)
    assert (capped["verdict"], capped["matches"], capped["stopped"]) == ("undecided", 7, False)


@pytest.mark.slow
def test_all_ties_and_wins_by_forfeit_are_shown_for_what_they_are():
    assert duel("false", "false", status=1)["forfeits"]["new"] > 40
    report = arena("duel", "random", unruly_command("illegal"), "--elo1", 100).stdout
    assert ("no bound" in report, "Faults of OLD" in report) == (True, True)


@pytest.mark.slow
def test_live_progress_and_ctrl_c():
    with in_terminal("duel", "random", "random", "--elo1", 1, columns=100) as terminal:
        eventually(lambda: "Elo, evidence" in terminal.text())
        terminal.press("\x03")
        assert terminal.exit_status() == 3
        assert "Undecided: stopped" in terminal.text()


@pytest.mark.slow
@pytest.mark.parametrize(
    "flags", [("--elo0", 30), ("--elo1", "nan"), ("--alpha", 0), ("--beta", "nan"), ("--players", 6)]
)
def test_wrong_bounds_are_refused(flags):
    assert flags[0] in arena("duel", "greedy", "random", *flags, status=2).stderr
