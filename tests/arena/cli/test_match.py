import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from arena.competition.replay_source import all_replays, one_replay
from arena.programs.finding import EXAMPLES
from engine.honey.game import Honey
from tests.support import ARENA, arena, json_lines, unruly_command
from tests.support.terminal import in_terminal

FICKLE = """
import json, random, sys
for message in map(json.loads, sys.stdin):
    if "id" in message:
        print(json.dumps({"id": message["id"], "action": random.choice(message.get("legal", [""]))}), flush=True)
"""


def results(*words, **options):
    return json_lines(arena("match", "--json", *words, **options).stdout)


@pytest.mark.slow
def test_a_result_line_has_the_contracts_shape():
    [result] = results("greedy", unruly_command("illegal"), "random")
    assert re.fullmatch("[0-9a-f]{32}", result["seed"])
    assert (result["game"], result["ranks"]) == ("honey", [seat["rank"] for seat in result["seats"]])
    assert [seat["bot"] for seat in result["seats"]] == ["greedy", "unruly illegal", "random"]
    assert list(result["seats"][0]["score"]) == ["swarms", "experience", "honey", "cards"]
    assert [seat["fault"] and sorted(seat["fault"]) for seat in result["seats"]] == [None, ["detail", "kind"], None]


@pytest.mark.slow
def test_jobs_give_the_same_games_and_a_results_seed_gives_its_match():
    series = results("--seed", "мёд", "-n", 30, "-j", 1, "reader", "random", "random")
    assert results("--seed", "мёд", "-n", 30, "-j", 3, "reader", "random", "random") == series
    assert len({each["seed"] for each in series}) == len({each["match"] for each in series}) == 30
    assert results("--seed", series[17]["seed"], "reader", "random", "random") == [series[17]]


@pytest.mark.slow
def test_seats_keep_their_order_unless_asked_to_rotate():
    def first_seats(*flags):
        return [each["seats"][0]["bot"] for each in results("-n", 3, *flags, "greedy", "random")]

    assert first_seats() == ["greedy"] * 3
    assert first_seats("--rotate") == ["greedy", "random", "greedy"]


@pytest.mark.slow
def test_greedy_beats_random():
    series = results("--seed", "race", "-n", 400, "--rotate", "greedy", "random")
    wins = sum(seat["bot"] == "random" and seat["rank"] == 2 for each in series for seat in each["seats"])
    assert wins >= 0.85 * 400


def test_the_smallest_bot_is_under_twenty_lines():
    assert len((EXAMPLES / "random" / "random_bot.py").read_text().splitlines()) < 20


def test_a_forfeit_is_shown_with_its_evidence_and_no_escape():
    out = arena("match", unruly_command("raises"), "random").stdout
    for part in ("forfeited: crash", 'Last request: {"type":"act"', "exited with status 1", "| KeyError", "--seed"):
        assert part in out
    assert "\x1b" not in out


@pytest.mark.slow
def test_a_series_report_names_faults_and_a_command_for_each_worst_loss():
    flags = ("--seed", "s", "-n", 6, "--rotate", "--strikes", 1)
    out = arena("match", *flags, "greedy", "random", unruly_command("illegal")).stdout
    assert re.search(r"unruly illegal +0\.0% +0 +0 +6 +[\d.]+ ms +[\d.]+ ms", out)
    assert re.search(r"\n0 +[\d.]+% +\d +\d +2\n", out)
    assert "6 forfeits (6 illegal); 6 strikes (6 illegal)" in out
    worst = shlex.split(out.partition("Worst losses of random:\n")[2].splitlines()[0])
    assert {seat.bot: seat.rank for seat in one_replay(Path(worst[2]), None).seats}["random"] == 2
    first_fault = shlex.split(out.partition("First illegal")[2].splitlines()[1])
    assert "unruly illegal (seat 2) forfeited: illegal" in arena(*first_fault[1:]).stdout


@pytest.mark.slow
def test_the_worst_losses_are_the_real_ones_though_a_bot_never_plays_a_deal_twice_alike(tmp_path):
    (tmp_path / "fickle.py").write_text(FICKLE)
    out = arena("match", "-n", 12, "--replay", tmp_path / "all", tmp_path / "fickle.py", "greedy").stdout
    played = list(all_replays(tmp_path / "all"))
    commands = out.partition("Worst losses of fickle:\n")[2].splitlines()[:3]
    losses = [one_replay(Path(shlex.split(command)[2]), None) for command in commands]
    assert [(loss in played, loss.seats[0].rank) for loss in losses] == [(True, 2)] * 3


@pytest.mark.slow
def test_where_no_replay_can_be_kept_a_worst_loss_is_named_by_its_deal(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "file"))
    done = arena("match", "--seed", "s", "-n", 4, "--strikes", 1, "greedy", "random")
    assert "could not be kept" in done.stderr
    command = shlex.split(done.stdout.partition("Worst losses of random:\n")[2].splitlines()[0])
    assert command[:4] == ["arena", "match", "--strikes", "1"]
    assert results(*command[2:])[0]["ranks"] == [1, 2]


