"""The commands that no other test here happens to run."""

import json
import re
from pathlib import Path

from tests.windows.machines import PATIENT


def test_cards_and_results_are_read_as_powershell_redirects_them(laptop):
    """Its `>` writes UTF-16 with CRLF."""
    Path("box.toml").write_text(laptop.arena("cards", "--print").stdout, encoding="utf-16", newline="\r\n")
    study = laptop.arena("cards", "box.toml", "--players", 2, "-n", 4, "-j", 1, "--bot", "random", *PATIENT)
    assert re.search(r"(?s)box.toml has no mistakes.*random in every seat, 4 matches", study.stdout)

    result = {"seats": [{"bot": "Аня", "rank": 1}, {"bot": "蜂", "rank": 2}]}
    Path("results.jsonl").write_text(json.dumps(result, ensure_ascii=False) + "\n", encoding="utf-16", newline="\r\n")
    ratings = json.loads(laptop.arena("rate", "--json", "results.jsonl").stdout)
    assert [rating["bot"] for rating in ratings] == ["Аня", "蜂"]
