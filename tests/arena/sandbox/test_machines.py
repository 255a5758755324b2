"""Kernels, containers and toolchains unlike those of the machine that runs the tests."""

import os
import subprocess
import sys
import threading
import tomllib

import pytest

from arena.base.errors import ArenaError
from arena.model.confinement import Confinement
from arena.programs.finding import find_bot, prepare
from arena.sandbox.probe import try_inside
from arena.sandbox.toolchains import examine_toolchain
from arena.system.launch import Launch
from arena.system.linux import monitor, procfs
from arena.system.linux.cpu_quota import quota_in_cores
from arena.system.linux.tied import tied_to_us
from tests.support import arena, descendants, eventually, needs
from tests.support.making import write

ASKS_FOR_ITS_USER = {
    "python": [sys.executable, "-c", "import getpass, os, pwd; print(getpass.getuser(), pwd.getpwuid(os.getuid())[0])"],
    "sh": ["sh", "-c", "echo $(whoami) $(id -gn)"],
    "node": ["node", "-p", "require('os').userInfo().username + ' ' + process.env.USER"],
}


@pytest.mark.parametrize("tool", ASKS_FOR_ITS_USER)
def test_a_sandboxed_bot_has_a_user_name(tool):
    needs("bwrap")
    needs(ASKS_FOR_ITS_USER[tool][0])
    assert try_inside(ASKS_FOR_ITS_USER[tool], Confinement(sandbox=True)) == (0, "bot bot")


def test_java_knows_its_user_and_python_its_host():
    needs("bwrap")
    needs("java")
    asking = "java -XshowSettings:properties -version 2>&1 | grep -E 'user.(name|home)'"
    said = try_inside(["sh", "-c", asking], Confinement(sandbox=True))[1]
    assert said.split() == ["user.home", "=", "/tmp", "user.name", "=", "bot"]
    asking = "import socket; print(socket.gethostbyname(socket.gethostname()))"
    assert try_inside([sys.executable, "-c", asking], Confinement(sandbox=True)) == (0, "127.0.0.1")


def test_a_long_file_of_proc_is_read_whole():
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, env={"LONG": "x" * 20_000}) as process:
        assert eventually(lambda: procfs.read_proc(f"{process.pid}/environ")) == b"LONG=" + b"x" * 20_000 + b"\0"


@pytest.mark.parametrize(
    "status",
    [
        b"Groups:\t" + b"1000000 " * 900 + b"\nVmRSS:\t999999 kB\nRssAnon:\t102400 kB\nVmSwap:\t0 kB\n",
        b"VmRSS:\t102400 kB\nVmSwap:\t0 kB\n",
        b"Name:\t\rVmSwap: -99999\nRssAnon:\t102400 kB\n",
    ],
    ids=["many groups", "no RssAnon", "a CR in its name"],
)
def test_the_memory_limit_holds_whatever_the_status_looks_like(tmp_path, monkeypatch, status):
    (tmp_path / "status").write_bytes(status)

    def read_proc(path):
        return procfs.read_proc(f"..{tmp_path}/status") if path.endswith("/status") else b""

    monkeypatch.setattr(monitor, "read_proc", read_proc)
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as process:
        excess = monitor.Monitor(process.pid, Launch([], "", {}, None, 64, 0)).excess()
    assert excess == "used 100 MB of memory, over the limit of 64 MB"


def test_a_limit_that_cannot_be_measured_is_refused(monkeypatch):
    monkeypatch.setattr(monitor, "read_proc", lambda path: b"Name:\tpython\n")
    with pytest.raises(ArenaError, match="--memory 0"):
        prepare(find_bot("random"), Confinement(memory=64))


V1 = {"cpu.cfs_period_us": "100000\n"}


@pytest.mark.parametrize(
    ("group", "mount", "files", "cores"),
    [
        ("0::/", "/ {} rw - cgroup2 cgroup2 rw", {"cpu.max": "200000 100000\n"}, 2),
        ("0::/", "/ {} rw - cgroup2 cgroup2 rw", {"cpu.max": "max 100000\n"}, None),
        (
            "0::/a.slice/b.service",
            "/ {} rw shared:9 - cgroup2 cgroup2 rw",
            {"a.slice/cpu.max": "150000 100000\n", "a.slice/b.service/cpu.max": "400000 100000\n"},
            1.5,
        ),
        (
            "4:cpuset:/x\n3:cpu,cpuacct:/docker/1f\n0::/",
            "/docker/1f {} ro - cgroup cgroup rw,cpu,cpuacct",
            {**V1, "cpu.cfs_quota_us": "300000\n"},
            3,
        ),
        ("3:cpu:/", "/ {} ro - cgroup cgroup rw,cpu", {**V1, "cpu.cfs_quota_us": "-1\n"}, None),
    ],
    ids=["a container", "no quota", "CPUQuota on a slice", "a container with v1", "no quota with v1"],
)
def test_a_cpu_quota_is_found(tmp_path, group, mount, files, cores):
    tree = str(write(tmp_path / "c group", files)).replace(" ", "\\040")
    proc = write(tmp_path / "proc", {"cgroup": group, "mountinfo": f"30 25 0:26 {mount.format(tree)}\n"})
    assert quota_in_cores(proc) == cores


@pytest.mark.parametrize(
    ("language", "tool", "says", "cure"),
    [
        ("java", "javac", "javac 1.8.0_402", "javac 17"),
        ("java", "java", 'openjdk version "11.0.22" 2024-01-16', "java 17"),
        ("javascript", "node", "v12.22.9", "node 18"),
        ("rust", "rustc", "rustc 1.58.1 (db9d1b20b 2022-01-20)", "rustc 1.63"),
        ("cpp", "c++", "c++ (Ubuntu 7.5.0-3ubuntu1~18.04) 7.5.0", "c++ 8"),
    ],
)
def test_an_old_toolchain_is_named_with_the_version_that_it_needs(tmp_path, monkeypatch, language, tool, says, cure):
    needs({"java": "javac", "rust": "cargo"}.get(language, tool))
    assert examine_toolchain(language, None).works
    write(tmp_path, {f"old/bin/{tool}": f"#!/bin/sh\necho '{says}' >&2"})
    (tmp_path / "old/bin" / tool).chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}/old/bin:{os.environ['PATH']}")
    assert examine_toolchain(language, None) == (False, f"{says} is too old for the kit. Install {cure} or later")
    if tool == "javac":
        assert f"Install {cure}" in arena("doctor").stdout


def test_the_rust_kit_locks_in_a_form_that_its_oldest_cargo_reads(tmp_path):
    needs("cargo")
    arena("new", tmp_path, "--language", "rust")
    subprocess.run(["cargo", "generate-lockfile", "--offline"], cwd=tmp_path, check=True, capture_output=True)
    assert tomllib.loads((tmp_path / "Cargo.lock").read_text())["version"] == 3


def test_a_tied_child_ends_with_the_thread_that_started_it():
    children = []

    def start():
        children.append(subprocess.Popen(tied_to_us(["sleep", "20"], 15)))
        eventually(lambda: descendants().get(children[0].pid, "").startswith("sleep"))

    thread = threading.Thread(target=start)
    thread.start()
    thread.join()
    assert children[0].wait() == -15
