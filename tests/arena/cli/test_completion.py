"""The shell completes commands, bots and languages."""

import subprocess

import pytest


@pytest.mark.parametrize(
    ("words", "offered"),
    [("arena du", "duel"), ("arena match gre", "greedy"), ("arena check my", "my-bot"), ("arena new x -l ru", "rust")],
)
def test_completion_in_a_real_bash(tmp_path, words, offered):
    (tmp_path / "my-bot").mkdir()
    script = f"""eval "$(_ARENA_COMPLETE=bash_source arena)"
        COMP_WORDS=({words}); COMP_CWORD={words.count(" ")}; _arena_completion arena; echo "${{COMPREPLY[@]}}" """
    assert subprocess.run(["bash", "-c", script], cwd=tmp_path, capture_output=True, text=True).stdout == f"{offered}\n"
