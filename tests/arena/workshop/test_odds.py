"""Time odds: each bot has a clock of its own, in play, in the replay and in its audit."""

import json
from dataclasses import replace

import pytest

from arena.base.errors import ArenaError
from arena.formats import replay
from arena.formats.verify import verify
from arena.model.match import Limits, SeatClock
from arena.workshop.duel import Duel
from arena.workshop.odds import clock_flags
from arena.workshop.transcript import transcript
from ladder.sprt import Sprt
from tests.support import HONEY, STORED, arena, bundled, faults, json_lines, play, unruly
from tests.support.making import teller, told

SHORT = SeatClock(0.02, 0.0)
LONG = SeatClock(60.0, 60.0)


@pytest.mark.slow
def test_a_bot_is_told_its_own_clock_in_whichever_seat(tmp_path):
    bot = teller(tmp_path / "mine")
    file = tmp_path / "replays.jsonl"
    flags = ["--move-time", "30s,20s", "--bank", "1min,0", "-n", 2, "--rotate", "-j", 1, "--replay", file]
    results = json_lines(arena("match", bot, bot, "--json", *flags).stdout)
    assert [seat["bot"] for seat in results[1]["seats"]] == ["mine (20s+0s)", "mine (30s+60s)"]
    assert results[1]["seats"][0]["clock"] == {"move_time": 20, "bank": 0}
    first, second = (each.record for each in replay.read_replays(file))
    assert told(first, 0)["limits"] == told(second, 1)["limits"] == {"move_ms": 30_000, "bank_ms": 60_000}
    assert told(first, 1)["limits"] == told(second, 0)["limits"] == {"move_ms": 20_000, "bank_ms": 0}
    start, act, *_ = transcript(first, 1)
    assert start.message["limits"] == act.message["time"] == {"move_ms": 20_000, "bank_ms": 0}
    assert "mine (20s+0s) had 20s a move, and a bank of 0s" in arena("replay", file).stdout


def test_a_timeout_is_judged_and_audited_by_the_seats_own_clock():
    record = play("random", unruly("hangs"), move_time=60, bank=60, odds=(LONG, SHORT))
    assert faults(record) == [None, "timeout"]
    document = json.loads(replay.to_line(record))
    assert document["version"] == 3
    verify(replay.from_document(document, "the replay"), "the replay")
    swapped = replace(record, limits=record.limits.seated([1, 0]))
    with pytest.raises(ArenaError, match="of the 120,000 ms allowed"):
        verify(swapped, "the replay")
    del document["limits"]["odds"][0]
    with pytest.raises(ArenaError, match="a clock for each seat"):
        replay.from_document(document, "the replay")


def test_in_a_duel_every_old_bot_has_the_second_clock():
    limits = Limits(odds=(LONG, SHORT))
    duel = Duel(bundled("greedy"), bundled("random"), HONEY, limits, 3, "seed", 2, Sprt(0, 20, 0.05, 0.05))
    assert [each.limits.odds for each in duel.requests()] == [(LONG, SHORT, SHORT), (SHORT, LONG, SHORT)]


def test_the_flags_that_repeat_a_match_follow_the_seats():
    assert clock_flags(Limits(odds=(SHORT, LONG))) == ["--move-time", "20ms,60s", "--bank", "0s,60s"]
    assert clock_flags(Limits(move_time=0.2)) == ["--move-time", "200ms"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("times", "message"), [("1s,2s,3s", "one for each of the 2"), ("1,5", "with a point"), ("1s,", "is not a time")]
)
def test_a_wrong_list_of_times_is_refused(times, message):
    assert message in arena("duel", "random", "random", "--move-time", times, status=2).stderr


def test_a_stored_replay_with_odds_and_parameters_opens_whole():
    [(place, record)] = replay.read_replays(STORED / "replays-with-odds-v3.jsonl")
    verify(record, place)
    assert record.limits.odds == (SeatClock(0.2, 5), SeatClock(0.05, 5))
    assert [seat.parameters for seat in record.seats] == [{"swarm_lead": 3}, {}]
