"""A command in a fork of a warm Python behaves as it does in a new Python."""

import os

import pytest

from tests.support import arena


@pytest.mark.parametrize(
    ("words", "status"),
    [(["--help"], 0), (["no-such-command"], 2), (["rate", "--json", "-"], 0), (["replay", "missing.jsonl"], 2)],
)
def test_a_fork_says_the_same_as_a_new_python(tmp_path, words, status):
    forked = arena(*words, status=status, cwd=tmp_path, input="\n" * 200_000)
    # Naming an environment asks for a new Python.
    new = arena(*words, status=status, cwd=tmp_path, input="\n" * 200_000, env=os.environ)
    assert forked.args != new.args
    assert (forked.stdout, forked.stderr) == (new.stdout, new.stderr)


def test_a_changed_pythonpath_is_heeded(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text("print('A new Python.')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert "A new Python." in arena("--version").stdout
