"""Leaving, resuming and taking over, with the console's real referee and no screen."""

import asyncio
import json
import shutil
from dataclasses import replace

import pytest

from arena.base.errors import ArenaError, WrongCall
from arena.competition.replay_source import one_replay
from arena.formats.kept_replays import PLAYED, state_folder
from arena.formats.verify import verify
from arena.human import saved_games, setup
from arena.human.link import open_link
from arena.human.messages import Choice, GameSetup
from arena.model.match import MatchRecord
from arena.model.playback import Playback
from arena.model.program import Program
from tests.support import STORED, arena, faults, json_lines, make_ladder, request, unruly, unruly_command
from tests.support.driving import ME


async def play_on(link, leave=lambda news, answers: False, late=()):
    """Takes the first legal action. Returns the record, or None after leaving."""
    answered = set()
    while not isinstance(news := await link.receive(), MatchRecord):
        if leave(news, len(answered)):
            return None
        for seat, question in news.questions.items():
            if question["id"] not in answered:
                answered.add(question["id"])
                link.send(Choice(seat, question["id"], None if len(answered) in late else question["legal"][0]))
    verify(news, "the record")
    return news


def sit(game_setup, **options):
    async def main():
        async with open_link(game_setup) as link:
            return await play_on(link, **options)

    return asyncio.run(main())


def after(count):
    return lambda news, answers: answers >= count and news.questions


def strikes(record):
    return [[strike.kind for strike in seat.strikes] for seat in record.seats]


@pytest.mark.slow
def test_resuming_keeps_forfeits_strikes_and_logs():
    rivals = (unruly("raises"), unruly("says", "{oops"), Program("absent", ("./nothing",)))
    sit(GameSetup(request(ME, *rivals, strikes=1)), leave=after(4), late=[2])
    saved = saved_games.latest()
    record = sit(saved)
    assert record.seats[1].fault == saved.request.conduct[1].fault
    assert "KeyError" in record.seats[1].log
    # Its new process errs once more, and has no strike left.
    assert faults(record) == [None, "crash", "protocol", "start"]
    assert strikes(record) == [["timeout"], [], ["protocol"], []]


@pytest.mark.slow
def test_a_fault_counts_though_the_person_leaves_before_the_step_is_over():
    # Its first action at a reveal is the first thing that it gets wrong.
    code = (
        "import json, sys\nfor m in map(json.loads, sys.stdin):\n"
        " if m.get('decision') == 'play': sys.exit(3)\n"
        " print(json.dumps({'id': m['id'], 'action': m.get('legal', [''])[0]}), flush=True)"
    )

    async def main():
        async with open_link(GameSetup(request(ME, Program("quitter", ("{python}", "-S", "-c", code))))) as link:
            await play_on(link, lambda news, _: news.questions.get(0, {}).get("decision") == "play")
            while not saved_games.load(saved_games.unfinished()[0]).request.conduct[1].fault:
                await asyncio.sleep(0.02)

    asyncio.run(asyncio.wait_for(main(), 60))
    conduct = saved_games.latest().request.conduct[1]
    record = sit(saved_games.latest())
    assert record.seats[1].fault == conduct.fault
    assert [move.ms for move in record.moves if move.by == "stand-in" and move.ms is not None] == [
        conduct.open_fault_ms
    ]


@pytest.mark.slow
def test_a_rated_game_is_open_once_and_stores_the_forfeit_from_before_its_break(tmp_path, monkeypatch):
    # Some deals are over after four answers. With these cards, this one lasts longer in either order of the seats.
    monkeypatch.setattr(setup, "fresh_seed", lambda: "long")
    cards = STORED / "honey-cards-v1.toml"
    club = make_ladder(tmp_path / "club", [("cheat", unruly_command("illegal"))], "--players", 2, "--cards", cards)

    async def main():
        async with open_link(setup.rated(club, "Ann", None)) as link:
            await play_on(link, after(4))
            with pytest.raises(WrongCall, match="open in another terminal"):
                setup.rated(club, "Ann", None)

    asyncio.run(main())
    record = sit(setup.rated(club, "Ann", None))
    assert sum(move.by == "stand-in" and move.ms is not None for move in record.moves) == 1
    [result] = json_lines(arena("ladder", "export", club).stdout)
    assert {seat["bot"]: seat["fault"] and seat["fault"]["kind"] for seat in result["seats"]} == {
        "Ann": None,
        "cheat": "illegal",
    }


