"""A real Dask scheduler and real workers, on loopback."""

import json
import os
import re
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import pytest

from tests.project.test_docs import blocks, shell
from tests.support import ROOT, arena, eventually, json_lines, make_ladder, needs, started


@pytest.fixture
def port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def scheduler(port, *flags):
    words = ["--host", "127.0.0.1", "--port", port, "--no-dashboard", "--dashboard-address", "127.0.0.1:0", *flags]
    with subprocess.Popen(
        [sys.executable, "-m", "dask", "scheduler", *map(str, words)], stderr=subprocess.DEVNULL
    ) as process:
        try:
            yield process
        finally:
            process.kill()


class Logged:
    """Commands in the background, each with a file for what it says."""

    def __init__(self, stack, folder):
        self._stack, self._folder = stack, folder

    def start(self, name, *words, env=(), **options):
        out, err = (self._stack.enter_context((self._folder / f"{name}.{end}").open("w")) for end in ("out", "err"))
        # A cache of its own, as on another machine.
        environment = {**os.environ, "XDG_CACHE_HOME": str(self._folder / f"{name}-cache"), **dict(env)}
        return self._stack.enter_context(started(*words, stdout=out, stderr=err, env=environment, **options))

    def said(self, name, end="err"):
        return (self._folder / f"{name}.{end}").read_text()

    def hear(self, name, words):
        eventually(lambda: words in self.said(name), f"{name} never said {words!r}", seconds=60)


@pytest.fixture
def commands(tmp_path):
    with ExitStack() as stack:
        yield Logged(stack, tmp_path)


@pytest.mark.slow
def test_a_ladder_outlives_its_workers_and_its_scheduler(tmp_path, port, commands):
    needs("bwrap")
    club = make_ladder(tmp_path / "club", ["greedy", "random"], "--sandbox", "on")
    arena("new", tmp_path / "built")
    (tmp_path / "built/bot.toml").write_text('run = "{python} made.py"\nbuild = "cp bot.py made.py"')
    arena("ladder", "add", club, tmp_path / "built")
    address = f"tcp://127.0.0.1:{port}"

    def goes_on():
        before = commands.said("run", "out").count("\n")
        eventually(lambda: commands.said("run", "out").count("\n") > before + 20, commands.said("run"), seconds=90)

    run = commands.start("run", "ladder", "run", club, "--json", "--scheduler", address)
    commands.hear("run", "Waiting for the scheduler")
    with scheduler(port):
        commands.hear("run", "Waiting for a worker")
        first = commands.start("first", "worker", address, "-j", 1)
        goes_on()
        commands.start("second", "worker", address, "-j", 1)
        commands.hear("second", "Building built")
        commands.hear("run", "Jobs on the cluster: 2.")
        first.kill()
        commands.hear("run", "2.\nJobs on the cluster: 1.")
        goes_on()
    commands.hear("run", "1.\nWaiting for the scheduler")
    with scheduler(port):
        eventually(lambda: commands.said("run").endswith("Jobs on the cluster: 1.\n"), seconds=60)
        goes_on()
        assert commands.said("second").count("Building") == 1
        before_clearing = commands.said("run", "out").count("\n")
        shutil.rmtree(tmp_path / "second-cache")
        eventually(lambda: commands.said("second").count("Building") == 2, seconds=60)
        goes_on()
        run.terminate()
        assert run.wait(30) == 0
    announced, stored = json_lines(commands.said("run", "out")), json_lines(arena("ladder", "export", club).stdout)
    assert announced == stored
    assert not any(seat["fault"] for each in stored[:before_clearing] for seat in each["seats"])
    assert "Traceback" not in commands.said("run") + commands.said("second")


@pytest.mark.slow
def test_over_tls_the_same_seeds_give_the_same_games_though_a_worker_is_killed(tmp_path, port, commands):
    needs("openssl")
    shell(next(block for block in blocks("docs/cluster.md", "sh") if "openssl" in block), tmp_path)
    ca, cert, key = (tmp_path / name for name in ("ca.pem", "arena.pem", "arena.key"))
    tls = ["--tls-ca", ca, "--tls-cert", cert, "--tls-key", key]
    remote = ["--scheduler", address := f"tls://127.0.0.1:{port}", *tls]
    (tmp_path / "plan.toml").write_text('bots = ["greedy", "random", "reader"]\nturns = 10\nsandbox = "off"')
    for name in ("here", "there"):
        arena("tournament", "init", tmp_path / name, tmp_path / "plan.toml", "--seed", "same")
    duel = ["duel", "reader", "glutton", "--seed", "same", "--elo1", 100, "--json"]
    with scheduler(port, "--tls-ca-file", ca, "--tls-cert", cert, "--tls-key", key, "--protocol", "tls"):
        doomed = commands.start("doomed", "worker", address, *tls, "-j", 1)
        run = commands.start("run", "tournament", "run", tmp_path / "there", "--pace", "1ms", *remote)
        eventually(lambda: arena("ladder", "export", tmp_path / "there").stdout, seconds=60)
        doomed.kill()
        commands.start("worker", "worker", address, *tls, "-j", 2)
        assert run.wait(120) == 0
        assert json.loads(arena(*duel, *remote).stdout) == json.loads(arena(*duel).stdout)
    arena("tournament", "run", tmp_path / "here")
    here, there = (sorted(arena("ladder", "export", tmp_path / name).stdout.splitlines()) for name in ("here", "there"))
    assert (len(here), here) == (60, there)


