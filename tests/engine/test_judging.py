"""What a win is, and what the general judge makes of games that are small enough to work out."""

import pytest

from arena.model.ruleset import choose_ruleset
from engine.catalog import BrokenPlugIn
from engine.checker import lively_choice
from engine.dice import Dice
from engine.game import Result
from engine.general_judge import GeneralJudge, judge_of
from engine.judging import share_of_win
from tests.third_game.auction import Auction
from tests.third_game.escape import Escape


@pytest.mark.parametrize(
    ("ranks", "outcome", "shares"),
    [
        ([2, 1, 3], None, [0, 1, 0]),
        ([1, 1, 3], None, [0.5, 0.5, 0]),
        ([1, 1], None, [0.5, 0.5]),
        ([1, 1, 3], "escaped", [0.5, 0.5, 0]),
        ([1, 1], "escaped", [1, 1]),
        ([1, 1], "caught", [0, 0]),
        ([2, 1], "caught", [0, 1]),
        ([1], "escaped", [1]),
        ([1], "caught", [0]),
    ],
)
def test_what_counts_as_a_win(ranks, outcome, shares):
    game = Escape({"guards": [1]}, "gang")
    result = Result(ranks, [{}] * len(ranks), outcome)
    assert [share_of_win(game, result, seat) for seat in range(len(ranks))] == shares


def test_the_general_judge_finds_the_exact_chances_of_a_small_game():
    game = Auction({"prizes": [1, 9]}, "standard")
    state = game.deal(2, "seed")
    state.prizes = [9, 1]
    judge = judge_of(game)
    assert type(judge) is GeneralJudge
    # Against a random bid, the low bid draws or loses, and the high one draws or wins.
    assert judge.chances_after(state, 0, ["bid:1", "bid:2"], Dice("a", "test")) == pytest.approx([0.25, 0.75], abs=0.06)
    assert judge.chance(state, 0, Dice("a", "test")) == pytest.approx(0.5, abs=0.06)
    assert (state.prizes, state.sold) == ([9, 1], [])


def test_a_judge_that_cannot_be_loaded_is_named():
    game = Auction({"prizes": [1]}, "standard")
    game.review_judge = "engine.dice:Dice"
    with pytest.raises(BrokenPlugIn, match=r"engine\.dice:Dice is not a subclass of Judge"):
        judge_of(game)


@pytest.mark.parametrize("name", ["honey", "siege"])
def test_a_guess_depends_only_on_what_the_seat_knows(name):
    state = choose_ruleset(name).load().deal(3, "guess")
    dice = Dice("walk", "test")
    while decisions := state.decisions():
        for seat in decisions:
            twin = state.as_guessed_by(seat, dice)
            guesses = [each.as_guessed_by(seat, Dice("same", "test")) for each in (state, twin)]
            assert guesses[0].full_view() == guesses[1].full_view()
            actions = {decider: decision.legal[-1] for decider, decision in guesses[0].decisions().items()}
            assert guesses[0].apply(actions) == guesses[1].apply(actions)
        state.apply({seat: lively_choice(dice, decision.legal) for seat, decision in decisions.items()})
