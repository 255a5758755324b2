"""Unrated tables for guests."""

import os
import random
import secrets
from contextlib import ExitStack
from dataclasses import replace

import orjson
import trio

from arena import replay
from arena.documents import record_for
from arena.errors import ArenaError, first_in
from arena.matches import MatchRecord, MatchRequest
from arena.playback import Camera, Playback
from arena.programs.program import Program
from arena.referee.bench import open_bench
from arena.referee.bot_seat import BotSeat
from arena.referee.match import Match
from arena.server.guest_seat import GuestSeat
from engine.game import Json

_TIME_TO_FILL = 900
_NEWS_EVERY = 0.1


class Table:
    def __init__(self, request: MatchRequest, guests: int, grace: float) -> None:
        """The request has only the bots."""
        self.id = secrets.token_hex(4)
        self.guests: list[GuestSeat] = []
        self.free = guests
        self.over = False
        self._request, self._grace = request, grace
        self._quiet = os.eventfd(0, os.EFD_CLOEXEC)
        self._cameras: dict[GuestSeat, tuple[int, Camera]] = {}
        self._thinking: dict[GuestSeat, list[int]] = {}
        self._match: Match | None = None

    def document(self) -> Json:
        bots = [program.name for program in self._request.programs]
        return {"table": self.id, "free": self.free, "guests": [guest.name for guest in self.guests], "bots": bots}

    def seat(self, name: str, is_bot: bool) -> GuestSeat:
        # Marked, so that nobody passes for a bot of the ladder.
        self.guests.append(guest := GuestSeat(f"{name} (guest)", is_bot, self._grace, self._quiet, self._tell_news))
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
        request = replace(self._request, programs=programs)
        for guest in self.guests:
            if not guest.is_bot:
                seat = sitters.index(guest)
                guest.tell({"type": "table", "names": [program.name for program in programs]})
                self._cameras[guest] = seat, Camera(Playback(request.ruleset, len(sitters), request.seed), [seat])
        async with open_bench() as bench, trio.open_nursery() as nursery:
            with ExitStack() as cleanup:
                seats = [BotSeat(each, bench) if isinstance(each, Program) else each for each in sitters]
                for each in seats:
                    if isinstance(each, BotSeat):
                        cleanup.callback(each.abandon)
                self._match = Match(request, seats)
                nursery.start_soon(self._keep_telling)
                record = await self._match.play()
                nursery.cancel_scope.cancel()
        self._tell_news()
        return record

    async def _keep_telling(self) -> None:
        while True:
            await trio.sleep(_NEWS_EVERY)
            self._tell_news()

    def _tell_news(self) -> None:
        for guest, (seat, camera) in self._cameras.items():
            if self._match and guest.start:
                frames, thinking = camera.new_frames(self._match.moves)[seat], camera.visible(self._match.thinking())
                if frames or thinking != self._thinking.get(guest):
                    self._thinking[guest] = thinking
                    guest.tell({"type": "news", "frames": frames, "thinking": thinking})
