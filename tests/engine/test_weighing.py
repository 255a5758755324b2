"""A judge's noise is not taken for a mistake, a real mistake is found, and no secret reaches a judge."""

import pytest

from arena.model.ruleset import choose_ruleset
from engine.checker import lively_choice
from engine.dice import Dice
from engine.general_judge import judge_of
from engine.judging import Judge
from engine.weighing import Weighing
from tests.third_game.auction import AuctionState


class NoisyJudge(Judge):
    """Every action is worth 50%, and `bid:9` is worth `lead` more. Each answer is off by up to 10 points."""

    def __init__(self, lead):
        self.lead = lead

    def chance(self, state, seat, dice):
        return 0.5

    def chances_after(self, state, seat, actions, dice):
        return [0.4 + dice.below(201) / 1000 + self.lead * (action == "bid:9") for action in actions]


def verdicts(judge, count):
    """What the judge makes of `bid:1` among nine bids, in so many different states."""
    states = [AuctionState([prize] * 9, players=2) for prize in range(count)]
    return [Weighing(judge, state, 0).better_than("bid:1") for state in states]


def test_noise_is_hardly_ever_called_a_mistake():
    # The best of nine looks 8 points better than it is, so nearly all of these would pass for mistakes at first.
    assert sum(map(bool, verdicts(NoisyJudge(lead=0), 400))) <= 4


def test_a_real_mistake_is_found_with_its_true_cost():
    found = [verdict for verdict in verdicts(NoisyJudge(lead=0.2), 100) if verdict]
    assert len(found) >= 95
    assert {verdict.action for verdict in found} == {"bid:9"}
    costs = [verdict.chance_after_better - verdict.chance_after_chosen for verdict in found]
    assert sum(costs) / len(costs) == pytest.approx(0.2, abs=0.01)


def test_a_steady_difference_below_the_judges_own_precision_is_no_mistake():
    class Steady(NoisyJudge):
        def chances_after(self, state, seat, actions, dice):
            return [0.5 + self.lead * (action == "bid:9") for action in actions]

    assert verdicts(Steady(lead=0.015), 1) == [None]
    assert verdicts(Steady(lead=0.03), 1)[0].action == "bid:9"


@pytest.mark.slow
@pytest.mark.parametrize("name", ["honey", "siege"])
def test_a_games_own_judge_says_the_same_whatever_the_secrets_are(name):
    game = choose_ruleset(name).load()
    state = game.deal(2, "secrets")
    dice = Dice("walk", "test")
    for _ in range(40):
        state.apply({seat: lively_choice(dice, decision.legal) for seat, decision in state.decisions().items()})
    seat, decision = next(iter(state.decisions().items()))
    assert len(decision.legal) > 1
    twin = state.as_guessed_by(seat, dice)
    assert twin.pieces() != state.pieces()
    # Each has a new judge, so that one which remembers its answers cannot pass by that.
    weighings = [Weighing(judge_of(game), each, seat) for each in (state, twin)]
    assert weighings[0].chance() == weighings[1].chance()
    assert weighings[0].better_than(decision.legal[0]) == weighings[1].better_than(decision.legal[0])
