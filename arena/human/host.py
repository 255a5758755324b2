"""The referee's process for one match at the console. It stops, with all its bots, when the console is gone."""

import socket
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import trio

from arena.base.channel import Channel
from arena.base.errors import ArenaError, first_in
from arena.competition.ladders.folder import Ladder
from arena.human import saved_games
from arena.human.human_seat import HumanSeat
from arena.human.messages import Choice, GameSetup, Hint, HintRequest, News, ToConsole, ToReferee
from arena.model.general_hint import suggest
from arena.model.match import Limits, MatchRecord
from arena.programs.finding import bundled_for, prepare
from arena.referee.bot_seat import BotSeat
from arena.referee.launching import open_launcher
from arena.referee.match import Match
from arena.referee.onlooker import Onlooker
from arena.referee.process_pool import ProcessPool, open_process_pool
from arena.workshop.interview import Failed, open_interview
from ladder.database import StoreError

HINT_BOT = "search"
_NEWS_EVERY = 0.03


class _Host:
    def __init__(
        self, game_setup: GameSetup, channel: Channel[ToConsole | ArenaError, ToReferee], pool: ProcessPool
    ) -> None:
        self._game_setup, self._channel = game_setup, channel
        request = game_setup.request
        self._humans = {seat: HumanSeat(channel.fileno()) for seat in game_setup.humans}
        seats = [self._humans.get(seat) or BotSeat(program, pool) for seat, program in enumerate(request.programs)]
        self._bots = [seat for seat in seats if isinstance(seat, BotSeat)]
        self._match = Match(request, seats)
        self._onlooker = Onlooker(self._match, game_setup.humans)
        self._news = News({}, [], {})
        # The number of moves, and the conduct, that the saved game has.
        self._saved: object = None
        self._unsaved = False
        self._sending = trio.Lock()

    async def play(self) -> MatchRecord:
        try:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._listen, nursery)
                nursery.start_soon(self._keep_telling)
                record = await self._match.play()
                nursery.cancel_scope.cancel()
        finally:
            for seat in self._bots:
                seat.abandon()
            self._save()
        await self._tell()
        return record

    async def _send(self, value: ToConsole) -> None:
        async with self._sending:
            with trio.CancelScope(shield=True):
                await self._channel.send(value)

    async def _keep_telling(self) -> None:
        while True:
            with trio.CancelScope(shield=True):
                await self._tell()
            await trio.sleep(_NEWS_EVERY)

    def _save(self) -> None:
        moves = self._match.moves
        conduct = self._match.conduct()
        if self._humans and (len(moves), conduct) != self._saved:
            self._saved = (len(moves), conduct)
            request = replace(self._game_setup.request, history=tuple(moves), conduct=conduct)
            self._unsaved = not saved_games.save(replace(self._game_setup, request=request))

    async def _tell(self) -> None:
        await self._match.settle_faults()
        # Saved first, so that nothing which a person has seen can be taken back.
        self._save()
        questions = {number: seat.question for number, seat in self._humans.items() if seat.question}
        sight = self._onlooker.look()
        if sight:
            self._news = News(sight.frames, sight.thinking, questions, sight.stand_ins, unsaved=self._unsaved)
        elif questions != self._news.questions:
            self._news = replace(self._news, frames={}, questions=questions)
        else:
            return
        await self._send(self._news)

    async def _listen(self, nursery: trio.Nursery) -> None:
        while True:
            match await self._channel.receive():
                case Choice() as choice:
                    self._humans[choice.seat].choose(choice)
                case HintRequest() as wish:
                    nursery.start_soon(self._hint, wish)

    async def _hint(self, wish: HintRequest) -> None:
        """The hint's bot is asked the seat's own question, so it knows no more than the person."""
        seat = self._humans[wish.seat]
        if not (question := seat.question) or question["id"] != wish.question:
            return
        hint = Hint(wish.seat, wish.question, None, note="There is no hint for this decision.")
        if bot := bundled_for(self._game_setup.request.ruleset.game).get(HINT_BOT):
            with suppress(Failed):
                async with open_launcher() as launcher, open_interview(launcher, prepare(bot), Limits()) as adviser:
                    await adviser.start(dict(seat.start))
                    reply = await adviser.act({**question, "time": {"move_ms": 1000, "bank_ms": 0}})
                    hint = Hint(wish.seat, wish.question, action=reply.action, note=reply.note or "")
        else:
            moves = list(self._match.moves)
            suggestion = await trio.to_thread.run_sync(suggest, self._game_setup.request, moves, wish.seat)
            if suggestion:
                note = f"best over {suggestion.guesses} guesses"
                hint = Hint(wish.seat, wish.question, action=suggestion.action, note=note)
        if seat.question is question:
            if hint.action:
                seat.mover = "hinted"
            await self._send(hint)


async def _play(
    game_setup: GameSetup, channel: Channel[ToConsole | ArenaError, ToReferee], pool: ProcessPool
) -> MatchRecord:
    record = await _Host(game_setup, channel, pool).play()
    if game_setup.ladder:
        with Ladder(Path(game_setup.ladder)) as ladder, ladder.store.writing():
            # A frozen table is the bots' alone: a person could lose to a favourite on purpose.
            if not (ladder.store.has_match(record.match) or ladder.store.freeze()):
                ladder.save(record)
    if game_setup.humans:
        saved_games.finish(game_setup, record)
    return record


async def _serve(channel: Channel[ToConsole | ArenaError, ToReferee]) -> None:
    wanted = await channel.receive()
    assert isinstance(wanted, GameSetup)
    try:
        async with open_process_pool() as pool:
            with saved_games.opened(wanted) as game_setup:
                record = await _play(game_setup, channel, pool)
            await channel.send(record)
    except* (ArenaError, StoreError, OSError) as errors:
        await channel.send(ArenaError(str(first_in(errors))))


def main(connection: socket.socket) -> None:
    with suppress(EOFError):
        try:
            trio.run(_serve, Channel(connection))
        except* EOFError:
            pass
