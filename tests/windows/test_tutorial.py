"""An author's first hour."""

import re
import shlex
import shutil
from pathlib import Path

from tests.windows.machines import PATIENT, ROOT, faults, json_lines


def type_in(laptop, line):
    """Runs one line of the tutorial. Its `cp -r` is the shell's work, and PowerShell has it too."""
    match shlex.split(line, comments=True):
        case ["arena", *words]:
            return laptop.arena(*words).stdout
        case ["cp", "-r", source, target]:
            shutil.copytree(source, target)
            return ""
    raise AssertionError(f"This line of the tutorial may not work on every system: {line}")


def test_the_tutorial_goes_from_new_to_a_won_duel(laptop):
    page = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
    said = ""
    for language, text in re.findall(r"^```(\w+)\n(.*?)^```", page, re.DOTALL | re.MULTILINE):
        if language == "python":
            # As Notepad saves it.
            Path("mine/bot.py").write_text(text, encoding="utf-8-sig", newline="\r\n")
        elif language == "sh":
            for line in text.splitlines():
                said += type_in(laptop, line)
    assert re.search(
        r"(?s)mine conforms.*Worst losses of mine.*2nd +mine.*differently in [1-9].*mine is better than old", said
    )


def test_a_series_on_two_jobs_keeps_a_bots_name_whole(laptop):
    shutil.copytree(ROOT / "bots/examples/random", "Пчёлка 蜂")
    results = json_lines(laptop.arena("match", "-n", 6, "-j", 2, "--json", *PATIENT, "Пчёлка 蜂", "greedy").stdout)
    assert len({result["seed"] for result in results}) == 6
    assert {result["seats"][0]["bot"] for result in results} == {"Пчёлка 蜂"}
    assert faults(results) == {None}