@pytest.mark.slow
def test_a_terminal_gets_a_progress_bar_and_ctrl_c_a_report():
    with in_terminal("match", "-n", 100_000, "greedy", "random", rows=40) as terminal:
        eventually_counted = "/100000"
        terminal.wait_for(eventually_counted)
        while " 0/100000" in terminal.text():
            terminal.wait_for(eventually_counted)
        terminal.press("\x03")
        assert terminal.exit_status() == 1
        assert re.search(r"Median move(.|\n)*Stopped after", terminal.text())


@pytest.mark.slow
def test_an_owners_cards_are_played_and_stay_in_the_replay(tmp_path):
    cards = tmp_path / "box.toml"
    cards.write_text(re.sub(r"start_honey = \d", "start_honey = 7", Honey.shipped_cards.read_text()))
    arena("match", "--cards", cards, "--replay", tmp_path / "replay", "greedy", "random")
    cards.unlink()
    assert json.loads((tmp_path / "replay").read_text())["rules"]["cards"][-1]["start_honey"] == 7
    arena("replay", "--verify", tmp_path / "replay")


@pytest.mark.slow
def test_every_way_to_name_a_bot_works_in_an_odd_path(tmp_path):
    folder = tmp_path / "мой [bold]бот (1) $HOME"
    folder.mkdir()
    script = shutil.copy(EXAMPLES / "random" / "random_bot.py", folder / "it's.py")
    (folder / "Bot.TOML").write_bytes('\ufeff\r\nRun = "python3 \\"it\'s.py\\""\r\n'.encode())
    program = folder / "program"
    program.write_text(f"#!/bin/sh\nexec {shlex.join([sys.executable, str(script)])}\n")
    program.chmod(0o755)
    bots = [folder, script, program, shlex.join(["python3", str(script)]), f"X=1 {shlex.quote(str(program))} 2>&1"]
    # A bot's own modules, in the current folder, must not be taken for the arena's.
    (tmp_path / "engine.py").write_text("raise SystemExit(9)")
    done = subprocess.run(["arena", "match", "--json", "-n", "2", "-j", "2", *bots], cwd=tmp_path, capture_output=True)
    for result in json_lines(done.stdout) or [pytest.fail(done.stderr.decode())]:
        assert [seat["fault"] for seat in result["seats"]] == [None] * 5
        assert len({seat["bot"] for seat in result["seats"]}) == 5
    assert folder.name in arena("match", folder, "random").stdout


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["gready", "random"], "Did you mean 'greedy'"),
        (["./missing.py", "random"], "no bot './missing.py'"),
        (["python3 missing.py", "random"], "missing.py does not exist"),
        (["", "random"], "expected a command"),
        (["python3 'open", "random"], "quotes"),
        ([".", "random"], "no bot.toml"),
        (["kept", "random"], "neither a program"),
        (["random"], "seats 2 to 5, not 1"),
        (["random"] * 6, "seats 2 to 5, not 6"),
        (["--game", "chess", "random", "random"], "honey"),
        (["--mode", "solo", "random", "random"], "no mode 'solo'"),
        (["--cards", "missing.toml", "random", "random"], "missing.toml"),
        (["--cards", "kept", "random", "random"], "kept is the file being read"),
        (["--move-time", "soon", "random", "random"], "200ms"),
        (["--move-time", "0", "random", "random"], "out of range"),
        (["--bank", "nan", "random", "random"], "not a time"),
        (["--memory", "-1", "random", "random"], "--memory"),
        (["-n", "0", "random", "random"], "-n"),
        (["--replay", "no/such/folder", "random", "random"], "Cannot write"),
    ],
)
def test_a_wrong_call_gets_one_message_and_changes_nothing(tmp_path, words, message):
    (tmp_path / "kept").write_text("an older replay")
    done = arena("match", "--replay", "kept", *words, status=2, cwd=tmp_path)
    assert (message in done.stderr, done.stdout) == (True, "")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["an older replay"]


@pytest.mark.slow
def test_a_full_disk_or_a_closed_pipe_gives_no_traceback():
    assert "No space left" in arena("match", "--replay", "/dev/full", "random", "random", status=1).stderr
    piped = f"{shlex.join(ARENA)} match --json -n 100000 random random | head -1"
    done = subprocess.run(piped, shell=True, capture_output=True, text=True, timeout=60)
    assert (len(json_lines(done.stdout)), done.stderr) == (1, "")


def test_help_imports_nothing_heavy():
    done = subprocess.run([sys.executable, "-X", "importtime", "-m", "arena", "--help"], capture_output=True, text=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "click" in imported
    assert not imported & {"numpy", "pydantic", "rich", "textual", "trio"}
