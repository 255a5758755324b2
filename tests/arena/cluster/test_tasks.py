"""What a worker does with a batch, without Dask around it."""

import pickle
from dataclasses import replace
from pathlib import Path

from arena.cluster import tasks
from arena.programs.archives import pack
from arena.programs.finding import find_bot, prepare
from tests.support import play_each, request
from tests.support.making import teller, told


def test_one_build_plays_each_match_with_that_matchs_own_values(tmp_path, monkeypatch):
    state = tasks.WorkerState(play_each, readable=())
    monkeypatch.setattr(tasks, "_own_state", lambda: state)
    monkeypatch.setattr(tasks, "_own_address", lambda: "here")
    program = prepare(find_bot(str(teller(tmp_path))))
    assert tasks.install(pickle.dumps(program), "hash", pack(Path(program.folder), links=True)) is None
    requests = [request(replace(program, parameters={"depth": depth}), program) for depth in (1, 2)]
    answer = pickle.loads(tasks.play(pickle.dumps(tasks.WorkerBatch(requests, {program: "hash"}))))
    depths = [[told(record, seat)["parameters"]["depth"] for seat in (0, 1)] for record in answer.matches]
    assert depths == [[1, 5], [2, 5]]
