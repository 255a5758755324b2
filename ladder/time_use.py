"""This module sums up how long each bot has taken for its moves, as the matches come in."""

from typing import NamedTuple

from ladder.store import Store

_TIMES_IN_MATCHES = """SELECT bot, total(moves), total(total_ms), max(worst_ms) FROM seats
            WHERE match > ? AND match <= ? GROUP BY bot"""


class TimeUse(NamedTuple):
    """This is the time that one bot has taken over all its moves."""

    moves: int = 0
    total_ms: float = 0.0
    worst_ms: float = 0.0


class TimeUses:
    """This holds each bot's `TimeUse`, by the bot's id in the database."""

    def __init__(self) -> None:
        self._matches = 0
        self._by_bot: dict[int, TimeUse] = {}

    def catch_up(self, store: Store, matches: int) -> None:
        """Counts the matches up to this number. It reads only those that it has not counted yet."""
        for bot, moves, total_ms, worst_ms in store.rows(_TIMES_IN_MATCHES, self._matches, matches):
            before = self.of(bot)
            self._by_bot[bot] = TimeUse(
                before.moves + int(moves), before.total_ms + total_ms, max(before.worst_ms, worst_ms)
            )
        self._matches = matches

    def of(self, bot: int) -> TimeUse:
        return self._by_bot.get(bot, TimeUse())
