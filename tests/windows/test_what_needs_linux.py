"""What stays on Linux says so in a sentence, with the way round."""

import re


def test_the_doctor_says_what_is_weaker(laptop):
    said = laptop.arena("doctor").stdout
    assert re.search(r"note +clocks +wall clocks", said)
    assert re.search(r"note +sandbox +there is none: it needs Linux", said)
    assert re.search(r"ok +python +Python 3", said)


def test_serve_and_worker_refuse(laptop):
    serving = laptop.arena("serve", ".", status=1).stderr
    assert re.fullmatch(r"Error: `arena serve` needs Linux, .*a Linux machine.*arena ladder publish.*\n", serving)
    working = laptop.arena("worker", "tcp://127.0.0.1:1", status=1).stderr
    assert re.fullmatch(r"Error: `arena worker` needs Linux, .*a Linux machine.*give -j.*\n", working)
    assert ("use WSL" in serving) == laptop.is_windows


def test_a_ladder_has_no_sandbox_only_if_that_is_asked_for(laptop):
    assert "It will not run" in laptop.arena("ladder", "init", "club").stderr
    said = laptop.arena("ladder", "run", "club", status=1).stderr
    assert re.fullmatch(r"Error: The sandbox cannot work here: it needs Linux.*a Linux machine.*off.*\n", said)
