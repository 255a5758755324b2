"""The dashboard in a real terminal, with the referee in another process."""

import json
import re
import select
from contextlib import ExitStack

import pytest
import trio

from arena.competition.feed import publisher
from arena.competition.feed.backlog import MAX_BACKLOG_BYTES
from arena.model.playback import Frame, Progress
from tests.support import HONEY, arena, descendants, eventually, make_ladder, request, started, unruly_command
from tests.support.driving import connect_to_feed
from tests.support.terminal import in_terminal


@pytest.mark.slow
@pytest.mark.parametrize("key", ["q", "\x03"])
def test_the_demo_shows_a_race_and_leaves_nothing(key, tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with in_terminal("demo") as terminal:
        for words in ("3 in play", "has chosen", "round 1"):
            terminal.wait_for(words)
        eventually(lambda: re.search(r"greedy +\d{3,4} +\d+ +[▲▼]\d+", terminal.text()))
        assert any("ladder\0run" in command for command in descendants().values())
        terminal.press(key)
        assert terminal.exit_status() == 0
        assert b"95% interval" in terminal.raw
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_a_killed_demo_takes_its_referee_along(tmp_path, monkeypatch):
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with in_terminal("demo") as terminal:
        terminal.wait_for("3 in play")
    eventually(lambda: not descendants())


@pytest.mark.slow
def test_watch_follows_a_run_that_comes_and_goes(tmp_path):
    slow = unruly_command("waits-for", tmp_path / "asked", tmp_path / "go")
    folder = make_ladder(tmp_path / "ladder", ["random", ("slow", slow)], "--bank", "20")
    with in_terminal("watch", folder) as terminal:
        terminal.wait_for("not running")
        with started("ladder", "run", folder, "-n", 1) as run:
            terminal.wait_for("1 in play")
            terminal.wait_for("set-up")
            (tmp_path / "go").touch()
            assert run.wait() == 0
        terminal.wait_for("1 match · the referee has stopped")
        terminal.press("+++")
        eventually(lambda: re.search(r"round ([2-9]|\d\d)", terminal.text()), seconds=40)
        terminal.press(" ")
        terminal.wait_for("on hold")
        with started("ladder", "run", folder, "--pace", "1ms"):
            eventually(lambda: re.search(r"running, [1-9][\d.]* a second", terminal.text()))


def test_watch_needs_a_ladder_and_a_terminal(tmp_path):
    assert "not a ladder" in arena("watch", tmp_path, status=2).stderr
    assert "needs a terminal" in arena("watch", make_ladder(tmp_path, []), status=2).stderr


@pytest.mark.slow
@pytest.mark.parametrize("jobs", [1, 2])
def test_the_feed_holds_nothing_secret(tmp_path, jobs):
    asked, go = tmp_path / "asked", tmp_path / "go"
    bots = ["random", "greedy", ("gate", unruly_command("waits-for", asked, go))]
    folder = make_ladder(tmp_path / "ladder", bots, "--players", 3, "--bank", 20)
    with started("ladder", "run", folder, "--json", "-n", 4, "-j", jobs, "--pace", "5ms") as run:
        # No match can end before the viewer is in.
        eventually(asked.exists, seconds=60)
        with connect_to_feed(folder) as viewer, viewer.makefile() as stream:
            lines = [stream.readline()]
            go.touch()
            lines += stream.readlines()
        assert not any(json.loads(result)["seed"] in "".join(lines) for result in run.stdout)
    frames = [frame for line in lines for frame in json.loads(line).get("frames", [])]
    assert len(frames) > 50
    for frame in frames:
        assert set(re.findall(r"[HR]\d\d", json.dumps(frame))) <= set(frame["view"]["played"])


async def test_a_viewer_that_never_reads_is_dropped_and_never_waited_for(tmp_path):
    match = request("random", "random")
    bulky = Progress(match.match, [Frame({"filler": "x" * 100_000}, [], [], None, [])], [])
    with ExitStack() as stack:
        async with publisher.open_feed(tmp_path, HONEY) as live:
            viewer = stack.enter_context(connect_to_feed(tmp_path))
            await trio.lowlevel.wait_readable(viewer)
            live.started(match)
            for _ in range(50):
                await live.progressed(bulky)
            hangup = select.poll()
            hangup.register(viewer, select.POLLRDHUP)
            assert await trio.to_thread.run_sync(hangup.poll, 60_000)
            viewer.settimeout(5)
            assert sum(map(len, iter(lambda: viewer.recv(1 << 20), b""))) < MAX_BACKLOG_BYTES
