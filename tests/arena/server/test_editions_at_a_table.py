"""Programs that know only edition 1 keep working, or are told to upgrade."""

import json

import pytest
from websockets.sync.client import connect

from tests.support import STORED, arena, make_ladder
from tests.support.serving import serving


@pytest.mark.slow
def test_a_table_plays_the_latest_edition_that_its_guest_knows(tmp_path):
    club = make_ladder(tmp_path / "club", ["greedy", "random"], "--game", "siege")
    with serving(club) as server:
        arena("join", server.url, "--bot", "greedy", "--against", "random", "--replay", tmp_path / "replay")
        assert json.loads((tmp_path / "replay").read_text())["rules"]["edition"] == 2
        _, table = server.call("/api/tables", body={"bots": ["random"]})
        with connect(f"ws://127.0.0.1:{server.port}/api/tables/{table['table']}/seat?bot=1", proxy=None) as line:
            while (message := json.loads(line.recv()))["type"] != "result":
                if message["type"] == "act":
                    line.send(json.dumps({"id": message["id"], "action": message["legal"][0]}))
        assert (message["replay"]["version"], "edition" in message["replay"]["rules"]) == (1, False)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "version"),
    [
        (["--game", "honey"], 1),
        (["--game", "siege", "--cards", STORED / "siege-cards-v1.toml"], 1),
        (["--game", "siege"], 2),
    ],
)
def test_a_replay_that_edition_1_would_misplay_is_version_2(tmp_path, words, version):
    arena("match", *words, "--replay", tmp_path / "replay", "random", "random")
    assert json.loads((tmp_path / "replay").read_text())["version"] == version
    assert "Verified 1" in arena("replay", "--verify", tmp_path / "replay").stdout
