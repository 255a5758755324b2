"""How a command that is written for Linux is read on Windows. None of this logic needs Windows itself."""

import errno
import subprocess
import sys

import pytest

from arena.programs.manifest import parse_command, shell_line
from arena.system.exits import exit_words
from arena.system.files import is_a_name_on_windows
from arena.system.own_python import own_python
from arena.system.windows.commands import find_program, windows_command
from arena.system.windows.shell import parse


@pytest.fixture
def machine(tmp_path):
    """Makes files of these names, and returns the PATH that Windows would have."""

    def install(*names):
        for name in names:
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).touch()
        return ";".join(str(tmp_path / each) for each in ("System32", "WindowsApps", "tools", "Git/cmd"))

    return install


@pytest.mark.parametrize(
    ("word", "files", "found"),
    [
        ("./bot", ["bot/bot.exe", "tools/bot.exe"], "bot/bot.exe"),
        ("target/release/bot", ["bot/target/release/bot.exe"], "bot/target/release/bot.exe"),
        ("./bot", ["bot/bot"], None),
        ("node", ["bot/node.exe", "tools/node.exe"], "tools/node.exe"),
        ("npm", ["tools/npm", "tools/npm.cmd"], "tools/npm.cmd"),
        ("/usr/bin/node", ["tools/node.exe"], "tools/node.exe"),
        ("c++", ["tools/clang++.exe"], "tools/clang++.exe"),
        ("python", ["WindowsApps/python.exe", "tools/python.exe"], "tools/python.exe"),
        ("bash", ["System32/bash.exe", "Git/cmd/git.exe", "Git/bin/bash.exe"], "Git/bin/bash.exe"),
        ("bash", ["System32/bash.exe"], None),
    ],
)
def test_a_program_is_found_as_linux_would_find_it(tmp_path, machine, word, files, found):
    assert find_program(word, str(tmp_path / "bot"), machine(*files)) == (found and str(tmp_path / found))


def test_python3_is_the_arenas_own_where_windows_has_only_a_link_to_its_store(tmp_path, machine):
    path = machine("WindowsApps/python3.exe")
    assert windows_command(["/usr/bin/env", "python3", "bot.py"], str(tmp_path), path) == [sys.executable, "bot.py"]
    with pytest.raises(FileNotFoundError) as raised:
        windows_command(["ruby", "bot.rb"], str(tmp_path), path)
    assert (raised.value.errno, raised.value.filename) == (errno.ENOENT, "ruby")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("build:lib/a.jar", "build;lib/a.jar"), ("C:/a:D:/b:c", "C:/a;D:/b;c"), (".:x", ".;x"), ("a;b", "a;b")],
)
def test_javas_class_path_gets_semicolons(tmp_path, machine, typed, meant):
    command = windows_command(["java", "-cp", typed, "a:b"], str(tmp_path), machine("tools/java.exe"))
    assert command[1:] == ["-cp", meant, "a:b"]


SHOW = "import os, sys; print(os.path.basename(os.getcwd()), os.environ.get('LEVEL'), sys.argv[1:])"


@pytest.mark.parametrize(
    "line",
    [
        "{python} show.py *.java",
        "{python} show.py '*.java' \"a b\" c\\ d *.none",
        "cd inner && exec {python} ../show.py ../*.java",
        "LEVEL=3 {python} show.py a=b && {python} show.py",
        "{python} -c 'raise SystemExit(4)' && {python} show.py",
    ],
)
def test_the_stand_in_for_the_shell_does_what_a_real_one_does(tmp_path, monkeypatch, line):
    for name in ("B.java", "A b.java", "inner/C.java"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    (tmp_path / "show.py").write_text(SHOW)
    # The stand-in runs only what has the ending of a program.
    python = tmp_path / "python.exe"
    python.symlink_to(sys.executable)
    shell, flag, *arguments = [str(python) if word == "{python}" else word for word in parse_command(line, "run")]
    monkeypatch.chdir(tmp_path)
    real = subprocess.run([shell, flag, *arguments], capture_output=True)
    ours = subprocess.run(own_python("arena.system.windows.shell", *arguments, bare=True), capture_output=True)
    assert (ours.returncode, ours.stdout, ours.stderr) == (real.returncode, real.stdout, b"")
    assert real.stdout or real.returncode == 4


@pytest.mark.parametrize(
    "line", ["a | b", "a > log", "a; b", "a $HOME", 'a "$HOME"', "a & b", "a `b`", "export A=1 && a", "a ~/b", "a\nb"]
)
def test_any_other_line_is_left_to_a_real_shell(line):
    assert parse(shell_line(parse_command(line, "run")), "python") is None


def test_without_a_real_shell_the_cure_is_named():
    done = subprocess.run(own_python("arena.system.windows.shell", "a | b", bare=True), capture_output=True, text=True)
    assert done.returncode == 127
    assert "Install Git for Windows" in done.stderr


def test_names_that_windows_cannot_give_a_file():
    assert [name for name in ("con", "NUL.txt", "a:b", "a\\b", "a.", "com1", "a?") if is_a_name_on_windows(name)] == []
    assert all(map(is_a_name_on_windows, ("console", "мёд.py", "a b", ".gitignore")))


def test_a_crash_on_windows_is_named():
    assert exit_words(0xC0000005) == "was ended by an access violation (status 0xC0000005)"
