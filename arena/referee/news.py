"""Keeps the events of a match, and what each seat has yet to be told of them."""

from collections import defaultdict
from collections.abc import Iterable

from engine.game import Event, Json


class News:
    """Gives each seat what `engine.game.seen_by` would, but looks at an event once and not once for each seat."""

    def __init__(self, seats: int) -> None:
        self._public: list[Json] = []
        # For each seat: how many events it has been told of, and its own forms of later ones, by their index.
        self._told = [0] * seats
        self._private: defaultdict[int, dict[int, Json]] = defaultdict(dict)

    def add(self, events: Iterable[Event]) -> None:
        for event in events:
            if event.private:
                for seat in event.witnesses:
                    self._private[seat][len(self._public)] = event.private
            self._public.append(event.public)

    def take(self, seat: int) -> list[Json]:
        """Returns the events since the seat's last message, as it saw them."""
        first = self._told[seat]
        self._told[seat] = len(self._public)
        news = self._public[first:]
        private = self._private[seat]
        while private:
            index, event = private.popitem()
            news[index - first] = event
        return news
