import sys
from importlib import import_module

import numpy as np
import pytest

from arena.model.series import points_of
from engine.honey.batch.card_table import CARD_INDEX, CardTable
from engine.honey.batch.dealing import from_positions
from engine.honey.batch.options import Deciders, options_of
from engine.honey.game import Honey
from honey_arena import rl
from honey_arena._honey.batch_players import GreedyPlayer
from honey_arena._honey.observations import HoneyEncoding
from honey_arena._honey.vector_env import VectorEnv
from tests.support import HONEY, ROOT, arena, json_lines


def any_legal(seen, rng):
    return (seen["action_mask"] + rng.random(seen["action_mask"].shape)).argmax(axis=1)


def questions_in(trace):
    """Yields what `rl.env` would show for each real choice of the match, and the action that was taken."""
    encoding = HoneyEncoding(trace["rules"])
    states = [trace["deal"], *(step["state"] for step in trace["steps"])]
    for state, step in zip(states, trace["steps"], strict=False):
        for seat, legal in enumerate(state["legal"]):
            if len(legal) > 1:
                decks = {deck: len(cards) for deck, cards in state["decks"].items()}
                view = {**state, "hand": state["players"][seat]["hand"], "decks": decks}
                seen = encoding.observe(view, seat, state["decision"], legal)
                yield {**seen, "seat": seat}, rl.ACTIONS.index(step["actions"][seat])


@pytest.mark.slow
@pytest.mark.parametrize("bots", [["random", "greedy"], ["glutton", "random", "reader", "greedy", "random"]])
def test_it_agrees_with_the_referees_traces_step_for_step(bots, tmp_path):
    arena("match", "-n", 16, "--seed", "vector", "--replay", tmp_path / "games.jsonl", *bots)
    traces = json_lines(arena("replay", tmp_path / "games.jsonl", "--trace").stdout)
    game = Honey.from_rules(traces[0]["rules"], "standard")
    dealt = from_positions(
        CardTable(game.cards.values()), [game.deal(len(bots), each["seed"]).position for each in traces]
    )
    assert dealt.decks[0, 0].tolist() == [CARD_INDEX[card] for card in traces[0]["deal"]["decks"]["honey"]]
    env = VectorEnv(len(traces), lambda count, _: dealt.take(np.arange(count) % len(traces)), None, {})

    unfinished = {row: list(questions_in(trace)) for row, trace in enumerate(traces)}
    seen = env.reset()
    while unfinished:
        actions = seen["action_mask"].argmax(axis=1)
        for row, questions in unfinished.items():
            expected, actions[row] = questions.pop(0)
            for key, value in expected.items():
                assert np.array_equal(seen[key][row], value), key
        seen, rewards, ended = env.step(actions)
        for row, questions in list(unfinished.items()):
            assert ended[row] == (not questions)
            ranks = traces[row]["result"]["ranks"]
            final = [2 * points_of(seat, ranks) - 1 for seat in range(len(bots))]
            assert rewards[row].tolist() == (final if ended[row] else [0] * len(bots))
            if ended[row]:
                del unfinished[row]


def test_the_arrays_have_the_shapes_and_types_of_the_single_environment():
    seen = rl.vector_env(7, players=3, seed=1).reset()
    space = rl.env(3).observation_space("player_0")
    for key in ("observation", "action_mask"):
        assert (seen[key].shape, seen[key].dtype) == ((7, *space[key].shape), space[key].dtype)
    assert set(seen["seat"]) <= {0, 1, 2}


def test_a_seed_repeats_the_games_and_finished_ones_are_dealt_anew():
    def history(env, seed=None):
        rng = np.random.default_rng(0)
        seen = env.reset(seed)
        first_hands = []
        for _ in range(300):
            seen, _, ended = env.step(any_legal(seen, rng))
            assert not seen["observation"][ended, 103:206].any(), "a new game has no played cards"
            first_hands += [row.tobytes() for row in seen["observation"][ended]]
        return [*first_hands, seen["observation"].tobytes()]

    env = rl.vector_env(8, seed=5)
    first = history(env)
    assert len(first) > 16
    assert history(env, seed=5) == first != history(rl.vector_env(8, seed=6))


@pytest.mark.parametrize("wrong", [0, -1, 106, 1000])
def test_an_illegal_action_is_refused_and_changes_no_row(wrong):
    env, twin = (rl.vector_env(3, seed=1) for _ in range(2))
    with pytest.raises(ValueError, match=r"reset\(\)"):
        env.step([103, 103, 103])
    env.reset()
    twin.reset()
    with pytest.raises(ValueError, match=f"row 2 may not choose action {wrong}"):
        env.step([104, 104, wrong])
    with pytest.raises(ValueError, match="3 whole numbers"):
        env.step([103.0, 103.0, 103.0])
    assert np.array_equal(env.step([103] * 3)[0]["observation"], twin.step([103] * 3)[0]["observation"])


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ({"count": 0}, "at least 1"),
        ({"players": 6}, "2 to 5"),
        ({"cards": "missing.toml"}, "missing.toml"),
        ({"bots": {2: "greedy"}}, "0 to 1"),
        ({"bots": {0: "greedy", 1: "greedy"}}, "Leave one"),
        ({"bots": {1: "search"}}, "Use rl.env for 'search'"),
    ],
)
def test_a_wrong_argument_is_explained(arguments, complaint):
    with pytest.raises(ValueError, match=complaint):
        rl.vector_env(**{"count": 2, **arguments})


@pytest.mark.parametrize(
    ("bot", "least", "most"), [("random", -0.25, 0.25), ("greedy", -1, -0.5), ("expert", -1, -0.8)]
)
def test_a_bots_seat_is_never_asked_and_plays_at_its_strength(bot, least, most):
    env = rl.vector_env(100, seed=1, bots={0: bot})
    rng = np.random.default_rng(0)
    seen = env.reset()
    mine = []
    while len(mine) < 200:
        assert (seen["seat"] == 1).all()
        seen, rewards, ended = env.step(any_legal(seen, rng))
        mine += rewards[ended, 1].tolist()
    assert least <= np.mean(mine) <= most


@pytest.mark.parametrize("seats", [2, 5])
def test_the_array_form_of_greedy_chooses_what_greedy_thinks_best(seats, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "bots/examples/greedy")
    monkeypatch.delitem(sys.modules, "greedy_honey", raising=False)
    greedy = import_module("greedy_honey")
    game = HONEY.load()
    table = CardTable(game.cards.values())
    state = game.deal(seats, "greedy")
    while decisions := state.decisions():
        games = from_positions(table, [state.position])
        actions = {}
        for seat, (kind, legal, _) in decisions.items():
            bot = greedy.Beekeeper({"seat": seat, "rules": game.rules})
            view = state.view(seat)
            choice = GreedyPlayer().choose(games, None, Deciders.one(seat), None)[0]
            actions[seat] = rl.ACTIONS[options_of(games, Deciders.one(seat))[0, choice]]
            its_own = bot.choose({"decision": kind, "legal": legal, "view": view})
            if kind == "play":
                # Rounding decides between two cards that are equally good.
                worths = [greedy.worth(bot.cards[each[5:]], view, seat) for each in (its_own, actions[seat])]
                assert worths[0] == pytest.approx(worths[1])
            else:
                assert actions[seat] == its_own
        state.apply(actions)
