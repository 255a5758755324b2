"""A replay's faults must be those that its moves show."""

import gzip
import json
import re
from copy import deepcopy

import pytest

from arena.base.errors import ArenaError
from arena.formats.fault_audit import taken_on_trust
from arena.formats.replay import from_document
from arena.formats.verify import verify
from arena.model.match import ranks_with_forfeits
from arena.model.playback import Playback
from tests.support import STORED, arena, json_lines, unruly_command

# All honest, and written by the first release.
_NAMES = ("resumed", "late", "person", "taken over", "taken at the end", "bots", "strikes", "start", "last", "guests")
TEXT = gzip.decompress((STORED / "replays-with-faults-v1.jsonl.gz").read_bytes()).decode()
HONEST = dict(zip(_NAMES, json_lines(TEXT), strict=True))


def fault(kind):
    return {"kind": kind, "detail": "made up"}


def with_ranks_to_fit(document):
    playback = Playback.of(record := from_document(document, ""))
    list(playback.steps(record.moves))
    ranks = ranks_with_forfeits(playback.state.result().ranks, [bool(seat.fault) for seat in record.seats])
    for seat, rank in zip(document["seats"], ranks, strict=True):
        seat["rank"] = rank
    document["decisions"] = sum("ms" in move for move in document["moves"])
    return from_document(document, "")


def moves_of(document, seat, by="bot"):
    return [move for move in document["moves"] if move["seat"] == seat and move.get("by", "bot") == by]


@pytest.mark.parametrize("name", HONEST)
def test_an_honest_replay_verifies(name):
    verify(from_document(HONEST[name], name), name)


@pytest.mark.parametrize("kind", ["start", "timeout", "crash", "protocol", "illegal", "memory"])
@pytest.mark.parametrize("name", HONEST)
def test_no_forfeit_or_strike_can_be_added_to_any_seat(name, kind):
    for number, seat in enumerate(HONEST[name]["seats"]):
        for field, value in (("fault", fault(kind)), ("strikes", [*seat["strikes"], fault(kind)])):
            # Where a take-over or a resumption left a real fault out, stating it is no lie.
            left_out = name in ("resumed", "taken over", "taken at the end") and moves_of(
                HONEST[name], number, "stand-in"
            )
            if left_out or (field == "fault" and seat["fault"]):
                continue
            forged = deepcopy(HONEST[name])
            forged["seats"][number][field] = value
            with pytest.raises(ArenaError, match=r"seat \d"):
                verify(with_ranks_to_fit(forged), name)


@pytest.mark.parametrize("name", ["bots", "strikes", "start", "last", "guests"])
def test_no_forfeit_or_strike_can_be_erased(name):
    stated = [
        (number, field)
        for number, seat in enumerate(HONEST[name]["seats"])
        for field in ("fault", "strikes")
        if seat[field]
    ]
    assert stated
    for number, field in stated:
        forged = deepcopy(HONEST[name])
        forged["seats"][number][field] = None if field == "fault" else []
        with pytest.raises(ArenaError, match=f"seat {number}"):
            verify(with_ranks_to_fit(forged), name)


def test_an_erased_forfeit_in_a_persons_game_is_refused_or_else_listed():
    forged = deepcopy(HONEST["person"])
    forged["seats"][1]["fault"] = None
    verify(record := with_ranks_to_fit(forged), "")
    assert "crasher (seat 1) has a stand-in at move 8 with no fault stated" in next(taken_on_trust(record))
    with pytest.raises(ArenaError, match="seat 1 states no forfeit"):
        verify(with_ranks_to_fit({**forged, "seated_at": [0, 0, 0]}), "")


@pytest.mark.parametrize(
    ("name", "change", "complaint"),
    [
        ("bots", lambda d: d["seats"][1].update(fault=fault("timeout")), "states a timeout at move 7, which took"),
        ("bots", lambda d: d["seats"][0].update(fault=fault("start")), "could not start, but it was asked"),
        ("bots", lambda d: d["seats"][2].update(fault=fault("illegal")), "cannot happen at the start"),
        ("bots", lambda d: d["seats"][2].update(fault=fault("timeout")), "a start that took 0 ms"),
        ("bots", lambda d: d["limits"].update(clocked=False), "without clocks"),
        ("bots", lambda d: d["limits"].update(strikes=1), "a strike still to spare"),
        ("bots", lambda d: d["seats"][0]["fault"].update(request='{"legal":[]}'), "request of another decision"),
        ("bots", lambda d: moves_of(d, 4)[0].update(ms=60_000), "has no timeout at move"),
        ("bots", lambda d: moves_of(d, 4)[0].pop("ms"), "but has no time"),
        ("bots", lambda d: moves_of(d, 4)[0].update(by="human"), "is a bot, but move"),
        ("bots", lambda d: moves_of(d, 0, "stand-in")[-1].update(by="bot", ms=1), "is out at move"),
        ("bots", lambda d: d.update(seated_at=[99, 0, 0, 0, 0]), "it has no person"),
        ("strikes", lambda d: d["limits"].update(strikes=0), "more strikes than the limit"),
        ("strikes", lambda d: d["seats"][1].update(strikes=[fault("crash")]), "strike of the kind 'crash'"),
        ("strikes", lambda d: d["seats"][1].update(strikes=[], fault=fault("crash")), "is asked again"),
    ],
)
def test_kinds_times_and_limits_must_agree(name, change, complaint):
    change(forged := deepcopy(HONEST[name]))
    with pytest.raises(ArenaError, match=complaint):
        verify(with_ranks_to_fit(forged), name)


def test_verify_lists_the_forfeits_that_it_takes_on_trust(tmp_path):
    (tmp_path / "replay").write_text(json.dumps(HONEST["bots"]))
    listed = arena("replay", "--verify", tmp_path / "replay").stdout.partition("Taken on trust")[2]
    assert re.findall(r": (\w+) \(seat \d\) forfeited .*?: (\w+)", listed) == [
        ("crasher", "crash"),
        ("cheat", "illegal"),
        ("absent", "start"),
        ("slow", "timeout"),
    ]


@pytest.mark.slow
def test_a_proof_lists_its_forfeits_and_takes_no_invented_one(tmp_path):
    bots = f'[bots]\ngreedy = "greedy"\ncheat = {json.dumps(unruly_command("illegal"))}'
    (tmp_path / "plan.toml").write_text(f'turns = 1\nsandbox = "off"\n{bots}')
    arena("tournament", "init", tmp_path / "cup", tmp_path / "plan.toml")
    arena("tournament", "run", tmp_path / "cup", "-j", 1)
    head, *matches = json_lines(arena("tournament", "proof", tmp_path / "cup").stdout)
    listed = arena("tournament", "verify", tmp_path / "cup").stdout
    assert re.findall(r"match (\w+): cheat .* forfeited .*: illegal", listed) == [each["match"] for each in matches]
    next(seat for seat in matches[0]["seats"] if seat["bot"] == "greedy")["fault"] = fault("crash")
    with_ranks_to_fit(matches[0])
    (tmp_path / "proof").write_text("\n".join(map(json.dumps, [head, *matches])))
    assert "states a forfeit, but it plays on" in arena("tournament", "verify", tmp_path / "proof", status=1).stderr
