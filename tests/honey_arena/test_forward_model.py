import inspect
import json
import random
import subprocess
import sys
from collections import Counter

import pytest

import honey_arena.games
import honey_arena.honey as kit
import honey_arena.looks
import honey_arena.rl
import honey_arena.rules
import honey_arena.siege
from arena.model.ruleset import choose_ruleset
from engine.dice import Dice
from engine.honey.state import HoneyState
from honey_arena._honey.views import view_from_wire
from honey_arena._run import by_game
from tests.support import HONEY, STORED, arena, json_lines

GAME = HONEY.load()


def requests_in_a_game(players, seed):
    state, dice = GAME.deal(players, seed), Dice(seed, "test")
    while decisions := state.decisions():
        for seat, (kind, legal, _) in decisions.items():
            view = view_from_wire(json.loads(json.dumps(state.view(seat))))
            yield state, kit.Request(kind, legal, view, [], 1000, 0, seat, GAME.cards, random.Random(seed), {})
        state.apply({seat: dice.choice(decision.legal) for seat, decision in decisions.items()})


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_a_sample_differs_from_the_truth_only_in_what_is_hidden(players):
    kinds = set()
    for state, request in (each for seed in "abc" for each in requests_in_a_game(players, seed)):
        kinds.add(request.decision)
        world = request.sample()
        assert (world.view(request.seat), world.legal()[request.seat]) == (request.view, request.legal)
        assert sorted(world._state.pieces()) == sorted(state.pieces())
        # With the true secrets put back, it is the true game.
        table = world._state.position
        table.decks = state.position.decks
        for guessed, true in zip(table.players, state.position.players, strict=True):
            assert Counter(card[0] for card in guessed.hand) == Counter(card[0] for card in true.hand)
            guessed.hand = true.hand
        assert (table, HoneyState(table).decisions()) == (state.position, state.decisions())
    assert kinds == {"play", "draw", "consolation"}


def test_samples_spread_evenly_and_a_copy_plays_on_alone():
    request = next(request for _, request in requests_in_a_game(2, "a") if request.decision == "play")
    held = Counter(card for _ in range(3000) for card in request.sample().players[1].hand if card[0] == "H")
    assert len(held) == 49 - request.me.holds["honey"]
    assert max(held.values()) < 2.2 * min(held.values())
    world = request.sample()
    twin = world.copy()
    while legal := twin.legal():
        twin.apply({seat: request.rng.choice(actions) for seat, actions in legal.items()})
    assert (twin.decision, 1 in twin.ranks(), world.view(0)) == (None, True, request.view)
    with pytest.raises(ValueError, match="must decide"):
        world.apply({0: request.legal[0]})


@pytest.mark.slow
def test_run_keeps_prints_out_of_the_replies_and_reads_a_file_for_debuggers(tmp_path):
    (tmp_path / "bot.py").write_text(
        "from honey_arena.honey import run\n"
        "def choose(request):\n"
        "    print({'debug': 1})\n"
        "    request.memory['n'] = request.memory.get('n', 0) + 1\n"
        "    return request.legal[0], str(request.memory['n'])\n"
        "run(choose)\n"
    )
    arena("match", "-n", 2, "--replay", tmp_path / "replay", tmp_path / "bot.py", "random")
    for replay in json_lines((tmp_path / "replay").read_text()):
        assert next(move["note"] for move in replay["moves"] if "note" in move) == "1"
        assert (replay["seats"][0]["fault"], "{'debug': 1}" in replay["seats"][0]["log"]) == (None, True)
    arena("requests", tmp_path / "replay", "--seat", 0, "-o", tmp_path / "asked.jsonl")
    debugger = [sys.executable, "-m", "pdb", "bot.py", "asked.jsonl"]
    typed = "break bot.py:3\ncontinue\np request.decision\nquit\n"
    assert "'draw'" in subprocess.run(debugger, input=typed, cwd=tmp_path, capture_output=True, text=True).stdout


