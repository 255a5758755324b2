"""Proper Honey's `expert`, on a clock that stands still, so that every machine does the same work."""

from types import SimpleNamespace

import numpy as np
import pytest

from arena.model.ruleset import choose_ruleset
from engine.dice import Dice
from engine.game import seen_by
from engine.honey.batch.card_table import CardTable
from engine.honey.batch.dealing import deal, from_positions
from engine.honey.batch.options import Deciders
from engine.honey.game import FIRST_CARDS, Honey
from engine.honey.position import HoneyPosition, Player
from engine.honey.state import HoneyState
from honey_arena._honey.batch_players import GreedyPlayer, NetworkPlayer, play_to_the_end
from honey_arena._honey.expert import bot
from honey_arena._honey.expert.habits import no_habits, note_kinds
from honey_arena._honey.expert.judge import HoneyJudge
from honey_arena._honey.expert.network import SHIPPED_WEIGHTS, Network, question_for
from honey_arena._honey.training.card_sets import made_up
from honey_arena._run import by_game
from tests.engine.honey.test_batch import CARD_SETS
from tests.support import HONEY, arena, json_lines, unpack_stored

GAME = HONEY.load()
NETWORK = Network.load(SHIPPED_WEIGHTS)


@pytest.fixture(autouse=True)
def still_clock(monkeypatch):
    monkeypatch.setattr(bot, "time", SimpleNamespace(perf_counter=lambda: 0.0))


def requests_of(game, seat):
    """Returns the function that turns an `act` message into the kit's request."""
    start = {"game": "honey", "mode": game.mode, "seat": seat, "rules": game.rules, "bot_seed": 1}
    return by_game({"honey": lambda request: request})(start)


def act_for(state, seat, events=(), move_ms=20):
    kind, legal, _ = state.decisions()[seat]
    time = {"move_ms": move_ms, "bank_ms": 0}
    return {"decision": kind, "legal": legal, "view": state.view(seat), "events": events, "time": time}


def at_random(state, dice):
    return {seat: dice.choice(decision.legal) for seat, decision in state.decisions().items()}


def in_round(number, seats, seed):
    state = GAME.deal(seats, seed)
    dice = Dice(seed, "moves")
    while state.position.round < number:
        state.apply(at_random(state, dice))
    return state


def test_the_weights_are_small():
    assert SHIPPED_WEIGHTS.stat().st_size < 500_000


def test_weights_of_a_later_version_are_refused(tmp_path):
    np.savez(tmp_path / "later.npz", version=2)
    with pytest.raises(ValueError, match=r"version 2\. Upgrade"):
        Network.load(tmp_path / "later.npz")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "seats", "least"),
    [
        (GAME, 2, 0.85),
        (GAME, 5, 0.7),
        (choose_ruleset("honey", cards=FIRST_CARDS).load(), 3, 0.75),
        (Honey(made_up(list(GAME.cards.values()), np.random.default_rng(11))), 2, 0.8),
    ],
)
def test_the_network_alone_beats_greedy_with_any_cards(game, seats, least):
    rng = np.random.default_rng(0)
    games = deal(CardTable(game.cards.values()), game.edition, seats, 300, rng)
    play_to_the_end(games, [NetworkPlayer(NETWORK, bot.FIRMNESS), *[GreedyPlayer()] * (seats - 1)], rng)
    assert games.points()[0].mean() > least


@pytest.mark.parametrize("seats", [2, 3, 4, 5])
def test_the_network_is_shown_nothing_that_its_seat_cannot_know(seats):
    table = CardTable(GAME.cards.values())
    state = GAME.deal(seats, "secrets")
    dice = Dice("secrets", "moves")
    while decisions := state.decisions():
        seat = max(decisions)
        games = from_positions(table, [state.position, state.redealt(seat, dice).position])
        question = question_for(games, no_habits(games), Deciders(np.array([seat, seat]), np.array([0, 1])))
        for part in (question.position, question.actions(), question.is_legal):
            assert np.array_equal(part[0], part[1])
        state.apply(at_random(state, dice))


