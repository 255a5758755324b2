"""How `expert` chooses in Proper Honey."""

import time
from collections.abc import Callable, Mapping
from contextlib import suppress

import numpy as np

from engine.honey.batch.card_table import CARD_INDEX, KIND_OF, Array, CardTable
from engine.honey.batch.dealing import from_positions
from engine.honey.batch.games import Games
from engine.honey.batch.options import ACTIONS, Deciders, options_of
from engine.honey.cards import Card
from honey_arena._honey.expert.habits import no_habits, note_kinds
from honey_arena._honey.expert.look_ahead import OutOfTime, Trial, look_ahead
from honey_arena._honey.expert.network import POINTS, WIN, Network, as_log_chances, pick, question_for
from honey_arena._honey.request import Request
from honey_arena._honey.world import position_of

# The work follows from the move time, and not from the machine's speed, so that a seed repeats the same choices.
_SEATS_IN_A_MILLISECOND = 24
_MOST_GAMES = 1500
_FEWEST_GUESSES = 8
# The look-ahead tries only cards that the network would play at least this often.
_LEAST_CHANCE = 0.02
_MOST_CANDIDATES = 4
# A card that the look-ahead finds this many points better becomes e times as likely. Always to take the best card
# would be predictable, and most cards reward the neighbour who predicts.
_POINTS_FOR_E_TIMES = 0.005
# In training the network had to keep trying things. This makes its favourite choices more likely than they were there.
FIRMNESS = 4


class Expert:
    """Plays match after match with one network."""

    def __init__(self, network: Network) -> None:
        self._network = network
        self._cards: Mapping[str, Card] = {}
        self._table: CardTable

    def choose(self, request: Request) -> tuple[str, str]:
        """Returns an action, and a note for the replay."""
        has_time = _timer(request)
        rng = np.random.default_rng(request.rng.getrandbits(64))
        known = from_positions(self._table_for(request.cards), [position_of(request.sample())])
        habits = _habits_so_far(request, known)
        me = Deciders.one(request.seat)
        answer = self._network.answer(question_for(known, habits, me))
        ratings = FIRMNESS * answer.log_chances[0]
        if request.decision == "play":
            trial = _trial_for(request, known, habits, answer.log_chances[0])
            if len(trial.choices) > 1 and trial.guesses >= _FEWEST_GUESSES:
                with suppress(OutOfTime):
                    points = look_ahead(self._network, trial, rng, has_time)[:, :, POINTS].mean(axis=1)
                    ratings = _with_look_ahead(ratings, trial.choices, points)
        log_chances = as_log_chances(ratings)
        choice = pick(log_chances[None], rng.random(1))[0]
        win = answer.forecasts[0, WIN]
        note = f"wins {win:.0%} from here; would choose this {np.exp(log_chances[choice]):.0%} of the time"
        return ACTIONS[options_of(known, me)[0, choice]], note

    def _table_for(self, cards: Mapping[str, Card]) -> CardTable:
        if cards != self._cards:
            self._table = CardTable(cards.values())
        self._cards = cards
        return self._table


def _habits_so_far(request: Request, known: Games) -> Array:
    """Counts the round of the bot's last play. It misses a round in which it had only one card and was not asked."""
    habits: Array = request.memory.setdefault("habits", no_habits(known))
    before_the_reveal = request.memory.pop("last play", None)
    reveals = [event for event in request.events if event["type"] == "reveal"]
    if before_the_reveal and reveals:
        cards = [[CARD_INDEX[card]] for card in reveals[0]["cards"]]
        note_kinds(habits, before_the_reveal, True, KIND_OF.take(cards))
    if request.decision == "play":
        request.memory["last play"] = known
    return habits


def _trial_for(request: Request, known: Games, habits: Array, log_chances: Array) -> Trial:
    """Shares the work that the move time allows among the cards that the network likes best."""
    candidates = np.argsort(-log_chances, kind="stable")[:_MOST_CANDIDATES]
    candidates = candidates[np.exp(log_chances[candidates]) >= _LEAST_CHANCE]
    # A game takes longer to try at a larger table, since more seats draw.
    games = min(_MOST_GAMES, _SEATS_IN_A_MILLISECOND * request.move_ms // known.seats)
    return Trial(known, habits, request.seat, candidates, games // len(candidates))


def _with_look_ahead(ratings: Array, tried: Array, points: Array) -> Array:
    """Shifts the network's first opinion toward the cards that did well, and rules out those that were not tried."""
    shifted = np.full(len(ratings), -np.inf)
    shifted[tried] = ratings[tried] + points / _POINTS_FOR_E_TIMES
    return shifted


def _timer(request: Request) -> Callable[[], bool]:
    """Returns a function that says whether there is still time. On a slow machine, a little of the bank may go."""
    deadline = time.perf_counter() + (0.6 * request.move_ms + 0.01 * request.bank_ms) / 1000
    return lambda: time.perf_counter() < deadline
