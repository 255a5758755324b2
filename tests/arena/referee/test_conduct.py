"""Whatever a bot does, the match ends, the right seat gets the right fault, and the others are untouched."""

import os
import shlex
from dataclasses import replace

import pytest

from arena.formats.verify import verify
from arena.model.program import Program
from arena.model.protocol import MAX_LINE_BYTES, MAX_NOTE_CHARS
from arena.system.launch import LOG_BYTES
from arena.system.linux.procfs import ProcessTree, stat_fields
from tests.support import descendants, faults, play, play_each, request, unruly

pytestmark = pytest.mark.usefixtures("side")

POLITE = unruly("polite")
QUICK = {"move_time": 0.3, "bank": 0}


def says(text):
    return "says", text


@pytest.mark.parametrize(
    ("habit", "kind", "advice"),
    [
        (says("{'id': $ID, 'action': '$ACTION'}"), "protocol", "json.dumps"),
        (says("{ id: $ID, action: '$ACTION' }"), "protocol", "JSON.stringify"),
        (says("{"), "protocol", "on one line"),
        (says('{"id":$ID,"action":"$ACTION"}{"id":$ID}'), "protocol", "newline"),
        (says('{"id":$ID,"action":"$ACTION",}'), "protocol", "trailing comma"),
        (says(r'{"id":$ID,"action":"$ACTION","note":"\xe9"}'), "protocol", "not UTF-8"),
        (says(r'{\x00"\x00i\x00d\x00'), "protocol", "UTF-16"),
        (says('{"id":"$ID","action":"$ACTION"}'), "protocol", '"id" must be a whole number'),
        (says('{"id":$ID.5,"action":"$ACTION"}'), "protocol", '"id" must be a whole number'),
        (says('{"id":true,"action":"$ACTION"}'), "protocol", '"id" must be a whole number'),
        (says('{"id":[$ID],"action":"$ACTION"}'), "protocol", '"id" must be a whole number'),
        (says('{"id":$ID,"action":["$ACTION"]}'), "protocol", '"action" must be a string'),
        (says('{"id":$ID,"action":null}'), "protocol", '"action" must be a string'),
        (says('{"id":$ID,"action":"$ACTION","note":{}}'), "protocol", '"note" must be a string'),
        (says('{"id":$ID}'), "protocol", 'no "action"'),
        (says('{"debug":1}'), "protocol", "stderr"),
        (says('{"id":99,"action":"$ACTION"}'), "protocol", "Copy the id"),
        (says('{"id":' + "9" * 5000 + ',"action":"$ACTION"}'), "protocol", "id"),
        (says(r'{"id":$ID,"action":"\\u001b[2J"}'), "illegal", r'"\x1b[2J"'),
        (("nested",), "protocol", "nested"),
        (("twice",), "protocol", "answered already"),
        (("endless-line",), "protocol", "64 KiB"),
        (("long-reply", MAX_LINE_BYTES + 1), "protocol", "64 KiB"),
        (("illegal",), "illegal", "draw:honey, draw:research"),
        (("endless-lines",), "timeout", "not replies"),
        (("unflushed",), "timeout", "flush"),
        (("no-newline",), "timeout", "no newline"),
        (("prefixed",), "timeout", "first character"),
        (("sleeps", 5, 1), "timeout", "--move-time"),
        (("spins", 5, 1), "timeout", "still computing"),
        (("hangs",), "timeout", "300 ms"),
        (("children-then-hangs",), "timeout", "300 ms"),
        (("never-reads",), "timeout", "had not read"),
        (("stops",), "timeout", "stopped"),
        (("dies-at-once",), "crash", "cannot find my weights"),
        (("raises",), "crash", "KeyError"),
        (("segfault",), "crash", "SIGSEGV"),
        (("children-then-dies",), "crash", "status 3"),
        (("closes-stdout",), "crash", "closed its stdout"),
        (("closes-stdin",), "crash", "closed its stdin"),
    ],
    ids=lambda value: " ".join(map(str, value))[:40] if isinstance(value, tuple) else "",
)
def test_a_fault_lands_on_its_seat_with_advice(side, habit, kind, advice):
    if side == "portable" and advice == "had not read":
        # Only Linux can look into a pipe.
        advice = "Read stdin a line at a time"
    record = play(POLITE, unruly(*habit), POLITE, **QUICK)
    assert faults(record) == [None, kind, None]
    detail = record.seats[1].fault.detail
    assert advice in detail
    assert detail.isprintable()
    assert len(detail) < 600
    assert record.seats[1].rank == 3
    assert {move.by for move in record.moves if move.seat != 1} <= {"bot", "forced"}
    assert not descendants()
    verify(record, "record")