def ways_to_call(function):
    """Yields the names of its parameters, and the same without each last one that a caller may leave out."""
    parameters = list(inspect.signature(function).parameters.values())
    while True:
        yield f"({', '.join(each.name for each in parameters)})"
        if not parameters or parameters.pop().default is inspect.Parameter.empty:
            return


def surface():
    for module in (kit, honey_arena.siege, honey_arena.games, honey_arena.rl, honey_arena.rules, honey_arena.looks):
        for name in module.__all__:
            yield f"{module.__name__}.{name}"
            value = getattr(module, name)
            members = {"": value} if inspect.isfunction(value) else {}
            if type(value) is not type(honey_arena.rl.Observation) and inspect.isclass(value):
                ours = [
                    each for each in value.__mro__ if each.__module__.startswith(("arena", "engine", "honey_arena"))
                ]
                keys = sorted({key for each in ours for key in [*vars(each), *inspect.get_annotations(each)]})
                members = {f".{key}": getattr(value, key, None) for key in keys}
            for key, member in members.items():
                if not key.startswith("._"):
                    for takes in ways_to_call(member) if inspect.isfunction(member) else [""]:
                        yield f"{module.__name__}.{name}{key}{takes}"


def test_the_public_surface_only_grows():
    for stored in ("python-surface.txt", "python-surface-2.txt", "python-surface-3.txt"):
        assert set((STORED / stored).read_text().splitlines()) <= set(surface())


@pytest.mark.parametrize("name", ["honey", "siege"])
@pytest.mark.parametrize("edition", [1, 2])
def test_a_request_names_the_edition_and_its_samples_play_by_it(name, edition):
    game = choose_ruleset(name).in_edition(edition).load()
    state = game.deal(2, "edition")
    [(seat, decision)] = state.decisions().items()
    start = {"game": name, "mode": game.mode, "seat": seat, "bot_seed": 1, "rules": game.rules}
    time = {"move_ms": 1, "bank_ms": 0}
    act = {"decision": decision.kind, "legal": decision.legal, "view": state.view(seat), "events": [], "time": time}
    request = by_game({name: lambda request: request})(start)(act)
    table = request.sample()._state.position
    assert (request.edition, getattr(table, "box", table).edition.number) == (edition, edition)


@pytest.mark.slow
@pytest.mark.parametrize(("game", "module"), [("honey", kit), ("siege", honey_arena.siege)])
def test_a_dealt_world_is_the_game_that_the_referee_deals_from_that_seed(game, module, tmp_path):
    arena("match", "--game", game, "--seed", 12, "--replay", tmp_path / "game.jsonl", *["random"] * 3)
    [trace] = json_lines(arena("replay", tmp_path / "game.jsonl", "--trace").stdout)
    world = module.deal(3, seed=12)
    for step in trace["steps"]:
        world.apply({seat: action for seat, action in enumerate(step["actions"]) if action})
        assert [player.hand for player in world.players] == [player["hand"] for player in step["state"]["players"]]
        assert all(card in world.cards for card in world.players[0].hand)
    assert world.ranks() == trace["result"]["ranks"]


def test_a_deal_takes_a_card_file_and_explains_a_mistake():
    assert kit.deal(cards=STORED / "honey-cards-v1.toml").cards["S1"].start_honey == 5
    assert len(honey_arena.siege.deal(1).players) == 1
    assert len({tuple(player.swarm_card for player in kit.deal(5).players) for _ in range(20)}) > 1
    with pytest.raises(ValueError, match="2 to 5, not 6"):
        kit.deal(6)
    with pytest.raises(ValueError, match=r"missing\.toml"):
        kit.deal(cards="missing.toml")


def test_importing_the_kit_loads_neither_the_arena_nor_numpy():
    script = "import sys, honey_arena.games, honey_arena.honey, honey_arena.siege; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "engine.honey.state" in loaded
    assert not {"arena", "ladder", "numpy"} & set(loaded)
