"""Unrated tables for guests."""

import os
import random
import secrets
from contextlib import ExitStack
from dataclasses import replace

import orjson
import trio

from arena.base.errors import ArenaError, first_in
from arena.formats import replay
from arena.formats.documents import record_for
from arena.model.match import GUEST_MARK, MatchRecord, MatchRequest
from arena.model.program import Program
from arena.referee.bot_seat import BotSeat
from arena.referee.match import Match
from arena.referee.onlooker import Onlooker, Sight
from arena.referee.process_pool import open_process_pool
from arena.server.guest_seat import GuestSeat
from engine.editions import FIRST_EDITION
from engine.game import Json

_TIME_TO_FILL = 900
_NEWS_EVERY = 0.1


class _Reporter:
    """Sends one person the `news` of a match."""

    def __init__(self, match: Match, seat: int, guests: dict[int, GuestSeat]) -> None:
        self._onlooker = Onlooker(match, [seat])
        self._seat = seat
        self._guests = guests
        self._sight: Sight | None = None
        self._deciding: list[int] = []
        self._away: list[int] = []

    def tell_news(self) -> None:
        guest = self._guests[self._seat]
        if not guest.start:
            return
        fresh = self._onlooker.look()
        self._sight = fresh or self._sight
        away = [seat for seat, other in self._guests.items() if other.is_away and other is not guest]
        if not self._sight or (not fresh and away == self._away):
            return
        self._away = away
        frames = fresh.frames[self._seat] if fresh else []
        if frames:
            self._deciding = frames[-1].deciding
        stand_ins = self._sight.stand_ins
        # A client that does not know `stand_ins` would say of every other seat that it has chosen.
        absent = [seat for seat in self._deciding if seat in stand_ins and seat != self._seat]
        thinking = sorted({*self._sight.thinking, *absent})
        guest.tell({"type": "news", "frames": frames, "thinking": thinking, "stand_ins": stand_ins, "away": away})


class Table:
    def __init__(self, request: MatchRequest, guests: int, grace: float) -> None:
        """The request has only the bots."""
        self.id = secrets.token_hex(4)
        self.guests: list[GuestSeat] = []
        self.free = guests
        self.over = False
        self._request, self._grace = request, grace
        self._quiet = os.eventfd(0, os.EFD_CLOEXEC)
        # For each person among the guests, once the match is on.
        self._reporters: dict[GuestSeat, _Reporter] = {}

    def document(self) -> Json:
        bots = [program.name for program in self._request.programs]
        return {"table": self.id, "free": self.free, "guests": [guest.name for guest in self.guests], "bots": bots}

    def seat(self, name: str, is_bot: bool, edition: int = FIRST_EDITION) -> GuestSeat:
        guest = GuestSeat(f"{name}{GUEST_MARK}", is_bot, self._grace, self._quiet, self._before_asking)
        guest.edition = edition
        self.guests.append(guest)
        self.free -= 1
        guest.tell({"type": "seated", "table": self.id, "key": guest.key, "grace": self._grace, "free": self.free})
        return guest

    async def run(self) -> None:
        """Returns once a guest who dropped out has had time to fetch the result."""
        try:
            last = {"type": "error", "error": "The table did not fill in time. Open another."}
            if await self._fills():
                last = {"type": "result", "replay": orjson.Fragment(replay.to_line(record_for(await self._play())))}  # type: ignore[dict-item]
        except (ArenaError, OSError, ExceptionGroup) as error:
            last = {"type": "error", "error": f"The match is void: {first_in(error)}"}
        finally:
            self.free, self.over = 0, True
            os.close(self._quiet)
        for guest in self.guests:
            guest.tell(last, last=True)
        await trio.sleep(self._grace)

    async def _fills(self) -> bool:
        opened = trio.current_time()
        while self.free:
            await trio.sleep(_NEWS_EVERY)
            staying = [guest for guest in self.guests if not guest.is_gone]
            self.free, self.guests = self.free + len(self.guests) - len(staying), staying
            if self.free and trio.current_time() > opened + (_TIME_TO_FILL if self.guests else self._grace):
                return False
        return True

    async def _play(self) -> MatchRecord:
        sitters: list[Program | GuestSeat] = [*self._request.programs, *self.guests]
        random.SystemRandom().shuffle(sitters)
        programs = tuple(each if isinstance(each, Program) else Program(each.name, ()) for each in sitters)
        # The match is unrated, so it can be played by rules that every guest's program knows.
        edition = min(self._request.ruleset.edition, *(guest.edition for guest in self.guests))
        request = replace(self._request, programs=programs, ruleset=self._request.ruleset.in_edition(edition))
        guests_by_seat = {seat: each for seat, each in enumerate(sitters) if isinstance(each, GuestSeat)}
        async with open_process_pool() as pool, trio.open_nursery() as nursery:
            with ExitStack() as cleanup:
                seats = [BotSeat(each, pool) if isinstance(each, Program) else each for each in sitters]
                for each in seats:
                    if isinstance(each, BotSeat):
                        cleanup.callback(each.abandon)
                match = Match(request, seats)
                for seat, guest in guests_by_seat.items():
                    if not guest.is_bot:
                        guest.tell({"type": "table", "names": [program.name for program in programs]})
                        self._reporters[guest] = _Reporter(match, seat, guests_by_seat)
                nursery.start_soon(self._keep_telling)
                record = await match.play()
                nursery.cancel_scope.cancel()
        self._tell_news()
        return record

    async def _keep_telling(self) -> None:
        while True:
            await trio.sleep(_NEWS_EVERY)
            self._tell_news()

    def _tell_news(self) -> None:
        for reporter in self._reporters.values():
            reporter.tell_news()

    def _before_asking(self, guest: GuestSeat) -> None:
        """Only that guest is told. News out of step would show the others that somebody was asked."""
        if guest in self._reporters:
            self._reporters[guest].tell_news()
