"""This module decides which ratings rest on enough to take a place. The others are provisional."""

import numpy as np
from numpy.typing import NDArray

from ladder.bradley_terry import Floats, Ints, Pairs
from ladder.standing import PLACED_DOUBT, PLACED_MATCHES, PLACED_ONE_SIDED


def best_known(information: Floats, groups: Ints) -> Floats:
    """Returns weights that add up to 1, for an average that the best-known bots dominate.

    A plain average would not do: after many bots have joined at once it is mostly newcomers, who would then seem the
    well-known ones.
    """
    weights = information**2 * (groups > 0)
    if not weights.any():
        return weights
    main_group = np.bincount(groups, weights).argmax()
    weights[groups != main_group] = 0
    return np.asarray(weights / weights.sum())


def placed_bots(pairs: Pairs, matches: Ints, doubts: Floats, known: Floats) -> NDArray[np.bool_]:
    """Says for each bot whether it takes a place.

    `doubts` are standard errors in Elo, measured from the average that `known` weights.
    """
    placed: NDArray[np.bool_] = (matches >= PLACED_MATCHES) & (doubts <= PLACED_DOUBT)
    # A bot that nearly always wins, or loses, stays doubtful for ever. Yet the champion must get its place.
    one_sided = ~placed & (matches >= PLACED_ONE_SIDED)
    # One-sided bots are placed by their matches against placed bots. If there is none, the best-known comes first.
    known_if_one_sided = one_sided * known
    if not placed.any() and known_if_one_sided.any():
        placed[known_if_one_sided.argmax()] = True
    relevant = one_sided[pairs.first] | one_sided[pairs.second]
    first = pairs.first[relevant]
    second = pairs.second[relevant]
    games = pairs.games[relevant]

    def games_against(rivals: NDArray[np.bool_]) -> Floats:
        as_first = np.bincount(first, games * rivals[second], pairs.bots)
        as_second = np.bincount(second, games * rivals[first], pairs.bots)
        return np.asarray(as_first + as_second)

    # At a table of several rivals, each counts for its share of the match.
    all_games = games_against(np.ones(pairs.bots, bool))
    while True:
        has_enough = matches * games_against(placed) >= PLACED_ONE_SIDED * np.maximum(1, all_games)
        newly_placed = one_sided & has_enough & ~placed
        if not newly_placed.any():
            return placed
        placed |= newly_placed