@pytest.mark.slow
@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize(("cards", "seats"), list(zip(CARD_SETS, (4, 3, 5, 2, 3), strict=True)))
def test_it_plays_legally_with_extreme_cards_and_counts_the_rounds_that_it_saw(cards, seats):
    game = Honey(CARD_SETS[cards])
    table = CardTable(game.cards.values())
    expert = bot.Expert(NETWORK)
    read = requests_of(game, 1)
    state = game.deal(seats, "extreme")
    dice = Dice("extreme", "moves")
    unseen = []
    counted = no_habits(from_positions(table, [state.position]))
    while decisions := state.decisions():
        actions = at_random(state, dice)
        if 1 in decisions and len(decisions[1].legal) > 1:
            request = read(act_for(state, 1, seen_by(1, unseen), move_ms=8))
            unseen = []
            actions[1], note = expert.choose(request)
            assert "nan" not in note
            assert np.array_equal(request.memory["habits"], counted)
            if request.decision == "play":
                kinds = np.array([["HRS".index(action[5])] for action in actions.values()])
                note_kinds(counted, from_positions(table, [state.position]), True, kinds)
        unseen += state.apply(actions)


def test_it_gives_up_the_look_ahead_when_time_runs_out(monkeypatch):
    """Each reading of the clock takes 10 ms, so it may read it three times in 20 ms: at 0, 10 and 20."""
    readings = []

    def slow_clock():
        readings.append(len(readings) / 100)
        return readings[-1]

    monkeypatch.setattr(bot, "time", SimpleNamespace(perf_counter=slow_clock))
    most = 0
    for seed in "abcdef":
        state = in_round(2, 5, seed)
        readings.clear()
        action, _ = bot.Expert(NETWORK).choose(requests_of(GAME, 0)(act_for(state, 0)))
        assert action in state.decisions()[0].legal
        most = max(most, len(readings))
    assert most == 3


def test_it_takes_a_sure_win_and_the_judge_knows_that_it_is_sure():
    # The rival has no honey card to catch up with, and a gift cannot make seat 0 eat.
    ahead = Player("S1", ["H05", "R07", "S1"], {"honey": 1, "research": 1}, honey=5, swarms=4)
    behind = Player("S2", ["R08", "S2"], {"honey": 0, "research": 1}, swarms=4)
    decks = GAME.deal(2, "sure").position.decks
    decks = {deck: [card for card in cards if card not in ahead.hand + behind.hand] for deck, cards in decks.items()}
    state = HoneyState(HoneyPosition(GAME.cards, [ahead, behind], decks, round=9))
    swarm = "play:" + state.position.players[0].swarm_card
    assert bot.Expert(NETWORK).choose(requests_of(GAME, 0)(act_for(state, 0)))[0] == swarm
    legal = state.decisions()[0].legal
    judge = HoneyJudge(GAME)
    chances = dict(zip(legal, judge.chances_after(state, 0, legal, Dice("judge", "")), strict=True))
    assert chances.pop(swarm) == 1 > min(chances.values())
    assert judge.chance(state, 0, Dice("judge", "")) > 0.9


def test_the_judge_says_the_same_whatever_the_secrets_are():
    state = in_round(3, 3, "judged")
    other = state.redealt(2, Dice("other", "secrets"))
    judge = HoneyJudge(GAME)
    legal = state.decisions()[2].legal
    answers = [judge.chances_after(each, 2, legal, Dice("judge", "")) for each in (state, other)]
    assert answers[0] == answers[1] != judge.chances_after(state, 2, legal, Dice("other dice", ""))


@pytest.mark.slow
def test_the_copy_of_expert_that_a_ladder_has_kept_still_plays_well(tmp_path):
    unpack_stored("expert-v1.tar.gz", tmp_path)
    command = ("match", "-n", 30, "--seed", "kept", "--move-time", "1ms", "--no-clock", "--json")
    results = json_lines(arena(*command, tmp_path / "expert", "random").stdout)
    assert [result["seats"][0]["fault"] for result in results] == [None] * 30
    # A bot that is no better than `random` wins so many in fewer than 1 series of 100.
    assert sum(result["ranks"] == [1, 2] for result in results) >= 22