@pytest.mark.parametrize(
    "habit",
    [
        ("stderr-flood",),
        ("chatter",),
        ("chatter-burst",),
        ("pieces",),
        ("crlf-bom",),
        ("notes", "мёд", 1),
        ("long-reply", MAX_LINE_BYTES),
        ("closes-stderr",),
        ("children",),
        ("dies-after-end",),
        ("ignores-eof",),
        ("slow-start", 1.5),
        says('{"action":"$ACTION","note":null,"id":$ID}'),
    ],
    ids=lambda habit: habit[0],
)
def test_what_is_no_fault_changes_nothing(habit):
    plain, odd = play_each([request(POLITE, POLITE), request(POLITE, unruly(*habit))])
    assert faults(odd) == [None, None]
    assert [move.action for move in odd.moves] == [move.action for move in plain.moves]
    assert not descendants()


def test_a_last_line_needs_no_newline():
    moves = [move for move in play(unruly("last-line"), POLITE).moves if move.seat == 0]
    assert [move.by for move in moves[:2]] == ["bot", "stand-in"]


@pytest.mark.parametrize(("habit", "kind"), [("polite", None), ("children-then-hangs", "timeout"), ("raises", "crash")])
def test_a_shell_wrapper_hides_nothing(habit, kind):
    wrapped = Program("wrapped", ("sh", "-c", shlex.join(unruly(habit).command) + "; exit $?"))
    assert faults(play(wrapped, POLITE, **QUICK)) == [kind, None]
    assert not descendants()


@pytest.mark.parametrize(
    ("content", "mode", "advice"), [(None, 0, "installed"), ("x", 0o644, "chmod"), ("x", 0o755, "#!")]
)
def test_a_bot_that_cannot_be_run(tmp_path, content, mode, advice):
    if content:
        (tmp_path / "bot").write_text(content)
        (tmp_path / "bot").chmod(mode)
    record = play(Program("broken", ("./bot",), str(tmp_path)), POLITE)
    assert faults(record) == ["start", None]
    assert advice in record.seats[0].fault.detail


def test_start_has_a_clock_of_its_own():
    record = play(unruly("slow-start", 5), POLITE, start_time=0.5, move_time=20, strikes=3)
    assert faults(record) == ["timeout", None]
    assert "--start-time" in record.seats[0].fault.detail


@pytest.mark.slow
def test_forfeited_seats_tie_below_the_rest():
    record = play(unruly("illegal"), POLITE, unruly("raises"), "greedy")
    assert [seat.rank for seat in record.seats][::2] == [3, 3]
    assert [seat.rank for seat in play(unruly("illegal"), unruly("raises")).seats] == [1, 1]


def test_a_fault_keeps_its_evidence():
    seat = play(unruly("raises"), POLITE).seats[0]
    assert '"id":4' in seat.fault.request
    assert seat.fault.exit == "exited with status 1"
    assert "Traceback" in seat.log
    assert "play:nothing" in play(unruly("illegal"), POLITE).seats[0].fault.reply


@pytest.mark.slow
def test_logs_and_notes_are_bounded():
    record = play(unruly("stderr-flood"), unruly("chatter-burst"), unruly("notes", "x", 9000), keep_logs=True)
    assert record.seats[0].log.endswith("last words\n")
    assert [len(seat.log) for seat in record.seats] == [LOG_BYTES, LOG_BYTES, 0]
    assert {len(move.note) for move in record.moves if move.note} == {MAX_NOTE_CHARS}


def test_a_bot_gets_time_to_finish_after_its_stdin_ends(tmp_path):
    play(unruly("saves-at-eof", tmp_path / "saved"), POLITE)
    assert (tmp_path / "saved").exists()


