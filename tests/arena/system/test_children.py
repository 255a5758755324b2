"""A child of ours stops when its stdin ends, whether its parent closes that or dies."""

import signal
import subprocess
import sys

import pytest

from arena.system.children import Child, connected_child
from tests.support import descendants, eventually

SLEEPER = """
import sys, time
def main():
    print("stdin holds", repr(sys.stdin.read()), sys.argv[1:], flush=True)
    time.sleep(30)
"""
ECHO = """
def main(connection):
    with connection:
        connection.sendall(connection.recv(100).upper() + str(connection.get_inheritable()).encode())
"""


@pytest.fixture(autouse=True)
def programs(tmp_path, monkeypatch):
    (tmp_path / "sleeper.py").write_text(SLEEPER)
    (tmp_path / "echo.py").write_text(ECHO)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))


def test_a_child_is_stopped_at_the_end_of_its_block(tmp_path):
    said = tmp_path / "said"
    with said.open("w") as output, Child("sleeper", "two words", 3, stdout=output) as child:
        assert eventually(said.read_text) == "stdin holds '' ['two words', '3']\n"
        assert child.status() is None
    assert child.status() == -signal.SIGTERM


def test_a_child_ends_when_its_parent_is_killed():
    parent_program = "from arena.system.children import Child; child = Child('sleeper', stdout=None); child.wait()"
    with subprocess.Popen([sys.executable, "-c", parent_program], stdout=subprocess.PIPE) as parent:
        assert parent.stdout.readline().startswith(b"stdin holds")
        assert len(descendants()) == 2
        parent.kill()
    eventually(lambda: not descendants(), "the child outlived its parent")


def test_a_connected_child_gets_a_socket_that_its_own_children_do_not():
    child, connection = connected_child("echo")
    with connection:
        connection.sendall(b"hello ")
        assert connection.recv(100) == b"HELLO False"
    assert child.wait() == 0


def test_a_file_in_the_current_folder_does_not_stand_in_for_a_module(tmp_path, monkeypatch):
    trap = tmp_path / "trap"
    trap.mkdir()
    (trap / "echo.py").write_text("raise SystemExit(7)")
    monkeypatch.chdir(trap)
    child, connection = connected_child("echo")
    with connection:
        connection.sendall(b"x")
        assert child.wait() == 0
