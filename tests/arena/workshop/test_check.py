import re

import pytest

from arena.programs.finding import bundled_names
from tests.support import arena, unruly_command

pytestmark = pytest.mark.slow


def marks(report):
    return {name: mark for mark, name in re.findall(r"^(ok|note|FAIL|skip) +(.+?)  ", report, re.MULTILINE)}


@pytest.mark.parametrize("bot", bundled_names())
def test_every_bundled_bot_conforms(bot):
    report = arena("check", bot, "--move-time", "30ms").stdout
    assert {mark for name, mark in marks(report).items() if name != "time"} == {"ok"}
    for players in range(2, 6):
        assert all(kind in re.search(rf"{players} seats.*", report)[0] for kind in ("play", "draw", "consolation"))


@pytest.mark.parametrize(
    ("habit", "failing", "evidence"),
    [
        ("dies-at-once", ["start-up"], "cannot find my weights"),
        ("unflushed", ["2 seats"], "flush stdout"),
        ("no-consolation", ["2 seats", "3 seats", "4 seats", "5 seats"], '"action": "pass"'),
        ("two-seats-only", ["3 seats", "4 seats", "5 seats"], "too many values"),
        ("strict-fields", ["unknown fields"], "Ignore such fields"),
        ("strict-types", ["unknown messages"], 'Just before:  {"type":"added_later"'),
        ("reuse-then-exits", ["reuse"], "second match"),
        ("reuse-answers-end", ["2 seats", "3 seats", "4 seats", "5 seats", "reuse"], "no request asked for"),
        ("ignores-eof", ["end of input"], "after its stdin ended"),
    ],
    ids=lambda value: value if isinstance(value, str) and " " not in value else "",
)
@pytest.mark.usefixtures("side")
def test_a_failure_is_pinned_to_its_point_with_the_exchange(habit, failing, evidence):
    report = arena("check", unruly_command(habit), "--move-time", "0.5", "--bank", "0", status=1).stdout
    failed = [name for name, mark in marks(report).items() if mark == "FAIL"]
    # A consolation may turn up in any later game, and must not be put down to what that game tests.
    assert (failed[:4] if habit == "no-consolation" else failed) == failing
    assert ("Ignore such fields" in report) == (habit == "strict-fields")
    assert (len(marks(report)), evidence in report) == (10, True)


def test_no_reuse_and_use_of_the_bank_are_notes():
    report = arena("check", unruly_command("sleeps", 0.1, 1), "--move-time", "50ms").stdout
    assert [name for name, mark in marks(report).items() if mark != "ok"] == ["reuse", "time"]
