"""Three of the bundled bots in a form that decides for thousands of seats at once."""

from typing import Protocol

import numpy as np

from engine.honey.batch import rounds
from engine.honey.batch.card_table import HONEY, KIND_OF, NO_KIND, RESEARCH, SWARM, Array
from engine.honey.batch.games import OVER, PLAY, Games
from engine.honey.batch.options import NO_ACTION, Deciders, options_of
from engine.honey.position import FULL_BELLY, HAND_LIMIT
from honey_arena._honey.expert.habits import chosen_kinds, no_habits, note_kinds
from honey_arena._honey.expert.network import Network, as_log_chances, pick, question_for


class BatchPlayer(Protocol):
    """A way of playing. It reads only what each decider may know."""

    def choose(self, games: Games, habits: Array, deciders: Deciders, rng: np.random.Generator) -> Array:
        """Returns a legal choice for each decider."""


class RandomPlayer:
    """Takes any legal action, as `random` does."""

    def choose(self, games: Games, habits: Array, deciders: Deciders, rng: np.random.Generator) -> Array:
        is_legal = options_of(games, deciders) != NO_ACTION
        choices: Array = (is_legal + rng.random(is_legal.shape)).argmax(axis=1)
        return choices


class NetworkPlayer:
    """Follows a network's first opinion, as `expert` does when it has no time to look ahead."""

    def __init__(self, network: Network, firmness: float = 1) -> None:
        self._network = network
        # Above 1, it makes the network's favourite choices more likely than the network says.
        self._firmness = firmness

    def choose(self, games: Games, habits: Array, deciders: Deciders, rng: np.random.Generator) -> Array:
        answer = self._network.answer(question_for(games, habits, deciders))
        return pick(as_log_chances(self._firmness * answer.log_chances), rng.random(len(deciders.seat)))


class SloppyPlayer:
    """Follows another player, except for a share of its choices, which it makes at random."""

    def __init__(self, player: BatchPlayer, share: float) -> None:
        self._player = player
        self._share = share

    def choose(self, games: Games, habits: Array, deciders: Deciders, rng: np.random.Generator) -> Array:
        is_random = rng.random(len(deciders.seat)) < self._share
        careful = self._player.choose(games, habits, deciders, rng)
        return np.where(is_random, RandomPlayer().choose(games, habits, deciders, rng), careful)


class GreedyPlayer:
    """Plays as `greedy` does. `bots/examples/greedy/greedy_honey.py` gives the reasons for its numbers."""

    def choose(self, games: Games, habits: Array, deciders: Deciders, rng: np.random.Generator) -> Array:
        options = options_of(games, deciders)
        is_legal = options != NO_ACTION
        # Of equally good cards, `greedy` takes the first in the alphabet.
        best_card = np.where(is_legal, self._worths(games, deciders) - 1e-9 * options, -np.inf).argmax(axis=1)
        wanted = np.where(games.holds[RESEARCH][deciders] > 0, HONEY, RESEARCH)
        otherwise = np.where(is_legal[:, rounds.TAKE_HONEY], rounds.TAKE_HONEY, 1 - wanted)
        draw = np.where(is_legal[np.arange(len(wanted)), wanted], wanted, otherwise)
        return np.where(games.phase[deciders.game] == PLAY, best_card, draw)

    def _worths(self, games: Games, deciders: Deciders) -> Array:
        hands = games.hands[deciders.game, deciders.seat]
        amounts = self._expected_amounts(games, deciders, hands)
        gifts = games.table.gift[hands]
        eats = games.honey[deciders][:, None] + amounts >= FULL_BELLY
        room = HAND_LIMIT + 1 - games.hand_sizes()[deciders][:, None]
        need = 4 - games.holds[HONEY][deciders][:, None]
        totals = games.honey + games.experience
        rivals = (deciders.seat + np.arange(1, games.seats)[:, None]) % games.seats
        lead = (totals[deciders] - totals[rivals, deciders.game].max(axis=0))[:, None]
        kinds = KIND_OF[hands]
        as_swarm = (lead + 1) * (lead > 0)
        as_research = np.minimum(amounts, room) * need - gifts
        as_honey = amounts - gifts - 4 * eats
        worths: Array = np.select([kinds == SWARM, kinds == RESEARCH], [as_swarm, as_research], as_honey)
        return worths

    def _expected_amounts(self, games: Games, deciders: Deciders, hands: Array) -> Array:
        """Supposes that a neighbour plays any of its cards with equal chance."""
        counts = np.concatenate((games.holds, np.ones_like(games.holds[:1])))
        chances = counts / games.hand_sizes()
        left = chances[:, (deciders.seat + 1) % games.seats, deciders.game]
        right = chances[:, deciders.seat - 1, deciders.game]
        amounts = games.table.amount[hands, games.previous[deciders][:, None], :NO_KIND, :NO_KIND]
        expected: Array = np.einsum("dslr,ld,rd->ds", amounts, left, right)
        return expected


def play_to_the_end(games: Games, players: list[BatchPlayer], rng: np.random.Generator) -> None:
    """Plays the games out, with a player for each seat."""
    choices = np.zeros((games.seats, games.count), int)
    habits = no_habits(games)
    while (games.phase != OVER).any():
        deciding = games.deciding()
        for player in dict.fromkeys(players):
            its_seats = np.array([each is player for each in players])
            deciders = Deciders.where(deciding & its_seats[:, None])
            if len(deciders.seat):
                choices[deciders] = player.choose(games, habits, deciders, rng)
        note_kinds(habits, games, True, chosen_kinds(games, choices))
        rounds.advance(games, games.phase != OVER, choices)
