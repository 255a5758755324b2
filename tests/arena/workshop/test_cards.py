import json
import re

import pytest

from tests.support import arena, unruly_command

pytestmark = pytest.mark.slow


def study(*words):
    return json.loads(arena("cards", "--json", "--seed", "cards", *words).stdout)


def test_the_shipped_deck_ends_on_swarms_and_rewards_no_one_note_strategy():
    report = study("--players", "2-3", "-n", 150)
    for table in report["tables"]:
        assert table["endings"]["five swarms"] > 60
        assert len(table["one_note_scores"]) == 3
        assert all(score["mean"] < 45 for score in table["one_note_scores"].values())
        assert abs(sum(edge["mean"] for edge in table["seat_edges"].values())) < 0.05
    assert len(report["card_use"]) == 103


def test_a_rigged_deck_is_found_out(tmp_path):
    cards = arena("cards", "--print").stdout
    cards = re.sub(r"start_honey = \d, start_cards = \d", "start_honey = 0, start_cards = 0", cards)
    cards = cards.replace("5, start_honey = 0, start_cards = 0", "5, start_honey = 7, start_cards = 8")
    (tmp_path / "rigged.toml").write_text(cards.replace("number = 9, base = 2", "number = 9, base = 9"))
    report = arena("cards", tmp_path / "rigged.toml", "--players", 2, "-n", 200, "--seed", "cards").stdout
    assert float(re.search(r"Edge of S5 +\+([\d.]+) ±", report)[1]) > 20
    assert "H09 honey 9" in report.partition("Most used")[2].partition("Least used")[0]


def test_check_only_checks(tmp_path):
    (tmp_path / "cards.toml").write_text(arena("cards", "--print").stdout.replace("gift =", "gfit =", 1))
    assert "Did you mean 'gift'" in arena("cards", "--check", tmp_path / "cards.toml", status=2).stderr
    assert arena("cards", "--check").stdout == "The shipped card file has no mistakes: 103 cards for Proper Honey.\n"


def test_a_faulty_bot_is_not_taken_for_a_result():
    assert "say nothing of the cards" in arena("cards", "--bot", unruly_command("illegal"), status=1).stderr
