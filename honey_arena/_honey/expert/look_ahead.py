"""Tries a seat's choices in many guessed games, and lets the network say where each one leads."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from engine.honey.batch import rounds
from engine.honey.batch.card_table import KIND_OF, Array
from engine.honey.batch.dealing import guesses
from engine.honey.batch.games import OVER, PLAY, Games
from engine.honey.batch.options import Deciders, only_choices
from honey_arena._honey.expert.features import PLACES
from honey_arena._honey.expert.habits import chosen_kinds, note_kinds
from honey_arena._honey.expert.network import Network, as_log_chances, pick, question_for

# It keeps the logarithm of a chance of zero finite.
_RAREST = 1e-30


class OutOfTime(Exception):
    """The look-ahead was given up before it had an answer."""


class Trial(NamedTuple):
    """What to try: some legal choices of one seat, in the one game of `known`."""

    known: Games
    habits: Array
    seat: int
    choices: Array
    guesses: int


def look_ahead(
    network: Network, trial: Trial, rng: np.random.Generator, has_time: Callable[[], bool] = lambda: True
) -> Array:
    """Returns the seat's forecasts when the next round begins, by choice and guess.

    Until then, every seat plays as the network would in its place, and sees only its own guessed hand. Every choice
    meets the same guesses and the same rolls, so that luck cancels out of the comparison.
    """
    guessed = guesses(trial.known, trial.seat, trial.guesses, rng)
    guess_of_game = np.tile(np.arange(trial.guesses), len(trial.choices))
    games = guessed.take(guess_of_game)
    habits = trial.habits.repeat(games.count, axis=-1)
    choices = _rivals_cards(network, trial, guessed, rng)[:, guess_of_game]
    choices[trial.seat] = np.repeat(trial.choices, trial.guesses)
    note_kinds(habits, games, True, chosen_kinds(games, choices))
    going_on = np.ones(games.count, bool)
    while True:
        rounds.advance(games, going_on, choices)
        going_on = (games.phase != PLAY) & (games.phase != OVER)
        if not has_time():
            raise OutOfTime
        if not going_on.any():
            break
        rolls = rng.random(guessed.honey.shape)[:, guess_of_game]
        choices = _draws(network, games, habits, rolls)
    return _forecasts(network, games, habits, trial.seat).reshape(len(trial.choices), trial.guesses, -1)


def _rivals_cards(network: Network, trial: Trial, guessed: Games, rng: np.random.Generator) -> Array:
    """By seat and guess: the slot of the card that each rival plays, if this is a step in which cards are played.

    A rival need not play like the network. So the network's own choices are tilted, until each kind of card comes up
    about as often as the network expects of that rival.
    """
    choices = np.zeros(guessed.honey.shape, int)
    if trial.known.phase[0] != PLAY:
        return choices
    seats = guessed.seats
    kind_ratings = network.answer(question_for(trial.known, trial.habits, Deciders.one(trial.seat))).kind_ratings[0]
    rival_seats = np.delete(np.arange(seats), trial.seat)
    places = ((trial.seat + PLACES) % seats == rival_seats).argmax(axis=0)
    expected = as_log_chances(kind_ratings[places])

    rivals = Deciders(rival_seats.repeat(guessed.count), np.tile(np.arange(guessed.count), seats - 1))
    question = question_for(guessed, trial.habits.repeat(guessed.count, axis=-1), rivals)
    log_chances = network.answer(question).log_chances
    # By rival, guess, slot and kind.
    is_kind = KIND_OF[guessed.hands[rivals.game, rivals.seat]].reshape(seats - 1, guessed.count, -1, 1) == np.arange(3)
    chances = np.exp(log_chances).reshape(seats - 1, guessed.count, -1, 1)
    as_network = np.log((chances * is_kind).sum(axis=2).mean(axis=1) + _RAREST)
    tilts = (is_kind * (expected - as_network)[:, None, None]).sum(axis=3).reshape(log_chances.shape)
    choices[rivals] = pick(as_log_chances(log_chances + tilts, question.is_legal), rng.random(len(rivals.seat)))
    return choices


def _draws(network: Network, games: Games, habits: Array, rolls: Array) -> Array:
    """Lets the network choose for each seat that must draw or be consoled. The rolls are by seat and game."""
    choices = only_choices(games)
    deciders = Deciders.where(games.first_in_queue() & (choices < 0))
    if len(deciders.seat):
        answer = network.answer(question_for(games, habits, deciders))
        choices[deciders] = pick(answer.log_chances, rolls[deciders])
    return choices


def _forecasts(network: Network, games: Games, habits: Array, seat: int) -> Array:
    """Takes the real result of each game that is over, and asks the network about the others."""
    foreseen = network.forecasts(games, habits, Deciders(np.full(games.count, seat), np.arange(games.count)))
    results = np.stack((games.points()[seat], games.wins()[seat]), axis=-1)
    return np.where((games.phase == OVER)[:, None], results, foreseen)
