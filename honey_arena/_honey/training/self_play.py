"""Plays games with the network that is learning, and works out how well each of its choices turned out."""

from typing import NamedTuple

import numpy as np

from engine.honey.batch import rounds
from engine.honey.batch.card_table import NO_KIND, Array
from engine.honey.batch.games import OVER, PLAY, Games
from engine.honey.batch.options import Deciders
from honey_arena._honey.batch_players import BatchPlayer
from honey_arena._honey.expert.features import PLACES
from honey_arena._honey.expert.habits import chosen_kinds, no_habits, note_kinds
from honey_arena._honey.expert.network import POINTS, Network, Question, pick, question_for

# A choice is judged by the forecasts at the seat's later decisions, each of which counts this much of the one before.
# The final result alone would be right on average, but it is mostly luck.
_FADING = 0.8
# A review knows nothing of the players, so the network must also learn to judge a late position without their habits.
_SHARE_WITHOUT_HABITS = 0.1


class Seating(NamedTuple):
    """Some dealt games, and who sits where."""

    games: Games
    rival: BatchPlayer
    # By seat and game. The network that is learning has all the other seats.
    is_rival: Array


class Lessons(NamedTuple):
    """Decisions of the network, with a row for each."""

    question: Question
    choice: Array
    # The logarithm of the chance with which it made that choice.
    log_chance: Array
    # How many more points the choice brought than the network had foreseen.
    advantage: Array
    # What it should have foreseen.
    targets: Array
    # By place: the kind that the seat there played in this step, or `NO_KIND` if there was nothing to guess.
    kinds: Array

    def rows(self, numbers: Array) -> "Lessons":
        position, descriptions, described_in_row, is_legal = self.question
        question = Question(position[numbers], descriptions, described_in_row[numbers], is_legal[numbers])
        return Lessons(question, *(field[numbers] for field in self[1:]))


class _Step(NamedTuple):
    """The network's decisions in one step of the games."""

    deciders: Deciders
    question: Question
    choice: Array
    log_chance: Array
    forecasts: Array
    kinds: Array


def lessons_from(network: Network, seatings: list[Seating], rng: np.random.Generator) -> Lessons:
    """Plays all the games to their end, and returns every decision that the network made."""
    parts = []
    descriptions: list[Array] = []
    for seating in seatings:
        of_seating = _judged(_play(network, seating, rng), seating.games)
        # Each seating has cards of its own, and their descriptions are put one below the other.
        for part in of_seating:
            part.question.described_in_row[:] += sum(map(len, descriptions))
        descriptions.append(of_seating[0].question.descriptions)
        parts += of_seating
    question = Question(
        _stacked([part.question.position for part in parts]),
        _stacked(descriptions),
        _stacked([part.question.described_in_row for part in parts]),
        _stacked([part.question.is_legal for part in parts]),
    )
    return Lessons(
        question,
        _stacked([part.choice for part in parts]),
        _stacked([part.log_chance for part in parts]),
        _stacked([part.advantage for part in parts]),
        _stacked([part.targets for part in parts]),
        _stacked([part.kinds for part in parts]),
    )


def _play(network: Network, seating: Seating, rng: np.random.Generator) -> list[_Step]:
    games = seating.games
    steps = []
    choices = np.zeros((games.seats, games.count), int)
    habits = no_habits(games)
    keeps_count = rng.random(games.count) >= _SHARE_WITHOUT_HABITS
    while (games.phase != OVER).any():
        deciding = games.deciding()
        rivals = Deciders.where(deciding & seating.is_rival)
        if len(rivals.seat):
            choices[rivals] = seating.rival.choose(games, habits, rivals, rng)
        learners = Deciders.where(deciding & ~seating.is_rival)
        if len(learners.seat):
            question = question_for(games, habits, learners)
            answer = network.answer(question)
            choice = choices[learners] = pick(answer.log_chances, rng.random(len(learners.seat)))
            log_chance = answer.log_chances[np.arange(len(choice)), choice]
            kinds = _kinds_around(games, learners, choices)
            steps.append(_Step(learners, question, choice, log_chance, answer.forecasts, kinds))
        note_kinds(habits, games, keeps_count, chosen_kinds(games, choices))
        rounds.advance(games, games.phase != OVER, choices)
    return steps


def _kinds_around(games: Games, deciders: Deciders, choices: Array) -> Array:
    """By decider and place: the kind that a rival there has chosen to play."""
    kinds = chosen_kinds(games, choices)[(deciders.seat + PLACES) % games.seats, deciders.game]
    is_rival = PLACES % games.seats != 0
    return np.where(is_rival & (games.phase[deciders.game] == PLAY), kinds, NO_KIND).T


def _judged(steps: list[_Step], finished: Games) -> list[Lessons]:
    """Goes back from the end of the games, carrying for each seat what its later decisions came to."""
    later = np.stack((finished.points(), finished.wins()), axis=-1).astype(np.float32)
    lessons = []
    for step in reversed(steps):
        targets = later[step.deciders]
        advantage = targets[:, POINTS] - step.forecasts[:, POINTS]
        lessons.append(Lessons(step.question, step.choice, step.log_chance, advantage, targets, step.kinds))
        later[step.deciders] = (1 - _FADING) * step.forecasts + _FADING * targets
    return lessons


def _stacked(arrays: list[Array]) -> Array:
    """Joins the arrays row after row. `np.concatenate` would keep a column order, in which picking rows is slow."""
    whole = np.empty((sum(map(len, arrays)), *arrays[0].shape[1:]), arrays[0].dtype)
    return np.concatenate(arrays, out=whole)