def test_strikes_cost_a_stand_in_move_each_and_then_the_match():
    record = play(unruly("illegal"), POLITE, strikes=2)
    assert ([strike.kind for strike in record.seats[0].strikes], faults(record)) == (["illegal"] * 2, ["illegal", None])
    assert sum(move.seat == 0 and move.ms is not None for move in record.moves) == 3


@pytest.mark.parametrize(
    ("habit", "kind"),
    [
        (("answers-late",), "timeout"),
        (says("{oops"), "protocol"),
        (("long-reply", 200_000), "protocol"),
        (("twice",), "protocol"),
    ],
)
def test_after_a_strike_the_bot_plays_on_and_a_late_reply_answers_nothing(habit, kind):
    record = play(unruly(*habit), POLITE, move_time=0.6, bank=0, strikes=1)
    assert ([strike.kind for strike in record.seats[0].strikes], faults(record)) == ([kind], [None, None])
    assert sum(move.by == "stand-in" for move in record.moves) == 1
    verify(record, "record")


def test_a_crash_is_never_a_strike():
    seat = play(unruly("raises"), POLITE, strikes=5).seats[0]
    assert (seat.fault.kind, seat.strikes) == ("crash", [])


@pytest.mark.slow
def test_a_full_pipe_holds_nobody_up():
    # This deal has 20 decisions for the bot. Some have only 10.
    record = play(unruly("never-reads"), POLITE, seed="pipe", move_time=0.01, bank=0.5, strikes=1000)
    assert len(record.seats[0].strikes) > 10
    assert faults(record) == [None, None]


@pytest.mark.parametrize(("habit", "processes"), [("reuse-tells-pid", 2), ("tells-pid", 6)])
def test_a_process_is_reused_only_if_it_asks(habit, processes):
    records = play_each([request(unruly(habit), unruly(habit), seed=seed, keep_logs=True) for seed in "abc"])
    assert len({int(seat.log) for record in records for seat in record.seats}) == processes


def test_a_process_never_plays_under_another_name():
    bots = [replace(unruly("reuse-tells-pid"), name=name) for name in "ab"]
    records = play_each([request(bot, POLITE, keep_logs=True) for bot in bots])
    assert records[0].seats[0].log != records[1].seats[0].log


@pytest.mark.slow
@pytest.mark.parametrize("habit", ["reuse-then-exits", "reuse-then-hangs", "reuse-answers-end"])
def test_a_process_that_is_no_use_after_its_match_is_replaced(habit):
    records = play_each([request(unruly(habit), POLITE, seed=seed, start_time=1) for seed in "abc"])
    assert [faults(record) for record in records] == [[None, None]] * 3


@pytest.mark.slow
@pytest.mark.parametrize("side", ["portable"], indirect=True)
def test_hundreds_of_crashes_leak_nothing_without_supervisors():
    crasher = Program("crasher", ("false",))
    seen = []

    def requests():
        for number in range(60):
            if number in (10, 59):
                seen.append((len(os.listdir("/proc/self/fd")), len(ProcessTree(os.getpid()).members())))
            yield request(*[crasher] * 5, seed=str(number))

    assert all(faults(record) == ["crash"] * 5 for record in play_each(requests()))
    assert seen[0] == seen[1]


@pytest.mark.slow
@pytest.mark.parametrize("side", ["linux"], indirect=True)
def test_thousands_of_crashes_leak_nothing():
    crasher = Program("crasher", ("false",))
    seen = []

    def requests():
        for number in range(500):
            if number in (10, 499):
                # Supervisors are forks of the launcher, and have its command line.
                (launcher,) = [
                    pid
                    for pid, command in descendants().items()
                    if "launcher" in command and stat_fields(str(pid))[1:2] == [b"%d" % os.getpid()]
                ]
                seen.append((len(os.listdir("/proc/self/fd")), len(os.listdir(f"/proc/{launcher}/fd")), zombies()))
            yield request(*[crasher] * 5, seed=str(number))

    def zombies():
        return sum(stat_fields(str(pid))[:1] == [b"Z"] for pid in ProcessTree(os.getpid()).members())

    assert all(faults(record) == ["crash"] * 5 for record in play_each(requests()))
    assert seen[0][:2] == seen[1][:2]
    assert seen[1][2] <= 5  # The last match's supervisors may be on their way out.
