"""Tells a person at a server's table what is happening in the match."""

from arena.competition.unrated.guest_seat import GuestSeat
from arena.referee.match import Match
from arena.referee.onlooker import Onlooker, Sight


class NewsTeller:
    """Sends one person the `news` messages, which hold only what that seat may know."""

    def __init__(self, match: Match, guest: GuestSeat) -> None:
        # The seats of the guests who are not connected. Whoever hears of a change sets this.
        self.away: list[int] = []
        self._guest = guest
        self._onlooker = Onlooker(match, [guest.number])
        self._sight: Sight | None = None
        self._deciding: list[int] = []
        self._away_told: list[int] = []

    def tell(self) -> None:
        """Sends the news, if there is any."""
        if not self._guest.has_started:
            return
        own_seat = self._guest.number
        fresh = self._onlooker.look()
        if fresh:
            self._sight = fresh
        away = [seat for seat in self.away if seat != own_seat]
        has_changed = fresh is not None or away != self._away_told
        if self._sight is None or not has_changed:
            return
        self._away_told = away
        frames = fresh.frames[own_seat] if fresh else []
        if frames:
            self._deciding = frames[-1].deciding
        stand_ins = self._sight.stand_ins
        # A client that does not know `stand_ins` would say of every other seat that it has chosen.
        absent = [seat for seat in self._deciding if seat in stand_ins and seat != own_seat]
        thinking = sorted({*self._sight.thinking, *absent})
        self._guest.tell({"type": "news", "frames": frames, "thinking": thinking, "stand_ins": stand_ins, "away": away})
