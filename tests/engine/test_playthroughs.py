"""Stored games pin the deals and the rules: any change of behaviour shows as a diff.

A diff here breaks every replay that users hold. The replays are never rewritten.
"""

import os

import pytest

from arena.formats.replay import read_replays
from arena.model.playback import Playback
from tests.support import STORED, arena

REPLAYS = STORED / "replays-v1.jsonl"


def playthrough(record):
    playback = Playback.of(record)
    lines = [f"deal: {' '.join(playback.state.pieces())}"]
    for step in playback.steps(record.moves):
        lines.append(" ".join(f"{move.seat}:{move.action}" for move in step.moves))
        lines += [f"  {' '.join(map(str, (event.private or event.public).values()))}" for event in step.events]
    return "\n".join([*lines, str(playback.state.result()), ""])


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_a_stored_game_plays_as_it_did(players):
    record = next(record for _, record in read_replays(REPLAYS) if len(record.seats) == players)
    assert playthrough(record) == (STORED / f"playthrough-{players}.txt").read_text()


@pytest.mark.parametrize("hash_seed", ["0", "12345"])
def test_deals_do_not_depend_on_the_hash_seed(hash_seed):
    done = arena("replay", "--verify", REPLAYS, env={**os.environ, "PYTHONHASHSEED": hash_seed})
    assert "Verified 4 matches" in done.stdout
