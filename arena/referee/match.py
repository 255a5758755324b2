"""Plays one match. One loop serves turns and simultaneous reveals alike."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import trio

from arena.model.match import (
    STRIKE_KINDS,
    Conduct,
    Fault,
    Limits,
    MatchRecord,
    MatchRequest,
    Move,
    SeatRecord,
    ranks_with_forfeits,
    stand_in_dice,
)
from arena.model.protocol import MAX_NOTE_CHARS, ActReply
from arena.referee import messages
from arena.referee.news import News
from arena.referee.seat import Seat, gather_answers
from engine.dice import Dice
from engine.game import Decision, Json, is_covert
from engine.tuples import quick_maker

_new_move = quick_maker(Move)


@dataclass(slots=True)
class _SeatState:
    """What the referee keeps on one seat while the match is played."""

    number: int
    seat: Seat
    # With time odds, these differ from seat to seat.
    limits: Limits
    # The seconds that are left in its bank.
    bank: float
    # The rest is as in `Conduct`.
    start_ms: float = 0.0
    strikes: list[Fault] = field(default_factory=list)
    fault: Fault | None = None
    log: str = ""
    open_fault_ms: float | None = None
    seated_at: int = 0


class Match:
    """One match, from the deal or from `request.history` to its record.

    While `play` runs, another task may look on through `moves`, `thinking` and the like.
    """

    def __init__(self, request: MatchRequest, seats: Sequence[Seat]) -> None:
        self.request = request
        self.moves: list[Move] = []
        self._limits = request.limits
        self._state = request.ruleset.load().deal(len(seats), request.seed)
        self._players: list[_SeatState] = []
        for number, seat in enumerate(seats):
            own = self._limits.of_seat(number)
            self._players.append(_SeatState(number, seat, own, own.bank))
        self._stand_ins: dict[int, Dice] = {}
        self._news = News(len(seats))
        self._asked: list[Seat] = []
        self._decisions = 0
        self._rest_until = -math.inf
        self._settling = trio.Lock()
        self._catch_up(request.history)
        for player, conduct in zip(self._players, request.conduct, strict=False):
            self._take_over_conduct(player, conduct)

    def _catch_up(self, history: Sequence[Move]) -> None:
        """Plays the moves that were made before the match was resumed, with their effect on banks and dice."""
        while len(self.moves) < len(history):
            decisions = self._state.decisions()
            first = len(self.moves)
            moves = history[first : first + len(decisions)]
            self._news.add(self._state.apply({move.seat: move.action for move in moves}))
            self.moves += moves
            for move in moves:
                if move.by == "stand-in":
                    # Its dice must be where they were, or the replay would not verify.
                    self._move_unasked(move.seat, decisions[move.seat])
                if move.ms is not None:
                    self._count_earlier_decision(self._players[move.seat], move.ms)

    def _take_over_conduct(self, player: _SeatState, conduct: Conduct) -> None:
        player.fault = conduct.fault
        player.strikes = list(conduct.strikes)
        player.log = conduct.log
        player.start_ms = conduct.start_ms
        player.open_fault_ms = conduct.open_fault_ms
        player.seated_at = conduct.seated_at
        if conduct.open_fault_ms is not None:
            self._count_earlier_decision(player, conduct.open_fault_ms)

    def _count_earlier_decision(self, player: _SeatState, ms: float) -> None:
        player.bank = player.limits.bank_after(player.bank, ms)
        self._decisions += 1

    def thinking(self) -> list[int]:
        """The seats that the table is waiting for."""
        return [each.number for each in self._players if each.seat in self._asked and not each.seat.answer]

    def forfeited(self) -> list[int]:
        return [each.number for each in self._players if each.fault]

    def at_fault_now(self) -> list[int]:
        """The seats that have answered the open step with a fault."""
        asked = [each for each in self._players if each.seat in self._asked]
        return [each.number for each in asked if isinstance(each.seat.answer, Fault)]

    async def settle_faults(self) -> None:
        """Counts the faults of `at_fault_now` at once. Otherwise they wait until every other seat has chosen."""
        for number in self.at_fault_now():
            await self._settle_fault(self._players[number])

    def conduct(self) -> tuple[Conduct, ...]:
        """What each seat has done wrong so far. With `moves`, it is all that is needed to resume the match."""
        return tuple(
            Conduct(each.fault, tuple(each.strikes), each.log, each.start_ms, each.open_fault_ms, each.seated_at)
            for each in self._players
        )

    async def play(self) -> MatchRecord:
        """Plays to the end. This is the hot loop, so it is kept in one piece: every call here costs pace."""
        await self._start()
        state = self._state
        players = self._players
        asked = self._asked
        while decisions := state.decisions():
            # Every request goes out before any reply is read.
            public = None
            for number, decision in decisions.items():
                player = players[number]
                if len(decision.legal) == 1 or player.fault or player.open_fault_ms is not None:
                    continue
                if len(decisions) == 1:
                    view = state.view(number)
                else:
                    public = public or state.view(None)
                    view = state.view_from_public(public, number)
                self._ask(player, decision, view)
            waiting = []
            for seat in asked:
                if not seat.listen():
                    waiting.append(seat)
            if waiting:
                await gather_answers(waiting)
            moves = []
            actions = {}
            for number in decisions:
                player = players[number]
                seat = player.seat
                answer = seat.answer
                if seat in asked and isinstance(answer, ActReply):
                    note = answer.note and answer.note[:MAX_NOTE_CHARS]
                    move = _new_move((number, answer.action, seat.mover, self._charge(player), note))
                else:
                    if seat in asked:
                        await self._settle_fault(player)
                    move = self._move_unasked(number, decisions[number])
                moves.append(move)
                actions[number] = move.action
            self._news.add(state.apply(actions))
            if self.request.pace:
                await self._rest(was_covert=is_covert(decisions))
            self.moves += moves
            asked.clear()
            for number in decisions:
                players[number].open_fault_ms = None
        return await self._finish()

    async def _rest(self, was_covert: bool) -> None:
        """Waits for the request's `pace`, once for each step that a spectator sees, before it is shown.

        Covert decisions are made within the rest that follows an open one. So the gap between two frames is the same
        whoever was asked in between, unless they take longer than the pace.
        """
        if not was_covert:
            self._rest_until = trio.current_time() + self.request.pace
        if not is_covert(self._state.decisions()):
            await trio.sleep_until(self._rest_until)

    async def _start(self) -> None:
        """Seats everyone, and sends `start` until each seat has either answered it or forfeited."""
        for player in self._players:
            player.fault = player.fault or await player.seat.sit()
        seated = [player for player in self._players if not player.fault]
        allowed = self._limits.start_time if self._limits.clocked else math.inf
        request = self.request
        seats = len(self._players)
        while seated:
            for player in seated:
                parameters = request.programs[player.number].parameters
                start = messages.start(request.ruleset, request.seed, player.number, seats, self._limits, parameters)
                player.seat.ask(start, allowed, allowed)
            await gather_answers([player.seat for player in seated if not player.seat.listen()])
            seated = [player for player in seated if await self._must_start_again(player)]

    async def _must_start_again(self, player: _SeatState) -> bool:
        """Takes in the seat's answer to `start`. A fault forfeits, unless the seat gets a fresh try."""
        player.start_ms = round(player.seat.seconds * 1000, 2)
        answer = player.seat.answer
        if not isinstance(answer, Fault):
            return False
        if await player.seat.sit_again():
            return True
        player.fault, player.log = await player.seat.dismiss(answer)
        return False

    def _ask(self, player: _SeatState, decision: Decision, view: Json) -> None:
        move_time = player.limits.move_time
        request = messages.act(decision, view, self._news.take(player.number), move_time, player.bank)
        player.seat.ask(request, move_time, move_time + player.bank if player.limits.clocked else math.inf)
        self._asked.append(player.seat)
        self._decisions += 1

    def _charge(self, player: _SeatState) -> float:
        """Takes any time beyond the move time out of the bank. Returns the milliseconds used."""
        ms = round(player.seat.seconds * 1e5) / 100
        if ms / 1000 > player.limits.move_time:
            player.bank = player.limits.bank_after(player.bank, ms)
        return ms

    def _move_unasked(self, number: int, decision: Decision) -> Move:
        """The only legal action, or else the choice of a stand-in, which rolls dice for a seat that is at fault."""
        if len(decision.legal) == 1:
            return _new_move((number, decision.legal[0], "forced", None, None))
        if number not in self._stand_ins:
            self._stand_ins[number] = stand_in_dice(self.request.seed, number)
        action = self._stand_ins[number].choice(decision.legal)
        return Move(number, action, "stand-in", self._players[number].open_fault_ms)

    async def _settle_fault(self, player: _SeatState) -> None:
        """Counts the seat's answer as a strike or a forfeit, unless that has been done."""
        async with self._settling:
            fault = player.seat.answer
            is_counted = player.seat not in self._asked or player.open_fault_ms is not None
            if is_counted or not isinstance(fault, Fault):
                return
            # A person who runs out of time loses the move, never the match.
            strikes_left = len(player.strikes) < self._limits.strikes or player.seat.mover != "bot"
            if fault.kind in STRIKE_KINDS and strikes_left:
                player.strikes.append(fault)
            else:
                player.fault, player.log = await player.seat.dismiss(fault)
            player.open_fault_ms = self._charge(player)

    async def _finish(self) -> MatchRecord:
        """Tells the seats how the match ended, and makes its record."""
        request = self.request
        result = self._state.result()
        ranks = ranks_with_forfeits(result.ranks, [bool(player.fault) for player in self._players])
        playing = [player for player in self._players if not player.fault]
        # All are told first, so that their times to quit run together.
        for player in playing:
            player.seat.tell_end(messages.end(ranks, self._news.take(player.number)))
        for player in playing:
            player.log = await player.seat.leave(request.keep_logs or bool(player.strikes))
        seats = [
            SeatRecord(program.name, rank, score, each.fault, each.strikes, each.start_ms, each.log, program.parameters)
            for program, rank, score, each in zip(request.programs, ranks, result.scores, self._players, strict=True)
        ]
        has_people = any(program.is_human for program in request.programs)
        return MatchRecord(
            request.match,
            request.ruleset,
            request.seed,
            self._limits,
            seats,
            self.moves,
            self._decisions,
            result.outcome,
            tuple(each.seated_at for each in self._players) if has_people else None,
        )
