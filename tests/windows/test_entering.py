"""An entrant builds a C++ bot on a laptop, and enters the same folder in a contest on a Linux server."""

import re
from contextlib import contextmanager
from pathlib import Path

import pytest

from tests.windows.machines import PATIENT, faults, finish, json_lines


@contextmanager
def serving(linux, folder):
    """Gives the address of a server on loopback, which must stop cleanly at the end."""
    with linux.started("serve", folder, "--port", 0, "--pace", "50ms", "-j", 1) as server:
        yield server.stdout.readline().decode().split()[-1]
        server.terminate()
        finish(server)


def build_and_play_the_cpp_kit(laptop):
    laptop.arena("new", "mine", "--language", "cpp")
    results = json_lines(laptop.arena("match", "--json", *PATIENT, "mine", "random").stdout)
    assert faults(results) == {None}
    assert Path("mine/bot.exe" if laptop.is_windows else "mine/bot").exists()


@pytest.mark.with_linux
def test_a_cpp_bot_that_was_built_on_the_laptop_is_submitted_to_linux(laptop, linux):
    build_and_play_the_cpp_kit(laptop)
    linux.arena("ladder", "init", "club", "--players", 2, *PATIENT)
    linux.arena("ladder", "add", "club", "random")
    token = linux.arena("ladder", "invite", "club", "Аня").stdout.strip()
    with serving(linux, "club") as address:
        as_entrant = ["--server", address, "--token", token]
        assert "Accepted as Аня" in laptop.arena("submit", "mine", *as_entrant).stdout
        assert "in play" in laptop.arena("entry", "versions", *as_entrant).stdout
        laptop.arena("join", address, "--bot", "mine", "--against", "random", "--replay", "joined.jsonl")
    assert list(Path("club").rglob("*.exe")) == []
    assert faults(json_lines(Path("joined.jsonl").read_bytes())) == {None}


@pytest.mark.native_only
def test_the_cpp_kit_builds_and_plays(laptop):
    build_and_play_the_cpp_kit(laptop)


def test_a_failed_build_shows_the_compilers_words(laptop):
    Path("broken").mkdir()
    Path("broken/bot.toml").write_text('version = 1\nbuild = "c++ -o bot bot.cpp"\nrun = "./bot"\n')
    Path("broken/bot.cpp").write_text("int main() { return no_such_name; }\n")
    said = laptop.arena("match", "broken", "random", status=1).stderr
    assert re.search(r"bot.cpp:1:.*no_such_name", said)
