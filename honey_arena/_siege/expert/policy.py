"""Makes every kind of decision for one seat, by handing it to the part of `expert` that knows it."""

from collections.abc import Callable, Sequence

from engine.siege.position import SiegePosition
from honey_arena._siege.expert import bargaining, hand, out_of_turn, own_turn
from honey_arena._siege.expert.choice import Choice
from honey_arena._siege.expert.forecast import Decks, Forecast
from honey_arena._siege.expert.valuation import Valuation, always
from honey_arena._siege.expert.weights import Weights

_DECIDERS: dict[str | None, Callable[[Valuation, Sequence[str]], Choice]] = {
    "discard": hand.discard,
    "draw": hand.draw,
    "charity": hand.charity,
    "play": own_turn.play,
    "target": own_turn.aim,
    "hit": own_turn.add_to_attack,
    "weapon": own_turn.add_to_attack,
    "rubble": own_turn.rubble,
    "accept": bargaining.accept,
    "react": out_of_turn.react,
    "raid": out_of_turn.raid,
}


class Policy:
    """One seat in one match. Of a position it reads only what that seat may know, so the secrets may be guesses."""

    def __init__(self, seat: int, weights: Weights, decks: Decks, forecast: Forecast | None = None) -> None:
        self.reputations = bargaining.Reputations(seat, weights.anxious)
        self._seat = seat
        self._weights = weights
        self._decks = decks
        self._forecast = forecast or Forecast(decks, weights)
        self._latest = Choice("", "")

    def choose(self, position: SiegePosition, legal: Sequence[str], has_time: Callable[[], bool] = always) -> Choice:
        """Once `has_time` says no, the rest of the planning is rougher."""
        choice = self._as_intended(position, legal) or self._decide(position, legal, has_time)
        self._latest = choice
        return choice

    def valuation(self, position: SiegePosition) -> Valuation:
        return Valuation(position, self._seat, self._weights, self._decks, self._forecast)

    def _as_intended(self, position: SiegePosition, legal: Sequence[str]) -> Choice | None:
        """Goes on with the card that was last played, which saves planning the same turn again."""
        if position.decision not in ("target", "weapon"):
            return None
        intended = list(self._latest.then)
        for action in intended:
            if action in legal:
                intended.remove(action)
                return Choice(action, self._latest.reason, () if action == "strike" else tuple(intended))
        return None

    def _decide(self, position: SiegePosition, legal: Sequence[str], has_time: Callable[[], bool]) -> Choice:
        valuation = self.valuation(position)
        valuation.has_time = has_time
        if position.decision == "offer":
            return bargaining.offer(valuation, legal, self.reputations)
        return _DECIDERS[position.decision](valuation, legal)
