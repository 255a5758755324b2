"""The training of Proper Honey's `expert`."""

import numpy as np
import pytest
from click.testing import CliRunner

from engine.honey.batch.card_table import NO_KIND, CardTable
from engine.honey.batch.dealing import deal
from engine.honey.game import Honey
from honey_arena._honey.batch_players import GreedyPlayer, RandomPlayer
from honey_arena._honey.expert.network import FORECASTS, Network, as_log_chances
from honey_arena._honey.training import __main__ as command
from honey_arena._honey.training import league, learning
from honey_arena._honey.training.card_sets import made_up
from honey_arena._honey.training.course import new_network
from honey_arena._honey.training.optimizer import Optimizer
from honey_arena._honey.training.self_play import Seating, lessons_from
from tests.support import HONEY

GAME = HONEY.load()
TABLE = CardTable(GAME.cards.values())
VARIETY = 0.01


def seating(seats, count, rival, rng):
    is_rival = np.zeros((seats, count), bool)
    is_rival[1] = True
    return Seating(deal(TABLE, GAME.edition, seats, count, rng), rival, is_rival)


def loss(network, lessons):
    """The loss as the method states it, of which `learning.gradients` must be the slope."""
    answer = network.answer(lessons.question)
    change = np.exp(answer.log_chances[np.arange(len(lessons.choice)), lessons.choice] - lessons.log_chance)
    trusted = change.clip(1 - learning.TRUSTED_CHANGE, 1 + learning.TRUSTED_CHANGE)
    gain = np.minimum(change * lessons.advantage, trusted * lessons.advantage)
    entropy = -(np.exp(answer.log_chances) * answer.log_chances).sum(axis=1)
    outputs = network.signals(lessons.question.position)[-1][:, FORECASTS]
    forecast_error = (np.logaddexp(0, outputs) - lessons.targets * outputs).sum(axis=1)
    log_kinds = np.take_along_axis(as_log_chances(answer.kind_ratings), lessons.kinds[:, :, None] % NO_KIND, axis=2)
    guess_error = -(log_kinds[:, :, 0] * (lessons.kinds != NO_KIND)).sum(axis=1)
    errors = learning.FORECAST_WEIGHT * forecast_error + learning.GUESS_WEIGHT * guess_error
    return (errors - gain - VARIETY * entropy).mean()


def test_the_gradients_are_the_slopes_of_the_loss():
    rng = np.random.default_rng(0)
    network = new_network(GAME, rng)
    lessons = lessons_from(network, [seating(seats, 1, GreedyPlayer(), rng) for seats in (2, 4)], rng)
    # It has changed since it played, so some choices are past the trusted change. 64 bits keep rounding out of it.
    network = Network(
        [each + rng.normal(0, 0.02, each.shape) for each in network.weights],
        [each + rng.normal(0, 0.02, each.shape) for each in network.biases],
    )
    found = learning.gradients(network, lessons, VARIETY)
    for array, gradient in zip([*network.weights, *network.biases], [*found.weights, *found.biases], strict=True):
        nudge = rng.normal(0, 1e-8, array.shape)
        before = loss(network, lessons)
        array += nudge
        assert loss(network, lessons) - before == pytest.approx((gradient * nudge).sum(), rel=1e-2, abs=0)


def test_lessons_from_several_tables_keep_their_own_cards():
    rng = np.random.default_rng(0)
    network = new_network(GAME, rng)
    network.weights[-1] *= 100
    lessons = lessons_from(network, [seating(seats, 2, RandomPlayer(), rng) for seats in (2, 3, 5)], rng)
    log_chances = network.answer(lessons.question).log_chances
    assert log_chances[np.arange(len(log_chances)), lessons.choice] == pytest.approx(lessons.log_chance, abs=1e-3)


def test_a_choice_is_judged_by_the_result_and_by_the_forecasts_after_it():
    rng = np.random.default_rng(0)
    network = new_network(GAME, rng)
    # It now foresees one half in every position.
    network.weights[-1] *= 0
    one_game = seating(2, 1, GreedyPlayer(), rng)
    lessons = lessons_from(network, [one_game], rng)
    assert one_game.games.points()[0, 0] == 0
    # The lessons run back from the last decision.
    assert lessons.targets[:3] == pytest.approx(np.array([[0, 0], [0.1, 0.1], [0.18, 0.18]]))
    assert lessons.advantage[:3] == pytest.approx([-0.5, -0.4, -0.32])


def test_the_optimizers_steps_lower_the_loss():
    rng = np.random.default_rng(0)
    network = new_network(GAME, rng)
    lessons = lessons_from(network, [seating(2, 3, RandomPlayer(), rng)], rng)
    optimizer = Optimizer(network)
    losses = [loss(network, lessons)]
    for _ in range(4):
        optimizer.step(learning.gradients(network, lessons, VARIETY), rate=1e-3)
        losses.append(loss(network, lessons))
    assert (np.diff(losses) < 0).all()


def test_made_up_cards_are_ones_that_a_card_file_may_have():
    for seed in range(10):
        cards = made_up(TABLE.cards, np.random.default_rng(seed))
        assert cards != TABLE.cards
        assert list(Honey.from_rules(Honey(cards).rules, "standard").cards.values()) == cards


@pytest.mark.slow
def test_the_command_writes_weights_only_when_it_has_finished(tmp_path, monkeypatch):
    monkeypatch.setattr(league, "_GAMES_AT_A_TABLE", {2: 4, 5: 2})
    monkeypatch.setattr(command, "_GAMES_IN_A_REPORT", 2)
    output = tmp_path / "honey.npz"
    output.write_text("the old weights")
    refused = CliRunner().invoke(command.main, ["--cards", "missing.toml", "-o", str(output)])
    assert (refused.exit_code, output.read_text()) == (2, "the old weights")
    assert "missing.toml" in refused.output
    done = CliRunner().invoke(command.main, ["--turns", "2", "-o", str(output)])
    assert "Turn 2 of 2" in done.output
    assert len(Network.load(output).weights) == 4
    assert list(tmp_path.iterdir()) == [output]
