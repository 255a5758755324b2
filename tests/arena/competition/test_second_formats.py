"""What was stored in the second version of the database, the plan and the proof."""

import json

import pytest

from tests.support import arena, unpack_stored


@pytest.fixture
def stored(tmp_path):
    unpack_stored("ladder-and-tournament-v2.tar.xz", tmp_path)
    return tmp_path


@pytest.mark.slow
def test_a_frozen_ladder_keeps_its_table_and_plays_on(stored):
    table = json.loads(arena("ladder", "standings", stored / "club", "--json").stdout)
    for row, then in zip(table, json.loads((stored / "standings.json").read_text()), strict=True):
        assert [row[key] for key in ("bot", "matches", "provisional")] == [
            then["bot"],
            then["matches"],
            then["provisional"],
        ]
        assert row["elo"] == pytest.approx(then["elo"], abs=0.1)
    arena("ladder", "freeze", stored / "club", "--undo")
    assert '"Ann@2"' in arena("ladder", "run", stored / "club", "-n", 1, "--json").stdout


@pytest.mark.parametrize("source", ["cup", "proof.jsonl"])
def test_a_tournament_with_a_disqualification_verifies(stored, source):
    announced = json.loads((stored / "shown.json").read_text())["commitment"]
    said = arena("tournament", "verify", stored / source, "--hash", announced).stdout
    assert ("It was copied." in said, "Verified" in said) == (True, True)
