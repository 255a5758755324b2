"""This module finds pairs of bots whose results against each other contradict their ratings beyond chance.

One rating for each bot cannot say that A beats B, B beats C, and C beats A. So each pair's score is tested against
the score that the ratings expect. Two bots meet once in a match, so their meetings are independent at any table size.
"""

from collections.abc import Iterator, Sequence
from statistics import NormalDist

import numpy as np

from ladder.bradley_terry import DENSE_BOTS, ELO_PER_UNIT, Floats, Information, Pairs, chance
from ladder.notes import Contradiction, Contradictions, Notes, stage_of
from ladder.results import Batch, Results, pairs_in
from ladder.standing import AVERAGE_ELO, Standing
from ladder.store import Freeze

# The chance of any report at all on a ladder that follows the model. It is shared among the pairs that are tested.
FALSE_ALARMS = 0.01
# Pairs that met less often could show little, and would only take their share of that chance from the others.
LEAST_MATCHES = 10
# No game follows the model exactly. After enough matches, even a gap that matters to nobody is beyond chance.
LEAST_GAP = 0.05
MOST_LISTED = 100
# The correction for the fit is a linear approximation, which is not trusted to shrink a variance below this share.
_LEAST_VARIANCE_LEFT = 0.1


def notes_on(
    results: Results,
    standings: Sequence[Standing],
    freeze: Freeze | None = None,
    rules_changed_after: int | None = None,
) -> Notes:
    """Gathers what a reader must know about these standings, which were fitted to `results`."""
    rated_matches = round(sum(batch.counts.sum() for batch in results.batches))
    return Notes(find_contradictions(results, standings), stage_of(freeze), rated_matches, rules_changed_after)


def find_contradictions(results: Results, standings: Sequence[Standing]) -> Contradictions:
    """Tests each pair that has met often enough, and lists those that fail, with the largest gaps first."""
    pairs = _meetings(results)
    # Rounded, since the matches of a bot that fills several seats are sums of fractions.
    tested = np.flatnonzero(pairs.games.round() >= LEAST_MATCHES)
    if not len(tested):
        return Contradictions()
    elos = {each.bot: each.elo for each in standings}
    strengths = np.array([elos.get(name, AVERAGE_ELO) for name in results.names]) / ELO_PER_UNIT
    first = pairs.first[tested]
    second = pairs.second[tested]
    matches = pairs.games[tested]
    scores = pairs.wins[tested] / matches
    expected = chance(strengths[first] - strengths[second])

    deviations = _deviations(matches, scores, expected)
    if pairs.bots <= DENSE_BOTS:
        # Beyond that size the correction would take too long. Leaving it out only makes reports rarer.
        seats = max(batch.size for batch in results.batches)
        deviations /= np.sqrt(_variance_left(pairs, strengths, seats)[tested])
    threshold = -NormalDist().inv_cdf(FALSE_ALARMS / (2 * len(tested)))
    gaps = np.abs(scores - expected)
    found = np.flatnonzero((deviations > threshold) & (gaps >= LEAST_GAP))

    largest = []
    largest_first = found[np.argsort(-gaps[found], kind="stable")]
    for pair in largest_first[:MOST_LISTED]:
        bot = results.names[first[pair]]
        rival = results.names[second[pair]]
        largest.append(_with_the_gainer_first(bot, rival, round(matches[pair]), scores[pair], expected[pair]))
    return Contradictions(len(found), tuple(largest))


def _with_the_gainer_first(bot: str, rival: str, matches: int, score: float, expected: float) -> Contradiction:
    """Puts the pair so that `bot` is the one that scored more than was expected."""
    if score < expected:
        return _with_the_gainer_first(rival, bot, matches, 1 - score, 1 - expected)
    return Contradiction(bot, rival, matches, round(float(score), 4), round(float(expected), 4))


def _meetings(results: Results) -> Pairs:
    """Adds up each pair's results. A match counts once, even if a file has one bot in several of its seats."""
    batches: list[Batch] = []
    for batch in results.batches:
        batches.extend(_once_for_each_pair(batch))
    return pairs_in(batches, len(results.names))


def _once_for_each_pair(batch: Batch) -> Iterator[Batch]:
    """Splits each finish in which a bot has several seats into games of two, which add up to one for each pair."""
    sorted_bots = np.sort(batch.bots, axis=1)
    repeats = (np.diff(sorted_bots, axis=1) == 0).any(axis=1)
    if not repeats.any():
        yield batch
        return
    yield Batch(batch.bots[~repeats], batch.ranks[~repeats], batch.counts[~repeats])
    repeating = Batch(batch.bots[repeats], batch.ranks[repeats], batch.counts[repeats])
    # For each seat: how many seats of that match its bot fills.
    seats_filled = (repeating.bots[:, :, None] == repeating.bots[:, None, :]).sum(axis=2)
    for seat, other, _ in repeating.encounters():
        shares = repeating.counts / (seats_filled[:, seat] * seats_filled[:, other])
        yield Batch(repeating.bots[:, [seat, other]], repeating.ranks[:, [seat, other]], shares)


def _deviations(matches: Floats, scores: Floats, expected: Floats) -> Floats:
    """Says how far each score is from the expected one, in standard deviations of a normal curve with the same tail.

    This is the root of the binomial deviance. Dividing the gap by its standard error would not do: it would take
    one upset in a lopsided pair for a miracle. Ties only make a score vary less than a binomial one.
    """
    # Wins are whole numbers, so half a win is taken off the gap.
    gaps = np.maximum(0, np.abs(scores - expected) - 0.5 / matches)
    tiny = 1e-12
    seen = np.clip(expected + np.sign(scores - expected) * gaps, tiny, 1 - tiny)
    due = np.clip(expected, tiny, 1 - tiny)
    divergence = seen * np.log(seen / due) + (1 - seen) * np.log((1 - seen) / (1 - due))
    return np.asarray(np.sqrt(2 * matches * np.maximum(0, divergence)))


def _variance_left(pairs: Pairs, strengths: Floats, seats: int) -> Floats:
    """Returns the share of each pair's variance that is still in its gap, once the fit has leant toward its results.

    Among three bots, the fit absorbs two thirds. Ignoring that would take three times the matches to find a circle.
    """
    information = Information(pairs, chance(strengths[pairs.first] - strengths[pairs.second]))
    inverse = np.linalg.inv(information.dense())
    own = np.diag(inverse)
    leverage = information.weights * (own[pairs.first] + own[pairs.second] - 2 * inverse[pairs.first, pairs.second])
    # The rest of the fit may come from large tables, whose pairs go together and so vary up to this much more.
    overlap = (seats + 1) / 3
    left = (1 - leverage) * (1 - leverage + leverage * overlap)
    return np.asarray(np.maximum(_LEAST_VARIANCE_LEFT, left))