@pytest.mark.slow
@pytest.mark.parametrize("name", ["saved-game-v1.json", "saved-game-v1-resumed.json"])
def test_a_saved_game_of_version_1_goes_on_with_the_faults_that_its_moves_show(name):
    state_folder("unfinished").mkdir(parents=True)
    shutil.copy(STORED / name, state_folder("unfinished"))
    saved = saved_games.latest()
    assert len(saved.request.history) == len(json.loads((STORED / name).read_text())["moves"])
    if name == "saved-game-v1.json":
        assert [each.fault and each.fault.kind for each in saved.request.conduct] == [
            None,
            "crash",
            None,
            "start",
            None,
        ]
        assert [len(each.strikes) for each in saved.request.conduct] == [1, 0, 1, 0, 1]
    assert faults(sit(saved))[1::2] == ["crash", "start"]
    assert not saved_games.unfinished()


@pytest.mark.slow
def test_a_game_is_open_in_one_place_and_a_stale_copy_never_rewinds_it():
    async def main():
        async with open_link(GameSetup(request(ME, "random"))) as link:
            await play_on(link, after(1))
            stale = saved_games.load(saved_games.unfinished()[0])
            assert saved_games.resumable() == []
            async with open_link(stale) as second:
                with pytest.raises(ArenaError, match="open in another terminal"):
                    await second.receive()
        return stale

    stale = asyncio.run(main())
    sit(stale, leave=after(4))
    further = saved_games.latest().request.history
    sit(stale, leave=after(0))
    assert saved_games.latest().request.history[: len(further)] == further
    sit(stale)
    with pytest.raises(ArenaError, match="finished in another terminal"):
        sit(stale)


@pytest.mark.slow
def test_one_seed_twice_gives_two_saved_games_and_two_replays():
    for rival in ("random", "greedy"):
        sit(GameSetup(request(ME, rival)), leave=after(1))
    records = [sit(saved_games.load(path)) for path in saved_games.unfinished()]
    assert [record.seats[1].bot for record in records] == ["greedy", "random"]
    assert [one_replay(PLAYED.find(record), None) for record in records] == records
    assert not list(state_folder("unfinished").iterdir())


@pytest.mark.slow
def test_a_take_over_leaves_its_original_and_only_the_rivals_keep_their_faults():
    original = sit(GameSetup(request(ME, unruly("raises"), replace(unruly("illegal"), name="cheat"))), late=[1])
    path = PLAYED.find(original)
    moves = sum(len(step.moves) for step in list(Playback.of(original).steps(original.moves))[:20])
    record = sit(setup.take_over(original, moves, 1))
    assert (record.match, one_replay(path, None)) == (original.match, original)
    assert one_replay(PLAYED.find(record), None) == record
    assert [seat.bot for seat in record.seats] == ["search", "human", "cheat"]
    assert (faults(record), record.seated_at) == ([None, None, "illegal"], (moves, moves, 0))


@pytest.mark.slow
def test_a_game_that_cannot_be_saved_says_so_and_goes_on(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "file"))
    told = []
    assert sit(GameSetup(request(ME, "random")), leave=lambda news, _: told.append(news.unsaved))
    assert all(told)


def test_a_stored_game_of_version_3_keeps_its_parameters_and_time_odds(tmp_path):
    stored = STORED / "saved-game-v3.json"
    game = saved_games.load(stored)
    assert game.request.programs[2].parameters == {"depth": 7, "caution": 0.25}
    assert [clock.move_time for clock in game.request.limits.odds] == [30, 1, 0.2]
    assert saved_games.save(replace(game, file=tmp_path / "again.json"))
    assert (tmp_path / "again.json").read_text() == stored.read_text()


def test_a_stored_game_of_version_2_is_saved_again_as_it_was(tmp_path):
    stored = STORED / "saved-game-v2.json"
    game = saved_games.load(stored)
    person, quitter, _ = game.request.conduct
    assert ([strike.kind for strike in person.strikes], quitter.fault.kind) == (["timeout"], "crash")
    assert saved_games.save(replace(game, file=tmp_path / "again.json"))
    assert (tmp_path / "again.json").read_text() == stored.read_text()
