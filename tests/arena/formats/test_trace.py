"""A trace holds enough to play a match again without its seed."""

import gzip
import json

import pytest

from arena.formats.replay import read_replays
from arena.formats.trace import trace_of
from engine.honey.game import Honey
from engine.honey.position import HoneyPosition, Player
from engine.honey.state import HoneyState
from tests.support import STORED, arena, json_lines
from tests.third_game.auction import AuctionState


def stored_records(name):
    return [record for _, record in read_replays(STORED / name)]


def honey_from(trace):
    """Builds the game as a model's author would: from the trace's rules and deal alone."""
    game = Honey.from_rules(trace["rules"], trace["mode"])
    deal = trace["deal"]
    position = HoneyPosition(
        game.cards,
        [Player(**player) for player in deal["players"]],
        deal["decks"],
        round=deal["round"],
        phase=deal["phase"],
        queue=deal["queue"],
        draws_left=deal["draws_left"],
        edition=game.edition,
    )
    return HoneyState(position)


@pytest.mark.parametrize("name", ["replays-v1.jsonl", "replays-edition-2.jsonl"])
def test_the_deal_and_the_actions_give_every_state_and_the_result(name):
    for record in stored_records(name):
        trace = json.loads(json.dumps(trace_of(record)))
        state = honey_from(trace)
        for step in trace["steps"]:
            state.apply({seat: action for seat, action in enumerate(step["actions"]) if action})
            assert state.full_view().items() <= step["state"].items()
        assert state.result().ranks == trace["result"]["ranks"]
        assert trace["steps"][-1]["state"]["decision"] is None


def test_a_state_of_the_siege_holds_every_hidden_card_in_order():
    record = stored_records("siege-replays-edition-2.jsonl")[0]
    trace = trace_of(record)
    position = record.ruleset.load().deal(len(record.seats), record.seed).position
    assert trace["deal"]["decks"] == position.decks
    assert trace["deal"]["pool"] == position.pool
    assert [player["hand"] for player in trace["deal"]["players"]] == [player.hand for player in position.players]

    before = trace["deal"]
    for step in trace["steps"]:
        for action, legal in zip(step["actions"], before["legal"], strict=True):
            assert action in legal if legal else action is None
        before = step["state"]
    draws = [event for step in trace["steps"] for event in step["events"] if event["type"] == "draw"]
    assert draws
    assert all(len(draw["cards"]) == draw["count"] for draw in draws)


def test_a_game_without_a_full_view_of_its_own_gives_each_view_and_its_pieces():
    full_view = AuctionState([3, 1, 2], players=2).full_view()
    assert full_view["pieces"] == ["3", "1", "2"]
    assert [view["hand"] for view in full_view["views"]] == [[1, 2, 3], [1, 2, 3]]


@pytest.mark.slow
def test_the_command_traces_every_move_of_matches_with_faults(tmp_path):
    replays = json_lines(gzip.decompress((STORED / "replays-with-faults-v1.jsonl.gz").read_bytes()).decode())
    file = tmp_path / "faults.jsonl"
    file.write_text("".join(json.dumps(replay) + "\n" for replay in replays))
    traces = json_lines(arena("replay", file, "--trace").stdout)
    for replay, trace in zip(replays, traces, strict=True):
        movers = [by for step in trace["steps"] for by in step["by"] if by]
        assert movers == [move.get("by", "bot") for move in replay["moves"]]
        assert [seat["rank"] for seat in trace["seats"]] == [seat["rank"] for seat in replay["seats"]]
    assert any(trace["result"]["ranks"] != [seat["rank"] for seat in trace["seats"]] for trace in traces)
    assert json_lines(arena("replay", file, "--trace", "--match", traces[0]["match"]).stdout) == traces[:1]
