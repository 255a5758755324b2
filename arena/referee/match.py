"""Plays one match. One loop serves turns and simultaneous reveals alike."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

import trio

from arena.model.match import (
    STRIKE_KINDS,
    Conduct,
    Fault,
    MatchRecord,
    MatchRequest,
    Move,
    SeatRecord,
    ranks_with_forfeits,
    stand_in_dice,
)
from arena.model.protocol import MAX_NOTE_CHARS, ActReply
from arena.referee import messages
from arena.referee.seat import Seat, gather_answers
from engine.dice import Dice
from engine.game import Decision, Event, Json, is_covert, seen_by


@dataclass(slots=True)
class _Account:
    """What the referee keeps on one seat."""

    number: int
    seat: Seat
    bank: float
    events_sent: int = 0
    start_ms: float = 0.0
    strikes: list[Fault] = field(default_factory=list)
    fault: Fault | None = None
    log: str = ""
    open_fault_ms: float | None = None
    seated_at: int = 0


class Match:
    def __init__(self, request: MatchRequest, seats: Sequence[Seat]) -> None:
        self.request = request
        self.moves: list[Move] = []
        self._limits = request.limits
        self._state = request.ruleset.load().deal(len(seats), request.seed)
        self._accounts = [_Account(number, seat, self._limits.bank) for number, seat in enumerate(seats)]
        self._stand_ins: dict[int, Dice] = {}
        self._events: list[Event] = []
        self._asked: list[Seat] = []
        self._decisions = 0
        self._rest_until = -math.inf
        self._settling = trio.Lock()
        self._catch_up(request.history)
        for account, conduct in zip(self._accounts, request.conduct, strict=False):
            account.fault = conduct.fault
            account.strikes = list(conduct.strikes)
            account.log = conduct.log
            account.start_ms = conduct.start_ms
            account.open_fault_ms = conduct.open_fault_ms
            account.seated_at = conduct.seated_at
            if conduct.open_fault_ms is not None:
                account.bank = self._limits.bank_after(account.bank, conduct.open_fault_ms)
                self._decisions += 1

    def _catch_up(self, history: Sequence[Move]) -> None:
        while len(self.moves) < len(history):
            decisions = self._state.decisions()
            moves = history[len(self.moves) : len(self.moves) + len(decisions)]
            self._events += self._state.apply({move.seat: move.action for move in moves})
            self.moves += moves
            for move in moves:
                if move.by == "stand-in":
                    # Its dice must be where they were, or the replay would not verify.
                    self._move_unasked(move.seat, decisions[move.seat])
                if move.ms is not None:
                    account = self._accounts[move.seat]
                    account.bank = self._limits.bank_after(account.bank, move.ms)
                    self._decisions += 1

    def thinking(self) -> list[int]:
        """The seats that the table is waiting for."""
        return [each.number for each in self._accounts if each.seat in self._asked and not each.seat.answer]

    def forfeited(self) -> list[int]:
        return [each.number for each in self._accounts if each.fault]

    def at_fault_now(self) -> list[int]:
        """The seats that have answered the open step with a fault."""
        asked = [each for each in self._accounts if each.seat in self._asked]
        return [each.number for each in asked if isinstance(each.seat.answer, Fault)]

    async def settle_faults(self) -> None:
        """Counts those faults at once. Otherwise they wait until every other seat has chosen."""
        for number in self.at_fault_now():
            await self._settle_fault(self._accounts[number])

    def conduct(self) -> tuple[Conduct, ...]:
        """With `moves`, all that is needed to go on later."""
        return tuple(
            Conduct(each.fault, tuple(each.strikes), each.log, each.start_ms, each.open_fault_ms, each.seated_at)
            for each in self._accounts
        )

    async def play(self) -> MatchRecord:
        await self._start()
        state, accounts = self._state, self._accounts
        while decisions := state.decisions():
            asked = self._asked
            # Every request goes out before any reply is read.
            for number, decision in decisions.items():
                account = accounts[number]
                if len(decision.legal) > 1 and not account.fault and account.open_fault_ms is None:
                    asked.append(self._ask(account, decision))
            if waiting := [seat for seat in asked if not seat.listen()]:
                await gather_answers(waiting)
            moves, actions = [], {}
            for number, decision in decisions.items():
                account = accounts[number]
                if account.seat not in asked:
                    move = self._move_unasked(number, decision)
                elif isinstance(answer := account.seat.answer, ActReply):
                    note = answer.note and answer.note[:MAX_NOTE_CHARS]
                    move = Move(number, answer.action, account.seat.mover, self._charge(account), note)
                else:
                    await self._settle_fault(account)
                    move = self._move_unasked(number, decision)
                moves.append(move)
                actions[number] = move.action
            self._events += state.apply(actions)
            if self.request.pace:
                await self._rest(was_covert=is_covert(decisions))
            self.moves += moves
            self._asked = []
            for move in moves:
                accounts[move.seat].open_fault_ms = None
        return await self._finish()

    async def _rest(self, was_covert: bool) -> None:
        """Once for each step that a spectator sees, before it is shown.

        Covert decisions are made within the rest that follows an open one. So the gap between two frames is the same
        whoever was asked in between, unless they take longer than the pace.
        """
        if not was_covert:
            self._rest_until = trio.current_time() + self.request.pace
        if not is_covert(self._state.decisions()):
            await trio.sleep_until(self._rest_until)

    async def _start(self) -> None:
        for account in self._accounts:
            account.fault = account.fault or await account.seat.sit()
        seated = [account for account in self._accounts if not account.fault]
        allowed = self._limits.start_time if self._limits.clocked else math.inf
        while seated:
            for account in seated:
                players = len(self._accounts)
                start = messages.start(self.request.ruleset, self.request.seed, account.number, players, self._limits)
                account.seat.ask(start, allowed, allowed)
            await gather_answers([account.seat for account in seated if not account.seat.listen()])
            reseated = []
            for account in seated:
                account.start_ms = round(account.seat.seconds * 1000, 2)
                if isinstance(answer := account.seat.answer, Fault):
                    if await account.seat.sit_again():
                        reseated.append(account)
                    else:
                        account.fault, account.log = await account.seat.dismiss(answer)
            seated = reseated

    def _news(self, account: _Account) -> list[Json]:
        news = seen_by(account.number, self._events[account.events_sent :])
        account.events_sent = len(self._events)
        return news

    def _ask(self, account: _Account, decision: Decision) -> Seat:
        limits = self._limits
        view = self._state.view(account.number)
        request = messages.act(decision, view, self._news(account), limits.move_time, account.bank)
        account.seat.ask(request, limits.move_time, limits.move_time + account.bank if limits.clocked else math.inf)
        self._decisions += 1
        return account.seat

    def _charge(self, account: _Account) -> float:
        """Take any time beyond the move time out of the bank. Returns the milliseconds used."""
        ms = round(account.seat.seconds * 1e5) / 100
        account.bank = self._limits.bank_after(account.bank, ms)
        return ms

    def _move_unasked(self, number: int, decision: Decision) -> Move:
        if len(decision.legal) == 1:
            return Move(number, decision.legal[0], "forced")
        if number not in self._stand_ins:
            self._stand_ins[number] = stand_in_dice(self.request.seed, number)
        action = self._stand_ins[number].choice(decision.legal)
        return Move(number, action, "stand-in", self._accounts[number].open_fault_ms)

    async def _settle_fault(self, account: _Account) -> None:
        """Counts the seat's answer as a strike or a forfeit, unless that has been done."""
        async with self._settling:
            fault = account.seat.answer
            if not isinstance(fault, Fault) or account.seat not in self._asked or account.open_fault_ms is not None:
                return
            # A person who runs out of time loses the move, never the match.
            strikes_left = len(account.strikes) < self._limits.strikes or account.seat.mover != "bot"
            if fault.kind in STRIKE_KINDS and strikes_left:
                account.strikes.append(fault)
            else:
                account.fault, account.log = await account.seat.dismiss(fault)
            account.open_fault_ms = self._charge(account)

    async def _finish(self) -> MatchRecord:
        request, result = self.request, self._state.result()
        ranks = ranks_with_forfeits(result.ranks, [bool(account.fault) for account in self._accounts])
        playing = [account for account in self._accounts if not account.fault]
        # All are told first, so that their times to quit run together.
        for account in playing:
            account.seat.tell_end(messages.end(ranks, self._news(account)))
        for account in playing:
            account.log = await account.seat.leave(request.keep_logs or bool(account.strikes))
        seats = [
            SeatRecord(program.name, rank, score, each.fault, each.strikes, each.start_ms, each.log)
            for program, rank, score, each in zip(request.programs, ranks, result.scores, self._accounts, strict=True)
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
            tuple(each.seated_at for each in self._accounts) if has_people else None,
        )
