"""One match: its result, its faults, and its story."""

import json
import shlex
from collections import Counter
from collections.abc import Sequence
from textwrap import indent

from arena.base.plain_text import plain, plain_lines
from arena.base.terminal import ordinal, say, show_table, warn
from arena.formats.kept_replays import PLAYED, command_to_open, state_folder
from arena.model.match import Fault, MatchRecord, Move
from arena.model.playback import Playback
from engine.game import Json

_LOG_LINES = 12
_REQUEST_CHARS = 1500
_STRIKES_SHOWN = 3


def seat_names(bots: list[str]) -> list[str]:
    """A bot that fills several seats is told apart by the seat's number."""
    uses = Counter(bots)
    return [plain(bot) if uses[bot] == 1 else f"{plain(bot)}#{seat}" for seat, bot in enumerate(bots)]


def show_result(record: MatchRecord) -> None:
    outcome = f": {record.outcome}" if record.outcome else ""
    say(f"{record.ruleset.load().title}, match {plain(record.match)}{plain(outcome)}", "bold")
    scores = list(record.seats[0].score)
    rows = [
        [
            ordinal(seat.rank),
            seat.bot,
            number,
            *seat.score.values(),
            f"forfeit: {seat.fault.kind}" if seat.fault else "",
        ]
        for number, seat in sorted(enumerate(record.seats), key=lambda each: each[1].rank)
    ]
    show_table(["Place", "Bot", "Seat", *map(str.capitalize, scores), ""], rows, left=("Place", "Bot", ""))
    for number, seat in enumerate(record.seats):
        who = f"{plain(seat.bot)} (seat {number})"
        for strike in seat.strikes[:_STRIKES_SHOWN]:
            say(f"\n{who} took a strike, {strike.kind}: {plain(strike.detail)}")
        if len(seat.strikes) > _STRIKES_SHOWN:
            say(f"\n{who} took {len(seat.strikes)} strikes in all.")
        if seat.fault:
            say(f"\n{who} forfeited: {seat.fault.kind}", "bold red")
            say(indent(fault_evidence(seat.fault, seat.log), "  "))
    say(f"\nThe same deal again: --seed {plain(shlex.quote(record.seed))}")


def show_where_kept(record: MatchRecord) -> None:
    """For a game that a person has finished."""
    if path := PLAYED.find(record):
        say(f"Its replay: {command_to_open(path)}")
    else:
        warn(f"Its replay could not be written to {state_folder(PLAYED.name)}. Check that folder and the free space.")


def show_taken_on_trust(lines: Sequence[str]) -> None:
    if lines:
        say("Taken on trust, since only the machine that played a match saw its bots fail:", "bold yellow")
        say("\n".join(f"  {plain(line)}." for line in lines))


def fault_evidence(fault: Fault, log: str) -> str:
    lines = [plain(fault.detail), *exchange(fault)]
    if tail := plain_lines(log).rstrip().split("\n")[-_LOG_LINES:] if log.strip() else []:
        lines += ["The end of its log:", *(f"  | {plain(line, 300)}" for line in tail)]
    return "\n".join(lines)


def exchange(fault: Fault) -> list[str]:
    lines = []
    if fault.request:
        *before, last = map(short_request, fault.request.split("\n"))
        lines += [*(f"Just before:  {each}" for each in before), f"Last request: {last}"]
    if fault.request or fault.reply:
        lines.append(f"Came back:    {plain(fault.reply) or 'nothing'}")
    if fault.exit:
        lines.append(f"The process {plain(fault.exit)}.")
    return lines


def short_request(line: str) -> str:
    """Long parts are left out, since the fields after them matter more."""
    try:
        request: Json = json.loads(line)
        for bulky in ("rules", "events", "view"):
            if bulky in request and len(line) > _REQUEST_CHARS:
                request[bulky] = "…"
                line = json.dumps(request, ensure_ascii=False, separators=(",", ":"))
    except (ValueError, TypeError, RecursionError):
        pass
    return plain(line, _REQUEST_CHARS)


def story_lines(record: MatchRecord) -> list[tuple[int, str]]:
    """Every event, secrets included: the match is over. Each has a depth: 0 a heading, 1 an event, 2 an aside."""
    playback = Playback.of(record)
    names = seat_names([seat.bot for seat in record.seats])
    lines: list[tuple[int, str]] = []
    for step in playback.steps(record.moves):
        asides = [(2, aside) for move in step.moves for aside in _asides(move, names[move.seat], record)]
        for event in step.events:
            first, *rest = playback.game.narrate(event.private or event.public, names).split("\n")
            lines += [(int(not rest), first), *((1, line) for line in rest if line), *asides]
            asides = []
        lines += asides
    return lines


def show_story(record: MatchRecord) -> None:
    say("\n".join(("  " * depth or "\n") + line for depth, line in story_lines(record)) + "\n")


def _asides(move: Move, name: str, record: MatchRecord) -> list[str]:
    if move.note:
        return [f"{name} notes: {plain(move.note)}"]
    if move.by == "hinted":
        return [f"{name} had a hint"]
    if move.by == "stand-in" and move.ms is not None:
        return [f"{name} is at fault here, and a stand-in chooses"]
    if move.by == "bot" and move.ms and move.ms > record.limits.move_time * 1000:
        return [f"{name} took {move.ms:,.0f} ms, more than its move time"]
    return []