@pytest.mark.slow
def test_an_unfit_worker_is_told_why_and_no_bot_is_blamed(tmp_path, port, commands):
    needs("node")
    needs("bwrap")
    arena("new", tmp_path / "js", "--language", "javascript")
    club = make_ladder(tmp_path / "club", ["greedy", "random", ("js", str(tmp_path / "js"))], "--players", 2)
    for package in ("arena", "bots", "engine", "honey_arena", "ladder"):
        shutil.copytree(ROOT / package, tmp_path / "older" / package)
    (tmp_path / "older/engine/another.py").write_text("changed = True")
    address = f"127.0.0.1:{port}"
    with scheduler(port):
        commands.start("older", "worker", address, "-j", 1, cwd=tmp_path / "older")
        commands.start("bare", "worker", address, "-j", 1, env={"PATH": os.path.dirname(sys.executable)})
        for name in ("older", "bare"):
            commands.hear(name, "Joined")
        run = commands.start("run", "ladder", "run", club, "--json", "--scheduler", address)
        for reason, worker in (("Install the same on both", "older"), ("needs node", "bare")):
            commands.hear("run", reason)
            commands.hear(worker, reason)
        eventually(lambda: commands.said("run", "out").count("\n") >= 20, seconds=60)
        run.terminate()
        assert run.wait(30) == 0
        commands.start("duel", "duel", "greedy", "random", "--sandbox", "on", "--scheduler", address)
        commands.hear("bare", "bubblewrap is not installed")
    for result in json_lines(commands.said("run", "out")):
        assert {(seat["bot"], seat["fault"]) for seat in result["seats"]} == {("greedy", None), ("random", None)}


def installed(folder, name, version, entry_points=""):
    """An environment in which that distribution is found first."""
    (metadata := folder / f"{name}-{version}.dist-info").mkdir(parents=True)
    (metadata / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: {version}\n")
    (metadata / "entry_points.txt").write_text(entry_points)
    return {"PYTHONPATH": str(folder)}


@pytest.mark.slow
def test_another_version_of_dask_is_named_and_never_waited_for(tmp_path, port, commands):
    older = installed(tmp_path / "site", "distributed", "2025.1.0")
    with scheduler(port):
        commands.start("worker", "worker", f"127.0.0.1:{port}", "-j", 1, env=older)
        duel = ["duel", "greedy", "random", "--scheduler", f"127.0.0.1:{port}"]
        assert "and this machine 2025.1.0. Install" in arena(*duel, status=2, env=os.environ | older).stderr
        commands.hear("worker", "and this machine 2025.1.0. Install")
    assert "Joined" not in commands.said("worker")


@pytest.mark.slow
def test_a_worker_needs_the_same_code_of_a_plug_in_game(tmp_path, port, commands):
    sites = {}
    for name in ("same", "edited"):
        entry_points = "[honey_arena.games]\nauction = auction:Auction\n"
        sites[name] = installed(tmp_path / name, "auction", "1", entry_points)
        shutil.copytree(ROOT / "tests/third_game/auction", tmp_path / name / "auction")
    (tmp_path / "edited/auction/house_rules.py").write_text("changed = True")
    address = f"127.0.0.1:{port}"
    with scheduler(port):
        commands.start("edited", "worker", address, "-j", 1, env=sites["edited"])
        commands.start("without", "worker", address, "-j", 1)
        words = ["duel", "random", "random", "--game", "auction", "-n", 4, "--json", "--scheduler", address]
        duel = commands.start("duel", *words, env=sites["same"])
        for reason, worker in (("game auction has the code", "edited"), ("cannot load the game auction", "without")):
            commands.hear("duel", reason)
            commands.hear(worker, reason)
        assert duel.poll() is None
        commands.start("same", "worker", address, "-j", 1, env=sites["same"])
        assert duel.wait(120) == 3
    assert json.loads(commands.said("duel", "out"))["matches"] == 4


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ("tcp://example.invalid:8786", "needs TLS"),
        ("tls://127.0.0.1:8786", "needs TLS"),
        ("127.0.0.1", "not a scheduler's"),
    ],
)
def test_an_unsafe_address_is_refused_before_any_connection(address, message):
    from arena.base.errors import WrongCall
    from arena.cluster.address import choose_cluster

    with pytest.raises(WrongCall, match=re.escape(message)):
        choose_cluster(address, None, None, None)


@pytest.mark.slow
def test_a_local_run_needs_neither_dask_nor_the_server(tmp_path):
    done = arena("ladder", "run", make_ladder(tmp_path), "-n", 2, env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"})
    assert "trio" in done.stderr
    assert not re.search(r"\| +(distributed|dask|quart|scipy)\b", done.stderr)
