"""How long each bot has taken for its moves, summed up as the matches come in."""

from typing import NamedTuple

from ladder.store import Store

_SINCE = """SELECT bot, total(moves), total(total_ms), max(worst_ms) FROM seats
            WHERE match > ? AND match <= ? GROUP BY bot"""


class TimeUse(NamedTuple):
    moves: int = 0
    total_ms: float = 0.0
    worst_ms: float = 0.0


class TimeUses:
    def __init__(self) -> None:
        self._matches = 0
        self._by_bot: dict[int, TimeUse] = {}

    def catch_up(self, store: Store, matches: int) -> None:
        """Reads only the seats that it has not counted yet."""
        for bot, moves, total_ms, worst_ms in store.rows(_SINCE, self._matches, matches):
            before = self.of(bot)
            self._by_bot[bot] = TimeUse(
                before.moves + int(moves), before.total_ms + total_ms, max(before.worst_ms, worst_ms)
            )
        self._matches = matches

    def of(self, bot: int) -> TimeUse:
        return self._by_bot.get(bot, TimeUse())
